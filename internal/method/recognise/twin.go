// Package recognise finds the built-in game that a rule file is, however it is spelt,
// so that the file can borrow that game's solver.
//
// [FromText] shows that the two have the same moves at every position. [Guess] only
// compares their options at some positions, so what follows from it is conjectured.
package recognise

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// A Twin is a game that is played like a rule file.
type Twin struct {
	Game game.Specialist

	// Builtin is the game to name in the file's place, or nil if there is none whose
	// tables and patterns are the file's.
	Builtin game.Game

	// Slow is set if the twin only makes tables, and the prover may do better.
	Slow bool

	// These carry states to the twin and its options back. If they are nil, the two
	// games write both alike.
	state   func(game.Part) (game.Part, error)
	options func(ctx context.Context, from game.Part, o game.Option) ([]game.Option, error)

	noTables bool // the twin's openings are not the file's
	noZero   bool // they are, but for 0, which the file lacks
}

func twinOf(builtin game.Game) *Twin { return &Twin{Game: builtin.(game.Specialist), Builtin: builtin} }

// FromText returns the twin of a rule file, or nil. Its work is bounded in steps, and
// takes microseconds unless the first few positions look like a built-in game's.
func FromText(env *game.Env, file *rule.Game) *Twin {
	info := file.Info()
	if info.Arity == game.AnyArity || info.Shaped {
		return nil
	} else if info.Arity > 1 {
		if r, err := file.Rule(info.Arity); err == nil {
			return ratioTwin(r)
		}
		return nil
	}
	t := heapFromText(env, file)
	if t != nil && info.Opening != 0 {
		// The twin's claims are about the states, and must not be applied to the openings.
		t.Builtin, t.noTables, t.state = nil, true, func(p game.Part) (game.Part, error) { return p, nil }
	}
	return t
}

// heapFromText returns the twin of a file's moves on one heap, whatever its start.
func heapFromText(env *game.Env, file *rule.Game) *Twin {
	ctx, end := game.WithSteps(context.Background(), game.Instant)
	defer end()
	r, takes := file.HeapRule()
	switch {
	case takes != nil && takes.Any:
		return twinOf(classic.Nim())
	case takes != nil:
		return twinOf(subtract.Take(takes.Set))
	case r != nil && r.IsLinear():
		return codeTwin(ctx, env, file, r)
	}
	g, shown := listed{file: file}, r != nil && ignoresHeap(r)
	if !shown && file.MovesAlone() != nil {
		g.order, shown = subtracts(file.MovesAlone())
	}
	if !shown {
		return nil
	} else if _, ok, err := g.takes(ctx, leastTop); !ok || err != nil {
		return nil
	}
	return &Twin{Game: g, Slow: r != nil}
}

// Carry returns a state of the file as the twin writes it.
func (t *Twin) Carry(p game.Part) (game.Part, error) {
	if t.state == nil {
		return p, nil
	}
	return t.state(p)
}

// Back returns the options of a state of the file that one of the twin's stands for.
func (t *Twin) Back(ctx context.Context, from game.Part, o game.Option) ([]game.Option, error) {
	if t.options == nil {
		return []game.Option{o}, nil
	}
	return t.options(ctx, from, o)
}

// Solvers is what a twin can do for its file. Each may be nil.
type Solvers struct {
	Solver     game.Solver
	Tabler     game.Tabler
	Summarizer game.Summarizer
	Finder     game.Finder
}

// Adapt returns a solver of the twin's game in the terms of the file.
func (t *Twin) Adapt(inner game.Solver) Solvers {
	s := Solvers{Solver: inner}
	if !t.noTables {
		s.Tabler, _ = inner.(game.Tabler)
		s.Summarizer, _ = inner.(game.Summarizer)
		s.Finder, _ = inner.(game.Finder)
	}
	if inner == nil || t.options == nil && t.state == nil {
		return s
	}
	a := &adapter{Twin: t, inner: inner, claims: map[*game.Claim]*game.Claim{}}
	if s.Solver = a; s.Finder != nil {
		s.Finder = a
	}
	if t.noZero {
		s.Tabler, s.Summarizer = a, nil
	}
	return s
}

// An adapter is a solver or a pattern of a twin, in the terms of the file.
type adapter struct {
	*Twin
	inner  game.Solver
	claims map[*game.Claim]*game.Claim
}

func (a *adapter) Evaluate(ctx context.Context, p game.Part, want game.Want) (v game.Verdict, err error) {
	if p, err = a.Carry(p); err == nil {
		v, err = a.inner.Evaluate(ctx, p, want)
	}
	v.Claim = a.claim(v.Claim)
	return v, err
}

// claim returns a claim of the twin's that explains the file's states.
func (a *adapter) claim(theirs *game.Claim) *game.Claim {
	if theirs == nil || a.state == nil {
		return theirs
	} else if a.claims[theirs] == nil {
		ours := *theirs
		ours.Story = func(ctx context.Context, p game.Part) ([]string, error) {
			p, err := a.state(p)
			if err != nil {
				return nil, err
			}
			return theirs.Explain(ctx, p)
		}
		if builtin, named := a.Game.(game.Game); named && a.noTables {
			ours.Form, ours.Statement = borrowed{theirs.Form}, "The moves are those of "+builtin.Info().Name+". "+theirs.Statement
		}
		a.claims[theirs] = &ours
	}
	return a.claims[theirs]
}

// borrowed hides a form from whoever would apply it to the file's own numbers.
type borrowed struct{ game.Form }

func (a *adapter) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	state, failure := a.Carry(p)
	if failure != nil {
		return failure
	}
	err := a.inner.Moves(ctx, state, value, func(theirs game.Option) bool {
		var ours []game.Option
		ours, failure = a.Back(ctx, p, theirs)
		for _, o := range ours {
			if !yield(o) {
				return false
			}
		}
		return failure == nil
	})
	if failure != nil {
		return failure
	}
	return err
}

func (a *adapter) Find(ctx context.Context, of game.Of, to int64) (game.Pattern, error) {
	theirs, err := a.inner.(game.Finder).Find(ctx, of, to)
	if err != nil {
		return nil, err
	}
	ours := &adapter{a.Twin, theirs, a.claims}
	if counter, ok := theirs.(game.Counter); ok {
		return game.PatternOf(counting{ours, counter}, a.claim(theirs.Claim())), nil
	}
	return game.PatternOf(ours, a.claim(theirs.Claim())), nil
}

type counting struct {
	*adapter
	counter game.Counter
}

func (c counting) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	if c.noZero && from[0].Sign() == 0 {
		from = game.PartOf(1)
	}
	return c.counter.Count(ctx, from, to, value)
}

// Table serves a file that lacks the opening 0.
func (a *adapter) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	first := span.From == 0
	return a.inner.(game.Tabler).Table(ctx, of, span, func(block []game.Cell) error {
		if first {
			block[0], first = game.Illegal, false
		}
		return yield(block)
	})
}
