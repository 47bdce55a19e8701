package game

import (
	"context"
	"fmt"
	"math/big"
)

// A Pattern is a solver for all sizes. One of outcomes gives no values.
type Pattern interface {
	Solver
	Claim() *Claim
}

// A Finder looks for a pattern that it can prove.
type Finder interface {
	// Find searches the heaps up to a cap, or as far as the limits allow if the
	// cap is 0. When it has no proof, at the deadline too, it returns *NoPattern.
	Find(ctx context.Context, of Of, to int64) (Pattern, error)
}

// A Counter is a pattern that can count parts without listing them.
type Counter interface {
	// Count returns how many parts, or openings, have each number in its own from..to,
	// and the given value. Value 0 counts the losing ones, and nil all that are legal.
	Count(ctx context.Context, from, to Part, value *big.Int) (*big.Int, error)
}

// A MoveCounter is a solver that can count the distinct moves to a value without making them.
type MoveCounter interface {
	CountMoves(ctx context.Context, p Part, value *big.Int) (int, error)
}

// A Claim is what a pattern says, as plain data.
type Claim struct {
	Of        Of
	Basis     Basis
	Statement string // one sentence for a person
	Reason    string // why it holds: the theorem and what was checked, or the evidence
	CheckedTo int64  // the largest number that was evaluated; 0 for a pure theorem
	Form      Form

	// Story explains the claim at one state as the theorem's author would. If it is
	// nil, the form does.
	Story func(ctx context.Context, p Part) ([]string, error)

	// Proof is the automaton that was checked, whatever the form; nil for a claim
	// that is not the prover's.
	Proof Form
}

// Explain shows in a few sentences how the claim applies to one state.
func (c *Claim) Explain(ctx context.Context, p Part) ([]string, error) {
	if c.Story != nil {
		return c.Story(ctx, p)
	}
	return c.Form.Explain(ctx, c.Of, p)
}

// A Form is the shape of a claim. Package form has them, apart from the prover's automaton.
type Form interface {
	// Kind is the name in JSON: "periodic", "numeration", "automaton"...
	Kind() string

	// Explain returns a few sentences on one state, with long lists cut and marked as cut.
	Explain(ctx context.Context, of Of, p Part) ([]string, error)
}

// ErrOutcomesOnly is the refusal of a value by a pattern of outcomes.
var ErrOutcomesOnly = OutOfReach("the pattern tells who wins, and gives no values")

// PatternOf presents a solver as the pattern that makes a claim, and no more: a
// pattern of outcomes refuses values. It is a Counter if the solver is.
func PatternOf(s Solver, claim *Claim) Pattern {
	if counter, ok := s.(Counter); ok {
		return countingPattern{pattern{s, claim}, counter}
	}
	return pattern{s, claim}
}

type pattern struct {
	solver Solver
	claim  *Claim
}

func (p pattern) Claim() *Claim { return p.claim }

func (p pattern) Evaluate(ctx context.Context, part Part, want Want) (v Verdict, err error) {
	switch {
	case p.claim.Of == Values:
		v, err = p.solver.Evaluate(ctx, part, want)
	case want == WantValue:
		return v, ErrOutcomesOnly
	default:
		v, err = p.solver.Evaluate(ctx, part, WantOutcome)
		v.Value = nil
	}
	v.Claim, v.Basis = p.claim, p.claim.Basis
	return v, err
}

func (p pattern) Moves(ctx context.Context, part Part, value *big.Int, yield func(Option) bool) error {
	if p.claim.Of == Outcomes && value.Sign() != 0 {
		return ErrOutcomesOnly
	}
	return p.solver.Moves(ctx, part, value, yield)
}

type countingPattern struct {
	pattern
	counter Counter
}

func (p countingPattern) Count(ctx context.Context, from, to Part, value *big.Int) (*big.Int, error) {
	if p.claim.Of == Outcomes && value != nil && value.Sign() != 0 {
		return nil, ErrOutcomesOnly
	}
	return p.counter.Count(ctx, from, to, value)
}

// NoPattern is the error of a search that found nothing. It is out of reach.
type NoPattern struct {
	CheckedTo int64 // the last heap that was searched
	Limit     error // what ended the search; nil if it ran its course
}

func (e *NoPattern) Error() string {
	text := "no pattern found"
	if e.CheckedTo > 0 {
		text += fmt.Sprintf(" in heaps 0..%d", e.CheckedTo)
	}
	if e.Limit != nil {
		text += ": " + e.Limit.Error()
	}
	return text
}

func (e *NoPattern) Unwrap() []error {
	if e.Limit == nil {
		return []error{ErrOutOfReach}
	}
	return []error{ErrOutOfReach, e.Limit}
}
