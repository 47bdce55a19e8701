package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// xorTerms is the vocabulary of Nim and its disguises: the XOR of something of
// each heap, of every second heap, or of the gaps between heaps.
func xorTerms(ctx context.Context, s *sample) (v vocabulary) {
	heaps, x := expr.Heaps.Of(), expr.Item.Of()
	lists := []*expr.Expr{heaps}
	rows := []*expr.Expr{heaps, expr.Sorted.Of(heaps)}
	for wall := range int64(3) {
		// Coins may share a square, or stand on distinct ones that count from 0 or 1.
		rows = append(rows, expr.Gaps.With(min(wall, 1), expr.Sorted.Of(heaps), expr.Int(-(wall%2))))
	}
	for _, row := range rows {
		for from := range int64(2) {
			lists = append(lists, expr.Alternate.With(from, row), expr.Alternate.With(from, expr.Reversed.Of(row)))
		}
	}
	bodies := []*expr.Expr{x.By(expr.Quotient, 2), x.Plus(-1), expr.Valuation.With(2, x), expr.Digits.With(2, x)}
	for _, m := range s.moduli(2, 4) {
		bodies = append(bodies, x.By(expr.Residue, m))
		v.values = append(v.values, expr.ColumnsOf.With(m, heaps, x))
	}
	for _, list := range lists {
		v.values = append(v.values, expr.XorOf.Over(list))
	}
	for _, body := range bodies {
		for _, list := range lists[:5] {
			v.values = append(v.values, expr.XorOf.Of(list, body))
		}
	}
	v.values = append(v.values, separated(ctx, s)...)
	v.terms = []*expr.Expr{expr.XorOf.Over(heaps), expr.MaxOf.Over(heaps), expr.MinOf.Over(heaps), expr.SumOf.Over(heaps), expr.Len.Of(heaps)}
	return v
}

// separated proposes that the heaps are independent, each with a pattern of its
// own. That pattern is read along one axis, with the other heaps at their least.
func separated(ctx context.Context, s *sample) []*expr.Expr {
	if s.of != game.Values || s.first() == len(s.cells) || s.layout.ordered {
		return nil
	}
	corner, base := s.points[s.first()], s.cells[s.first()]
	along := func(axis int, heap *expr.Expr) *expr.Expr {
		line := slices.Repeat([]game.Cell{game.Illegal}, int(s.reach+s.layout.least)+1)
		for i, x := range s.points {
			if len(x) == len(corner) && slices.Equal(x[:axis], corner[:axis]) && slices.Equal(x[axis+1:], corner[axis+1:]) && s.cells[i] != game.Illegal {
				line[x[axis]] = s.cells[i] ^ base
			}
		}
		return applied(ctx, heapSample(s.of, line), heap)
	}
	var total *expr.Expr
	for axis := range corner {
		heap := expr.Variable(axis)
		if s.width == game.AnyArity {
			heap = expr.Item.Of()
		}
		switch term := along(axis, heap); {
		case term == nil:
			return nil
		case s.width == game.AnyArity:
			return []*expr.Expr{expr.XorOf.Of(expr.Heaps.Of(), term)}
		case total == nil:
			total = term
		default:
			total = expr.BitXor.Of(total, term)
		}
	}
	if base != 0 {
		total = total.By(expr.BitXor, int64(base))
	}
	return []*expr.Expr{total}
}

// applied returns the simplest pattern of a sequence as a function of x, or nil.
func applied(ctx context.Context, line *sample, x *expr.Expr) *expr.Expr {
	for _, detect := range []detector{findPeriod, findLinear, findIntervals, findRecurrence} {
		if c := detect(ctx, line); c != nil {
			return &expr.Expr{Op: expr.Apply, Args: []*expr.Expr{x}, Fn: c.form, Says: c.statement}
		}
	}
	return nil
}
