package form

import "github.com/grundy/grundy/internal/math/expr"

// Fold is the form of a recurrence along a list. It starts with g = Empty and goes
// from the last item to the first, replacing g by Step at each item x. The variables of
// Step are the position's numbers, then x, then g.
type Fold struct {
	Shape
	Over  *expr.Expr // a list
	Empty int64
	Step  Formula
}

// Kind implements game.Form.
func (*Fold) Kind() string { return "fold" }

// TreeFold is the form of a recurrence up a rooted tree. Step gives the result of a
// vertex, with the results of its children, in increasing order, as list 0.
type TreeFold struct {
	Shape
	Step Formula
}

// Kind implements game.Form.
func (*TreeFold) Kind() string { return "tree" }
