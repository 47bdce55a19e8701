package nimber

import "math/bits"

// Facts are what is known of a piece's value, in a form in which AND joins two of them.
//
// Bit v is set while the value may be v, and bit large while it may be that or more.
// The bits above are all set, or else they hold a value that is known to be large.
type facts uint64

const (
	large     = 31
	small     = facts(1)<<large - 1
	valueBits = 24
	unknown   = facts(1)<<(large+1+valueBits) - 1
	noLarge   = unknown >> (large + 1)

	// MaxValue is the largest value that a piece may have.
	MaxValue = uint32(noLarge) - 1
)

// exactly returns the facts about a known value.
func exactly(v uint32) facts {
	if v < large {
		return noLarge<<(large+1) | 1<<v
	}
	return facts(v)<<(large+1) | 1<<large
}

// allows reports whether the value may be n.
func (f facts) allows(n uint32) bool { return f>>min(n, large)&1 != 0 }

// without strikes out a value. One large value cannot be struck out alone.
func (f facts) without(v uint32) facts { return f &^ (1 << min(v, large) & small) }

// struck returns how many small values are not possible.
func (f facts) struck() uint32 { return uint32(bits.OnesCount64(uint64(^f & small))) }

// least returns the smallest value that is possible, or large.
func (f facts) least() uint32 { return uint32(bits.TrailingZeros64(uint64(f))) }

// settled reports whether the value is known.
func (f facts) settled() bool {
	possible := uint32(f)
	return possible&(possible-1) == 0 && (possible != 1<<large || f>>(large+1) != noLarge)
}

// value returns the value of settled facts.
func (f facts) value() uint32 {
	if f&small == 0 {
		return uint32(f >> (large + 1))
	}
	return f.least()
}

// decides reports whether the facts tell if the value is n.
func (f facts) decides(n uint32) bool { return !f.allows(n) || f.settled() }

// are reports whether facts that decide n say yes.
func (f facts) are(n uint32) bool { return f.allows(n) && f.value() == n }
