package clause

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// LongestNumber is the most bits that a number in a state may have.
const LongestNumber = game.MaxDigits*10/3 + 64

// Walk yields the options of a state of any size, until yield returns false. The
// error is ErrUndefined, out of reach, or the context's cause.
func Walk(ctx context.Context, plans []*Plan, vars int, state game.Part, yield func(game.Option) bool) error {
	return walk(ctx, plans, vars, state, 1<<23, yield)
}

// Allows reports whether one move leads from a state to an option. With both
// known, most loops narrow to one turn, so it is quick at any size or else out
// of reach. The errors are those of Walk.
func (r *Rule) Allows(ctx context.Context, from game.Part, to game.Option) (found bool, err error) {
	var plans []*Plan
	for _, c := range r.Moves {
		c = c.substitute(func(i int) *expr.Expr {
			if i < len(from) {
				return expr.Number(from[i])
			}
			return nil
		})
		if c.Yield == nil || len(c.Yield.Parts) == 0 || len(to.Parts) == 0 && c.Yield.Copies != nil {
			plans = append(plans, r.plan(c))
			continue
		}
		for _, part := range to.Parts { // the clause's first part is one of them
			if len(part) == r.Arity && len(to.Parts) == len(c.Yield.Parts) {
				pinned := c
				pinned.Guards = slices.Clone(c.Guards)
				for i, e := range c.Yield.Parts[0] {
					pinned.Guards = append(pinned.Guards, equal(e, expr.Number(part[i])))
				}
				plans = append(plans, r.plan(pinned))
			}
		}
	}
	key := to.Key()
	err = walk(ctx, plans, r.Vars, from, 1<<20, func(o game.Option) bool {
		found = o.Key() == key
		return !found
	})
	return found, err
}

func walk(ctx context.Context, plans []*Plan, vars int, state game.Part, mostIdle int, yield func(game.Option) bool) error {
	w := &walker{Scope: expr.Scope{Ctx: ctx, Vars: make([]*big.Int, vars)}, yield: yield, mostIdle: mostIdle}
	copy(w.Vars, state)
	for _, p := range plans {
		if !w.walk(p) {
			break
		}
	}
	return w.Err
}

type walker struct {
	expr.Scope
	yield    func(game.Option) bool
	idle     int // words of loop variables since the last option
	mostIdle int
}

// walk reports whether to go on.
func (w *walker) walk(p *Plan) bool {
	if w.Ctx.Err() != nil {
		w.Err = context.Cause(w.Ctx)
	} else if w.idle > w.mostIdle {
		w.Err = game.OutOfReach("a loop of the rule is too long to run")
	}
	for _, guard := range p.Guards {
		if w.Number(guard).Sign() == 0 {
			return w.Err == nil
		}
	}
	more := true
	switch {
	case w.Err != nil:
	case p.Loop != nil:
		err := p.Loop.Over.Each(w.Vars, func(n *big.Int) bool {
			w.Vars[p.Loop.Var] = n
			w.idle += 1 + len(n.Bits())/8
			more = w.walk(p.Body)
			return more
		})
		if err != nil {
			w.Err = err
		}
	case p.Yield == nil:
		w.Err = expr.ErrUndefined
	default:
		if o, ok := w.option(p.Yield); ok && w.Err == nil {
			w.idle, more = 0, w.yield(o)
		}
	}
	return more && w.Err == nil
}

func (w *walker) option(y *Yield) (game.Option, bool) {
	parts := make([]game.Part, len(y.Parts))
	for i, part := range y.Parts {
		parts[i] = make(game.Part, len(part))
		for j, e := range part {
			if parts[i][j] = w.Number(e); parts[i][j].Sign() < 0 {
				return game.Option{}, false
			} else if parts[i][j].BitLen() > LongestNumber {
				w.Err = cmp.Or(w.Err, expr.TooLong())
			}
		}
	}
	if y.Copies == nil {
		return game.To(parts...), true
	}
	copies := w.Number(y.Copies)
	return Repeat(parts, copies), copies.Sign() >= 0
}

// Repeat returns the option that copies(count, parts) stands for.
func Repeat(parts []game.Part, count *big.Int) game.Option {
	switch {
	case count.Sign() == 0 || len(parts) == 0:
		return game.Option{}
	case count.BitLen() == 1:
		return game.To(parts...)
	}
	return game.Option{Parts: parts, Copies: count}
}

// Each visits the members of a set in order, until visit returns false.
func (s Set) Each(vars []*big.Int, visit func(*big.Int) bool) error {
	from, errFrom := s.From.Eval(vars)
	to, errTo := s.To.Eval(vars)
	step, errStep := s.Step.Eval(vars)
	if err := errors.Join(errFrom, errTo, errStep); err != nil {
		return err
	}
	switch {
	case s.Kind == Range && step.Sign() == 0, s.Kind == Powers && step.Cmp(big.NewInt(2)) < 0:
		return expr.ErrUndefined
	case s.Kind == Range:
		for n := from; to.Cmp(n) == step.Sign() && visit(n); {
			n = new(big.Int).Add(n, step)
		}
	case s.Kind == Powers:
		for n := big.NewInt(1); n.Cmp(to) <= 0 && visit(n); {
			n = new(big.Int).Mul(n, step)
		}
	case to.Sign() > 0 && !to.IsInt64():
		return game.OutOfReach("divisors takes numbers below 2^63")
	case to.Sign() > 0:
		divisors := nat.AppendDivisors(nil, to.Int64())
		if step.Sign() < 0 {
			slices.Reverse(divisors)
		}
		for _, d := range divisors {
			if !visit(big.NewInt(d)) {
				break
			}
		}
	}
	return nil
}
