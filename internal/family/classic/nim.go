package classic

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Nim returns the game in which a move takes any positive amount.
func Nim() game.Game { return nim{} }

type nim struct{ everyPart }

func (nim) Info() game.Info {
	return game.Info{Name: "nim", Rules: "Take any positive amount from one heap.", Arity: 1, Takes: true, Tame: true}
}

func (nim) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for take := range upTo(ctx, p[0]) {
		if !yield(leave(nat.Sub(p[0], take))) {
			break
		}
	}
	return context.Cause(ctx)
}

func (nim) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	left, ok := single(to, 1)
	return ok && nat.Less(left[0], from[0]), nil
}

func (nim) RuleText() string { return "def moves(n):\n    return [m for m in range(n)]\n" }

func (nim) Solver(_ *game.Env, play game.Play) game.Solver {
	return nimSolver{play, nimClaim(play, game.Values)}
}

type nimSolver struct {
	play  game.Play
	claim *game.Claim
}

func nimClaim(play game.Play, of game.Of) *game.Claim {
	const reason = "Bouton's theorem: a heap can move to every smaller heap, so the least value that it cannot reach is its own size."
	const misereReason = "Under misère play heaps 0 and 1 exchange their values. Any larger heap can move to every smaller heap, so its value is its own size."
	switch {
	case play == game.Normal && of == game.Values:
		return theorem(of, form.Periodic{Period: 1, Saltus: 1, Cells: []game.Cell{0}}, nil,
			"G(n) = n for every heap n.", reason)
	case play == game.Normal:
		return theorem(of, form.Periodic{Preperiod: 1, Period: 1, Cells: []game.Cell{0, 1}}, nil,
			"Only the empty heap loses.", reason)
	case of == game.Values:
		return theorem(of, form.Periodic{Preperiod: 2, Period: 1, Saltus: 1, Cells: []game.Cell{1, 0, 2}}, nil,
			"G(0) = 1, G(1) = 0, and G(n) = n from heap 2 on.", misereReason)
	}
	return theorem(of, form.Periodic{Preperiod: 2, Period: 1, Cells: []game.Cell{1, 0, 1}}, nil,
		"Only a heap of 1 loses.", misereReason)
}

// value maps a heap to its value, and a value to its heap.
func (s nimSolver) value(n *big.Int) *big.Int {
	if s.play == game.Misere && n.BitLen() <= 1 {
		return big.NewInt(1 - n.Int64())
	}
	return n
}

func (s nimSolver) Evaluate(_ context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	return provedValue(s.value(p[0]), s.claim), nil
}

func (s nimSolver) Moves(_ context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if left := s.value(value); nat.Less(left, p[0]) {
		yield(leave(left))
	}
	return nil
}

func (s nimSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	return game.PatternOf(s, nimClaim(s.play, of)), nil
}

func (s nimSolver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	if err := checkCell(of, uint64(span.To)); err != nil {
		return err
	}
	return tabulate(ctx, of, span, func(n int64) game.Cell {
		if s.play == game.Misere && n <= 1 {
			n = 1 - n
		}
		return game.Cell(min(n, int64(game.MaxValue)))
	}, yield)
}

// MisereNim returns the claim of [algebra.Tame]. Its story takes all the heaps of a position as one part.
func MisereNim() *game.Claim {
	return theorem(game.Outcomes, form.Derived{}, explainMisereNim,
		"A position with a heap above 1 loses exactly when the XOR of its heaps is 0; any other loses exactly when it has an odd number of heaps of 1.",
		"Bouton's theorem on misère Nim (1901).")
}

// nimSum returns the XOR of the heaps, and how many are above 1.
func nimSum(heaps []*big.Int) (total *big.Int, large int) {
	total = new(big.Int)
	for _, heap := range heaps {
		total.Xor(total, heap)
		if heap.BitLen() > 1 {
			large++
		}
	}
	return total, large
}

func explainMisereNim(heaps game.Part) []string {
	total, large := nimSum(heaps)
	switch {
	case large == 0 && total.Sign() == 0:
		return []string{"No heap is above 1, so every move takes one stone. Their number is even, so the player to move does not take the last."}
	case large == 0:
		return []string{"No heap is above 1, so every move takes one stone. Their number is odd, so the player to move takes the last, and loses."}
	case large == 1:
		return []string{"One heap is above 1. Cut it to 0 or 1 so as to leave an odd number of single stones: the opponent must take the last."}
	}
	lines := []string{
		"While two heaps are above 1, play as in normal Nim. Whoever keeps the XOR at 0 is the one who meets a single large heap, and cuts it to leave an odd number of single stones.",
	}
	if total.Sign() == 0 {
		return append(lines, "The XOR of the heaps is 0, and every move changes that.")
	}
	return append(lines, fmt.Sprintf("The XOR of the heaps is %s, and one move makes it 0.", game.Brief(total)))
}
