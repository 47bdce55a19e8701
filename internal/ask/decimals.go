package ask

import "math/big"

// decimals writes each long number out once. That is slow, and every move repeats the
// numbers of its part.
type decimals map[*big.Int]string

func (d decimals) of(n *big.Int) string {
	if n.IsInt64() {
		return n.String()
	} else if d[n] == "" {
		d[n] = n.String()
	}
	return d[n]
}

// orNull is Decimal.
func (d decimals) orNull(n *big.Int) *string {
	if n == nil {
		return nil
	}
	return new(d.of(n))
}
