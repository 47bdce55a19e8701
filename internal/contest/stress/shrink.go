package stress

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Shrinking has a budget of runs, not of time, so that a seed repeats it. A run that
// hangs takes the whole time limit, and counts for many.
const mostRuns, hangRuns = 200, 70

// A shrinker looks for a smaller input on which the program fails in the same way.
type shrinker struct {
	*oracle
	best *trial
	runs int
}

func shrink(ctx context.Context, o *oracle, failed *trial) (*trial, error) {
	s := &shrinker{oracle: o, best: failed}
	if err := s.dropCases(ctx); err != nil {
		return nil, err
	}
	for smaller := true; smaller; {
		var err error
		if smaller, err = s.lowerNumbers(ctx); err != nil {
			return nil, err
		}
	}
	return s.best, nil
}

// run returns the trial of an input if the program fails on it in the same way.
func (s *shrinker) run(ctx context.Context, in input) (*trial, error) {
	if s.runs >= mostRuns || len(in) == 0 {
		return nil, nil
	}
	t, err := s.try(ctx, in)
	if err != nil {
		return nil, err
	}
	if s.runs++; t.fault == Hang {
		s.runs += hangRuns
	}
	if t.fault != s.best.fault {
		return nil, nil
	}
	return t, nil
}

// keeps makes an input the best if the program fails on it.
func (s *shrinker) keeps(ctx context.Context, in input) (bool, error) {
	t, err := s.run(ctx, in)
	if t != nil {
		s.best = t
	}
	return t != nil, err
}

// dropCases tries the first case that has no right answer, and the last, alone. If
// those pass, it removes runs of cases, from long to short.
func (s *shrinker) dropCases(ctx context.Context) error {
	all := s.best.input
	for _, i := range slices.Compact([]int{min(s.best.at, len(all)-1), len(all) - 1}) {
		if len(all) == 1 {
			return nil
		} else if kept, err := s.keeps(ctx, all[i:i+1]); kept || err != nil {
			return err
		}
	}
	for length := (len(all) + 1) / 2; length > 0; length /= 2 {
		for end := len(s.best.input); end > 0; end -= length {
			if _, err := s.keeps(ctx, slices.Concat(s.best.input[:max(0, end-length)], s.best.input[end:])); err != nil {
				return err
			}
		}
	}
	return nil
}

// lowerNumbers replaces one case by the least smaller one that fails, if there is any.
func (s *shrinker) lowerNumbers(ctx context.Context) (bool, error) {
	const mostCases = 3
	all := s.best.input
	for i := 0; i < len(all) && len(all) <= mostCases && s.runs < mostRuns; i++ {
		candidates, err := s.candidates(ctx, all[i])
		if err != nil {
			return false, err
		}
		if len(all) == 1 {
			return s.keepsFirst(ctx, candidates)
		}
		for _, c := range candidates {
			if s.header(c.row).Compare(s.header(all[i].row)) != 0 {
				continue
			}
			if kept, err := s.keeps(ctx, slices.Concat(all[:i], input{c}, all[i+1:])); kept || err != nil {
				return kept, err
			}
		}
	}
	return false, nil
}

// keepsFirst keeps the first candidate that fails alone. One run tries many of them:
// a wrong answer shows its place, and any other fault is found by halving.
func (s *shrinker) keepsFirst(ctx context.Context, candidates input) (bool, error) {
	for len(candidates) > 0 {
		n, most := 1, s.Cases
		if s.best.fault == Hang {
			most = 1 // many slow cases would add up to a hang
		}
		for n < min(len(candidates), most) && s.header(candidates[n].row).Compare(s.header(candidates[0].row)) == 0 {
			n++
		}
		t, err := s.run(ctx, candidates[:n])
		if t != nil && n == 1 {
			s.best = t
			return true, nil
		}
		var kept bool
		switch {
		case t != nil && t.fault == Wrong && t.at < n:
			kept, err = s.keeps(ctx, candidates[t.at:t.at+1])
		case t != nil:
			if kept, err = s.keepsFirst(ctx, candidates[:n/2]); !kept && err == nil {
				kept, err = s.keepsFirst(ctx, candidates[n/2:n])
			}
		}
		if kept || err != nil {
			return kept, err
		}
		candidates = candidates[n:]
	}
	return false, nil
}

// candidates returns smaller cases in increasing order, those with e's header first.
// Where e loses they include losing ones, which lowering a number seldom gives.
func (s *shrinker) candidates(ctx context.Context, e example) (input, error) {
	rows := s.smallerRows(e.row)
	slices.SortFunc(rows, compareRows)
	rows = slices.CompactFunc(rows, func(a, b row) bool { return a.Compare(b) == 0 })
	for _, r := range rows {
		if e.outcome != game.Lose {
			break
		}
		if loser, err := s.loserByMoves(ctx, r); loser != nil {
			rows = append(rows, loser)
		} else if err != nil && !errors.Is(err, game.ErrOutOfReach) {
			return nil, err
		}
	}
	other := func(r row) int { return -s.header(r).Compare(s.header(e.row)) }
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(other(a)-other(b), s.header(a).Compare(s.header(b)), compareRows(a, b))
	})
	var candidates input
	for _, r := range slices.CompactFunc(rows, func(a, b row) bool { return a.Compare(b) == 0 }) {
		if compareRows(r, e.row) >= 0 {
			continue
		}
		if c, err := s.example(ctx, r); c != nil {
			candidates = append(candidates, *c)
		} else if err != nil && !errors.Is(err, game.ErrOutOfReach) {
			return nil, err
		}
	}
	return candidates, nil
}

// compareRows puts fewer numbers first, and then a smaller total.
func compareRows(a, b row) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), nat.Sum(a).Cmp(nat.Sum(b)), a.Compare(b))
}

// smallerRows returns r without some parts, with one number lowered, and with all of
// its position lowered.
func (s *shrinker) smallerRows(r row) (rows []row) {
	const few = 8 // numbers; a longer row only loses parts, as long as it can
	parts := (len(r) - len(s.named)) / s.step()
	for length := parts / 2; length > 0 && len(rows) < few*few; length /= 2 {
		for from := len(s.named); from < len(r); from += length * s.step() {
			rows = append(rows, slices.Concat(r[:from], r[min(len(r), from+length*s.step()):]))
		}
	}
	for i := range min(len(r), few) {
		for _, n := range lower(r[i], s.rangeOf(i).Min) {
			rows = append(rows, slices.Concat(r[:i], row{n}, r[i+1:]))
		}
	}
	open := s.changeable(r)
	for shift := 1; shift < r[open[0]].BitLen(); shift += 1 + shift/16 {
		scaled := slices.Clone(r)
		for _, i := range open {
			scaled[i] = new(big.Int).Rsh(r[i], uint(shift))
		}
		rows = append(rows, scaled)
	}
	return rows
}

// lower returns numbers from least up to n, more of them near either end.
func lower(n, least *big.Int) (numbers []*big.Int) {
	const near = 12
	for k := range int64(near) {
		numbers = append(numbers, nat.Plus(least, k), nat.Plus(n, -k-1))
	}
	for shift := 1; shift < n.BitLen(); shift += 1 + shift/16 {
		part := new(big.Int).Rsh(n, uint(shift))
		numbers = append(numbers, part, new(big.Int).Sub(n, part), new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen()-shift)))
	}
	return numbers
}
