package conjecture

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/schwenk"
)

// cost is how many numbers it takes to write a sequence down.
func cost(s *form.Sequence) int { return len(s.First) + 2*len(s.Lags) + len(s.Plus) + 1 }

// maxTerms bounds the terms in a table: a sequence with more is not geometric.
const maxTerms = 1 << 12

// fitSequence returns the simplest sequence whose terms up to the sample's reach
// are exactly the given ones, and the largest term that it takes to determine it.
func fitSequence(terms []int64, s *sample) (best *form.Sequence, fitted int64) {
	const longestLag, largestTimes = 12, 12
	if half, _ := slices.BinarySearch(terms, s.reach/2); len(terms) < 6 || len(terms) > maxTerms || 3*half < 2*len(terms) {
		return nil, 0 // too few to judge, or they do not thin out
	}
	try := func(q form.Sequence) {
		determined, ok := fitFirst(&q, terms, s.reach)
		// A greedy rule wins: the linear one that it settles into can seem to start too soon.
		if ok && (best == nil || best.Ratio == nil && cost(&q) < cost(best)) {
			best, fitted = &q, determined
		}
	}
	for _, ratio := range s.moduli(3, 16) {
		try(form.Sequence{Ratio: big.NewInt(ratio)})
	}
	for near := int64(1); near <= longestLag; near++ {
		for _, phases := range slices.Compact([]int64{1, near}) {
			solve := func(over int64, others ...form.Lag) {
				if q, ok := solveLag(terms, near, phases, over, others); ok {
					try(q)
				}
			}
			for over := int64(1); over <= largestTimes; over++ {
				solve(over)
			}
			for far := near + 1; far <= longestLag; far++ {
				for times := int64(-largestTimes); times <= largestTimes; times++ {
					solve(1, form.Lag{Back: far, Times: times})
				}
			}
			for i := range int64(25) {
				solve(1, form.Lag{Back: 2 * near, Times: i/5 - 2}, form.Lag{Back: 3 * near, Times: i%5 - 2})
			}
		}
	}
	return best, fitted
}

// solveLag completes a recurrence from the last terms: the multiple of the term
// that is near places back, and the constants of each phase.
func solveLag(terms []int64, near, phases, over int64, others []form.Lag) (form.Sequence, bool) {
	last, longest := int64(len(terms)-1), near
	for _, lag := range others {
		if longest = lag.Back; lag.Times == 0 && len(others) == 1 {
			return form.Sequence{}, false
		}
	}
	if last-longest-2*phases < 0 {
		return form.Sequence{}, false
	}
	rest := func(k int64) int64 {
		r := over * terms[k]
		for _, lag := range others {
			r -= lag.Times * terms[k-lag.Back]
		}
		return r
	}
	rise, run := rest(last)-rest(last-phases), terms[last-near]-terms[last-phases-near]
	times := (2*rise + run) / (2 * run)
	q := form.Sequence{Lags: append([]form.Lag{{Back: near, Times: times}}, others...), Plus: slices.Repeat([]int64{-1 << 62}, int(phases)), Over: over}
	// Division rounds down, so the constant is the largest that a term asks for.
	for k := max(longest, last/2-phases); k <= last; k++ {
		if over > 1 || k > last-phases {
			q.Plus[k%phases] = max(q.Plus[k%phases], rest(k)-times*terms[k-near])
		}
	}
	q.Lags = slices.DeleteFunc(q.Lags, func(lag form.Lag) bool { return lag.Times == 0 })
	return q, times > 0
}

// fitFirst sets First to the terms that the rule does not give. It reports whether
// the rule is determined in the table's first quarter, gives enough terms after
// that to be believed, and goes on to grow geometrically.
func fitFirst(s *form.Sequence, terms []int64, reach int64) (determined int64, ok bool) {
	const spare = 4
	longest := 1
	for _, lag := range s.Lags {
		longest = max(longest, int(lag.Back))
	}
	first := len(terms)
	for first > longest && gives(s, terms, first-1) {
		first--
	}
	used := first + len(s.Lags) + len(s.Plus)
	if s.Over > 1 {
		used += 2 * len(s.Plus) * int(s.Over) // rounding hides the constant
	}
	if used+max(spare, longest) > len(terms) || s.Ratio == nil && !geometric(s, terms) {
		return 0, false
	}
	if determined = terms[used-1]; s.Ratio != nil {
		determined = max(determined, s.Ratio.Int64())
	}
	s.First = slices.Clone(terms[:first])
	return determined, 4*determined <= reach && s.Next(game.PartOf(terms...)).Cmp(big.NewInt(reach)) > 0
}

// geometric reports whether a linear recurrence outgrows every polynomial that it
// could be, and so reaches any heap in few terms.
func geometric(s *form.Sequence, terms []int64) bool {
	const ahead, growth = 512, 1 << 40
	var rough []float64
	for _, term := range terms {
		rough = append(rough, float64(term))
	}
	for k := len(terms); k < len(terms)+ahead; k++ {
		term := float64(s.Plus[k%len(s.Plus)])
		for _, lag := range s.Lags {
			term += float64(lag.Times) * rough[k-int(lag.Back)]
		}
		if rough = append(rough, term/float64(s.Over)); rough[k] > growth*rough[len(terms)-1] {
			return true
		}
	}
	return false
}

// gives reports whether the rule of a sequence yields term k from those before it.
func gives(s *form.Sequence, terms []int64, k int) bool {
	if s.Ratio != nil {
		return nat.Is(schwenk.Next(s.Ratio, game.PartOf(terms[:k]...)), terms[k])
	}
	rest := s.Plus[k%len(s.Plus)] - s.Over*terms[k]
	for _, lag := range s.Lags {
		rest += lag.Times * terms[k-int(lag.Back)]
	}
	return 0 <= rest && rest < s.Over
}
