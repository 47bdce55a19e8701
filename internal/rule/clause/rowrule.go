package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// A RowRule is a game on a row of any length. Its expressions may have the variable
// [Length] and a [Member], and so cannot be evaluated.
type RowRule struct {
	Name     string
	Letters  bool // the row is a string
	Misere   bool
	Vars     int
	Faults   []Clause
	Moves    []RowMove
	Untils   map[*For]*Until
	Overalls []Overall
}

// An Until ends a loop after the first turn at which Stop holds. Found holds if there is one.
type Until struct{ Stop, Found *expr.Expr }

// A RowMove is a clause with the row that it leaves.
type RowMove struct {
	Clause
	Pieces  []Piece
	Sorted  bool // the members are then sorted
	NoZeros bool // those that are 0 are left out
}

// A Piece is one new member, or else the members of the old row at From ≤ place < To.
type Piece struct{ Member, From, To *expr.Expr }

// TranslateRow returns the rule for tuples of numbers, or for strings. The error is an *Outside.
func (m *Module) TranslateRow(letters bool) (*RowRule, error) {
	t := m.translator(1, longRange)
	t.letters, t.stretches, t.untils = letters, map[*For]bool{}, map[*For]*Until{}
	r := &RowRule{Name: m.name, Letters: letters, Misere: m.Misere, Untils: t.untils}
	err := t.run(func() {
		moves, kind := t.function("moves"), aTuple
		if letters {
			kind = aText
		}
		row := t.gather(kind, []item{t.stretch(expr.Int(0), expr.Variable(Length))})
		if m.HasLegal || len(m.Drops) > 0 {
			t.outside("a legal, or a possible slip")
		}
		t.eachOption(t.enterRow(moves, row), func(option value) { t.rowMove(r, option) })
	})
	if err != nil {
		return nil, err
	}
	r.Faults, r.Vars, r.Overalls = t.faults, t.vars, t.overalls
	return r, nil
}

// enterRow calls moves(row), or moves(*row) if it takes nothing but any number of numbers.
func (t *translator) enterRow(moves *function, row value) value {
	if t.takesWhole(moves) {
		return t.call(moves, []value{row}, nil)
	} else if params := moves.code.Params; len(params) != 1 || t.letters || !hasRest(moves) {
		t.outside("a moves that takes no row")
	}
	return t.call(moves, []value{spliced{row}}, nil)
}

// A spliced is a row that is all of a function's *args.
type spliced struct{ row value }

// rowMove adds the clauses of an option.
func (t *translator) rowMove(r *RowRule, option value) {
	if kind := t.kindOf(option); t.letters && kind != aText || !t.letters && kind != aTuple && kind != aList {
		t.outside("an option that is no row")
	}
	items, m := t.items(option), RowMove{}
	if len(items) > 0 && len(items[0].path) > 0 && items[0].path[0].sorts {
		m.Sorted, items = true, slices.Clone(items)
		sort := items[0].path[0]
		for i, it := range items {
			if len(it.path) == 0 || it.path[0] != sort {
				t.outside("a row that is sorted in part")
			}
			items[i].path = slices.DeleteFunc(slices.Clone(it.path[1:]), func(s *scope) bool { return s.shuffles })
		}
	}
	m.NoZeros = slices.ContainsFunc(items, func(it item) bool { return len(it.path) == 2 && it.path[0].loop != nil })
	t.addPieces(r, m, items)
}

// addPieces goes through the items of an option, in one case for each member that may be absent.
func (t *translator) addPieces(r *RowRule, m RowMove, items []item) {
	if len(items) == 0 {
		m.Clause = t.clause(nil)
		r.Moves = append(r.Moves, m)
		return
	}
	it := items[0]
	with := func(pieces ...Piece) {
		longer := m
		longer.Pieces = slices.Concat(m.Pieces, pieces)
		t.addPieces(r, longer, items[1:])
	}
	if len(it.path) > 0 && it.path[0].loop != nil {
		with(t.stretchPieces(it, m.NoZeros)...)
		return
	}
	present := t.guards(it.path)
	t.when(not(present), func() { with() })
	t.when(present, func() {
		t.spread(it.value, func(v value) value {
			code := t.codeOf(v)
			if code == nil || m.NoZeros && !isNotZero(present, code) {
				t.outside("a member that does not belong in the row")
			}
			with(Piece{Member: code})
			return none{}
		})
	})
}

// isNotZero reports whether a test keeps a member of a row exactly when it is not 0.
func isNotZero(test, number *expr.Expr) bool {
	zero := expr.Int(0)
	return expr.Same(test, not(equal(number, zero))) || expr.Same(test, less(zero, number)) || test.Op == expr.True && number.Op == expr.Const && !number.Is(0)
}

// stretchPieces reads a loop that copies a stretch, perhaps with one member changed, as in
// [y if j == i else x for j, x in enumerate(row)].
func (t *translator) stretchPieces(it item, noZeros bool) []Piece {
	loop, code := it.path[0].loop, t.codeOf(it.value)
	over, k := loop.Over, expr.Variable(loop.Var)
	copies := code != nil && expr.Same(code, Member(k))
	if code == nil || over.Kind != Range || !over.Step.Is(1) || t.untils[loop] != nil ||
		noZeros && (len(it.path) != 2 || it.path[1].guard == nil || !isNotZero(it.path[1].guard, code) || !copies) || !noZeros && len(it.path) != 1 {
		t.outside("a row that is not copied as it is")
	}
	t.doubt(less(over.To, over.From))
	if copies {
		return []Piece{{From: over.From, To: over.To}}
	} else if code.Op == expr.Choose {
		test, changed, kept := code.Args[0], code.Args[1], code.Args[2]
		if test.Op == expr.Not {
			test, changed, kept = test.Args[0], kept, changed
		}
		for side := 0; side < 2 && test.Op == expr.Equal && expr.Same(kept, Member(k)); side++ {
			if place := test.Args[side]; !place.Uses(loop.Var) && expr.Same(test.Args[1-side], k) {
				t.doubt(or(less(place, over.From), not(less(place, over.To))))
				return []Piece{{From: over.From, To: place}, {Member: changed.Replace(loop.Var, place)}, {From: plus(place, expr.Int(1)), To: over.To}}
			}
		}
	}
	t.outside("a row whose every member may change")
	return nil
}
