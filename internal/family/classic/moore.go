package classic

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// Moore returns Moore's Nim, in which a move takes from at most k heaps, for
// k ≥ 1. All the heaps are one part.
func Moore(k *big.Int) game.Game { return moore{k: k, name: "moore:" + k.String()} }

type moore struct {
	everyPart
	k    *big.Int
	name string
}

func (g moore) Info() game.Info {
	return game.Info{
		Name:  g.name,
		Rules: fmt.Sprintf("Take any amounts from at least one heap and at most %s.", game.Brief(g.k)),
		Arity: game.AnyArity,
	}
}

// reach returns from how many heaps of p a move may take.
func (g moore) reach(p game.Part) int { return int(nat.Min(g.k, big.NewInt(int64(len(p)))).Int64()) }

// with returns p with one number replaced.
func with(p game.Part, i int, n *big.Int) game.Part {
	p = slices.Clone(p)
	p[i] = n
	return p
}

func (g moore) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	var takeFrom func(p game.Part, first, heaps int) bool
	takeFrom = func(p game.Part, first, heaps int) bool {
		for i := first; i < len(p) && heaps > 0; i++ {
			for take := range upTo(ctx, p[i]) {
				left := with(p, i, nat.Sub(p[i], take))
				if !yield(game.To(left)) || !takeFrom(left, i+1, heaps-1) {
					return false
				}
			}
		}
		return true
	}
	takeFrom(p, 0, g.reach(p))
	return context.Cause(ctx)
}

func (g moore) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	left, ok := single(to, len(from))
	changed := 0
	for i, heap := range left {
		if nat.Less(from[i], heap) {
			return false, nil
		} else if nat.Less(heap, from[i]) {
			changed++
		}
	}
	return ok && changed >= 1 && changed <= g.reach(from), nil
}

func (g moore) Solver(env *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return g.misere(g.Solver(env, game.Normal))
	}
	statement := fmt.Sprintf("A position loses exactly when, with the heaps written in binary, the number of ones in every column is a multiple of %s.", game.Brief(nat.Plus(g.k, 1)))
	reason := "Moore's theorem (1910): the highest column that a move changes loses between 1 and K ones, and from any other position one move can mend every column."
	// No position has as many heaps as the largest modulus.
	columns := expr.ColumnsOf.With(nat.Min(g.k, nat.Pow10(18)).Int64()+1, expr.Heaps.Of(), expr.Item.Of())
	return mooreSolver{g, theorem(game.Outcomes, form.Plain(game.AnyArity, columns), g.explain, statement, reason)}
}

type mooreSolver struct {
	game  moore
	claim *game.Claim
}

func (s mooreSolver) Evaluate(_ context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	if values, ok := s.game.values(p); ok {
		claim := *s.claim
		claim.Reason += " " + values.reason()
		return provedValue(values.value(), &claim), nil
	}
	bit, _ := s.game.unbalanced(p)
	return provedOutcome(bit < 0, s.claim, want, false, func() (*big.Int, error) { return nil, s.noValue() })
}

func (s mooreSolver) noValue() error {
	return game.OutOfReach("no theorem gives the values of %s with more than %s heaps; alone, the position is solved at any size",
		s.game.Info().Name, game.Brief(nat.Plus(s.game.k, 1)))
}

func (s mooreSolver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if value.Sign() == 0 {
		return s.game.winningMoves(ctx, p, yield)
	}
	values, ok := s.game.values(p)
	if !ok {
		return s.noValue()
	}
	values.moves(ctx, value, yield)
	return context.Cause(ctx)
}

func (s mooreSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	if of == game.Values {
		return nil, &game.NoPattern{}
	}
	return game.PatternOf(s, s.claim), nil
}

// columns returns how many ones the heaps have at each binary place.
func columns(p game.Part) []int {
	var ones []int
	for _, heap := range p {
		ones = append(ones, make([]int, max(heap.BitLen()-len(ones), 0))...)
		for bit := range heap.BitLen() {
			ones[bit] += int(heap.Bit(bit))
		}
	}
	return ones
}

// unbalanced returns the highest column whose ones are no multiple of K+1, and
// their number. The column is -1 if there is none.
func (g moore) unbalanced(p game.Part) (bit, ones int) {
	for bit, ones := range slices.Backward(columns(p)) {
		if ones%(g.reach(p)+1) != 0 {
			return bit, ones
		}
	}
	return -1, 0
}

func (g moore) explain(p game.Part) []string {
	ones := columns(p)
	if len(ones) == 0 {
		return []string{"Every heap is empty, so the player to move has lost."}
	}
	slices.Reverse(ones)
	modulus := game.Brief(nat.Plus(g.k, 1))
	counts := fmt.Sprintf("Write the heaps in binary, one under another. From the highest column, the ones number %s.",
		strings.Join(cut(ones, func(n int) string { return fmt.Sprint(n) }), ", "))
	bit, count := g.unbalanced(p)
	if bit < 0 {
		return []string{counts, fmt.Sprintf(
			"Each is a multiple of %s. A move takes at least one of the ones, and fewer than %[1]s, out of the highest column that it changes, so every move spoils that.", modulus)}
	}
	return []string{counts, fmt.Sprintf(
		"The column of 2^%d has %d, which is no multiple of %s. Take its surplus ones away. Those heaps may then have any lower bits, so each lower column can be brought to a multiple too.", bit, count, modulus)}
}
