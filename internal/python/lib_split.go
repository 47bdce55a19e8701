package python

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

func splitMethods() []native {
	strip := func(left, right bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value { return t.strip(a[0], a[1], left, right) }
	}
	partition := func(last bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			text, pieces := a[0], t.splitAt(a[0], a[1], 1, last)
			switch {
			case len(pieces) == 2:
				return t.tuple(pieces[0], a[1], pieces[1])
			case last:
				return t.tuple(text.part(0, 0), text.part(0, 0), text)
			}
			return t.tuple(text, text.part(0, 0), text.part(0, 0))
		}
	}
	split := func(fromEnd bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			most := t.amount(a[2].or(Int(-1)))
			if a[1].given() {
				return t.list(t.splitAt(a[0], a[1], most, fromEnd))
			} else if fromEnd && most >= 0 {
				return t.list(t.lastWords(a[0], most))
			}
			return t.list(t.words(a[0], most))
		}
	}
	return []native{
		{"strip(text, chars=)", strip(true, true)},
		{"lstrip(text, chars=)", strip(true, false)},
		{"rstrip(text, chars=)", strip(false, true)},
		{"partition(text, sep)", partition(false)},
		{"rpartition(text, sep)", partition(true)},
		{"split(text, sep=, maxsplit=)", split(false)},
		{"rsplit(text, sep=, maxsplit=)", split(true)},
		{"splitlines(text, keepends=)", splitLines},
		{"join(text, iterable)", func(t *Thread, a []Value) Value { return t.join(a[0], t.elements(a[1])) }},
	}
}

func (t *Thread) strip(text, chars Value, left, right bool) Value {
	var set []byte
	if chars.given() {
		set = t.like(text, chars)
	}
	strips := func(r rune, from, to int) bool {
		if t.spend(3); !chars.given() {
			return blankIn(text, r)
		}
		if len(set) == 1 {
			return r == rune(set[0])
		}
		return t.indexText(set, text.bytes()[from:to]) >= 0
	}
	from, to := 0, text.size()
	for left && from < to {
		r, size := letterAt(text, from)
		if !strips(r, from, from+size) {
			break
		}
		from += size
	}
	for right && from < to {
		r, size := letterBefore(text, to)
		if !strips(r, to-size, to) {
			break
		}
		to -= size
	}
	return text.part(from, to)
}

// splitAt splits at most so many times, or if that is negative at every separator.
func (t *Thread) splitAt(text, separator Value, most int, fromEnd bool) (pieces []Value) {
	sep := t.like(text, separator)
	if len(sep) == 0 {
		panic(t.valueError("empty separator"))
	}
	for t.spend(text.size()); most != 0; most-- {
		index := bytes.Index
		if fromEnd {
			index = bytes.LastIndex
		}
		i := index(text.bytes(), sep)
		if t.spend(10); i < 0 {
			break
		}
		before, after := text.part(0, i), text.part(i+len(sep), text.size())
		if fromEnd {
			before, after = after, before
		}
		pieces, text = t.add(pieces, before), after
	}
	if pieces = t.add(pieces, text); fromEnd {
		slices.Reverse(pieces)
	}
	return pieces
}

// words splits at white space. It counts the words first, since they may be all of a large input.
func (t *Thread) words(text Value, most int) []Value {
	t.spend(3 * text.size())
	guess, blank := 0, true
	for _, c := range text.bytes() {
		if blank && c > ' ' {
			guess++
		}
		blank = c <= ' '
	}
	if most >= 0 {
		guess = min(guess, most)
	}
	words, letters := t.values(guess)[:0], text.bytes()
	for at, start := 0, 0; at <= len(letters); {
		r, size := ' ', 1
		if at < len(letters) {
			if c := letters[at]; ' ' < c && c < utf8.RuneSelf && len(words) != most {
				at++
				continue
			}
			r, size = letterAt(text, at)
		}
		if blankIn(text, r) {
			if start < at {
				words = t.add(words, text.part(start, at))
			}
			start = at + size
		} else if len(words) == most {
			return t.add(words, text.part(at, len(letters)))
		}
		at += size
	}
	return words
}

// lastWords is words for rsplit, which leaves the start of the text whole.
func (t *Thread) lastWords(text Value, most int) []Value {
	words := t.words(text, -1)
	if last := len(words) - 1 - most; last >= 0 {
		words[last] = text.part(0, words[last].offset()+words[last].size()-text.offset())
		return words[last:]
	}
	return words
}

func splitLines(t *Thread, a []Value) Value {
	text, keeps, breaks := a[0], a[1].or(Bool(false)).Truth(), "\n\r"
	if text.is(strKind) {
		breaks += "\v\f\x1c\x1d\x1e\u0085\u2028\u2029"
	}
	t.spend(4 * text.size())
	var lines []Value
	start := 0
	for at := 0; at < text.size(); {
		r, size := letterAt(text, at)
		end := at
		if at += size; ' ' <= r && r < utf8.RuneSelf || !strings.ContainsRune(breaks, r) {
			continue
		}
		if r == '\r' && at < text.size() && text.bytes()[at] == '\n' {
			at++
		}
		if keeps {
			end = at
		}
		lines, start = t.add(lines, text.part(start, end)), at
	}
	if start < text.size() {
		lines = t.add(lines, text.part(start, text.size()))
	}
	return t.list(lines)
}
