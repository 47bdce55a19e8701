package clause

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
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
		c = c.substitute(func(i int) *Expr {
			if i < len(from) {
				return Number(from[i])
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
					pinned.Guards = append(pinned.Guards, equal(e, Number(part[i])))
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
	w := &walker{ctx: ctx, vars: make([]*big.Int, vars), yield: yield, mostIdle: mostIdle}
	copy(w.vars, state)
	for _, p := range plans {
		if !w.walk(p) {
			break
		}
	}
	return w.err
}

type walker struct {
	ctx      context.Context
	vars     []*big.Int
	yield    func(game.Option) bool
	idle     int // words of loop variables since the last option
	mostIdle int
	err      error
}

func (w *walker) eval(e *Expr) *big.Int {
	if w.err == nil {
		var value *big.Int
		if value, w.err = e.Eval(w.vars); w.err == nil {
			return value
		}
	}
	return new(big.Int)
}

// walk reports whether to go on.
func (w *walker) walk(p *Plan) bool {
	if w.ctx.Err() != nil {
		w.err = context.Cause(w.ctx)
	} else if w.idle > w.mostIdle {
		w.err = game.OutOfReach("a loop of the rule is too long to run")
	}
	for _, guard := range p.Guards {
		if w.eval(guard).Sign() == 0 {
			return w.err == nil
		}
	}
	more := true
	switch {
	case w.err != nil:
	case p.Loop != nil:
		err := p.Loop.Over.Each(w.vars, func(n *big.Int) bool {
			w.vars[p.Loop.Var] = n
			w.idle += 1 + len(n.Bits())/8
			more = w.walk(p.Body)
			return more
		})
		if err != nil {
			w.err = err
		}
	case p.Yield == nil:
		w.err = ErrUndefined
	default:
		if o, ok := w.option(p.Yield); ok && w.err == nil {
			w.idle, more = 0, w.yield(o)
		}
	}
	return more && w.err == nil
}

func (w *walker) option(y *Yield) (game.Option, bool) {
	parts := make([]game.Part, len(y.Parts))
	for i, part := range y.Parts {
		parts[i] = make(game.Part, len(part))
		for j, e := range part {
			if parts[i][j] = w.eval(e); parts[i][j].Sign() < 0 {
				return game.Option{}, false
			} else if parts[i][j].BitLen() > LongestNumber {
				w.err = tooLong()
			}
		}
	}
	if y.Copies == nil {
		return game.To(parts...), true
	}
	copies := w.eval(y.Copies)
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
