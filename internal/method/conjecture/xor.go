package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// xorTerms is the vocabulary of Nim and its disguises: the XOR of something of
// each heap, of every second heap, or of the gaps between heaps.
func xorTerms(ctx context.Context, s *sample) (v vocabulary) {
	heaps, x := Heaps.of(), Item.of()
	lists := []*Expr{heaps}
	rows := []*Expr{heaps, Sorted.of(heaps)}
	for wall := range int64(3) {
		// Coins may share a square, or stand on distinct ones that count from 0 or 1.
		rows = append(rows, Gaps.with(min(wall, 1), Sorted.of(heaps), constant(-(wall%2))))
	}
	for _, row := range rows {
		for from := range int64(2) {
			lists = append(lists, Alternate.with(from, row), Alternate.with(from, Reversed.of(row)))
		}
	}
	bodies := []*Expr{x.by(Div, 2), x.plus(-1), Valuation.with(2, x), Digits.with(2, x)}
	for _, m := range s.moduli(2, 4) {
		bodies = append(bodies, x.by(Mod, m))
		v.values = append(v.values, ColumnsOf.with(m, heaps, x))
	}
	for _, list := range lists {
		v.values = append(v.values, XorOf.over(list))
	}
	for _, body := range bodies {
		for _, list := range lists[:5] {
			v.values = append(v.values, XorOf.of(list, body))
		}
	}
	v.values = append(v.values, separated(ctx, s)...)
	v.terms = []*Expr{XorOf.over(heaps), MaxOf.over(heaps), MinOf.over(heaps), SumOf.over(heaps), Len.of(heaps)}
	return v
}

// separated proposes that the heaps are independent, each with a pattern of its
// own. That pattern is read along one axis, with the other heaps at their least.
func separated(ctx context.Context, s *sample) []*Expr {
	if s.of != game.Values || s.first() == len(s.cells) || s.layout.ordered {
		return nil
	}
	corner, base := s.points[s.first()], s.cells[s.first()]
	along := func(axis int, heap *Expr) *Expr {
		line := slices.Repeat([]game.Cell{game.Illegal}, int(s.reach+s.layout.least)+1)
		for i, x := range s.points {
			if len(x) == len(corner) && slices.Equal(x[:axis], corner[:axis]) && slices.Equal(x[axis+1:], corner[axis+1:]) && s.cells[i] != game.Illegal {
				line[x[axis]] = s.cells[i] ^ base
			}
		}
		return applied(ctx, heapSample(s.of, line), heap)
	}
	var total *Expr
	for axis := range corner {
		heap := variable(axis)
		if s.width == game.AnyArity {
			heap = Item.of()
		}
		switch term := along(axis, heap); {
		case term == nil:
			return nil
		case s.width == game.AnyArity:
			return []*Expr{XorOf.of(Heaps.of(), term)}
		case total == nil:
			total = term
		default:
			total = Xor.of(total, term)
		}
	}
	if base != 0 {
		total = total.by(Xor, int64(base))
	}
	return []*Expr{total}
}

// applied returns the simplest pattern of a sequence as a function of x, or nil.
func applied(ctx context.Context, line *sample, x *Expr) *Expr {
	for _, detect := range []detector{findPeriod, findLinear, findIntervals, findRecurrence} {
		if c := detect(ctx, line); c != nil {
			return &Expr{Op: Apply, Args: []*Expr{x}, Form: c.form, Says: c.statement}
		}
	}
	return nil
}
