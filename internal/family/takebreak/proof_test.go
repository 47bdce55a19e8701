package takebreak

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/family/takebreak/table"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/period"
)

// computed returns a table that owes nothing to any period.
func computed(t *testing.T, g *Game, size int) []game.Cell {
	t.Helper()
	all, cells := table.New(g.code, game.Normal, game.NewEnv()), make([]game.Cell, size)
	if err := all.Extend(t.Context(), size, 0); err != nil {
		t.Fatal(err)
	}
	all.Values(size).Copy(cells, 0)
	return cells
}

func TestPeriodThatBreaksIsNotProved(t *testing.T) {
	for _, miss := range []struct {
		code           string
		period, breaks int
		saltus         int64
	}{{"0.f6", 43, 1929, 32}, {"0.14", 30, 4103, 0}} {
		g := lookup(miss.code)
		values := computed(t, g, miss.breaks+1)
		fit := period.Back(values, period.Fit{Preperiod: miss.breaks - miss.period, Period: miss.period, Saltus: miss.saltus})
		if fit.Len()+2*miss.period > miss.breaks || period.Holds(values, fit) {
			t.Fatalf("%s: %+v is no near miss", miss.code, fit)
		}
		for _, size := range []int{miss.breaks, miss.breaks + 1} {
			if proof, err := code.Prove(g.code, values[:size], fit); err == nil {
				t.Errorf("%s: %+v is proved by %+v", miss.code, fit, proof)
			}
		}
		var none *game.NoPattern
		_, err := newSolver(t, g, game.NewEnv()).Find(t.Context(), game.Values, int64(miss.breaks-1))
		if !errors.As(err, &none) || none.CheckedTo != int64(miss.breaks-1) {
			t.Errorf("%s: got %v", miss.code, err)
		}
	}
}

// Every fit that a start of the table suggests is put to the theorems, and each
// one that they accept must hold on a table that is far longer.
func TestWhatTheTheoremsAcceptGoesOn(t *testing.T) {
	count, size := 60, 800
	if gametest.Long() {
		count, size = 1000, 2400
	}
	r := rand.New(rand.NewPCG(7, 8))
	accepted := map[string]int{}
	for range count {
		g := lookup(fmt.Sprintf("%c.%x", "00004c"[r.IntN(6)], r.IntN(1<<(4*(2+r.IntN(2))))&[]int{0xfff, 0xfff, 0x777, 0x333}[r.IntN(4)]))
		values := computed(t, g, size)
		for end := 2; end < size/2; end += 1 + end/16 {
			for window := 1; window < end; window += 1 + window {
				fit, found := period.FindSaltus(values[:end], window+1)
				if !found {
					continue
				}
				if proof, err := code.Prove(g.code, values[:end], fit); err == nil {
					if accepted[proof.Theorem]++; !period.Holds(values, fit) {
						t.Fatalf("%s: %s accepts %+v from %d heaps, and it breaks", g.name, proof.Theorem, fit, end)
					}
				}
			}
		}
	}
	if len(accepted) != 4 {
		t.Errorf("not every theorem was tried: %v", accepted)
	}
}

func TestGuySmithNeedsItsWholeRange(t *testing.T) {
	g := lookup("0.77")
	fit, values := period.Fit{Preperiod: 71, Period: 12}, computed(t, g, 2*71+2*12+2)
	if _, err := code.Prove(g.code, values, fit); err != nil {
		t.Error(err)
	}
	if _, err := code.Prove(g.code, values[:len(values)-1], fit); err == nil {
		t.Error("proved one heap short")
	}
	for _, wrong := range []period.Fit{
		{Preperiod: 70, Period: 12}, {Preperiod: 71, Period: 6}, {Preperiod: -1, Period: 12}, {Preperiod: 71},
		{Preperiod: 71, Period: 12, Saltus: 4}, {Preperiod: 1 << 62, Period: 1 << 62},
	} {
		if _, err := code.Prove(g.code, values, wrong); err == nil {
			t.Errorf("proved %+v", wrong)
		}
	}
}

func TestNoTheoremIsAppliedToOtherGames(t *testing.T) {
	for _, name := range []string{"grundys-game", "0.[3]", "0.[1]", "0.3f"} {
		var none *game.NoPattern
		if _, err := newSolver(t, lookup(name), game.NewEnv()).Find(t.Context(), game.Values, 500); !errors.As(err, &none) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestLaskersTheoremAgreesWithTheTable(t *testing.T) {
	s := newSolver(t, Lasker(), game.NewEnv())
	for n, want := range computed(t, Lasker(), 3000) {
		got, err := s.Evaluate(t.Context(), game.PartOf(int64(n)), game.WantValue)
		if err != nil || got.Basis != game.Proved || got.Value.Int64() != int64(want) {
			t.Fatalf("heap %d: got %+v (error %v), want %d", n, got, err, want)
		}
	}
}
