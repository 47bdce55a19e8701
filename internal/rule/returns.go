package rule

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// returnLine finds the line at which a function gave a wrong result, or else
// returns that of its def. Starlark does not say where a call returned, so the
// call is made again in a copy of the file whose return statements say so.
func (in *interpreter) returnLine(thread *starlark.Thread, ask byte, args starlark.Tuple) int {
	const marker = "return" // no rule can use this name
	line := int(in.entries[ask].Position().Line)
	file, err := parse(in.source)
	if err != nil {
		return line
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		if s, ok := n.(*syntax.ReturnStmt); ok {
			if s.Result == nil {
				s.Result = &syntax.Ident{Name: "None", NamePos: s.Return}
			}
			s.Result = callOf(marker, s.Return, s.Result)
		}
		return true
	})
	names := builtins(func(args starlark.Tuple) (starlark.Value, error) { return in.param(args), nil })
	names[marker] = starlark.NewBuiltin(marker, func(thread *starlark.Thread, _ *starlark.Builtin, result starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		if thread.CallStackDepth() == 2 { // the function itself, and no helper
			line = int(thread.CallFrame(1).Pos.Line)
		}
		return result[0], nil
	})
	thread.Print = func(*starlark.Thread, string) {}
	if program, err := starlark.FileProgram(file, names.Has); err == nil {
		if globals, err := program.Init(thread, names); err == nil {
			_, _ = starlark.Call(thread, globals[entryName(ask)], args, nil) // the first call has the error to report
		}
	}
	return line
}
