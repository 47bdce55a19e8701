package subtract

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/period"
)

func find(t *testing.T, name string, play game.Play, of game.Of, to int64) (form.Periodic, error) {
	t.Helper()
	p, err := solverOf(t, name, play).Find(t.Context(), of, to)
	if err != nil {
		return form.Periodic{}, err
	}
	if p.Claim().Basis != game.Proved || p.Claim().Of != of {
		t.Fatalf("%s: the claim is %+v", name, p.Claim())
	}
	if f, ok := p.Claim().Form.(form.Interval); ok {
		return form.Periodic{Period: f.Period().Int64()}, nil
	}
	return p.Claim().Form.(form.Periodic), nil
}

// checkLeast fails unless the form holds on all the cells, and neither an earlier
// start nor a shorter period does.
func checkLeast(t *testing.T, name string, f form.Periodic, cells []game.Cell) {
	t.Helper()
	holds := func(from, period, saltus int64) bool {
		for n := from; n+period < int64(len(cells)); n++ {
			if int64(cells[n+period]) != int64(cells[n])+saltus {
				return false
			}
		}
		return true
	}
	least := f.Preperiod == 0 || !holds(f.Preperiod-1, f.Period, f.Saltus)
	for p := int64(1); p < f.Period; p++ {
		least = least && (f.Period%p != 0 || !holds(f.Preperiod, p, int64(cells[f.Preperiod+p])-int64(cells[f.Preperiod])))
	}
	if !least || !holds(f.Preperiod, f.Period, f.Saltus) || f.Cells != nil && !slices.Equal(f.Cells, cells[:f.Preperiod+f.Period]) {
		t.Fatalf("%s: period %d from %d with saltus %d is wrong or not least", name, f.Period, f.Preperiod, f.Saltus)
	}
}

func TestProvedPeriodsAreTrueAndLeast(t *testing.T) {
	const searched, checked = 600, 3000
	random := rand.New(rand.NewPCG(2, 2))
	rounds := 30
	if gametest.Long() {
		rounds = 500
	}
	proved := map[string]int{}
	for range rounds {
		few := randomAmounts(random, 1+random.IntN(4), 1, 14)
		for kind, name := range map[string]string{
			"finite":    "take:" + few,
			"all-but":   "all-but:" + few,
			"powers":    fmt.Sprintf("take:%s,powers-of-%d", few, 2+random.IntN(7)),
			"primes":    "take:primes," + few,
			"long move": fmt.Sprintf("take:%s,%d", few, searched+random.IntN(1000)),
			"runs":      fmt.Sprintf("take:%s,%d..%d", few, 20+random.IntN(20), 110+random.IntN(20)),
		} {
			bothKinds(func(play game.Play, of game.Of) {
				f, err := find(t, name, play, of, searched)
				if _, none := errors.AsType[*game.NoPattern](err); none {
					return
				} else if err != nil {
					t.Fatal(name, err)
				}
				proved[kind]++
				checkLeast(t, fmt.Sprint(name, " ", play, " ", of), f, naive(parse(t, name), play, of, checked))
			})
		}
	}
	if len(proved) != 6 {
		t.Errorf("some kind of set was never proved: %v", proved)
	}
}

func TestKnownPeriods(t *testing.T) {
	for _, c := range []struct {
		name              string
		of                game.Of
		preperiod, period int64
	}{
		{"take:1,2", game.Values, 0, 3},
		{"take:1,2,5", game.Values, 0, 3},
		{"take:2,5,7", game.Values, 0, 22},
		{"take:2,4,7", game.Values, 8, 3},
		{"take:4,1,3,3", game.Values, 0, 7},
		{"take:powers-of-2", game.Values, 0, 3},
		{"take:powers-of-4", game.Values, 0, 5},
		{"take:powers-of-10001", game.Values, 0, 2},
		{"take:powers-of-10^5", game.Values, 0, 100_001},
		{"take:1,primes", game.Values, 0, 4},
		{"take:palindromes", game.Values, 0, 10},
		{"take:palindromes", game.Outcomes, 0, 10},
		{"take:1,3,4,10^30", game.Values, 0, 7}, // 10^30 is 1 modulo 7
		{"take:1000,2001,3001", game.Values, -1, 4_003_000},
		{"take:1..10^5,200001..300000", game.Values, 0, 300_001}, // 3k+1, as brute force gives for small k
	} {
		f, err := find(t, c.name, game.Normal, c.of, 0)
		if err != nil || f.Period != c.period || f.Preperiod != c.preperiod && c.preperiod >= 0 {
			t.Errorf("%s: period %d from %d (error %v), want %d from %d", c.name, f.Period, f.Preperiod, err, c.period, c.preperiod)
		}
	}
}

func TestNearMissesAreNotProved(t *testing.T) {
	for _, c := range []struct {
		name string
		to   int64
	}{
		{"take:squares", 24},       // period 5 until heap 25
		{"take:7,powers-of-4", 43}, // period 3 from heap 27 until 44
		{"take:factorials", 100},
		{"take:1,10^30", 0},
		{"take:1,2,3e30", 0},
		{"take:powers-of-10^30", 0},
		{"take:1,1000", 900},
		{"take:primes", 5000},
		{"all-but:10^30", 0},
		{"all-but:1,500", 400},
	} {
		bothKinds(func(play game.Play, of game.Of) {
			f, err := find(t, c.name, play, of, c.to)
			if _, none := errors.AsType[*game.NoPattern](err); !none {
				t.Errorf("%s: the %s get period %d from %d (error %v)", c.name, of, f.Period, f.Preperiod, err)
			}
		})
	}
}

// Whatever the conditions accept, from however short a table, must last.
func TestConditionsAcceptNoFalsePeriod(t *testing.T) {
	const checked = 400
	accepted := 0
	for members := 1; members < 1<<6; members++ {
		var texts []string
		for i, amount := range []string{"1", "2", "3", "5", "6", "7"} {
			if members>>i&1 == 1 {
				texts = append(texts, amount)
			}
		}
		few := strings.Join(texts, ",")
		for _, name := range []string{"take:" + few, "all-but:" + few, "take:powers-of-4," + few} {
			r := parse(t, name)
			proves := r.set.ProvesTake
			if r.except {
				proves = r.set.ProvesAllBut
			}
			bothKinds(func(play game.Play, of game.Of) {
				cells := naive(r, play, of, checked)
				for size := 2; size < 50; size += 1 + size/16 {
					for p := 1; p < size; p++ {
						f := period.Fit{Preperiod: size - p, Period: p, Saltus: int64(cells[size-1]) - int64(cells[size-1-p])}
						if f = period.Back(cells, f); !proves(of, cells[:size], f) {
							continue
						}
						if accepted++; !period.Holds(cells, f) {
							t.Fatalf("%s, play %d: %d cells prove the false %+v of the %s", name, play, size, f, of)
						}
					}
				}
			})
		}
	}
	if accepted == 0 {
		t.Error("nothing was accepted")
	}
}

func TestPeriodTooLongToCarry(t *testing.T) {
	const name, length = "take:1000,2001,3001", 4_003_000
	s := solverOf(t, name, game.Normal)
	want := naive(parse(t, name), game.Normal, game.Values, 2*length)
	random := rand.New(rand.NewPCG(5, 5))
	for range 50 {
		n := length + random.Int64N(length)
		far := game.Part{nat.Plus(heap(t, "4003e40")[0], n)}
		v, err := s.Evaluate(t.Context(), far, game.WantValue)
		if err != nil || v.Basis != game.Proved || v.Value.Int64() != int64(want[n]) {
			t.Fatalf("heap %d plus some laps: %+v (error %v), want %d", n, v, err, want[n])
		}
		moves := 0
		err = s.Moves(t.Context(), far, new(big.Int), func(o game.Option) bool {
			if moves++; want[n-nat.Sub(far[0], o.Parts[0][0]).Int64()] != 0 {
				t.Errorf("heap %d: a winning move leaves a heap that wins", n)
			}
			return true
		})
		if err != nil || (moves > 0) != (want[n] > 0) {
			t.Fatalf("heap %d of value %d has %d winning moves (error %v)", n, want[n], moves, err)
		}
	}
	checkTable(t, s, game.Values, want, game.Span{From: length - 50_000, To: length + 50_000}, name)
}

// Only the amount 2 wins here, and the primes must not be tried for ever.
func TestAllMovesEndAmongCountlessAmounts(t *testing.T) {
	p, moves := game.Part{nat.Plus(heap(t, "10^40")[0], 2)}, 0
	err := solverOf(t, "take:1,primes", game.Normal).Moves(t.Context(), p, new(big.Int), func(game.Option) bool { moves++; return true })
	if err != nil || moves != 1 {
		t.Errorf("%d moves (error %v), want 1", moves, err)
	}
}
