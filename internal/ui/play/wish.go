package play

import (
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// A wish is a move as it was typed, before it is matched with a legal one.
type wish struct {
	part   *big.Int  // counted from 1; nil if it is not named
	before game.Part // the part that it changes, if that was given
	source *big.Int  // "from 2": a part, or a number of the only part
	both   bool      // "from both"

	take   *big.Int
	all    bool     // "take all"
	result []string // the words of what is left
	bare   bool     // the result has no verb, so one number may be a take
}

// readWish reads
//
//	[N:] take AMOUNT [from [heap] N | from both] [in part N]
//	[N:] [leave | [split] PART to] RESULT [in part N]
//
// in which an arrow or "into" may stand for "to".
func readWish(text string) (w wish, err error) {
	words := wordsOf(text)
	if len(words) > 2 && words[1] == ":" {
		if w.part, err = game.ParseNumber(words[0]); err != nil {
			return w, err
		}
		words = words[2:]
	}
	if last := len(words) - 1; last > 1 && words[last-1] == "in" {
		if w.part, err = game.ParseNumber(words[last]); err != nil {
			return w, err
		}
		words = words[:last-1]
	}
	if i := slices.Index(words, "to"); i >= 0 {
		return w, w.readChange(words[:i], words[i+1:])
	}
	switch {
	case len(words) == 0:
		return w, errUnread(text)
	case words[0] == "leave" || words[0] == "split":
		w.result = words[1:]
	case words[0] == "take":
		return w, w.readTake(words[1:], text)
	case words[0] == "all" || slices.Contains(words, "from"):
		return w, w.readTake(words, text)
	case words[0] == "nothing" || strings.ContainsAny(words[0][:1], "0123456789=-"):
		w.result, w.bare = words, true
	default:
		return w, errUnread(text)
	}
	return w, nil
}

func errUnread(text string) error { return game.BadInput("%s is not a move", game.Quote(text)) }

// wordsOf leaves out what only helps a sentence along, and joins what commas join.
func wordsOf(text string) []string {
	if before, after, found := strings.Cut(text, "(take "); found {
		_, rest, _ := strings.Cut(after, ")")
		text = before + rest
	}
	text = strings.NewReplacer("→", " to ", "->", " to ", "into", " to ", "remove", "take", ":", " : ", "(", " ", ")", " ").
		Replace(strings.TrimRight(strings.ToLower(text), ". \t\r\n"))
	var words []string
	for _, word := range splitAtPluses(text) {
		switch last := len(words) - 1; {
		case slices.Contains([]string{"the", "of", "stone", "stones", "heap", "heaps", "pile", "piles", "part", "row", "stair"}, word):
		case word == "and":
			words = append(words, "+")
		case last >= 0 && (strings.HasSuffix(words[last], ",") || word[0] == ','):
			words[last] += word
		default:
			words = append(words, word)
		}
	}
	return words
}

// splitAtPluses splits at spaces, and round each + of a word that is not one number.
func splitAtPluses(text string) (words []string) {
	for word := range strings.FieldsSeq(text) {
		if _, err := game.ParseNumber(word); err != nil {
			word = strings.ReplaceAll(word, "+", " + ")
		}
		words = append(words, strings.Fields(word)...)
	}
	return words
}

func (w *wish) readTake(words []string, text string) (err error) {
	if len(words) != 1 && (len(words) != 3 || words[1] != "from") {
		return errUnread(text)
	}
	if w.all = words[0] == "all"; !w.all {
		if w.take, err = game.ParseNumber(words[0]); err != nil {
			return err
		}
	}
	if len(words) == 3 {
		if w.both = words[2] == "both" || words[2] == "each"; !w.both {
			w.source, err = game.ParseNumber(words[2])
		}
	}
	return err
}

func (w *wish) readChange(before, after []string) (err error) {
	if len(before) > 0 && (before[0] == "split" || before[0] == "move") {
		before = before[1:]
	}
	w.result = after
	w.before, err = numbersIn(before)
	return err
}

func numbersIn(words []string) (numbers game.Part, err error) {
	for _, word := range words {
		for field := range strings.SplitSeq(strings.TrimPrefix(word, "="), ",") {
			n, err := game.ParseNumber(field)
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}

// option reads the result as states of the given arity. One number for a heap
// that has more to its state is left as it is.
func (w wish) option(arity int) (o game.Option, err error) {
	words := w.result
	if len(words) > 2 && words[1] == "copies" {
		if o.Copies, err = game.ParseNumber(words[0]); err != nil {
			return o, err
		}
		words = words[2:]
	}
	if slices.Equal(words, []string{"nothing"}) {
		return o, nil
	}
	numbers, err := numbersIn(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "+" }))
	if err != nil {
		return o, err
	} else if len(numbers) == 0 {
		return o, game.BadInput("the move does not say what is left")
	}
	if arity != game.AnyArity {
		o.Parts = slices.Collect(slices.Chunk(numbers, arity))
		return o, nil
	}
	for len(words) > 0 {
		end := slices.Index(words, "+")
		if end < 0 {
			end = len(words)
		}
		part, _ := numbersIn(words[:end]) // all of them were read above
		o.Parts, words = append(o.Parts, part), words[min(end+1, len(words)):]
	}
	return o, nil
}
