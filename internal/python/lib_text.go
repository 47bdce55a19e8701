package python

import (
	"bytes"
)

// The methods here serve both str and bytes.

// like checks that an argument is of the same type as the text whose method is called.
func (t *Thread) like(text, arg Value) []byte {
	if !arg.is(text.o.kind) {
		panic(t.typeError("must be %s, not %s", text.Type(), arg.Type()))
	}
	return arg.bytes()
}

// sought is like for what find and count look for, which in bytes may be one byte as a number.
func (t *Thread) sought(text, arg Value) []byte {
	if text.is(bytesKind) && arg.isInt() {
		return []byte{t.byteOf(arg)}
	}
	return t.like(text, arg)
}

// window returns text[start:end], and how many characters come before it. It fails if the start is after the end.
func (t *Thread) window(text, start, end Value) (_ Value, before int, ok bool) {
	if !start.given() && !end.given() {
		return text, 0, true
	}
	n := t.letterCount(text)
	from, to, _ := t.sliceBounds(n, start, end, None())
	if from > to || start.given() && t.index(start) > n {
		return text, 0, false
	}
	return t.substring(text, from, to), from, true
}

func searchMethods() []native {
	const params = "(text, part, start=, end=)"
	find := func(last, required bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			part, i := t.sought(a[0], a[1]), -1
			text, before, ok := t.window(a[0], a[2], a[3])
			if ok && last {
				t.spend(text.size())
				i = bytes.LastIndex(text.bytes(), part)
			} else if ok {
				i = t.indexText(text.bytes(), part)
			}
			if i >= 0 {
				return count(before + t.letterCount(text.part(0, i)))
			} else if required {
				panic(t.valueError("substring not found"))
			}
			return Int(-1)
		}
	}
	affix := func(has func(text, part []byte) bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			text, _, ok := t.window(a[0], a[2], a[3])
			parts, several := a[1].Tuple()
			if !several {
				parts = a[1:2]
			}
			for _, part := range parts {
				if t.spend(4 + part.size()>>4); has(text.bytes(), t.like(text, part)) && ok {
					return Bool(true)
				}
			}
			return Bool(false)
		}
	}
	return []native{
		{"find" + params, find(false, false)},
		{"rfind" + params, find(true, false)},
		{"index" + params, find(false, true)},
		{"rindex" + params, find(true, true)},
		{"startswith" + params, affix(bytes.HasPrefix)},
		{"endswith" + params, affix(bytes.HasSuffix)},
		{"count" + params, func(t *Thread, a []Value) Value {
			part := t.sought(a[0], a[1])
			text, _, ok := t.window(a[0], a[2], a[3])
			if t.spend(text.size()); !ok {
				return Int(0)
			} else if len(part) == 0 {
				return count(t.letterCount(text) + 1)
			}
			return count(bytes.Count(text.bytes(), part))
		}},
		{"removeprefix(text, prefix)", func(t *Thread, a []Value) Value {
			t.spend(a[0].size() >> 4)
			return a[0].part(a[0].size()-len(bytes.TrimPrefix(a[0].bytes(), t.like(a[0], a[1]))), a[0].size())
		}},
		{"removesuffix(text, suffix)", func(t *Thread, a []Value) Value {
			t.spend(a[0].size() >> 4)
			return a[0].part(0, len(bytes.TrimSuffix(a[0].bytes(), t.like(a[0], a[1]))))
		}},
		{"replace(text, old, new, count=)", replace},
	}
}

// overwrite is replace for a new part that is as long as the old.
func (t *Thread) overwrite(text Value, old []byte, with Value, most int) Value {
	t.spend(10 + 2*text.size())
	result, rest := t.letterRoom(text.o.kind, text.size(), 0, text.wide() || with.wide())
	copy(rest, text.bytes())
	if len(old) == 1 && most < 0 {
		from, to := old[0], with.bytes()[0]
		for i, c := range rest {
			if c == from {
				c = to
			}
			rest[i] = c
		}
		return result
	}
	for ; most != 0; most-- {
		i := t.indexText(rest, old)
		if i < 0 {
			break
		}
		rest = rest[i+copy(rest[i:], with.bytes()):]
	}
	return result
}

func replace(t *Thread, a []Value) Value {
	text, old, with, left := a[0], t.like(a[0], a[1]), t.like(a[0], a[2]), t.amount(a[3].or(Int(-1)))
	if len(old) == len(with) && len(old) > 0 {
		return t.overwrite(text, old, a[2], left)
	}
	p, at := t.printer(), 0
	for ; left != 0; left-- {
		i := t.indexText(text.bytes()[at:], old)
		if i < 0 {
			break
		}
		p.write(text.bytes()[at : at+i])
		p.write(with)
		if at += i + len(old); len(old) == 0 { // which stands before each character, and at the end
			if at == text.size() {
				break
			}
			_, size := letterAt(text, at)
			p.write(text.bytes()[at : at+size])
			at += size
		}
	}
	p.write(text.bytes()[at:])
	return p.value(text.o.kind)
}
