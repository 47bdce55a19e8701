// Package migrate reads the rules that certificates of version 1 quote. They are in
// Starlark, and in the part of it that the prover of that version could translate. That
// differs from Python in a few ways, which are rewritten here.
package migrate

import (
	"slices"

	"github.com/grundy/grundy/internal/python/resolve"
	"github.com/grundy/grundy/internal/python/syntax"
)

// These give lists in Starlark, and a set keeps the order in which it was filled.
const prelude = `
def zip(*columns, _zip=zip): return list(_zip(*columns))
def enumerate(members, start=0, _enumerate=enumerate): return list(_enumerate(members, start))
def reversed(members, _reversed=reversed): return list(_reversed(list(members)))
def ` + orderedSet + `(members, _list=list, _range=range, _len=len):
    members = _list(members)
    return [members[i] for i in _range(_len(members)) if members[i] not in members[:i]]
`

const orderedSet = "_set_in_order"

// Parse returns the resolved tree of a Python file that has the same moves. Its
// functions take the numbers of a part one by one, however many they are. An error is a *syntax.Error.
func Parse(source string) (*syntax.File, error) {
	file, err := syntax.ParseMixedTabs(source)
	if err == nil {
		err = resolve.File(file)
	}
	if err != nil {
		return nil, err
	}
	adds := syntax.Contains(file, func(n syntax.Node) bool {
		method, ok := n.(*syntax.Attribute)
		return ok && method.Name == "add"
	})
	syntax.Walk(file, func(n syntax.Node) bool {
		for _, block := range blocksOf(n) {
			for i, s := range block {
				block[i] = withoutRepeatInPlace(s)
			}
		}
		if name, ok := n.(*syntax.Name); ok && name.Binding != nil && name.Binding.Owner == nil && slices.Contains([]string{"main", "input", "stdin"}, name.ID) {
			name.ID += "·" // or it would be taken for part of a script
		}
		if call, ok := n.(*syntax.Call); ok && !adds && isConstantSet(call) {
			call.Fn = &syntax.Name{Pos: call.Pos, ID: orderedSet}
		}
		return true
	})
	first, err := syntax.Parse(prelude)
	if err != nil {
		return nil, err
	}
	file.Body = append(first.Body, file.Body...)
	return file, resolve.File(file)
}

func blocksOf(n syntax.Node) [][]syntax.Stmt {
	switch n := n.(type) {
	case *syntax.File:
		return [][]syntax.Stmt{n.Body}
	case *syntax.Function:
		return [][]syntax.Stmt{n.Body}
	case *syntax.If:
		return [][]syntax.Stmt{n.Body, n.Else}
	case *syntax.For:
		return [][]syntax.Stmt{n.Body}
	case *syntax.While:
		return [][]syntax.Stmt{n.Body}
	}
	return nil
}

// withoutRepeatInPlace writes x *= y as x = x * y, since Starlark makes a new list.
func withoutRepeatInPlace(s syntax.Stmt) syntax.Stmt {
	update, ok := s.(*syntax.AugAssign)
	if !ok || update.Op != syntax.Mul {
		return s
	}
	name, ok := update.Target.(*syntax.Name)
	if !ok {
		return s
	}
	product := &syntax.Binary{Pos: name.Pos, Op: syntax.Mul, OpPos: name.Pos, X: &syntax.Name{Pos: name.Pos, ID: name.ID}, Y: update.Value}
	return &syntax.Assign{Pos: update.Pos, Targets: []syntax.Expr{name}, Value: product}
}

// isConstantSet reports whether a call makes a set that no position bears on. The order
// of any other was unknown to the prover too.
func isConstantSet(call *syntax.Call) bool {
	callee := syntax.BindingOf(call.Fn)
	if callee == nil || callee.Name != "set" || len(callee.Writes) > 0 || len(call.Args) != 1 {
		return false
	}
	return !syntax.Contains(call.Args[0], func(n syntax.Node) bool {
		variable := syntax.BindingOf(n)
		if variable == nil {
			return false
		}
		_, local := variable.Owner.(*syntax.Function)
		return local
	})
}
