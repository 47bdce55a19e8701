package engine

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

const (
	mostPartsShown   = 8
	mostOptionsShown = 24

	// Options of thousands of digits teach little, and are slow to print.
	longNumberBits, fewOptionsShown = 10_000, 3
)

// An Explanation is an answer with what a person needs to check it.
type Explanation struct {
	*Answer
	Details []Detail // of the first few parts, and of the one with the winning move
	Reasons []string // for the whole position
}

// A Detail lists the options of one part.
type Detail struct {
	Part    int
	Options []Line
	Applied []string // how the part's claim, if it has one, applies to it
	Cut     bool     // there are more options, or they are out of reach
}

// A Line is one option, and what comes of it.
type Line struct {
	To    game.Option
	Value *big.Int // of the option by itself, if it is known
	After *Answer  // the whole position after the move; with a reply if the move loses
}

// Explain solves a position and each of its first options.
func (e *Engine) Explain(ctx context.Context, position []game.Component) (*Explanation, error) {
	answer, err := e.Solve(ctx, position, Question{Want: game.WantBest, Moves: 1})
	if err != nil {
		return nil, err
	}
	x := &Explanation{Answer: answer}
	if nim := answer.AsNim; nim != nil {
		applied, err := nim.Claim.Explain(ctx, nim.Heaps)
		if err != nil {
			return nil, err
		}
		const likeNim = "These parts play like heaps of misère Nim whose sizes are their values in normal play."
		x.Reasons = []string{likeNim}
		if len(nim.Heaps) > len(position) {
			x.Reasons = append(x.Reasons, "A part of value 0 or 1 that is not yet near its end plays like the heaps 2 and 2, or 2 and 3.")
		}
		x.Reasons = slices.Concat(x.Reasons, []string{nim.Claim.Statement, nim.Claim.Reason}, applied)
	} else if answer.Play == game.Misere && len(position) > 1 {
		x.Reasons = e.explainQuotient(ctx, position)
	} else if answer.cycling != nil {
		if x.Reasons, err = answer.cycling.reasons(ctx); err != nil {
			return nil, err
		}
	}
	for _, guess := range answer.Guesses {
		x.Reasons = append([]string{guess.Statement + " " + guess.Reason}, x.Reasons...)
	}
	for i := range position {
		if i < mostPartsShown || len(answer.Moves) > 0 && answer.Moves[0].Part == i {
			detail, err := e.detail(ctx, answer, i)
			if err != nil && !errors.Is(err, game.ErrOutOfReach) {
				return nil, err
			}
			detail.Cut = detail.Cut || err != nil
			x.Details = append(x.Details, detail)
		}
	}
	return x, nil
}

func (e *Engine) detail(ctx context.Context, answer *Answer, part int) (Detail, error) {
	c, detail := answer.Position[part], Detail{Part: part}
	if v := answer.Parts[part]; v != nil && v.Claim != nil {
		numbers, err := c.Part, error(nil)
		if _, periodic := v.Claim.Form.(form.Periodic); c.Opening != nil && (periodic || v.Basis == game.Conjectured) {
			numbers = c.Opening // these speak of openings, and other proved forms of states
		}
		if shaped, ok := v.Claim.Form.(form.Shaped); ok && !shaped.Reads().Opening {
			numbers = c.Part
		}
		if detail.Applied, err = v.Claim.Explain(ctx, numbers); err != nil {
			return detail, err
		}
	}
	// The answer is known by now, and may have done without the options.
	short := *e
	short.effort = Brief
	shown := mostOptionsShown
	if !c.Part.Packed() && c.Part.Bits() > longNumberBits {
		shown = fewOptionsShown
	}
	options, cut, err := FirstOptions(ctx, c, shown)
	if detail.Cut = cut || err != nil; err != nil && !errors.Is(err, game.ErrOutOfReach) {
		return detail, err
	}
	if detail.Cut && len(answer.Moves) > 0 && answer.Moves[0].Part == part { // the cut must not fall before the winning move
		winner := answer.Moves[0].To
		others := slices.DeleteFunc(options, func(o game.Option) bool { return o.Key() == winner.Key() })
		options = append([]game.Option{winner}, others[:min(len(others), shown-1)]...)
	}
	q := Question{Want: game.WantOutcome, Play: answer.Play}
	if answer.Value != nil && (answer.Value.Sign() != 0 || knowsValues(answer.Parts[part])) {
		q.Want = game.WantBest
	}
	if answer.Outcome == game.Lose {
		q.Moves = 1
	}
	for _, o := range options {
		after, err := After(answer.Position, Move{part, fewerCopies(o, answer)})
		if err != nil {
			return detail, err
		}
		line := Line{To: o}
		if line.After, err = short.Solve(ctx, after, q); err != nil {
			return detail, err
		}
		if line.After.Value != nil && answer.Value != nil && answer.Parts[part] != nil && q.Want == game.WantBest {
			line.Value = new(big.Int).Xor(line.After.Value, answer.Value)
			line.Value.Xor(line.Value, answer.Parts[part].Value)
		}
		if line.After.Basis == game.Conjectured {
			answer.Basis = game.Conjectured
		}
		detail.Options = append(detail.Options, line)
	}
	return detail, nil
}

// fewerCopies drops copies in pairs, which cancel where values apply.
func fewerCopies(o game.Option, answer *Answer) game.Option {
	if o.Copies != nil && answer.Value != nil && o.Copies.BitLen() > 2 {
		o.Copies = big.NewInt(2 + int64(o.Copies.Bit(0)))
	}
	return o
}

// FirstOptions returns at most n distinct options of a part, and whether it has more.
func FirstOptions(ctx context.Context, c game.Component, n int) (options []game.Option, more bool, err error) {
	var keys []string
	err = c.Game.Options(ctx, c.Part, func(o game.Option) bool {
		if key := o.Key(); !slices.Contains(keys, key) {
			if more = len(options) == n; !more {
				options, keys = append(options, o), append(keys, key)
			}
		}
		return !more && ctx.Err() == nil
	})
	if err == nil && !more {
		err = context.Cause(ctx)
	}
	return options, more, err
}
