package emit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python/syntax"
)

// A value is a translated expression.
type value struct {
	code  string
	kind  kind
	binds level
}

// A level is how tightly an operator binds in C++ and Java.
type level int

const (
	choice level = iota
	disjunction
	conjunction
	bitwise
	relational
	additive
	multiplicative
	unary
	primary
)

// operand returns v as the operand of something that binds at the given level.
func (v value) operand(l level) string {
	if v.binds < l {
		return "(" + v.code + ")"
	}
	return v.code
}

func (t *translator) each(expressions []syntax.Expr) (values []value) {
	for _, e := range expressions {
		values = append(values, t.expression(e))
	}
	return values
}

func joined(values []value) string {
	codes := make([]string, len(values))
	for i, v := range values {
		codes[i] = v.code
	}
	return strings.Join(codes, ", ")
}

func (t *translator) expression(e syntax.Expr) value {
	switch e := e.(type) {
	case *syntax.Int:
		if !nat.AtMost(e.Value, math.MaxInt32) {
			return value{e.Value.String() + t.either("", "L"), word, primary}
		}
		return value{e.Value.String(), small, primary}
	case *syntax.String:
		return value{strconv.Quote(e.Value), text, primary}
	case *syntax.Bool:
		return value{strconv.FormatBool(e.Value), boolean, primary}
	case *syntax.Name:
		if k, ok := t.kinds[e.ID]; ok {
			return value{e.ID, k, primary}
		}
		t.fail("%s is not defined", e.ID)
	case *syntax.Unary:
		x := t.expression(e.X)
		return value{strings.Replace(string(e.Op), "not", "!", 1) + x.operand(primary), x.kind, unary}
	case *syntax.Cond:
		yes, no := t.expression(e.Then), t.expression(e.Else)
		k := wider(yes.kind, no.kind)
		yes, no = t.convert(yes, k), t.convert(no, k)
		return value{t.expression(e.If).operand(disjunction) + " ? " + yes.operand(disjunction) + " : " + no.code, k, choice}
	case *syntax.List:
		if len(e.Elems) == 0 {
			return value{t.either("{}", "new ArrayList<>()"), list, primary}
		}
		return value{"{" + joined(t.each(e.Elems)) + "}", array, primary}
	case *syntax.Index:
		return t.index(t.expression(e.X), t.expression(e.Index))
	case *syntax.Call:
		if letter, ok := letterOf(e); ok {
			return value{strconv.QuoteRune(letter), small, primary}
		}
		return t.call(e.Fn, t.each(e.Args))
	case *syntax.Binary:
		return t.binary(string(e.Op), t.expression(e.X), t.expression(e.Y))
	case *syntax.Compare:
		if len(e.Ops) == 1 {
			return t.binary(string(e.Ops[0]), t.expression(e.Operands[0]), t.expression(e.Operands[1]))
		}
	}
	t.fail("%T is outside the subset", e)
	return value{}
}

// letterOf returns the letter of a call such as ord("0").
func letterOf(call *syntax.Call) (rune, bool) {
	if name, ok := call.Fn.(*syntax.Name); ok && name.ID == "ord" {
		if letter, ok := call.Args[0].(*syntax.String); ok && len(letter.Value) == 1 {
			return rune(letter.Value[0]), true
		}
	}
	return 0, false
}

// wider returns the kind that holds both.
func wider(a, b kind) kind {
	if b == bigint || a == small {
		a = b
	}
	if a == item {
		return word
	}
	return a
}

// convert returns v as another kind of number, where the language does not do that itself.
func (t *translator) convert(v value, k kind) value {
	switch {
	case t.java && k == bigint && v.kind != bigint && v.code == "0":
		return value{"BigInteger.ZERO", k, primary}
	case t.java && k == bigint && v.kind != bigint:
		return value{"BigInteger.valueOf(" + v.code + ")", k, primary}
	case t.java && k == small && v.kind == word:
		return value{"(int) " + v.operand(unary), k, unary}
	case k == small && v.kind == item:
		return value{v.code + ".intValue()", k, primary}
	case k == word && v.kind == bigint:
		return value{v.operand(primary) + t.either(".low()", ".longValue()"), k, primary}
	}
	return v
}

// boxed returns v as an item of a list.
func (t *translator) boxed(v value) string {
	if t.java && v.kind == small {
		return "(long) " + v.operand(unary)
	}
	return v.code
}

func (t *translator) length(v value) value {
	if !t.java {
		return value{"ll(" + v.code + ".size())", word, primary}
	}
	return value{v.code + map[kind]string{text: ".length()", array: ".length", list: ".size()"}[v.kind], small, primary}
}

func (t *translator) index(x, i value) value {
	if i.code == "-1" && !t.java {
		return value{x.code + ".back()", word, primary}
	} else if i.code == "-1" {
		i = t.binary("-", t.length(x), value{"1", small, primary})
	}
	switch at := t.convert(i, small).code; {
	case t.java && x.kind == list:
		return value{x.code + ".get(" + at + ")", item, primary}
	case t.java && x.kind == text:
		return value{x.code + ".charAt(" + at + ")", small, primary}
	default:
		return value{x.code + "[" + at + "]", small, primary}
	}
}

func (t *translator) call(function syntax.Expr, args []value) value {
	if method, ok := function.(*syntax.Attribute); ok {
		receiver := t.expression(method.X).code
		if method.Name == "append" {
			return value{code: receiver + t.either(".push_back(", ".add(") + t.boxed(args[0]) + ")"}
		}
		if method.Name == "pop" {
			return value{code: receiver + t.either(".pop_back()", ".remove("+receiver+".size() - 1)")}
		}
		return value{code: receiver + "." + method.Name + "()"}
	}
	switch name := function.(*syntax.Name).ID; name {
	case "len":
		return t.length(args[0])
	case "ord":
		return args[0]
	case "int":
		return t.convert(args[0], word)
	case "min", "max":
		return value{t.either(name+"<ll>(", "Math."+name+"(") + joined(args) + ")", wider(args[0].kind, args[1].kind), primary}
	case "abs":
		return value{t.either("", "Math.") + "abs(" + args[0].code + ")", args[0].kind, primary}
	case "print":
		if args[0].kind == bigint {
			t.needs = append(t.needs, "Big<<")
		}
		return value{code: t.either("cout << "+args[0].operand(additive)+` << '\n'`, "out.println("+args[0].code+")")}
	default:
		k, ok := t.kinds[name]
		if !ok {
			t.fail("%s is not defined", name)
		}
		return value{name + "(" + joined(args) + ")", k, primary}
	}
}

func (t *translator) binary(op string, x, y value) value {
	relation := slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, op)
	k, l := wider(x.kind, y.kind), bitwise
	switch op {
	case "and":
		return value{x.operand(conjunction) + " && " + y.operand(conjunction), boolean, conjunction}
	case "or":
		if x.binds == conjunction { // g++ warns unless && within || is in parentheses
			x.binds = choice
		}
		return value{x.operand(disjunction) + " || " + y.operand(bitwise), boolean, disjunction}
	case "+", "-":
		l = additive
	case "*", "//", "%":
		op, l = op[:1], multiplicative
	}
	switch {
	case x.kind == array: // [0] * n
		return value{t.either("vector<int>("+y.code+")", "new int["+t.convert(y, small).code+"]"), array, primary}
	case k == bigint && relation:
		t.needs = append(t.needs, "Big<")
		x, y = t.convert(x, k), t.convert(y, k)
		return value{t.either("compare("+x.code+", ", x.operand(primary)+".compareTo(") + y.code + ") " + op + " 0", boolean, relational}
	case k == bigint:
		return t.bigBinary(op, l, x, y)
	case relation:
		if x.kind == item && y.kind == item && (op == "==" || op == "!=") {
			x.code += ".longValue()" // Java would compare the boxes
		}
		return value{x.operand(additive) + " " + op + " " + y.operand(additive), boolean, relational}
	case l == bitwise:
		if op == "<<" && x.code == "1" {
			x.code, k = t.either("1LL", "1L"), word
		}
		return value{x.operand(unary) + " " + op + " " + y.operand(unary), k, l}
	}
	return value{x.operand(l) + " " + op + " " + y.operand(l+1), k, l}
}

// bigBinary is arithmetic on Big. A word on the right of *, / or % is below 2^32.
func (t *translator) bigBinary(op string, l level, x, y value) value {
	k, need := bigint, "Big"+op
	if l == multiplicative && y.kind == bigint {
		need = "Big/Big"
	} else if op == "%" {
		k = word
	}
	if t.needs = append(t.needs, need); !t.java {
		return value{x.operand(max(l, additive)) + " " + op + " " + y.operand(max(l+1, additive)), k, l}
	}
	method := map[string]string{"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "%": "mod", "^": "xor"}[op]
	return t.convert(value{t.convert(x, bigint).operand(primary) + "." + method + "(" + t.convert(y, bigint).code + ")", bigint, primary}, k)
}
