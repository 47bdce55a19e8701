// Package stress compares a user's program with the engine, on inputs that are made
// to break wrong programs, and shrinks the first one that does.
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/game"
)

// A Range is the numbers Min..Max, both included.
type Range struct{ Min, Max *big.Int }

func (r Range) has(n *big.Int) bool { return r.Min.Cmp(n) <= 0 && n.Cmp(r.Max) <= 0 }

// Limits are what a problem's statement promises of its input.
type Limits struct {
	Heaps Range            // every number of a position
	Named map[string]Range // other ranges, for numbers that the layout names
	Parts int              // the most parts in a case, where the layout leaves that open
	Cases int              // the most cases in an input

	exact      bool // an input has just that many cases
	increasing bool // so do the numbers that make the game
}

// LimitsOf returns the limits that a judge states for a named problem, or for any
// other the defaults, which have no largest heap.
func LimitsOf(problem batch.Problem) Limits {
	l := Limits{Range{new(big.Int), problem.Largest}, map[string]Range{}, 8, cmp.Or(problem.Cases, 100), problem.Cases > 0, problem.Increasing}
	if problem.Largest != nil {
		l.Heaps.Min = big.NewInt(1)
	}
	return l
}

// A Test is one run of stress.
type Test struct {
	batch.Batch
	Limits
	Seed  uint64 // decides every input
	Count int    // how many cases there are; 0 suits that to the cases in an input

	Command   []string      // the program and its arguments; nil to run none
	TimeLimit time.Duration // for the program, on one input
	Dir       string        // where to save the inputs and their answers, or ""
}

const (
	mostParts = 1_000_000

	// By default there are so many cases, unless they would take more inputs than
	// this, or could have more parts in all.
	usualCases, usualInputs, usualParts = 3000, 200, 20_000_000
)

func (t Test) check() error {
	switch {
	case t.Heaps.Max == nil:
		return game.BadInput("expected --max N, the largest number in a position")
	case t.Heaps.Min.Cmp(t.Heaps.Max) > 0:
		return game.BadInput("--max %s is below the least number, %s; see --min", game.Brief(t.Heaps.Max), game.Brief(t.Heaps.Min))
	case t.Parts < 1 || t.Parts > mostParts:
		return game.BadInput("--parts %d: expected 1 to %d", t.Parts, mostParts)
	case t.Cases < 1:
		return game.BadInput("--cases %d: expected a number from 1 up", t.Cases)
	case t.Count < 0:
		return game.BadInput("--count %d: expected a number from 1 up", t.Count)
	case t.Command == nil && t.Dir == "":
		return game.BadInput("expected the command to test after --, as in: -- python3 main.py; or --write DIR")
	case t.TimeLimit <= 0:
		return game.BadInput("--time-limit %s: expected a duration such as 2s", t.TimeLimit)
	}
	for name, r := range t.Named {
		if r.Min.Cmp(r.Max) > 0 {
			return game.BadInput("--range %s: %s is past %s", name, game.Brief(r.Min), game.Brief(r.Max))
		}
	}
	return nil
}

// Run saves the inputs, runs the command on them, or both. A program that fails is
// no error: the result has the failure.
func (t Test) Run(ctx context.Context) (*Result, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	if t.Count == 0 {
		t.Count = min(usualCases, usualInputs*min(t.Cases, usualCases), max(100, usualParts/t.Parts))
	}
	if t.Command != nil {
		if err := findProgram(t.Command[0]); err != nil {
			return nil, err
		}
	}
	o, err := newOracle(ctx, t)
	if err != nil {
		return nil, err
	}
	r := &Result{Seed: fmt.Sprint(t.Seed)}
	if t.Dir != "" {
		if err := t.save(ctx, o, r); err != nil {
			return nil, err
		}
	}
	if t.Command != nil {
		if err := t.compare(ctx, o, r); err != nil {
			return nil, err
		}
	}
	r.Basis = o.basis.String()
	return r, nil
}

// errFound ends the inputs at the first failure.
var errFound = errors.New("found")

func (t Test) compare(ctx context.Context, o *oracle, r *Result) error {
	var found *trial
	err := t.inputs(ctx, o, r, func(in input) (err error) {
		if found, err = o.try(ctx, in); err == nil && found.fault != "" {
			return errFound
		}
		return err
	})
	if errors.Is(err, errFound) {
		if found, err = shrink(ctx, o, found); err == nil {
			r.Failure, err = o.failure(ctx, found)
		}
	} else if errors.Is(err, game.ErrOutOfReach) && r.Cases > 0 {
		err = fmt.Errorf("%w (the program passed the %d cases before)", err, r.Cases)
	}
	r.Passed = new(r.Failure == nil)
	return err
}

// inputs yields the inputs of the test, and counts them in the result.
func (t Test) inputs(ctx context.Context, o *oracle, r *Result, yield func(input) error) error {
	r.Inputs, r.Cases, r.Losing = 0, 0, 0
	err := generate(ctx, o, func(in input) error {
		r.count(in)
		t.Engine.Env().Report("cases", int64(r.Cases), int64(t.Count))
		return yield(in)
	})
	if err == nil && r.Cases == 0 {
		err = game.BadInput("no numbers within --min, --max and --range were found to be a position of %s", t.Game)
	}
	return err
}
