package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"sort"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/schwenk"
	"github.com/grundy/grundy/internal/phrase"
)

// Intervals is the form that is constant on intervals which grow geometrically.
// The k-th starts at the k-th term of Starts, counted from 0, and has the value
// Labels.At(k).
type Intervals struct {
	Of     game.Of
	Starts *Sequence
	Labels Periodic
}

// Kind implements game.Form.
func (Intervals) Kind() string { return "intervals" }

// Value implements Function.
func (f Intervals) Value(ctx context.Context, p game.Part) (*big.Int, error) {
	starts, err := f.Starts.UpTo(ctx, p[0])
	if err != nil {
		return nil, err
	} else if len(starts) == 0 {
		return nil, uncovered(p)
	}
	return f.Labels.At(big.NewInt(int64(len(starts) - 1))), nil
}

// Explain implements game.Form.
func (f Intervals) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	var lines []string
	if starts, _ := f.Starts.UpTo(ctx, p[0]); len(starts) > 0 {
		lines = append(lines, fmt.Sprintf("%s lies in the interval %s..%s.",
			p.Brief(), game.Brief(starts[len(starts)-1]), game.Brief(nat.Affine(f.Starts.Next(starts), 1, -1))))
	}
	return conclude(ctx, f, of, p, lines...)
}

// Statement says the form in one sentence.
func (f Intervals) Statement() string {
	if f.Of == game.Outcomes {
		first := game.Outcome(f.Labels.Cells[0])
		return fmt.Sprintf("Heaps %s and %s by turns, in intervals that start at %s.", first, 1-first, f.Starts)
	}
	var labels []*big.Int
	for k := range f.Labels.Preperiod + 2*f.Labels.Period + 2 {
		labels = append(labels, f.Labels.At(big.NewInt(k)))
	}
	return fmt.Sprintf("G is %s and so on, in intervals that start at %s.", listed(labels, len(labels)), f.Starts)
}

// Numeration is the form of outcomes in which the losing heaps are exactly the
// terms of a sequence. Any other heap is a greedy sum of several of them.
type Numeration struct{ Terms *Sequence }

// Kind implements game.Form.
func (Numeration) Kind() string { return "numeration" }

// Value implements Function.
func (f Numeration) Value(ctx context.Context, p game.Part) (*big.Int, error) {
	terms, err := f.Terms.UpTo(ctx, p[0])
	if len(terms) > 0 && terms[len(terms)-1].Cmp(p[0]) == 0 {
		return new(big.Int), nil
	}
	return big.NewInt(1), err
}

// Explain implements game.Form.
func (f Numeration) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	terms, err := f.Terms.UpTo(ctx, p[0])
	switch {
	case err != nil || len(terms) == 0:
		return conclude(ctx, f, of, p)
	case terms[len(terms)-1].Cmp(p[0]) == 0:
		return conclude(ctx, f, of, p, p.Brief()+" is a term of the sequence.")
	}
	neighbours := game.Brief(terms[len(terms)-1]) + " and " + game.Brief(f.Terms.Next(terms))
	return conclude(ctx, f, of, p, fmt.Sprintf("%s lies between the terms %s.", p.Brief(), neighbours))
}

// A Sequence is an increasing sequence t(0), t(1), … that grows geometrically. It
// starts with First. If Ratio is set, later terms follow [schwenk.Next]. Otherwise
//
//	t(k) = (Σ Times·t(k-Back) over Lags + Plus[k mod len(Plus)]) div Over.
type Sequence struct {
	First []int64
	Ratio *big.Int
	Lags  []Lag
	Plus  []int64
	Over  int64

	known []*big.Int // the terms so far
}

// A Lag is one earlier term in a linear recurrence.
type Lag struct{ Back, Times int64 }

// Next returns the term after the given ones.
func (s *Sequence) Next(terms []*big.Int) *big.Int {
	k := len(terms)
	if k < len(s.First) {
		return big.NewInt(s.First[k])
	}
	if s.Ratio != nil {
		return schwenk.Next(s.Ratio, terms)
	}
	term := big.NewInt(s.Plus[k%len(s.Plus)])
	for _, lag := range s.Lags {
		term.Add(term, nat.Affine(terms[k-int(lag.Back)], lag.Times, 0))
	}
	return term.Div(term, big.NewInt(s.Over))
}

// UpTo returns the terms that are at most n.
func (s *Sequence) UpTo(ctx context.Context, n *big.Int) ([]*big.Int, error) {
	terms := s.known
	for len(terms) == 0 || terms[len(terms)-1].Cmp(n) <= 0 {
		term := s.Next(terms)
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
	s.known = terms
	return terms[:sort.Search(len(terms), func(i int) bool { return terms[i].Cmp(n) > 0 })], nil
}

// String gives the first terms and the rule.
func (s *Sequence) String() string {
	const shown = 10
	var terms []*big.Int
	for len(terms) <= shown {
		terms = append(terms, s.Next(terms))
	}
	text := listed(terms, shown)
	if s.Ratio != nil {
		return fmt.Sprintf("%s (each term t is followed by t plus the least term that is at least t/%d)", text, s.Ratio)
	}
	var addends []phrase.Addend
	for _, lag := range s.Lags {
		addends = append(addends, phrase.Times(lag.Times, fmt.Sprintf("t(k-%d)", lag.Back)))
	}
	rule := sum(append(addends, phrase.Times(s.Plus[0], ""))...)
	if len(s.Plus) > 1 {
		rule = fmt.Sprintf("%s + [%s][k mod %d]", sum(addends...), listed(s.Plus, len(s.Plus)), len(s.Plus))
	}
	if s.Over > 1 {
		rule = fmt.Sprintf("(%s) div %d", rule, s.Over)
	}
	return fmt.Sprintf("%s (t(k) = %s after the term %d)", text, rule, s.First[len(s.First)-1])
}

// Words returns the terms below 2^64. It reports false if they are more than so many.
func (s *Sequence) Words(most int) (words []uint64, ok bool) {
	for terms := []*big.Int(nil); len(terms) <= most; {
		if terms = append(terms, s.Next(terms)); !terms[len(words)].IsUint64() {
			return words, true
		}
		words = append(words, terms[len(words)].Uint64())
	}
	return words[:most], false
}

// LeastTerm is the function that gives the last term which is used when the largest
// that fits is taken from a heap each time, or the heap if none fits.
type LeastTerm struct{ Terms *Sequence }

// Value implements expr.Function.
func (f LeastTerm) Value(ctx context.Context, p game.Part) (*big.Int, error) {
	terms, err := f.Terms.UpTo(ctx, p[0])
	least, rest := p[0], new(big.Int).Set(p[0])
	for _, term := range slices.Backward(terms) {
		if term.Sign() > 0 && term.Cmp(rest) <= 0 {
			least = term
			rest.Rem(rest, term)
		}
	}
	return least, err
}
