// Package resolve ties each name in a tree to its variable, by Python's rules of scope: a name that a function binds
// anywhere is local to all of it, and any other name belongs to the nearest function around it that binds it, or
// else is global.
package resolve

import (
	"fmt"

	"github.com/grundy/grundy/internal/python/syntax"
)

// Parse reads a file and resolves its names. An error is a *syntax.Error.
func Parse(source string) (*syntax.File, error) {
	file, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	return file, File(file)
}

// File sets the Binding of each name in file, and its Globals. An error is a *syntax.Error.
func File(file *syntax.File) (err error) {
	defer syntax.Catch(&err)
	file.Globals = map[string]*syntax.Binding{}
	top := &scope{names: file.Globals}
	top.top = top
	top.children(file)
	return nil
}

// A scope is the file, a function or a comprehension.
type scope struct {
	owner       syntax.Node // nil for the file
	parent, top *scope
	names       map[string]*syntax.Binding
}

func (s *scope) inner(owner syntax.Node) *scope {
	return &scope{owner, s, s.top, map[string]*syntax.Binding{}}
}

func fail(at syntax.Node, format string, args ...any) {
	panic(&syntax.Error{Pos: at.Start(), Msg: fmt.Sprintf(format, args...)})
}

// declare makes id a variable of s, unless it means something there already.
func (s *scope) declare(id string) *syntax.Binding {
	if s.names[id] == nil {
		s.names[id] = &syntax.Binding{Name: id, Owner: s.owner}
	}
	return s.names[id]
}

func (s *scope) lookup(id string) *syntax.Binding {
	for s.parent != nil && s.names[id] == nil {
		s = s.parent
	}
	return s.declare(id)
}

func (s *scope) write(name *syntax.Name) {
	b := s.lookup(name.ID)
	b.Writes = append(b.Writes, name)
}

// written calls f on each name that the node n itself binds or deletes. A comprehension's own targets are not among them.
func written(n syntax.Node, f func(*syntax.Name)) {
	var targets []syntax.Expr
	var name *syntax.Name
	switch n := n.(type) {
	case *syntax.Assign:
		targets = n.Targets
	case *syntax.Del:
		targets = n.Targets
	case *syntax.AugAssign:
		targets = []syntax.Expr{n.Target}
	case *syntax.For:
		targets = []syntax.Expr{n.Target}
	case *syntax.Walrus:
		name = n.Target
	case *syntax.Def:
		name = n.Target
	case *syntax.Import:
		name = n.Target
	case *syntax.Handler:
		name = n.Name
	}
	if name != nil {
		f(name)
	}
	for _, t := range targets {
		syntax.TargetNames(t, f)
	}
}

func (s *scope) children(n syntax.Node) { syntax.Children(n, s.node) }

func (s *scope) node(n syntax.Node) {
	_, inComprehension := s.owner.(*syntax.Comprehension)
	switch n := n.(type) {
	case *syntax.Name:
		n.Binding = s.lookup(n.ID)
	case *syntax.Function:
		s.inner(n).function(n)
		return
	case *syntax.Comprehension:
		s.comprehension(n)
		return
	case *syntax.Global:
		if n.Nonlocal && s.owner == nil {
			fail(n, "nonlocal is outside a function")
		}
	case *syntax.Yield:
		if inComprehension {
			fail(n, "yield cannot stand in a comprehension")
		}
	case *syntax.Walrus:
		if _, looped := s.lookup(n.Target.ID).Owner.(*syntax.Comprehension); looped {
			fail(n, ":= cannot assign to %s, the variable of a comprehension", n.Target.ID)
		}
	}
	written(n, s.write)
	s.children(n)
}

func (s *scope) function(fn *syntax.Function) {
	for _, p := range fn.Params {
		if s.names[p.Name.ID] != nil {
			fail(p.Name, "two parameters are named %s", p.Name.ID)
		}
		s.declare(p.Name.ID)
		s.write(p.Name)
	}
	for _, stmt := range fn.Body {
		syntax.Walk(stmt, s.collect)
	}
	s.children(fn)
}

// collect declares what a node of a function's body binds, and stays out of inner functions.
func (s *scope) collect(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Function:
		return false
	case *syntax.Declare:
		s.declare(n.Name.ID)
	case *syntax.Global:
		for _, name := range n.Names {
			s.borrow(name, n.Nonlocal)
		}
	}
	written(n, func(name *syntax.Name) { s.declare(name.ID) })
	return true
}

// borrow makes name mean a global, or a variable of a function around this one.
func (s *scope) borrow(name *syntax.Name, nonlocal bool) {
	from := s.top
	if nonlocal {
		from = s.parent
	}
	b := from.lookup(name.ID)
	if nonlocal && b.Owner == nil {
		fail(name, "no function around this one has a variable %s", name.ID)
	}
	if old := s.names[name.ID]; old != nil && old != b {
		fail(name, "%s is a variable of this function before it is declared to be an outer one", name.ID)
	}
	s.names[name.ID] = b
}

// comprehension resolves c. Its first iterable is evaluated outside it.
func (s *scope) comprehension(c *syntax.Comprehension) {
	s.node(c.Clauses[0].Iter)
	in := s.inner(c)
	for _, clause := range c.Clauses {
		syntax.TargetNames(clause.Target, func(name *syntax.Name) {
			in.declare(name.ID)
			in.write(name)
		})
	}
	for i, clause := range c.Clauses {
		if i > 0 {
			in.node(clause.Iter)
		}
		in.node(clause.Target)
		for _, cond := range clause.Ifs {
			in.node(cond)
		}
	}
	in.node(c.Elem)
	if c.Value != nil {
		in.node(c.Value)
	}
}
