package subtract

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A simpler is a game that answers for a harder one up to some heap. An amount
// larger than the heap makes no difference; and when a unit divides all the
// amounts, heap n plays as heap n div unit does with the amounts divided.
type simpler struct {
	specialist
	rules rules
	unit  *big.Int
}

// simplify returns a simpler game that answers for heap n, or nil if there is
// none or a table is as good.
func (s *solver) simplify(n *big.Int) *simpler {
	const smallHeap, few = 1 << 16, 2
	if !s.rules.set.Finite() || nat.AtMost(n, smallHeap) || s.file != nil {
		return nil
	}
	// Heaps of many sizes would each start a simpler game afresh, where one table serves them all.
	if s.simplified > few && nat.AtMost(n, unlimited) && s.values.cheap(n.Int64()+1) {
		return nil
	}
	r, unit, ok := s.rules.simpler(n)
	if !ok {
		return nil
	}
	if s.simpler == nil || s.simpler.rules.name() != r.name() {
		s.simplified++
		s.simpler.close()
		s.simpler = &simpler{specialist: r.solver(s.env), rules: r}
	}
	s.simpler.unit = unit
	return s.simpler
}

func (r rules) simpler(n *big.Int) (simpler rules, unit *big.Int, ok bool) {
	one := big.NewInt(1)
	if !r.except && nat.AtMost(r.set.Largest(), longestWindow) {
		return r, one, false
	}
	allowed := slices.Collect(r.ranges(n))
	unit = new(big.Int)
	for _, span := range allowed {
		if unit.GCD(nil, nil, unit, span.Low); span.Low.Cmp(span.High) != 0 {
			unit.Set(one)
		}
	}
	switch {
	case len(allowed) == 0:
		beyond := nat.Plus(n, 1)
		return rules{set: amounts.Of(amounts.Range{Low: beyond, High: beyond})}, one, true
	case len(allowed) == 1:
		return rules{set: amounts.Of(allowed...)}, one, true
	case unit.Cmp(one) > 0:
		for i, span := range allowed {
			units := new(big.Int).Quo(span.Low, unit)
			allowed[i] = amounts.Range{Low: units, High: units}
		}
		return rules{set: amounts.Of(allowed...)}, unit, true
	case n.Cmp(r.set.Largest()) >= 0:
		return r, one, false
	case r.allows(n):
		barred := rules{r.set, !r.except}.ranges(n)
		return rules{set: amounts.Of(slices.Collect(barred)...), except: true}, one, true
	}
	return rules{set: amounts.Of(allowed...)}, one, true
}

func (s *simpler) close() {
	if s != nil {
		s.Close() // it has no file, so it cannot fail
	}
}

func (s *simpler) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	v, err := s.specialist.Evaluate(ctx, game.Part{new(big.Int).Quo(p[0], s.unit)}, want)
	if v.Claim == nil {
		return v, err
	}
	claim, units := *v.Claim, ""
	if !nat.AtMost(s.unit, 1) {
		units = ", counted in whole units of " + game.Brief(s.unit)
	}
	claim.Form = form.Derived{}
	claim.Statement = fmt.Sprintf("Up to heap %s the moves are those of a simpler game%s. %s In that game: %s",
		p.Brief(), units, s.rules.Info().Rules, claim.Statement)
	v.Claim = &claim
	return v, err
}

func (s *simpler) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	units, rest := new(big.Int).QuoRem(p[0], s.unit, new(big.Int))
	return s.specialist.Moves(ctx, game.Part{units}, value, func(o game.Option) bool {
		left := new(big.Int).Mul(o.Parts[0][0], s.unit)
		return yield(game.To(game.Part{left.Add(left, rest)}))
	})
}
