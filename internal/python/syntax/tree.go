// Package syntax reads the subset of Python 3.11 that rule files are written in. [Parse] gives a tree, which package
// resolve completes by tying each name to its [Binding]. A construct outside the subset is an [Error] that names it.
package syntax

import "math/big"

// A Pos is a place in the source. Lines and columns count from 1, and a column is one character.
type Pos struct{ Line, Col int }

// Start returns p itself, so that a node which embeds a Pos is a [Node].
func (p Pos) Start() Pos { return p }

// A Node is any part of the tree. Start is where its text starts.
type Node interface{ Start() Pos }

// An Expr is an expression. Parentheses leave no node.
type Expr interface {
	Node
	expr()
}

// An Op is an operator, as it is written.
type Op string

// The operators.
const (
	Add      Op = "+"
	Sub      Op = "-"
	Mul      Op = "*"
	Div      Op = "/"
	FloorDiv Op = "//"
	Mod      Op = "%"
	Pow      Op = "**"
	Shl      Op = "<<"
	Shr      Op = ">>"
	BitAnd   Op = "&"
	BitOr    Op = "|"
	BitXor   Op = "^"
	Invert   Op = "~"
	Not      Op = "not"
	And      Op = "and"
	Or       Op = "or"
	Eq       Op = "=="
	Ne       Op = "!="
	Lt       Op = "<"
	Le       Op = "<="
	Gt       Op = ">"
	Ge       Op = ">="
	In       Op = "in"
	NotIn    Op = "not in"
	Is       Op = "is"
	IsNot    Op = "is not"
)

type (
	// A Name is a variable, wherever it is read, written or declared.
	Name struct {
		Pos
		ID      string
		Binding *Binding // set by package resolve
	}
	// An Int is a whole number. It is never negative: -1 is a [Unary].
	Int struct {
		Pos
		Value *big.Int
	}
	// A Float is a number with a point or an exponent.
	Float struct {
		Pos
		Value float64
	}
	// A String is one or more adjacent literals of text, or of bytes.
	String struct {
		Pos
		Value string
		Bytes bool
	}
	// A Bool is True or False.
	Bool struct {
		Pos
		Value bool
	}
	// None is None.
	None struct{ Pos }
	// An Ellipsis is three dots, as in a type hint.
	Ellipsis struct{ Pos }
	// An FString joins its parts, each a *String or a *Field.
	FString struct {
		Pos
		Parts []Expr
	}
	// A Field is {X!Conversion:Spec} in an f-string.
	Field struct {
		Pos
		X          Expr
		Conversion byte     // 'r', 's', 'a' or 0
		Spec       *FString // or nil
	}
	// A Tuple is a, b with or without parentheses. As in a List or a Set, a member may be *Starred.
	Tuple struct {
		Pos
		Elems []Expr
	}
	// A List is [a, b].
	List struct {
		Pos
		Elems []Expr
	}
	// A Set is {a, b}.
	Set struct {
		Pos
		Elems []Expr
	}
	// A Dict is {k: v}. A nil key stands for **v.
	Dict struct {
		Pos
		Keys, Values []Expr
	}
	// A Comprehension is Elem, or Elem: Value for a dict, followed by its for clauses.
	Comprehension struct {
		Pos
		Kind        ComprehensionKind
		Elem, Value Expr
		Clauses     []*Clause
	}
	// A Clause is "for Target in Iter", with the conditions that follow it.
	Clause struct {
		Pos
		Target, Iter Expr
		Ifs          []Expr
	}
	// A Unary is Add, Sub, Invert or Not, applied to X.
	Unary struct {
		Pos
		Op Op
		X  Expr
	}
	// A Binary is arithmetic, a bitwise operation, And or Or.
	Binary struct {
		Pos
		Op    Op
		OpPos Pos
		X, Y  Expr
		// Before and After are the tokens that touch the operator with no space between, or "": "2" and "k" in 2^k.
		Before, After string
	}
	// A Compare is Operands[0] Ops[0] Operands[1] Ops[1] Operands[2] and so on.
	Compare struct {
		Pos
		Operands []Expr
		Ops      []Op
	}
	// A Cond is "Then if If else Else".
	Cond struct {
		Pos
		If, Then, Else Expr
	}
	// A Lambda is a function whose body is one *Return.
	Lambda struct{ *Function }
	// A Call is Fn(Args, Keywords). An argument may be *Starred.
	Call struct {
		Pos
		Fn       Expr
		Args     []Expr
		Keywords []*Keyword
	}
	// A Keyword is Name=Value in a call, or **Value if Name is empty.
	Keyword struct {
		Pos
		Name  string
		Value Expr
	}
	// An Attribute is X.Name.
	Attribute struct {
		Pos
		X    Expr
		Name string
	}
	// An Index is X[Index], where Index may be a *Slice.
	Index struct {
		Pos
		X, Index Expr
	}
	// A Slice is Lo:Hi:Step, any of which may be nil.
	Slice struct {
		Pos
		Lo, Hi, Step Expr
	}
	// A Starred is *X.
	Starred struct {
		Pos
		X Expr
	}
	// A Walrus is Target := Value.
	Walrus struct {
		Pos
		Target *Name
		Value  Expr
	}
	// A Yield is "yield X" or "yield from X". X may be nil.
	Yield struct {
		Pos
		X    Expr
		From bool
	}
)

// A ComprehensionKind says what a comprehension makes.
type ComprehensionKind int

// The kinds of comprehension.
const (
	ListComp ComprehensionKind = iota
	SetComp
	DictComp
	Generator
)

func (*Name) expr()          {}
func (*Int) expr()           {}
func (*Float) expr()         {}
func (*String) expr()        {}
func (*Bool) expr()          {}
func (*None) expr()          {}
func (*Ellipsis) expr()      {}
func (*FString) expr()       {}
func (*Field) expr()         {}
func (*Tuple) expr()         {}
func (*List) expr()          {}
func (*Set) expr()           {}
func (*Dict) expr()          {}
func (*Comprehension) expr() {}
func (*Unary) expr()         {}
func (*Binary) expr()        {}
func (*Compare) expr()       {}
func (*Cond) expr()          {}
func (*Lambda) expr()        {}
func (*Call) expr()          {}
func (*Attribute) expr()     {}
func (*Index) expr()         {}
func (*Slice) expr()         {}
func (*Starred) expr()       {}
func (*Walrus) expr()        {}
func (*Yield) expr()         {}
