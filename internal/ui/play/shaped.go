package play

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/notation"
)

// A change is a move as it was typed, in words that only a game's own notation can
// read. Letter case and punctuation matter in them, as they do not in a wish.
type change struct {
	part   int    // counted from 1; 0 if it is not named
	before string // "" if it is not given
	copies string // likewise
	result []string
}

// readChange reads
//
//	[N:] [leave | PART to] [K copies of] RESULT [in part N]
//
// in which an arrow may stand for "to".
func readChange(text string) (c change) {
	words := shape.Fields(text)
	if last := len(words) - 1; last > 2 && words[last-2] == "in" && words[last-1] == "part" {
		c.part, _ = strconv.Atoi(words[last])
		words = words[:last-2]
	} else if last > 0 && strings.HasSuffix(words[0], ":") {
		c.part, _ = strconv.Atoi(strings.TrimSuffix(words[0], ":"))
		words = words[1:]
	}
	if len(words) > 2 && slices.Contains([]string{"→", "->", "to"}, words[1]) {
		c.before, words = words[0], words[2:]
	} else if len(words) > 1 && strings.EqualFold(words[0], "leave") {
		words = words[1:]
	}
	if len(words) > 3 && words[1] == "copies" && words[2] == "of" {
		c.copies, words = words[0], words[3:]
	}
	c.result = words
	return c
}

// states reads words as states of a game.
func states(ctx context.Context, g game.Game, words []string) (parts []game.Part, err error) {
	for _, word := range words {
		if word == "+" && len(words) > 1 {
			continue
		}
		components, err := notation.Parts(ctx, g, []string{"=" + strings.TrimPrefix(word, "=")})
		if err != nil {
			return nil, err
		}
		for _, c := range components {
			parts = append(parts, c.Part)
		}
	}
	return parts, nil
}

// options returns what the result may mean in a game: "nothing" may also be a string.
func (c change) options(ctx context.Context, g game.Game) (options []game.Option) {
	if slices.Equal(c.result, []string{"nothing"}) {
		options = append(options, game.To())
	}
	parts, err := states(ctx, g, c.result)
	o := game.To(parts...)
	if c.copies != "" && err == nil {
		o.Copies, err = game.ParseNumber(c.copies)
	}
	if err != nil || len(parts) == 0 {
		return options
	}
	return append(options, o)
}

func (c change) startsAt(ctx context.Context, at game.Component) bool {
	if c.before == "" || c.before == notation.Text(at) {
		return true
	}
	before, err := states(ctx, at.Game, []string{c.before})
	return err == nil && len(before) == 1 && before[0].Compare(at.Part) == 0
}

// shapedMoves returns the legal moves that a text may be, among those from or to a part
// that is not numbers. Of equal parts only the first moves.
func (m Match) shapedMoves(ctx context.Context, text string) (moves []engine.Move, err error) {
	c := readChange(text)
	for i, at := range m.Position {
		_, own := at.Game.(game.Notation)
		if !own || m.repeats(moves, at) || c.part != 0 && c.part != i+1 || !c.startsAt(ctx, at) {
			continue
		}
		for _, o := range c.options(ctx, at.Game) {
			plain := game.Sized(at.Game, at.Part)
			if plain && !slices.ContainsFunc(o.Parts, func(p game.Part) bool { return p.Packed() || len(p) != len(at.Part) }) {
				continue // a wish reads that
			}
			legal, err := game.Allows(ctx, at.Game, at.Part, o)
			if err != nil && (!plain || !errors.Is(err, game.ErrOutOfReach)) {
				return nil, err
			} else if legal {
				moves = append(moves, engine.Move{Part: i, To: o})
				break
			}
		}
	}
	return moves, nil
}

// shaped reports whether no part of the position is numbers.
func (m Match) shaped() bool {
	return !slices.ContainsFunc(m.Position, func(c game.Component) bool { return game.Sized(c.Game, c.Part) })
}
