package takebreak

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
)

func TestTableAndSummaryFromAPeriodAreThoseComputed(t *testing.T) {
	const size = 2500
	for _, name := range []string{"0.77", "0.07", "0.156", "0.044", "4.3", "0.0", "0.b8", "0.9c", "laskers-nim"} {
		g := lookup(name)
		values, s := computed(t, g, size), newSolver(t, g, game.NewEnv())
		if _, err := s.Find(t.Context(), game.Values, 0); err != nil {
			t.Fatal(err)
		}
		for _, span := range []game.Span{{From: 0, To: size - 1}, {From: 3, To: 3}, {From: 61, To: 2000}, {From: 1201, To: 2498}} {
			for _, of := range []game.Of{game.Values, game.Outcomes} {
				cells := slices.Clone(values[span.From : span.To+1])
				want := game.Summary{LargestAt: span.From}
				for i, cell := range cells {
					if of == game.Outcomes {
						cells[i] = min(cell, 1)
					} else if cell > want.Largest {
						want.Largest, want.LargestAt = cell, span.From+int64(i)
					}
					if cell == 0 {
						want.Losing++
					}
				}
				if got, err := game.Collect(t.Context(), s, of, span); err != nil || !slices.Equal(got, cells) {
					t.Errorf("%s: the %s of %v differ (error %v)", name, of, span, err)
				}
				got, err := s.Summarize(t.Context(), of, span)
				if got.Sparse != nil {
					want.Sparse = rareHeaps(g, *got.Sparse, cells, span.From)
				}
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s: %s of %v: got %+v (error %v), want %+v", name, of, span, got, err, want)
				}
			}
		}
	}
}

// rareHeaps counts the rare heaps of a space from its definition.
func rareHeaps(g *Game, space game.Sparse, cells []game.Cell, from int64) *game.Sparse {
	space.RareCount, space.LastRare = 0, 0
	for i, cell := range cells {
		odd := bits.OnesCount32(cell & space.Mask)
		if space.Parity {
			odd += int(from) + i + g.code.Takes(code.Two)[0]
		}
		if odd%2 == 0 {
			space.RareCount, space.LastRare = space.RareCount+1, from+int64(i)
		}
	}
	return &space
}

func TestSparseSpaceIsFound(t *testing.T) {
	for name, want := range map[string]game.Sparse{"0.16": {Mask: 0x1e}, "0.56": {Mask: 0x5b}, "0.127": {Mask: 1, Parity: true}} {
		g := lookup(name)
		got, err := newSolver(t, g, game.NewEnv()).Summarize(t.Context(), game.Values, game.Span{To: 39999})
		if want := rareHeaps(g, want, computed(t, g, 40000), 0); err != nil || !reflect.DeepEqual(got.Sparse, want) {
			t.Errorf("%s: got %+v (error %v), want %+v", name, got.Sparse, err, want)
		}
	}
	if got, err := newSolver(t, lookup("0.007"), game.NewEnv()).Summarize(t.Context(), game.Values, game.Span{To: 3000}); err != nil || got.Sparse != nil {
		t.Errorf("0.007: got %+v (error %v)", got.Sparse, err)
	}
}

func TestSpanPastAnyTableNeedsAPeriod(t *testing.T) {
	_, err := newSolver(t, lookup("0.6"), game.NewEnv()).Summarize(t.Context(), game.Values, game.Span{To: 1e12})
	if !errors.Is(err, game.ErrOutOfReach) || !strings.Contains(err.Error(), "1.8 TiB") {
		t.Errorf("0.6: got %v", err)
	}
	// In 4.0 a heap of n lasts n-1 moves, so heap 0 and the odd heaps lose.
	s := newSolver(t, lookup("4.0"), game.NewEnv())
	if got, err := s.Summarize(t.Context(), game.Values, game.Span{To: math.MaxInt64}); err != nil || got.Losing != 1<<62+1 {
		t.Errorf("4.0: got %+v (error %v)", got, err)
	}
	got, err := game.Collect(t.Context(), s, game.Values, game.Span{From: math.MaxInt64 - 2, To: math.MaxInt64})
	if err != nil || !slices.Equal(got, []game.Cell{0, 1, 0}) {
		t.Errorf("4.0: got %v (error %v)", got, err)
	}
}

func TestValueThatOutgrowsACellIsRefused(t *testing.T) {
	for _, memory := range []int64{game.DefaultMemory, 1 << 40} {
		env := game.NewEnv()
		env.Memory = game.NewBudget(memory)
		s, span := newSolver(t, Lasker(), env), game.Span{From: 1 << 32, To: 1<<32 + 1}
		if got, err := game.Collect(t.Context(), s, game.Values, span); !errors.Is(err, game.ErrOutOfReach) {
			t.Errorf("got values %v (error %v)", got, err)
		}
		if got, err := game.Collect(t.Context(), s, game.Outcomes, span); err != nil || !slices.Equal(got, []game.Cell{1, 1}) {
			t.Errorf("got outcomes %v (error %v)", got, err)
		}
	}
}

func TestCancelledRunResumesFromItsCheckpoint(t *testing.T) {
	for name, size := range map[string]int64{"grundys-game": 30000, "0.6": 30000, "0.f6": 2500, "0.1[7]": 2500} {
		g, env := lookup(name), game.NewEnv()
		env.Checkpoint = filepath.Join(t.TempDir(), "table")
		ctx, cancel := context.WithCancel(t.Context())
		var reached int64
		env.Progress = func(p game.Progress) {
			if reached = p.Done; p.Done > size/8 {
				cancel()
			}
		}
		first := newSolver(t, g, env)
		if _, err := first.Summarize(ctx, game.Values, game.Span{To: 10 * size}); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s: got %v", name, err)
		}
		first.Close()
		if env.Memory.Free() != env.Memory.Limit() {
			t.Errorf("%s: memory is still reserved", name)
		}

		saved := reached
		env.Progress = func(p game.Progress) {
			if p.Done < saved {
				t.Errorf("%s: heap %d is computed again", name, p.Done)
			}
		}
		size = max(size, saved+100)
		second, want := newSolver(t, g, env), computed(t, g, int(size))
		if got, err := second.Evaluate(t.Context(), game.PartOf(saved-1), game.WantValue); err != nil || got.Value.Int64() != int64(want[saved-1]) {
			t.Errorf("%s: got %+v (error %v)", name, got, err)
		}
		if got, err := game.Collect(t.Context(), second, game.Values, game.Span{To: size - 1}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: the resumed table differs (error %v)", name, err)
		}
		second.Close()
		if _, err := newSolver(t, lookup("0.77"), env).Find(t.Context(), game.Values, 0); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%s: another game got %v", name, err)
		}
	}
}
