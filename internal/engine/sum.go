package engine

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/notation"
)

// A Question says what is wanted of a position.
type Question struct {
	Want  game.Want
	Moves int  // the most winning moves to list
	Count bool // count them all, listed or not

	// Exact, if it is set, bounds each try at a part, and rules out conjectures.
	Exact game.Steps

	// Play is the convention of a position that has no part to tell it.
	Play game.Play
}

// An Answer is the solution of a position.
type Answer struct {
	Position []game.Component
	Play     game.Play
	Outcome  game.Outcome
	Value    *big.Int // nil where only the winner is known, and under misère play
	Basis    game.Basis

	// Parts has the verdict on each part by itself, under normal play and for a
	// single part. An entry is nil where the answer did without it.
	Parts []*game.Verdict

	AsNim   *AsNim   // nil unless the position was solved as one of misère Nim
	cycling *cycling // nil unless it was solved by generalised values

	// Guesses has the built-in games that rule files were taken for, under misère play.
	Guesses []*game.Claim

	// Moves has winning moves, in the order of the parts. If Unfinished is set,
	// the search for them met that limit and some may be missing.
	Moves      []Move
	Count      int // of the winning moves that were found
	Unfinished error

	// Unvalued is the limit that ended the search for a value that was welcome.
	Unvalued error
}

// AsNim holds the heaps of Nim that a position's parts stand for, and their rule.
type AsNim struct {
	Heaps game.Part
	Claim *game.Claim
}

// Solve finds who wins a position, and how.
func (e *Engine) Solve(ctx context.Context, position []game.Component, q Question) (*Answer, error) {
	if a := e.glimpse(ctx, position, q); a != nil {
		return a, nil
	}
	s := &sum{Answer: Answer{Position: position, Play: q.Play, Parts: make([]*game.Verdict, len(position))}, question: q, terms: terms{cmp.Or(q.Exact, e.effort), Small, q.Exact != 0}, engine: e, memory: e.env.Memory.Account()}
	for i := 0; i < len(position) && e.env.Checkpoint != ""; i++ {
		e.solverUnder(position[i].Game, e.Play(position[i].Game)) // any one of them may keep it
	}
	for i, c := range position {
		l, err := e.solver(c.Game)
		if err != nil {
			return nil, err
		}
		if i > 0 && l.play != s.Play {
			return nil, errMixedPlay(position[0].Game, c.Game)
		}
		s.Play, s.solvers = l.play, append(s.solvers, l)
		s.terms.size = min(s.terms.size, max(l.sizeOf(c.Part), Medium))
	}
	defer s.memory.Close()
	var err error
	switch {
	case s.Play == game.Misere && q.Want == game.WantValue:
		err = game.BadInput("a position has no Grundy value under misère play")
	case s.Play == game.Misere:
		err = s.solveMisereGuessing(ctx)
	case len(position) == 1:
		err = s.solveAlone(ctx, 0)
	default:
		err = s.solveByValues(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &s.Answer, nil
}

// A sum is an answer in the making.
type sum struct {
	Answer
	question Question
	terms    terms
	engine   *Engine
	solvers  []*solver    // for each part
	memory   game.Account // for the moves
}

// solveAlone solves a position in which only part i matters.
func (s *sum) solveAlone(ctx context.Context, i int) error {
	want := s.question.Want
	if s.Play == game.Misere {
		want = game.WantOutcome
	}
	v, err := s.solvers[i].evaluate(ctx, s.Position[i], want, s.terms)
	if err != nil {
		return err
	}
	if s.Play == game.Misere {
		v.Value = nil
	}
	s.Parts[i], s.Outcome, s.Value, s.Basis = &v, v.Outcome, v.Value, v.Basis
	if s.Unvalued = v.Unvalued; s.wantsMoves() {
		return s.note(s.movesTo(ctx, i, new(big.Int), s.terms))
	}
	return nil
}

// solveByValues solves a sum under normal play.
func (s *sum) solveByValues(ctx context.Context) error {
	var unvalued []int // parts that are known only to be wins
	for i, c := range s.Position {
		v, err := s.solvers[i].evaluate(ctx, c, game.WantBest, s.terms)
		if err != nil {
			return err
		}
		if s.solvers[i].mayCycle(v) {
			// Only its value shows that play from this part ends.
			if v, err = s.solvers[i].evaluate(ctx, c, game.WantValue, s.terms); errors.Is(err, search.ErrCircle) {
				return s.solveCycling(ctx)
			} else if err != nil {
				return err
			}
		}
		if s.Parts[i] = &v; v.Value == nil {
			unvalued = append(unvalued, i)
		}
	}
	if _, total := s.values(); len(unvalued) == 1 && total.Sign() == 0 && s.question.Want != game.WantValue {
		// The other parts cancel, so the sum is won as this part is.
		s.Outcome, s.Basis, s.Unvalued = game.Win, s.weakest(), s.Parts[unvalued[0]].Unvalued
		if s.wantsMoves() {
			return s.note(s.movesInUnvalued(ctx, unvalued[0]))
		}
		return nil
	}
	for _, i := range unvalued {
		v, err := s.solvers[i].evaluate(ctx, s.Position[i], game.WantValue, s.terms)
		if err != nil {
			return err
		}
		s.Parts[i] = &v
	}
	values, total := s.values()
	s.Value, s.Basis = total, s.weakest()
	return s.add(ctx, values)
}

// add finds the winner and the winning moves from the values of the parts.
func (s *sum) add(ctx context.Context, values []*big.Int) error {
	a := algebra.XOR{}
	total, rests := algebra.Rests(a, values)
	s.Outcome = game.LoseIf(a.Loses(total))
	for i := 0; i < len(values) && s.wantsMoves(); i++ {
		target, t := a.Mate(rests[i]), s.terms
		if patience, timed := patienceOf(ctx); timed && nat.Less(values[i], target) && s.Parts[i] != nil && !knowsValues(s.Parts[i]) {
			t.effort = min(t.effort, patience/8) // no move need raise a value, so leave time for the part that surely has one
		}
		if err := s.note(s.movesTo(ctx, i, target, t)); err != nil {
			return err
		}
	}
	return nil
}

func (s *sum) movesInUnvalued(ctx context.Context, i int) error {
	if err := s.movesTo(ctx, i, new(big.Int), s.terms); err != nil || !s.wantsMoves() {
		return err
	}
	return game.OutOfReach("winning moves in the other parts need the value of %s, which is out of reach", notation.Brief(s.Position[i]))
}

// values returns those of the parts that have one, and their XOR.
func (s *sum) values() (values []*big.Int, total *big.Int) {
	total = new(big.Int)
	for _, v := range s.Parts {
		if v.Value != nil {
			values = append(values, v.Value)
			total.Xor(total, v.Value)
		}
	}
	return values, total
}

func (s *sum) weakest() game.Basis {
	basis := game.Proved
	for _, v := range s.Parts {
		basis = min(basis, v.Basis)
	}
	return basis
}

func errMixedPlay(a, b game.Game) error {
	return game.BadInput("%s and %s are not played under the same convention; make the whole position misère", a.Info().Name, b.Info().Name)
}
