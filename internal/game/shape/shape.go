// Package shape is a part of any shape as plain data: a number, a string, None, a
// truth value, a tuple or a set, nested freely.
//
// A [Value] is the tree. Its code is a canonical string of bytes, from which come
// its form as a game.Part and its key in a search, and its literal is what a user types.
package shape

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// MaxDepth is how deeply tuples and sets may nest.
const MaxDepth = 5000

// A Kind is the type of a value.
type Kind uint8

// The kinds, in the order in which they sort, except that None comes after the numbers, as in
// the evaluator. A truth value sorts as its number.
const (
	None Kind = iota
	Number
	Truth
	String
	Tuple
	Set
)

// A Value is never changed once it is made. The zero Value is None.
type Value struct {
	Kind    Kind
	Int     int64    // a Number that fits a machine word; 0 or 1 for a Truth
	Long    *big.Int // any other Number
	Text    string   // a String
	Members []Value  // of a Tuple; of a Set they are distinct and ascending
}

// Int returns a number.
func Int(n int64) Value { return Value{Kind: Number, Int: n} }

// Big returns a number of any size.
func Big(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Value{Kind: Number, Long: n}
}

// Bool returns a truth value.
func Bool(b bool) Value {
	if b {
		return Value{Kind: Truth, Int: 1}
	}
	return Value{Kind: Truth}
}

// Text returns a string.
func Text(s string) Value { return Value{Kind: String, Text: s} }

// TupleOf returns a tuple, which keeps the slice.
func TupleOf(members ...Value) Value { return Value{Kind: Tuple, Members: members} }

// SetOf returns a set, which sorts and keeps the slice.
func SetOf(members ...Value) Value {
	slices.SortStableFunc(members, Compare)
	return Value{Kind: Set, Members: slices.CompactFunc(members, Equal)}
}

// IsNumber reports whether v is a number or a truth value.
func (v Value) IsNumber() bool { return v.Kind == Number || v.Kind == Truth }

// Number returns the number that v is, which the caller must not change.
func (v Value) Number() *big.Int {
	if v.Long != nil {
		return v.Long
	}
	return big.NewInt(v.Int)
}

func (v Value) below0() bool { return v.Int < 0 || v.Long != nil && v.Long.Sign() < 0 }

// Negative reports whether v is a negative number, or a tuple of numbers that has
// one. None counts as a number here. Such a value is no part of any game.
func (v Value) Negative() bool {
	if v.Kind != Tuple {
		return v.below0()
	}
	return slices.ContainsFunc(v.Members, Value.below0) &&
		!slices.ContainsFunc(v.Members, func(m Value) bool { return m.Kind > Truth })
}

// Equal is Python's ==, so True equals 1.
func Equal(a, b Value) bool { return Compare(a, b) == 0 }

// Compare is a total order that agrees with Python's wherever that has an answer.
func Compare(a, b Value) int {
	switch {
	case a.IsNumber() && b.IsNumber() && a.Long == nil && b.Long == nil:
		return cmp.Compare(a.Int, b.Int)
	case a.IsNumber() && b.IsNumber():
		return a.Number().Cmp(b.Number())
	case a.IsNumber() != b.IsNumber() && min(a.Kind, b.Kind) == None:
		return cmp.Compare(b.Kind, a.Kind)
	case a.Kind != b.Kind:
		return cmp.Compare(a.Kind, b.Kind)
	case a.Kind == String:
		return strings.Compare(a.Text, b.Text)
	case a.Kind == Set && len(a.Members) != len(b.Members):
		return cmp.Compare(len(a.Members), len(b.Members)) // so a subset comes before its superset
	}
	return slices.CompareFunc(a.Members, b.Members, Compare)
}
