package python

import (
	"bytes"
	"slices"
	"strings"
)

// interpolate is the operator % on a str.
func (t *Thread) interpolate(template, given Value) Value {
	args, isTuple := given.Tuple()
	if !isTuple {
		args = []Value{given}
	}
	next := func() (x Value) {
		if len(args) == 0 {
			panic(t.typeError("not enough arguments for format string"))
		}
		x, args = args[0], args[1:]
		return x
	}
	p, r := t.printer(), reader{t, template.bytes()}
	for {
		plain, rest, found := bytes.Cut(r.rest, []byte("%"))
		if p.write(plain); !found {
			break
		}
		if r.rest = rest; r.oneOf("%") != 0 {
			p.add("%")
			continue
		}
		if len(args) > 0 && (r.oneOf("s") != 0 || args[0].o == nil && r.oneOf("d") != 0) {
			p.str(next())
			continue
		}
		if r.oneOf("(") != 0 {
			name, after, _ := bytes.Cut(r.rest, []byte(")"))
			args, r.rest = []Value{t.item(t.mapping(given), t.textOf(strKind, name))}, after
		}
		s := r.percentSpec(next)
		p.str(t.percent(next(), s))
	}
	if k := given.kind(); len(args) > 0 && k != dictKind && k != listKind && k != bytesKind && k != rangeKind { // which may be mappings
		panic(t.typeError("not all arguments converted during string formatting"))
	}
	return p.value(strKind)
}

// percentSpec reads what follows a %. A star takes the next argument.
func (r *reader) percentSpec(next func() Value) spec {
	s := spec{precision: -1, align: '>'}
	r.t.spend(40)
	for flag := r.oneOf("-+ #0"); flag != 0; flag = r.oneOf("-+ #0") {
		switch flag {
		case '-':
			s.align = '<'
		case '#':
			s.alternate = true
		case '0':
			s.zero = true
		default:
			s.sign = max(s.sign, flag) // + comes before a space
		}
	}
	amount := func() int {
		if r.oneOf("*") != 0 {
			return min(max(r.t.index(next()), -longest), longest)
		}
		return max(r.number(), 0)
	}
	if s.width = amount(); s.width < 0 {
		s.width, s.align = -s.width, '<'
	}
	if r.oneOf(".") != 0 {
		s.precision = max(amount(), 0)
	}
	r.oneOf("hlL")
	if s.verb = r.oneOf("sracdiuoxXeEfFgG"); s.verb == 0 {
		panic(r.t.valueError("unsupported or incomplete format after a %%"))
	}
	return s
}

func (t *Thread) percent(x Value, s spec) Value {
	switch s.verb {
	case 's', 'r', 'a':
		return t.formatText(t.convert(x, s.verb), s)
	case 'c':
		if !x.is(strKind) || t.letterCount(x) != 1 {
			x = t.letter(x)
		}
		s.precision = -1
		return t.formatText(x, s)
	case 'd', 'i', 'u':
		if s.verb = 'd'; x.is(floatKind) {
			x = t.truncate(x.float())
		}
	}
	if strings.IndexByte("doxX", s.verb) >= 0 {
		x, s.leastDigits = t.whole(x), s.precision
	}
	if s.zero && s.align != '<' {
		s.fill, s.align = '0', '='
	}
	return t.formatNumber(x, s)
}

// A filler is one call of str.format.
type filler struct {
	t           *Thread
	args, named Value
	counted     int  // fields that had no name
	numbered    bool // whether any field had a number
}

func (f *filler) fill(template []byte, depth int) Value {
	t, p := f.t, f.t.printer()
	for {
		i := slices.IndexFunc(template, func(c byte) bool { return c == '{' || c == '}' })
		if i < 0 {
			p.write(template)
			return p.value(strKind)
		}
		if i+1 < len(template) && template[i+1] == template[i] {
			p.write(template[:i+1])
			template = template[i+2:]
			continue
		}
		p.write(template[:i])
		end := closingBrace(template, i)
		if end < 0 || depth > 1 {
			panic(t.valueError("the braces in this format string do not match, or nest too deeply"))
		}
		p.str(f.field(template[i+1:end], depth))
		template = template[end+1:]
	}
}

// closingBrace returns the place of the brace that closes the one at i, or -1.
func closingBrace(text []byte, i int) int {
	for open := 0; i < len(text); i++ {
		if text[i] == '{' {
			open++
		} else if text[i] == '}' {
			if open--; open == 0 {
				return i
			} else if open < 0 {
				break
			}
		}
	}
	return -1
}

func (f *filler) field(text []byte, depth int) Value {
	t := f.t
	if t.spend(40 + len(text)); len(text) == 0 && !f.numbered {
		f.counted++
		return t.item(f.args, count(f.counted-1))
	}
	head, format, _ := bytes.Cut(text, []byte(":"))
	name, conversion, converts := bytes.Cut(head, []byte("!"))
	if bytes.ContainsRune(name, '.') {
		panic(t.refusal("an attribute in str.format is not supported").hint("use an f-string"))
	}
	name, indexes, _ := bytes.Cut(name, []byte("["))
	var x Value
	if key := f.key(name); len(name) == 0 {
		x = t.item(f.args, count(f.counted))
		f.counted++
	} else if key.isInt() {
		x, f.numbered = t.item(f.args, key), true
	} else {
		x = t.item(f.named, key)
	}
	if f.numbered && f.counted > 0 {
		panic(t.valueError("cannot switch between automatic and manual field numbering"))
	}
	for index := range bytes.FieldsFuncSeq(indexes, func(r rune) bool { return r == '[' || r == ']' }) {
		x = t.item(x, f.key(index))
	}
	if converts {
		if len(conversion) != 1 || strings.IndexByte("rsa", conversion[0]) < 0 {
			panic(t.valueError("Unknown conversion specifier"))
		}
		x = t.convert(x, conversion[0])
	}
	if len(format) == 0 {
		return x
	}
	return t.format(x, f.fill(format, depth+1))
}

// key returns a name in a field as an int if it is digits, and else as a str.
func (f *filler) key(name []byte) Value {
	if n, ok := parseWord(name, 10); ok && name[0] != '-' {
		return Int(n)
	}
	return f.t.textOf(strKind, name)
}
