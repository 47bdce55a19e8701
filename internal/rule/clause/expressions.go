package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

func (t *translator) eval(f *frame, e syntax.Expr) value {
	t.at(e)
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return t.eval(f, e.X)
	case *syntax.Ident:
		return t.lookup(f, e)
	case *syntax.Literal:
		return t.constant(e.Value)
	case *syntax.TupleExpr:
		return &tuple{t.evalAll(f, e.List)}
	case *syntax.ListExpr:
		return t.newList(plain(t.evalAll(f, e.List)))
	case *syntax.LambdaExpr:
		return t.define(f, e.Function.(*resolve.Function))
	case *syntax.CallExpr:
		return t.callExpr(f, e)
	case *syntax.DotExpr:
		return method{t.eval(f, e.X), e.Name.Name}
	case *syntax.CondExpr:
		return t.either(t.truth(t.eval(f, e.Cond)), func() value { return t.eval(f, e.True) }, func() value { return t.eval(f, e.False) })
	case *syntax.UnaryExpr:
		return t.unary(e.Op, t.eval(f, e.X))
	case *syntax.BinaryExpr:
		return t.binaryExpr(f, e)
	case *syntax.IndexExpr:
		of, index := t.eval(f, e.X), t.integer(t.eval(f, e.Y))
		return t.spread(of, func(of value) value { return t.element(of, index) })
	case *syntax.SliceExpr:
		v := t.evalAll(f, []syntax.Expr{e.X, e.Lo, e.Hi, e.Step})
		return t.spread(v[0], func(of value) value { return t.slice(of, v[1], v[2], v[3]) })
	case *syntax.Comprehension:
		if !e.Curly {
			result := t.newList(nil)
			t.comprehend(f, e, 0, result)
			return result
		}
	}
	return t.outside("a dict")
}

func (t *translator) evalAll(f *frame, list []syntax.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		if e != nil {
			values[i] = t.eval(f, e)
		}
	}
	return values
}

// constant returns the value of a literal or a parameter.
func (t *translator) constant(data any) value {
	switch data := data.(type) {
	case int64:
		return expr.Int(data)
	case *big.Int:
		return expr.Number(data)
	case bool:
		return expr.Truth(data)
	case string:
		return data
	case nil:
		return none{}
	case []any:
		values := make([]value, len(data))
		for i, member := range data {
			values[i] = t.constant(member)
		}
		return t.newList(plain(values))
	}
	return t.outside("a float or a dict")
}

func (t *translator) lookup(f *frame, name *syntax.Ident) value {
	binding := name.Binding.(*resolve.Binding)
	if binding.Scope == resolve.Universal || binding.Scope == resolve.Predeclared {
		switch name.Name {
		case "True", "False":
			return expr.Truth(name.Name == "True")
		case "None":
			return none{}
		}
		return builtin(name.Name)
	}
	// Each binding belongs to one function, so only one frame of the chain can have it.
	for ; f != nil; f = f.parent {
		if v, ok := f.vars[binding.First]; ok && !f.over {
			return v
		}
	}
	return t.outside("a use of " + name.Name + ", which may be unset or is carried round a loop")
}

func (t *translator) comprehend(f *frame, e *syntax.Comprehension, clause int, result *list) {
	if clause == len(e.Clauses) {
		t.extend(result, []item{{value: t.eval(f, e.Body)}}, false)
		return
	}
	rest := func() { t.comprehend(f, e, clause+1, result) }
	switch c := e.Clauses[clause].(type) {
	case *syntax.IfClause:
		t.when(t.truth(t.eval(f, c.Cond)), rest)
	case *syntax.ForClause:
		t.eachItem(t.eval(f, c.X), func(it item) {
			t.enter(it.path, func() {
				t.assign(f, c.Vars, it.value)
				rest()
			})
		})
		t.forget(f, &syntax.ForStmt{Vars: c.Vars, X: c.Vars})
	}
}

func (t *translator) unary(op syntax.Token, x value) value {
	switch op {
	case syntax.NOT:
		return not(t.truth(x))
	case syntax.MINUS:
		return t.apply(expr.Sub, expr.Int(0), t.integer(x))
	case syntax.TILDE:
		return t.apply(expr.Sub, expr.Int(-1), t.integer(x))
	}
	return t.integer(x)
}

func (t *translator) binaryExpr(f *frame, e *syntax.BinaryExpr) value {
	x := t.eval(f, e.X)
	if e.Op != syntax.AND && e.Op != syntax.OR {
		y := t.eval(f, e.Y)
		t.line = int(e.OpPos.Line)
		return t.binary(e.Op, x, y)
	}
	cond, right := t.truth(x), func() value { return t.eval(f, e.Y) }
	left := func() value {
		if x == cond {
			return expr.Truth(e.Op == syntax.OR)
		}
		return x
	}
	if e.Op == syntax.AND {
		return t.either(cond, right, left)
	}
	return t.either(cond, left, right)
}

func (t *translator) binary(op syntax.Token, x, y value) value {
	if op == syntax.PLUS && t.isList(x) && t.isList(y) {
		return t.newList(slices.Concat(t.items(x), t.items(y)))
	}
	return t.spread(x, func(x value) value {
		return t.spread(y, func(y value) value { return t.operate(op, x, y) })
	})
}

func (t *translator) operate(op syntax.Token, x, y value) value {
	switch op {
	case syntax.EQL:
		return t.equal(x, y)
	case syntax.NEQ:
		return not(t.equal(x, y))
	case syntax.IN:
		return t.member(x, y)
	case syntax.NOT_IN:
		return not(t.member(x, y))
	case syntax.LT:
		return t.apply(expr.Less, t.integer(x), t.integer(y))
	case syntax.GT:
		return t.apply(expr.Less, t.integer(y), t.integer(x))
	case syntax.LE:
		return not(t.apply(expr.Less, t.integer(y), t.integer(x)))
	case syntax.GE:
		return not(t.apply(expr.Less, t.integer(x), t.integer(y)))
	}
	a, aIsTuple := x.(*tuple)
	if b, ok := y.(*tuple); op == syntax.PLUS && aIsTuple && ok {
		t.spend(len(a.values) + len(b.values))
		return &tuple{slices.Concat(a.values, b.values)}
	} else if op == syntax.STAR && (aIsTuple || t.isList(x)) {
		values, count := t.values(x), max(0, t.index(y))
		t.spend(len(values) * count)
		return t.like(x, slices.Repeat(values, count))
	}
	arithmetic, ok := Operator(op)
	if !ok {
		t.outside("the operator " + op.String())
	}
	return t.apply(arithmetic, t.integer(x), t.integer(y))
}

// Operator returns the operator on integers that a token stands for.
func Operator(token syntax.Token) (expr.Op, bool) {
	ops := [...]expr.Op{
		syntax.PLUS: expr.Add, syntax.MINUS: expr.Sub, syntax.STAR: expr.Mul, syntax.SLASHSLASH: expr.Div, syntax.PERCENT: expr.Mod,
		syntax.AMP: expr.BitAnd, syntax.PIPE: expr.BitOr, syntax.CIRCUMFLEX: expr.BitXor, syntax.LTLT: expr.ShiftLeft, syntax.GTGT: expr.ShiftRight,
	}
	if int(token) >= len(ops) {
		return expr.Const, false
	}
	return ops[token], ops[token] != expr.Const
}

// apply returns an operator on integers, and records where it has no value.
func (t *translator) apply(op expr.Op, args ...*expr.Expr) *expr.Expr {
	last := args[len(args)-1]
	switch op {
	case expr.Div, expr.Mod:
		t.fault(equal(last, expr.Int(0)))
	case expr.ShiftLeft, expr.ShiftRight:
		t.fault(less(expr.Int(op.MostShift()), last))
		fallthrough
	case expr.Pow, expr.Isqrt, expr.Popcount:
		t.fault(less(last, expr.Int(0)))
	}
	// Folding long constants is work too, and is paid for before it is done.
	for _, arg := range args {
		if arg.Op == expr.Const && op >= expr.GCD {
			t.spend(arg.Value.BitLen() * arg.Value.BitLen() / 256)
		} else if arg.Op == expr.Const {
			t.spend(len(arg.Value.Bits()))
		}
	}
	e := expr.New(op, t.line, args...)
	if e.Op == expr.Const {
		t.spend(len(e.Value.Bits()))
	} else if !e.IsFixed() && !slices.ContainsFunc(args, func(arg *expr.Expr) bool { return !arg.IsFixed() }) {
		t.outside("an error or a very long number")
	}
	return t.bounded(e)
}

func (t *translator) equal(x, y value) *expr.Expr {
	t.spend(1)
	switch x := x.(type) {
	case *expr.Expr:
		if y, ok := y.(*expr.Expr); ok && x.IsCondition() && y.IsCondition() {
			return choose(x, y, not(y))
		} else if ok && !x.IsCondition() && !y.IsCondition() {
			return t.apply(expr.Equal, x, y)
		}
	case *tuple:
		if y, ok := y.(*tuple); ok {
			all := expr.Truth(len(x.values) == len(y.values))
			for i := 0; i < len(x.values) && all.Op != expr.False; i++ {
				all = and(all, t.equal(x.values[i], y.values[i]))
			}
			return all
		}
	case string:
		if y, ok := y.(string); ok {
			return expr.Truth(x == y)
		}
	}
	if _, undecided := x.(*choice); y == (none{}) && !undecided {
		return expr.Truth(x == y)
	}
	t.outside("a comparison of lists, or of unlike things")
	return nil
}

func (t *translator) member(x, in value) *expr.Expr {
	if s, ok := in.(*Set); ok && s.Step.Op == expr.Const && s.Step.Value.Sign() > 0 {
		n := t.integer(x)
		inside := and(not(less(n, s.From)), less(n, s.To))
		if s.Step.Is(1) {
			return inside
		}
		return and(inside, equal(expr.New(expr.Mod, t.line, minus(n, s.From), s.Step), expr.Int(0)))
	}
	return t.exists(in, func(member value) *expr.Expr { return t.equal(x, member) })
}
