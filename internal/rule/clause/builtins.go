package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

// builtin translates the functions that give numbers, and those of the product.
func (t *translator) builtin(name builtin, args []value) value {
	switch count := len(args); {
	case name == "parts":
		return t.split(nil, args)
	case name == "param" && count == 2:
		return t.param(args[0])
	case name == "copies" && count == 2:
		return t.split(t.integer(args[0]), args[1:])
	case name == "range" && count == 1 && isBitLength(args[0]):
		return t.exponents(args[0].(bitLength))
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
	case (name == "min" || name == "max") && count == 1:
		return t.extreme(name, t.values(args[0]))
	case name == "min" || name == "max":
		return t.extreme(name, args)
	case (name == "gcd" || name == "math.gcd") && count > 0:
		result := t.absolute(t.integer(args[0]))
		if count > 1 {
			result = t.integer(args[0])
		}
		for _, arg := range args[1:] {
			result = t.apply(expr.GCD, result, t.integer(arg))
		}
		return result
	case name == "pow" && count == 2:
		return t.binary(syntax.Pow, args[0], args[1])
	case name == "divmod" && count == 2:
		return &tuple{[]value{t.binary(syntax.FloorDiv, args[0], args[1]), t.binary(syntax.Mod, args[0], args[1])}}
	case name == "sum" && count == 2:
		return t.apply(expr.Add, t.integer(args[1]), t.integer(t.builtin(name, args[:1])))
	case name == "functools.reduce" && (count == 2 || count == 3):
		return t.reduce(args[0], slices.Concat(args[2:], t.values(args[1])))
	case operatorNamed(name) != "" && count == 2:
		return t.binary(operatorNamed(name), args[0], args[1])
	case count == 1:
		return t.unaryBuiltin(name, args[0])
	}
	return t.collection(name, args)
}

func operatorNamed(name builtin) syntax.Op {
	switch name {
	case "operator.add":
		return syntax.Add
	case "operator.sub":
		return syntax.Sub
	case "operator.mul":
		return syntax.Mul
	case "operator.xor":
		return syntax.BitXor
	case "operator.or_":
		return syntax.BitOr
	case "operator.and_":
		return syntax.BitAnd
	}
	return ""
}

func (t *translator) unaryBuiltin(name builtin, arg value) value {
	switch name {
	case "abs":
		return t.absolute(t.integer(arg))
	case "isqrt", "math.isqrt":
		return t.apply(expr.Isqrt, t.integer(arg))
	case "math.sqrt":
		return t.root(t.integer(arg))
	case "int", "math.floor", "math.ceil":
		return t.round(name, arg)
	case "popcount":
		return t.ones(t.integer(arg))
	case "bin":
		return binary{t.integer(arg)}
	case "is_prime":
		return t.apply(expr.IsPrime, t.integer(arg))
	case "bool":
		return t.truth(arg)
	case "any":
		return t.exists(arg, t.truth)
	case "all":
		return not(t.exists(arg, func(v value) *expr.Expr { return not(t.truth(v)) }))
	case "len":
		if t.mayBe(arg, anIterator) {
			t.outside("an error")
		} else if row := t.rowOf(arg); row != nil {
			return t.lengthOf(row)
		}
		return t.total(arg, func(value) value { return expr.Int(1) })
	case "sum":
		return t.total(arg, func(member value) value { return member })
	}
	return t.collection(name, []value{arg})
}

// withKeywords translates the few calls of builtins that name an argument.
func (t *translator) withKeywords(name builtin, args []value, named map[string]value) value {
	switch {
	case len(named) > 1 || len(args) != 1:
	case name == "sorted" && named["reverse"] != nil && t.integer(named["reverse"]).Op == expr.Const:
		sorted := t.builtin(name, args)
		if t.integer(named["reverse"]).Is(0) {
			return sorted
		}
		return t.newList(t.reverse(t.items(sorted)))
	case name == "enumerate" && named["start"] != nil:
		return t.builtin(name, append(args, named["start"]))
	case name == "itertools.product" && named["repeat"] != nil && t.index(named["repeat"]) >= 0 && t.index(named["repeat"]) <= widest:
		return t.builtin(name, slices.Repeat([]value{&tuple{t.values(args[0])}}, t.index(named["repeat"])))
	}
	return t.outside("this call of " + string(name))
}

func (t *translator) absolute(n *expr.Expr) *expr.Expr {
	if n.Op == expr.Var && n.Index < t.width {
		return n
	}
	return choose(less(n, expr.Int(0)), t.apply(expr.Sub, expr.Int(0), n), n)
}

// ones is int.bit_count, which ignores the sign.
func (t *translator) ones(n *expr.Expr) *expr.Expr { return t.apply(expr.Popcount, t.absolute(n)) }

// total adds up what a function gives for each member.
func (t *translator) total(of value, term func(member value) value) *expr.Expr {
	total, items := expr.Int(0), t.items(of)
	if it, ok := t.overRow(items); ok {
		return t.overall(it, term)
	}
	t.fold(items, func(present *expr.Expr, member value) {
		total = t.apply(expr.Add, total, choose(present, t.integer(term(member)), expr.Int(0)))
	})
	return total
}

func (t *translator) extreme(name builtin, args []value) *expr.Expr {
	if len(args) == 0 {
		t.outside("an error")
	}
	result, better := t.integer(args[0]), lesser
	if name == "max" {
		better = greater
	}
	for _, arg := range args[1:] {
		result = t.bounded(better(result, t.integer(arg)))
	}
	return result
}

func (t *translator) reduce(fn value, members []value) value {
	if len(members) == 0 {
		t.outside("an error")
	}
	result := members[0]
	for _, member := range members[1:] {
		result = t.call(fn, []value{result, member}, nil)
	}
	return result
}

func (t *translator) split(copies *expr.Expr, args []value) *split {
	s := &split{copies: copies}
	for _, arg := range args {
		if inner, ok := arg.(*split); ok && inner.copies == nil {
			t.spend(len(inner.parts))
			s.parts = append(s.parts, inner.parts...)
		} else {
			t.freeze(arg)
			s.parts = append(s.parts, arg)
		}
	}
	return s
}

// A binary is the result of bin, which serves to count ones.
type binary struct{ of *expr.Expr }

// join returns the strings of a list, one after another.
func (t *translator) join(strings []item) value {
	var letters []item
	for _, it := range strings {
		if t.kindOf(it.value) != aText {
			t.outside("a number that is written as text")
		}
		for _, inner := range t.items(it.value) {
			letters = append(letters, item{t.nest(it.path, inner.path), inner.value})
		}
	}
	return t.gather(aText, letters)
}

func (t *translator) method(m method, args []value) value {
	switch one := len(args) == 1; {
	case m.name == "append" && one:
		t.extend(m.of, &tuple{args}, aList)
	case m.name == "extend" && one:
		t.extend(m.of, args[0], aList)
	case m.name == "add" && one:
		t.extend(m.of, &tuple{args}, aSet)
	case m.name == "update" && one:
		t.extend(m.of, args[0], aSet)
	case m.name == "sort" && len(args) == 0 && t.stretches != nil && t.kindOf(m.of) == aList:
		t.replace(m.of, t.sort(t.items(m.of)))
	case m.name == "remove" && one && t.rowOf(m.of) != nil:
		t.remove(m.of, t.integer(args[0]))
	case m.name == "pop" && len(args) <= 1 && t.rowOf(m.of) != nil:
		before, member, after := t.pick(t.rowOf(m.of), t.integer(append(args, expr.Int(-1))[0]))
		t.replace(m.of, slices.Concat(before, after))
		return member
	case m.name == "join" && one && m.of == "":
		return t.join(t.items(args[0]))
	case m.name == "startswith" && (one || len(args) == 2) && t.kindOf(m.of) == aText && t.kindOf(args[0]) == aText && len(t.values(args[0])) > 0:
		from := t.integer(append(args, expr.Int(0))[1])
		if from.Op == expr.Const && from.Value.Sign() < 0 {
			t.outside("a search from the end")
		}
		return t.equal(t.slice(m.of, from, plus(from, expr.Int(int64(len(t.values(args[0]))))), nil), args[0])
	case m.name == "sort" && len(args) == 0:
		t.rewrite(m.of, func(values []value) []value { return t.listed(t.sort(plain(values))) })
	case m.name == "copy" && len(args) == 0 && t.kindOf(m.of) == aList:
		return t.newList(t.items(m.of))
	case m.name == "bit_length" && len(args) == 0:
		return bitLength{t.absolute(t.integer(m.of))}
	case m.name == "bit_count" && len(args) == 0:
		return t.ones(t.integer(m.of))
	case m.name == "count" && one:
		if digits, ok := m.of.(binary); ok && args[0] == "1" {
			return t.method(method{digits.of, "bit_count"}, nil)
		} else if t.mayBe(m.of, aText) {
			t.outside("a search in a string")
		}
		return t.total(&tuple{t.sequence(m.of)}, func(member value) value { return t.equal(member, args[0]) })
	default:
		t.outside("the method " + m.name)
	}
	return none{}
}
