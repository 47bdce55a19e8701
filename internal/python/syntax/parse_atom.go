package syntax

func (p *parser) atom() Expr {
	t := p.peek()
	switch {
	case t.kind == wordToken:
		return p.name()
	case t.kind == numberToken:
		return p.number()
	case t.kind == stringToken:
		return p.strings()
	case p.accept("None"):
		return &None{t.Pos}
	case p.accept("True"), p.accept("False"):
		return &Bool{t.Pos, t.text == "True"}
	case p.accept("..."):
		return &Ellipsis{t.Pos}
	case p.accept("("):
		return p.closedBy(")", p.parenthesized(t.Pos))
	case p.accept("["):
		return p.closedBy("]", p.list(t.Pos))
	case p.accept("{"):
		return p.closedBy("}", p.braces(t.Pos))
	case p.is("await"):
		refuse(t.Pos, "await", "")
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) closedBy(bracket string, x Expr) Expr {
	p.expect(bracket)
	return x
}

func (p *parser) member() Expr { return p.starOr(p.namedExpr) }

// moreMembers reads the members of a display that follow the first.
func (p *parser) moreMembers(first Expr) []Expr {
	elems := []Expr{first}
	for p.accept(",") && p.startsExpr() {
		elems = append(elems, p.member())
	}
	return elems
}

func (p *parser) parenthesized(at Pos) Expr {
	if p.is(")") {
		return &Tuple{Pos: at}
	}
	if p.is("yield") {
		return p.value()
	}
	first := p.member()
	switch {
	case p.is("for"):
		return p.comprehension(at, Generator, first, nil)
	case p.is(","):
		return &Tuple{at, p.moreMembers(first)}
	}
	return unstarred(first)
}

func (p *parser) list(at Pos) Expr {
	if p.is("]") {
		return &List{Pos: at}
	}
	first := p.member()
	if p.is("for") {
		return p.comprehension(at, ListComp, first, nil)
	}
	return &List{at, p.moreMembers(first)}
}

func (p *parser) braces(at Pos) Expr {
	d := &Dict{Pos: at}
	for more := !p.is("}"); more; more = p.accept(",") && !p.is("}") {
		if p.accept("**") {
			d.Keys, d.Values = append(d.Keys, nil), append(d.Values, p.binary(orLevel))
			continue
		}
		key := p.member()
		if d.Keys == nil && p.is("for") {
			return p.comprehension(at, SetComp, key, nil)
		}
		if d.Keys == nil && !p.is(":") {
			return &Set{at, p.moreMembers(key)}
		}
		p.expect(":")
		value := p.expr()
		if d.Keys == nil && p.is("for") {
			return p.comprehension(at, DictComp, key, value)
		}
		d.Keys, d.Values = append(d.Keys, unstarred(key)), append(d.Values, value)
	}
	return d
}

func (p *parser) comprehension(at Pos, kind ComprehensionKind, elem, value Expr) Expr {
	c := &Comprehension{Pos: at, Kind: kind, Elem: unstarred(elem), Value: value}
	for p.is("for") {
		clause := &Clause{Pos: p.next().Pos, Target: p.loopTarget(), Iter: p.binary(logicLevel)}
		for p.accept("if") {
			clause.Ifs = append(clause.Ifs, p.binary(logicLevel))
		}
		c.Clauses = append(c.Clauses, clause)
		if p.depth+len(c.Clauses) > MaxDepth { // each clause is a loop inside the one before
			tooDeep(clause.Pos)
		}
	}
	if p.is("else") {
		fail(p.peek().Pos, "the if of a comprehension takes no else", "write a if condition else b before the for")
	}
	return c
}
