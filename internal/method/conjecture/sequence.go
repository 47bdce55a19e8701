package conjecture

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"sort"

	"github.com/grundy/grundy/internal/game"
)

// A Sequence is an increasing sequence t(0), t(1), … that grows geometrically. It
// starts with First. If Ratio is not 0, each later term is the one before plus the
// least term that is at least 1/Ratio of that one. Otherwise
//
//	t(k) = (Σ Times·t(k-Back) over Lags + Plus[k mod len(Plus)]) div Over.
type Sequence struct {
	First []int64
	Ratio int64
	Lags  []Lag
	Plus  []int64
	Over  int64
}

// A Lag is one earlier term in a linear recurrence.
type Lag struct{ Back, Times int64 }

// next returns the term after the given ones.
func (s *Sequence) next(terms []*big.Int) *big.Int {
	k := len(terms)
	if k < len(s.First) {
		return big.NewInt(s.First[k])
	}
	if s.Ratio != 0 {
		least := affine(terms[k-1], 1, s.Ratio-1)
		least.Quo(least, big.NewInt(s.Ratio))
		i, _ := slices.BinarySearchFunc(terms, least, (*big.Int).Cmp)
		return least.Add(terms[k-1], terms[i])
	}
	term := big.NewInt(s.Plus[k%len(s.Plus)])
	for _, lag := range s.Lags {
		term.Add(term, affine(terms[k-int(lag.Back)], lag.Times, 0))
	}
	return term.Div(term, big.NewInt(s.Over))
}

// upTo returns the terms that are at most n.
func (m memo) upTo(ctx context.Context, s *Sequence, n *big.Int) ([]*big.Int, error) {
	terms := m[s]
	for len(terms) == 0 || terms[len(terms)-1].Cmp(n) <= 0 {
		term := s.next(terms)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case len(terms)*(len(term.Bits())+8) > 2*maxWords:
			return nil, tooLong(n)
		case len(terms) > 0 && term.Cmp(terms[len(terms)-1]) <= 0:
			return nil, uncovered(game.Part{n})
		}
		terms = append(terms, term)
	}
	m[s] = terms
	return terms[:sort.Search(len(terms), func(i int) bool { return terms[i].Cmp(n) > 0 })], nil
}

// landmark returns the last term that is at most n, or nil.
func (m memo) landmark(ctx context.Context, s *Sequence, n *big.Int) *big.Int {
	if terms, _ := m.upTo(ctx, s, n); len(terms) > 0 {
		return terms[len(terms)-1]
	}
	return nil
}

// String gives the first terms and the rule.
func (s *Sequence) String() string {
	const shown = 10
	var terms []*big.Int
	for len(terms) <= shown {
		terms = append(terms, s.next(terms))
	}
	text := listed(terms, shown)
	if s.Ratio != 0 {
		return fmt.Sprintf("%s (each term t is followed by t plus the least term that is at least t/%d)", text, s.Ratio)
	}
	var addends []addend
	for _, lag := range s.Lags {
		addends = append(addends, addend{lag.Times, fmt.Sprintf("t(k-%d)", lag.Back)})
	}
	rule := sum(append(addends, addend{s.Plus[0], ""})...)
	if len(s.Plus) > 1 {
		rule = fmt.Sprintf("%s + [%s][k mod %d]", sum(addends...), listed(s.Plus, len(s.Plus)), len(s.Plus))
	}
	if s.Over > 1 {
		rule = fmt.Sprintf("(%s) div %d", rule, s.Over)
	}
	return fmt.Sprintf("%s (t(k) = %s after the term %d)", text, rule, s.First[len(s.First)-1])
}

func (s *Sequence) size() int { return len(s.First) + 2*len(s.Lags) + len(s.Plus) + 1 }

// maxTerms bounds the terms in a table: a sequence with more is not geometric.
const maxTerms = 1 << 12

// fitSequence returns the simplest sequence whose terms up to the sample's reach
// are exactly the given ones, and the largest term that it takes to determine it.
func fitSequence(terms []int64, s *sample) (best *Sequence, fitted int64) {
	const longestLag, largestTimes = 12, 12
	if half, _ := slices.BinarySearch(terms, s.reach/2); len(terms) < 6 || len(terms) > maxTerms || 3*half < 2*len(terms) {
		return nil, 0 // too few to judge, or they do not thin out
	}
	try := func(q Sequence) {
		determined, ok := q.fit(terms, s.reach)
		// A greedy rule wins: the linear one that it settles into can seem to start too soon.
		if ok && (best == nil || best.Ratio == 0 && q.size() < best.size()) {
			best, fitted = &q, determined
		}
	}
	for _, ratio := range s.moduli(3, 16) {
		try(Sequence{Ratio: ratio})
	}
	for near := int64(1); near <= longestLag; near++ {
		for _, phases := range slices.Compact([]int64{1, near}) {
			solve := func(over int64, others ...Lag) {
				if q, ok := solveLag(terms, near, phases, over, others); ok {
					try(q)
				}
			}
			for over := int64(1); over <= largestTimes; over++ {
				solve(over)
			}
			for far := near + 1; far <= longestLag; far++ {
				for times := int64(-largestTimes); times <= largestTimes; times++ {
					solve(1, Lag{far, times})
				}
			}
			for i := range int64(25) {
				solve(1, Lag{2 * near, i/5 - 2}, Lag{3 * near, i%5 - 2})
			}
		}
	}
	return best, fitted
}

// solveLag completes a recurrence from the last terms: the multiple of the term
// that is near places back, and the constants of each phase.
func solveLag(terms []int64, near, phases, over int64, others []Lag) (Sequence, bool) {
	last, longest := int64(len(terms)-1), near
	for _, lag := range others {
		if longest = lag.Back; lag.Times == 0 && len(others) == 1 {
			return Sequence{}, false
		}
	}
	if last-longest-2*phases < 0 {
		return Sequence{}, false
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
	q := Sequence{Lags: append([]Lag{{near, times}}, others...), Plus: slices.Repeat([]int64{-1 << 62}, int(phases)), Over: over}
	// Division rounds down, so the constant is the largest that a term asks for.
	for k := max(longest, last/2-phases); k <= last; k++ {
		if over > 1 || k > last-phases {
			q.Plus[k%phases] = max(q.Plus[k%phases], rest(k)-times*terms[k-near])
		}
	}
	q.Lags = slices.DeleteFunc(q.Lags, func(lag Lag) bool { return lag.Times == 0 })
	return q, times > 0
}

// fit sets First to the terms that the rule does not give. It reports whether
// the rule is determined in the table's first quarter, gives enough terms after
// that to be believed, and goes on to grow geometrically.
func (s *Sequence) fit(terms []int64, reach int64) (determined int64, ok bool) {
	const spare = 4
	longest := 1
	for _, lag := range s.Lags {
		longest = max(longest, int(lag.Back))
	}
	first := len(terms)
	for first > longest && s.gives(terms, first-1) {
		first--
	}
	used := first + len(s.Lags) + len(s.Plus)
	if s.Over > 1 {
		used += 2 * len(s.Plus) * int(s.Over) // rounding hides the constant
	}
	if used+max(spare, longest) > len(terms) || 4*max(terms[used-1], s.Ratio) > reach {
		return 0, false
	}
	if s.Ratio == 0 && !s.geometric(terms) {
		return 0, false
	}
	s.First = slices.Clone(terms[:first])
	return max(terms[used-1], s.Ratio), s.next(game.PartOf(terms...)).Cmp(big.NewInt(reach)) > 0
}

// geometric reports whether a linear recurrence outgrows every polynomial that it
// could be, and so reaches any heap in few terms.
func (s *Sequence) geometric(terms []int64) bool {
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

// gives is next for the terms of a table.
func (s *Sequence) gives(terms []int64, k int) bool {
	if s.Ratio != 0 {
		i, _ := slices.BinarySearch(terms, (terms[k-1]+s.Ratio-1)/s.Ratio)
		return terms[k] == terms[k-1]+terms[i]
	}
	rest := s.Plus[k%len(s.Plus)] - s.Over*terms[k]
	for _, lag := range s.Lags {
		rest += lag.Times * terms[k-int(lag.Back)]
	}
	return 0 <= rest && rest < s.Over
}
