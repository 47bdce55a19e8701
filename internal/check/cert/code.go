package cert

import (
	"context"
	"fmt"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// A codeGame is a take-and-break game. Its theorems are about values, so a
// period of its outcomes is derived from a period of its values.
type codeGame struct{ code code.Code }

// notationOf names a game so that its rules need no catalogue: kayles is 0.77.
func notationOf(g game.Game) string {
	if coded, ok := g.(interface{ Code() code.Code }); ok {
		return coded.Code().String()
	}
	return g.Info().Name
}

func parseCode(notation string) (subject, error) {
	rules, err := code.Parse(notation)
	if err != nil {
		return nil, fmt.Errorf(`"game": %w`, err)
	}
	return codeGame{rules}, nil
}

func (s codeGame) certify(c *Certificate, claim *game.Claim, values func() (game.Pattern, error)) error {
	shape, ok := claim.Form.(form.Periodic)
	c.setPeriodic(shape)
	if ok && claim.Of == game.Outcomes {
		pattern, err := values()
		if err != nil {
			return err
		}
		shape, ok = pattern.Claim().Form.(form.Periodic)
		c.ValueRepeat = new(repeatOf(shape.Fit()))
	}
	plan, err := code.Plan(s.code, shape.Cells, shape.Fit())
	if !ok || err != nil {
		return game.OutOfReach("this pattern has no certificate: no theorem on the periods of codes gives it")
	}
	c.setProof(proof{plan.Theorem, plan.Heaps})
	return nil
}

func (s codeGame) verify(ctx context.Context, env *game.Env, c, want *Certificate) error {
	if c.Misere && (s.code.MaxHeaps() > 1 || !s.code.Finite()) {
		return doesNotFollow("no theorem gives a misère period of %s", s.code)
	}
	claimed, err := c.fit()
	if err != nil {
		return err
	}
	f := claimed
	if c.of() == game.Outcomes {
		if c.ValueRepeat == nil {
			return doesNotFollow(`a period of the outcomes of a code rests on one of its values, and "value_repeat" is missing`)
		} else if f, err = c.ValueRepeat.fit(); err != nil {
			return fmt.Errorf(`"value_repeat": %w`, err)
		}
		want.ValueRepeat = new(repeatOf(f))
	}
	values, err := s.proveValues(ctx, env, c, want, f)
	if err != nil {
		return err
	}
	truth := sequence{c.of(), func(n int) int64 { return int64(values[n]) }}
	if c.of() == game.Outcomes {
		truth.at = func(n int) int64 {
			if f.Saltus != 0 && n >= f.Len() {
				return 1
			}
			return min(period.At(values, f, n), 1)
		}
		// The window takes in a whole period past the start of both repeats.
		if err := truth.repeats(claimed, f.Len()+f.Period); err != nil {
			return err
		}
	}
	return truth.state(claimed, c, want)
}

// proveValues returns the values on which f is proved to hold for ever.
func (s codeGame) proveValues(ctx context.Context, env *game.Env, c, want *Certificate, f period.Fit) (values []game.Cell, err error) {
	// Two periods show whether f is least, and are all that a plan reads.
	heaps := f.Len() + f.Period
	check := func() error {
		if err := c.allow(heaps); err != nil {
			return err
		}
		if values, err = recomputeCode(ctx, env, s.code, c.play(), heaps); err != nil {
			return err
		}
		return sequence{game.Values, func(n int) int64 { return int64(values[n]) }}.repeats(f, heaps-f.Len())
	}
	if f.Saltus != 0 {
		if err := check(); err != nil {
			return nil, err
		}
	}
	plan, err := code.Plan(s.code, values, f)
	if err != nil {
		return nil, doesNotFollow("%w", err)
	}
	heaps = max(heaps, plan.Heaps)
	if err := check(); err != nil {
		return nil, err
	}
	if _, err := code.Prove(s.code, values, f); err != nil {
		return nil, doesNotFollow("%w", err)
	}
	want.setProof(proof{plan.Theorem, plan.Heaps})
	return values, nil
}
