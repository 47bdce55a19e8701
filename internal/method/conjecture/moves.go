package conjecture

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// widest is the longest row for which a move is solved for.
const widest = 64

// Moves implements game.Solver. It looks through the first options of a state.
// If there are more, it solves the form for likely moves and asks the game about
// them; that may miss some, so the listing then ends as out of reach.
func (p *pattern) Moves(ctx context.Context, state game.Part, target *big.Int, yield func(game.Option) bool) error {
	if p.query.opens() {
		return p.openingMoves(ctx, state, target, yield)
	}
	if f, ok := p.form.(form.Bounded); ok && !nat.AtMost(state[0], int64(8*len(f.First))) {
		return p.boundedMoves(ctx, f, state[0], target, yield)
	}
	stopped, partial, given := false, false, map[string]bool{}
	offer := func(o game.Option) bool {
		value, err := p.after(ctx, o)
		if partial = partial || err != nil; err == nil && value.Cmp(target) == 0 && !given[o.Key()] {
			given[o.Key()], stopped = true, !yield(o)
		}
		return !stopped && (err == nil || errors.Is(err, errSum))
	}
	if !p.walkable(state) {
		return game.OutOfReach("%s has too many options for an interpreted rule to list", state.Brief())
	}
	if complete, _ := p.walk(ctx, state, moveOptions, offer); stopped || complete && !partial {
		return nil
	}
	if p.solve(ctx, state, target, offer); stopped {
		return nil
	} else if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return game.OutOfReach("the pattern does not reach every option of %s", state.Brief())
}

// solve yields the likely moves that have the target value and that the game allows.
func (p *pattern) solve(ctx context.Context, state game.Part, target *big.Int, yield func(game.Option) bool) {
	referee, ok := p.query.Game.(game.Referee)
	if !ok {
		return
	}
	for _, to := range p.likely(ctx, state, target) {
		if value, err := p.at(ctx, to); err != nil || value.Cmp(target) != 0 {
			continue
		}
		if allowed, err := referee.Allows(ctx, state, game.To(to)); err != nil || allowed && !yield(game.To(to)) {
			return
		}
	}
}

// walkable reports whether the first options of a state can be had. An interpreted
// rule lists them all before it gives one.
func (p *pattern) walkable(state game.Part) bool {
	const slack = 8 // bits by which a state may pass those that are listable
	rule, ok := p.query.Game.(search.Streamer)
	return !ok || len(state) <= widest && (p.crowded == 0 || state.Bits() < p.crowded+slack) || rule.Stream(len(state)) != nil
}

// openingMoves serves a pattern of openings, which says nothing of the states
// after a move. Under a numeration those have a pattern of their own.
func (p *pattern) openingMoves(ctx context.Context, state game.Part, target *big.Int, yield func(game.Option) bool) error {
	if _, ok := p.claim.Form.(form.Numeration); ok && len(state) == 2 && p.states == nil {
		q := p.query
		q.Width, q.Table = len(state), nil
		var err error
		if p.states, err = find(ctx, p.env, q); err != nil {
			return err
		}
	}
	if p.states == nil {
		return game.OutOfReach("the pattern covers openings alone, so it gives no move")
	}
	return p.states.Moves(ctx, state, target, yield)
}

// likely returns parts near a state that may have the target value, the largest first.
func (p *pattern) likely(ctx context.Context, state game.Part, target *big.Int) (parts []game.Part) {
	if f, ok := p.claim.Form.(form.Formula); ok && len(state) <= widest {
		parts = likelyBy(f, &expr.Scope{Ctx: ctx}, state, target)
	}
	if len(state) == 1 {
		for _, heap := range p.heapsWith(ctx, state[0], target) {
			parts = append(parts, game.Part{heap})
		}
	}
	parts = slices.DeleteFunc(parts, func(q game.Part) bool {
		return slices.ContainsFunc(q, func(n *big.Int) bool { return n.Sign() < 0 })
	})
	slices.SortFunc(parts, func(a, b game.Part) int { return b.Compare(a) })
	return slices.CompactFunc(parts, func(a, b game.Part) bool { return a.Compare(b) == 0 })
}

// heapsWith returns heaps up to n that a form of one heap may give a value: the
// smallest ones, and those that solve it.
func (p *pattern) heapsWith(ctx context.Context, n, value *big.Int) (heaps []*big.Int) {
	const small = 64
	for heap := range int64(small) {
		heaps = append(heaps, big.NewInt(heap))
	}
	solve := func(base, slope, period, start int64) {
		if slope > 0 {
			heaps = append(heaps, nat.Affine(nat.Quo(nat.Affine(value, 1, -base), big.NewInt(slope)), period, start))
		}
	}
	switch f := p.claim.Form.(type) {
	case form.Periodic:
		for heap, cell := range f.Cells[f.Preperiod:] {
			solve(int64(cell), f.Saltus, f.Period, f.Preperiod+int64(heap))
		}
	case form.Linear:
		for r, c := range f.Classes[f.Axes[0].Preperiod:] {
			if c.Slopes != nil {
				solve(c.Base, c.Slopes[0], f.Axes[0].Period, int64(r))
			}
		}
	case form.Formula:
		return append(heaps, solving(f, n, value)...)
	case form.Recurrence:
		return append(heaps, recurringHeaps(f, n, value)...)
	case form.Numeration, form.Intervals:
		terms, _ := breaks(f).UpTo(ctx, n) // without them there are only fewer heaps
		for _, term := range terms[max(len(terms)-small, 0):] {
			heaps = append(heaps, term, nat.Affine(term, 1, -1))
		}
	}
	return heaps
}

// recurringHeaps solves the lines that give a value outright, and then follows the
// lines that copy a value upwards, as far as n.
func recurringHeaps(f form.Recurrence, n, value *big.Int) (heaps []*big.Int) {
	const most = 1 << 12
	for r, d := range f.Digits {
		if d.Scale == 0 && d.Slope > 0 {
			heaps = append(heaps, nat.Affine(nat.Quo(nat.Affine(value, 1, -d.Plus), big.NewInt(d.Slope)), f.Base, int64(r)))
		}
	}
	for i := 0; i < len(heaps) && len(heaps) < most; i++ {
		for r, d := range f.Digits {
			if d.Times != 1 || d.Slope != 0 || d.Plus != 0 {
				continue
			}
			q, rest := new(big.Int).QuoRem(nat.Affine(heaps[i], 1, -d.Shift), big.NewInt(d.Scale), new(big.Int))
			if larger := nat.Affine(q, f.Base, int64(r)); rest.Sign() == 0 && larger.Cmp(heaps[i]) > 0 && larger.Cmp(n) <= 0 {
				heaps = append(heaps, larger)
			}
		}
	}
	return heaps
}

// likelyBy lowers one number of a state, alone or with an equal change to another,
// by the amounts at which a test of the formula turns or an XOR cancels.
func likelyBy(f form.Formula, v *expr.Scope, state game.Part, target *big.Int) (parts []game.Part) {
	var sides [][2]*expr.Expr
	for _, c := range f.Cases {
		if c.Then.Op != expr.Const && target.IsInt64() {
			sides = append(sides, [2]*expr.Expr{c.Then, expr.Int(target.Int64())})
		}
		for _, t := range c.When {
			sides = append(sides, [2]*expr.Expr{t.Left, t.Right})
		}
	}
	for _, d := range directions(len(state)) {
		x, y := state[d.lowered], state[d.other]
		rest, _ := expr.Residue.Of(expr.Number(x), expr.Number(y)).Eval(nil)
		takes := []*big.Int{x, nat.Sub(x, y), nat.Sub(x, rest), nat.Sub(nat.Sub(x, y), rest)}
		for _, side := range sides {
			v.Vars = state
			excess := v.Number(expr.BitXor.Of(side[:]...))
			takes = append(takes, nat.Sub(x, nat.Xor(x, excess)), nat.Sub(nat.Xor(y, excess), y))
			if len(state) <= 2 && state.Bits() <= 1<<10 {
				above := func(take *big.Int) bool {
					v.Vars = d.after(state, take)
					return nat.Less(v.Number(side[1]), v.Number(side[0]))
				}
				// A function of the gap between two numbers turns round where they meet.
				meet := nat.Max(takes[1], new(big.Int))
				takes = append(takes, turning(new(big.Int), meet, above), turning(meet, x, above))
			}
		}
		for _, take := range takes {
			for near := int64(-2); near <= 2; near++ {
				to := d.after(state, nat.Affine(take, 1, near))
				if parts = append(parts, to); len(to) == 2 { // a rule may put a pair in order
					parts = append(parts, game.Part{to[1], to[0]})
				}
			}
		}
	}
	return parts
}

// A direction takes from one number, and adds a multiple of the take to another.
type direction struct {
	lowered, other int
	times          int64
}

// directions pairs each number with its neighbours.
func directions(width int) (list []direction) {
	for i := range width {
		for _, j := range slices.Compact([]int{(i + width - 1) % width, (i + 1) % width}) {
			for times := int64(-1); times <= 1; times++ {
				list = append(list, direction{i, j, times})
			}
		}
	}
	return list
}

func (d direction) after(state game.Part, take *big.Int) game.Part {
	p := slices.Clone(state)
	p[d.other] = nat.Add(state[d.other], nat.Affine(take, d.times, 0))
	p[d.lowered] = nat.Sub(state[d.lowered], take)
	return p
}

// turning bisects low..high for a number at which a test differs from that at low.
func turning(low, high *big.Int, test func(*big.Int) bool) *big.Int {
	start := test(low)
	for nat.Sub(high, low).BitLen() > 1 {
		middle := nat.Add(low, high)
		if middle.Rsh(middle, 1); test(middle) == start {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}
