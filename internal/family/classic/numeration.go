package classic

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/schwenk"
)

// names returns what one term is called, and what several are.
func (g ratio) names() (one, several string) {
	switch {
	case nat.Is(g.k, 1):
		return "power of 2", "powers of 2"
	case nat.Is(g.k, 2):
		return "Fibonacci number", "Fibonacci numbers"
	}
	return "term", "terms"
}

func (g ratio) claim() *game.Claim {
	var first []string
	losing := form.Numeration{Terms: &form.Sequence{First: []int64{0, 1}, Ratio: g.k}}
	words, _ := losing.Terms.Words(11)
	for _, term := range words[1:] {
		first = append(first, fmt.Sprint(term))
	}
	one, several := g.names()
	statement := fmt.Sprintf("An opening loses exactly when it is 0 or a %s (%s, …)", one, strings.Join(first, ", "))
	reason := "Schwenk's theorem (1970)"
	if nat.Is(g.k, 2) {
		reason = "Whinihan's theorem (1963)"
	} else if !nat.Is(g.k, 1) {
		statement += fmt.Sprintf(", where each term H is followed by H plus the least term that is at least H/%s", game.Brief(g.k))
	}
	claim := theorem(game.Outcomes, losing, nil, statement+".", fmt.Sprintf(
		"%s: write the heap greedily as a sum of %s; the player to move wins exactly when the least of them may be taken.", reason, several))
	claim.Story = g.explain
	return claim
}

// explain costs as much as solving the state.
func (g ratio) explain(ctx context.Context, p game.Part) ([]string, error) {
	n, limit := p[0], p[1]
	if n.Sign() == 0 || limit.Sign() == 0 {
		return []string{"Nothing may be taken, so the player to move has lost."}, nil
	}
	sequence := schwenk.New(g.k, game.NewBudget(math.MaxInt64))
	one, several := g.names()
	sum, err := sequence.Expand(ctx, n)
	if err != nil {
		return nil, err
	}
	heap, least := game.Brief(n), game.Brief(sum.Least)
	switch {
	case sum.Count == 1 && !nat.Less(limit, n):
		return []string{fmt.Sprintf("All %s may be taken at once.", heap)}, nil
	case sum.Count == 1:
		before, err := sequence.Expand(ctx, nat.Plus(n, -1))
		if err != nil {
			return nil, err
		}
		large, small := game.Brief(before.Greatest), game.Brief(nat.Sub(n, before.Greatest))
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
	if !nat.Is(g.k, 1) {
		apart = "more than " + times(g.k)
	}
	method := fmt.Sprintf("Write the heap as a sum of %s, always using the largest that fits. Each is then %s the next.", several, apart)
	if nat.Less(limit, sum.Least) {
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
			game.Brief(nat.Mul(g.k, sum.Least)), one),
	}, nil
}

// writeSum writes the terms from the greatest, cutting the middle out of a long sum.
func writeSum(ctx context.Context, sum *schwenk.Expansion) (string, error) {
	const longest = 12
	var texts []string
	err := sum.Ascend(ctx, func(term *big.Int) bool {
		texts = append(texts, game.Brief(term))
		return sum.Count <= longest || len(texts) < longest/2
	})
	if len(texts) < sum.Count {
		texts = append(texts, fmt.Sprintf("… (%d more, cut)", sum.Count-len(texts)-1), game.Brief(sum.Greatest))
	}
	slices.Reverse(texts)
	return strings.Join(texts, " + "), err
}
