package classic

import (
	"math/big"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

func TestNimAgreesWithItsRules(t *testing.T) {
	for _, play := range []game.Play{game.Normal, game.Misere} {
		checkAgainstRules(t, Nim(), play, game.WantValue, box(1, 0, 20))
		checkTable(t, Nim(), play, game.Span{From: 0, To: 20})
		brute := gametest.NewBrute(t, Nim(), play)
		for _, of := range []game.Of{game.Values, game.Outcomes} {
			shape := must(solverOf(t, Nim(), play).(game.Finder).Find(t.Context(), of, 0)).Claim().Form.(form.Periodic)
			for _, p := range box(1, 0, 20) {
				want := brute.Value(p)
				if of == game.Outcomes {
					want = min(want, 1)
				}
				if !nat.Is(shape.At(p[0]), want) {
					t.Errorf("play %d: the form of the %s gives %s at %s, want %d", play, of, shape.At(p[0]), p, want)
				}
			}
		}
	}
}

func TestMisereNimAgreesWithSearchOfWholePositions(t *testing.T) {
	whole := gametest.NewBrute(t, Moore(big.NewInt(1)), game.Misere)
	for _, heaps := range slices.Concat(box(1, 0, 4), box(3, 0, 5), box(4, 0, 3)) {
		if got := tameOutcome(heaps); got != game.LoseIf(whole.Value(heaps) == 0) {
			t.Fatalf("%s: got %s, want value %d", heaps, got, whole.Value(heaps))
		}
	}
}

func TestATableCrossesItsBlocksAndRefusesValuesThatDoNotFit(t *testing.T) {
	table := solverOf(t, Nim(), game.Normal).(game.Tabler)
	cells := must(game.Collect(t.Context(), table, game.Values, game.Span{From: 5, To: 5 + 1<<15}))
	for i, cell := range cells {
		if int(cell) != 5+i || len(cells) != 1<<15+1 {
			t.Fatalf("heap %d of %d has value %d", 5+i, len(cells), cell)
		}
	}
	far := game.Span{From: 1 << 32, To: 1<<32 + 1}
	if cells, err := game.Collect(t.Context(), table, game.Values, far); err == nil {
		t.Errorf("values past 2^32 came back as %v", cells)
	}
	if got := must(game.Collect(t.Context(), table, game.Outcomes, far)); !slices.Equal(got, []game.Cell{1, 1}) {
		t.Errorf("outcomes past 2^32 are %v", got)
	}
}

func tameOutcome(heaps game.Part) game.Outcome {
	sum, _ := algebra.Rests(algebra.Tame{}, heaps)
	return game.LoseIf(algebra.Tame{}.Loses(sum))
}
