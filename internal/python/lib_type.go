package python

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// typeBuiltins are the classes, and the functions that look at a value's type or turn it into text.
func typeBuiltins() []native {
	return []native{
		{"int(x=, /, base=)", func(t *Thread, a []Value) Value { return t.toInt(a[0].or(Int(0)), a[1]) }},
		{"bool(x=)", func(_ *Thread, a []Value) Value { return Bool(a[0].or(Int(0)).Truth()) }},
		{"float(x=)", func(t *Thread, a []Value) Value {
			if a[0].isText() {
				return float(t.parseFloat(a[0]))
			}
			return float(t.toFloat(a[0].or(Int(0))))
		}},
		{"str(object=, encoding=)", func(t *Thread, a []Value) Value {
			switch {
			case a[0].Missing():
				return t.text("")
			case a[1].Missing():
				return t.str(a[0])
			}
			return t.decode(a[0], a[1])
		}},
		{"bytes(source=, encoding=)", newBytes},
		{"tuple(iterable=)", func(t *Thread, a []Value) Value { return t.tupleOf(a[0].or(bitSet(0))) }},
		{"list(iterable=)", func(t *Thread, a []Value) Value { return t.list(t.extend(nil, a[0].or(bitSet(0)))) }},
		{"set(iterable=)", func(t *Thread, a []Value) Value { return t.newSet(setKind, a[0].or(bitSet(0))) }},
		{"frozenset(iterable=)", func(t *Thread, a []Value) Value { return t.newSet(frozenKind, a[0].or(bitSet(0))) }},
		{"dict(iterable=, /, **named)", func(t *Thread, a []Value) Value { return t.newDict(plainDict, a[0], a[1]) }},
		{"range(a, b=, c=, /)", func(t *Thread, a []Value) Value { return t.newRange(a[0], a[1], a[2]) }},
		{"type(object)", func(t *Thread, a []Value) Value { return t.classOf(a[0]) }},
		{"isinstance(object, class)", func(t *Thread, a []Value) Value { return Bool(t.isInstance(a[0], a[1])) }},
		{"callable(object)", func(_ *Thread, a []Value) Value { return Bool(isCallable(a[0])) }},
		{"len(object)", func(t *Thread, a []Value) Value { return t.len(a[0]) }},
		{"repr(object)", func(t *Thread, a []Value) Value { return t.convert(a[0], 'r') }},
		{"ascii(object)", func(t *Thread, a []Value) Value { return t.convert(a[0], 'a') }},
		{"format(value, spec=)", func(t *Thread, a []Value) Value { return t.format(a[0], t.strArg(a[1].or(t.text("")))) }},
		{"chr(i)", func(t *Thread, a []Value) Value { return t.letter(a[0]) }},
		{"ord(c)", func(t *Thread, a []Value) Value { return t.ord(a[0]) }},
	}
}

func (t *Thread) ord(v Value) Value {
	if !v.isText() || t.letterCount(v) != 1 {
		panic(t.typeError("ord() expected a character, but got %s", v))
	}
	r, _ := letterAt(v, 0)
	return Int(int64(r))
}

func (t *Thread) toInt(x, base Value) Value {
	switch {
	case x.isText():
		return t.parseInt(x, t.index(base.or(Int(10))))
	case !base.Missing():
		panic(t.typeError("int() can't convert non-string with explicit base"))
	case x.is(floatKind):
		return t.truncate(x.float())
	case !x.isInt():
		panic(t.typeError("int() argument must be a string, a bytes-like object or a real number, not '%s'", x.Type()))
	}
	return t.whole(x)
}

func (t *Thread) tupleOf(v Value) Value {
	if v.is(tupleKind) && v.o.ext == nil {
		return v
	}
	if row, ok := t.stored(v); ok {
		t.spend(len(row))
		return t.tuple(row...)
	}
	return t.viewOf(tupleKind, t.extend(nil, v))
}

func (t *Thread) newDict(f flavor, from, named Value) Value {
	d := t.dict(f)
	if !from.Missing() {
		t.updateDict(d, from)
	}
	t.updateDict(d, named)
	return d
}

func newBytes(t *Thread, a []Value) Value {
	switch {
	case !a[1].Missing():
		return t.encode(t.strArg(a[0]), a[1])
	case a[0].is(strKind):
		panic(t.typeError("string argument without an encoding"))
	case a[0].isInt():
		panic(t.refusal("bytes of a given length are not supported").hint("use a list"))
	}
	numbers := t.elements(a[0].or(bitSet(0)))
	v, text := t.letterRoom(bytesKind, len(numbers), 0, false)
	for i, n := range numbers {
		text[i] = t.byteOf(n)
	}
	return v
}

// letter is chr.
func (t *Thread) letter(code Value) Value {
	n := t.index(code)
	if n < 0 || n > utf8.MaxRune {
		panic(t.valueError("chr() arg not in range(0x110000)"))
	} else if !utf8.ValidRune(rune(n)) {
		panic(t.refusal("a surrogate is not supported as a character"))
	}
	var buffer [utf8.UTFMax]byte
	return t.textOf(strKind, utf8.AppendRune(buffer[:0], rune(n)))
}

func (t *Thread) strArg(v Value) Value {
	if !v.is(strKind) {
		panic(t.typeError("expected str, not %s", v.Type()))
	}
	return v
}

func isCallable(v Value) bool { return functionKind <= v.kind() && v.kind() <= recordKind }

func isClass(v Value) bool {
	if !v.is(builtinKind) {
		return v.is(recordKind)
	}
	c := v.o.ext.(*code)
	switch c.name {
	case "int", "bool", "float", "str", "bytes", "tuple", "list", "set", "frozenset", "dict", "range", "NoneType",
		"deque", "defaultdict", "Counter", "OrderedDict":
		return true
	}
	return parentClass(c.name) != ""
}

// classOf is type(v).
func (t *Thread) classOf(v Value) Value {
	if v.is(tupleKind) && v.o.ext != nil {
		return v.o.ext.(*record).value
	}
	name := v.Type()
	class, ok := t.classes[name]
	if ok {
		return class
	}
	if class, ok = Builtin(name); !ok {
		class, _ = member("collections", name)
	}
	if v.IsNone() {
		class = native{"NoneType()", does(func(*Thread, []Value) {})}.value("")
	}
	if !isClass(class) || v.is(taggedKind) {
		panic(t.refusal("the type of a %s is not supported as a value", name))
	}
	if t.classes == nil {
		t.classes = map[string]Value{}
	}
	t.classes[name] = class
	return class
}

func (t *Thread) isInstance(v, class Value) bool {
	switch {
	case class.is(tupleKind):
		t.descend(nestingWeight)
		defer t.ascend(nestingWeight)
		t.spend(10 * class.size())
		return slices.ContainsFunc(class.elems(), func(c Value) bool { return t.isInstance(v, c) })
	case class.is(recordKind):
		return v.is(tupleKind) && v.o.ext == class.o.ext
	case !isClass(class):
		panic(t.refusal("isinstance() is supported only for a plain class, or a tuple of them"))
	}
	name := class.o.ext.(*code).name
	switch k := v.kind(); k {
	case exceptionKind:
		return derives(v.Type(), name)
	case boolKind:
		return name == "bool" || name == "int"
	case tupleKind, taggedKind:
		return name == "tuple"
	default:
		return name == kindNames[k] || name == v.Type()
	}
}

// checkEncoding refuses any encoding but UTF-8, and ASCII for text that is.
func (t *Thread) checkEncoding(text, encoding Value) {
	name := "utf8"
	if !encoding.Missing() {
		name = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(t.briefStr(t.strArg(encoding))))
	}
	if t.spend(text.size()); name != "utf8" && (name != "ascii" || !isASCII(text.bytes())) || !utf8.Valid(text.bytes()) {
		panic(t.refusal("only text in UTF-8 can be encoded or decoded"))
	}
}

func (t *Thread) encode(text, encoding Value) Value {
	t.checkEncoding(text, encoding)
	return t.textOf(bytesKind, text.bytes())
}

func (t *Thread) decode(text, encoding Value) Value {
	if !text.is(bytesKind) {
		panic(t.typeError("decoding needs bytes, not %s", text.Type()))
	}
	t.checkEncoding(text, encoding)
	return t.textOf(strKind, text.bytes())
}
