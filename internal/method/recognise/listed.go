package recognise

import (
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// A listed game is a subtraction game whose set has no name. The options of one heap
// show the set as far as any smaller heap can use it.
type listed struct {
	file   game.Game
	order  order
	trusts func(ctx context.Context, set amounts.Set, top int64) bool // may be nil
}

// The set is listed at a heap between these.
const leastTop, mostTop = 256, 1 << 31

// An order is what the takes must be, as the file lists them, for it to be a subtraction game.
type order uint8

const (
	anyOrder order = iota
	rising
)

// takes returns the amounts that a heap allows, or false if they are not as they must be.
func (g listed) takes(ctx context.Context, heap int64) (set amounts.Set, ok bool, err error) {
	const mostRanges = 1 << 22
	var ranges []amounts.Range
	last := int64(0)
	ok = true
	err = g.file.Options(ctx, game.PartOf(heap), func(o game.Option) bool {
		left, isLeaving := leavingOf(o)
		take := heap - left[0]
		if ok = isLeaving && len(o.Parts) == 1 && take > 0 && (g.order == anyOrder || take > last) && len(ranges) < mostRanges; !ok {
			return false
		}
		if amount := big.NewInt(take); take == last+1 && last > 0 {
			ranges[len(ranges)-1].High = amount
		} else {
			ranges = append(ranges, amounts.Range{Low: amount, High: amount})
		}
		last = take
		return true
	})
	if errors.Is(err, game.ErrBadInput) { // the heap that was asked about may be free of this fault
		return set, false, nil
	}
	return amounts.Of(ranges...), ok && len(ranges) > 0, err
}

// Solver implements game.Specialist.
func (g listed) Solver(env *game.Env, play game.Play) game.Solver {
	unsaved := *env
	unsaved.Checkpoint = "" // the set changes as the table grows
	return &listedSolver{listed: g, env: &unsaved, play: play}
}

type listedSolver struct {
	listed
	env   *game.Env
	play  game.Play
	top   int64 // the largest heap that inner is right for
	inner interface {
		game.Solver
		game.Tabler
	}
}

// cover lists the set anew, if a heap is larger than any before.
func (s *listedSolver) cover(ctx context.Context, heap *big.Int) error {
	if _, searches := s.inner.(*search.Solver); searches || s.inner != nil && nat.AtMost(heap, s.top) {
		return nil
	} else if !nat.AtMost(heap, mostTop) {
		return game.OutOfReach("no table can reach heap %s", game.Brief(heap))
	}
	top := min(max(heap.Int64(), 2*s.top, leastTop), mostTop)
	if err := game.Spend(ctx, 4*float64(top)); err != nil { // a compiled loop over the heap counts no steps
		return err
	}
	set, ok, err := s.takes(ctx, top)
	if err != nil {
		return err
	}
	ok = ok && (s.trusts == nil || s.trusts(ctx, set, top))
	if err := errors.Join(context.Cause(ctx), s.Close()); err != nil {
		return err
	}
	if s.top, s.inner = top, search.New(s.file, s.env, s.play); ok {
		s.inner = subtract.Take(set).(game.Specialist).Solver(s.env, s.play).(interface {
			game.Solver
			game.Tabler
		})
	}
	return nil
}

// Evaluate drops any claim, which would be about the part of the set that is known.
func (s *listedSolver) Evaluate(ctx context.Context, p game.Part, want game.Want) (v game.Verdict, err error) {
	if err = s.cover(ctx, p[0]); err == nil {
		v, err = s.inner.Evaluate(ctx, p, want)
	}
	v.Basis, v.Claim = game.Computed, nil
	return v, err
}

func (s *listedSolver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if err := s.cover(ctx, p[0]); err != nil {
		return err
	}
	return s.inner.Moves(ctx, p, value, yield)
}

func (s *listedSolver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	if err := s.cover(ctx, big.NewInt(span.To)); err != nil {
		return err
	}
	return s.inner.Table(ctx, of, span, yield)
}

func (s *listedSolver) Close() error {
	closer, ok := s.inner.(io.Closer)
	if s.inner = nil; !ok {
		return nil
	}
	return closer.Close()
}
