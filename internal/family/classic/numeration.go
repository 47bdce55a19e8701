package classic

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Numeration is the form of the outcomes of ratio:K.
//
// The terms start at 1, and each term H is followed by H plus the least term
// that is at least H/K. A state n,limit wins exactly when n is positive and the
// least term of its greedy sum is at most limit. So the openings that lose are
// 0 and the terms.
type Numeration struct{ K *big.Int }

// Kind implements game.Form.
func (Numeration) Kind() string { return "numeration" }

// LosingWords returns the losing openings below 2^64 in order, 0 included. It
// reports false if they are more than a few thousand.
func (f Numeration) LosingWords() ([]uint64, bool) {
	const few = 1 << 13
	words := f.firstWords(few + 1)
	if len(words) > few {
		return nil, false
	}
	return words, true
}

// firstWords returns the first losing openings, as far as they fit a word.
func (f Numeration) firstWords(count int) []uint64 {
	k := nat.Min(f.K, big.NewInt(int64(count))).Uint64()
	words := []uint64{0, 1}
	for step := 1; len(words) < count; {
		last := words[len(words)-1]
		if words[step] <= (last-1)/k {
			step++
		}
		next, carry := bits.Add64(last, words[step], 0)
		if carry != 0 {
			break
		}
		words = append(words, next)
	}
	return words
}

// names returns what one term is called, and what several are.
func (f Numeration) names() (one, several string) {
	switch {
	case is(f.K, 1):
		return "power of 2", "powers of 2"
	case is(f.K, 2):
		return "Fibonacci number", "Fibonacci numbers"
	}
	return "term", "terms"
}

func (f Numeration) claim() *game.Claim {
	var first []string
	for _, term := range f.firstWords(11)[1:] {
		first = append(first, fmt.Sprint(term))
	}
	one, several := f.names()
	statement := fmt.Sprintf("An opening loses exactly when it is 0 or a %s (%s, …)", one, strings.Join(first, ", "))
	reason := "Schwenk's theorem (1970)"
	if is(f.K, 2) {
		reason = "Whinihan's theorem (1963)"
	} else if !is(f.K, 1) {
		statement += fmt.Sprintf(", where each term H is followed by H plus the least term that is at least H/%s", game.Brief(f.K))
	}
	return theorem(game.Outcomes, f, statement+".", fmt.Sprintf(
		"%s: write the heap greedily as a sum of %s; the player to move wins exactly when the least of them may be taken.", reason, several))
}

// Explain implements game.Explainer.
func (f Numeration) Explain(p game.Part) []string {
	lines, err := f.ExplainUntil(context.Background(), p)
	if err != nil {
		return []string{err.Error()}
	}
	return lines
}

// ExplainUntil is Explain that stops with the context. It costs as much as solving the state.
func (f Numeration) ExplainUntil(ctx context.Context, p game.Part) ([]string, error) {
	n, limit := p[0], p[1]
	if n.Sign() == 0 || limit.Sign() == 0 {
		return []string{"Nothing may be taken, so the player to move has lost."}, nil
	}
	sequence := newTerms(f.K, game.NewBudget(math.MaxInt64))
	one, several := f.names()
	sum, err := sequence.expand(ctx, n)
	if err != nil {
		return nil, err
	}
	heap, least := game.Brief(n), game.Brief(sum.least)
	switch {
	case sum.count == 1 && !less(limit, n):
		return []string{fmt.Sprintf("All %s may be taken at once.", heap)}, nil
	case sum.count == 1:
		before, err := sequence.expand(ctx, nat.Plus(n, -1))
		if err != nil {
			return nil, err
		}
		large, small := game.Brief(before.greatest), game.Brief(sub(n, before.greatest))
		return []string{
			fmt.Sprintf("%s is a %s, and may not be taken at once. It loses, by induction from %s = %s + %s.", heap, one, heap, large, small),
			fmt.Sprintf("Take %s or more, and the opponent may take all the rest, which is at most %s.", small, large),
			fmt.Sprintf("Take less, and the opponent wins the smaller game of %s: they take its last stone, with a take too small to let you take all the other %s.", small, large),
			fmt.Sprintf("That leaves you to open a heap of %s, a smaller %s, which loses in the same way.", large, one),
		}, nil
	}
	written, err := writeSum(ctx, sum)
	if err != nil {
		return nil, err
	}
	apart := "larger than"
	if !is(f.K, 1) {
		apart = "more than " + times(f.K)
	}
	method := fmt.Sprintf("Write the heap as a sum of %s, always using the largest that fits. Each is then %s the next.", several, apart)
	if less(limit, sum.least) {
		return []string{
			method,
			fmt.Sprintf("%s = %s, and %s may not be taken: the limit is %s.", heap, written, least, game.Brief(limit)),
			fmt.Sprintf("Any smaller take breaks %s into %s of which the opponent may take the least, and so on to the last stone.", least, several),
		}, nil
	}
	return []string{
		method,
		fmt.Sprintf("%s = %s, take %s.", heap, written, least),
		fmt.Sprintf("The opponent may then take at most %s, too little for the next %s. Whatever they take, you can again take the least of the new sum, so the last stone is yours.",
			game.Brief(mul(f.K, sum.least)), one),
	}, nil
}

// writeSum writes the terms from the greatest, cutting the middle out of a long sum.
func writeSum(ctx context.Context, sum *expansion) (string, error) {
	const longest = 12
	var texts []string
	err := sum.ascend(ctx, func(term *big.Int) bool {
		texts = append(texts, game.Brief(term))
		return sum.count <= longest || len(texts) < longest/2
	})
	if len(texts) < sum.count {
		texts = append(texts, fmt.Sprintf("… (%d more, cut)", sum.count-len(texts)-1), game.Brief(sum.greatest))
	}
	slices.Reverse(texts)
	return strings.Join(texts, " + "), err
}
