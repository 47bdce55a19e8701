// Package script tells the rules in a file from the program that asks about them.
//
// The top level runs once for each set of params, and for commands that read no input.
// So what it does with the input, as in a call of main or under the __name__ guard, is
// moved into a function that only "grundy run" calls.
package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/python/syntax"
)

// Function is the name of the function that [Split] makes. No file can spell it.
const Function = "<script>"

// An Outline is what Split has learned of a file.
type Outline struct {
	Script    []syntax.Stmt // the body of Function, which the file defines if there is any
	CallsMain bool          // which calls main
	Read      []string      // the globals that the rules read as they are played, sorted
	Rules     []syntax.Stmt // of the top level, those that may bear on play

	// Moves has the globals that moves may reach, those that are built in too.
	Moves Names

	globals map[string]*syntax.Binding
}

// Line returns the line that first binds a global, or else 1.
func (o *Outline) Line(global string) int {
	if b := o.globals[global]; b != nil && len(b.Writes) > 0 {
		return b.Writes[0].Line
	}
	return 1
}

// HasMain reports whether the file defines main.
func (o *Outline) HasMain() bool {
	return o.globals["main"] != nil && len(o.globals["main"].Writes) > 0
}

// ParamHint says how to give the rules a global from main.
func ParamHint(global string) string {
	return fmt.Sprintf(`write %s = param("%s", default) at the top level, keep main's value under another name, and ask wins(position, %[2]s=…)`, global, strings.ToLower(global))
}

// Split moves the script out of a resolved file. An error is a *syntax.Error.
func Split(file *syntax.File) (_ *Outline, err error) {
	defer syntax.Catch(&err)
	f := index(file)
	script := f.script()
	played := f.reach(f.declared(script))
	needed := maps.Clone(played)
	maps.Copy(needed, f.named("param"))
	affects := f.affecting(needed, script)
	o := &Outline{Moves: f.reach(f.named("moves")), globals: file.Globals}
	f.affecting(o.Moves, script)

	var body []syntax.Stmt
	called, asked := f.named("main"), false
	for i, s := range f.statements {
		// What follows the script stays in order with it, unless the rules need it. After a
		// question it is too late to change them, which checkWrites or a pinned value will say.
		inOrder := o.Script != nil && s.runs() && !affects[i] || asked && !s.mayBeLate(o.CallsMain)
		if !script[i] && !inOrder {
			if body = append(body, s.Stmt); affects[i] {
				o.Rules = append(o.Rules, s.Stmt)
			}
			continue
		}
		uses := f.uses(s)
		o.Script = append(o.Script, s.Stmt)
		o.CallsMain = o.CallsMain || uses.meets(f.named("main"))
		asked = asked || uses.meets(f.builtIn(questions...))
		maps.Copy(called, s.mentions)
	}
	for b := range played {
		if len(b.Writes) > 0 {
			o.Read = append(o.Read, b.Name)
		}
	}
	slices.Sort(o.Read)
	if err := f.checkWrites(played, f.reach(called), o.Script); err != nil {
		return nil, err
	}
	if o.Script != nil {
		file.Body = slices.Concat(body, []syntax.Stmt{define(file, o.Script)})
	}
	return o, nil
}

// define returns a function of the given statements, whose names stay global.
func define(file *syntax.File, body []syntax.Stmt) *syntax.Def {
	name := &syntax.Name{Pos: body[0].Start(), ID: Function}
	name.Binding = &syntax.Binding{Name: Function, Writes: []*syntax.Name{name}}
	file.Globals[Function] = name.Binding
	return &syntax.Def{Function: &syntax.Function{Pos: name.Pos, Name: "<module>", Body: body}, Target: name}
}

// declared returns the globals through which the file declares its game. A script may have
// a variable of its own called start or legal.
func (f *file) declared(script []bool) Names {
	names, first := f.named("moves", "MISERE"), slices.Index(script, true)
	for b := range f.named("legal", "start") {
		if first < 0 || f.functions[b] || slices.ContainsFunc(f.statements[:first], func(s *statement) bool { return s.binds[b] }) {
			names[b] = true
		}
	}
	return names
}

// affecting reports which statements, outside the script, may bear on some globals. It
// adds to those the globals that such statements use.
func (f *file) affecting(needed Names, script []bool) []bool {
	affected := map[*syntax.Binding][]int{}
	for i, s := range f.statements {
		names := s.binds
		if s.mayChangeValues() || s.mentions.Has("param") {
			names = f.reach(s.mentions)
		}
		for b := range names {
			if !script[i] && (len(b.Writes) > 0 || b.Name == "param") {
				affected[b] = append(affected[b], i)
			}
		}
	}
	affects, queue := make([]bool, len(f.statements)), slices.Collect(maps.Keys(needed))
	for next := 0; next < len(queue); next++ {
		for _, i := range affected[queue[next]] {
			if affects[i] {
				continue
			}
			affects[i] = true
			for b := range f.statements[i].mentions {
				if !needed[b] {
					needed[b], queue = true, append(queue, b)
				}
			}
		}
	}
	return affects
}

// checkWrites refuses a program that gives a new value to a global which the rules read.
// They would go on seeing the old one.
func (f *file) checkWrites(played, asking Names, script []syntax.Stmt) (err error) {
	written := map[*syntax.Name]bool{}
	for b := range played {
		for _, name := range b.Writes {
			written[name] = true
		}
	}
	for _, s := range f.statements {
		if def, ok := s.Stmt.(*syntax.Def); ok && asking[def.Target.Binding] && !played[def.Target.Binding] {
			script = slices.Concat(script, def.Body)
		}
	}
	for _, s := range script {
		syntax.Walk(s, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Name); ok && written[name] && err == nil {
				err = f.rewritten(name)
			}
			return err == nil
		})
	}
	return err
}

func (f *file) rewritten(name *syntax.Name) *syntax.Error {
	e := &syntax.Error{Pos: name.Pos, Msg: "the rules read " + name.ID + ", so it cannot change once the file has run", Hint: ParamHint(name.ID)}
	switch {
	case f.functions[name.Binding]:
		e.Msg, e.Hint = name.ID+" is a function of the rules", "give this variable another name"
	case len(name.Binding.Writes) == 1:
		e.Msg = "the rules read " + name.ID + ", which is set only as the program runs"
		e.Hint = "set a constant at the top level; for a value from the input, " + e.Hint
	}
	return e
}
