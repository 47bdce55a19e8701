package notation

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// This file reads the parts of a game that has a game.Notation. In such a part a +
// or a comma may be a letter, so a position is first cut only where a game is named.

// segments returns the words of a position, game by game.
func (p *Parser) segments(args []string) [][]string {
	var words []string
	for len(args) > 0 {
		// The path of a rule file may have spaces, and a literal may span arguments.
		n := slices.IndexFunc(args, func(arg string) bool { return len(strings.Fields(arg)) > 1 && p.isRuleFile(arg) })
		if n < 0 {
			n = len(args)
		}
		words = append(words, shape.Fields(strings.Join(args[:n], " "))...)
		words, args = append(words, args[n:min(n+1, len(args))]...), args[min(n+1, len(args)):]
	}
	all := [][]string{nil}
	for i := 0; i < len(words); i++ {
		last, word := len(all)-1, words[i]
		at := p.plusBeforeGame(word, words[i+1:])
		if at < 0 || len(all[last]) == 0 && p.isRuleFile(word) {
			all[last] = append(all[last], word)
			continue
		}
		if at > 0 {
			all[last] = append(all[last], word[:at])
		}
		if all = append(all, nil); at+1 < len(word) {
			words[i] = word[at+1:]
			i--
		}
	}
	return all
}

// plusBeforeGame returns the place in a word of a + that a game follows, or -1.
func (p *Parser) plusBeforeGame(word string, later []string) int {
	const longestPath = 4096
	for i := max(0, len(word)-longestPath); i < len(word); i++ {
		next := word[i+1:]
		if next == "" && len(later) > 0 {
			next = later[0]
		}
		if word[i] == '+' && next != "" && next[0] != '+' && (namesBuiltin(next) || p.isRuleFile(next)) {
			return i
		}
	}
	return -1
}

// namesBuiltin reports whether a word is, or starts, the notation of a built-in game.
func namesBuiltin(word string) bool {
	name, _, isFamily := strings.Cut(strings.ToLower(word), ":")
	if isFamily {
		return slices.ContainsFunc(Catalogue(), func(e Entry) bool { return e.Name == name+":" })
	}
	_, err := Builtin(word)
	return err == nil && strings.Trim(word, ".") != ""
}

// ownParts reads words, each of which is the game's own, or else a number or a +.
func ownParts(ctx context.Context, g game.Game, n game.Notation, words []string) (parts []game.Component, err error) {
	var numbers []string // the words since the last of its own
	flush := func() error {
		more, err := numberTerms(ctx, g, numbers)
		parts, numbers = append(parts, more...), nil
		return err
	}
	_, isBoard := g.(game.Board) // whose own words are always states
	words = joinCommas(words, isBoard)
	if err := checkSpaces(g, words); err != nil {
		return nil, err
	}
	for i, word := range words {
		text, isState := strings.CutPrefix(word, stateMark)
		part, own, err := n.ReadPart(text)
		switch {
		case err != nil:
			return nil, err
		case !own && word == "+" && (i == 0 || i == len(words)-1 || words[i+1] == "+"):
			return nil, game.BadInput(`a + stands between two parts; for the string, write "'+'"`)
		case !own:
			numbers = append(numbers, word)
			continue
		}
		if err := flush(); err != nil {
			return nil, err
		}
		more, err := Open(ctx, g, part, isState || isBoard)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	return parts, flush()
}

// joinCommas joins numbers, or any words, that have a comma and a space between them.
func joinCommas(words []string, anyWords bool) (joined []string) {
	for len(words) > 0 {
		n := 1
		for n < len(words) && (anyWords || isPart(words[0])) && words[n] != "+" && (strings.HasSuffix(words[n-1], ",") || words[n][0] == ',') {
			n++
		}
		joined, words = append(joined, strings.Join(words[:n], " ")), words[n:]
	}
	return joined
}

// numberTerms reads parts that are numbers, among which a + may stand.
func numberTerms(ctx context.Context, g game.Game, fields []string) (parts []game.Component, err error) {
	words := Words(fields)
	if err := checkPluses(words); err != nil {
		return nil, err
	}
	for term := range terms(words) {
		if len(term) > 0 {
			more, err := numberParts(ctx, g, term)
			if err != nil {
				return nil, err
			}
			parts = append(parts, more...)
		}
	}
	return parts, nil
}

// Open returns the components of a part that a user gave: a state, or else an opening.
func Open(ctx context.Context, g game.Game, given game.Part, isState bool) ([]game.Component, error) {
	if isState {
		return []game.Component{{Game: g, Part: given}}, g.Check(ctx, given)
	}
	return game.StartAll(ctx, g, given)
}

// ownText returns a component's part in its game's own notation, if it has one.
func ownText(c game.Component) (text string, own bool) {
	n, ok := c.Game.(game.Notation)
	if !ok {
		return "", false
	}
	part, mark := c.Part, ""
	switch _, isBoard := c.Game.(game.Board); {
	case isBoard:
	case c.Opening != nil:
		part = c.Opening
	case c.Game.Info().Opening != 0:
		mark = stateMark
	}
	if text, own = n.WritePart(part); own && part.Packed() && (hasRuleSuffix(text) || namesBuiltin(text[strings.LastIndex(text, "+")+1:])) {
		text = shape.Of(part).Literal() // after a + the bare string would be a game
	}
	return mark + text, own
}
