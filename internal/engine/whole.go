package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// This file solves the sums to which XOR does not apply.

// solveMisere has a theorem for tame games, and solves other parts together. A part
// beside finished ones needs neither, nor its value, which may be far harder than its outcome.
func (s *sum) solveMisere(ctx context.Context) error {
	if len(s.Position) == 1 {
		return s.solveAlone(ctx, 0)
	} else if !slices.ContainsFunc(s.solvers, func(l *solver) bool { return !l.twin.Info().Tame }) {
		return s.solveTame(ctx)
	}
	var live []int
	for i := 0; i < len(s.Position) && len(live) < 2; i++ {
		if s.mayMove(ctx, i) {
			live = append(live, i)
		}
	}
	switch {
	case len(live) == 0:
		return s.solveBySearch(ctx)
	case len(live) == 1:
		return s.solveAlone(ctx, live[0])
	case !slices.ContainsFunc(s.solvers, func(l *solver) bool { return !l.isTame() }):
		return s.solveTame(ctx)
	}
	return s.keepWin(s.engine.climbSum(ctx, s.Position, game.Outcomes, s.solveBy))
}

// mayMove is false if a part is soon seen to have no move. A fault of the rules is left to
// the method that meets it again.
func (s *sum) mayMove(ctx context.Context, i int) bool {
	c := s.engine.twins(s.Position[i : i+1])[0]
	if s.solvers[i].nameless() { // it may build all its options before it gives one
		options, err := search.NewLister(c.Game).List(ctx, c.Part, game.Instant/1000)
		return len(options) > 0 || err != nil
	}
	_, hasMove, err := FirstOptions(ctx, c, 0)
	return hasMove || err != nil
}

// A sumSolver solves whole positions.
type sumSolver interface {
	Evaluate(ctx context.Context, position []game.Component, want game.Want) (game.Verdict, error)
	Moves(ctx context.Context, position []game.Component, yield func(part int, to game.Option) bool) error
}

// climbSum takes a question about a misère sum, which has some part, up the ladder.
func (e *Engine) climbSum(ctx context.Context, position []game.Component, of game.Of, task func(context.Context, sumSolver, []game.Component) error) error {
	s, n := e.needOfSum(position, of)
	n.bySum = task
	n.searchSum = func(steps game.Steps) error {
		whole := e.searchOfSums(game.Misere)
		whole.Limit(steps)
		return task(ctx, whole, position)
	}
	return s.climb(ctx, n)
}

// misereValue returns the verdict on a misère sum, with its value unless play can cycle.
func (e *Engine) misereValue(ctx context.Context, position []game.Component) (v game.Verdict, err error) {
	if len(position) > 0 {
		err = e.climbSum(ctx, position, game.Values, func(ctx context.Context, by sumSolver, position []game.Component) (err error) {
			v, err = by.Evaluate(ctx, position, game.WantValue)
			return err
		})
	}
	if len(position) == 0 || errors.Is(err, search.ErrCircle) {
		return e.searchOfSums(game.Misere).Evaluate(ctx, position, game.WantBest)
	}
	return v, err
}

// needOfSum returns the need of a misère sum, and the solver that keeps its quotients.
func (e *Engine) needOfSum(position []game.Component, of game.Of) (*solver, need) {
	const fewCounters = 45 // they have some 10^5 partitions
	n := need{size: Small, kinds: []game.Of{of}, effort: e.effort, position: e.twins(position)}
	counters := 0.0
	for _, c := range position {
		if n.size = min(n.size, e.solverUnder(c.Game, game.Misere).sizeOf(c.Part)); n.size == Small {
			counters += nat.Float(nat.Sum(c.Part))
		}
	}
	if counters > fewCounters {
		n.size = min(n.size, Medium)
	}
	return e.solverUnder(position[0].Game, game.Misere), n
}

func (s *sum) solveBySearch(ctx context.Context) error {
	return s.keepWin(s.solveBy(ctx, s.engine.searchOfSums(s.Play), s.Position))
}

// keepWin lets a win stand when no try has found its moves.
func (s *sum) keepWin(err error) error {
	if s.Outcome == game.Win {
		return s.note(err)
	}
	return err
}

// solveBy returns game.ErrSteps if those end the moves, so that another try may find them.
func (s *sum) solveBy(ctx context.Context, whole sumSolver, position []game.Component) error {
	want := s.question.Want
	s.Moves, s.Count = nil, 0
	if want == game.WantBest {
		want = game.WantOutcome
	}
	v, err := whole.Evaluate(ctx, position, want)
	if err != nil {
		return err
	}
	if s.Outcome, s.Basis = v.Outcome, v.Basis; want == game.WantValue {
		s.Value = v.Value
	}
	if s.wantsMoves() {
		err = s.collect(func(add func(int, game.Option) bool) error { return s.ownMoves(ctx, whole, position, add) })
	}
	if errors.Is(err, game.ErrSteps) {
		return err
	}
	return s.note(err)
}

// ownMoves yields the winning moves of a position in twins, as the games of the question write them.
func (s *sum) ownMoves(ctx context.Context, whole sumSolver, position []game.Component, yield func(int, game.Option) bool) error {
	var failure error
	err := whole.Moves(ctx, position, func(i int, o game.Option) bool {
		own := []game.Option{o}
		if position[i].Game != s.Position[i].Game {
			own, failure = s.solvers[i].likeness.Back(ctx, s.Position[i].Part, o)
		}
		return failure == nil && !slices.ContainsFunc(own, func(o game.Option) bool { return !yield(i, o) })
	})
	return cmp.Or(failure, err)
}

func (e *Engine) searchOfSums(play game.Play) *search.Sum {
	if e.sums[play] == nil {
		e.sums[play] = search.NewSum(e.env, play)
	}
	e.sums[play].Limit(e.effort)
	return e.sums[play]
}
