package learn

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A pattern answers from a proved automaton.
type pattern struct {
	memory *game.Budget
	model  *induction.Model
	proof  *induction.Proof
	claim  *game.Claim

	// These are built when they are first needed.
	values *automaton.Walker
	moves  []*automaton.Walker
}

// covers refuses a part of another length, which a rule of any number of heaps allows.
func (p *pattern) covers(part game.Part) error {
	if len(part) != p.model.Arity {
		return game.OutOfReach("the proof covers parts of %d numbers, not of %d", p.model.Arity, len(part))
	}
	return nil
}

func (p *pattern) Evaluate(ctx context.Context, part game.Part, _ game.Want) (game.Verdict, error) {
	var verdict game.Verdict
	err := p.covers(part)
	if err != nil {
		return verdict, err
	}
	if p.proof.Of == game.Outcomes {
		loses, err := p.proof.Set.Contains(ctx, part)
		verdict.Outcome = game.LoseIf(loses)
		return verdict, err
	}
	if verdict.Value, err = p.value(ctx, part); err == nil {
		verdict.Outcome = game.LoseIf(verdict.Value.Sign() == 0)
	}
	return verdict, err
}

func (p *pattern) value(ctx context.Context, part game.Part) (value *big.Int, err error) {
	if periodic, ok := p.claim.Form.(form.Periodic); ok && p.claim.Of == game.Values && !p.proof.Opens {
		return periodic.At(part[0]), nil
	}
	if p.values == nil {
		if p.values, err = automaton.NewWalker(p.proof.Set, p.model.Arity); err != nil {
			return nil, err
		}
	}
	word, err := p.model.System.Spell(ctx, part)
	if err != nil {
		return nil, err
	}
	err = p.values.Walk(ctx, word, func(rest []*big.Int) bool {
		value = rest[0]
		return false
	})
	if value == nil && err == nil {
		err = game.NoPosition("%s is no position of %s", part.Brief(), p.model.Name)
	}
	return value, err
}

// Moves merges the options of all the rule's clauses, so that those that leave the
// most of the first number come first.
func (p *pattern) Moves(ctx context.Context, part game.Part, value *big.Int, yield func(game.Option) bool) error {
	given := part
	if p.proof.Of == game.Values {
		given = append(slices.Clip(part), value)
	}
	if err := cmp.Or(p.covers(part), p.prepareMoves(ctx)); err != nil {
		return err
	}
	word, err := p.model.System.Spell(ctx, given)
	if err != nil {
		return err
	}
	type stream struct {
		move induction.Move
		next func() ([]*big.Int, bool)
		head []*big.Int // what is left of the first number, then the tracks that change
	}
	var streams []stream
	var failure error
	for i, walker := range p.moves {
		next, stop := iter.Pull(func(yield func([]*big.Int) bool) {
			if err := walker.Walk(ctx, word, yield); err != nil {
				failure = err
			}
		})
		defer stop()
		if head, ok := next(); ok {
			streams = append(streams, stream{p.model.Moves[i], next, head})
		}
	}
	for len(streams) > 0 && failure == nil {
		best := 0
		for i, s := range streams {
			if s.head[0].Cmp(streams[best].head[0]) > 0 {
				best = i
			}
		}
		s := &streams[best]
		if !yield(option(s.move, slices.Concat(part, s.head[1:]))) {
			break
		}
		var more bool
		if s.head, more = s.next(); !more {
			streams = slices.Delete(streams, best, best+1)
		}
	}
	return failure
}

// prepareMoves compiles, for each clause, the set of: a position, the wanted value
// if there are values, what the option leaves of the first number, and the
// numbers that the move changes.
func (p *pattern) prepareMoves(ctx context.Context) error {
	m, e := p.model, automaton.NewEngine(ctx, p.memory, automaton.Unlimited)
	defer e.Close()
	given, left := m.Position(), m.Value()+1
	if p.proof.Of == game.Values {
		given = append(given, m.Value())
	}
	for i := len(p.moves); i < len(m.Moves); i++ {
		var total automaton.Linear
		for _, part := range m.Moves[i].Parts {
			total = total.Plus(part[0].Linear())
		}
		f := automaton.All(m.Leads(i, p.proof.Set, false), automaton.Equal(left.Linear(), total))
		set, err := e.Compile(m.System, f, slices.Concat(given, []automaton.Var{left}, m.Moves[i].Tracks[m.Arity:])...)
		if err != nil {
			return err
		}
		walker, err := automaton.NewWalker(set, len(given))
		if err != nil {
			return err
		}
		p.moves = append(p.moves, walker)
	}
	return nil
}

// option returns what a move leaves, given the numbers on its tracks.
func option(move induction.Move, numbers []*big.Int) game.Option {
	var parts []game.Part
	for _, columns := range columns(move) {
		part := make(game.Part, len(columns))
		for axis, column := range columns {
			part[axis] = numbers[column]
		}
		parts = append(parts, part)
	}
	switch {
	case move.Counted:
		return clause.Repeat(parts, numbers[len(numbers)-1])
	case move.Copies != nil:
		return clause.Repeat(parts, move.Copies)
	}
	return game.To(parts...)
}

// Count implements game.Counter.
func (p *pattern) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	set, low, high := p.proof.Given, slices.Clip(from), slices.Clip(to)
	switch {
	case value == nil:
		set = p.proof.Domain
	case p.proof.Of == game.Values:
		low, high = append(low, value), append(high, value)
	}
	return set.Count(ctx, low, high)
}
