package locality

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// A fold is the pattern of a law of the kind Head.
type fold struct {
	Rows
	pairs game.Solver // of the law's piece
	of    game.Of
	step  *expr.Expr // gives the same as pairs, and sooner, for x from least on; may be nil
	least int64
	claim *game.Claim
}

const foldReason = "The rule's text shows that a move reads and changes only the member at one end. So a Nim heap of g can stand in for the rest"

// Fold returns the pattern that follows from a proved one of the law's piece. It states the
// step as a formula, if it finds one.
func (r Rows) Fold(ctx context.Context, env *game.Env, proof *local.Proof, pairs game.Pattern) game.Pattern {
	f := &fold{Rows: r, pairs: pairs, of: proof.Of()}
	const reason = foldReason + ", automata decide that game of two numbers, and induction on the length does the remainder."
	formula := f.findStep(ctx, env, proof)
	if formula == nil {
		return f.claiming(proof, proof, reason)
	}
	stated := &form.Fold{Shape: r.shape(), Over: expr.Input.Of(), Empty: f.empty().Int64(), Step: *formula}
	if stated.Least = f.least; r.Law.Mirrored {
		stated.Over = expr.Reversed.Of(stated.Over)
	}
	f.claiming(proof, stated, reason).claim.Statement = stated.Statement()
	return f
}

// Follow returns a pattern that asks a solver of the law's piece about each step.
func (r Rows) Follow(pairs game.Solver) game.Pattern {
	f, proof := &fold{Rows: r, pairs: pairs}, &local.Proof{Law: r.Law, Play: r.Play}
	if f.of = game.Values; r.Play == game.Misere {
		f.of = game.Outcomes
	}
	return f.claiming(proof, proof, foldReason+".")
}

func (f *fold) claiming(proof *local.Proof, shaped game.Form, reason string) *fold {
	f.claim = claimOf(proof, shaped, reason)
	f.claim.Of, f.claim.Story = f.of, f.story
	return f
}

func (f *fold) Claim() *game.Claim { return f.claim }

// empty returns the value of a row that has no move.
func (f *fold) empty() *big.Int { return local.StandIn(new(big.Int), f.Play) }

func (f *fold) pair(x, g *big.Int) game.Part {
	return game.Part{nat.Plus(x, 1), local.StandIn(g, f.Play)}
}

var errDraw = game.OutOfReach("play at the head may go on for ever")

// next returns the value of a head before a rest of value g. Of outcomes, a win is 1.
func (f *fold) next(ctx context.Context, x, g *big.Int) (*big.Int, game.Basis, error) {
	if f.step != nil && !nat.AtMost(x, f.least-1) {
		value, err := f.step.Eval([]*big.Int{x, g})
		return value, game.Proved, err
	} else if f.of == game.Values {
		v, err := f.pairs.Evaluate(ctx, f.pair(x, g), game.WantValue)
		return v.Value, v.Basis, err
	}
	v, err := f.pairs.Evaluate(ctx, f.pair(x, g), game.WantOutcome)
	switch v.Outcome {
	case game.Win:
		return big.NewInt(1), v.Basis, err
	case game.Lose:
		return new(big.Int), v.Basis, err
	}
	return nil, v.Basis, cmp.Or(err, errDraw)
}

// A trail is a row, with g at the start and after each member.
type trail struct {
	row, values []*big.Int
	basis       game.Basis
}

func (f *fold) follow(ctx context.Context, p game.Part) (t trail, err error) {
	t.row, err = f.read(p)
	t.values, t.basis = append(make([]*big.Int, 0, len(t.row)+1), f.empty()), game.Proved
	for i, x := range t.row {
		if !f.Law.Mirrored {
			x = t.row[len(t.row)-1-i]
		}
		g, basis, err := f.next(ctx, x, t.values[i])
		if err != nil {
			return t, err
		}
		t.values, t.basis = append(t.values, g), min(t.basis, basis)
	}
	return t, cmp.Or(err, context.Cause(ctx))
}

func (f *fold) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	if want == game.WantValue && f.of == game.Outcomes {
		return game.Verdict{}, game.ErrOutcomesOnly
	}
	t, err := f.follow(ctx, p)
	v := verdict(t.values[len(t.values)-1], f.claim, t.basis)
	if f.of == game.Outcomes {
		v.Value = nil
	}
	return v, err
}

func (f *fold) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if value.Sign() != 0 && f.of == game.Outcomes {
		return game.ErrOutcomesOnly
	}
	t, err := f.follow(ctx, p)
	if err != nil {
		return err
	}
	head, failure := f.Law.Active(t.row)
	if head < 0 || failure != nil {
		return failure
	}
	rest := len(t.row) - 1 - head
	if f.Law.Mirrored {
		rest = head
	}
	err = f.pairs.Moves(ctx, f.pair(t.row[head], t.values[rest]), value, func(o game.Option) (more bool) {
		var left []*big.Int
		if h := o.Parts[0][0]; h.Sign() > 0 {
			left = append(left, nat.Plus(h, -1))
		}
		more, failure = f.replace(ctx, t.row, head, [][]*big.Int{left}, yield)
		return more
	})
	return cmp.Or(failure, err)
}

func (f *fold) story(ctx context.Context, p game.Part) ([]string, error) {
	t, err := f.follow(ctx, p)
	if err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("On the way g is %s, and it ends as %s.", listed(t.values), game.Brief(t.values[len(t.row)]))}, nil
}
