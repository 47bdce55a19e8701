package python

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// letterMethods are the methods of str and bytes that look at each character, or pad.
func letterMethods() []native {
	isAlnum := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	every := func(is func(rune) bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			return Bool(a[0].size() > 0 && !bytes.ContainsFunc(t.plainLetters(a[0]), func(r rune) bool { return !is(r) }))
		}
	}
	cased := func(is, isNot func(rune) bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			return Bool(bytes.ContainsFunc(t.plainLetters(a[0]), is) && !bytes.ContainsFunc(a[0].bytes(), isNot))
		}
	}
	// recase is given each character's place, the character before it, and the character.
	recase := func(upper func(i int, before, r rune) bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			p, before, letters := t.printer(), ' ', t.plainLetters(a[0])
			p.room(len(letters)) // a plain letter is as long in either case
			for i := 0; i < len(letters); i = len(p.text) {
				r, _ := utf8.DecodeRune(letters[i:])
				if upper(i, before, r) {
					p.text = utf8.AppendRune(p.text, unicode.ToUpper(r))
				} else {
					p.text = utf8.AppendRune(p.text, unicode.ToLower(r))
				}
				before = r
			}
			return p.value(a[0].o.kind)
		}
	}
	justify := func(align byte) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value { return t.justify(a[0], t.amount(a[1]), a[2], align) }
	}
	return []native{
		{"isdigit(text)", every(unicode.IsDigit)},
		{"isdecimal(text)", every(unicode.IsDigit)},
		{"isnumeric(text)", every(unicode.IsDigit)},
		{"isalpha(text)", every(unicode.IsLetter)},
		{"isalnum(text)", every(isAlnum)},
		{"isspace(text)", func(t *Thread, a []Value) Value {
			return Bool(a[0].size() > 0 && t.strip(a[0], None(), true, false).size() == 0)
		}},
		{"isascii(text)", func(t *Thread, a []Value) Value {
			t.spend(a[0].size())
			return Bool(isASCII(a[0].bytes()))
		}},
		{"islower(text)", cased(unicode.IsLower, unicode.IsUpper)},
		{"isupper(text)", cased(unicode.IsUpper, unicode.IsLower)},
		{"lower(text)", recase(func(int, rune, rune) bool { return false })},
		{"casefold(text)", recase(func(int, rune, rune) bool { return false })},
		{"upper(text)", recase(func(int, rune, rune) bool { return true })},
		{"swapcase(text)", recase(func(_ int, _, r rune) bool { return unicode.IsLower(r) })},
		{"capitalize(text)", recase(func(i int, _, _ rune) bool { return i == 0 })},
		{"title(text)", recase(func(_ int, before, _ rune) bool { return !unicode.IsLower(before) && !unicode.IsUpper(before) })},
		{"ljust(text, width, fill=)", justify('<')},
		{"rjust(text, width, fill=)", justify('>')},
		{"center(text, width, fill=)", justify('^')},
		{"zfill(text, width)", func(t *Thread, a []Value) Value {
			text, signs := a[0].bytes(), 0
			if len(text) > 0 && (text[0] == '+' || text[0] == '-') {
				signs = 1
			}
			s := spec{fill: '0', align: '=', width: max(t.amount(a[1]), 0)}
			return t.aligned(a[0].o.kind, string(text[:signs]), text[signs:], t.letterCount(a[0])-signs, s)
		}},
	}
}

// plainLetters returns a text in which Go's view of each character is Python's. That holds for ASCII, for the letters of
// Latin-1 but ß, for Cyrillic, and for symbols. Elsewhere a change of case may depend on the neighbours or change the length.
func (t *Thread) plainLetters(text Value) []byte {
	if t.spend(4 * text.size()); isASCII(text.bytes()) {
		return text.bytes()
	}
	special := func(r rune) bool {
		plain := r < utf8.RuneSelf || text.is(strKind) && ('À' <= r && r <= 'ÿ' && r != 'ß' || 'Ѐ' <= r && r <= 'џ' ||
			unicode.In(r, unicode.S, unicode.P, unicode.Z) && !unicode.In(r, unicode.Other_Lowercase, unicode.Other_Uppercase))
		return !plain
	}
	if i := bytes.IndexFunc(text.bytes(), special); i >= 0 {
		r, _ := utf8.DecodeRune(text.bytes()[i:])
		panic(t.refusal("this method is not supported for the character %q", r))
	}
	return text.bytes()
}

func (t *Thread) justify(text Value, width int, fill Value, align byte) Value {
	s := spec{fill: ' ', align: align, width: max(width, 0)}
	if !fill.Missing() {
		if t.like(text, fill); t.letterCount(fill) != 1 {
			panic(t.typeError("The fill character must be exactly one character long"))
		}
		s.fill, _ = utf8.DecodeRune(fill.bytes())
	}
	// Unlike a format, center puts the odd space first when the width is odd.
	if n := t.letterCount(text); align == '^' && width > n && width%2 == 1 && n%2 == 0 {
		text = t.justify(text, n+1, fill, '>')
	}
	return t.aligned(text.o.kind, "", text.bytes(), t.letterCount(text), s)
}

func strMethods() []native {
	return []native{
		{"format(text, /, *args, **named)", func(t *Thread, a []Value) Value {
			return (&filler{t: t, args: a[1], named: a[2]}).fill(a[0].bytes(), 0)
		}},
		{"encode(text, encoding=)", func(t *Thread, a []Value) Value { return t.encode(a[0], a[1]) }},
		{"translate(text, table)", translate},
		{"maketrans(text, x, y=, z=)", func(t *Thread, a []Value) Value { return makeTranslation(t, a[1:]) }},
		// The characters, by the name that the first rule files had to use.
		{"elems(text)", func(t *Thread, a []Value) Value { return t.list(t.extend(nil, a[0])) }},
	}
}

func bytesMethods() []native {
	return []native{{"decode(bytes, encoding=)", func(t *Thread, a []Value) Value { return t.decode(a[0], a[1]) }}}
}

func makeTranslation(t *Thread, a []Value) Value {
	d := t.dict(plainDict)
	code := func(letter Value) Value {
		if letter.isInt() {
			return letter
		} else if t.letterCount(t.strArg(letter)) != 1 {
			panic(t.valueError("string keys in translate table must be of length 1"))
		}
		r, _ := letterAt(letter, 0)
		return Int(int64(r))
	}
	if a[1].Missing() {
		for key, value := range t.mapping(a[0]).table().all {
			t.spend(20)
			t.put(d.table(), code(key), value)
		}
		return d
	}
	from, to := t.elements(t.strArg(a[0])), t.elements(t.strArg(a[1]))
	if len(from) != len(to) {
		panic(t.valueError("the first two maketrans arguments must have equal length"))
	}
	for i := range from {
		t.put(d.table(), code(from[i]), code(to[i]))
	}
	for letter := range t.all(t.strArg(a[2].or(t.text("")))) {
		t.put(d.table(), code(letter), None())
	}
	return d
}

func translate(t *Thread, a []Value) Value {
	if !a[1].is(dictKind) || a[1].table().flavor != plainDict {
		panic(t.refusal("translate() is supported only with a dict"))
	}
	p := t.printer()
	for letter := range t.all(a[0]) {
		r, _ := letterAt(letter, 0)
		switch with, found := t.get(a[1].table(), Int(int64(r))); {
		case !found:
			p.str(letter)
		case with.isInt():
			p.str(t.letter(with))
		case !with.IsNone():
			p.str(t.strArg(with))
		}
	}
	return p.value(strKind)
}
