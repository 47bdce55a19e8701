package script

import (
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// Names is a set of globals.
type Names map[*syntax.Binding]bool

// Has reports whether a global of this name is in the set.
func (names Names) Has(name string) bool {
	for b := range names {
		if b.Name == name {
			return true
		}
	}
	return false
}

// A statement is one of the top level, with the globals that it uses.
type statement struct {
	syntax.Stmt
	mentions   Names // anywhere in it
	later      Names // inside the functions that it defines
	binds      Names // as it runs
	readsStdin bool
}

type file struct {
	globals    map[string]*syntax.Binding
	statements []*statement
	binders    map[*syntax.Binding][]*statement
	functions  Names // bound by a def or to a lambda
}

func index(tree *syntax.File) *file {
	f := &file{globals: tree.Globals, binders: map[*syntax.Binding][]*statement{}, functions: Names{}}
	writes := map[*syntax.Name]bool{}
	for _, b := range tree.Globals {
		for _, name := range b.Writes {
			writes[name] = true
		}
	}
	for _, stmt := range tree.Body {
		s := &statement{Stmt: stmt, mentions: Names{}, later: Names{}, binds: Names{}}
		defines := s.visit(stmt, false, writes)
		for b := range s.binds {
			f.binders[b] = append(f.binders[b], s)
			f.functions[b] = f.functions[b] || defines
		}
		f.statements = append(f.statements, s)
	}
	return f
}

// visit notes the globals under a node, and reports whether a function is there.
func (s *statement) visit(n syntax.Node, inFunction bool, writes map[*syntax.Name]bool) (defines bool) {
	switch n := n.(type) {
	case *syntax.Function:
		inFunction, defines = true, true
	case *syntax.Attribute:
		s.readsStdin = s.readsStdin || n.Name == "stdin"
	case *syntax.Name:
		if n.Binding.Owner != nil {
			break
		}
		if s.mentions[n.Binding] = true; inFunction {
			s.later[n.Binding] = true
		} else if writes[n] {
			s.binds[n.Binding] = true
		}
	}
	syntax.Children(n, func(child syntax.Node) { defines = s.visit(child, inFunction, writes) || defines })
	return defines
}

func (f *file) named(ids ...string) Names {
	names := Names{}
	for _, id := range ids {
		if b := f.globals[id]; b != nil {
			names[b] = true
		}
	}
	return names
}

// reach returns some globals, and those that a call of them may use.
func (f *file) reach(from Names) Names {
	names, queue, seen := maps.Clone(from), slices.Collect(maps.Keys(from)), map[*statement]bool{}
	for i := 0; i < len(queue); i++ {
		for _, s := range f.binders[queue[i]] {
			if seen[s] {
				continue
			}
			seen[s] = true
			for b := range s.mentions {
				if !names[b] && (s.later[b] || f.functions[b] || len(b.Writes) == 0 || s.isAlias()) {
					names[b], queue = true, append(queue, b)
				}
			}
		}
	}
	return names
}

func (s *statement) touches(names Names) bool {
	for b := range s.mentions {
		if names[b] {
			return true
		}
	}
	return s.readsStdin
}

// runs reports whether a statement does more than give names to code.
func (s *statement) runs() bool {
	switch s.Stmt.(type) {
	case *syntax.Def, *syntax.Import:
		return false
	}
	return true
}

// aliased returns what an assignment to names gives them, if that takes no work: a lambda, a
// name or a name's attribute, as in input = sys.stdin.readline. Of the last it returns the name.
func (s *statement) aliased() syntax.Expr {
	assign, ok := s.Stmt.(*syntax.Assign)
	if !ok || s.mayChangeValues() {
		return nil
	}
	for x := assign.Value; ; {
		switch value := x.(type) {
		case *syntax.Attribute:
			x = value.X
		case *syntax.Name, *syntax.Lambda:
			return x
		default:
			return nil
		}
	}
}

func (s *statement) isAlias() bool { return s.aliased() != nil }

// renames reports whether a statement is an alias of something that is there before any input is read.
func (s *statement) renames(outside Names, f *file) bool {
	name, ok := s.aliased().(*syntax.Name)
	if !ok || !outside[name.Binding] {
		return s.isAlias()
	}
	return !slices.ContainsFunc(f.binders[name.Binding], func(b *statement) bool { return b.runs() && !b.isAlias() })
}

// mayChangeValues is false for a statement whose plain purpose is to bind names.
func (s *statement) mayChangeValues() bool {
	assign, ok := s.Stmt.(*syntax.Assign)
	if !ok {
		return s.runs()
	}
	return slices.ContainsFunc(assign.Targets, func(target syntax.Expr) bool {
		_, plain := target.(*syntax.Name)
		return !plain
	})
}
