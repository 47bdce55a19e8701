package python

import (
	"bytes"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

func (t *Thread) text(s string) Value {
	v, text := t.letterRoom(strKind, len(s), 0, false)
	copy(text, s)
	return textView(v.o, v.offset(), len(s), !isASCII(text))
}

// textOf returns a str or bytes with a copy of the text.
func (t *Thread) textOf(k kind, from []byte) Value {
	v, text := t.letterRoom(k, len(from), 0, k == strKind && !isASCII(from))
	t.fuel -= int64(copy(text, from))
	return v
}

// letterCount returns the length of a str or bytes.
func (t *Thread) letterCount(v Value) int {
	if !v.wide() {
		return v.size()
	}
	t.spend(v.size())
	n := 0
	for _, c := range v.bytes() {
		n += startsLetter(c)
	}
	return n
}

// startsLetter is 1 for the first byte of a character in UTF-8, and 0 for the others.
func startsLetter(c byte) int { return int(^c>>7|c>>6) & 1 }

// substring returns the characters of v from one up to another.
func (t *Thread) substring(v Value, from, to int) Value {
	if !v.wide() {
		return v.part(from, to)
	}
	t.spend(2 * to)
	skip := func(at, letters int) int {
		for text := v.bytes(); letters > 0; letters-- {
			at += max(1, bits.LeadingZeros8(^text[at])) // the first byte says how many there are
		}
		return at
	}
	start := skip(0, from)
	end := skip(start, to-from)
	return textView(v.o, v.offset()+start, end-start, end-start > to-from)
}

func (t *Thread) sliceText(v, lo, hi, step Value) Value {
	length := t.letterCount(v)
	from, to, stride := t.sliceBounds(length, lo, hi, step)
	n := sliceLen(from, to, stride)
	if stride == 1 {
		return t.substring(v, from, from+n)
	}
	t.spend(n)
	if length == v.size() {
		result, text := t.letterRoom(v.o.kind, n, 0, false)
		gather(text, v.bytes(), from, stride)
		return result
	}
	t.room(8 * int64(length))
	letters := make([]rune, n)
	gather(letters, bytes.Runes(v.bytes()), from, stride)
	return t.text(string(letters))
}

func (t *Thread) concatText(a, b Value) Value {
	x, y := a.bytes(), b.bytes()
	// A string that ends its object can grow where it is, which no other view can see. So s += c takes constant time.
	if text := a.o.text; a.offset()+len(x) == len(text) && len(y) < cap(text)-len(text) {
		a.o.text = a.o.text[:len(text)+len(y)]
		t.fuel -= int64(copy(a.o.text[len(text):], y) >> 3)
		return Value{a.o, (a.n + int64(len(y))) | b.n&wideBit}
	}
	v, text := t.letterRoom(a.o.kind, len(x)+len(y), len(x)/4, a.wide() || b.wide())
	copy(text[copy(text, x):], y)
	t.fuel -= int64(len(text) >> 3)
	return v
}

// join is separator.join(pieces).
func (t *Thread) join(separator Value, pieces []Value) Value {
	k, between := separator.o.kind, separator.bytes()
	size, wide := float64(max(len(pieces)-1, 0))*float64(len(between)), separator.wide()
	for i, piece := range pieces {
		if !piece.is(k) {
			e := t.typeError("sequence item %d: expected %s instance, %s found", i, separator.Type(), piece.Type())
			panic(e.hint("convert the items with map(str, …)"))
		}
		size, wide = size+float64(piece.size()), wide || piece.wide()
	}
	v, text := t.letterRoom(k, t.checkLen(size), 0, wide)
	t.spend(4*len(pieces) + len(text)>>3)
	text = text[:0]
	for i, piece := range pieces {
		if i > 0 && len(between) > 0 {
			text = append(text, between...)
		}
		if piece.size() == 1 {
			text = append(text, piece.o.text[piece.offset()])
		} else {
			text = append(text, piece.bytes()...)
		}
	}
	return v
}

// indexText is bytes.Index, and pays for as much as it reads.
func (t *Thread) indexText(text, part []byte) int {
	i := bytes.Index(text, part)
	if i < 0 {
		t.spend(len(text) >> 1)
	} else {
		t.spend((i + len(part)) >> 1)
	}
	return i
}

func (t *Thread) byteOf(v Value) byte {
	n := t.index(v)
	if n < 0 || n > 255 {
		panic(t.valueError("byte must be in range(0, 256)"))
	}
	return byte(n)
}

// isSpace is str.isspace, which also has the four separators of ASCII.
func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r' || 0x1c <= r && r <= 0x1f
	}
	return unicode.IsSpace(r)
}

// letterAt returns the character that starts at a byte of a str, or that byte of bytes, and its size.
func letterAt(v Value, i int) (rune, int) {
	if text := v.bytes(); v.wide() && text[i] >= utf8.RuneSelf {
		return utf8.DecodeRune(text[i:])
	}
	return rune(v.o.text[v.offset()+i]), 1
}

// letterBefore is letterAt for the character that ends there.
func letterBefore(v Value, i int) (rune, int) {
	if v.wide() {
		return utf8.DecodeLastRune(v.bytes()[:i])
	}
	return letterAt(v, i-1)
}

// blankIn reports whether r is white space in a str, or in bytes, which have fewer kinds.
func blankIn(v Value, r rune) bool {
	return isSpace(r) && (v.o.kind == strKind || r == ' ' || r <= '\r')
}
