package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// A value is what an expression is, for every position at once: an *Expr, a *tuple, a
// *list, a *Set (a range), a *split, a *choice, a *function, a builtin, a method, a
// string, a float64, none, or one of the few that serve a single idiom.
type value any

type (
	none    struct{}
	unknown struct{} // nothing can be done with it
	tuple   struct{ values []value }
	builtin string // a function or a module, by its full name
	method  struct {
		of   value
		name string
	}
)

// A split is the result of parts or copies.
type split struct {
	parts  []value
	copies *expr.Expr // nil means once
}

// A choice is one of two values that are not alike enough to merge.
type choice struct {
	cond    *expr.Expr
	yes, no value
}

// A list is a collection whose members may depend on the position.
type list struct {
	kind   kind
	items  []item
	born   []*scope // where it was made
	within []*scope // the guards under which alone its items are right
	number int      // counting the lists that were made before
	frozen bool     // it is global, or others may have seen it
	busy   int      // loops that are running over it
	watch  *watch   // of an iterator
}

// A kind is a type of collection.
type kind uint8

const (
	other kind = iota
	aList
	aTuple
	aSet
	aFrozenSet
	anIterator
	aText
	aRange // of exponents, which can only be looped over
)

func kindNamed(name string) kind {
	switch name {
	case "list":
		return aList
	case "tuple":
		return aTuple
	case "set":
		return aSet
	case "frozenset":
		return aFrozenSet
	}
	return other
}

// kindOf returns the kind that v has at every position, or other.
func (t *translator) kindOf(v value) kind {
	t.spend(1)
	switch v := v.(type) {
	case *tuple:
		return aTuple
	case string, letter:
		return aText
	case *list:
		return v.kind
	case *choice:
		if kind := t.kindOf(v.yes); kind == t.kindOf(v.no) {
			return kind
		}
	}
	return other
}

// mayBe reports whether v is of one of some kinds at some position.
func (t *translator) mayBe(v value, kinds ...kind) bool {
	if c, ok := v.(*choice); ok {
		return t.mayBe(c.yes, kinds...) || t.mayBe(c.no, kinds...)
	}
	return slices.Contains(kinds, t.kindOf(v))
}

// An item is in its list once for each way through its path.
type item struct {
	path  []*scope
	value value
}

// A scope is a guard or a loop that code runs under. One that is neither stands
// for an unknown order and number of repeats, as after set or sorted.
type scope struct {
	guard *expr.Expr
	loop  *For

	// These say that only the order is unknown, and why.
	sorts, shuffles bool

	// What repeats may not both read and change a list from outside: one turn
	// would depend on the others.
	read, changed []*list
}

// merge returns the value that is yes where cond holds, and no elsewhere.
func (t *translator) merge(cond *expr.Expr, yes, no value) value {
	t.spend(1)
	if yes == no {
		return yes
	}
	switch yes := yes.(type) {
	case *expr.Expr:
		if no, ok := no.(*expr.Expr); ok && yes.IsCondition() == no.IsCondition() {
			return choose(cond, yes, no)
		}
	case *tuple:
		if no, ok := no.(*tuple); ok && len(yes.values) == len(no.values) {
			merged := &tuple{}
			for i := range yes.values {
				merged.values = append(merged.values, t.merge(cond, yes.values[i], no.values[i]))
			}
			return merged
		}
	}
	return &choice{cond, yes, no}
}

func (t *translator) bounded(e *expr.Expr) *expr.Expr {
	if e.Size > expr.Largest {
		t.outside("an expression that is too large to translate")
	}
	return e
}

// integer returns v as a number, in which True is 1.
func (t *translator) integer(v value) *expr.Expr {
	return t.spread(v, func(v value) value {
		e, ok := v.(*expr.Expr)
		if !ok {
			t.outside("something else where an integer is needed")
		} else if e.IsCondition() {
			e = choose(e, expr.Int(1), expr.Int(0))
		}
		return t.bounded(e)
	}).(*expr.Expr)
}

func (t *translator) integers(values []value) []*expr.Expr {
	numbers := make([]*expr.Expr, len(values))
	for i, v := range values {
		numbers[i] = t.integer(v)
	}
	return numbers
}

// index returns a small integer that does not depend on the position.
func (t *translator) index(v value) int {
	e := t.integer(v)
	if e.Op != expr.Const || e.Value.BitLen() > 30 {
		t.outside("an index or a count that depends on the position")
	}
	return int(e.Value.Int64())
}

func (t *translator) truth(v value) *expr.Expr {
	return t.spread(v, func(v value) value {
		switch v := v.(type) {
		case *expr.Expr:
			if v.IsCondition() {
				return v
			}
			return not(equal(v, expr.Int(0)))
		case none:
			return expr.Truth(false)
		case string:
			return expr.Truth(v != "")
		case *tuple, *list, *Set, letter:
			if t.kindOf(v) == anIterator {
				return expr.Truth(true)
			} else if row := t.rowOf(v); row != nil {
				return less(expr.Int(0), t.lengthOf(row))
			}
			return t.exists(v, func(value) *expr.Expr { return expr.Truth(true) })
		}
		return t.outside("a condition that is no number, list or comparison")
	}).(*expr.Expr)
}

// numberOf returns v if it is an integer, and no truth value.
func numberOf(v value) (*expr.Expr, bool) {
	e, ok := v.(*expr.Expr)
	return e, ok && !e.IsCondition()
}
