package syntax

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// numberLength returns the length of the number that text starts with. A keyword may follow at once, as in "1if".
func numberLength(text string) int {
	n := 0
	run := func(chars string) {
		for n < len(text) && strings.IndexByte(chars, text[n]) >= 0 {
			n++
		}
	}
	const digits = "0123456789_"
	if hasBase(text) {
		n = 2
		if text[1]|0x20 == 'x' {
			run(digits + "abcdefABCDEF")
		}
		run(digits)
		return n
	}
	run(digits)
	if strings.HasPrefix(text[n:], ".") {
		n++
		run(digits)
	}
	if n+1 < len(text) && text[n]|0x20 == 'e' {
		first := n + 1
		if text[first] == '+' || text[first] == '-' {
			first++
		}
		if first < len(text) && isDigit(text[first]) {
			n = first
			run(digits)
		}
	}
	return n
}

func hasBase(text string) bool {
	return len(text) > 1 && text[0] == '0' && strings.IndexByte("xXoObB", text[1]) >= 0
}

func (p *parser) number() Expr {
	t := p.next()
	if len(t.text) > maxDigits {
		fail(t.Pos, fmt.Sprintf("this number has more than %d digits", maxDigits), "")
	}
	if after := p.peek(); after.kind == wordToken && !after.spaced {
		if after.text == "j" || after.text == "J" {
			refuse(t.Pos, "a complex number", "")
		}
		fail(t.Pos, t.text+after.text+" is not a number", "a product needs a *")
	}
	if !hasBase(t.text) && strings.ContainsAny(t.text, ".eE") {
		x, err := strconv.ParseFloat(t.text, 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			fail(t.Pos, t.text+" is not a number", "")
		}
		return &Float{t.Pos, x}
	}
	n, ok := new(big.Int).SetString(t.text, 0)
	if t.text[0] == '0' && !hasBase(t.text) && strings.Trim(t.text, "0_") != "" {
		fail(t.Pos, "a number cannot start with 0", "drop the zero, or put quotes around a string of digits")
	}
	if !ok {
		fail(t.Pos, t.text+" is not a number", "")
	}
	return &Int{t.Pos, n}
}

func isStringPrefix(word string) bool {
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "br", "rb", "fr", "rf":
		return true
	}
	return false
}

// openingQuote returns the one or three quotes that text starts with.
func openingQuote(text string) string {
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''") {
		return text[:3]
	}
	return text[:1]
}

// stringLength returns the length of the literal that comes next, whose quote follows a prefix of that length.
func (s *scanner) stringLength(prefix int) int {
	quote := openingQuote(s.rest[prefix:])
	for i := prefix + len(quote); i < len(s.rest) && (s.rest[i] != '\n' || len(quote) == 3); i++ {
		if s.rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(s.rest[i:], quote) {
			return i + len(quote)
		}
	}
	panic(&Error{Pos: s.at, Msg: "this string is never closed"})
}

// A literal is the inside of one string token.
type literal struct {
	at                    Pos
	body                  string
	raw, bytes, formatted bool
}

func newLiteral(t token) literal {
	n := strings.IndexAny(t.text, `"'`)
	prefix, quote := strings.ToLower(t.text[:n]), len(openingQuote(t.text[n:]))
	return literal{
		at: t.Pos, body: t.text[n+quote : len(t.text)-quote],
		raw: strings.Contains(prefix, "r"), bytes: strings.Contains(prefix, "b"), formatted: strings.Contains(prefix, "f"),
	}
}

// strings reads adjacent literals as one.
func (p *parser) strings() Expr {
	first := newLiteral(p.peek())
	joined := &FString{Pos: first.at}
	formatted := false
	for p.peek().kind == stringToken {
		l := newLiteral(p.next())
		if l.bytes != first.bytes {
			fail(l.at, "bytes and text cannot be joined", "")
		}
		if l.formatted {
			formatted = true
			joined.Parts = append(joined.Parts, p.fields(&l, 0)...)
		} else {
			joined.Parts = append(joined.Parts, &String{Pos: l.at, Value: l.unescape(l.body)})
		}
	}
	if formatted {
		return joined
	}
	var text strings.Builder
	for _, part := range joined.Parts {
		text.WriteString(part.(*String).Value)
	}
	return &String{first.at, text.String(), first.bytes}
}

func (l *literal) unescape(text string) string {
	if !utf8.ValidString(text) {
		fail(l.at, "this string is not text in UTF-8", "save the file as UTF-8")
	}
	if l.bytes && utf8.RuneCountInString(text) != len(text) {
		fail(l.at, "bytes can hold only ASCII characters", "")
	}
	if l.raw {
		return text
	}
	var out []byte
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out = append(out, plain...)
		if !found {
			return string(out)
		}
		r, n := l.escape(rest)
		switch {
		case r < 0:
		case l.bytes:
			out = append(out, byte(r))
		default:
			out = utf8.AppendRune(out, r)
		}
		text = rest[n:]
	}
}

// escape reads what follows a backslash, and returns the character, or -1 for none, and the length that it read.
func (l *literal) escape(text string) (rune, int) {
	if text == "" {
		return '\\', 0
	}
	c := text[0]
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 1
	}
	switch {
	case c == '\n':
		return -1, 1
	case '0' <= c && c <= '7':
		r, n := rune(0), 0
		for ; n < min(3, len(text)) && '0' <= text[n] && text[n] <= '7'; n++ {
			r = r*8 + rune(text[n]-'0')
		}
		return r, n
	case c == 'x' || !l.bytes && (c == 'u' || c == 'U'):
		n := 1 + 2<<strings.IndexByte("xuU", c)
		r, err := strconv.ParseUint(text[1:min(n, len(text))], 16, 31)
		if err != nil || n > len(text) || !utf8.ValidRune(rune(r)) {
			fail(l.at, fmt.Sprintf(`the escape \%c is not followed by the code of a character`, c), "")
		}
		return rune(r), n
	case c == 'N' && !l.bytes:
		refuse(l.at, `\N{…}`, "write the character itself")
	}
	return '\\', 0
}
