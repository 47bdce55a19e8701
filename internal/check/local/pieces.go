package local

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A law leaves a game of one or two numbers to be solved, which is called its piece. This file
// writes that game as a rule file, so that every other method applies to it.

// PieceName is what that file is called.
const PieceName = "piece.py"

// PieceRules returns the game of one member, of one run, or of a head before a Nim heap.
// Its text is empty if the law has none.
func (l *Law) PieceRules() rule.Source {
	r := &clause.Rule{Arity: 1, Legal: expr.Truth(true)}
	switch {
	case l.Kind == Members:
		r.Moves = l.memberMoves()
	case l.Kind == Head:
		r.Arity, r.Moves = 2, l.headMoves()
	case l.Run >= 0:
		r.Moves = l.runMoves()
	default:
		return rule.Source{}
	}
	return rule.Source{Name: PieceName, Text: r.Text()}
}

func leaving(parts ...*expr.Expr) *clause.Yield {
	return &clause.Yield{Parts: slices.Collect(slices.Chunk(parts, 1))}
}

func below(k, end *expr.Expr) []*clause.For {
	return []*clause.For{{Var: k.Index, Over: clause.Set{From: expr.Int(0), To: end, Step: expr.Int(1)}}}
}

func (l *Law) memberMoves() (moves []clause.Clause) {
	for _, w := range l.rewrites {
		c := w.Clause
		if len(c.Yield.Parts) == 0 && l.inert(0) { // which has the same value, and spares a split
			c.Yield = leaving(expr.Int(0))
		}
		moves = append(moves, c)
	}
	return moves
}

// headMoves are on the state (x+1, g), which is the head x before a Nim heap of g. The state
// (0, g) is that heap alone.
func (l *Law) headMoves() (moves []clause.Clause) {
	h, g, smaller := expr.Variable(0), expr.Variable(1), expr.Variable(2)
	onHead := func(e *expr.Expr) *expr.Expr { return e.Replace(0, h.Plus(-1)) }
	idle := expr.Equal.On(h, expr.Int(0))
	for _, w := range l.rewrites {
		c := w.Map(onHead)
		c.Guards = append([]*expr.Expr{expr.Not.On(idle)}, c.Guards...)
		left := expr.Int(0)
		if len(c.Yield.Parts) == 1 {
			c.Guards, left = append(c.Guards, expr.AtMost(expr.Int(0), c.Yield.Parts[0][0])), c.Yield.Parts[0][0].Plus(1)
		}
		c.Yield = &clause.Yield{Parts: [][]*expr.Expr{{left, g}}}
		moves = append(moves, c)
	}
	if stop := l.rewrites[0].stop; stop != nil { // play passes over such a head for good
		idle = expr.Or.On(idle, expr.Not.On(onHead(stop)))
	}
	return append(moves, clause.Clause{Guards: []*expr.Expr{idle}, Loops: below(smaller, g), Yield: &clause.Yield{Parts: [][]*expr.Expr{{expr.Int(0), smaller}}}})
}

// StandIn returns the Nim heap that has a value, or a misère value.
func StandIn(value *big.Int, play game.Play) *big.Int {
	if play == game.Misere && value.BitLen() <= 1 {
		return big.NewInt(1 - value.Int64())
	}
	return value
}

// A cut is a move in a run. It leaves runs of some lengths in place of a window, of which the
// first and the last join what is on either side.
type cut struct {
	size    int
	lengths []int64
}

// findRun looks for a member whose runs the moves turn into nothing but such runs and separators.
func (l *Law) findRun(candidates []int64) {
	for _, member := range candidates {
		if cuts := l.cutsOf(member); member != l.Separator && len(cuts) > 0 {
			l.Run, l.cuts = member, cuts
			return
		}
	}
}

// cutsOf returns nil if a move in a run writes some third member, or the moves are many.
func (l *Law) cutsOf(member int64) (cuts []cut) {
	const most = 256
	for _, w := range l.rewrites {
		window, pure := slices.Repeat(game.PartOf(member), w.size), true
		err := clause.Walk(context.Background(), w.plans, l.vars, window, func(o game.Option) bool {
			left := Edit{w.from, w.to, slices.Concat(o.Parts...), w}.After(window)
			cuts = append(cuts, cut{w.size, l.RunLengths(left)})
			pure = len(cuts) <= most && !slices.ContainsFunc(left, func(n *big.Int) bool { return !nat.Is(n, member) && !nat.Is(n, l.Separator) })
			return pure
		})
		if err != nil || !pure {
			return nil
		}
	}
	return cuts
}

// RunLengths returns how long the stretches between separators are, the empty ones too.
func (l *Law) RunLengths(row []*big.Int) []int64 {
	lengths := []int64{0}
	for _, n := range row {
		if nat.Is(n, l.Separator) {
			lengths = append(lengths, 0)
		} else {
			lengths[len(lengths)-1]++
		}
	}
	return lengths
}

func (l *Law) runMoves() (moves []clause.Clause) {
	n, before := expr.Variable(0), expr.Variable(1)
	for _, c := range l.cuts {
		spare, last := n.Plus(int64(-c.size)), len(c.lengths)-1
		if last == 0 {
			moves = append(moves, clause.Clause{Guards: []*expr.Expr{expr.AtMost(expr.Int(0), spare)}, Yield: leaving(spare.Plus(c.lengths[0]))})
			continue
		}
		parts := []*expr.Expr{before.Plus(c.lengths[0]), expr.Sub.On(spare, before).Plus(c.lengths[last])}
		for _, length := range c.lengths[1:last] {
			if length > 0 {
				parts = append(parts, expr.Int(length))
			}
		}
		moves = append(moves, clause.Clause{Loops: below(before, spare.Plus(1)), Yield: leaving(parts...)})
	}
	return moves
}
