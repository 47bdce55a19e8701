// Package slip finds what is good Python, but would silently define another game than
// its author means. Each slip is an error with a hint.
package slip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/phrase"
	"github.com/grundy/grundy/internal/python/syntax"
)

const setting = "MISERE"

// Check returns the first slip that the text of a resolved file shows, as a *syntax.Error, or nil.
func Check(file *syntax.File) (err error) {
	defer syntax.Catch(&err)
	m := mentions{}
	syntax.Walk(file, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			m[name.Binding]++
		}
		return true
	})
	m.check(file, file, false)
	return nil
}

func (m mentions) check(file *syntax.File, n syntax.Node, inFunction bool) {
	switch n := n.(type) {
	case *syntax.Function:
		inFunction = true
	case *syntax.Def:
		if !inFunction {
			m.checkLetterCase(file, n.Target)
		}
	case *syntax.Binary:
		checkCaret(n)
	case *syntax.Compare:
		for i, op := range n.Ops {
			if op == syntax.Eq || op == syntax.Ne {
				checkEquality(n.Operands[i], n.Operands[i+1])
				checkEquality(n.Operands[i+1], n.Operands[i])
			}
		}
	case *syntax.Assign:
		for _, target := range n.Targets {
			syntax.TargetNames(target, func(name *syntax.Name) { m.checkSetting(name, inFunction) })
		}
	}
	syntax.Children(n, func(child syntax.Node) { m.check(file, child, inFunction) })
}

func checkCaret(e *syntax.Binary) {
	isBase := func(token string) bool { return token == "2" || token == "10" }
	if e.Op == syntax.BitXor && (isBase(e.Before) || isBase(e.After)) {
		panic(&syntax.Error{Pos: e.OpPos, Msg: "^ is XOR, not a power", Hint: "write ** for a power, as in 10**9; for XOR, put spaces around the ^"})
	}
}

// checkEquality refuses a comparison that never holds, such as a == reversed(a).
func checkEquality(x, y syntax.Expr) {
	call, ok := x.(*syntax.Call)
	if !ok {
		return
	}
	callee := syntax.BindingOf(call.Fn)
	if callee == nil || callee.Owner != nil || len(callee.Writes) > 0 {
		return
	}
	switch _, text := y.(*syntax.String); {
	case slices.Contains([]string{"reversed", "zip", "enumerate", "map", "filter"}, callee.Name):
		panic(&syntax.Error{Pos: call.Pos, Msg: callee.Name + " gives an iterator, which equals nothing else", Hint: "put list(…) or tuple(…) round it"})
	case callee.Name == "type" && text:
		panic(&syntax.Error{Pos: call.Pos, Msg: "a type never equals a string", Hint: "use isinstance, as in isinstance(x, int)"})
	}
}

func (m mentions) checkSetting(name *syntax.Name, inFunction bool) {
	hint := "write " + setting + " = True at the top level, outside every function"
	switch {
	case name.ID == setting && inFunction:
		panic(&syntax.Error{Pos: name.Pos, Msg: setting + " has no effect inside a function", Hint: hint})
	case name.ID != setting && resembles(name.ID) && !m.isRead(name.Binding):
		panic(&syntax.Error{Pos: name.Pos, Msg: fmt.Sprintf("%s has no effect", name.ID), Hint: "for misère play, " + hint})
	}
}

// checkLetterCase refuses a function such as Legal that nothing calls.
func (m mentions) checkLetterCase(file *syntax.File, name *syntax.Name) {
	meant := strings.ToLower(name.ID)
	if (meant == "legal" || meant == "start") && file.Globals[meant] == nil && !m.isRead(name.Binding) {
		panic(&syntax.Error{Pos: name.Pos, Msg: name.ID + " has no effect", Hint: "name it " + meant})
	}
}

func resembles(name string) bool {
	const mostEdits = 2 // one letter changed, or two swapped
	name = strings.NewReplacer("È", "E", "É", "E").Replace(strings.ToUpper(name))
	return strings.Contains(name, "MISER") || len(name) < 2*len(setting) && phrase.Edits(name, setting) <= mostEdits
}

// mentions counts the names of each variable.
type mentions map[*syntax.Binding]int

func (m mentions) isRead(variable *syntax.Binding) bool { return m[variable] > len(variable.Writes) }
