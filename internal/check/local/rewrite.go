package local

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/inequality"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A rewrite is a move that reads a window of the row, replaces some members in it, and
// knows nothing else: not where the window is, nor how long the row.
type rewrite struct {
	// The clause's first variables are the members of the window, and each of its parts is one new member.
	clause.Clause
	size     int
	from, to int // the members that are replaced

	// Where the new members go: in place of the old, or to an end of the row. After that it may
	// be sorted, and lose its zeros.
	goes            place
	sorted, noZeros bool
	plans           []*clause.Plan

	place place
	until *clause.Until // for the places first and last
	stop  *expr.Expr    // its test, on the one member
}

// A place says where in the row a rewrite applies, or puts its members.
type place uint8

const (
	anywhere place = iota // that its window fits
	head
	tail
	first // member that passes a test
	last
)

// widest is the most members in a window.
const widest = 256

func length() *expr.Expr { return expr.Variable(clause.Length) }

// gap returns a − b if that is a small constant.
func gap(a, b *expr.Expr) (int, bool) {
	n := clause.Gap(a, b)
	if n == nil || n.BitLen() > 16 {
		return 0, false
	}
	return int(n.Int64()), true
}

// mapped returns e with each member, and each variable outside a member, replaced.
func mapped(e *expr.Expr, member func(place *expr.Expr) *expr.Expr, variable func(int) *expr.Expr) *expr.Expr {
	switch {
	case clause.IsMember(e):
		return member(e.Args[1])
	case e.Op == expr.Var:
		return variable(e.Index)
	case len(e.Args) == 0:
		return e
	}
	args := make([]*expr.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = mapped(arg, member, variable)
	}
	return expr.New(e.Op, e.Line, args...)
}

// unreachable reports whether it can show that no row reaches a clause. No member is negative.
func unreachable(c clause.Clause, vars int) bool {
	facts, members := []*expr.Expr{expr.AtMost(expr.Int(0), length())}, map[string]*expr.Expr{}
	member := func(place *expr.Expr) *expr.Expr {
		key := clause.Affine(place).String()
		if members[key] == nil {
			members[key] = expr.Variable(vars + len(members))
			facts = append(facts, expr.AtMost(expr.Int(0), members[key]))
		}
		return members[key]
	}
	reached := mapped(expr.All(c.Conditions()...), member, expr.Variable)
	return inequality.Implies(facts, expr.Not.On(reached))
}

// rewriteOf returns nil unless it can show that a move is a rewrite.
func rewriteOf(r *clause.RowRule, m clause.RowMove) *rewrite {
	pieces, goes := gathered(m.Pieces, m.Sorted)
	start, end, members, ok := edit(pieces)
	if !ok {
		return nil
	}
	width, ok := gap(end, start)
	if !ok || width < 0 {
		return nil
	}
	w := &rewrite{goes: goes, sorted: m.Sorted, noZeros: m.NoZeros}
	anchor, ok := w.locate(r, m.Loops, start)
	if !ok {
		return nil
	}

	// The guards on the anchor and the length must say that the window fits, and no more.
	var positional, overall []*expr.Expr
	c := clause.Clause{Loops: slices.DeleteFunc(slices.Clone(m.Loops), func(l *clause.For) bool { return l == anchor }), Yield: &clause.Yield{}, Line: m.Line}
	for _, guard := range m.Guards {
		switch {
		case w.until != nil && expr.Same(guard, w.until.Found):
		case slices.ContainsFunc(r.Overalls, func(o clause.Overall) bool { return guard.Uses(o.Var) }):
			overall = append(overall, guard)
		case !guard.Contains(func(e *expr.Expr) bool {
			return clause.IsMember(e) || e.Op == expr.Var && e.Index != clause.Length && (anchor == nil || e.Index != anchor.Var)
		}):
			positional = append(positional, guard)
		default:
			c.Guards = append(c.Guards, guard)
		}
	}
	for _, member := range members {
		c.Yield.Parts = append(c.Yield.Parts, []*expr.Expr{member})
	}
	low, ok := w.rename(c, start, width)
	if !ok || len(overall) > 0 && (width == 0 || !follow(r, c, start, overall)) {
		return nil
	}
	fits := expr.And.On(expr.AtMost(expr.Int(0), start.Plus(int64(low))), expr.AtMost(start.Plus(int64(low+w.size)), length()))
	var ranged []*expr.Expr
	if anchor != nil {
		ranged = anchor.Bounds()
	}
	known := []*expr.Expr{expr.AtMost(expr.Int(0), length())}
	if !inequality.Implies(append(known, fits), expr.All(slices.Concat(ranged, positional)...)) {
		return nil
	} else if w.until != nil {
		positional = nil // the loop must not stop outside the row
	}
	if !inequality.Implies(slices.Concat(known, ranged, positional), fits) || w.until != nil && !inequality.Implies(w.Guards, w.stop) {
		return nil
	}
	w.plans = plansOf(w.Clause)
	return w
}

// follow reports whether it can show that some tests of the whole row, such as sum(row) > 0,
// hold wherever a move is made at a place.
func follow(r *clause.RowRule, c clause.Clause, place *expr.Expr, tests []*expr.Expr) bool {
	natural := func(e *expr.Expr) *expr.Expr { return expr.AtMost(expr.Int(0), e) }
	facts := append(c.Conditions(), natural(clause.Member(place)))
	for _, part := range c.Yield.Parts {
		facts = append(facts, natural(part[0]))
	}
	for _, o := range r.Overalls {
		if inequality.Implies([]*expr.Expr{natural(clause.Member(expr.Variable(o.Place)))}, natural(o.Term)) {
			facts = append(facts, expr.AtMost(o.Term.Replace(o.Place, place), expr.Variable(o.Var)))
		}
	}
	return inequality.Implies(facts, expr.All(tests...))
}

// locate sets the place from where the replaced members start. It returns the loop that runs over the places, if one does.
func (w *rewrite) locate(r *clause.RowRule, loops []*clause.For, start *expr.Expr) (anchor *clause.For, ok bool) {
	for _, loop := range loops {
		if _, moves := gap(start, expr.Variable(loop.Var)); moves {
			anchor = loop
		} else if r.Untils[loop] != nil {
			return nil, false
		}
	}
	if anchor == nil {
		if fromEnd, ok := gap(length(), start); ok {
			w.place = tail
			return nil, fromEnd == 1
		}
		w.place = head
		return nil, clause.Affine(start).Is(0)
	}
	over := anchor.Over
	if w.until = r.Untils[anchor]; w.until != nil && over.Step.Is(1) {
		w.place = first
	} else if w.until != nil {
		w.place = last
	}
	varies := func(e *expr.Expr) bool { return clause.IsMember(e) || e.Op == expr.Var && e.Index != clause.Length }
	return anchor, over.Kind == clause.Range && (over.Step.Is(1) || over.Step.Is(-1)) && !over.From.Contains(varies) && !over.To.Contains(varies)
}

// rename sets the rewrite's clause, which may use nothing but its own loops and the members near start.
// It returns how far from there the window begins.
func (w *rewrite) rename(c clause.Clause, start *expr.Expr, width int) (low int, ok bool) {
	high, ok := width, true
	member := func(place *expr.Expr) *expr.Expr {
		offset, near := gap(place, start)
		low, high, ok = min(low, offset), max(high, offset+1), ok && near
		return expr.Variable(offset - low)
	}
	variable := func(v int) *expr.Expr {
		ok = ok && slices.ContainsFunc(c.Loops, func(l *clause.For) bool { return l.Var == v })
		return expr.Variable(widest + v)
	}
	rename := func(e *expr.Expr) *expr.Expr { return mapped(e, member, variable) }
	for range 2 { // the first pass finds the window
		if w.Clause = c.Map(rename); w.until != nil {
			w.stop = rename(w.until.Stop)
		}
	}
	for _, loop := range w.Loops {
		loop.Var += widest
	}
	w.size, w.from, w.to = high-low, -low, width-low
	return low, ok && w.size <= widest && w.size > 0
}
