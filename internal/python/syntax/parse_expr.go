package syntax

func (p *parser) startsExpr() bool {
	kind := p.peek().kind
	return kind == wordToken || kind == numberToken || kind == stringToken ||
		p.is("(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "None", "True", "False", "await")
}

// optional returns nil if no expression comes next.
func (p *parser) optional(read func() Expr) Expr {
	if !p.startsExpr() {
		return nil
	}
	return read()
}

// commaList reads one item, or a tuple of them, which ends at a comma after which no item starts.
func (p *parser) commaList(item func() Expr, starts func() bool) Expr {
	x := item()
	if !p.is(",") {
		return unstarred(x)
	}
	t := &Tuple{x.Start(), []Expr{x}}
	for p.accept(",") && starts() {
		t.Elems = append(t.Elems, item())
	}
	return t
}

func unstarred(x Expr) Expr {
	if _, ok := x.(*Starred); ok {
		fail(x.Start(), "a * cannot unpack here", "put it in a list, or add a comma to make a tuple")
	}
	return x
}

func (p *parser) starOr(read func() Expr) Expr {
	at := p.peek().Pos
	if p.accept("*") {
		return &Starred{at, p.binary(orLevel)}
	}
	return read()
}

func (p *parser) exprList() Expr {
	return p.commaList(func() Expr { return p.starOr(p.expr) }, p.startsExpr)
}

// value reads what can stand on the right of an assignment.
func (p *parser) value() Expr {
	at := p.peek().Pos
	if !p.accept("yield") {
		return p.exprList()
	}
	if p.function == nil {
		fail(at, "yield is outside a function", "")
	}
	p.function.Generator = true
	if p.accept("from") {
		return &Yield{at, p.expr(), true}
	}
	return &Yield{at, p.optional(p.exprList), false}
}

func (p *parser) namedExpr() Expr {
	if p.peek().kind != wordToken || p.second().text != ":=" {
		return p.expr()
	}
	name := p.name()
	p.next()
	return &Walrus{name.Pos, name, p.expr()}
}

func (p *parser) expr() Expr {
	p.enter()
	defer p.leave()
	if p.is("lambda") {
		return p.lambda()
	}
	x := p.binary(logicLevel)
	if !p.accept("if") {
		return x
	}
	cond := p.binary(logicLevel)
	p.expect("else")
	return &Cond{x.Start(), cond, x, p.expr()}
}

// How tightly the operators bind.
const (
	logicLevel = iota + 1
	andLevel
	notLevel
	compareLevel
	orLevel
	xorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

// level returns how tightly the next token binds as an infix operator, or 0 if it is none.
func (p *parser) level() int {
	t := p.peek()
	if t.kind != markToken {
		return 0
	}
	switch Op(t.text) {
	case Or:
		return logicLevel
	case And:
		return andLevel
	case Eq, Ne, Lt, Le, Gt, Ge, In, Is, Not:
		return compareLevel
	case BitOr:
		return orLevel
	case BitXor:
		return xorLevel
	case BitAnd:
		return bitAndLevel
	case Shl, Shr:
		return shiftLevel
	case Add, Sub:
		return sumLevel
	case Mul, Div, FloorDiv, Mod:
		return productLevel
	case Pow:
		return powerLevel
	case "@", "@=":
		refuse(t.Pos, "the operator @", "")
	}
	return 0
}

// binary reads an expression whose operators bind at least as tightly as least.
func (p *parser) binary(least int) Expr {
	p.enter()
	defer p.leave()
	var x Expr
	switch t := p.peek(); {
	case least <= notLevel && p.accept("not"):
		x = &Unary{t.Pos, Not, p.binary(notLevel)}
	case p.is("-", "+", "~"):
		x = &Unary{p.next().Pos, Op(t.text), p.binary(signLevel)}
	default:
		x = p.primary()
	}
	for level := p.level(); level >= least; level = p.level() {
		if level == compareLevel {
			x = p.compare(x)
			continue
		}
		op := p.next()
		b := &Binary{Pos: x.Start(), Op: Op(op.text), OpPos: op.Pos, X: x}
		if !op.spaced {
			b.Before = p.tokens[p.i-2].text
		}
		if after := p.peek(); !after.spaced {
			b.After = after.text
		}
		b.Y = p.binary(min(level+1, signLevel)) // ** groups to the right, and a sign may follow it
		x = b
	}
	return x
}

func (p *parser) compare(first Expr) Expr {
	c := &Compare{Pos: first.Start(), Operands: []Expr{first}}
	for p.level() == compareLevel {
		op := Op(p.next().text)
		switch {
		case op == Not:
			p.expect("in")
			op = NotIn
		case op == Is && p.accept("not"):
			op = IsNot
		}
		c.Ops, c.Operands = append(c.Ops, op), append(c.Operands, p.binary(orLevel))
	}
	return c
}

// primary reads an atom with the calls, indexes and attributes that follow it.
func (p *parser) primary() Expr {
	x := p.atom()
	for {
		switch {
		case p.accept("("):
			x = p.call(x)
		case p.accept("["):
			x = &Index{x.Start(), x, p.commaList(p.subscript, func() bool { return !p.is("]") })}
			p.expect("]")
		case p.accept("."):
			x = &Attribute{x.Start(), x, p.name().ID}
		default:
			return x
		}
	}
}

func (p *parser) subscript() Expr {
	s := &Slice{Pos: p.peek().Pos}
	if !p.is(":") {
		s.Lo = p.namedExpr()
	}
	if !p.accept(":") {
		return s.Lo
	}
	s.Hi = p.optional(p.expr)
	if p.accept(":") {
		s.Step = p.optional(p.expr)
	}
	return s
}
