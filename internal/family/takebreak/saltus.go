package takebreak

import (
	"iter"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/nat"
)

// splitRising is split for a period whose saltus is a power of 2.
//
// Past the preperiod a value is level·saltus + low, where low depends only on
// the heap's residue and the level rises by 1 each period. So for each choice of
// residues the sum of the levels is known, and so is their XOR.
func (m *mover) splitRising(rest *big.Int, heaps int, least int64, value *big.Int, chosen []*big.Int) bool {
	f := m.proved.form
	start := max(f.Preperiod, 1)
	for a := least; a < start && a <= largestFirst(m.code, rest, heaps); a++ {
		other := new(big.Int).Xor(value, big.NewInt(m.at(a)))
		if !m.split(nat.Plus(rest, -a), heaps-1, a, other, append(chosen, big.NewInt(a))) {
			return false
		}
	}
	levels, low := new(big.Int).QuoRem(value, big.NewInt(f.Saltus), new(big.Int))
	laps, residue := new(big.Int).DivMod(nat.Plus(rest, -int64(heaps)*start), big.NewInt(f.Period), new(big.Int))
	for offsets := range residues(heaps, residue.Int64(), f.Period) {
		if !m.alive(1) {
			return false
		}
		var lows, base, spent int64
		for _, offset := range offsets {
			v := m.at(start + offset)
			lows, base, spent = lows^v%f.Saltus, base+v/f.Saltus, spent+offset
		}
		if lows != low.Int64() {
			continue
		}
		for shares := range spread(heaps, nat.Plus(laps, base-spent/f.Period), levels) {
			all := slices.Clone(chosen)
			for i, level := range shares {
				heap := nat.Plus(level, -m.at(start+offsets[i])/f.Saltus)
				all = append(all, heap.Mul(heap, big.NewInt(f.Period)).Add(heap, big.NewInt(start+offsets[i])))
			}
			valid := all[len(chosen)].Cmp(big.NewInt(start)) >= 0 && slices.IsSortedFunc(all, (*big.Int).Cmp)
			if !m.alive(16+len(rest.Bits())) || valid && !m.yield(leaving(all...)) {
				return false
			}
		}
	}
	return true
}

// residues yields each list of two or three residues that has the given sum.
func residues(count int, sum, modulus int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for a := range modulus {
			if count == 2 && !yield([]int64{a, (sum - a + modulus) % modulus}) {
				return
			}
			for b := int64(0); count == 3 && b < modulus; b++ {
				if !yield([]int64{a, b, (sum - a - b + 2*modulus) % modulus}) {
					return
				}
			}
		}
	}
}

// spread yields each list of two or three numbers that has the given sum and
// XOR. The list is reused.
//
// The carries (sum − XOR)/2 and the XOR say how many of the numbers have each
// bit; what is free is which. The highest free bits change fastest, so lists in
// rising order and with no small member come every few steps, or are all few.
func spread(count int, sum, xor *big.Int) iter.Seq[[]*big.Int] {
	return func(yield func([]*big.Int) bool) {
		carries := new(big.Int).Sub(sum, xor)
		if carries.Sign() < 0 || carries.Bit(0) != 0 {
			return
		}
		carries.Rsh(carries, 1)
		free := xor // the bits in which one number differs from the others
		if count == 3 {
			free = new(big.Int).Xor(xor, carries)
		} else if new(big.Int).And(xor, carries).Sign() != 0 {
			return
		}
		numbers := make([]*big.Int, count)
		for i := range numbers {
			numbers[i] = new(big.Int).Set(carries)
		}
		numbers[0].Xor(carries, free)
		for more := true; more; {
			more = yield(numbers) && turn(numbers, carries, free)
		}
	}
}

// turn steps an odometer whose wheels are the free bits: each passes from one
// number to the next. It reports false once all the wheels have come round.
func turn(numbers []*big.Int, usual, free *big.Int) bool {
	for bit := free.BitLen() - 1; bit >= 0; bit-- {
		if free.Bit(bit) == 0 {
			continue
		}
		plain := usual.Bit(bit)
		i := slices.IndexFunc(numbers, func(n *big.Int) bool { return n.Bit(bit) != plain })
		next := (i + 1) % len(numbers)
		numbers[i].SetBit(numbers[i], bit, plain)
		numbers[next].SetBit(numbers[next], bit, 1-plain)
		if next != 0 {
			return true
		}
	}
	return false
}
