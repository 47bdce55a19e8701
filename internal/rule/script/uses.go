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

func (names Names) meets(others Names) bool {
	if len(others) < len(names) {
		names, others = others, names
	}
	for b := range names {
		if others[b] {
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
	constant   bool // it binds only what nothing can change
	prints     bool // and does nothing else
}

type file struct {
	globals    map[string]*syntax.Binding
	statements []*statement
	binders    map[*syntax.Binding][]*statement
	functions  Names // bound by a def or to a lambda
	work       int
}

// spend bounds the following of names, which is quadratic where thousands of statements each
// reach thousands of functions. No deadline covers the reading of a file.
func (f *file) spend(work int) {
	const most = 1 << 22
	if f.work += work; f.work > most {
		panic(&syntax.Error{Pos: f.statements[0].Start(), Msg: "too many statements of the top level depend on each other", Hint: "move them into a function"})
	}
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
		s.constant, s.prints = isConstant(stmt), onlyPrints(stmt)
		for b := range s.binds {
			f.binders[b] = append(f.binders[b], s)
			f.functions[b] = f.functions[b] || defines
		}
		f.statements = append(f.statements, s)
	}
	return f
}

func isConstant(s syntax.Stmt) bool {
	assign, ok := s.(*syntax.Assign)
	if !ok {
		_, imports := s.(*syntax.Import)
		return imports
	}
	return !syntax.Contains(assign.Value, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.Int, *syntax.Float, *syntax.String, *syntax.Bool, *syntax.None, *syntax.Tuple, *syntax.Unary, *syntax.Binary:
			return false
		}
		return true
	})
}

// onlyPrints reports whether a statement is a call of print that calls nothing of the file's, and no method.
func onlyPrints(s syntax.Stmt) bool {
	isBuiltIn := func(e syntax.Expr) bool {
		b := syntax.BindingOf(e)
		return b != nil && len(b.Writes) == 0
	}
	statement, ok := s.(*syntax.ExprStmt)
	if !ok {
		return false
	}
	call, ok := statement.X.(*syntax.Call)
	return ok && isBuiltIn(call.Fn) && syntax.BindingOf(call.Fn).Name == "print" && !syntax.Contains(call, func(n syntax.Node) bool {
		inner, calls := n.(*syntax.Call)
		return calls && (!isBuiltIn(inner.Fn) || !slices.Contains([]string{"print", "len", "str", "sum"}, syntax.BindingOf(inner.Fn).Name))
	})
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

// builtIn is named, without those that the file binds.
func (f *file) builtIn(ids ...string) Names {
	names := f.named(ids...)
	maps.DeleteFunc(names, func(b *syntax.Binding, _ bool) bool { return len(b.Writes) > 0 })
	return names
}

// uses returns the globals that a statement may use as it runs: those that it mentions, and
// those that the functions among them do.
func (f *file) uses(s *statement) Names {
	if s.isAlias() {
		return s.mentions
	}
	return f.closure(s.mentions, func(s *statement, b *syntax.Binding) bool { return s.later[b] || s.isAlias() })
}

// reach returns some globals, those that a call of them may use, and the functions that made their values.
func (f *file) reach(from Names) Names {
	return f.closure(from, func(s *statement, b *syntax.Binding) bool {
		return s.later[b] || f.functions[b] || len(b.Writes) == 0 || s.isAlias()
	})
}

// closure goes from each global to the statements that bind it, and on to some of those that they mention.
func (f *file) closure(from Names, follows func(*statement, *syntax.Binding) bool) Names {
	names, queue, seen := maps.Clone(from), slices.Collect(maps.Keys(from)), map[*statement]bool{}
	for i := 0; i < len(queue); i++ {
		for _, s := range f.binders[queue[i]] {
			if f.spend(1); seen[s] {
				continue
			}
			seen[s] = true
			f.spend(len(s.mentions))
			for b := range s.mentions {
				if !names[b] && follows(s, b) {
					names[b], queue = true, append(queue, b)
				}
			}
		}
	}
	return names
}

// mayBeLate reports whether a statement that follows a question may still be part of the rules. It
// only gives a name its one value, and is a def unless main asked, which runs after the whole file.
func (s *statement) mayBeLate(afterMain bool) bool {
	if _, imports := s.Stmt.(*syntax.Import); imports {
		return true
	}
	for b := range s.binds {
		if len(b.Writes) > 1 {
			return false
		}
	}
	return !s.runs() || afterMain && len(s.binds) > 0 && !s.mayChangeValues()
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
		return s.runs() && !s.prints
	}
	return slices.ContainsFunc(assign.Targets, func(target syntax.Expr) bool {
		_, plain := target.(*syntax.Name)
		return !plain
	})
}
