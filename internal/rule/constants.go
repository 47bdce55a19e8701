package rule

import (
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

// lineOf returns the line that first binds a global, or else 1.
func lineOf(file *syntax.File, name string) int {
	for _, global := range file.Module.(*resolve.Module).Globals {
		if global.First.Name == name {
			return int(global.First.NamePos.Line)
		}
	}
	return 1
}

// A gatherer finds the constants of a rule that has no translation: its literals,
// the numbers in the globals that it uses, and what arithmetic on those gives.
type gatherer struct {
	globals starlark.StringDict
	folded  map[syntax.Expr]*expr.Expr
	opened  map[starlark.Value]bool // lists and dicts, which may hold themselves
	found   []*big.Int
	largest *big.Int
}

// longestConstant is the bits past which a constant is reported as smaller. That
// only makes a conjecture stop sooner, and a million digits take seconds to send.
const longestConstant = 1 << 14

func constantsOf(file *syntax.File, globals starlark.StringDict) []*big.Int {
	g := &gatherer{globals: globals, folded: map[syntax.Expr]*expr.Expr{}, opened: map[starlark.Value]bool{}, largest: new(big.Int)}
	syntax.Walk(file, g.visit)
	return append(g.found, g.largest)
}

func (g *gatherer) add(n *big.Int) {
	const most = 1 << 12
	if n.BitLen() > longestConstant {
		n = new(big.Int).Lsh(big.NewInt(1), longestConstant)
	}
	if n = new(big.Int).Abs(n); n.Cmp(g.largest) > 0 {
		g.largest = n
	}
	if len(g.found) < most && n.IsInt64() {
		g.found = append(g.found, n)
	}
}

func isCallOf(n syntax.Node, name string, args int) (*syntax.CallExpr, bool) {
	call, ok := n.(*syntax.CallExpr)
	if !ok || len(call.Args) != args {
		return nil, false
	}
	callee, ok := call.Fn.(*syntax.Ident)
	return call, ok && callee.Name == name
}

func (g *gatherer) visit(n syntax.Node) bool {
	if _, ok := isCallOf(n, "param", 2); ok {
		return false // its value counts where it is used
	} else if call, ok := isCallOf(n, "copies", 2); ok && g.fold(call.Args[0]) != nil {
		syntax.Walk(call.Args[1], g.visit) // only the count's parity matters
		return false
	}
	switch n := n.(type) {
	case *syntax.CallExpr:
		if _, guarded := isCallOf(n, equalName, 2); guarded {
			g.reach(&syntax.BinaryExpr{Op: syntax.EQL, X: n.Args[0], Y: n.Args[1]}, big.NewInt(1), 0)
		}
	case *syntax.AssignStmt:
		if _, plain := n.LHS.(*syntax.Ident); plain {
			syntax.Walk(n.RHS, g.visit)
			return false
		}
	case *syntax.Ident:
		g.open(g.global(n))
	case *syntax.BinaryExpr:
		g.reach(n, big.NewInt(1), 0)
	}
	if e, ok := n.(syntax.Expr); ok && g.fold(e) != nil {
		g.add(g.fold(e).Value)
	}
	return true
}

// reach adds the size at which the unknown in e makes e as large as scale, through
// the comparisons, divisions and roots around it.
func (g *gatherer) reach(e syntax.Expr, scale *big.Int, depth int) {
	const deepest = 8
	if g.add(scale); depth == deepest || scale.BitLen() > longestConstant {
		return
	}
	switch e := e.(type) {
	case *syntax.ParenExpr:
		g.reach(e.X, scale, depth+1)
	case *syntax.CallExpr:
		if _, ok := isCallOf(e, "isqrt", 1); ok {
			g.reach(e.Args[0], new(big.Int).Mul(scale, scale), depth+1)
		}
	case *syntax.BinaryExpr:
		unknown, factor := e.X, g.fold(e.Y)
		if factor == nil {
			unknown, factor = e.Y, g.fold(e.X)
		}
		switch {
		case factor == nil || g.fold(unknown) != nil:
			return
		case e.Op == syntax.GTGT && factor.Value.BitLen() < 20:
			scale = new(big.Int).Lsh(scale, uint(factor.Value.Uint64()))
		case (e.Op == syntax.SLASHSLASH || e.Op >= syntax.LT && e.Op <= syntax.NEQ) && factor.Value.Sign() != 0:
			scale = new(big.Int).Mul(scale, factor.Value)
		}
		g.reach(unknown, scale, depth+1)
	}
}

func (g *gatherer) global(name *syntax.Ident) starlark.Value {
	if binding, ok := name.Binding.(*resolve.Binding); ok && binding.Scope == resolve.Global {
		return g.globals[name.Name]
	}
	return nil
}

func (g *gatherer) open(v starlark.Value) {
	switch v := v.(type) {
	case starlark.Int:
		g.add(v.BigInt())
	case starlark.Float:
		if n, err := starlark.NumberToInt(v); err == nil {
			g.open(n)
		}
	case *starlark.List, *starlark.Set, *starlark.Dict:
		if g.opened[v] {
			return
		}
		g.opened[v] = true
		for member := range starlark.Elements(v.(starlark.Iterable)) {
			if g.open(member); v.Type() == "dict" {
				entry, _, _ := v.(*starlark.Dict).Get(member)
				g.open(entry)
			}
		}
	case starlark.Tuple:
		for _, member := range v {
			g.open(member)
		}
	case starlark.Indexable: // a range, by its ends
		if v.Type() == "range" && v.Len() > 0 {
			g.open(starlark.Tuple{v.Index(0), v.Index(v.Len() - 1)})
		}
	}
}

// fold returns the constant that an expression is, or nil.
func (g *gatherer) fold(e syntax.Expr) *expr.Expr {
	if value, known := g.folded[e]; known {
		return value
	}
	var value *expr.Expr
	var v starlark.Value
	switch e := e.(type) {
	case *syntax.ParenExpr:
		value = g.fold(e.X)
	case *syntax.Ident:
		v = g.global(e)
	case *syntax.Literal:
		switch n := e.Value.(type) {
		case int64:
			value = expr.Int(n)
		case *big.Int:
			value = expr.Number(n)
		case float64:
			v, _ = starlark.NumberToInt(starlark.Float(n))
		}
	case *syntax.BinaryExpr:
		if op, ok := clause.Operator(e.Op); ok {
			value = g.apply(op, e.X, e.Y)
		}
	case *syntax.CallExpr:
		if call, ok := isCallOf(e, "pow", 2); ok {
			value = g.apply(expr.Pow, call.Args[0], call.Args[1])
		}
	}
	if n, ok := v.(starlark.Int); ok {
		value = expr.Number(n.BigInt())
	}
	g.folded[e] = value
	return value
}

func (g *gatherer) apply(op expr.Op, x, y syntax.Expr) *expr.Expr {
	if a, b := g.fold(x), g.fold(y); a != nil && b != nil {
		if value := expr.New(op, 0, a, b); value.Op == expr.Const {
			return value
		}
	}
	return nil
}
