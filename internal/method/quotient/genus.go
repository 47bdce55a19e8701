package quotient

import (
	"context"
	"math/big"
	"slices"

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

// Genus reads the exponents of a position from the quotient. They repeat once its image
// does as heaps of 2 are added.
func (s Sum) Genus(ctx context.Context, position []game.Component) (e Exponents, err error) {
	for more := slices.Clone(position); len(e) < s.Monoid().Order()+4; {
		v, err := s.value(ctx, more)
		if err != nil {
			return nil, err
		}
		e, more = append(e, v.Value.Int64()), append(more, NimHeap(2))
		if err := s.Cover(ctx, more, s.Steps); err != nil {
			return nil, err
		} else if len(e) >= 2 && s.Product(more) == s.Product(more[:len(more)-2]) {
			return e.shortest(), nil
		}
	}
	return nil, game.OutOfReach("the image of a Nim heap of 2 does not have the period 2")
}
