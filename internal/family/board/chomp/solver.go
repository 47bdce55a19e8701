package chomp

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

func (chomp) Solver(env *game.Env, play game.Play) game.Solver {
	s := &solver{play: play}
	for of := range s.sweeps {
		s.sweeps[of] = sweep{of: game.Of(of), play: play, env: env, Account: env.Memory.Account()}
	}
	return s
}

// A solver has theorems for a few shapes, and otherwise evaluates every bar that is left
// in the one asked about. Chomp never splits and its values are large, so a search
// that prunes is slower than that.
type solver struct {
	play   game.Play
	sweeps [2]sweep // by game.Of
}

// Exhaustive implements game.Exhaustive.
func (*solver) Exhaustive() {}

// Close implements io.Closer.
func (s *solver) Close() error {
	s.sweeps[game.Values].forget()
	s.sweeps[game.Outcomes].forget()
	return nil
}

func theorem(of game.Of, statement, reason string) *game.Claim {
	return &game.Claim{Of: of, Basis: game.Proved, Form: form.Derived{}, Statement: statement, Reason: reason}
}

// arms returns how many cells there are beside the corner and below it, if there are no others.
func (b bar) arms() (across, down int64, isHook bool) {
	return b[0].length - 1, b.height() - 1, b.length(1) <= 1
}

// lines returns the lengths of the two rows or the two columns, if there are no more.
func (b bar) lines() (first, second int64, upright, isNarrow bool) {
	if b.height() == 2 {
		return b[0].length, b.length(1), false, true
	}
	return b.height(), b[0].rows, true, b[0].length == 2
}

// byTheorem returns a verdict with no claim if no theorem applies.
func (s *solver) byTheorem(b bar) (v game.Verdict) {
	across, down, isHook := b.arms()
	first, second, _, isNarrow := b.lines()
	switch {
	case s.play == game.Misere:
	case isHook:
		v = game.Valued(big.NewInt(across^down), game.Proved)
		v.Claim = theorem(game.Values, "One row and one column have the XOR of their lengths, the corner not counted.",
			"A move shortens one of them as it likes, so they are two heaps of Nim.")
	case isNarrow:
		v = game.Verdict{Outcome: game.LoseIf(first == second+1), Basis: game.Proved}
		v.Claim = theorem(game.Outcomes, "Two rows, or two columns, lose exactly when the first is one cell longer.",
			"No move keeps that difference, and from any other a move restores it.")
	case len(b) == 1:
		v = game.Verdict{Outcome: game.Win, Basis: game.Proved}
		v.Claim = theorem(game.Outcomes, "A rectangle of more than one cell wins.",
			"Gale's argument: if eating the last cell lost to some reply, that reply could have been the first move.")
	}
	return v
}

// Evaluate implements game.Solver.
func (s *solver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	const affordable = 4 * game.Second
	b := barOf(p)
	v := s.byTheorem(b)
	if v.Claim != nil && v.Outcome == game.Lose {
		v.Value = new(big.Int)
	}
	of := game.Outcomes
	if want == game.WantValue || want == game.WantBest && b.cost(game.Values) <= float64(affordable) {
		of = game.Values
	}
	if v.Value != nil || v.Claim != nil && of == game.Outcomes {
		return v, nil
	}
	sweep := &s.sweeps[of]
	switch err := sweep.cover(ctx, b); {
	case err != nil && v.Claim != nil && want == game.WantBest:
		v.Unvalued = err
	case err != nil:
		return game.Verdict{}, err
	case of == game.Outcomes:
		return game.Verdict{Outcome: game.LoseIf(sweep.at(b) == 0), Basis: game.Computed}, nil
	case v.Claim != nil && want == game.WantBest:
		v.Value = big.NewInt(sweep.at(b))
	default:
		return game.Valued(big.NewInt(sweep.at(b)), game.Computed), nil
	}
	return v, nil
}

// Moves implements game.Solver.
func (s *solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	b := barOf(p)
	if !nat.AtMost(value, 4*longestSide) {
		return nil
	} else if cells, known := s.movesByTheorem(b, value.Int64()); known {
		for _, c := range cells {
			if !yield(game.To(b.eat(c).part())) {
				break
			}
		}
		return nil
	} else if nat.Float(value) > b.cells() {
		return nil
	}
	sweep := &s.sweeps[game.Values]
	if value.Sign() == 0 && !sweep.holds(b) {
		sweep = &s.sweeps[game.Outcomes]
	}
	if err := sweep.cover(ctx, b); err != nil {
		return err
	}
	for c := range b.moves() {
		if left := b.eat(c); ctx.Err() != nil || sweep.at(left) == value.Int64() && !yield(game.To(left.part())) {
			break
		}
	}
	return context.Cause(ctx)
}

// movesByTheorem returns all the moves to a value, if a theorem gives them.
func (s *solver) movesByTheorem(b bar, value int64) (cells []cell, known bool) {
	across, down, isHook := b.arms()
	first, second, upright, isNarrow := b.lines()
	switch {
	case s.play == game.Misere:
		return nil, false
	case isHook:
		if value^across < down {
			cells = append(cells, cell{value ^ across + 1, 0})
		}
		if value^down < across {
			cells = append(cells, cell{0, value ^ down + 1})
		}
	case value != 0:
		return nil, false
	case isNarrow && first == second+1:
	case isNarrow:
		c := cell{0, second + 1}
		if first == second {
			c = cell{1, second - 1}
		}
		if cells = []cell{c}; upright {
			cells[0] = cell{c.column, c.row}
		}
	case len(b) == 1 && across == down:
		// This leaves two equal arms. Any other move leaves a smaller rectangle, or a bar
		// in which the opponent can make this one.
		cells = []cell{{1, 1}}
	default:
		return nil, false
	}
	return cells, true
}
