package syntax

import "fmt"

func (p *parser) def() Stmt {
	s := &Def{}
	for p.accept("@") {
		s.Decorators = append(s.Decorators, p.namedExpr())
		p.expectKind(newlineToken)
	}
	t := p.peek()
	if p.is("class", "async") {
		p.statement(nil) // refuses it
	}
	p.expect("def")
	s.Target = p.name()
	p.expect("(")
	s.Function = &Function{Pos: t.Pos, Name: s.Target.ID, Params: p.params(")")}
	p.expect(")")
	if p.accept("->") {
		s.Returns = p.expr()
	}
	p.body(s.Function, func() []Stmt { return p.block(t) })
	return s
}

func (p *parser) lambda() Expr {
	fn := &Function{Pos: p.next().Pos, Name: "<lambda>", Params: p.params(":")}
	p.expect(":")
	p.body(fn, func() []Stmt { return []Stmt{&Return{p.peek().Pos, p.expr()}} })
	return &Lambda{fn}
}

func (p *parser) body(fn *Function, read func() []Stmt) {
	outer, loops := p.function, p.loops
	p.function, p.loops = fn, 0
	fn.Body = read()
	p.function, p.loops = outer, loops
}

// params reads parameters up to end, which is a colon for a lambda.
func (p *parser) params(end string) []*Param {
	var params []*Param
	kind, defaults := Plain, false
	for more := !p.is(end); more; more = p.accept(",") && !p.is(end) {
		at := p.peek().Pos
		param := &Param{Kind: kind}
		switch {
		case kind == KeywordRest:
			fail(at, "no parameter can follow the one with **", "")
		case kind == Plain && len(params) > 0 && params[0].Kind == Plain && p.accept("/"):
			for _, earlier := range params {
				earlier.Kind = PositionalOnly
			}
			continue
		case p.accept("**"):
			param.Kind, kind = KeywordRest, KeywordRest
		case kind == Plain && p.accept("*"):
			param.Kind, kind = Rest, KeywordOnly
			if p.is(",") && p.second().kind == wordToken {
				continue
			}
		}
		param.Name = p.name()
		if end != ":" && p.accept(":") {
			param.Hint = p.expr()
		}
		if param.Kind != Rest && param.Kind != KeywordRest && p.accept("=") {
			param.Default, defaults = p.expr(), true
		} else if param.Kind == Plain && defaults {
			fail(at, fmt.Sprintf("the parameter %s needs a default, as one before it has", param.Name.ID), "")
		}
		params = append(params, param)
	}
	return params
}

// call reads the arguments of fn, from after the opening parenthesis.
func (p *parser) call(fn Expr) Expr {
	c := &Call{Pos: fn.Start(), Fn: fn}
	given := map[string]bool{}
	for more := !p.is(")"); more; more = p.accept(",") && !p.is(")") {
		t := p.peek()
		switch {
		case p.accept("**"):
			c.Keywords = append(c.Keywords, &Keyword{t.Pos, "", p.expr()})
		case t.kind == wordToken && p.second().text == "=":
			if given[t.text] {
				fail(t.Pos, fmt.Sprintf("the argument %s is given twice", t.text), "")
			}
			given[t.text] = true
			p.i += 2
			c.Keywords = append(c.Keywords, &Keyword{t.Pos, t.text, p.expr()})
		case p.accept("*"):
			c.Args = append(c.Args, &Starred{t.Pos, p.expr()})
		case c.Keywords != nil && p.startsExpr():
			fail(t.Pos, "an argument without a name cannot follow one with a name", "")
		default:
			x := p.namedExpr()
			if p.is("for") {
				x = p.comprehension(t.Pos, Generator, x, nil)
				if c.Args != nil || p.is(",") {
					fail(t.Pos, "a generator beside other arguments needs parentheses of its own", "")
				}
			}
			c.Args = append(c.Args, x)
		}
	}
	p.expect(")")
	return c
}
