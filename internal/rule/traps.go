package rule

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/rule/clause"
)

// This file makes errors of the slips that would silently define another game.

// checkSpelling refuses a name such as misere or Legal that the file never uses.
func checkSpelling(file *syntax.File) error {
	uses := map[string]int{}
	syntax.Walk(file, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Ident); ok {
			uses[name.Name]++
		}
		return true
	})
	for _, s := range file.Stmts {
		var name syntax.Node
		var expected []string
		switch s := s.(type) {
		case *syntax.DefStmt:
			name, expected = s.Name, []string{"legal", "start"}
		case *syntax.AssignStmt:
			name, expected = s.LHS, []string{"MISERE"}
		}
		for _, want := range expected {
			if name, ok := name.(*syntax.Ident); ok && uses[want] == 0 && uses[name.Name] == 1 &&
				strings.EqualFold(strings.NewReplacer("è", "e", "È", "E").Replace(name.Name), want) {
				return &Error{File: file.Path, Line: int(name.NamePos.Line), Message: name.Name + " has no effect; expected " + want}
			}
		}
	}
	return nil
}

// equalName is what a guarded comparison calls. No rule can use this name.
const equalName = "=="

// guardEqualities makes True == 1 an error. It is true in Python and false in
// Starlark. A comparison that may be of a truth value, x == y, becomes
// equal(x, y) == True; all others keep their speed.
func guardEqualities(file *syntax.File) {
	truths := map[string]bool{"True": true, "False": true}
	var mayBeTruth func(e syntax.Expr) bool
	mayBeTruth = func(e syntax.Expr) bool {
		switch e := e.(type) {
		case *syntax.ParenExpr:
			return mayBeTruth(e.X)
		case *syntax.Ident:
			return truths[e.Name]
		case *syntax.UnaryExpr:
			return e.Op == syntax.NOT
		case *syntax.BinaryExpr:
			_, arithmetic := clause.Operator(e.Op)
			return !arithmetic
		case *syntax.CallExpr, *syntax.IndexExpr, *syntax.CondExpr:
			return true
		}
		return false
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		if s, ok := n.(*syntax.AssignStmt); ok && mayBeTruth(s.RHS) {
			if name, ok := s.LHS.(*syntax.Ident); ok {
				truths[name.Name] = true
			}
		}
		return true
	})
	syntax.Walk(file, func(n syntax.Node) bool {
		if e, ok := n.(*syntax.BinaryExpr); ok && (e.Op == syntax.EQL || e.Op == syntax.NEQ) && (mayBeTruth(e.X) || mayBeTruth(e.Y)) {
			e.X, e.Y = callOf(equalName, e.OpPos, e.X, e.Y), &syntax.Ident{Name: "True", NamePos: e.OpPos}
		}
		return true
	})
}

func callOf(name string, at syntax.Position, args ...syntax.Expr) *syntax.CallExpr {
	return &syntax.CallExpr{Fn: &syntax.Ident{Name: name, NamePos: at}, Lparen: at, Args: args, Rparen: at}
}

func equal(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if x, y := args[0].Type(), args[1].Type(); x == "bool" && y == "int" || x == "int" && y == "bool" {
		return nil, errors.New("a bool is compared with an int")
	}
	same, err := starlark.Equal(args[0], args[1])
	return starlark.Bool(same), err
}
