package syntax

import (
	"fmt"
	"strings"
)

// Parse reads a file. An error is an *Error.
func Parse(source string) (*File, error) { return parseFile(source, false) }

// ParseMixedTabs is [Parse] for a rule that was stored when tabs and spaces could be mixed. A tab reaches to the
// next multiple of eight columns.
func ParseMixedTabs(source string) (*File, error) { return parseFile(source, true) }

// ParseExpr reads one expression, or several with commas between them, such as a literal that a user typed.
func ParseExpr(source string) (_ Expr, err error) {
	defer Catch(&err)
	p := newParser(&scanner{rest: prepare(source), at: Pos{1, 1}, inField: true})
	x := p.exprList()
	p.expectKind(endToken)
	checkDepth(x, 0)
	return x, nil
}

func parseFile(source string, mixedTabs bool) (_ *File, err error) {
	defer Catch(&err)
	p := newParser(&scanner{rest: prepare(source), at: Pos{1, 1}, mixedTabs: mixedTabs})
	file := &File{Pos: Pos{1, 1}}
	for p.peek().kind != endToken {
		file.Body = p.statement(file.Body)
	}
	checkDepth(file, 0)
	return file, nil
}

// prepare checks the size of a source, and gives it one kind of line end.
func prepare(source string) string {
	if len(source) > MaxSource {
		fail(Pos{1, 1}, fmt.Sprintf("the file is larger than %d MiB", MaxSource>>20), "")
	}
	return strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
}

// checkDepth is needed beside the parser's own count, since a loop builds the tree of a+b+c or of x[0][0].
func checkDepth(n Node, depth int) {
	if depth > MaxDepth {
		tooDeep(n.Start())
	}
	Children(n, func(child Node) { checkDepth(child, depth+1) })
}

func tooDeep(at Pos) {
	fail(at, fmt.Sprintf("the code is nested more than %d deep", MaxDepth), "break it up into several statements")
}

// A parser descends recursively, and panics with an *Error at the first fault.
type parser struct {
	*scanner
	i        int // the next token
	depth    int
	function *Function // the one that is being read, or nil
	loops    int       // around this place, within the function
}

func newParser(s *scanner) *parser {
	s.scan()
	return &parser{scanner: s}
}

func (p *parser) peek() token {
	t := p.tokens[p.i]
	if t.kind == faultToken {
		panic(p.fault)
	}
	return t
}

// second returns the token after the next one.
func (p *parser) second() token { return p.tokens[min(p.i+1, len(p.tokens)-1)] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.i++
	}
	return t
}

// is reports whether the next token is one of these keywords or operators.
func (p *parser) is(marks ...string) bool {
	t := p.peek()
	for _, m := range marks {
		if t.kind == markToken && t.text == m {
			return true
		}
	}
	return false
}

func (p *parser) accept(mark string) bool {
	found := p.is(mark)
	if found {
		p.i++
	}
	return found
}

func (p *parser) expect(mark string) {
	if !p.accept(mark) {
		p.unexpected(fmt.Sprintf("%q", mark))
	}
}

func (p *parser) expectKind(kind tokenKind) token {
	if p.peek().kind != kind {
		p.unexpected(token{kind: kind}.String())
	}
	return p.next()
}

func (p *parser) name() *Name {
	t := p.expectKind(wordToken)
	return &Name{Pos: t.Pos, ID: t.text}
}

func (p *parser) enter() {
	if p.depth++; p.depth > MaxDepth {
		tooDeep(p.peek().Pos)
	}
}

func (p *parser) leave() { p.depth-- }

func (t token) String() string {
	switch {
	case t.kind == endToken || t.kind == dedentToken:
		return "the end"
	case t.kind == newlineToken:
		return "the end of the line"
	case t.kind == indentToken:
		return "an indented line"
	case t.kind == stringToken:
		return "a string"
	case t.text == "":
		return "a name"
	}
	return fmt.Sprintf("%.40q", t.text)
}

// unexpected fails at the next token. Inside a bracket that is never closed, the bracket is at fault.
func (p *parser) unexpected(wanted string) {
	t := p.peek()
	for i := len(p.open) - 1; i >= 0 && p.rest == ""; i-- {
		if b := p.open[i]; b.Line < t.Line {
			panic(neverClosed(b))
		}
	}
	fail(t.Pos, fmt.Sprintf("expected %s, but found %s", wanted, t), p.guess(wanted))
}

// guess offers a cause for an unexpected token.
func (p *parser) guess(wanted string) string {
	t, before := p.peek(), p.tokens[max(p.i-1, 0)]
	closing := strings.ContainsAny(wanted, ")]}")
	switch {
	case t.text == "=" && (closing || wanted == `":"`):
		return "to compare, write =="
	case t.text == "&" && before.text == "&":
		return "write and"
	case t.text == "|" && before.text == "|":
		return "write or"
	case t.text == "//" && (p.i == 0 || before.kind >= newlineToken):
		return "a comment starts with #"
	case before.text == "print" && p.startsExpr():
		return "write print(…)"
	case before.text == "else" && t.text == "if":
		return "write elif"
	case p.i > 1 && (before.text == "+" || before.text == "-") && p.tokens[p.i-2].text == before.text:
		return "write " + before.text + "= 1"
	case wanted == `":"` && t.kind == newlineToken:
		return "end the line with a colon"
	case closing && p.startsExpr():
		return "a comma or an operator may be missing"
	}
	return ""
}
