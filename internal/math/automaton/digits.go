package automaton

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
)

// Digits returns the digits of n, most significant first; 0 has none.
func (s System) Digits(ctx context.Context, n *big.Int) ([]byte, error) {
	if n.Sign() == 0 {
		return nil, nil
	}
	if s.IsBase() {
		digits := n.Append(nil, s.Radix())
		for i, c := range digits {
			digits[i] = digitOf(c)
		}
		return digits, nil
	}
	if n.IsInt64() {
		digits := make([]byte, s.Length(n.Int64()))
		s.Word(n.Int64(), digits)
		return digits, nil
	}
	// U(n) is at least a Fibonacci number, and so at least 2^(2n/3).
	digits := make([]byte, 3*n.BitLen()/2+2)
	if err := s.spell(ctx, new(big.Int).Set(n), digits, places{s, map[int][2]*big.Int{}}); err != nil {
		return nil, err
	}
	return digits[slices.IndexFunc(digits, func(d byte) bool { return d != 0 }):], nil
}

// digitOf reads a digit as math/big writes it.
func digitOf(c byte) byte {
	switch {
	case c <= '9':
		return c - '0'
	case c >= 'a':
		return c - 'a' + 10
	}
	return c - 'A' + 36
}

// Number returns the number that the digits spell.
func (s System) Number(digits []byte) *big.Int {
	n, _ := places{s, map[int][2]*big.Int{}}.worth(digits)
	return n
}

// places converts long numbers by halves, because the greedy method is quadratic.
type places struct {
	System
	known map[int][2]*big.Int
}

// short is the length up to which a word and its shift by one place fit an int.
func (s System) short() int { return 62/bits.Len(uint(s.A)) - 2 }

// shift returns c and d such that U(n+m) = c·U(n) + d·U(n+1) for every n.
func (p places) shift(m int) (c, d *big.Int) {
	if pair, ok := p.known[m]; ok {
		return pair[0], pair[1]
	}
	if m == 0 {
		return big.NewInt(1), new(big.Int)
	}
	// This is x^m modulo x² − Ax − B, by squaring.
	a, b := big.NewInt(int64(p.A)), big.NewInt(int64(p.B))
	c, d = p.shift(m / 2)
	dd := new(big.Int).Mul(d, d)
	c, d = combine(c, c, b, dd), combine(c, new(big.Int).Lsh(d, 1), a, dd)
	if m%2 == 1 {
		c, d = new(big.Int).Mul(b, d), combine(c, big.NewInt(1), a, d)
	}
	p.known[m] = [2]*big.Int{c, d}
	return c, d
}

// combine returns a·b + c·d.
func combine(a, b, c, d *big.Int) *big.Int {
	sum := new(big.Int).Mul(a, b)
	return sum.Add(sum, new(big.Int).Mul(c, d))
}

// raised returns what a word is worth with m zeros after it, given its worth with none and with one.
func (p places) raised(plain, shifted *big.Int, m int) *big.Int {
	c, d := p.shift(m)
	return combine(c, plain, d, shifted)
}

// worth returns the value of a word, and its value with one more 0 at the end.
func (p places) worth(digits []byte) (plain, shifted *big.Int) {
	if len(digits) <= p.short() {
		var n, next int64
		for _, d := range digits {
			n, next = next+int64(d), int64(p.A)*next+int64(p.B)*n+int64(d)*int64(p.A+1)
		}
		return big.NewInt(n), big.NewInt(next)
	}
	m := len(digits) / 2
	high, highShifted := p.worth(digits[:len(digits)-m])
	plain, shifted = p.worth(digits[len(digits)-m:])
	return plain.Add(plain, p.raised(high, highShifted, m)), shifted.Add(shifted, p.raised(high, highShifted, m+1))
}

// spell writes n, which must fit and is used up, into digits.
//
// The high half is the largest word that, raised by m places, is at most n.
// Raising multiplies by nearly β^m, so a division finds it to within a few units.
func (s System) spell(ctx context.Context, n *big.Int, digits []byte, p places) error {
	if len(digits) <= s.short() {
		s.Word(n.Int64(), digits)
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	m := len(digits) / 2
	high := digits[:len(digits)-m]
	one, first := big.NewInt(1), big.NewInt(int64(s.A+1))
	guess := new(big.Int).Mul(n, p.raised(one, first, len(high)))
	guess.Quo(guess, p.raised(one, first, len(digits)))
	if err := s.spell(ctx, guess, high, p); err != nil {
		return err
	}
	below := func() (*big.Int, bool) {
		plain, shifted := p.worth(high)
		rest := p.raised(plain, shifted, m)
		return rest, rest.Sub(n, rest).Sign() >= 0
	}
	rest, fits := below()
	for ; !fits; rest, fits = below() {
		s.decrement(high)
	}
	// After a digit A the low half must start below B, so it has less room.
	for rest.Cmp(p.room(high[len(high)-1], m)) >= 0 {
		rest.Sub(rest, p.room(high[len(high)-1], m))
		s.increment(high)
	}
	return s.spell(ctx, rest, digits[len(high):], p)
}

// room returns how many words of m digits may follow the given digit.
func (p places) room(last byte, m int) *big.Int {
	if int(last) == p.A {
		return p.raised(big.NewInt(int64(p.B)), big.NewInt(int64(p.B*(p.A+1))), m-1)
	}
	return p.raised(big.NewInt(1), big.NewInt(int64(p.A+1)), m)
}

// largest returns the largest digit that may stand at word[i].
func (s System) largest(word []byte, i int) byte {
	if i > 0 && int(word[i-1]) == s.A {
		return byte(s.B - 1)
	}
	return byte(s.A)
}

// increment turns a valid word into the next one, which must exist.
func (s System) increment(word []byte) {
	i := len(word) - 1
	for word[i] == s.largest(word, i) {
		i--
	}
	word[i]++
	clear(word[i+1:])
}

// decrement turns a valid word into the one before, which must exist.
func (s System) decrement(word []byte) {
	i := len(word) - 1
	for word[i] == 0 {
		i--
	}
	word[i]--
	for i++; i < len(word); i++ {
		word[i] = s.largest(word, i)
	}
}
