package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken  tokenKind = iota
	wordToken           // a name
	markToken           // a keyword, an operator or a bracket
	numberToken
	stringToken
	newlineToken
	indentToken
	dedentToken
	faultToken // the scanner's error, which counts only if the parser gets this far
)

type token struct {
	Pos
	text   string
	kind   tokenKind
	spaced bool // whether anything stands between it and the token before
}

// An indentation is measured twice, with a tab as 8 columns and as 1. If the two measures order two lines
// differently, the file's meaning depends on the editor.
type indentation struct{ wide, narrow int }

type scanner struct {
	rest      string
	at        Pos
	tokens    []token
	indents   []indentation
	open      []token // the brackets that are not yet closed
	mixedTabs bool    // whether to let the wide measure decide
	inField   bool    // whether this is an expression of an f-string, which has no lines
	fault     error
}

// scan reads all the tokens. The last one is an endToken or a faultToken.
func (s *scanner) scan() {
	if s.fault = s.lines(); s.fault != nil {
		s.tokens = append(s.tokens, token{Pos: s.at, kind: faultToken})
	}
}

func (s *scanner) lines() (err error) {
	defer Catch(&err)
	s.indents = []indentation{{}}
	for s.rest != "" {
		if s.inField || s.indent() {
			s.line()
		}
	}
	if len(s.open) > 0 {
		panic(neverClosed(s.open[len(s.open)-1]))
	}
	for range s.indents[1:] {
		s.take(dedentToken, 0, true)
	}
	s.take(endToken, 0, true)
	return nil
}

func neverClosed(bracket token) *Error {
	return &Error{Pos: bracket.Pos, Msg: fmt.Sprintf("this %s is never closed", bracket.text)}
}

func (s *scanner) skip(n int) {
	s.at = advance(s.at, s.rest[:n])
	s.rest = s.rest[n:]
}

// advance returns the place after text, which starts at p.
func advance(p Pos, text string) Pos {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p, text = Pos{p.Line + strings.Count(text, "\n"), 1}, text[last+1:]
	}
	p.Col += utf8.RuneCountInString(text)
	return p
}

func (s *scanner) take(kind tokenKind, n int, spaced bool) {
	s.tokens = append(s.tokens, token{s.at, s.rest[:n], kind, spaced})
	s.skip(n)
}

// Code that is copied from a web page has no-break spaces, and sometimes characters of no width.
func isBlank(r rune) bool { return r == '\t' || unicode.Is(unicode.Zs, r) || hasNoWidth(r) }

func hasNoWidth(r rune) bool { return r == '\f' || r == '\uFEFF' || r == '\u200B' }

// indent reads the start of a line, and reports whether there is code on it.
func (s *scanner) indent() bool {
	var here indentation
	code := strings.TrimLeftFunc(s.rest, isBlank)
	for _, r := range s.rest[:len(s.rest)-len(code)] {
		switch {
		case r == '\t':
			here = indentation{here.wide/8*8 + 8, here.narrow + 1}
		case !hasNoWidth(r):
			here = indentation{here.wide + 1, here.narrow + 1}
		}
	}
	s.skip(len(s.rest) - len(code))
	if code == "" || code[0] == '\n' || code[0] == '#' {
		_, after, _ := strings.Cut(code, "\n")
		s.skip(len(code) - len(after))
		return false
	}
	outer := s.indents[len(s.indents)-1]
	consistent := here.narrow > outer.narrow
	if here.wide > outer.wide {
		s.indents = append(s.indents, here)
		s.take(indentToken, 0, true)
	} else {
		for here.wide < outer.wide {
			s.indents = s.indents[:len(s.indents)-1]
			outer = s.indents[len(s.indents)-1]
			s.take(dedentToken, 0, true)
		}
		consistent = here.narrow == outer.narrow
		if here.wide != outer.wide && here.wide == here.narrow && outer.wide == outer.narrow ||
			here.wide != outer.wide && s.mixedTabs {
			fail(s.at, "this line's indentation matches no line above it", "")
		}
		consistent = consistent && here.wide == outer.wide
	}
	if !consistent && !s.mixedTabs {
		fail(s.at, "the indentation mixes tabs and spaces", "indent with spaces only")
	}
	return true
}

// line reads to the end of a logical line, which brackets and backslashes may spread over several.
func (s *scanner) line() {
	for spaced := true; s.rest != ""; {
		r, size := utf8.DecodeRuneInString(s.rest)
		switch {
		case r == '\n' && len(s.open) == 0 && !s.inField:
			s.take(newlineToken, 1, true)
			return
		case r == '\n' || isBlank(r):
			s.skip(size)
		case r == '#':
			comment, _, _ := strings.Cut(s.rest, "\n")
			s.skip(len(comment))
		case r == '\\':
			blanks := strings.TrimLeftFunc(s.rest[1:], isBlank)
			if !strings.HasPrefix(blanks, "\n") {
				fail(s.at, `a \ outside a string must end its line`, "")
			}
			s.skip(len(s.rest) - len(blanks) + 1)
		default:
			s.token(r, spaced)
			spaced = false
			continue
		}
		spaced = true
	}
	if len(s.open) == 0 && !s.inField {
		s.take(newlineToken, 0, true)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func (s *scanner) token(r rune, spaced bool) {
	switch {
	case isDigit(s.rest[0]) || r == '.' && len(s.rest) > 1 && isDigit(s.rest[1]):
		s.take(numberToken, numberLength(s.rest), spaced)
	case r == '"' || r == '\'':
		s.take(stringToken, s.stringLength(0), spaced)
	case r == '_' || unicode.IsLetter(r):
		after := strings.TrimLeftFunc(s.rest, inWord)
		word := s.rest[:len(s.rest)-len(after)]
		switch {
		case after != "" && (after[0] == '"' || after[0] == '\'') && isStringPrefix(word):
			s.take(stringToken, s.stringLength(len(word)), spaced)
		case isKeyword(word):
			s.take(markToken, len(word), spaced)
		default:
			s.take(wordToken, len(word), spaced)
		}
	default:
		s.mark(r, spaced)
	}
}

func isKeyword(word string) bool {
	switch word {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
		"elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
		"not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}

// marks has the operators and brackets, with the longer before any that they start with.
const marks = "**= //= >>= <<= ... ** // >> << <= >= == != -> := += -= *= /= %= &= |= ^= @= " +
	"( ) [ ] { } , : = . + - * / % & | ^ ~ < > ; @"

func (s *scanner) mark(r rune, spaced bool) {
	for m := range strings.SplitSeq(marks, " ") {
		if !strings.HasPrefix(s.rest, m) {
			continue
		}
		switch m {
		case "(", "[", "{":
			s.open = append(s.open, token{Pos: s.at, text: m})
		case ")", "]", "}":
			s.close(m)
		}
		s.take(markToken, len(m), spaced)
		return
	}
	if r == utf8.RuneError {
		fail(s.at, "this is not text in UTF-8", "save the file as UTF-8")
	}
	fail(s.at, fmt.Sprintf("the character %q cannot stand here", r), insteadOf(r))
}

func (s *scanner) close(bracket string) {
	if len(s.open) == 0 {
		fail(s.at, fmt.Sprintf("this %s closes nothing", bracket), "")
	}
	last := s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	if pair := last.text + bracket; pair != "()" && pair != "[]" && pair != "{}" {
		fail(s.at, fmt.Sprintf("this %s does not match the %s on line %d", bracket, last.text, last.Line), "")
	}
}

// insteadOf says what to write for a character that a word processor, or another language, would use.
func insteadOf(r rune) string {
	const from, to = "‘’“”–—−×÷≤≥≠（），：；!", `' ' " " - - - * // <= >= != ( ) , : ; not`
	if i := strings.IndexRune(from, r); i >= 0 {
		return "write " + strings.Fields(to)[utf8.RuneCountInString(from[:i])]
	}
	return ""
}
