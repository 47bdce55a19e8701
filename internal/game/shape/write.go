package shape

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// String returns v as one word that [Read] reads back. A string goes bare where it can.
func (v Value) String() string {
	switch {
	case v.Kind == String && standsBare(v.Text):
		return v.Text
	case v.Kind == None || v.Kind == Truth:
		return "(" + v.Literal() + ")" // or it would be a string
	}
	return v.Literal()
}

// standsBare reports whether a string can be taken for no number, flag, state, literal or sum.
func standsBare(s string) bool {
	special := func(r rune) bool {
		return !unicode.IsGraphic(r) || unicode.IsSpace(r) || strings.ContainsRune(`,:\'"()[]{}`, r)
	}
	return s != "" && s != "+" && !strings.ContainsAny(s[:1], "-=0123456789") && !strings.ContainsFunc(s, special)
}

// Literal returns v as Python would read it, but with no spaces, and with braces round every set.
func (v Value) Literal() string { return string(v.appendLiteral(nil)) }

func (v Value) appendLiteral(text []byte) []byte {
	switch {
	case v.Kind == None:
		return append(text, "None"...)
	case v.Kind == Truth:
		return append(text, [...]string{"False", "True"}[v.Int]...)
	case v.Long != nil:
		return v.Long.Append(text, 10)
	case v.Kind == Number:
		return strconv.AppendInt(text, v.Int, 10)
	case v.Kind == String:
		return appendQuoted(text, v.Text)
	}
	brackets := "()"
	if v.Kind == Set {
		brackets = "{}"
	}
	text = append(text, brackets[0])
	for i, m := range v.Members {
		if text = m.appendLiteral(text); i < len(v.Members)-1 || i == 0 && v.Kind == Tuple {
			text = append(text, ',')
		}
	}
	return append(text, brackets[1])
}

// appendQuoted escapes whatever could act on a terminal.
func appendQuoted(text []byte, s string) []byte {
	text = append(text, '\'')
	for _, r := range s {
		switch {
		case r == '\'' || r == '\\':
			text = append(text, '\\', byte(r))
		case unicode.IsPrint(r):
			text = append(text, string(r)...)
		case r < 0x100:
			text = fmt.Appendf(text, `\x%02x`, r)
		default:
			text = fmt.Appendf(text, `\U%08x`, r)
		}
	}
	return append(text, '\'')
}
