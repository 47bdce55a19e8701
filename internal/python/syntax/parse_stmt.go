package syntax

import (
	"fmt"
	"strings"
)

// statement reads one compound statement, or one line of simple ones, and appends to block.
func (p *parser) statement(block []Stmt) []Stmt {
	t := p.peek()
	switch {
	case t.kind == indentToken:
		fail(t.Pos, "this line is indented, but no block starts above it", "")
	case p.is("if"):
		return append(block, p.ifStmt())
	case p.accept("while"):
		s := &While{Pos: t.Pos, Cond: p.namedExpr()}
		s.Body, s.Else = p.loopBlocks(t)
		return append(block, s)
	case p.accept("for"):
		s := &For{Pos: t.Pos, Target: p.loopTarget(), Iter: p.exprList()}
		s.Body, s.Else = p.loopBlocks(t)
		return append(block, s)
	case p.is("def", "@"):
		return append(block, p.def())
	case p.is("try"):
		return append(block, p.try())
	case p.is("class"):
		refuse(t.Pos, "class", "use functions, and tuples for positions")
	case p.is("with"):
		refuse(t.Pos, "with", "read the input with input() or sys.stdin")
	case p.is("async"):
		refuse(t.Pos, "async", "")
	case t.kind == wordToken && t.text == "match" && p.lineEndsInColon():
		refuse(t.Pos, "match", "use if and elif")
	}
	return p.simpleLine(block)
}

func (p *parser) lineEndsInColon() bool {
	i := p.i
	for i+1 < len(p.tokens) && p.tokens[i+1].kind != newlineToken {
		i++
	}
	return p.tokens[i].text == ":"
}

// block reads the colon and the body of the statement that opens with header.
func (p *parser) block(header token) []Stmt {
	p.enter()
	defer p.leave()
	p.expect(":")
	if p.peek().kind != newlineToken {
		return p.simpleLine(nil)
	}
	p.next()
	if p.peek().kind != indentToken {
		fail(p.peek().Pos, fmt.Sprintf("expected an indented block after the %s on line %d", header.text, header.Line), "")
	}
	p.next()
	var body []Stmt
	for p.peek().kind != dedentToken {
		body = p.statement(body)
	}
	p.next()
	return body
}

// optionalBlock reads an else or a finally, if there is one.
func (p *parser) optionalBlock(keyword string) []Stmt {
	if !p.is(keyword) {
		return nil
	}
	return p.block(p.next())
}

func (p *parser) ifStmt() Stmt {
	p.enter()
	defer p.leave()
	t := p.next()
	s := &If{Pos: t.Pos, Cond: p.namedExpr(), Body: p.block(t)}
	if p.is("elif") {
		s.Else = []Stmt{p.ifStmt()}
	} else {
		s.Else = p.optionalBlock("else")
	}
	return s
}

func (p *parser) loopBlocks(header token) (body, otherwise []Stmt) {
	p.loops++
	body = p.block(header)
	p.loops--
	return body, p.optionalBlock("else")
}

func (p *parser) try() Stmt {
	t := p.next()
	s := &Try{Pos: t.Pos, Body: p.block(t)}
	for p.is("except") {
		if n := len(s.Handlers); n > 0 && s.Handlers[n-1].Type == nil {
			fail(s.Handlers[n-1].Pos, "an except with no type must come last", "")
		}
		except := p.next()
		h := &Handler{Pos: except.Pos}
		if p.is("*") {
			refuse(h.Pos, "except*", "")
		}
		if p.startsExpr() {
			h.Type = p.expr()
			if p.accept("as") {
				h.Name = p.name()
			}
		}
		h.Body = p.block(except)
		s.Handlers = append(s.Handlers, h)
	}
	if s.Handlers != nil {
		s.Else = p.optionalBlock("else")
	}
	s.Finally = p.optionalBlock("finally")
	if s.Handlers == nil && s.Finally == nil {
		fail(t.Pos, "this try has no except and no finally", "")
	}
	return s
}

func (p *parser) simpleLine(block []Stmt) []Stmt {
	for {
		if p.is("import", "from") {
			block = p.imports(block)
		} else {
			block = append(block, p.simple())
		}
		if !p.accept(";") || p.peek().kind == newlineToken {
			p.expectKind(newlineToken)
			return block
		}
	}
}

func (p *parser) simple() Stmt {
	t := p.peek()
	switch {
	case p.accept("pass"):
		return &Pass{t.Pos}
	case p.is("break", "continue") && p.loops == 0:
		fail(t.Pos, t.text+" is outside a loop", "")
	case p.accept("break"):
		return &Break{t.Pos}
	case p.accept("continue"):
		return &Continue{t.Pos}
	case p.accept("return"):
		if p.function == nil {
			fail(t.Pos, "return is outside a function", "indent it under its def")
		}
		return &Return{t.Pos, p.optional(p.exprList)}
	case p.accept("raise"):
		s := &Raise{Pos: t.Pos, X: p.optional(p.expr)}
		if s.X != nil && p.accept("from") {
			s.Cause = p.expr()
		}
		return s
	case p.accept("assert"):
		s := &Assert{Pos: t.Pos, Cond: p.expr()}
		if p.accept(",") {
			s.Message = p.expr()
		}
		return s
	case p.accept("del"):
		return &Del{t.Pos, deleted(nil, p.exprList())}
	case p.accept("global"), p.accept("nonlocal"):
		s := &Global{t.Pos, []*Name{p.name()}, t.text == "nonlocal"}
		for p.accept(",") {
			s.Names = append(s.Names, p.name())
		}
		return s
	}
	return p.assignment()
}

// assignment reads a statement that starts with an expression.
func (p *parser) assignment() Stmt {
	at := p.peek().Pos
	x := p.value()
	switch {
	case p.is("+=", "-=", "*=", "/=", "//=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^="):
		op := Op(strings.TrimSuffix(p.next().text, "="))
		return &AugAssign{at, op, singleTarget(x), p.value()}
	case p.accept(":"):
		singleTarget(x)
		hint := p.expr()
		if name, ok := x.(*Name); ok && !p.is("=") {
			return &Declare{at, name}
		}
		p.expect("=")
		return &Assign{at, []Expr{x}, p.value(), hint}
	case !p.is("="):
		return &ExprStmt{at, x}
	}
	s := &Assign{Pos: at, Value: x}
	for p.accept("=") {
		s.Targets = append(s.Targets, target(s.Value))
		s.Value = p.value()
	}
	return s
}

func (p *parser) imports(block []Stmt) []Stmt {
	at := p.peek().Pos
	from := ""
	if p.accept("from") {
		from = p.dotted().ID
	}
	p.expect("import")
	if from != "" && p.accept("*") {
		if p.function != nil {
			fail(at, "import * must be outside any function", "")
		}
		return append(block, &Import{at, from, "*", nil})
	}
	bracketed := from != "" && p.accept("(")
	for more := true; more; more = p.accept(",") && (!bracketed || !p.is(")")) {
		name := p.dotted()
		s := &Import{at, name.ID, "", name}
		if from != "" {
			s.Module, s.Member = from, name.ID
		}
		if p.accept("as") {
			s.Target = p.name()
		}
		block = append(block, s)
	}
	if bracketed {
		p.expect(")")
	}
	return block
}

func (p *parser) dotted() *Name {
	name := p.name()
	words := []string{name.ID}
	for p.accept(".") {
		words = append(words, p.name().ID)
	}
	name.ID = strings.Join(words, ".")
	return name
}
