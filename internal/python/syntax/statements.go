package syntax

// A File is a whole program.
type File struct {
	Pos
	Body []Stmt
	// Globals has every name that is local to no function: those that the file binds, and those that it only reads,
	// which are built in, come from "import *" or are undefined. It is set by package resolve.
	Globals map[string]*Binding
}

// A Binding is one variable. Every [Name] that means it has the same pointer, in inner functions too.
type Binding struct {
	Name string
	// Owner is the *Function or the *Comprehension that the variable is local to, or nil for a global.
	Owner Node
	// Writes lists the places that bind or delete the variable. A built-in name has none.
	Writes []*Name
}

// A Function is what def and lambda have in common.
type Function struct {
	Pos
	Name      string // "<lambda>" for a lambda
	Params    []*Param
	Body      []Stmt
	Generator bool // whether the body has a yield
}

// A Param is a parameter. Default and Hint may be nil. A hint is never evaluated, resolved or walked.
type Param struct {
	Name          *Name
	Kind          ParamKind
	Default, Hint Expr
}

// A ParamKind says how a parameter gets its argument. A function's parameters are in this order.
type ParamKind int

// The kinds of parameter.
const (
	PositionalOnly ParamKind = iota // before a /
	Plain
	Rest        // *args
	KeywordOnly // after a *
	KeywordRest // **kwargs
)

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

type (
	// An ExprStmt is an expression on its own, such as a call, a yield or a docstring.
	ExprStmt struct {
		Pos
		X Expr
	}
	// An Assign is Targets[0] = Targets[1] = Value. A target is a *Name, an *Index, or a *Tuple or *List of targets,
	// one of which may be *Starred.
	Assign struct {
		Pos
		Targets []Expr
		Value   Expr
		Hint    Expr // or nil; like a parameter's, it is never walked
	}
	// An AugAssign is Target Op= Value.
	AugAssign struct {
		Pos
		Op            Op
		Target, Value Expr
	}
	// A Declare is a type hint with no value, which only makes the name local.
	Declare struct {
		Pos
		Name *Name
	}
	// A Def defines a function.
	Def struct {
		*Function
		Target     *Name
		Decorators []Expr
		Returns    Expr // the hint, or nil
	}
	// A Return has a nil X if it gives no value.
	Return struct {
		Pos
		X Expr
	}
	// An If has an elif as the only statement of Else.
	If struct {
		Pos
		Cond       Expr
		Body, Else []Stmt
	}
	// A While is a loop. Else runs unless the loop is left by break.
	While struct {
		Pos
		Cond       Expr
		Body, Else []Stmt
	}
	// A For is a loop. Else runs unless the loop is left by break.
	For struct {
		Pos
		Target, Iter Expr
		Body, Else   []Stmt
	}
	// Break is break.
	Break struct{ Pos }
	// Continue is continue.
	Continue struct{ Pos }
	// Pass is pass.
	Pass struct{ Pos }
	// A Del deletes each *Name or *Index.
	Del struct {
		Pos
		Targets []Expr
	}
	// An Assert has a nil Message if there is none.
	Assert struct {
		Pos
		Cond, Message Expr
	}
	// A Raise is "raise X from Cause". Either may be nil.
	Raise struct {
		Pos
		X, Cause Expr
	}
	// A Try is try with its except, else and finally clauses.
	Try struct {
		Pos
		Body          []Stmt
		Handlers      []*Handler
		Else, Finally []Stmt
	}
	// A Handler is "except Type as Name". Either may be nil.
	Handler struct {
		Pos
		Type Expr
		Name *Name
		Body []Stmt
	}
	// A Global is global, or nonlocal.
	Global struct {
		Pos
		Names    []*Name
		Nonlocal bool
	}
	// An Import binds Target to Module, or to its Member if there is one. A statement that imports several names
	// is one Import for each. In "from m import *" Member is "*" and Target is nil.
	Import struct {
		Pos
		Module, Member string
		Target         *Name
	}
)

func (*ExprStmt) stmt()  {}
func (*Assign) stmt()    {}
func (*AugAssign) stmt() {}
func (*Declare) stmt()   {}
func (*Def) stmt()       {}
func (*Return) stmt()    {}
func (*If) stmt()        {}
func (*While) stmt()     {}
func (*For) stmt()       {}
func (*Break) stmt()     {}
func (*Continue) stmt()  {}
func (*Pass) stmt()      {}
func (*Del) stmt()       {}
func (*Assert) stmt()    {}
func (*Raise) stmt()     {}
func (*Try) stmt()       {}
func (*Global) stmt()    {}
func (*Import) stmt()    {}
