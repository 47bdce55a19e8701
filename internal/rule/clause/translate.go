package clause

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// A Shape is what the top level of a rule file declares.
type Shape struct {
	Arity    int // of moves, or game.AnyArity
	Opening  int // the arity of start, or 0 if there is none
	HasLegal bool
	Misere   bool
	Params   []string // the names that it gives to param
}

// A Module is a rule file whose top level has been run. It is safe for concurrent use.
type Module struct {
	Shape
	name                string
	top                 *frame
	moves, legal, start *function
}

// A translator runs Starlark on symbols. Whatever it cannot follow exactly, an
// error of the rule included, it refuses by a panic with *Outside.
type translator struct {
	name    string
	line    int
	fuel    int
	depth   int      // of calls
	path    []*scope // what the current code runs under
	width   int      // the first variables, which are never negative
	vars    int
	faults  []Clause
	unroll  int  // the longest constant range that is listed, and not looped over
	rolled  bool // a constant range was longer
	loading bool // the top level is running
	param   func(name, fallback value) value
}

const (
	// fuel bounds a translation to some tens of milliseconds and megabytes,
	// whatever the file does. That is why it needs no process of its own.
	fuel = 1 << 19

	widest     = 256
	shortRange = 8
	longRange  = 1 << 14
)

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
	t.fuel = fuel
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
	switch n := n.(type) {
	case *syntax.BinaryExpr: // its start is as far down as the expression is long
		t.line = int(n.OpPos.Line)
	case *syntax.IfStmt: // and its end as far as there are elifs
		t.line = int(n.If.Line)
	default:
		t.line = int(syntax.Start(n).Line)
	}
}

// Read runs the top level of a resolved file. A parameter is a *big.Int, a bool,
// a string, nil or a []any of these. The error is an *Outside.
func Read(file *syntax.File, params map[string]any) (*Module, error) {
	m := &Module{name: file.Path, top: newFrame(nil)}
	t := &translator{name: file.Path, line: 1, unroll: longRange, loading: true}
	t.param = func(name, fallback value) value {
		text, ok := name.(string)
		if !ok {
			t.outside("an error")
		}
		m.Params = append(m.Params, text)
		if data, given := params[text]; given {
			return t.constant(data)
		}
		return fallback
	}
	err := t.run(func() {
		t.block(m.top, file.Stmts)
		for name, v := range m.top.vars {
			t.line = int(name.NamePos.Line)
			m.declare(t, name.Name, v)
		}
		if m.moves == nil {
			t.line = 1
			t.outside("no function moves")
		}
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Module) declare(t *translator, name string, v value) {
	entry := func() (*function, int) {
		fn, ok := v.(*function)
		if ok && fn.rest != nil {
			return fn, game.AnyArity
		} else if !ok || len(fn.names) == len(fn.defaults) {
			t.outside("a " + name + " that is no function of a position")
		}
		return fn, len(fn.names) - len(fn.defaults)
	}
	switch name {
	case "moves":
		m.moves, m.Arity = entry()
	case "start":
		m.start, m.Opening = entry()
	case "legal":
		m.legal, _ = entry()
		m.HasLegal = true
	case "MISERE":
		e, ok := v.(*expr.Expr)
		if !ok || !e.IsCondition() {
			t.outside("a MISERE that is neither True nor False")
		}
		m.Misere = e.Op == expr.True
	}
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
	t := &translator{name: m.name, width: width, vars: width, unroll: unroll}
	r := &Rule{Name: m.name, Arity: width, Misere: m.Misere, Legal: expr.Truth(true)}
	err := t.run(func() {
		if m.legal != nil {
			r.Legal = t.bounded(t.truth(t.entry(m.legal, width)))
			t.mustNotFail()
		}
		var moves []Clause
		t.spread(t.entry(m.moves, width), func(result value) value {
			if result == (none{}) {
				t.line = int(m.moves.code.Pos.Line)
				t.fault(expr.Truth(true))
				return result
			}
			for _, it := range t.items(result) {
				t.enter(it.path, func() {
					t.spread(it.value, func(option value) value {
						moves = append(moves, t.option(option, width))
						return none{}
					})
				})
			}
			return none{}
		})
		r.Moves, r.Vars = slices.Concat(t.faults, moves), t.vars
	})
	if err != nil {
		return nil, t.rolled, err
	}
	return r, t.rolled, nil
}

// Start returns the first state for an opening of the given width. The file must
// have a start. The error is an *Outside.
func (m *Module) Start(width int) (state []*expr.Expr, err error) {
	t := &translator{name: m.name, width: width, vars: width, unroll: longRange}
	err = t.run(func() {
		state = t.numbers(t.entry(m.start, width))
		if t.mustNotFail(); m.Arity != game.AnyArity && len(state) != m.Arity {
			t.outside("a first state of the wrong length")
		}
	})
	return state, err
}

// entry calls a function on the first variables.
func (t *translator) entry(fn *function, width int) value {
	t.line = int(fn.code.Pos.Line)
	if width < 0 {
		t.outside("any number of heaps, which must be given")
	} else if width > widest {
		t.outside("more numbers in a position than can be translated")
	}
	args := make([]value, width)
	for i := range args {
		args[i] = &expr.Expr{Op: expr.Var, Index: i, Line: t.line}
	}
	return t.call(fn, args, nil)
}

func (t *translator) mustNotFail() {
	if len(t.faults) > 0 {
		t.line = t.faults[0].Line
		t.outside("an operation that may fail, outside moves")
	}
}

func (t *translator) option(v value, width int) Clause {
	s, ok := v.(*split)
	if !ok {
		s = &split{parts: [][]*expr.Expr{t.numbers(v)}}
	}
	for _, part := range s.parts {
		if len(part) != width {
			t.outside("an option whose length is not that of the position")
		}
		for _, e := range part {
			if e.Line > 0 && e.Op != expr.Var {
				t.line = e.Line
			}
		}
	}
	yield := &Yield{Parts: s.parts, Copies: s.copies, Line: t.line}
	if s.copies != nil && s.copies.Is(1) {
		yield.Copies = nil
	}
	return t.clause(yield)
}

// IsLinear reports whether every operator is one of linear arithmetic.
func (r *Rule) IsLinear() bool {
	nonlinear := func(e *expr.Expr) bool { return e.Contains((*expr.Expr).IsNonlinear) }
	return !nonlinear(r.Legal) && !slices.ContainsFunc(r.Moves, func(c Clause) bool {
		return slices.ContainsFunc(c.expressions(), nonlinear) || slices.ContainsFunc(c.Loops, func(l *For) bool { return l.Over.Kind == Divisors })
	})
}
