package python

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A printer builds a text within the thread's limits.
type printer struct {
	t     *Thread
	text  []byte
	limit int       // if positive, the text is for a message, and may stop short when it is this long
	ascii bool      // whether to escape the other characters
	open  []*object // the lists and their like that are being written, one of which may contain itself
}

// printer borrows one of the thread's buffers until done or value is called.
func (t *Thread) printer() printer {
	p := printer{t: t}
	if last := len(t.buffers) - 1; last >= 0 {
		p.text, t.buffers = t.buffers[last][:0], t.buffers[:last]
	}
	return p
}

func (p *printer) done() {
	if cap(p.text) <= 1<<16 && len(p.t.buffers) < 4 {
		p.t.buffers = append(p.t.buffers, p.text)
	}
}

func (p *printer) value(k kind) Value {
	v := p.t.textOf(k, p.text)
	p.done()
	return v
}

func (p *printer) full() bool { return p.limit > 0 && len(p.text) > p.limit }

func (p *printer) brief() string {
	if !p.full() {
		return string(p.text)
	}
	return strings.ToValidUTF8(string(p.text[:p.limit]), "") + "…"
}

// room makes room for n more bytes.
func (p *printer) room(n int) {
	if n > cap(p.text)-len(p.text) {
		need := p.t.checkLen(float64(len(p.text)) + float64(n))
		p.text = append(allocateSlice[byte](p.t, max(need, min(2*len(p.text), longest), 128))[:0], p.text...)
	}
	p.t.spend(2 + n>>3)
}

func (p *printer) write(text []byte) {
	p.room(len(text))
	p.text = append(p.text, text...)
}

func (p *printer) add(text string) {
	p.room(len(text))
	p.text = append(p.text, text...)
}

func (p *printer) pad(fill rune, n int) {
	if n <= 0 {
		return
	}
	p.room(p.t.checkLen(float64(n) * float64(utf8.RuneLen(fill))))
	for range n {
		p.text = utf8.AppendRune(p.text, fill)
	}
}

// str is the built-in function.
func (t *Thread) str(v Value) Value {
	if v.is(strKind) {
		return v
	} else if v.o == nil {
		return t.wordText("", v.n, 10)
	}
	p := t.printer()
	p.str(v)
	return p.value(strKind)
}

// wordText returns a prefix, and then a word in a base.
func (t *Thread) wordText(prefix string, n int64, base int) Value {
	var buffer [72]byte
	digits := strconv.AppendInt(append(buffer[:0], prefix...), n, base)
	v, text := t.letterRoom(strKind, len(digits), 0, false)
	t.fuel -= int64(10 + 2*copy(text, digits))
	return v
}

// briefStr returns the start of str(v), for a message.
func (t *Thread) briefStr(v Value) string {
	p := printer{t: t, limit: 1000}
	p.str(v)
	return p.brief()
}

// convert applies the !s, !r or !a of a format, or nothing for 0.
func (t *Thread) convert(v Value, conversion byte) Value {
	switch conversion {
	case 0:
		return v
	case 's':
		return t.str(v)
	}
	p := t.printer()
	p.ascii = conversion == 'a'
	p.repr(v)
	return p.value(strKind)
}

func (p *printer) str(v Value) {
	switch {
	case v.is(strKind) && p.limit > 0:
		p.write(v.bytes()[:min(v.size(), p.limit+1)])
	case v.is(strKind):
		p.write(v.bytes())
	case !v.is(exceptionKind) || len(v.o.elems) == 1 && v.Type() == "KeyError":
		if v.is(exceptionKind) {
			v = v.o.elems[0]
		}
		p.repr(v)
	case len(v.o.elems) == 1:
		p.t.descend(nestingWeight)
		p.str(v.o.elems[0])
		p.t.ascend(nestingWeight)
	case len(v.o.elems) > 1:
		p.row("(", v.o.elems, ")")
	}
}

func (p *printer) repr(v Value) {
	switch v.kind() {
	case intKind:
		p.room(20)
		p.text = strconv.AppendInt(p.text, v.n, 10)
	case boolKind:
		p.add([...]string{"False", "True"}[v.n])
	case bigKind:
		p.digits(v, 10)
	case floatKind:
		p.room(400)
		p.text = appendFloat(p.text, v.float())
	case noneKind:
		p.add("None")
	case strKind, bytesKind:
		p.quoted(v)
	default:
		p.t.descend(2 * nestingWeight)
		p.container(v)
		p.t.ascend(2 * nestingWeight)
	}
}

// digits writes an int in a base.
func (p *printer) digits(v Value, base int) {
	if v.isWord() {
		p.room(65)
		p.text = strconv.AppendInt(p.text, v.n, base)
		return
	}
	if p.limit > 0 && v.words() > p.limit {
		p.add("<a long number>")
		return
	}
	if p.room(v.big().BitLen() + 1); base == 10 {
		p.t.spendBig(200 + 4*productCost(v.words(), v.words()))
	}
	p.text = v.big().Append(p.text, base)
}

func (p *printer) quoted(v Value) {
	quote := byte('\'')
	if p.t.indexText(v.bytes(), []byte("'")) >= 0 && p.t.indexText(v.bytes(), []byte(`"`)) < 0 {
		quote = '"'
	}
	if v.is(bytesKind) {
		p.add("b")
	}
	p.write([]byte{quote})
	for i := 0; i < v.size() && !p.full(); {
		r, size := letterAt(v, i)
		i += size
		p.room(10)
		switch escape := strings.IndexRune("\n\r\t", r); {
		case r == rune(quote) || r == '\\':
			p.text = append(p.text, '\\', byte(r))
		case escape >= 0:
			p.text = append(p.text, '\\', "nrt"[escape])
		case unicode.IsPrint(r) && (r < utf8.RuneSelf || v.is(strKind) && !p.ascii):
			p.text = utf8.AppendRune(p.text, r)
		case r < 1<<8:
			p.text = fmt.Appendf(p.text, `\x%02x`, r)
		case r < 1<<16:
			p.text = fmt.Appendf(p.text, `\u%04x`, r)
		default:
			p.text = fmt.Appendf(p.text, `\U%08x`, r)
		}
	}
	p.write([]byte{quote})
}
