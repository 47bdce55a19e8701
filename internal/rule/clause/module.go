package clause

import (
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule/slip"
)

// A Shape is what the top level of a rule file declares.
type Shape struct {
	Arity    int // of moves, or game.AnyArity
	Opening  int // the arity of start, or 0 if there is none
	HasLegal bool
	Misere   bool
	Spreads  bool // a function of one parameter takes one number, and never a part whole
	Drops    slip.Drops
}

// A Module is a rule file whose top level has been run. It is safe for concurrent use.
type Module struct {
	Shape
	name    string
	globals map[string]value // those that moves, legal and start can reach

	params      []string         // those that are open
	assignments []*syntax.Assign // of the top level, that depend on them
}

// A reader copies what the top level has left.
type reader struct {
	*Module
	thread    *python.Thread
	from      *python.Module
	room      int // for so many more values
	functions int
}

// Read copies from a module what a translation may need. What it cannot follow, or what
// is too large, puts outside the fragment only the code that uses it.
func Read(name string, thread *python.Thread, module *python.Module, shape Shape) *Module {
	r := &reader{Module: &Module{Shape: shape, name: name, globals: map[string]value{}}, thread: thread, from: module, room: 4 * longRange, functions: widest}
	for _, entry := range []string{"moves", "legal", "start"} {
		r.global(entry)
	}
	return r.Module
}

func (r *reader) global(name string) {
	if _, known := r.globals[name]; known {
		return
	}
	r.globals[name] = unknown{}
	if v, ok := r.from.Global(name); ok {
		r.globals[name] = r.copy(v, 0)
	}
}

func (r *reader) copy(v python.Value, depth int) value {
	const deepest = 16
	if r.room--; r.room < 0 || depth > deepest {
		return unknown{}
	}
	if fn, ok := v.Function(); ok {
		return r.function(fn, depth)
	} else if name := v.Name(); name != "" {
		return builtin(name)
	}
	switch v.Type() {
	case "NoneType":
		return none{}
	case "bool":
		return expr.Truth(v.Truth())
	case "int":
		n, _ := v.Big()
		return expr.Number(new(big.Int).Set(n))
	case "str":
		if text, _ := v.Text(); len(text) <= longRange {
			return strings.Clone(text)
		}
	case "range":
		from, to, step, _ := v.Range()
		ends := make([]*expr.Expr, 3)
		for i, end := range []python.Value{from, to, step} {
			n, _ := end.Big()
			ends[i] = expr.Number(new(big.Int).Set(n))
		}
		return &Set{Range, ends[0], ends[1], ends[2], 0}
	case "tuple", "list", "set", "frozenset":
		return r.collection(v, depth)
	}
	return unknown{}
}

func (r *reader) collection(v python.Value, depth int) value {
	var members []value
	err := r.thread.Each(v, func(member python.Value) bool {
		members = append(members, r.copy(member, depth+1))
		return r.room >= 0 && len(members) <= longRange
	})
	switch {
	case err != nil || r.room < 0 || len(members) > longRange:
		return unknown{}
	case v.Type() == "tuple":
		return &tuple{members}
	}
	return &list{kind: kindNamed(v.Type()), items: plain(members), frozen: true}
}

func (r *reader) function(fn *python.Function, depth int) value {
	if r.functions--; r.functions < 0 {
		return unknown{}
	}
	copied := &function{code: fn.Syntax, frame: &frame{captured: map[*syntax.Binding]value{}}, cached: fn.Cached}
	for _, p := range fn.Syntax.Params {
		var fallback value
		if v, ok := fn.Defaults[p.Name.ID]; ok {
			fallback = r.copy(v, depth+1)
		}
		copied.defaults = append(copied.defaults, fallback)
	}
	syntax.Walk(fn.Syntax, func(n syntax.Node) bool {
		variable := syntax.BindingOf(n)
		if v, ok := fn.Captured[variable]; ok && copied.frame.captured[variable] == nil {
			copied.frame.captured[variable] = r.copy(v, depth+1)
		} else if variable != nil && variable.Owner == nil {
			r.global(variable.Name)
		}
		return true
	})
	return copied
}

// global returns the value of a global.
func (t *translator) global(name string) value { return t.kept(name, t.globals[name]) }

// kept refuses a variable of the top level's that could not be copied.
func (t *translator) kept(name string, v value) value {
	if v == nil || v == (unknown{}) {
		t.outside("a use of " + name + ", which is too large or of a type that cannot be translated")
	}
	return v
}
