package python

import (
	"slices"
)

func functoolsModule() []native {
	return []native{
		{"reduce(function, iterable, initial=)", func(t *Thread, a []Value) Value {
			total := a[2]
			for x := range t.all(a[1]) {
				if total.Missing() {
					total = x
				} else {
					total = t.apply(a[0], total, x)
				}
			}
			if total.Missing() {
				panic(t.typeError("reduce() of empty iterable with no initial value"))
			}
			return total
		}},
		{"cache(function)", func(t *Thread, a []Value) Value { return t.cache(a[0], -1) }},
		{"lru_cache(maxsize=, typed=)", func(t *Thread, a []Value) Value {
			const usualSize = 128
			if a[1].or(Bool(false)).Truth() {
				panic(t.refusal("a typed cache is not supported"))
			} else if isCallable(a[0]) {
				return t.cache(a[0], usualSize)
			}
			most := -1
			if !a[0].IsNone() {
				most = max(0, t.index(a[0].or(Int(usualSize))))
			}
			return t.closure(func(t *Thread, args []Value, _ []string) Value { return t.cache(t.soleArg(args), most) })
		}},
		{"partial(function, /, *args, **named)", func(t *Thread, a []Value) Value {
			args, names := t.spread(t.clone(a[1].elems()), nil, a[2])
			return t.partial(a[0], args, names)
		}},
		{"cmp_to_key(mycmp)", func(t *Thread, a []Value) Value {
			compare := a[0]
			return t.closure(func(t *Thread, args []Value, _ []string) Value {
				key := t.object(sortKeyKind)
				key.elems = t.clone([]Value{compare, t.soleArg(args)})
				return Value{o: key}
			})
		}},
		// It copies only attributes that no program can read.
		{"wraps(wrapped)", func(t *Thread, _ []Value) Value {
			return t.closure(func(t *Thread, args []Value, _ []string) Value { return t.soleArg(args) })
		}},
	}
}

// partial returns a function with some arguments given, of which the last have these names.
func (t *Thread) partial(fn Value, given []Value, givenNames []string) Value {
	leading := len(given) - len(givenNames)
	return t.closure(func(t *Thread, args []Value, names []string) Value {
		held := t.push(len(given) + len(args))
		all := append(append(held.locals[:0], given[:leading]...), args...)
		for i, name := range givenNames {
			if !slices.Contains(names, name) {
				all, names = append(all, given[leading+i]), append(slices.Clip(names), name)
			}
		}
		result := t.call(fn, all, names)
		t.pop(held)
		return result
	})
}

// A cache is a function under @cache or @lru_cache.
type cache struct {
	function Value
	results  table // the least recently used first
	most     int   // or -1
}

func (t *Thread) cache(fn Value, most int) Value {
	if !isCallable(fn) {
		panic(t.typeError("the first argument must be callable"))
	}
	o := t.object(cacheKind)
	o.ext = &cache{function: fn, most: most}
	return Value{o: o}
}

// callCached calls a cached function. One that outlives the call of a rule runs with the globals thawed, on copies of
// its arguments, so that nothing it keeps leads into the slab.
func (t *Thread) callCached(o *object, args []Value, names []string) Value {
	t.descend(nestingWeight)
	held := t.push(len(args) + len(names) + 1)
	row := held.locals[:copy(held.locals, args)]
	if names != nil {
		row = append(row, hint()) // as no argument is
		for _, name := range names {
			row = append(row, t.text(name))
		}
	}
	result, found := t.recall(o.ext.(*cache), row)
	if !found {
		result = t.remember(o, row, len(args), names)
	}
	t.pop(held)
	t.ascend(nestingWeight)
	return result
}

// isOwnKey reports whether arguments are one int or str, which CPython keeps apart from an equal bool or float.
func isOwnKey(row []Value) bool {
	return len(row) == 1 && (row[0].o == nil || row[0].is(bigKind) || row[0].is(strKind))
}

func (t *Thread) recall(c *cache, row []Value) (Value, bool) {
	t.key = object{kind: tupleKind, temp: true, elems: row}
	key := view(&t.key, 0, len(row))
	if isOwnKey(row) {
		key = row[0]
	}
	if t.spend(20); c.most >= 0 {
		return t.moveToEnd(&c.results, key)
	}
	return t.get(&c.results, key)
}

func (t *Thread) remember(o *object, row []Value, args int, names []string) Value {
	c := o.ext.(*cache)
	was := t.thaw(t.thawed || !o.temp)
	for i, x := range row {
		var ok bool
		if o.temp {
			break
		} else if row[i], ok = t.persist(x); !ok { // such as a local function, which no later call can pass again
			t.thaw(was)
			return t.call(c.function, row[:args], names)
		}
	}
	result := t.call(c.function, row[:args], names)
	if isOwnKey(row) {
		t.put(&c.results, row[0], result)
	} else {
		t.put(&c.results, t.tuple(row...), result)
	}
	if c.most >= 0 && c.results.live > c.most {
		t.remove(&c.results, c.results.entries[c.results.first].key)
	}
	t.thaw(was)
	return result
}
