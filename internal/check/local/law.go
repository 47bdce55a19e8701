// Package local shows from the text of a rule that its moves on a row are local, and so
// that a law holds at every length. It searches for nothing, so a checker may trust it.
//
// Members: if each move replaces one member, having read no other, the row is a sum of
// games, and its value is the XOR of theirs (Sprague and Grundy).
//
// Separator: if no move can read or replace a certain member, the stretches on either side
// of it are such a sum.
//
// Head: if each move changes the first member or removes it, and reads no other, then play
// depends on the rest of the row only through its value g. So a Nim heap of g may stand in
// for the rest, and induction on the length gives the value of any row from that game of two numbers.
package local

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/inequality"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A Kind is one of the three laws.
type Kind uint8

// The laws.
const (
	Members Kind = iota
	Separator
	Head
)

// A Law holds of every row of numbers from Least up, or of every string.
type Law struct {
	Kind      Kind
	Letters   bool // the rows are strings
	Least     int64
	Separator int64 // a number, or the code of a letter
	Mirrored  bool  // the head is the last member

	// Run is a member whose runs stay runs, so that each is a heap; or -1. The law is Separator.
	Run int64

	rewrites []*rewrite
	vars     int
	cuts     []cut // of a run
}

// ErrNotLocal is the error of a rule whose moves cannot be shown to be local. It is out of reach.
var ErrNotLocal = game.OutOfReach("the text of the rule does not show that its moves are local")

// lawOf returns the law that follows from a translation, or nil.
func lawOf(r *clause.RowRule, play game.Play) *Law {
	if slices.ContainsFunc(r.Faults, func(c clause.Clause) bool { return !unreachable(c, r.Vars) }) {
		return nil
	}
	moves := slices.DeleteFunc(slices.Clone(r.Moves), func(m clause.RowMove) bool { return unreachable(m.Clause, r.Vars) })
	if len(moves) == 0 {
		return nil
	}
	l := &Law{Letters: r.Letters, Run: -1, vars: widest + r.Vars}
	for _, m := range moves {
		w := rewriteOf(r, m)
		if l.rewrites = append(l.rewrites, w); w == nil || w.place != l.rewrites[0].place || w.until != l.rewrites[0].until {
			return nil
		}
	}
	some := func(test func(*rewrite) bool) bool { return slices.ContainsFunc(l.rewrites, test) }
	var (
		where      = l.rewrites[0].place
		single     = !r.Letters && !some(func(w *rewrite) bool { return w.size != 1 || w.from != 0 || w.to != 1 })
		reorders   = some(func(w *rewrite) bool { return w.sorted || w.goes != anywhere })
		dropsZeros = some(func(w *rewrite) bool { return w.noZeros })
		keepsZeros = some(func(w *rewrite) bool { return !w.noZeros })
	)
	if dropsZeros {
		l.Least = 1
	}
	switch {
	case where == anywhere && play == game.Normal && single && l.inert(0): // then it does not matter whether zeros are kept
		l.Kind, l.Least = Members, 0
	case dropsZeros && keepsZeros:
		return nil
	case where != anywhere && single && !reorders && !some(func(w *rewrite) bool { return len(w.Yield.Parts) > 1 }):
		l.Kind, l.Mirrored = Head, where == tail || where == last
	case where != anywhere || play == game.Misere:
		return nil
	case single:
		l.Kind = Members
	case reorders || dropsZeros || !l.findSeparator():
		return nil
	}
	return l
}

// inert reports whether it can show that no move's window holds a member.
func (l *Law) inert(member int64) bool {
	for _, w := range l.rewrites {
		conds := w.Conditions()
		for _, written := range slices.Concat(w.Yield.Parts...) { // or else the option is dropped
			conds = append(conds, expr.AtMost(expr.Int(0), written))
		}
		for i := range w.size {
			if !inequality.Implies(nil, expr.Not.On(expr.All(conds...)).Replace(i, expr.Int(member))) {
				return false
			}
		}
	}
	return true
}

// StaysPositive reports whether it can show that no move writes a 0 where there was none.
func (l *Law) StaysPositive() bool {
	positive := func(e *expr.Expr) *expr.Expr { return expr.Less.On(expr.Int(0), e) }
	return !slices.ContainsFunc(l.rewrites, func(w *rewrite) bool {
		return slices.ContainsFunc(w.Yield.Parts, func(written []*expr.Expr) bool {
			return !inequality.Implies(append(w.Conditions(), positive(expr.Variable(0)), expr.AtMost(expr.Int(0), written[0])), positive(written[0]))
		})
	})
}

// Constants returns the natural numbers, or the codes of the letters, that the moves write.
// Then come those that they test for.
func (l *Law) Constants() (all []int64) {
	var written, tested []*expr.Expr
	for _, w := range l.rewrites {
		written, tested = slices.Concat(written, slices.Concat(w.Yield.Parts...)), append(tested, w.Conditions()...)
	}
	for _, e := range expr.Terms((*expr.Expr).IsFixed, append(written, tested...)...) {
		if e.Op == expr.Const && e.Value.IsInt64() && e.Value.Sign() >= 0 && !slices.Contains(all, e.Value.Int64()) &&
			(!l.Letters || e.Value.Int64() <= unicode.MaxRune && utf8.ValidRune(rune(e.Value.Int64()))) {
			all = append(all, e.Value.Int64())
		}
	}
	return all
}

// findSeparator prefers what the moves write, since that makes the most pieces.
func (l *Law) findSeparator() bool {
	const mostTried = 32
	candidates := l.Constants()
	candidates = candidates[:min(len(candidates), mostTried)]
	if !l.Letters {
		candidates = append([]int64{0, 1}, candidates...)
	}
	i := slices.IndexFunc(candidates, l.inert)
	if i >= 0 {
		l.Kind, l.Separator = Separator, candidates[i]
		l.findRun(candidates)
	}
	return i >= 0
}
