package syntax

// Walk calls visit on n and, if that returns true, walks each child of n. The tree of a parsed file is at most
// [MaxDepth] deep, so recursion over it is safe.
func Walk(n Node, visit func(Node) bool) {
	if visit(n) {
		Children(n, func(child Node) { Walk(child, visit) })
	}
}

// Children calls f on each child of n. The *Function of a def or a lambda is a node of its own, whose children are
// the parameters' names and the body. The defaults belong to the def or the lambda, since they are evaluated there.
func Children(n Node, f func(Node)) {
	exprs := func(xs ...Expr) {
		for _, x := range xs {
			if x != nil {
				f(x)
			}
		}
	}
	blocks := func(blocks ...[]Stmt) {
		for _, block := range blocks {
			for _, s := range block {
				f(s)
			}
		}
	}
	names := func(names ...*Name) {
		for _, name := range names {
			if name != nil {
				f(name)
			}
		}
	}
	function := func(fn *Function) {
		for _, p := range fn.Params {
			exprs(p.Default)
		}
		f(fn)
	}
	switch n := n.(type) {
	case *File:
		blocks(n.Body)
	case *Function:
		for _, p := range n.Params {
			f(p.Name)
		}
		blocks(n.Body)
	case *FString:
		exprs(n.Parts...)
	case *Field:
		f(n.X)
		if n.Spec != nil {
			f(n.Spec)
		}
	case *Tuple:
		exprs(n.Elems...)
	case *List:
		exprs(n.Elems...)
	case *Set:
		exprs(n.Elems...)
	case *Dict:
		for i := range n.Keys {
			exprs(n.Keys[i], n.Values[i])
		}
	case *Comprehension:
		for _, c := range n.Clauses {
			f(c)
		}
		exprs(n.Elem, n.Value)
	case *Clause:
		exprs(n.Iter, n.Target)
		exprs(n.Ifs...)
	case *Unary:
		f(n.X)
	case *Binary:
		exprs(n.X, n.Y)
	case *Compare:
		exprs(n.Operands...)
	case *Cond:
		exprs(n.If, n.Then, n.Else)
	case *Lambda:
		function(n.Function)
	case *Call:
		f(n.Fn)
		exprs(n.Args...)
		for _, k := range n.Keywords {
			f(k.Value)
		}
	case *Attribute:
		f(n.X)
	case *Index:
		exprs(n.X, n.Index)
	case *Slice:
		exprs(n.Lo, n.Hi, n.Step)
	case *Starred:
		f(n.X)
	case *Walrus:
		exprs(n.Value, n.Target)
	case *Yield:
		exprs(n.X)
	case *ExprStmt:
		f(n.X)
	case *Assign:
		f(n.Value)
		exprs(n.Targets...)
	case *AugAssign:
		exprs(n.Target, n.Value)
	case *Declare:
		f(n.Name)
	case *Def:
		exprs(n.Decorators...)
		function(n.Function)
		f(n.Target)
	case *Return:
		exprs(n.X)
	case *If:
		f(n.Cond)
		blocks(n.Body, n.Else)
	case *While:
		f(n.Cond)
		blocks(n.Body, n.Else)
	case *For:
		exprs(n.Iter, n.Target)
		blocks(n.Body, n.Else)
	case *Del:
		exprs(n.Targets...)
	case *Assert:
		exprs(n.Cond, n.Message)
	case *Raise:
		exprs(n.X, n.Cause)
	case *Try:
		blocks(n.Body)
		for _, h := range n.Handlers {
			f(h)
		}
		blocks(n.Else, n.Finally)
	case *Handler:
		exprs(n.Type)
		names(n.Name)
		blocks(n.Body)
	case *Global:
		names(n.Names...)
	case *Import:
		names(n.Target)
	}
}

// TargetNames calls f on each name that an assignment to target binds.
func TargetNames(target Expr, f func(*Name)) {
	Walk(target, func(n Node) bool {
		if name, ok := n.(*Name); ok {
			f(name)
		}
		_, item := n.(*Index)
		return !item
	})
}
