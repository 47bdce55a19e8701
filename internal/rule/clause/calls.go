package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A function is a def or a lambda, with only plain, optional and * parameters.
type function struct {
	code     *resolve.Function
	frame    *frame
	names    []*syntax.Ident
	defaults []value // of the last names
	rest     *syntax.Ident
}

func (t *translator) define(f *frame, code *resolve.Function) *function {
	if code.HasKwargs || code.NumKwonlyParams > 0 {
		t.outside("a parameter that is only given by name")
	}
	fn := &function{code: code, frame: f}
	for _, p := range code.Params {
		switch p := p.(type) {
		case *syntax.Ident:
			fn.names = append(fn.names, p)
		case *syntax.BinaryExpr:
			fn.names, fn.defaults = append(fn.names, p.X.(*syntax.Ident)), append(fn.defaults, t.eval(f, p.Y))
		case *syntax.UnaryExpr:
			fn.rest = p.X.(*syntax.Ident)
		}
	}
	return fn
}

func (t *translator) callExpr(f *frame, e *syntax.CallExpr) value {
	callee := t.eval(f, e.Fn)
	var args []value
	named := map[string]value{}
	for _, arg := range e.Args {
		if pair, ok := arg.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
			named[pair.X.(*syntax.Ident).Name] = t.eval(f, pair.Y)
		} else if star, ok := arg.(*syntax.UnaryExpr); ok && star.Op == syntax.STAR {
			args = append(args, t.values(t.eval(f, star.X))...)
		} else {
			args = append(args, t.eval(f, arg))
		}
	}
	t.at(e)
	switch callee := callee.(type) {
	case *function:
		return t.call(callee, args, named)
	case builtin:
		if reverse, ok := named["reverse"]; ok && callee == "sorted" && len(named) == 1 && len(args) == 1 {
			if reverse, ok := reverse.(*expr.Expr); ok && reverse.Op == expr.True {
				return t.builtin("reversed", []value{t.builtin(callee, args)})
			}
		}
		if len(named) == 0 {
			return t.builtin(callee, args)
		}
	case method:
		if len(args) == 1 && len(named) == 0 {
			return t.method(callee, args[0])
		}
		t.outside("the method " + callee.name)
	}
	return t.outside("a call that cannot be translated")
}

func (t *translator) call(fn *function, args []value, named map[string]value) value {
	const deepest = 48
	if t.depth++; t.depth > deepest {
		t.outside("recursion that depends on the position")
	}
	f, used := newFrame(fn.frame), 0
	for i, name := range fn.names {
		v, given := named[name.Name]
		optional := i - (len(fn.names) - len(fn.defaults))
		switch {
		case i < len(args):
			v = args[i]
		case given:
			used++
		case optional >= 0:
			v = fn.defaults[optional]
		default:
			t.outside("a call with too few arguments")
		}
		f.vars[slot(name)] = v
	}
	extra := args[min(len(args), len(fn.names)):]
	if used < len(named) || len(extra) > 0 && fn.rest == nil {
		t.outside("a call with too many arguments")
	} else if fn.rest != nil {
		f.vars[slot(fn.rest)] = &tuple{extra}
	}
	t.block(f, fn.code.Body)
	t.proceed(f, func() { f.result = none{} })
	t.depth--
	f.over = true
	return f.result
}

func (t *translator) method(m method, arg value) value {
	switch m.name {
	case "append":
		t.extend(m.of, []item{{value: arg}}, false)
	case "extend":
		t.extend(m.of, t.items(arg), false)
	case "add":
		t.extend(m.of, t.unordered([]item{{value: arg}}), true)
	default:
		t.outside("the method " + m.name)
	}
	return none{}
}

func (t *translator) builtin(name builtin, args []value) value {
	switch count := len(args); {
	case name == "param" && count == 2 && t.loading:
		return t.param(args[0], args[1])
	case name == "parts":
		return t.split(nil, args)
	case name == "copies" && count == 2:
		return t.split(t.integer(args[0]), args[1:])
	case name == "range" && count >= 1 && count <= 3:
		bounds := slices.Concat([]value{expr.Int(0)}[min(count-1, 1):], args, []value{expr.Int(1)})
		s := &Set{Range, t.integer(bounds[0]), t.integer(bounds[1]), t.integer(bounds[2]), t.line}
		t.fault(equal(s.Step, expr.Int(0)))
		return s
	case name == "powers" && count == 2:
		t.fault(less(t.integer(args[0]), expr.Int(2)))
		return t.newList(t.members(Set{Powers, expr.Int(1), t.integer(args[1]), t.integer(args[0]), t.line}))
	case name == "divisors" && count == 1:
		t.spend(256)
		return t.newList(t.members(Set{Divisors, expr.Int(1), t.integer(args[0]), expr.Int(1), t.line}))
	case (name == "min" || name == "max") && count > 0, name == "gcd" && count > 1:
		return t.reduce(name, args)
	case name == "pow" && count == 2:
		return t.apply(expr.Pow, t.integer(args[0]), t.integer(args[1]))
	case name == "zip" && count > 0:
		return t.zip(args)
	case (name == "list" || name == "set") && count == 0:
		return t.collection(name, &tuple{})
	case count == 1:
		return t.unaryBuiltin(name, args[0])
	}
	return t.outside("this call of " + string(name))
}

func (t *translator) unaryBuiltin(name builtin, arg value) value {
	switch name {
	case "abs":
		n := t.integer(arg)
		return choose(less(n, expr.Int(0)), t.apply(expr.Sub, expr.Int(0), n), n)
	case "isqrt":
		return t.apply(expr.Isqrt, t.integer(arg))
	case "popcount":
		return t.apply(expr.Popcount, t.integer(arg))
	case "is_prime":
		return t.apply(expr.IsPrime, t.integer(arg))
	case "bool":
		return t.truth(arg)
	case "int":
		if e, ok := arg.(*expr.Expr); ok && e.IsCondition() {
			return choose(e, expr.Int(1), expr.Int(0))
		}
		return t.integer(arg)
	case "any":
		return t.exists(arg, t.truth)
	case "all":
		return not(t.exists(arg, func(v value) *expr.Expr { return not(t.truth(v)) }))
	case "len", "sum":
		total := expr.Int(0)
		t.fold(arg, func(present *expr.Expr, member value) {
			if name == "len" {
				member = expr.Int(1)
			}
			total = t.apply(expr.Add, total, choose(present, t.integer(member), expr.Int(0)))
		})
		return total
	}
	return t.collection(name, arg)
}

func (t *translator) collection(name builtin, arg value) value {
	switch name {
	case "tuple":
		return t.spread(arg, func(arg value) value { return &tuple{t.values(arg)} })
	case "list":
		return t.newList(t.items(arg))
	case "enumerate":
		return t.zip([]value{&Set{Range, expr.Int(0), expr.Int(int64(len(t.values(arg)))), expr.Int(1), t.line}, arg})
	case "reversed", "sorted", "set":
		l := t.newList(t.arrange(name, slices.Clone(t.items(arg))))
		l.isSet = name == "set"
		return l
	}
	return t.outside("a call of " + string(name))
}

// arrange reverses, sorts or removes repeats, exactly where it can. The order and
// the repeats of a list of options do not matter, so elsewhere they become unknown.
func (t *translator) arrange(name builtin, items []item) []item {
	listed, integers, fixed := true, true, true
	for _, it := range items {
		e, ok := it.value.(*expr.Expr)
		listed, integers, fixed = listed && len(it.path) == 0, integers && ok && !e.IsCondition(), fixed && ok && e.Op == expr.Const
	}
	number := func(it item) *expr.Expr { return it.value.(*expr.Expr) }
	switch {
	case listed && name == "reversed":
		slices.Reverse(items)
	case listed && fixed && name == "set":
		seen := map[string]bool{}
		return slices.DeleteFunc(items, func(it item) bool {
			key := number(it).Value.Text(big.MaxBase)
			defer func() { seen[key] = true }()
			return seen[key]
		})
	case listed && fixed:
		slices.SortFunc(items, func(a, b item) int { return number(a).Value.Cmp(number(b).Value) })
	case listed && integers && name == "sorted":
		for i := range items {
			for j := i; j > 0; j-- {
				t.spend(1)
				a, b := t.bounded(number(items[j-1])), number(items[j])
				items[j-1].value, items[j].value = lesser(a, b), greater(a, b)
			}
		}
	default:
		return t.unordered(items)
	}
	return items
}

func (t *translator) unordered(items []item) []item {
	for _, it := range items {
		t.numbers(it.value) // other things may not compare or hash
	}
	return prefixed(&scope{}, items)
}

// numbers returns the integers of a part: one, or a tuple of them.
func (t *translator) numbers(v value) []*expr.Expr {
	members := []value{v}
	if all, ok := v.(*tuple); ok {
		members = all.values
	}
	numbers := make([]*expr.Expr, len(members))
	for i, member := range members {
		numbers[i] = t.integer(member)
	}
	return numbers
}

func (t *translator) reduce(name builtin, args []value) *expr.Expr {
	if len(args) == 1 {
		if args = t.values(args[0]); len(args) == 0 {
			t.outside("an error")
		}
	}
	result := t.integer(args[0])
	for _, arg := range args[1:] {
		switch name {
		case "min":
			result = t.bounded(lesser(result, t.integer(arg)))
		case "max":
			result = t.bounded(greater(result, t.integer(arg)))
		default:
			result = t.apply(expr.GCD, result, t.integer(arg))
		}
	}
	return result
}

func (t *translator) zip(args []value) value {
	rows := make([]value, len(t.values(args[0])))
	for i := range rows {
		rows[i] = &tuple{}
	}
	for _, arg := range args {
		column := t.values(arg)
		rows = rows[:min(len(rows), len(column))]
		for i, row := range rows {
			row.(*tuple).values = append(row.(*tuple).values, column[i])
		}
	}
	return t.newList(plain(rows))
}

func (t *translator) split(copies *expr.Expr, args []value) *split {
	s := &split{copies: copies}
	for _, arg := range args {
		if inner, ok := arg.(*split); ok && inner.copies == nil {
			t.spend(len(inner.parts))
			s.parts = append(s.parts, inner.parts...)
		} else {
			s.parts = append(s.parts, t.numbers(arg))
		}
	}
	return s
}
