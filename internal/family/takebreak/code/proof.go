package code

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/math/period"
)

// The theorems here are proved in docs/take-and-break.md. They are about
// values: applied to win and lose alone, they would prove false periods.

// A Proof is a theorem by which a period holds for ever once it holds on a table.
type Proof struct {
	Heaps   int    // the table must have the heaps 0..Heaps-1
	Theorem string // what to call it in a sentence
}

// Provable reports whether any theorem here is about c.
func (c Code) Provable() bool { return c.Finite() && !c.Unequal || c.IsLasker() }

// IsLasker reports whether c is 4.[3], Lasker's Nim.
func (c Code) IsLasker() bool {
	return slices.Equal(c.Digits, []Digit{Two}) && slices.Equal(c.Cycle, []Digit{None | One})
}

// Prove returns the proof that f holds for ever, or says why it does not follow.
// The values must be the game's own from heap 0: under normal play, or under
// misère play if the code never splits.
func Prove[T period.Value](c Code, values []T, f period.Fit) (Proof, error) {
	proof, err := Plan(c, values, f)
	switch {
	case err != nil:
		return Proof{}, err
	case len(values) < proof.Heaps:
		return Proof{}, fmt.Errorf("%s needs heaps 0..%d, and the table ends at %d", proof.Theorem, proof.Heaps-1, len(values)-1)
	case !period.Holds(values, f):
		return Proof{}, errors.New("the table contradicts the period")
	case f.Saltus != 0 && c.Finite():
		return proof, checkTwinSplits(c, values, f)
	}
	return proof, nil
}

// Plan returns the proof that Prove would try, and so how long a table it needs.
// With a saltus the values must cover f.Len() heaps; without, they are not read.
func Plan[T period.Value](c Code, values []T, f period.Fit) (Proof, error) {
	const largest = 1 << 48 // beyond any table, and far from overflow
	switch {
	case f.Preperiod < 0 || f.Period < 1 || f.Saltus < 0 || int64(max(f.Preperiod, f.Period)) > largest:
		return Proof{}, errors.New("the period, preperiod or saltus is out of range")
	case c.IsLasker() && f == period.Fit{Preperiod: 1, Period: 4, Saltus: 4}:
		return Proof{f.Len(), "Lasker's theorem"}, nil
	case !c.Finite() || c.Unequal:
		return Proof{}, fmt.Errorf("no theorem proves such a period of %s", c)
	case f.Saltus == 0:
		return planPlain(c, f), nil
	case c.MaxHeaps() < 3 || bits.OnesCount64(uint64(f.Saltus)) != 1:
		return Proof{}, errors.New("a saltus is proved only if it is a power of 2 and some move leaves three heaps")
	case len(values) < f.Len():
		return Proof{}, errors.New("the table ends before the first period does")
	}
	_, heaps := saltusBounds(c, values, f)
	return Proof{heaps, "the saltus theorem for hexadecimal codes"}, nil
}

// planPlain is the argument of Guy and Smith, for moves that leave up to j heaps.
//
// Once a move leaves at least j·(start+period) counters, its largest heap has at
// least start+period, and can lose one period without changing its value. The
// start is at least 1, so that this heap does not vanish.
func planPlain(c Code, f period.Fit) Proof {
	j := c.MaxHeaps()
	theorem := [...]string{
		1: "induction on a window as long as the largest take",
		2: "the Guy–Smith theorem",
		3: "the Guy–Smith theorem for splits into three",
	}[j]
	return Proof{j*(max(f.Preperiod, 1)+f.Period) + c.Last(), theorem}
}

// saltusBounds returns the constant B of the saltus theorem, and how many heaps
// it takes to include all those of level below 8B.
//
// A heap's level is its value divided by the saltus, so it rises by 1 a period,
// and drift = period·level − heap is bounded. That bounds the carries when the
// levels left by a move are added, as long as their XOR is near the level of
// the heap that was moved in. B is a power of 2 above those carries and above
// every level up to the end of the first period. From bit B up, XOR is addition.
func saltusBounds[T period.Value](c Code, values []T, f period.Fit) (b int64, heaps int) {
	p := int64(f.Period)
	var top, low, high int64
	for n, value := range values[:f.Len()] {
		level := int64(value) / f.Saltus
		drift := p*level - int64(n)
		top, low, high = max(top, level), min(low, drift), max(high, drift)
	}
	for b = 1; b <= top || 2*b*p < 4*high-2*low+int64(c.Last())+2; {
		b *= 2
	}
	return b, int(p*(8*b-1) - low + 1)
}

// checkTwinSplits checks that heaps of either parity reach every value of level
// at most B by leaving a heap of that value beside two equal ones.
func checkTwinSplits[T period.Value](c Code, values []T, f period.Fit) error {
	b, _ := saltusBounds(c, values, f)
	if (b+1)*f.Saltus > int64(len(values)) {
		return errors.New("the saltus theorem needs every value to occur")
	}
	var takes [2]bool // by parity
	for _, take := range c.Takes(Three) {
		takes[take%2] = true
	}
	reached := make([][2]bool, (b+1)*f.Saltus)
	for n := 1; n < len(values); n++ {
		if v := int64(values[n]); v < int64(len(reached)) {
			reached[v][0] = reached[v][0] || takes[n%2]
			reached[v][1] = reached[v][1] || takes[1-n%2]
		}
	}
	if v := slices.IndexFunc(reached, func(r [2]bool) bool { return !r[0] || !r[1] }); v >= 0 {
		return fmt.Errorf("the saltus theorem needs heaps of either parity to reach value %d by a split with two equal heaps", v)
	}
	return nil
}
