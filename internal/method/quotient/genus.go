package quotient

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Exponents are the misère half of Conway's genus: the misère values of a position with
// 0, 1, 2, … Nim heaps of 2 added. The last two repeat for ever.
type Exponents []int64

// At returns the value with so many heaps of 2.
func (e Exponents) At(twos int) int64 {
	if twos >= len(e) {
		twos = len(e) - 2 + (twos-len(e))%2
	}
	return e[twos]
}

func (e Exponents) shortest() Exponents {
	for len(e) > 2 && e[len(e)-1] == e[len(e)-3] {
		e = e[:len(e)-1]
	}
	return e
}

// String writes the values side by side: "1420", "8(10)".
func (e Exponents) String() (text string) {
	for _, value := range e {
		text += Digit(big.NewInt(value))
	}
	return text
}

// Digit writes one exponent, in brackets if it has several digits.
func Digit(value *big.Int) string {
	if nat.AtMost(value, 9) {
		return value.String()
	}
	return "(" + value.String() + ")"
}

// NimHeap returns a heap of Nim as a part of a sum.
func NimHeap(size int64) game.Component {
	return game.Component{Game: classic.Nim(), Part: game.PartOf(size)}
}

// Genus reads the exponents of a position from a finder of values. They repeat once its
// image does as heaps of 2 are added.
func (s Sum) Genus(ctx context.Context, position []game.Component) (e Exponents, basis game.Basis, err error) {
	// The heap of 2 comes first, since the finder stops for good at a part that is beyond it.
	two := []game.Component{NimHeap(2)}
	if err := s.Cover(ctx, append(two, position...), s.Steps); err != nil {
		return nil, 0, err
	}
	addTwo := s.Monoid().Row(s.Product(two))
	for x := s.Product(position); len(e) < s.Monoid().Order(); x = addTwo[x] {
		if e = append(e, int64(s.proof.values[x])); addTwo[addTwo[x]] == x {
			return append(e, int64(s.proof.values[addTwo[x]])).shortest(), s.Basis(position), nil
		}
	}
	return nil, 0, game.OutOfReach("the image of a Nim heap of 2 does not have the period 2")
}
