package python

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/python/syntax"
)

func collectionsModule() []native {
	return []native{
		{"deque(iterable=, maxlen=)", func(t *Thread, a []Value) Value {
			if !a[1].given() {
				return t.newDeque(a[0], -1)
			}
			return t.newDeque(a[0], t.amount(t.natural(a[1], "maxlen must be non-negative")))
		}},
		{"Counter(iterable=, /, **named)", func(t *Thread, a []Value) Value {
			counter := t.dict(counterDict)
			t.tallyAll(opAdd, counter, a[0], a[1])
			return counter
		}},
		{"defaultdict(factory=, iterable=, /, **named)", func(t *Thread, a []Value) Value {
			if a[0].given() && !isCallable(a[0]) {
				panic(t.typeError("first argument must be callable or None"))
			}
			d := t.newDict(defaultDict, a[1], a[2])
			d.table().factory = a[0].or(None())
			return d
		}},
		{"OrderedDict(iterable=, /, **named)", func(t *Thread, a []Value) Value { return t.newDict(orderedDict, a[0], a[1]) }},
		{"namedtuple(typename, field_names, *, defaults=)", namedTuple},
	}
}

func (t *Thread) tallyAll(op operator, counter, from, named Value) {
	if from.given() {
		t.tally(op, counter, from)
	}
	t.tally(op, counter, named)
}

// only checks that a dict is of the subclass that has the method, and returns its table.
func (t *Thread) only(f flavor, d Value) *table {
	if d.table().flavor != f {
		panic(t.refusal("this is a method of %s, and not of %s", f, d.Type()))
	}
	return d.table()
}

// subclassMethods are those that only a Counter or an OrderedDict has.
func subclassMethods() []native {
	return []native{
		{"most_common(counter, n=)", func(t *Thread, a []Value) Value {
			pairs := t.mostCommon(t.only(counterDict, a[0]))
			if a[1].given() {
				pairs = pairs[:min(max(t.index(a[1]), 0), len(pairs))]
			}
			return t.list(pairs)
		}},
		{"total(counter)", func(t *Thread, a []Value) (total Value) {
			for _, n := range t.only(counterDict, a[0]).all {
				t.spend(4)
				total = t.binary(opAdd, total, n)
			}
			return total
		}},
		{"elements(counter)", func(t *Thread, a []Value) Value {
			tb, keys := t.only(counterDict, a[0]), t.cursor(a[0])
			var key Value
			left := 0
			return t.iterator(func(t *Thread) (_ Value, ok bool) {
				for left <= 0 {
					if key, ok = t.next(&keys); !ok {
						return key, false
					}
					n, _ := t.get(tb, key)
					left = t.index(n)
				}
				left--
				return key, true
			})
		}},
		{"subtract(counter, iterable=, /, **named)", does(func(t *Thread, a []Value) {
			t.only(counterDict, a[0])
			t.tallyAll(opSub, a[0], a[1], a[2])
		})},
		{"move_to_end(dict, key)", does(func(t *Thread, a []Value) {
			t.mutate(a[0].o)
			if _, found := t.moveToEnd(t.only(orderedDict, a[0]), a[1]); !found {
				panic(t.keyError(a[1]))
			}
		})},
	}
}

func (t *Thread) moveToEnd(tb *table, key Value) (Value, bool) {
	place, slot := t.find(tb, key, t.hash(key))
	if place < 0 {
		return Value{}, false
	}
	e := tb.entries[place]
	if place < len(tb.entries)-1 {
		tb.drop(place, slot)
		t.hashedEntry(tb, e.key, e.hash).value = e.value
	}
	return e.value, true
}

// mostCommon returns a counter's entries as pairs, the largest count first.
func (t *Thread) mostCommon(tb *table) []Value {
	s := sorter{t: t, keys: t.values(tb.live)[:0], values: t.values(tb.live)[:0]}
	for key, n := range tb.all {
		if !n.isNumber() {
			panic(t.refusal("a Counter whose counts are not numbers cannot be put in order"))
		}
		s.keys, s.values = append(s.keys, n), append(s.values, t.pair(key, n))
	}
	s.reverse(0, tb.live)
	s.sort(0, tb.live)
	s.reverse(0, tb.live)
	return s.values
}

// A record is the class of a named tuple.
type record struct {
	name      string
	fields    []string
	value     Value // the class itself
	construct Value
}

func namedTuple(t *Thread, a []Value) Value {
	const longestNames = 1 << 12
	fields := a[1]
	if !fields.is(strKind) {
		fields = t.join(Text(" "), t.elements(fields))
	}
	if t.strArg(a[0]).size()+fields.size() > longestNames {
		panic(t.limit("the names of a named tuple cannot have more than %d letters", longestNames))
	}
	class := &record{name: string(a[0].bytes()), fields: strings.Fields(strings.ReplaceAll(string(fields.bytes()), ",", " "))}
	var defaults []Value
	if a[2].given() {
		defaults = t.elements(a[2])
	}
	params := allocateSlice[param](t, len(class.fields))
	for i, field := range class.fields {
		t.spend(1000)
		if x, _ := syntax.ParseExpr(field); !isName(x, field) || field[0] == '_' || slices.Index(class.fields, field) < i {
			panic(t.valueError("%q cannot be the name of a field", field))
		}
		fallback := max(0, i+1+len(defaults)-len(params))
		params[i] = param{name: field, kind: syntax.Plain, optional: fallback > 0, fallback: fallback}
	}
	c := &code{name: class.name, cost: 40, native: func(t *Thread, a []Value) Value {
		v := t.viewOf(tupleKind, t.clone(a))
		v.o.ext = class
		return v
	}}
	c.setParams(params)
	class.construct, class.value = Value{o: t.object(builtinKind)}, Value{o: t.object(recordKind)}
	class.construct.o.ext, class.construct.o.elems = c, t.extend(t.values(1), t.list(defaults))
	class.value.o.ext = class
	return class.value
}

func isName(x syntax.Expr, id string) bool {
	name, ok := x.(*syntax.Name)
	return ok && name.ID == id
}

// recordField returns an attribute of a named tuple, or of its class.
func (t *Thread) recordField(class *record, v Value, name string) (Value, bool) {
	instance := v.is(tupleKind)
	if i := slices.Index(class.fields, name); i >= 0 && instance {
		return v.elems()[i], true
	}
	switch {
	case name == "_fields":
		fields, elems := t.view(tupleKind, len(class.fields))
		for i, field := range class.fields {
			elems[i] = t.text(field)
		}
		return fields, true
	case name == "_make":
		return t.closure(func(t *Thread, args []Value, _ []string) Value {
			return t.call(class.construct, t.elements(t.soleArg(args)), nil)
		}), true
	case name == "_asdict" && instance:
		return t.closure(func(t *Thread, _ []Value, _ []string) Value {
			d := t.dict(plainDict)
			for i, field := range class.fields {
				t.put(d.table(), t.text(field), v.elems()[i])
			}
			return d
		}), true
	case name == "_replace" && instance:
		return t.closure(func(t *Thread, args []Value, names []string) Value {
			members := t.clone(v.elems())
			for i, x := range args {
				if len(names) < len(args) || !slices.Contains(class.fields, names[i]) {
					panic(t.refusal("_replace() takes only the names of fields"))
				}
				members[slices.Index(class.fields, names[i])] = x
			}
			return t.call(class.construct, members, nil)
		}), true
	}
	return Value{}, false
}

// soleArg returns the one argument of a closure.
func (t *Thread) soleArg(args []Value) Value {
	if len(args) != 1 {
		panic(t.typeError("expected 1 argument, got %d", len(args)))
	}
	return args[0]
}
