package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// pairTerms is the vocabulary of sums, differences, residues and comparisons of
// two numbers.
func pairTerms(ctx context.Context, s *sample) (v vocabulary) {
	a, b := variable(0), variable(1)
	low, high, total, gap := Min.of(a, b), Max.of(a, b), Add.of(a, b), Abs.of(Sub.of(a, b))
	v.terms = []*Expr{a, b, low, high, total, gap, Sub.of(a, b), Sub.of(b, a), Div.of(a, b), Div.of(b, a), Div.of(high, low),
		Add.of(a, b.by(Mul, 2)), Add.of(a.by(Mul, 2), b)}
	v.values = append(composed(ctx, s, v.terms[2:6]), And.of(a, b), Or.of(a, b), Xor.of(a, b), Mul.of(a, b),
		Mod.of(a, b), Mod.of(b, a), Mod.of(high, low), Mod.of(a, b.plus(1)), Mod.of(b, a.plus(1)),
		Valuation.with(2, Or.of(a, b).plus(1)), Valuation.with(2, Or.of(a.plus(-1), b.plus(-1)).plus(1)))
	v.pairs = [][2]*Expr{{a, b}}
	for _, m := range s.moduli(2, 4) {
		v.pairs = append(v.pairs, [2]*Expr{a.by(Div, m), b.by(Div, m)}, [2]*Expr{a.by(Mod, m), b.by(Mod, m)})
		for _, pair := range [][2]*Expr{{high, low}, {a, b}, {b, a}} {
			for offset := int64(-1); offset <= 1; offset++ {
				v.pairs = append(v.pairs, [2]*Expr{pair[0], pair[1].by(Mul, m).plus(offset)})
			}
		}
	}
	for offset := int64(-1); offset <= 1; offset++ {
		for _, op := range []Op{Valuation, Digits, Strip} {
			v.pairs = append(v.pairs, [2]*Expr{op.with(2, a.plus(offset)), op.with(2, b.plus(offset))})
		}
	}
	return v
}

// rowTerms is the same for three or more numbers, or any number of them.
func rowTerms(ctx context.Context, s *sample) (v vocabulary) {
	heaps := Heaps.of()
	low, high, total, length := MinOf.over(heaps), MaxOf.over(heaps), SumOf.over(heaps), Len.of(heaps)
	lows, highs := Count.of(heaps, low), Count.of(heaps, high)
	v.compared = []*Expr{low, high, Nth.with(1, Sorted.of(heaps))}
	if s.width == game.AnyArity {
		v.compared = append(v.compared, Nth.of(heaps), Nth.of(Reversed.of(heaps)))
	}
	for i := range s.width {
		v.compared = append(v.compared, variable(i))
	}
	v.terms = slices.Concat(v.compared, []*Expr{total, length, lows, highs, Sub.of(high, low), Sub.of(total, length), Sub.of(total, high),
		Count.of(heaps, constant(0)), Count.of(heaps, constant(1)), Sub.of(length, Count.of(heaps, constant(0))),
		SumOf.of(heaps, Item.of().by(Mod, 2)), SumOf.over(Alternate.of(heaps)), SumOf.over(Alternate.with(1, heaps))})
	twos := Valuation.with(2, Item.of())
	v.pairs = [][2]*Expr{{high.by(Mul, 2), total}, {lows.by(Mul, 2), length}, {MinOf.of(heaps, twos), MaxOf.of(heaps, twos)}}
	for i := range s.width {
		for j := range i {
			v.values = append(v.values, Xor.of(variable(j), variable(i)))
			v.terms = append(v.terms, Add.of(variable(j), variable(i)), Sub.of(variable(i), variable(j)))
		}
	}
	v.values = append(v.values, composed(ctx, s, []*Expr{total, low, high})...)
	return v
}

// composed proposes that the cells are a pattern of one of the given terms.
func composed(ctx context.Context, s *sample, terms []*Expr) (found []*Expr) {
	for _, term := range terms {
		var line []game.Cell
		v, depends := evaluation{ctx: ctx}, true
		for i := 0; i < len(s.cells) && depends; i++ {
			v.part = s.part(i)
			x, cell := int(v.number(term).Int64()), s.cells[i]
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
