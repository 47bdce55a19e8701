package rule

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A gatherer finds the constants of a rule that has no translation: its literals,
// the numbers in the globals that it uses, and what arithmetic on those gives.
type gatherer struct {
	module  *python.Module
	folded  map[syntax.Expr]*expr.Expr
	seen    map[python.Value]bool // containers, which may hold themselves
	waiting []python.Value        // those that are yet to be opened
	found   []*big.Int
	largest *big.Int
}

// longestConstant is the bits past which a constant is reported as smaller. That
// only makes a conjecture stop sooner.
const longestConstant = 1 << 14

const mostConstants = 1 << 12

func constantsOf(rules []syntax.Stmt, t *python.Thread, module *python.Module) []*big.Int {
	g := &gatherer{module: module, folded: map[syntax.Expr]*expr.Expr{}, seen: map[python.Value]bool{}, largest: new(big.Int)}
	for _, s := range rules {
		syntax.Walk(s, g.visit)
	}
	for ; len(g.waiting) > 0; g.waiting = g.waiting[1:] {
		_, values, _ := g.waiting[0].Items()
		members, err := t.Members(g.waiting[0])
		if err != nil { // what was not seen may be of any size
			g.add(nat.Pow2(longestConstant))
			break
		}
		for _, list := range [][]python.Value{members, values} {
			for _, member := range list {
				g.open(member)
			}
		}
	}
	return append(g.found, g.largest)
}

func (g *gatherer) add(n *big.Int) {
	if n.BitLen() > longestConstant {
		n = nat.Pow2(longestConstant)
	}
	if n = new(big.Int).Abs(n); n.Cmp(g.largest) > 0 {
		g.largest = n
	}
	if len(g.found) < mostConstants && n.IsInt64() {
		g.found = append(g.found, n)
	}
}

// callOf returns the arguments of a call of a function, or of a module's, that has a name.
func callOf(n syntax.Node, name string, count int) ([]syntax.Expr, bool) {
	call, ok := n.(*syntax.Call)
	if !ok || len(call.Args) != count {
		return nil, false
	} else if member, ok := call.Fn.(*syntax.Attribute); ok {
		return call.Args, member.Name == name
	}
	callee := syntax.BindingOf(call.Fn)
	return call.Args, callee != nil && callee.Name == name
}

func (g *gatherer) visit(n syntax.Node) bool {
	if _, ok := callOf(n, "param", 2); ok {
		return false // its value counts where it is used
	} else if args, ok := callOf(n, "copies", 2); ok && g.fold(args[0]) != nil {
		syntax.Walk(args[1], g.visit) // only the count's parity matters
		return false
	} else if _, ok := callOf(n, "setrecursionlimit", 1); ok {
		return false
	}
	switch n := n.(type) {
	case *syntax.Assign:
		if syntax.BindingOf(n.Targets[0]) != nil {
			syntax.Walk(n.Value, g.visit)
			return false
		}
	case *syntax.Name:
		if v, ok := g.global(n); ok {
			g.open(v)
		}
	case *syntax.String:
		g.addDigits(n.Value)
	case *syntax.Binary:
		g.reach(n, big.NewInt(1), 0)
	case *syntax.Compare:
		for i := range n.Ops {
			g.reachThrough(n.Operands[i], n.Operands[i+1], syntax.Lt, big.NewInt(1), 0)
			g.addPower(n.Operands[i], g.fold(n.Operands[i+1]))
			g.addPower(n.Operands[i+1], g.fold(n.Operands[i]))
		}
	}
	if e, ok := n.(syntax.Expr); ok && g.fold(e) != nil {
		g.add(g.fold(e).Value)
	}
	return true
}

// addDigits takes a string of digits for a number, since a rule may look for it in str(n).
// One with every digit is an alphabet.
func (g *gatherer) addDigits(text string) {
	const classes = "02468 13579 2357" // of digits
	if n, err := strconv.ParseUint(text, 10, 63); err == nil && !strings.Contains(text, "123456789") && !strings.Contains(classes, text) {
		g.add(new(big.Int).SetUint64(n))
	}
}

// addPower adds the size of a number whose digits are counted, where that count is compared with a constant.
func (g *gatherer) addPower(count syntax.Expr, limit *expr.Expr) {
	if limit == nil || limit.Value.Sign() <= 0 {
		return
	}
	base := int64(0)
	syntax.Walk(count, func(n syntax.Node) bool {
		for name, arguments := range map[string]int{"bit_length": 0, "bit_count": 0, "popcount": 1, "bin": 1} {
			if _, ok := callOf(n, name, arguments); ok {
				base = max(base, 2)
			}
		}
		if args, ok := callOf(n, "len", 1); ok {
			if _, ok := callOf(args[0], "str", 1); ok {
				base = 10
			}
		}
		return true
	})
	if base > 0 {
		g.add(new(big.Int).Exp(big.NewInt(base), nat.Min(limit.Value, big.NewInt(longestConstant)), nil))
	}
}

// reach adds the size at which the unknown in e makes e as large as scale, through
// the comparisons, divisions and roots around it.
func (g *gatherer) reach(e syntax.Expr, scale *big.Int, depth int) {
	const deepest = 8
	if g.add(scale); depth == deepest || scale.BitLen() > longestConstant {
		return
	}
	for name, inner := range map[string]*big.Int{"isqrt": nat.Mul(scale, scale), "sqrt": nat.Mul(scale, scale), "int": scale} {
		if args, ok := callOf(e, name, 1); ok {
			g.reach(args[0], inner, depth+1)
		}
	}
	if e, ok := e.(*syntax.Binary); ok {
		g.reachThrough(e.X, e.Y, e.Op, scale, depth)
	}
}

func (g *gatherer) reachThrough(x, y syntax.Expr, op syntax.Op, scale *big.Int, depth int) {
	unknown, factor := x, g.fold(y)
	if factor == nil {
		unknown, factor = y, g.fold(x)
	}
	switch _, root := y.(*syntax.Float); {
	case factor == nil || g.fold(unknown) != nil:
		return
	case op == syntax.Pow && root:
		scale = nat.Mul(scale, scale)
	case op == syntax.Shr && factor.Value.BitLen() < 20:
		scale = new(big.Int).Lsh(scale, uint(factor.Value.Uint64()))
	case (op == syntax.FloorDiv || op == syntax.Div || op == syntax.Lt) && factor.Value.Sign() != 0:
		scale = nat.Mul(scale, factor.Value)
	}
	g.reach(unknown, scale, depth+1)
}

func (g *gatherer) global(name *syntax.Name) (python.Value, bool) {
	if name.Binding.Owner != nil {
		return python.None(), false
	}
	return g.module.Global(name.ID)
}

func (g *gatherer) open(v python.Value) {
	if n, small := v.Int(); small && len(g.found) == mostConstants && (!g.largest.IsInt64() || max(n, -n) <= g.largest.Int64()) {
		return
	} else if n := wholeNumber(v); n != nil {
		g.add(n)
	} else if from, to, _, isRange := v.Range(); isRange {
		g.open(from)
		g.open(to)
	} else if _, _, isDict := v.Items(); !g.seen[v] && (isDict || slices.Contains([]string{"tuple", "list", "set", "frozenset", "deque"}, v.Type())) {
		g.seen[v], g.waiting = true, append(g.waiting, v)
	}
}

// wholeNumber returns an int, the whole part of a float, or nil.
func wholeNumber(v python.Value) *big.Int {
	if v.Type() == "float" {
		x, _ := strconv.ParseFloat(v.String(), 64)
		return wholePart(x)
	}
	n, _ := v.Big()
	return n
}

func wholePart(x float64) *big.Int {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	n, _ := big.NewFloat(x).Int(nil)
	return n
}

// fold returns the constant that an expression is, or nil.
func (g *gatherer) fold(e syntax.Expr) *expr.Expr {
	value, known := g.folded[e]
	if known {
		return value
	}
	var n *big.Int
	switch e := e.(type) {
	case *syntax.Name:
		if v, ok := g.global(e); ok {
			n = wholeNumber(v)
		}
	case *syntax.Int:
		n = e.Value
	case *syntax.Float:
		n = wholePart(e.Value)
	case *syntax.Binary:
		if op, ok := clause.Operator(e.Op); ok {
			value = g.apply(op, e.X, e.Y)
		}
	case *syntax.Call:
		if args, ok := callOf(e, "pow", 2); ok {
			value = g.apply(expr.Pow, args[0], args[1])
		}
	}
	if n != nil && n.BitLen() > longestConstant {
		n = nat.Pow2(longestConstant)
	}
	if n != nil {
		value = expr.Number(n)
	}
	g.folded[e] = value
	return value
}

// apply does no arithmetic whose result is past the longest constant.
func (g *gatherer) apply(op expr.Op, x, y syntax.Expr) *expr.Expr {
	a, b := g.fold(x), g.fold(y)
	if a == nil || b == nil {
		return nil
	}
	grows := op == expr.ShiftLeft && !nat.AtMost(b.Value, longestConstant) ||
		op == expr.Pow && float64(a.Value.BitLen()-1)*nat.Float(b.Value) > longestConstant
	if !grows {
		value := expr.New(op, 0, a, b)
		if value.Op != expr.Const {
			return nil
		} else if value.Value.BitLen() <= longestConstant {
			return value
		}
	}
	return expr.Number(nat.Pow2(longestConstant))
}
