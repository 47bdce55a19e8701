package shape

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsLiteral reports whether a word opens as a literal does, with a bracket or a quote.
func IsLiteral(word string) bool {
	return word != "" && strings.ContainsAny(word[:1], `([{'"`) || strings.HasPrefix(word, "frozenset(") || strings.HasPrefix(word, "set(")
}

// Read reads a word that is a Python literal, or else a bare string. A list is a tuple,
// and {} is the empty set. The function reads the natural numbers in a literal.
func Read(word string, natural func(string) (*big.Int, error)) (Value, error) {
	if !utf8.ValidString(word) {
		return Value{}, errors.New("it is not text in UTF-8")
	} else if !IsLiteral(word) {
		return Text(word), nil
	}
	r := reader{rest: word, natural: natural}
	v := r.value(0)
	if r.take(",") { // a tuple needs no brackets
		members, _ := r.members("", 0)
		v = TupleOf(append([]Value{v}, members...)...)
	}
	if r.take(""); r.rest != "" {
		r.expected("the end")
	}
	return v, r.err
}

// A reader has no text left after its first error.
type reader struct {
	rest    string
	natural func(string) (*big.Int, error)
	err     error
}

func (r *reader) fail(err error) {
	if r.rest = ""; r.err == nil {
		r.err = err
	}
}

func (r *reader) expected(what string) {
	if r.rest == "" {
		r.fail(fmt.Errorf("it ends where %s is expected", what))
	} else {
		r.fail(fmt.Errorf("expected %s at %.20q", what, r.rest))
	}
}

// take passes over any spaces, and then over a prefix if that is there.
func (r *reader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimLeftFunc(r.rest, unicode.IsSpace), prefix)
	return found
}

func (r *reader) value(depth int) Value {
	if depth > MaxDepth {
		r.fail(fmt.Errorf("it nests more than %d deep", MaxDepth))
	}
	switch {
	case r.take("("):
		members, comma := r.members(")", depth)
		if len(members) == 1 && !comma {
			return members[0]
		}
		return TupleOf(members...)
	case r.take("["):
		members, _ := r.members("]", depth)
		return TupleOf(members...)
	case r.take("{"):
		members, _ := r.members("}", depth)
		return SetOf(members...)
	case r.take("frozenset(") || r.take("set("):
		arguments, _ := r.members(")", depth)
		if len(arguments) == 1 && arguments[0].Kind >= Tuple {
			return SetOf(arguments[0].Members...)
		} else if len(arguments) > 0 {
			r.fail(errors.New("expected a set such as {1, 2}"))
		}
		return SetOf()
	case r.take("'"):
		return r.quoted('\'')
	case r.take(`"`):
		return r.quoted('"')
	case r.take("None"):
		return Value{}
	case r.take("True"):
		return Bool(true)
	case r.take("False"):
		return Bool(false)
	}
	return r.number()
}

// members reads up to a closing bracket, or to the end if that is "".
func (r *reader) members(closing string, depth int) (members []Value, comma bool) {
	closed := func() bool { return r.take(closing) && (closing != "" || r.rest == "") }
	for r.err == nil && !closed() {
		if len(members) > 0 && !comma {
			r.expected(strings.TrimSuffix("a comma or "+closing, " or "))
		}
		members = append(members, r.value(depth+1))
		comma = r.take(",")
	}
	return members, comma
}

func (r *reader) number() Value {
	negative := r.take("-")
	if r.rest == "" || r.rest[0] < '0' || r.rest[0] > '9' {
		r.expected("a number, a string in quotes, None, True, False or a bracket")
		return Value{}
	}
	end := strings.IndexFunc(r.rest, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",)]}:", c) })
	if end < 0 {
		end = len(r.rest)
	}
	n, err := r.natural(r.rest[:end])
	if r.rest = r.rest[end:]; err != nil {
		r.fail(err)
		return Value{}
	} else if negative {
		n = new(big.Int).Neg(n)
	}
	return Big(n)
}

func (r *reader) quoted(quote byte) Value {
	var text []rune
	for r.rest != "" && r.rest[0] != quote {
		if strings.HasPrefix(r.rest, `\'`) || strings.HasPrefix(r.rest, `\"`) { // Go escapes only the quote in use
			text, r.rest = append(text, rune(r.rest[1])), r.rest[2:]
			continue
		}
		c, _, rest, err := strconv.UnquoteChar(r.rest, quote)
		if err != nil {
			r.expected(`an escape such as \\ or \n`)
			return Value{}
		}
		text, r.rest = append(text, c), rest
	}
	if !r.take(string(quote)) {
		r.expected("a closing quote")
	}
	return Text(string(text))
}

// Fields splits a text at spaces, except inside a word that opens as a literal does,
// perhaps after the = of a state. That runs on until its brackets and quotes are closed.
func Fields(text string) (words []string) {
	for {
		if text = strings.TrimLeftFunc(text, unicode.IsSpace); text == "" {
			return words
		}
		end := strings.IndexFunc(text, unicode.IsSpace)
		if IsLiteral(strings.TrimPrefix(text, "=")) {
			end = literalEnd(text)
		}
		if end < 0 {
			return append(words, text)
		}
		words, text = append(words, text[:end]), text[end:]
	}
}

// literalEnd returns the first space outside all brackets and quotes, or -1.
func literalEnd(text string) int {
	depth, quote, escaped := 0, rune(0), false
	for i, c := range text {
		switch {
		case escaped:
			escaped = false
		case quote != 0:
			if escaped = c == '\\'; c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth <= 0 && unicode.IsSpace(c):
			return i
		}
	}
	return -1
}
