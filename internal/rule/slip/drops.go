package slip

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// A Drop is a slip that shows only when an option is dropped for a negative number. The
// text cannot tell, because in a part that is not all numbers such a number is kept.
type Drop struct {
	Index   int      // of the number in its part; a negative one counts from the end
	Literal *big.Int // what that number is; nil for any negative number
	Err     *syntax.Error
}

// Drops are the drops that a rule may have.
type Drops []Drop

// DropsOf reads the text of moves. Most rules have none.
func DropsOf(moves *syntax.Function, hasLegal bool) (drops Drops) {
	for _, s := range moves.Body {
		if !hasLegal {
			drops = append(drops, overshoots(moves, s)...)
		}
		syntax.Walk(s, func(n syntax.Node) bool {
			for _, option := range optionsIn(n, moves) {
				drops = append(drops, markers(option, true, true)...)
			}
			_, inner := n.(*syntax.Function)
			return !inner
		})
	}
	return drops
}

// Place returns where the number is in a part of some width, or false if it has none there.
func (d Drop) Place(width int) (int, bool) {
	if d.Index < 0 {
		return d.Index + width, d.Index+width >= 0
	}
	return d.Index, d.Index < width
}

// Explain returns the slip that dropping a part of these numbers shows, or nil.
func (drops Drops) Explain(numbers []*big.Int) *syntax.Error {
	for _, d := range drops {
		if i, ok := d.Place(len(numbers)); ok && numbers[i].Sign() < 0 && (d.Literal == nil || d.Literal.Cmp(numbers[i]) == 0) {
			return d.Err
		}
	}
	return nil
}

// optionsIn returns the expressions that a node of moves offers as options. A list of
// directions, such as [(-1, 0), (0, -1)], is not returned, and so has none.
func optionsIn(n syntax.Node, moves *syntax.Function) []syntax.Expr {
	switch n := n.(type) {
	case *syntax.Return:
		return membersOf(n.X)
	case *syntax.Yield:
		if n.From {
			return membersOf(n.X)
		}
		return []syntax.Expr{n.X}
	case *syntax.Assign:
		if isReturned(n.Targets[0], moves) {
			return membersOf(n.Value)
		}
	case *syntax.AugAssign:
		if isReturned(n.Target, moves) {
			return membersOf(n.Value)
		}
	case *syntax.Call:
		method, ok := n.Fn.(*syntax.Attribute)
		if !ok || len(n.Args) != 1 || !isReturned(method.X, moves) {
			return nil
		} else if method.Name == "append" || method.Name == "add" {
			return n.Args
		}
		return membersOf(n.Args[0])
	}
	return nil
}

func isReturned(e syntax.Expr, moves *syntax.Function) bool {
	return syntax.BindingOf(e) != nil && syntax.Contains(moves, func(n syntax.Node) bool {
		result, ok := n.(*syntax.Return)
		return ok && syntax.BindingOf(result.X) == syntax.BindingOf(e)
	})
}

// membersOf returns those that the text of a collection shows.
func membersOf(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.List:
		return e.Elems
	case *syntax.Set:
		return e.Elems
	case *syntax.Comprehension:
		return []syntax.Expr{e.Elem}
	case *syntax.Cond:
		return slices.Concat(membersOf(e.Then), membersOf(e.Else))
	case *syntax.Binary:
		return slices.Concat(membersOf(e.X), membersOf(e.Y))
	}
	return nil
}

// markers returns the negative literals in a tuple that begins an option, or ends it.
func markers(e syntax.Expr, begins, ends bool) (drops Drops) {
	switch e := e.(type) {
	case *syntax.Cond:
		return append(markers(e.Then, begins, ends), markers(e.Else, begins, ends)...)
	case *syntax.Binary:
		if e.Op == syntax.Add {
			return append(markers(e.X, begins, false), markers(e.Y, false, ends)...)
		}
	case *syntax.Call:
		if callee := syntax.BindingOf(e.Fn); callee != nil && callee.Name == "parts" {
			for _, part := range e.Args {
				drops = append(drops, markers(part, true, true)...)
			}
		}
	case *syntax.Tuple:
		for i, member := range e.Elems {
			switch {
			case begins && !slices.ContainsFunc(e.Elems[:i], isStarred):
				drops = append(drops, marker(member, i)...)
			case ends && !slices.ContainsFunc(e.Elems[i:], isStarred):
				drops = append(drops, marker(member, i-len(e.Elems))...)
			}
		}
	}
	return drops
}

func isStarred(e syntax.Expr) bool {
	_, is := e.(*syntax.Starred)
	return is
}

func marker(member syntax.Expr, index int) Drops {
	switch e := member.(type) {
	case *syntax.Cond:
		return append(marker(e.Then, index), marker(e.Else, index)...)
	case *syntax.Unary:
		if size, ok := e.X.(*syntax.Int); ok && e.Op == syntax.Sub && size.Value.Sign() > 0 {
			literal := new(big.Int).Neg(size.Value)
			return Drops{{index, literal, &syntax.Error{Pos: e.Pos,
				Msg:  fmt.Sprintf("an option with %s in it is no move, because it has a negative number", literal),
				Hint: "write None to mark that there is nothing"}}}
		}
	}
	return nil
}

// overshoots returns a drop for each number n on which a statement ends play by n <= 0.
func overshoots(moves *syntax.Function, s syntax.Stmt) (drops Drops) {
	var ends func(cond syntax.Expr)
	ends = func(cond syntax.Expr) {
		if either, ok := cond.(*syntax.Binary); ok && either.Op == syntax.Or {
			ends(either.X)
			ends(either.Y)
		} else if name, ok := notPositive(cond).(*syntax.Name); ok && placeOf(moves, name.Binding) >= 0 {
			drops = append(drops, Drop{placeOf(moves, name.Binding), nil, &syntax.Error{Pos: cond.Start(),
				Msg:  fmt.Sprintf("play ends at %s <= 0, but an option in which %[1]s is negative is no move", name.ID),
				Hint: fmt.Sprintf("if a move may overshoot, offer max(0, …) in its place; if it may not, end play at %s == 0", name.ID)}})
		}
	}
	switch s := s.(type) {
	case *syntax.If:
		if result, ok := s.Body[0].(*syntax.Return); ok && isEmpty(result.X) {
			ends(s.Cond)
		}
		if len(s.Else) == 1 {
			drops = append(drops, overshoots(moves, s.Else[0])...)
		}
	case *syntax.Return:
		if choice, ok := s.X.(*syntax.Cond); ok && isEmpty(choice.Then) {
			ends(choice.If)
		}
	}
	return drops
}

// notPositive returns x if a condition is x <= 0 or 0 >= x.
func notPositive(cond syntax.Expr) syntax.Expr {
	switch test, ok := cond.(*syntax.Compare); {
	case !ok || len(test.Ops) != 1:
	case test.Ops[0] == syntax.Le && syntax.IsInt(test.Operands[1], 0):
		return test.Operands[0]
	case test.Ops[0] == syntax.Ge && syntax.IsInt(test.Operands[0], 0):
		return test.Operands[1]
	}
	return nil
}

func isEmpty(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.List:
		return len(e.Elems) == 0
	case *syntax.Tuple:
		return len(e.Elems) == 0
	case *syntax.Call:
		callee := syntax.BindingOf(e.Fn)
		return len(e.Args) == 0 && callee != nil && (callee.Name == "set" || callee.Name == "list")
	}
	return e == nil
}

// placeOf returns which number of the state a variable is, as a parameter or unpacked
// from the only one; or -1.
func placeOf(moves *syntax.Function, variable *syntax.Binding) int {
	if len(variable.Writes) != 1 {
		return -1
	}
	for _, s := range moves.Body {
		if assign, ok := s.(*syntax.Assign); ok && len(moves.Params) == 1 && syntax.BindingOf(assign.Value) == moves.Params[0].Name.Binding {
			if names, ok := assign.Targets[0].(*syntax.Tuple); ok && !slices.ContainsFunc(names.Elems, isStarred) {
				return slices.IndexFunc(names.Elems, func(e syntax.Expr) bool { return syntax.BindingOf(e) == variable })
			}
		}
	}
	return slices.IndexFunc(moves.Params, func(p *syntax.Param) bool { return p.Name.Binding == variable && p.Default == nil })
}
