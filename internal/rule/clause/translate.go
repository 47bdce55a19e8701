package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

// A translator runs Python on symbols. Whatever it cannot follow exactly, an
// error of the rule included, it refuses by a panic with *Outside.
type translator struct {
	*Module
	line     int
	fuel     int
	depth    int      // of calls
	path     []*scope // what the current code runs under
	width    int      // the first variables, which are never negative
	vars     int
	faults   []Clause
	unsure   bool   // the rule may have no error at some of the faults
	unroll   int    // the longest constant range that is listed, and not looped over
	rolled   bool   // a constant range was longer
	walruses []cell // what := has bound

	lists   int          // how many have been made
	running []generating // the iterators that are being run, innermost last
	waiting []*watch     // those that have been run, and not yet used up

	// These are for a row of any length.
	letters   bool
	stretches map[*For]bool
	untils    map[*For]*Until
	overalls  []Overall
	replaced  []version // what each change to a row has replaced
}

const (
	// fuel bounds a translation to some tens of milliseconds and megabytes,
	// whatever the file does.
	fuel = 1 << 19

	widest     = 256
	shortRange = 8
	longRange  = 1 << 14
)

func (m *Module) translator(width, unroll int) *translator {
	return &translator{Module: m, line: 1, fuel: fuel, width: width, vars: width, unroll: unroll}
}

func (t *translator) run(translate func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			outside, ok := r.(*Outside)
			if !ok {
				panic(r)
			}
			err = outside
		}
	}()
	translate()
	return nil
}

func (t *translator) outside(what string) value { panic(&Outside{t.name, t.line, what}) }

func (t *translator) spend(work int) {
	if t.fuel -= work; t.fuel < 0 {
		t.outside("more work than a translation may take")
	}
}

func (t *translator) at(n syntax.Node) {
	t.spend(1)
	t.line = n.Start().Line
}

// Translate returns the rule for states of the given width, without its Start.
// The error is an *Outside.
func (m *Module) Translate(width int) (*Rule, error) {
	// A loop suits the prover better than a long list, unless listing it is what
	// makes an index constant or a product linear.
	rule, rolled, err := m.translate(width, shortRange)
	if rolled && (rule == nil || !rule.IsLinear()) {
		if listed, _, _ := m.translate(width, longRange); listed != nil && (rule == nil || listed.IsLinear()) {
			return listed, nil
		}
	}
	return rule, err
}

func (m *Module) translate(width, unroll int) (*Rule, bool, error) {
	t := m.translator(width, unroll)
	r := &Rule{Name: m.name, Arity: width + len(m.params), Misere: m.Misere, Legal: expr.Truth(true)}
	err := t.run(func() {
		if t.openParams(); m.HasLegal {
			r.Legal = t.bounded(t.truth(t.entry(t.function("legal"), width)))
			t.mustNotFail()
		}
		var moves []Clause
		t.eachOption(t.entry(t.function("moves"), width), func(option value) { moves = append(moves, t.option(option, width)) })
		r.Moves, r.Vars, r.Unsure = slices.Concat(t.faults, moves), t.vars, t.unsure
	})
	if err != nil {
		return nil, t.rolled, err
	}
	return r, t.rolled, nil
}

// eachOption visits what moves has returned, under the path of each option.
func (t *translator) eachOption(options value, visit func(option value)) {
	t.spread(options, func(result value) value {
		if result == (none{}) {
			t.line = t.function("moves").code.Line
			t.fault(expr.Truth(true))
			return result
		} else if t.kindOf(result) == aText {
			t.outside("a string where a list of options is needed")
		}
		for _, it := range t.items(result) {
			t.enter(it.path, func() {
				t.spread(it.value, func(option value) value {
					visit(option)
					return none{}
				})
			})
		}
		return none{}
	})
}

// Start returns the first state for an opening of the given width. The file must
// have a start. The error is an *Outside.
func (m *Module) Start(width int) (state []*expr.Expr, err error) {
	t := m.translator(width, longRange)
	err = t.run(func() {
		t.openParams()
		state = t.numbers(t.entry(t.function("start"), width))
		if t.mustNotFail(); m.Arity != game.AnyArity && len(state) != m.Arity && !t.takesWhole(t.function("moves")) {
			t.outside("a first state of the wrong length")
		}
		state = slices.Concat(state, t.openNumbers())
	})
	return state, err
}

// function returns one of the functions that a rule file defines.
func (t *translator) function(name string) *function {
	fn, ok := t.global(name).(*function)
	if !ok {
		t.outside("a " + name + " that is no function of the file")
	}
	return fn
}

func hasRest(fn *function) bool {
	return slices.ContainsFunc(fn.code.Params, func(p *syntax.Param) bool { return p.Kind == syntax.Rest })
}

// takesWhole reports whether a function gets a part as one argument, and not member by member.
func (t *translator) takesWhole(fn *function) bool {
	required := 0
	for _, fallback := range fn.defaults {
		if fallback == nil {
			required++
		}
	}
	return required == 1 && !hasRest(fn) && !t.Spreads
}

// entry calls a function on the first variables.
func (t *translator) entry(fn *function, width int) value {
	t.line = fn.code.Line
	if width < 0 {
		t.outside("any number of heaps, which must be given")
	} else if width > widest {
		t.outside("more numbers in a position than can be translated")
	}
	args := make([]value, width)
	for i := range args {
		args[i] = &expr.Expr{Op: expr.Var, Index: i, Line: t.line}
	}
	if width != 1 && t.takesWhole(fn) {
		args = []value{&tuple{args}}
	}
	return t.call(fn, args, nil)
}

func (t *translator) mustNotFail() {
	if len(t.faults) > 0 {
		t.line = t.faults[0].Line
		t.outside("an operation that may fail, outside moves")
	}
}

// numbers returns the integers of a part: one, or a tuple or a list of them.
func (t *translator) numbers(v value) []*expr.Expr {
	if kind := t.kindOf(v); kind != aTuple && kind != aList {
		return []*expr.Expr{t.integer(v)}
	}
	numbers := t.integers(t.values(v))
	if len(numbers) == 1 && t.takesWhole(t.function("moves")) {
		t.outside("a tuple of one number")
	}
	return numbers
}

func (t *translator) option(v value, width int) Clause {
	s, ok := v.(*split)
	if !ok {
		s = &split{parts: []value{v}}
	}
	yield := &Yield{}
	for _, part := range s.parts {
		numbers := t.numbers(part)
		if len(numbers) != width {
			t.outside("an option whose length is not that of the position")
		}
		for _, e := range numbers {
			if e.Line > 0 && e.Op != expr.Var {
				t.line = e.Line
			}
		}
		t.faultAtSlips(numbers)
		yield.Parts = append(yield.Parts, slices.Concat(numbers, t.openNumbers()))
	}
	if yield.Line = t.line; s.copies != nil && !s.copies.Is(1) {
		yield.Copies = s.copies
	}
	return t.clause(yield)
}

// faultAtSlips leaves it to the interpreter to report an option that is dropped by a slip.
func (t *translator) faultAtSlips(numbers []*expr.Expr) {
	for _, drop := range t.Drops {
		if i, ok := drop.Place(len(numbers)); ok && drop.Literal == nil {
			t.doubt(less(numbers[i], expr.Int(0)))
		} else if ok {
			t.doubt(equal(numbers[i], expr.Number(drop.Literal)))
		}
	}
}

// IsLinear reports whether every operator is one of linear arithmetic.
func (r *Rule) IsLinear() bool {
	nonlinear := func(e *expr.Expr) bool { return e.Contains((*expr.Expr).IsNonlinear) }
	return !nonlinear(r.Legal) && !slices.ContainsFunc(r.Moves, func(c Clause) bool {
		return slices.ContainsFunc(c.expressions(), nonlinear) || slices.ContainsFunc(c.Loops, func(l *For) bool { return l.Over.Kind == Divisors })
	})
}
