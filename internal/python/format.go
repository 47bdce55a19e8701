package python

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A spec is a format such as "+08,.2f".
type spec struct {
	fill             rune
	align, sign      byte
	alternate, zero  bool
	noNegativeZero   bool
	width, precision int  // the precision is -1 if there is none
	group            byte // ',' or '_' between the digits
	verb             byte
	leastDigits      int // the precision of a %d
}

// A reader takes a format apart.
type reader struct {
	t    *Thread
	rest []byte
}

// oneOf takes the next byte if it is one of these, and else returns 0.
func (r *reader) oneOf(chars string) byte {
	for i := 0; i < len(chars) && len(r.rest) > 0; i++ {
		if chars[i] == r.rest[0] {
			r.rest = r.rest[1:]
			return chars[i]
		}
	}
	return 0
}

// number takes digits, and returns -1 if there are none.
func (r *reader) number() int {
	n := -1
	for ; len(r.rest) > 0 && r.rest[0]-'0' <= 9; r.rest = r.rest[1:] {
		n = r.t.checkLen(float64(max(n, 0))*10 + float64(r.rest[0]-'0'))
	}
	return n
}

func (t *Thread) parseSpec(text Value) spec {
	const aligns = "<>^="
	t.spend(30 + text.size())
	r, s := reader{t, text.bytes()}, spec{precision: -1}
	if fill, size := utf8.DecodeRune(r.rest); size < len(r.rest) && strings.IndexByte(aligns, r.rest[size]) >= 0 {
		s.fill, r.rest = fill, r.rest[size:]
	}
	s.align, s.sign = r.oneOf(aligns), r.oneOf("+- ")
	s.noNegativeZero, s.alternate, s.zero = r.oneOf("z") != 0, r.oneOf("#") != 0, r.oneOf("0") != 0
	s.width, s.group = r.number(), r.oneOf(",_")
	if r.oneOf(".") != 0 {
		if s.precision = r.number(); s.precision < 0 {
			panic(t.valueError("Format specifier missing precision"))
		}
	}
	if s.verb = r.oneOf("sbcdoxXneEfFgG%"); len(r.rest) > 0 {
		panic(t.valueError("Invalid format specifier %s", text))
	}
	if s.zero && s.fill == 0 {
		s.fill = '0'
	}
	return s
}

// format is the built-in function.
func (t *Thread) format(v, text Value) Value {
	if text.size() == 0 {
		return t.str(v)
	} else if v.o == nil && text.size() == 1 && text.bytes()[0] == 'b' {
		return t.wordText("", v.n, 2)
	}
	if !v.isNumber() && !v.is(strKind) {
		panic(t.typeError("unsupported format string passed to %s.__format__", v.Type()))
	}
	s := t.parseSpec(text)
	verbs, plain := "\x00s", s.sign == 0 && !s.alternate && s.group == 0 && !s.noNegativeZero
	fits := plain && s.align != '='
	if v.isNumber() {
		verbs, fits = "\x00neEfFgG%", s.group == 0 || s.verb != 'n'
	}
	if v.isInt() && strings.IndexByte("\x00bcdoxXn", s.verb) >= 0 {
		verbs = "\x00bcdoxXn"
		fits = fits && s.precision < 0 && !s.noNegativeZero && (s.verb != 'c' || plain) && (s.group != ',' || s.verb == 0 || s.verb == 'd')
	}
	if !fits || strings.IndexByte(verbs, s.verb) < 0 {
		panic(t.valueError("the format %s does not suit a value of type '%s'", text, v.Type()))
	}
	if v.is(strKind) {
		return t.formatText(v, s)
	}
	if s.zero && s.align == 0 {
		s.align = '='
	}
	return t.formatNumber(v, s)
}

func (t *Thread) formatText(v Value, s spec) Value {
	if s.precision >= 0 {
		v = t.substring(v, 0, min(s.precision, t.letterCount(v)))
	}
	if s.align == 0 {
		s.align = '<'
	}
	return t.aligned(v.o.kind, "", v.bytes(), t.letterCount(v), s)
}

// aligned pads a sign or a prefix, and a body of so many characters, to the width.
func (t *Thread) aligned(k kind, prefix string, body []byte, letters int, s spec) Value {
	p, spare, before := t.printer(), max(0, s.width-len(prefix)-letters), 0
	if s.fill == 0 {
		s.fill = ' '
	}
	switch s.align {
	case '<':
	case '^':
		before = spare / 2
	default:
		before = spare
	}
	if s.align == '=' {
		p.add(prefix)
		prefix = ""
	}
	p.pad(s.fill, before)
	p.add(prefix)
	p.write(body)
	p.pad(s.fill, spare-before)
	return p.value(k)
}

func (t *Thread) formatNumber(v Value, s spec) Value {
	if s.verb == 'c' {
		return t.aligned(strKind, "", t.letter(v).bytes(), 1, s)
	}
	p, prefix, groupSize, negative := t.printer(), "", 3, false
	var whole int // digits before the point
	if v.isInt() && strings.IndexByte("eEfFgG%", s.verb) < 0 {
		base := 10
		if i := strings.IndexByte("boxX", s.verb); i >= 0 {
			if base, groupSize = [...]int{2, 8, 16, 16}[i], 4; s.alternate {
				prefix = "0" + "boxX"[i:i+1]
			}
		}
		p.digits(t.abs(v), base)
		whole, negative = len(p.text), sign(v) < 0
	} else {
		x := t.toFloat(v)
		p.real(math.Abs(x), s)
		whole = len(p.text) - len(bytes.TrimLeft(p.text, "0123456789"))
		digits, _, _ := bytes.Cut(p.text, []byte("e"))
		negative = math.Signbit(x) && !math.IsNaN(x) && (!s.noNegativeZero || len(bytes.Trim(digits, "0.%")) > 0)
	}
	if strings.IndexByte("XEFG", s.verb) >= 0 {
		p.text = bytes.ToUpper(p.text)
	}
	if negative {
		prefix = "-" + prefix
	} else if s.sign == '+' || s.sign == ' ' {
		prefix = string(s.sign) + prefix
	}
	if whole > 0 && (s.group != 0 || s.leastDigits > whole) {
		p.text = t.grouped(p.text, whole, groupSize, s.width-len(prefix), s)
	}
	result := t.aligned(strKind, prefix, p.text, len(p.text), s)
	p.done()
	return result
}

// grouped puts separators among the first so many digits of a number. Zeros that pad it to a width get them too.
func (t *Thread) grouped(number []byte, whole, size, width int, s spec) []byte {
	digits := max(whole, s.leastDigits)
	if width -= len(number) - whole; s.group != 0 && s.fill == '0' && s.align == '=' && width > 0 {
		digits = max(digits, width-(width-1)/(size+1))
	}
	p := printer{t: t}
	for left := digits; left > 0; left-- {
		if left > whole {
			p.add("0")
		} else {
			p.write(number[whole-left:][:1])
		}
		if s.group != 0 && left > 1 && left%size == 1 {
			p.write([]byte{s.group})
		}
	}
	p.write(number[whole:])
	return p.text
}

// real writes a float that is not negative, in lower case.
func (p *printer) real(x float64, s spec) {
	precision := s.precision
	if precision < 0 {
		precision = 6
	}
	p.room(precision + 400)
	p.t.spend(200 + 4*precision)
	if s.verb == '%' {
		x *= 100
		defer p.add("%")
	}
	switch verb := s.verb | 0x20; {
	case !isFinite(x) || s.verb == 0 && s.precision < 0:
		p.text = appendFloat(p.text, x)
	case verb == 'e':
		p.text = strconv.AppendFloat(p.text, x, 'e', precision, 64)
	case verb == 'f' || verb == '%':
		p.text = strconv.AppendFloat(p.text, x, 'f', precision, 64)
	default:
		p.text = append(p.text, significant(x, max(precision, 1), s)...)
	}
	if mantissa, _, _ := bytes.Cut(p.text, []byte("e")); s.alternate && isFinite(x) && !bytes.Contains(mantissa, []byte(".")) {
		p.text = slices.Insert(p.text, len(mantissa), '.')
	}
}

// significant is the format g, and with no verb its variant that keeps a digit after the point.
func significant(x float64, digits int, s spec) string {
	if !s.alternate {
		digits = min(digits, 800) // no float has more
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	fixed := -4 <= power && (power < digits-1 || power == digits-1 && s.verb != 0)
	if exponent = "e" + exponent; fixed {
		mantissa, exponent = strconv.FormatFloat(x, 'f', digits-1-power, 64), ""
	}
	if !s.alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if fixed && s.verb == 0 && !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	return mantissa + exponent
}
