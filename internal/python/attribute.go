package python

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// An attribute is all that one name can mean after a dot, found when the program is compiled.
type attribute struct {
	name    string
	methods [kinds]*code     // by the kind of the value
	members map[string]Value // by the name of a module or a class
}

// A method is a code whose first argument is kept elsewhere.
type method code

func (c *compiler) attribute(x *syntax.Attribute) *attribute {
	if module, ok := c.modules[syntax.BindingOf(x.X)]; ok {
		c.member(x, module, x.Name)
	}
	if c.attributes[x.Name] == nil {
		c.attributes[x.Name] = newAttribute(x.Name)
	}
	return c.attributes[x.Name]
}

func newAttribute(name string) *attribute {
	a := &attribute{name: name, members: map[string]Value{}}
	for k := range kinds {
		if m, ok := lookUp(append(methodsOf(k), specialMethodsOf(k)...), name, ""); ok {
			a.methods[k] = m.o.ext.(*code)
		}
	}
	for _, module := range moduleNames() {
		if v, ok := member(module, name); ok {
			a.members[module] = v
		}
	}
	for _, class := range [...]string{"dict", "collections.OrderedDict", "str", "itertools.chain"} {
		if v, ok := lookUp(staticMethodsOf(class), name, class); ok {
			a.members[class] = v
		}
	}
	return a
}

func methodsOf(k kind) []native {
	switch k {
	case intKind, boolKind, bigKind:
		return intMethods()
	case floatKind:
		return floatMethods()
	case strKind:
		return slices.Concat(searchMethods(), splitMethods(), letterMethods(), strMethods())
	case bytesKind:
		return slices.Concat(searchMethods(), splitMethods(), letterMethods(), bytesMethods())
	case tupleKind, taggedKind, rangeKind:
		return tupleMethods()
	case listKind:
		return listMethods()
	case frozenKind, bitsKind:
		return frozenSetMethods()
	case setKind:
		return append(frozenSetMethods(), setMethods()...)
	case dequeKind:
		return dequeMethods()
	case dictKind:
		return append(dictMethods(), subclassMethods()...)
	case keysKind, itemsKind:
		return viewMethods()
	case iteratorKind, generatorKind:
		return []native{{"__next__(iterator)", func(t *Thread, a []Value) Value { return t.nextOr(a[0], absent()) }}}
	case streamKind:
		return streamMethods()
	case cacheKind:
		return []native{{"cache_clear(f)", does(func(_ *Thread, a []Value) { a[0].o.ext.(*cache).results.clear() })}}
	}
	return nil
}

// specialMethodsOf returns the operators that programs pass around by name, as in key=a.__getitem__.
func specialMethodsOf(k kind) (methods []native) {
	switch k {
	case intKind, bigKind:
		for op, name := range [...]string{opAdd: "add", opSub: "sub", opMul: "mul", opAnd: "and", opOr: "or", opXor: "xor"} {
			if name != "" {
				methods = append(methods, native{"__" + name + "__(a, b)", func(t *Thread, a []Value) Value {
					if !a[1].isInt() {
						panic(t.refusal("NotImplemented is not supported"))
					}
					return t.binary(operator(op), a[0], a[1])
				}})
			}
		}
	case strKind, bytesKind, tupleKind, rangeKind, listKind, dequeKind, dictKind:
		methods = append(methods, native{"__getitem__(a, key)", func(t *Thread, a []Value) Value { return t.item(a[0], a[1]) }})
		fallthrough
	case frozenKind, bitsKind, setKind:
		methods = append(methods, native{"__contains__(a, x)", func(t *Thread, a []Value) Value { return Bool(t.contains(a[0], a[1])) }})
	}
	return methods
}

func staticMethodsOf(class string) []native {
	switch class {
	case "str":
		return []native{{"maketrans(x, y=, z=)", makeTranslation}}
	case "itertools.chain":
		return []native{{"from_iterable(iterables)", func(t *Thread, a []Value) Value { return t.chain(a[0]) }}}
	}
	return []native{{"fromkeys(iterable, value=)", func(t *Thread, a []Value) Value {
		d := t.dict(plainDict)
		if class != "dict" {
			d.table().flavor = orderedDict
		}
		for key := range t.all(a[0]) {
			t.put(d.table(), key, a[1].or(None()))
		}
		return d
	}}}
}

// attribute is v.name.
func (t *Thread) attribute(v Value, a *attribute) Value {
	if m := a.methods[v.kind()]; m != nil {
		bound := t.object(boundKind)
		bound.ext, bound.elems = (*method)(m), t.clone([]Value{v})
		return Value{o: bound}
	}
	if x, ok := t.field(v, a); ok {
		return x
	}
	e := t.refusal("'%s' has no attribute %s, or none that is supported", v.Type(), a.name)
	switch {
	case v.is(moduleKind) || isClass(v) && v.Name() != "":
		e.Msg = v.Name() + "." + a.name + " is not supported"
	case v.is(tupleKind) && a.methods[listKind] != nil:
		e.Hint = "a position arrives as a tuple, so change a copy that list(…) makes"
	case v.isSet() && a.methods[setKind] != nil:
		e.Hint = "a position arrives as a frozenset, so change a copy that set(…) makes"
	}
	panic(e)
}

// field returns an attribute that is not a method of v's own.
func (t *Thread) field(v Value, a *attribute) (Value, bool) {
	switch v.kind() {
	case moduleKind:
		x, ok := a.members[v.Name()]
		return x, ok
	case builtinKind:
		if a.name == "__name__" && isClass(v) {
			return t.text(v.o.ext.(*code).name), true
		} else if x, ok := a.members[v.Name()]; ok {
			return x, true
		}
		return t.unboundMethod(v, a)
	case tupleKind:
		if class, named := v.o.ext.(*record); named {
			return t.recordField(class, v, a.name)
		}
	case recordKind:
		return t.recordField(v.o.ext.(*record), v, a.name)
	case rangeKind:
		if i := slices.Index([]string{"start", "stop", "step"}, a.name); i >= 0 {
			return v.elems()[i], true
		}
	case dequeKind:
		if most := v.deque().most; most >= 0 {
			return count(most), a.name == "maxlen"
		}
		return None(), a.name == "maxlen"
	case streamKind:
		return Value{v.o, v.n | binaryStream}, a.name == "buffer" && v.n&binaryStream == 0
	case exceptionKind:
		return t.tuple(v.o.elems...), a.name == "args"
	case cacheKind:
		return v.o.ext.(*cache).function, a.name == "__wrapped__"
	}
	return Value{}, false
}

// unboundMethod is a method taken from its class, as in map(str.strip, lines).
func (t *Thread) unboundMethod(class Value, a *attribute) (Value, bool) {
	name := class.o.ext.(*code).name
	if name == "bool" || name == "Counter" || name == "defaultdict" || name == "OrderedDict" {
		return Value{}, false
	}
	k := slices.Index(kindNames[:], name)
	if k < 0 || !isClass(class) || a.methods[k] == nil {
		return Value{}, false
	}
	return t.closure(func(t *Thread, args []Value, names []string) Value {
		if len(args) == len(names) || !t.isInstance(args[0], class) {
			panic(t.typeError("%s.%s() needs a %[1]s as its first argument", name, a.name))
		}
		return t.callMethod(a.methods[k], args[0], args[1:], names)
	}), true
}
