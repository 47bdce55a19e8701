package python

import "github.com/grundy/grundy/internal/python/syntax"

func hasStar(xs []syntax.Expr) bool {
	for _, x := range xs {
		if _, ok := x.(*syntax.Starred); ok {
			return true
		}
	}
	return false
}

// row compiles the members of a display, or arguments, to a function that returns them in a new slice.
func (c *compiler) row(xs []syntax.Expr) func(fr *frame) []Value {
	if !hasStar(xs) {
		members := c.operands(xs)
		return func(fr *frame) []Value {
			row := fr.t.values(len(members))
			for i := range row {
				row[i] = members[i].get(fr)
			}
			return row
		}
	}
	type piece struct {
		operand
		at      place
		starred bool
	}
	var pieces []piece
	for _, x := range xs {
		star, starred := x.(*syntax.Starred)
		if starred {
			x = star.X
		}
		pieces = append(pieces, piece{c.operand(x), placeOf(x), starred})
	}
	return func(fr *frame) (row []Value) {
		for i := range pieces {
			p := &pieces[i]
			if v := p.get(fr); p.starred {
				row = fr.at(p.at).extend(row, v)
			} else {
				row = fr.t.add(row, v)
			}
		}
		return row
	}
}

func (c *compiler) list(xs []syntax.Expr) expr {
	if hasStar(xs) {
		row := c.row(xs)
		return func(fr *frame) Value { return fr.t.list(row(fr)) }
	}
	members := c.operands(xs)
	return func(fr *frame) Value {
		list, elems := fr.t.newList(len(members))
		for i := range elems {
			elems[i] = members[i].get(fr)
		}
		return list
	}
}

func (c *compiler) tuple(xs []syntax.Expr) operand {
	if hasStar(xs) {
		row := c.row(xs)
		return computed(func(fr *frame) Value { return fr.t.viewOf(tupleKind, row(fr)) })
	}
	members := c.operands(xs)
	var fixed []Value
	for _, m := range members {
		if m.fixed != nil {
			fixed = append(fixed, *m.fixed)
		}
	}
	switch {
	case len(fixed) == len(members):
		return constant(view(&object{kind: tupleKind, elems: fixed}, 0, len(fixed)))
	case len(members) == 2:
		x, y := members[0], members[1]
		return computed(func(fr *frame) Value {
			a := x.get(fr)
			return fr.t.pair(a, y.get(fr))
		})
	case len(members) <= mostSharedNumbers:
		return computed(func(fr *frame) Value {
			var row [mostSharedNumbers]Value
			for i := range members {
				row[i] = members[i].get(fr)
			}
			return fr.t.tuple(row[:len(members)]...)
		})
	}
	return computed(func(fr *frame) Value {
		v, elems := fr.t.view(tupleKind, len(members))
		for i := range elems {
			elems[i] = members[i].get(fr)
		}
		return v
	})
}

func (c *compiler) dict(x *syntax.Dict) expr {
	at := placeOf(x)
	var keys, values []operand
	for i, key := range x.Keys {
		keys, values = append(keys, c.optional(key, absent())), append(values, c.operand(x.Values[i]))
	}
	return func(fr *frame) Value {
		d := fr.t.dict(plainDict)
		for i := range keys {
			key := keys[i].get(fr)
			if value := values[i].get(fr); key.Missing() {
				fr.at(at).updateDict(d, fr.t.mapping(value))
			} else {
				fr.at(at).put(d.table(), key, value)
			}
		}
		return d
	}
}

// mapping checks what follows a **.
func (t *Thread) mapping(v Value) Value {
	if !v.is(dictKind) {
		panic(t.typeError("'%s' object is not a mapping", v.Type()))
	}
	return v
}

func (c *compiler) fString(x *syntax.FString) expr {
	row, at, nothing := c.row(x.Parts), placeOf(x), Text("")
	return func(fr *frame) Value {
		pieces := row(fr)
		return fr.at(at).join(nothing, pieces)
	}
}

func (c *compiler) field(x *syntax.Field) expr {
	value, spec, at := c.operand(x.X), constant(Text("")), placeOf(x)
	if x.Spec != nil {
		spec = c.operand(x.Spec)
	}
	return func(fr *frame) Value {
		v := value.get(fr)
		s := spec.get(fr)
		return fr.at(at).format(fr.t.convert(v, x.Conversion), s)
	}
}
