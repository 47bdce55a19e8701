package recognise

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/inequality"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A state of ratio:K is a heap and the most that may be taken. A file may keep the
// last take in its place, or a mark for the first move. So let its limit be the largest
// take that a state allows. If each state allows every take from 1 to its limit, and a
// take of t leaves a state whose limit is K·t or else the whole heap, then the heap and
// the limit map the file's moves onto those of ratio:K.

// A taking is a clause that takes a run of amounts from one number of the state.
type taking struct {
	guards      []*expr.Expr
	least, most *expr.Expr
	leaves      []*expr.Expr // in the state and the amount, which is the next variable
}

// A reading is a rule as one that takes from one of its numbers.
type reading struct {
	*clause.Rule
	heap    int
	takings []taking
	limit   *expr.Expr
}

func ratioTwin(r *clause.Rule) *Twin {
	const mostClauses, widest = 4, 4
	if r.Splits() || len(r.Moves) > mostClauses || r.Arity > widest || !r.IsLinear() {
		return nil
	}
	plans := r.Plans()
	for heap := range r.Arity {
		if rd := read(r, plans, heap); rd != nil {
			if k := rd.ratio(); k != nil && rd.follows(k) {
				return rd.twin(k)
			}
		}
	}
	return nil
}

func at(e *expr.Expr, state []*expr.Expr) *expr.Expr {
	return e.Substitute(func(i int) *expr.Expr { return state[i] })
}

// read returns nil unless each plan is one loop whose turns take consecutive amounts.
func read(r *clause.Rule, plans []*clause.Plan, heap int) *reading {
	rd := &reading{Rule: r, heap: heap, limit: expr.Int(0)}
	for _, p := range plans {
		if p.Loop == nil || p.Loop.Over.Kind != clause.Range || p.Body.Yield == nil || len(p.Body.Guards) > 0 ||
			p.Loop.Over.Step.Op != expr.Const || p.Loop.Over.Step.Value.BitLen() != 1 {
			return nil
		}
		k, over := p.Loop.Var, p.Loop.Over
		amount := expr.Sub.On(expr.Variable(heap), p.Body.Yield.Parts[0][heap])
		slope := amount.Slope(k)
		if slope == nil || slope.BitLen() != 1 {
			return nil
		}
		t := taking{guards: p.Guards, least: amount.Replace(k, over.From), most: amount.Replace(k, expr.Sub.On(over.To, over.Step))}
		if slope.Sign() != over.Step.Value.Sign() {
			t.least, t.most = t.most, t.least
		}
		solved := expr.Mul.On(expr.Number(slope), expr.Sub.On(expr.Variable(r.Arity), amount.Replace(k, expr.Int(0))))
		for _, e := range p.Body.Yield.Parts[0] {
			t.leaves = append(t.leaves, e.Replace(k, solved))
		}
		rd.takings = append(rd.takings, t)
		rd.limit = expr.Greater(rd.limit, expr.Choose.On(t.applies(), t.most, expr.Int(0)))
	}
	if rd.limit.Size > expr.Largest/16 {
		return nil
	}
	return rd
}

func (t taking) applies() *expr.Expr {
	return expr.And.On(expr.All(t.guards...), expr.AtMost(t.least, t.most))
}

// ratio returns the only K that could fit: the limit after 1 is taken from a large heap.
func (rd *reading) ratio() *big.Int {
	const largeBits = 1 << 10
	for _, other := range []int64{1, 0, 2} {
		state := slices.Repeat(game.PartOf(other), rd.Arity)
		state[rd.heap] = new(big.Int).Lsh(big.NewInt(1), largeBits)
		if options, _ := rd.taken(state, big.NewInt(1)); len(options) > 0 {
			if k, err := rd.limit.Eval(options[0].Parts[0]); err == nil && k.Sign() > 0 && k.BitLen() < largeBits/2 {
				return k
			}
		}
	}
	return nil
}

// taken returns the options that take an amount.
func (rd *reading) taken(state game.Part, amount *big.Int) (options []game.Option, err error) {
	s := expr.Scope{Ctx: context.Background(), Vars: append(slices.Clip(state), amount)}
	for _, t := range rd.takings {
		if s.Number(t.applies()).Sign() != 0 && amount.Cmp(s.Number(t.most)) <= 0 {
			left := make(game.Part, len(t.leaves))
			for i, e := range t.leaves {
				left[i] = s.Number(e)
			}
			options = append(options, game.To(left))
		}
	}
	return options, s.Err
}

// position returns the conditions for some numbers to be a state.
func (rd *reading) position(numbers []*expr.Expr) *expr.Expr {
	all := at(rd.Legal, numbers)
	for _, e := range numbers {
		all = expr.And.On(expr.AtMost(expr.Int(0), e), all)
	}
	return all
}

func variables(count int) (all []*expr.Expr) {
	for i := range count {
		all = append(all, expr.Variable(i))
	}
	return all
}

func (rd *reading) follows(k *big.Int) bool {
	amount := expr.Variable(rd.Arity)
	return !slices.ContainsFunc(rd.takings, func(t taking) bool {
		facts := []*expr.Expr{rd.position(variables(rd.Arity)), t.applies()}
		if !inequality.Implies(facts, expr.Equal.On(t.least, expr.Int(1))) {
			return true
		}
		facts = slices.Concat(facts[:1], t.guards, []*expr.Expr{expr.AtMost(expr.Int(1), amount), expr.AtMost(amount, t.most), expr.AtMost(t.least, t.most)})
		limit := expr.Lesser(t.leaves[rd.heap], expr.Mul.On(expr.Number(k), amount))
		return !inequality.Implies(facts, rd.position(t.leaves)) || !inequality.Implies(facts, expr.Equal.On(at(rd.limit, t.leaves), limit))
	})
}

// opens reports whether each number from least up opens as it does in ratio:K.
func (rd *reading) opens(least int64) bool {
	if rd.Opening != 1 {
		return false
	}
	n := expr.Variable(0)
	same := expr.And.On(expr.Equal.On(rd.Start[rd.heap], n), expr.Equal.On(at(rd.limit, rd.Start), expr.Greater(n.Plus(-1), expr.Int(0))))
	return inequality.Implies([]*expr.Expr{expr.AtMost(expr.Int(least), n)}, expr.And.On(rd.position(rd.Start), same))
}

func (rd *reading) twin(k *big.Int) *Twin {
	t := twinOf(classic.Ratio(k))
	if !rd.opens(0) {
		t.noZero = rd.opens(1) && inequality.Implies(nil, expr.Not.On(at(rd.position(rd.Start), []*expr.Expr{expr.Int(0)})))
		if t.noTables = !t.noZero; t.noTables {
			t.Builtin = nil
		}
	}
	t.state = func(p game.Part) (game.Part, error) {
		if len(p) != rd.Arity || p.Packed() {
			return nil, errOtherShape
		}
		limit, err := rd.limit.Eval(p)
		return game.Part{p[rd.heap], limit}, err
	}
	t.options = func(_ context.Context, from game.Part, o game.Option) ([]game.Option, error) {
		return rd.taken(from, new(big.Int).Sub(from[rd.heap], o.Parts[0][0]))
	}
	return t
}

var errOtherShape = game.OutOfReach("the position has another shape than those of the built-in game")
