package syntax

import "strings"

// fields reads the parts of an f-string from l.body. At a depth above 0 it reads a format, and stops at its "}".
func (p *parser) fields(l *literal, depth int) []Expr {
	var parts []Expr
	text := func(s string) {
		if s != "" {
			parts = append(parts, &String{Pos: l.at, Value: s})
		}
	}
	for {
		i := strings.IndexAny(l.body, "{}")
		if i < 0 {
			i = len(l.body)
		}
		text(l.unescape(l.body[:i]))
		l.at.Line += strings.Count(l.body[:i], "\n")
		l.body = l.body[i:]
		switch {
		case l.body == "" || depth > 0 && l.body[0] == '}':
			return parts
		case depth == 0 && (strings.HasPrefix(l.body, "{{") || strings.HasPrefix(l.body, "}}")):
			text(l.body[:1])
			l.body = l.body[2:]
		case l.body[0] == '}':
			fail(l.at, "a single } cannot stand in an f-string", "write }}")
		case depth > 1:
			fail(l.at, "this f-string is nested too deeply", "")
		default:
			field, echo := p.field(l, depth)
			text(echo)
			parts = append(parts, field)
		}
	}
}

// field reads {x=!r:spec}. With an "=", echo is the text that is printed before the value.
func (p *parser) field(l *literal, depth int) (field *Field, echo string) {
	body := l.body[1:]
	n := expressionLength(body)
	if strings.ContainsRune(body[:n], '\\') {
		fail(l.at, "an expression in an f-string cannot have a backslash", "put the string in a variable")
	}
	field = &Field{Pos: l.at, X: p.embedded(body[:n], l.at)}
	l.body = body[n:]
	if after, ok := strings.CutPrefix(l.body, "="); ok {
		l.body = strings.TrimLeft(after, " ")
		echo = body[:len(body)-len(l.body)]
	}
	if len(l.body) > 1 && l.body[0] == '!' && strings.IndexByte("rsa", l.body[1]) >= 0 {
		field.Conversion, l.body = l.body[1], l.body[2:]
	}
	if after, ok := strings.CutPrefix(l.body, ":"); ok {
		l.body = after
		field.Spec = &FString{l.at, p.fields(l, depth+1)}
	}
	if echo != "" && field.Spec == nil && field.Conversion == 0 {
		field.Conversion = 'r'
	}
	if !strings.HasPrefix(l.body, "}") {
		fail(l.at, "a { in this f-string is never closed", "")
	}
	l.body = l.body[1:]
	return field, echo
}

// expressionLength returns the length of the expression that a field starts with.
func expressionLength(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\'':
			quote := openingQuote(text[i:])
			inside, _, _ := strings.Cut(text[i+len(quote):], quote)
			i += len(inside) + 2*len(quote) - 1
		case c == '(' || c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ')' || c == ']' || c == '}'):
			depth--
		case strings.IndexByte("=!<>", c) >= 0 && strings.HasPrefix(text[i+1:], "="):
			i++
		case depth == 0 && strings.IndexByte("=!:}", c) >= 0:
			return i
		}
	}
	return len(text)
}

// embedded parses the expression of a field, which Python reads as if it were in parentheses.
func (p *parser) embedded(text string, at Pos) Expr {
	if strings.TrimSpace(text) == "" {
		fail(at, "this f-string has an empty {}", "")
	}
	inner := newParser(&scanner{rest: "(" + text + ")", at: at, inField: true})
	inner.depth, inner.function = p.depth, p.function
	x := inner.atom()
	inner.expectKind(endToken)
	return x
}
