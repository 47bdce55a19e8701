package stress

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/math/nat"
)

// boundaries adds, for each number at which programs tend to break, a row that
// has it and a losing one nearby.
func (g *generator) boundaries(ctx context.Context) error {
	edges, err := g.edges(ctx)
	if err != nil {
		return err
	}
	for k, edge := range edges {
		r := g.randomRow(edge)
		for _, most := g.lengths(); edge.Cmp(g.Heaps.Max) == 0 && len(r) < most; {
			r = append(r, edge) // the largest case of all
		}
		open := g.changeable(r)
		for turn, i := range open {
			// The other numbers take turns at being the edge too.
			if (turn == k%len(open) || k%3 == 0 || edge.Cmp(g.Heaps.Max) == 0) && g.rangeOf(i).has(edge) {
				r[i] = edge
			}
		}
		if err := g.add(ctx, r); err != nil {
			return err
		}
		if loser, err := g.loserNear(ctx, r); err != nil {
			return err
		} else if loser != nil && loser.Compare(r) != 0 && !g.isPending(loser) {
			if err := g.add(ctx, loser); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *generator) isPending(r row) bool {
	return slices.ContainsFunc(g.pending, func(e example) bool { return e.Compare(r) == 0 })
}

// edges returns the boundaries in increasing order. Where there is no room for all
// the powers, those of machine types come first.
func (g *generator) edges(ctx context.Context) ([]*big.Int, error) {
	top := nat.Max(g.Heaps.Max, g.tail.Max)
	for _, i := range g.places {
		top = nat.Max(top, g.named[i].Max)
	}
	centres := []*big.Int{top, g.Heaps.Max, g.Heaps.Min}
	marks, err := g.landmarks(ctx)
	if err != nil {
		return nil, err
	}
	centres = append(centres, marks...)
	for _, k := range []int{31, 32, 53, 63, 64, 127, 128, 15, 16, 24} {
		centres = append(centres, nat.Pow2(k))
	}
	for k := 1; k < top.BitLen(); k += 1 + k/64*k/8 {
		centres = append(centres, nat.Pow2(k), nat.Pow10(k))
	}
	var edges []*big.Int
	for _, centre := range centres {
		for offset := int64(-1); offset <= 1 && len(edges) < max(1, g.Count/6); offset++ {
			edge := nat.Plus(centre, (offset+2)%3-1) // the centre, and then its two sides
			if (Range{g.Heaps.Min, top}).has(edge) && !slices.ContainsFunc(edges, func(n *big.Int) bool { return n.Cmp(edge) == 0 }) {
				edges = append(edges, edge)
			}
		}
	}
	slices.SortFunc(edges, (*big.Int).Cmp)
	return edges, nil
}

// landmarks returns the constants of a fixed game, and the ends of its preperiod and
// first period if that is how the engine answers the largest heap.
func (g *generator) landmarks(ctx context.Context) ([]*big.Int, error) {
	const mostConstants = 16
	r := g.randomRow(g.Heaps.Max)
	for _, i := range g.changeable(r) {
		r[i] = g.rangeOf(i).Max
	}
	a, err := g.solve(ctx, r, engine.Question{})
	if a == nil || err != nil || len(g.rules) > 0 {
		return nil, err
	}
	var marks []*big.Int
	if v := a.Parts[0]; v != nil && v.Claim != nil {
		if start, period, _ := form.RepeatOf(v.Claim.Form); period != nil {
			marks = []*big.Int{start, nat.Add(start, period)}
		}
	}
	constants := a.Position[0].Game.Info().Constants
	return append(marks, constants[:min(len(constants), mostConstants)]...), nil
}
