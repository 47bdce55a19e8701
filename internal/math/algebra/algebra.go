// Package algebra says how the parts of a sum add up, when each is known only by one
// number: its value in normal play, or its image in a misère quotient.
package algebra

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/nat"
)

// An Element is all that an algebra needs to know of a sum. It is no Grundy value.
type Element struct {
	code  *big.Int
	index Index // in a Monoid
}

// An Algebra is a commutative monoid in which some elements lose.
type Algebra interface {
	Zero() Element              // of the sum of no parts
	Of(number *big.Int) Element // of one part
	Add(a, b Element) Element
	Loses(sum Element) bool
}

// Rests returns the sum of some parts and, for each, the sum of the others.
func Rests(a Algebra, values []*big.Int) (sum Element, rests []Element) {
	sum, rests = a.Zero(), make([]Element, len(values))
	for i, value := range values {
		rests[i], sum = sum, a.Add(sum, a.Of(value))
	}
	later := a.Zero()
	for i, value := range slices.Backward(values) {
		rests[i], later = a.Add(rests[i], later), a.Add(later, a.Of(value))
	}
	return sum, rests
}

// XOR is the Sprague–Grundy theorem: under normal play, a sum of games that end has
// the XOR of their values.
type XOR struct{}

func (XOR) Zero() Element             { return Element{code: new(big.Int)} }
func (XOR) Of(value *big.Int) Element { return Element{code: value} }
func (XOR) Add(a, b Element) Element  { return Element{code: nat.Xor(a.code, b.code)} }
func (XOR) Loses(sum Element) bool    { return sum.code.Sign() == 0 }

// Mate returns the value of the one part that makes a sum lose.
func (XOR) Mate(sum Element) *big.Int { return sum.code }

// Tame is Bouton's rule for misère Nim (1901): a sum loses when its XOR is 0 if some
// value is above 1, and otherwise when its XOR is 1. An element is twice the XOR,
// plus 1 if there is such a value.
//
// His proof needs a move from each value to every smaller one, which the mex gives,
// and to none that is equal. Moves that raise a value disturb it in one case alone:
// the player to move wins when all the values are 0, and so must then have no move,
// or one to value 1. That is what game.Info.Tame promises.
type Tame struct{}

func (Tame) Zero() Element { return XOR{}.Zero() }

func (Tame) Of(value *big.Int) Element {
	return Element{code: nat.Affine(value, 2, min(int64(value.BitLen())/2, 1))}
}

func (Tame) Add(a, b Element) Element {
	code := nat.Xor(a.code, b.code)
	return Element{code: code.SetBit(code, 0, a.code.Bit(0)|b.code.Bit(0))}
}

func (Tame) Loses(sum Element) bool { return nat.Is(sum.code, 1) || nat.Is(sum.code, 2) }
