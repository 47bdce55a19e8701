package python

import (
	"fmt"
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/phrase"
	"github.com/grundy/grundy/internal/python/syntax"
)

// A Program is a compiled file. It is never changed, so threads may share it.
type Program struct {
	top     *code
	slots   map[string]int   // of the globals
	initial []Value          // of the globals: what is built in, or absent
	hosted  map[string]int   // the slots that the host fills
	starred map[string]Value // what "from … import *" binds
}

// The compiled forms of the tree.
type (
	expr  func(fr *frame) Value
	cond  func(fr *frame) bool
	store func(fr *frame, x Value)
	stmt  func(fr *frame) flow
)

// A flow says how a statement has ended.
type flow uint8

const (
	onward flow = iota
	continued
	broke
	returned  // with the frame's result
	suspended // at a yield of the frame's result
)

type compiler struct {
	*Program
	*scopes
	file       *syntax.File
	modules    map[*syntax.Binding]string // the variables that can only be a module
	attributes map[string]*attribute
	unit       *unit
}

// A unit is a function while it is compiled.
type unit struct {
	*code
	slotOf  map[*syntax.Binding]int
	bound   map[*syntax.Binding]bool // the variables that surely have a value at this point
	binding []*syntax.Binding        // the same, in the order of their binding
	nodes   int                      // compiled so far, outside the loops that are finished
	yields  int
	depth   int
	tries   int // whose body this is
	handled int // the slot of the exception that this is a handler of, or -1
}

// What a node of the tree costs: about so many steps, and at most so many bytes of stack.
const (
	nodeSteps  = 2
	nodeWeight = 96
	callWeight = 256
)

// Compile compiles a file whose names are resolved. The host names the globals that it will give to [Thread.Load].
// An error is a *syntax.Error.
func Compile(file *syntax.File, host []string) (_ *Program, err error) {
	defer syntax.Catch(&err)
	c := &compiler{
		Program: &Program{slots: map[string]int{}, hosted: map[string]int{}, starred: map[string]Value{}},
		file:    file, modules: map[*syntax.Binding]string{}, attributes: map[string]*attribute{},
	}
	syntax.Walk(file, c.noteImport)
	for slot, name := range slices.Sorted(maps.Keys(file.Globals)) {
		c.slots[name] = slot
		v, ok := Builtin(name)
		if !ok {
			v = absent()
		}
		c.initial = append(c.initial, v)
		if slices.Contains(host, name) {
			c.hosted[name] = slot
		}
	}
	c.scopes = findScopes(file, c.inlines)
	c.top = &code{name: "the file"}
	c.top.setParams(nil)
	c.within(c.top, func() stmt { return c.block(file.Body) })
	return c.Program, nil
}

// Unwritten returns what a name means if the file never assigns it and the host does not give it.
func (p *Program) Unwritten(name string) (Value, bool) {
	if v, ok := p.starred[name]; ok {
		return v, true
	}
	return Builtin(name)
}

func refuse(at syntax.Node, hint, format string, args ...any) {
	panic(&syntax.Error{Pos: at.Start(), Msg: fmt.Sprintf(format, args...), Hint: hint})
}

// within compiles the body of a function.
func (c *compiler) within(fn *code, body func() stmt) {
	outer := c.unit
	c.unit = &unit{code: fn, slotOf: map[*syntax.Binding]int{}, bound: map[*syntax.Binding]bool{}, handled: -1}
	if outer != nil {
		c.unit.tries = outer.tries
	}
	fn.body = body()
	fn.cost = 10 + nodeSteps*c.unit.nodes + fn.slots
	fn.weight += callWeight + 16*fn.slots
	c.unit = outer
}

// enter is called on the way into each node, and returns the function to call on the way out.
func (c *compiler) enter(n syntax.Node) (leave func()) {
	u := c.unit
	u.nodes++
	if u.depth++; u.depth > 3*syntax.MaxDepth {
		refuse(n, "break it up into several statements", "the code is nested too deeply")
	}
	u.weight = max(u.weight, u.depth*nodeWeight)
	return func() { u.depth-- }
}

// newSlots returns the first of so many new slots in the frame.
func (c *compiler) newSlots(n int) int {
	c.unit.slots += n
	return c.unit.slots - n
}

// builtinName returns the name of the built-in function that x surely is, or "".
func (c *compiler) builtinName(x syntax.Expr) string {
	name, ok := x.(*syntax.Name)
	if !ok || !c.isFixed(name.Binding) {
		return ""
	}
	return c.initial[c.slots[name.ID]].Name()
}

// isFixed reports whether a variable is a global that nothing ever binds.
func (c *compiler) isFixed(b *syntax.Binding) bool {
	_, hosted := c.hosted[b.Name]
	_, starred := c.starred[b.Name]
	return b.Owner == nil && len(b.Writes) == 0 && !hosted && !starred
}

// undefined refuses a name that can never have a value, unless a try may be about to catch that.
func (c *compiler) undefined(name *syntax.Name) {
	if hint, known := leftOut(name.ID); known {
		refuse(name, hint, "%s is not supported", name.ID)
	}
	if c.unit.tries > 0 {
		return
	}
	known := builtinNames()
	for _, b := range c.file.Globals {
		if !c.isFixed(b) {
			known = append(known, b.Name)
		}
	}
	for b := range c.unit.slotOf {
		known = append(known, b.Name)
	}
	slices.Sort(known)
	hint := ""
	if module := moduleWith(name.ID); module != "" {
		hint = "import it from " + module
	} else if isModule(name.ID) {
		hint = "import it"
	} else if near := phrase.Nearest(name.ID, known); near != "" {
		hint = "did you mean " + near + "?"
	}
	refuse(name, hint, "the name %s is not defined", name.ID)
}

func (c *compiler) noteImport(n syntax.Node) bool {
	s, ok := n.(*syntax.Import)
	switch {
	case !ok:
	case !isModule(s.Module):
		refuse(s, withoutModule(s.Module), "the module %s is not supported", s.Module)
	case s.Member == "*":
		for name := range c.file.Globals {
			if v, ok := member(s.Module, name); ok {
				c.starred[name] = v
			}
		}
	case s.Member == "" && len(s.Target.Binding.Writes) == 1:
		c.modules[s.Target.Binding] = s.Module
	}
	return true
}

func (c *compiler) importStmt(s *syntax.Import) stmt {
	if s.Member == "*" {
		var each []stmt
		for _, name := range slices.Sorted(maps.Keys(c.starred)) {
			if _, ok := member(s.Module, name); ok {
				target := &syntax.Name{Pos: s.Pos, ID: name, Binding: c.file.Globals[name]}
				each = append(each, c.importStmt(&syntax.Import{Pos: s.Pos, Module: s.Module, Member: name, Target: target}))
			}
		}
		return sequence(each)
	}
	v := moduleValue(s.Module)
	if s.Member != "" {
		v = c.member(s, s.Module, s.Member)
	}
	return c.assignTo(s.Target, constant(v))
}

func (c *compiler) member(at syntax.Node, module, name string) Value {
	v, ok := member(module, name)
	if !ok {
		refuse(at, "", "%s.%s is not supported", module, name)
	}
	return v
}
