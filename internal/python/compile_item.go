package python

import "github.com/grundy/grundy/internal/python/syntax"

// within returns an index that may count from the end as one from the start, and whether it is among n.
func within(i int64, n int) (int, bool) {
	i += i >> 63 & int64(n)
	return int(i), uint64(i) < uint64(n)
}

// itemOf raises its errors itself, since a program that catches one pays for each frame that the panic passes.
func itemOf(at place, of, index operand) expr {
	return func(fr *frame) Value {
		v := of.get(fr)
		key := index.get(fr)
		if key.o == nil && v.o != nil {
			switch v.o.kind {
			case listKind:
				if i, ok := within(key.n, len(v.o.elems)); ok {
					return v.o.elems[i]
				}
				panic(fr.at(at).indexError("list index out of range"))
			case tupleKind:
				if i, ok := within(key.n, v.size()); ok {
					return v.o.elems[v.offset()+i]
				}
				panic(fr.at(at).indexError("tuple index out of range"))
			case strKind:
				if i, ok := within(key.n, v.size()); ok && !v.wide() {
					return view(v.o, v.offset()+i, 1)
				} else if !v.wide() {
					panic(fr.at(at).indexError("string index out of range"))
				}
			}
		}
		if v.is(dictKind) {
			if x, found := fr.at(at).get(v.table(), key); found {
				return x
			}
			return fr.t.missing(v, key)
		}
		return fr.at(at).item(v, key)
	}
}

func storeItem(at place, of, index operand) store {
	return func(fr *frame, x Value) {
		v := of.get(fr)
		key := index.get(fr)
		if key.o == nil && v.is(listKind) && fr.t.mayChange(v.o) {
			if i, ok := within(key.n, len(v.o.elems)); ok {
				v.o.elems[i] = x
				return
			}
		}
		fr.at(at).setItem(v, key, x)
	}
}

// The bounds of a slice are None where they are left out.
type bounds struct{ lo, hi, step operand }

func (c *compiler) bounds(s *syntax.Slice) bounds {
	return bounds{c.optional(s.Lo, None()), c.optional(s.Hi, None()), c.optional(s.Step, None())}
}

func isNone(x operand) bool { return x.fixed != nil && x.fixed.IsNone() }

// clip returns a bound of a slice that goes forward through n members.
func clip(i int64, n int) int { return int(min(max(i+i>>63&int64(n), 0), int64(n))) }

func sliceOf(at place, of operand, b bounds) expr {
	lo, hi, step := b.lo, b.hi, b.step
	if !isNone(step) {
		return func(fr *frame) Value {
			v := of.get(fr)
			from, to, stride := b.get(fr)
			return fr.at(at).slice(v, from, to, stride)
		}
	}
	fromStart, toEnd := isNone(lo), isNone(hi)
	return func(fr *frame) Value {
		v, from, to := of.get(fr), Int(0), Int(1<<63-1)
		if !fromStart {
			from = lo.get(fr)
		}
		if !toEnd {
			to = hi.get(fr)
		}
		if from.o == nil && to.o == nil && (v.is(strKind) && !v.wide() || v.is(tupleKind) && v.o.ext == nil) {
			i := clip(from.n, v.size())
			return v.part(i, max(i, clip(to.n, v.size())))
		}
		return fr.at(at).slice(v, from, to, None())
	}
}

func (b *bounds) get(fr *frame) (lo, hi, step Value) {
	lo = b.lo.get(fr)
	hi = b.hi.get(fr)
	return lo, hi, b.step.get(fr)
}

// storeSlice deletes the slice when it is given an absent value.
func storeSlice(at place, of operand, b bounds) store {
	return func(fr *frame, x Value) {
		v := of.get(fr)
		lo, hi, step := b.get(fr)
		fr.at(at).setSlice(v, lo, hi, step, x)
	}
}
