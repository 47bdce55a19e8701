package learn

import (
	"errors"
	"iter"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// findRanks returns ranks that show that play ends. It takes, again and again, the
// first weights that no remaining step raises and that some step lowers.
func findRanks(e *automaton.Engine, m *induction.Model) ([]induction.Rank, error) {
	const mostRanks = 64
	d := m.Descent()
	stay, err := d.Find(e, func(from, to []automaton.Var) *automaton.Formula {
		var same []*automaton.Formula
		for i := range from {
			same = append(same, automaton.Equal(from[i].Linear(), to[i].Linear()))
		}
		return automaton.All(same...)
	})
	if stay != nil {
		return nil, game.OutOfReach("play can go on for ever: %s has a move to itself", stay.From.Brief())
	}
	var ranks []induction.Rank
	for err == nil && !d.Done() {
		var rank *induction.Rank
		if rank, err = nextRank(e, m, d); err != nil {
			break
		}
		if rank == nil || len(ranks) == mostRanks {
			edge, err := d.Find(e, func(_, _ []automaton.Var) *automaton.Formula { return automaton.Truth(true) })
			if err != nil {
				return nil, err
			}
			return nil, game.OutOfReach("play is not shown to end: no weighted sum of the numbers falls at the move from %s to %s and never rises",
				edge.From.Brief(), edge.To.Brief())
		}
		ranks = append(ranks, *rank)
		d, err = d.Without(e, *rank)
	}
	// A later rank may make the earlier ones needless.
	for first := len(ranks) - 1; first > 0 && err == nil; first-- {
		if err = m.Ends(e, ranks[first:]); !errors.Is(err, game.ErrRefuted) {
			return ranks[first:], err
		}
		err = nil
	}
	return ranks, err
}

func nextRank(e *automaton.Engine, m *induction.Model, d induction.Descent) (*induction.Rank, error) {
	var known []*induction.Edge // steps that have refuted ranks, and may refute more cheaply
	for rank := range candidateRanks(m.Arity) {
		if slices.ContainsFunc(known, func(edge *induction.Edge) bool { return rankAt(rank, edge.To).Cmp(rankAt(rank, edge.From)) > 0 }) {
			continue
		}
		// A number that moves raise can only be held down by the rule's own constants.
		rank.Constant = new(big.Int)
		for _, w := range rank.Weights {
			rank.Constant.Add(rank.Constant, new(big.Int).Mul(m.Largest, big.NewInt(int64(2*max(-w, 0)))))
		}
		rise, err := d.Find(e, rank.Rises)
		if err != nil {
			return nil, err
		}
		if rise != nil {
			known = append(known, rise)
		} else if fall, err := d.Find(e, rank.Falls); fall != nil || err != nil {
			return &rank, err
		}
	}
	return nil, nil
}

// rankAt returns a rank without its constant.
func rankAt(r induction.Rank, p game.Part) *big.Int {
	numbers := append(slices.Clip(p), slices.MaxFunc(p, (*big.Int).Cmp), slices.MinFunc(p, (*big.Int).Cmp))
	sum := new(big.Int)
	for i, w := range append(slices.Clip(r.Weights), r.Largest, r.Least) {
		sum.Add(sum, new(big.Int).Mul(numbers[i], big.NewInt(int64(w))))
	}
	return sum
}

// candidateRanks yields the plain sum, each number alone, small weights in the
// order of a counter, and last the extremes and their distance.
func candidateRanks(arity int) iter.Seq[induction.Rank] {
	const most = 4096
	choices := []int{0, 1, 2, -1, 3, -2, 4, 5}
	return func(yield func(induction.Rank) bool) {
		if !yield(induction.Rank{Weights: slices.Repeat([]int{1}, arity)}) {
			return
		}
		for i := range arity {
			unit := make([]int, arity)
			if unit[i] = 1; !yield(induction.Rank{Weights: unit}) {
				return
			}
		}
		for radix := 2; radix <= len(choices) && automaton.Base(radix).Letters(arity) <= most; radix++ {
			for n := range automaton.Base(radix).Letters(arity) {
				weights := make([]int, arity)
				for i := range weights {
					weights[i], n = choices[n%radix], n/radix
				}
				if slices.Contains(weights, choices[radix-1]) && !yield(induction.Rank{Weights: weights}) {
					return
				}
			}
		}
		for _, extremes := range [][2]int{{1, 0}, {0, 1}, {1, -1}} {
			if !yield(induction.Rank{Weights: make([]int, arity), Largest: extremes[0], Least: extremes[1]}) {
				return
			}
		}
	}
}
