package period

import (
	"math/rand/v2"
	"testing"
)

// sample returns a short sequence over few symbols, so that chance repeats are
// common, with a true but perhaps not least fit.
func sample(r *rand.Rand, size int) ([]uint16, Fit) {
	f := Fit{r.IntN(6), 1 + r.IntN(12), int64(r.IntN(2) * r.IntN(7))}
	values, slope := make([]uint16, size), r.IntN(2)*int(f.Saltus)/f.Period
	for n := range values {
		if values[n] = uint16(r.IntN(2)*r.IntN(3) + slope*n); n >= f.Len() {
			values[n] = values[n-f.Period] + uint16(f.Saltus)
		}
	}
	return values, f
}

// naive tries every period in turn.
func naive(values []uint16, window int, saltus bool) (Fit, bool) {
	last := len(values) - 1
	for p := 1; p+window <= len(values); p++ {
		f := Fit{Preperiod: len(values) - p, Period: p}
		if saltus {
			f.Saltus = int64(values[last]) - int64(values[last-p])
		}
		for f.Preperiod > 0 && int64(values[f.Preperiod-1])+f.Saltus == int64(values[f.Preperiod-1+p]) {
			f.Preperiod--
		}
		if f.Len()+window <= len(values) {
			if f.Saltus < 0 {
				break
			}
			return f, true
		}
	}
	return Fit{}, false
}

func TestFindGivesTheNearestRepeat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 100_000 {
		values, _ := sample(r, r.IntN(40))
		window := 2 + r.IntN(20)
		if i%20 == 0 { // long enough for the window's start to be tried first
			values, _ = sample(r, 300+r.IntN(300))
			for range r.IntN(4) {
				values[r.IntN(len(values))] ^= 1
			}
			window = 128 + r.IntN(200)
		}
		for saltus, find := range map[bool]func([]uint16, int) (Fit, bool){false: Find[uint16], true: FindSaltus[uint16]} {
			got, found := find(values, window)
			if want, exists := naive(values, window, saltus); got != want || found != exists {
				t.Fatalf("%v, window %d, saltus %t: got %v %t, want %v %t", values, window, saltus, got, found, want, exists)
			}
		}
	}
}

func TestReducedFitsAreLeast(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 20_000 {
		values, f := sample(r, 100)
		want, _ := naive(values, 50, true)
		if got := Reduce(values[:f.Len()], f); got != want {
			t.Fatalf("%v reduces %v to %v, want %v", values, f, got, want)
		}
		for n := range values {
			if At(values[:f.Len()], f, n) != int64(values[n]) {
				t.Fatalf("%v: At(%v, %d) is wrong", values, f, n)
			}
		}
		wins := make([]uint16, len(values))
		for n, v := range values {
			wins[n] = min(v, 1)
		}
		want, _ = naive(wins, 50, false)
		if got := Outcomes(values[:f.Len()], f); got != want {
			t.Fatalf("the outcomes of %v fit %v, want %v", values, got, want)
		}
	}
}

// A quadratic search would not end on a table that nearly repeats at every shift.
func TestFindIsLinearOnNearRepeats(t *testing.T) {
	values := make([]uint8, 1<<21)
	values[len(values)/2+1] = 1
	if f, found := Find(values, len(values)/2); found {
		t.Fatalf("found %v", f)
	}
}
