package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// pairTerms is the vocabulary of sums, differences, residues and comparisons of
// two numbers.
func pairTerms(ctx context.Context, s *sample) (v vocabulary) {
	a, b := expr.Variable(0), expr.Variable(1)
	low, high, total, gap := expr.Min.Of(a, b), expr.Max.Of(a, b), expr.Add.Of(a, b), expr.Abs.Of(expr.Sub.Of(a, b))
	v.terms = []*expr.Expr{a, b, low, high, total, gap, expr.Sub.Of(a, b), expr.Sub.Of(b, a), expr.Quotient.Of(a, b), expr.Quotient.Of(b, a), expr.Quotient.Of(high, low),
		expr.Add.Of(a, b.By(expr.Mul, 2)), expr.Add.Of(a.By(expr.Mul, 2), b)}
	v.values = append(composed(ctx, s, v.terms[2:6]), expr.BitAnd.Of(a, b), expr.BitOr.Of(a, b), expr.BitXor.Of(a, b), expr.Mul.Of(a, b),
		expr.Residue.Of(a, b), expr.Residue.Of(b, a), expr.Residue.Of(high, low), expr.Residue.Of(a, b.Plus(1)), expr.Residue.Of(b, a.Plus(1)),
		expr.Valuation.With(2, expr.BitOr.Of(a, b).Plus(1)), expr.Valuation.With(2, expr.BitOr.Of(a.Plus(-1), b.Plus(-1)).Plus(1)))
	v.pairs = [][2]*expr.Expr{{a, b}}
	for _, m := range s.moduli(2, 4) {
		v.pairs = append(v.pairs, [2]*expr.Expr{a.By(expr.Quotient, m), b.By(expr.Quotient, m)}, [2]*expr.Expr{a.By(expr.Residue, m), b.By(expr.Residue, m)})
		for _, pair := range [][2]*expr.Expr{{high, low}, {a, b}, {b, a}} {
			for offset := int64(-1); offset <= 1; offset++ {
				v.pairs = append(v.pairs, [2]*expr.Expr{pair[0], pair[1].By(expr.Mul, m).Plus(offset)})
			}
		}
	}
	for offset := int64(-1); offset <= 1; offset++ {
		for _, op := range []expr.Op{expr.Valuation, expr.Digits, expr.Strip} {
			v.pairs = append(v.pairs, [2]*expr.Expr{op.With(2, a.Plus(offset)), op.With(2, b.Plus(offset))})
		}
	}
	return v
}

// rowTerms is the same for three or more numbers, or any number of them.
func rowTerms(ctx context.Context, s *sample) (v vocabulary) {
	heaps := expr.Heaps.Of()
	low, high, total, length := expr.MinOf.Over(heaps), expr.MaxOf.Over(heaps), expr.SumOf.Over(heaps), expr.Len.Of(heaps)
	lows, highs := expr.Count.Of(heaps, low), expr.Count.Of(heaps, high)
	v.compared = []*expr.Expr{low, high, expr.Nth.With(1, expr.Sorted.Of(heaps))}
	if s.width == game.AnyArity {
		v.compared = append(v.compared, expr.Nth.Of(heaps), expr.Nth.Of(expr.Reversed.Of(heaps)))
	}
	for i := range s.width {
		v.compared = append(v.compared, expr.Variable(i))
	}
	v.terms = slices.Concat(v.compared, []*expr.Expr{total, length, lows, highs, expr.Sub.Of(high, low), expr.Sub.Of(total, length), expr.Sub.Of(total, high),
		expr.Count.Of(heaps, expr.Int(0)), expr.Count.Of(heaps, expr.Int(1)), expr.Sub.Of(length, expr.Count.Of(heaps, expr.Int(0))),
		expr.SumOf.Of(heaps, expr.Item.Of().By(expr.Residue, 2)), expr.SumOf.Over(expr.Alternate.Of(heaps)), expr.SumOf.Over(expr.Alternate.With(1, heaps))})
	twos := expr.Valuation.With(2, expr.Item.Of())
	v.pairs = [][2]*expr.Expr{{high.By(expr.Mul, 2), total}, {lows.By(expr.Mul, 2), length}, {expr.MinOf.Of(heaps, twos), expr.MaxOf.Of(heaps, twos)}}
	for i := range s.width {
		for j := range i {
			v.values = append(v.values, expr.BitXor.Of(expr.Variable(j), expr.Variable(i)))
			v.terms = append(v.terms, expr.Add.Of(expr.Variable(j), expr.Variable(i)), expr.Sub.Of(expr.Variable(i), expr.Variable(j)))
		}
	}
	v.values = append(v.values, composed(ctx, s, []*expr.Expr{total, low, high})...)
	return v
}

// composed proposes that the cells are a pattern of one of the given terms.
func composed(ctx context.Context, s *sample, terms []*expr.Expr) (found []*expr.Expr) {
	for _, term := range terms {
		var line []game.Cell
		v, depends := expr.Scope{Ctx: ctx}, true
		for i := 0; i < len(s.cells) && depends; i++ {
			v.Vars = s.part(i)
			x, cell := int(v.Number(term).Int64()), s.cells[i]
			for len(line) <= x {
				line = append(line, game.Illegal)
			}
			if cell != game.Illegal {
				depends, line[x] = line[x] == game.Illegal || line[x] == cell, cell
			}
		}
		if !depends {
			continue
		}
		if e := applied(ctx, heapSample(s.of, line), term); e != nil {
			found = append(found, e)
		}
	}
	return found
}
