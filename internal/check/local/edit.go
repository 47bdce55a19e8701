package local

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

// This file reads from the pieces of an option which members it replaces, and with what.

func isAt(a, b *expr.Expr) bool { return a != nil && clause.Affine(expr.Sub.On(a, b)).Is(0) }

// edit returns the places from ≤ p < to that a move replaces, and the new members.
func edit(pieces []clause.Piece) (from, to *expr.Expr, members []*expr.Expr, ok bool) {
	from, to = expr.Int(0), length()
	if len(pieces) > 0 && isAt(pieces[len(pieces)-1].To, to) {
		to, pieces = pieces[len(pieces)-1].From, pieces[:len(pieces)-1]
	}
	if len(pieces) > 0 && isAt(pieces[0].From, from) {
		from, pieces = pieces[0].To, pieces[1:]
	}
	for _, p := range pieces {
		if p.Member != nil {
			members = append(members, p.Member)
			continue
		}
		count, short := gap(p.To, p.From)
		if !short || count > widest {
			return nil, nil, nil, false
		}
		for i := range count {
			members = append(members, clause.Member(p.From.Plus(int64(i))))
		}
	}
	return from, to, members, true
}

// gathered returns the pieces of a row that is cut in two, with the new members moved from
// its ends to the cut. It says which end they were at.
func gathered(pieces []clause.Piece, sorted bool) ([]clause.Piece, place) {
	i := slices.IndexFunc(pieces, func(p clause.Piece) bool { return p.Member == nil })
	if i < 0 || i+1 == len(pieces) || pieces[i+1].Member != nil || i > 0 && i+2 < len(pieces) && !sorted ||
		slices.ContainsFunc(pieces[i+2:], func(p clause.Piece) bool { return p.Member == nil }) || len(pieces) == 2 ||
		!isAt(pieces[i].From, expr.Int(0)) || !isAt(pieces[i+1].To, length()) {
		return pieces, anywhere
	}
	inCut := slices.Concat(pieces[i:i+1], pieces[:i], pieces[i+2:], pieces[i+1:i+2])
	if i > 0 {
		return inCut, head
	}
	return inCut, tail
}
