package stress

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/schwenk"
)

// changeable returns the indices of the position's numbers, without the header's
// unless there are no others.
func (o *oracle) changeable(r row) []int {
	indices := o.heaps(r)
	for i := len(o.named); i < len(r); i++ {
		indices = append(indices, i)
	}
	if own, _ := slices.BinarySearch(indices, o.starts[o.Header]); own < len(indices) {
		return indices[own:]
	}
	return indices
}

// loserNear returns a losing row that is like r and has its header, or nil.
//
// A winning move leads to one, at any size. Where the layout cannot hold what the
// move leaves, as after a split, a row of twins or one a little below r may lose.
func (o *oracle) loserNear(ctx context.Context, r row) (row, error) {
	const scanned = 64
	loser, err := o.loserByMoves(ctx, r)
	if loser != nil || err != nil {
		return loser, err
	}
	open := o.changeable(r)
	last := open[len(open)-1]
	for k := range int64(scanned) + 1 {
		near := slices.Clone(r)
		near[last] = nat.Plus(r[last], -k-1)
		if k == scanned {
			for turn, i := range open[len(open)/2:] {
				near[i] = r[open[turn]]
			}
		}
		a, err := o.solve(ctx, near, engine.Question{})
		if err != nil {
			return nil, err
		} else if a != nil && a.Outcome == game.Lose && o.header(near).Compare(o.header(r)) == 0 {
			return near, nil
		}
	}
	return nil, nil
}

// loserByMoves follows winning moves. One is enough unless the game has openings:
// a move leaves a later state there, and its heap is tried as the next opening. In
// Fibonacci Nim that strips one term of the heap's sum at a time, down to the largest.
func (o *oracle) loserByMoves(ctx context.Context, r row) (row, error) {
	const mostSteps = 256
	header := o.header(r)
	for range min(mostSteps, 16+slices.MaxFunc(r, (*big.Int).Cmp).BitLen()) {
		a, err := o.solve(ctx, r, engine.Question{Moves: 1})
		switch {
		case errors.Is(err, game.ErrOutOfReach) && a != nil && ctx.Err() == nil:
			return nil, nil // only the move is out of reach
		case a == nil || err != nil:
			return nil, err
		case o.header(r).Compare(header) != 0:
			return nil, nil
		case a.Outcome == game.Lose:
			return r, nil
		case len(a.Moves) == 0:
			return nil, nil
		}
		if r = o.after(r, a); o.fits(r) && len(a.Parts) == 1 && a.Parts[0] != nil && a.Parts[0].Claim != nil {
			if f, ok := a.Parts[0].Claim.Form.(form.Numeration); ok && f.Terms.Ratio != nil && a.Position[0].Opening.Bits() > 64 {
				// Thousands of winning moves would lead to the largest term of the heap's sum.
				heap, terms := o.changeable(r)[0], schwenk.New(f.Terms.Ratio, o.Engine.Env().Memory)
				if sum, err := terms.Expand(ctx, nat.Max(r[heap], big.NewInt(1))); err == nil {
					r[heap] = sum.Greatest
				}
				terms.Close()
			}
		}
	}
	return nil, nil
}

// after returns the row that the first winning move leaves, or nil if it has none.
func (o *oracle) after(r row, a *engine.Answer) row {
	position, err := engine.After(a.Position, a.Moves[0])
	if err != nil {
		return nil
	}
	var numbers row
	for _, c := range position {
		switch {
		case c.Opening != nil:
			numbers = append(numbers, c.Opening...)
		case o.width != game.AnyArity && o.width < len(c.Part):
			numbers = append(numbers, c.Part[:o.width]...)
		default:
			numbers = append(numbers, c.Part...)
		}
	}
	places := o.heaps(r)
	if len(numbers) < len(places) {
		return nil
	}
	next := slices.Clone(r[:len(o.named)])
	for k, i := range places {
		next[i] = numbers[k]
	}
	for part := range slices.Chunk(numbers[len(places):], o.step()) {
		// An emptied heap is left out of a sum in which it may not stand.
		if o.width != 1 || part[0].Sign() != 0 || o.rangeOf(len(o.named)).has(part[0]) {
			next = append(next, part...)
		}
	}
	return next
}
