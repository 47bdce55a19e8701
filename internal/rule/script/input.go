package script

import (
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// This file follows the input through the top level.

var questions = []string{"wins", "outcome", "value", "length", "winning_moves"}

// script reports which statements read the input, ask a question, or use what those have
// bound or may have changed.
func (f *file) script() []bool {
	script, outside := make([]bool, len(f.statements)), f.outside()
	pinned := f.reach(f.named("moves", "legal", "start", "MISERE"))
	for i, s := range f.statements {
		if !s.runs() {
			continue
		}
		uses := f.uses(s)
		if !s.readsStdin && !uses.meets(outside) {
			continue
		}
		maps.Copy(outside, s.binds)
		if script[i] = !s.renames(outside, f); script[i] {
			f.addChangeable(outside, uses, pinned)
		}
	}
	return script
}

// addChangeable adds to a set those of some globals that a statement which uses them may change, as
// a.append(input()) does, and their other names.
func (f *file) addChangeable(to, used, pinned Names) {
	for queue := slices.Collect(maps.Keys(used)); len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		if to[b] || pinned[b] || f.functions[b] || f.isConstant(b) {
			continue
		}
		to[b] = true
		for _, s := range f.binders[b] {
			if s.isAlias() {
				queue = slices.AppendSeq(queue, maps.Keys(s.mentions))
			}
		}
	}
}

// isConstant reports whether a global is built in, or else only imported or given a number or a string.
func (f *file) isConstant(b *syntax.Binding) bool {
	f.spend(len(b.Writes))
	return len(b.Writes) == len(f.binders[b]) && !slices.ContainsFunc(f.binders[b], func(s *statement) bool { return !s.constant })
}

// outside returns the globals that lead to the input or to a question.
func (f *file) outside() Names {
	names := f.named("main", "input", "stdin", "__name__")
	maps.Copy(names, f.builtIn(questions...))
	maps.Copy(names, f.builtIn("state", "open"))
	users := map[*syntax.Binding][]*statement{}
	queue := slices.Collect(maps.Keys(names))
	add := func(s *statement) {
		for b := range s.binds {
			if !names[b] {
				names[b], queue = true, append(queue, b)
			}
		}
	}
	for _, s := range f.statements {
		if _, isDef := s.Stmt.(*syntax.Def); isDef || s.isAlias() {
			for b := range s.mentions {
				users[b] = append(users[b], s)
			}
			if s.readsStdin {
				add(s)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, s := range users[queue[0]] {
			add(s)
		}
	}
	return names
}
