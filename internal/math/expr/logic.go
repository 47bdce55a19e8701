package expr

// This file has shorthands for code that reasons about rules. Each simplifies as [New] does.

// On is [New] for an expression that comes from no line of a rule file.
func (op Op) On(args ...*Expr) *Expr { return New(op, 0, args...) }

// AtMost is the condition a ≤ b.
func AtMost(a, b *Expr) *Expr { return Not.On(Less.On(b, a)) }

// Lesser is min, in the operators of a rule.
func Lesser(a, b *Expr) *Expr { return Choose.On(Less.On(a, b), a, b) }

// Greater is max, in the operators of a rule.
func Greater(a, b *Expr) *Expr { return Choose.On(Less.On(a, b), b, a) }

// All is the condition that every one of some holds.
func All(conds ...*Expr) *Expr {
	all := Truth(true)
	for _, cond := range conds {
		all = And.On(all, cond)
	}
	return all
}

// Terms returns the parts of some expressions of which a test holds, outermost first.
func Terms(test func(*Expr) bool, in ...*Expr) (found []*Expr) {
	for _, e := range in {
		if test(e) {
			found = append(found, e)
		}
		found = append(found, Terms(test, e.Args...)...)
	}
	return found
}
