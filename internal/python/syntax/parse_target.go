package syntax

// loopTarget reads what stands between for and in, and the in.
func (p *parser) loopTarget() Expr {
	x := p.commaList(func() Expr { return p.starOr(p.primary) }, p.startsExpr)
	p.expect("in")
	return target(x)
}

// target checks that x can be assigned to.
func target(x Expr) Expr {
	elems, ok := members(x)
	if !ok {
		return singleTarget(x)
	}
	starred := false
	for _, e := range elems {
		if star, ok := e.(*Starred); ok {
			if starred {
				fail(star.Pos, "only one target can have a *", "")
			}
			starred, e = true, star.X
		}
		target(e)
	}
	return x
}

func members(x Expr) ([]Expr, bool) {
	switch x := x.(type) {
	case *Tuple:
		return x.Elems, true
	case *List:
		return x.Elems, true
	}
	return nil, false
}

func singleTarget(x Expr) Expr {
	switch x.(type) {
	case *Name, *Index:
	case *Attribute:
		refuse(x.Start(), "assignment to an attribute", "keep the value in a variable or a dict")
	default:
		fail(x.Start(), "this expression cannot be assigned to", "to compare, write ==")
	}
	return x
}

// deleted appends the names and items that "del x" deletes.
func deleted(targets []Expr, x Expr) []Expr {
	elems, ok := members(x)
	if !ok {
		return append(targets, singleTarget(x))
	}
	for _, e := range elems {
		targets = deleted(targets, e)
	}
	return targets
}
