package notation

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// stateMark starts a state whose numbers would otherwise be read as an opening.
const stateMark = "="

// Position reads "GAME PART… [+ GAME PART…]…", in any number of arguments.
func (p *Parser) Position(ctx context.Context, args []string) ([]game.Component, error) {
	var position []game.Component
	var unused map[string]string
	segments := p.segments(args)
	if files := slices.DeleteFunc(slices.Clone(segments), func(words []string) bool { return len(words) == 0 || !p.isRuleFile(words[0]) }); len(files) > 1 {
		unused = maps.Clone(p.Params)
	}
	for _, words := range segments {
		if len(words) == 0 {
			return nil, errNoGame()
		}
		text, rest := words[0], words[1:]
		for ; len(rest) > 0 && (strings.HasSuffix(text, ",") || rest[0][0] == ','); rest = rest[1:] {
			text += " " + rest[0]
		}
		g, err := p.gameAmong(ctx, text, unused)
		if err != nil {
			return nil, err
		}
		parts, err := p.partsOf(ctx, g, rest)
		if err != nil {
			return nil, err
		}
		position = append(position, parts...)
	}
	if len(unused) > 0 {
		return nil, game.BadInput("--set %s: none of the rule files has such a param", slices.Min(slices.Collect(maps.Keys(unused))))
	}
	return position, nil
}

func errNoGame() error {
	return game.BadInput("expected a game and its heaps, as in: take:1,3,4 10 + nim 5")
}

// partsOf reads the words that follow a game, up to the next game.
func (p *Parser) partsOf(ctx context.Context, g game.Game, fields []string) (position []game.Component, err error) {
	if _, own := g.(game.Notation); own {
		return Parts(ctx, g, fields)
	}
	words, first := Words(fields), true
	if err := checkPluses(words); err != nil {
		return nil, err
	}
	for term := range terms(words) {
		// A split is printed as "2,1 + 5,1", so a part after + stays in the same game.
		if !first && len(term) == 0 {
			return nil, errNoGame()
		} else if !first && !isPart(term[0]) {
			if g, err = p.Game(ctx, term[0]); err != nil { // most likely misspelt
				return nil, err
			}
			term = term[1:]
		}
		parts, err := Parts(ctx, g, term)
		if err != nil {
			return nil, err
		}
		position, first = append(position, parts...), false
	}
	return position, nil
}

func checkPluses(words []string) (err error) {
	for i := 1; i+1 < len(words) && err == nil; i++ {
		if words[i] == "+" {
			err = checkPlus(words[i-1], words[i+1])
		}
	}
	return err
}

// terms yields the words between one + and the next.
func terms(words []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for i := slices.Index(words, "+"); i >= 0; i = slices.Index(words, "+") {
			if !yield(words[:i]) {
				return
			}
			words = words[i+1:]
		}
		yield(words)
	}
}

func isPart(word string) bool {
	return strings.ContainsAny(word[:1], "0123456789"+stateMark+opening) && !strings.Contains(word, ".")
}

// Parts reads the parts of one game. Bare numbers are grouped by its width.
func Parts(ctx context.Context, g game.Game, words []string) ([]game.Component, error) {
	info := g.Info()
	if len(words) == 0 {
		return nil, game.BadInput("%s has no position after it; expected %s", info.Name, partShape(info))
	} else if n, ok := g.(game.Notation); ok {
		return ownParts(ctx, g, n, words)
	}
	return numberParts(ctx, g, words)
}

func numberParts(ctx context.Context, g game.Game, words []string) ([]game.Component, error) {
	info := g.Info()
	if strings.ContainsAny(words[0][:1], opening) {
		return pasted(ctx, g, strings.Join(words, " "))
	} else if err := checkGroups(words, " "); err != nil {
		return nil, err
	}
	var parts []game.Component
	var bare game.Part
	flush := func() error {
		grouped, err := Group(ctx, g, bare)
		parts, bare = append(parts, grouped...), nil
		return err
	}
	for _, word := range words {
		text, isState := strings.CutPrefix(word, stateMark)
		numbers, err := Numbers(ctx, text)
		if err == nil && !isState {
			err = checkThousands(info, text)
		}
		if err != nil {
			return nil, err
		}
		if len(numbers) == 1 && !isState {
			bare = append(bare, numbers[0])
			if info.Width() == game.AnyArity && len(parts) > 0 {
				return nil, mixedCommas(info)
			}
			continue
		}
		if info.Width() == game.AnyArity && len(bare) > 0 {
			return nil, mixedCommas(info)
		}
		if err := flush(); err != nil {
			return nil, err
		}
		joined, err := Joined(ctx, g, numbers, isState)
		if err != nil {
			return nil, err
		}
		parts = append(parts, joined...)
	}
	return parts, flush()
}

// Numbers reads numbers that commas join.
func Numbers(ctx context.Context, text string) (game.Part, error) {
	fields := strings.Split(text, ",")
	numbers := make(game.Part, len(fields))
	for i, field := range fields {
		if field = strings.TrimSpace(field); field == "" {
			return nil, game.BadInput("%s lacks a number; expected a part such as 7 or 3,5", game.Quote(text))
		}
		var err error
		if numbers[i], err = game.ParseNumber(field); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, context.Cause(ctx))
		}
	}
	return numbers, checkGroups(fields, ",")
}

// Group turns bare numbers into parts of the game's width.
func Group(ctx context.Context, g game.Game, numbers []*big.Int) ([]game.Component, error) {
	if len(numbers) == 0 {
		return nil, nil
	}
	width := g.Info().Width()
	if width == game.AnyArity {
		width = len(numbers)
	}
	if rest := len(numbers) % width; rest != 0 {
		return nil, game.BadInput("%s is left over; expected %s", game.Part(numbers[len(numbers)-rest:]).Brief(), partShape(g.Info()))
	}
	parts := make([]game.Component, 0, len(numbers)/width)
	for part := range slices.Chunk(numbers, width) {
		opened, err := game.StartAll(ctx, g, part)
		if err != nil {
			return nil, err
		}
		parts = append(parts, opened...)
	}
	return parts, nil
}

// Joined turns numbers that commas join into a part: an opening if they are
// as many as an opening's and isState is not set, or else a state.
func Joined(ctx context.Context, g game.Game, numbers game.Part, isState bool) ([]game.Component, error) {
	info := g.Info()
	switch {
	case !isState && fits(info.Width(), numbers):
		return Open(ctx, g, numbers, false)
	case fits(info.Arity, numbers):
		return Open(ctx, g, numbers, true)
	}
	return nil, game.BadInput("%s is not a part of %s; expected %s, with spaces between parts",
		game.Quote(numbers.Brief()), info.Name, partShape(info))
}

func fits(arity int, numbers game.Part) bool { return arity == game.AnyArity || arity == len(numbers) }

func partShape(info game.Info) string {
	switch width := info.Width(); {
	case info.Shaped && info.Opening < 2:
		return "one or more parts"
	case width == game.AnyArity:
		return "one or more numbers"
	case width == 1 && info.Arity > 1:
		return fmt.Sprintf("one number to an opening, or %d joined by commas to a later state", info.Arity)
	case width == 1:
		return "one number to a part"
	default:
		return fmt.Sprintf("%d numbers to a part", width)
	}
}

func mixedCommas(info game.Info) error {
	return game.BadInput("all the numbers of %s are one part; join all of them by commas, or none", info.Name)
}

// Text returns a component's part as Parts reads it.
func Text(c game.Component) string { return Format(c, (*big.Int).String) }

// Brief is Text for a sentence: long numbers and long parts are cut.
func Brief(c game.Component) string { return game.BriefText(Format(c, game.Brief)) }

// Format is Text with a choice of how numbers are written.
func Format(c game.Component, format func(*big.Int) string) string {
	if text, own := ownText(c); own {
		return text
	}
	numbers, mark, info := c.Part, "", c.Game.Info()
	switch {
	case c.Opening != nil:
		numbers = c.Opening
	case info.Opening == 1 && info.Takes && numbers[0].Sign() == 0:
		numbers = numbers[:1] // an emptied heap, whatever else its state says
	case info.Opening != 0 && (fits(info.Opening, numbers) || len(numbers) == 1):
		mark = stateMark
	}
	text := numbers.Format(format)
	if c.Opening == nil && AsOpening(info, text) != "" {
		mark = stateMark
	}
	return mark + text
}
