package automaton

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// The automaton of a linear atom has at least as many states as its largest
// coefficient. These bounds also keep every carry far inside 32 bits.
const (
	maxCoefficients = 1 << 18 // their sum
	maxModulus      = 1 << 24
	maxConstant     = 1 << 10 // a larger one is read as a track of its own
)

// A carry is what the digits read so far are worth to a linear expression:
// p·U(m) + q·U(m+1) if m digits remain. In a base, q stays 0.
type carry struct{ p, q int64 }

// shift reads one more place, at which the weighted sum of the digits is given.
func (s System) shift(c carry, sum int64) carry {
	if s.IsBase() {
		return carry{c.p*int64(s.Radix()) + sum, 0}
	}
	return carry{int64(s.B)*c.q + sum, c.p + int64(s.A)*c.q}
}

// value returns what c is worth if no digits remain.
func (s System) value(c carry) int64 { return c.p + c.q*int64(s.Radix()) }

// least returns a lower bound on what c is worth however many digits remain, if
// it has one. The worth obeys the recurrence, so it cannot fall once two terms in
// a row are not negative.
func (s System) least(c carry) (int64, bool) {
	worth := min(s.value(c), s.value(s.shift(c, 0)))
	return worth, worth >= 0
}

// sums returns a reader for l with no table yet, the weighted sum of the digits
// for each of its letters, and the totals of the negative and the positive coefficients.
func (s System) sums(l Linear) (r reader, sums []int64, negative, positive int64, err error) {
	for _, t := range l.terms {
		c := t.coefficient.Int64()
		negative, positive = negative+min(c, 0), positive+max(c, 0)
		if t.coefficient.BitLen() > 32 || positive-negative > maxCoefficients {
			return r, nil, 0, 0, game.OutOfReach("the factor %s is too large for an automaton", game.Brief(new(big.Int).Abs(t.coefficient)))
		}
		r.vars, r.weights = append(r.vars, t.v), append(r.weights, int(c))
	}
	low, high := negative*int64(s.A), positive*int64(s.A)
	if letters := s.Letters(len(r.vars)); int64(letters) < high-low && letters <= MaxLetters {
		digits := make([]byte, len(r.vars))
		sums = make([]int64, letters)
		for letter := range sums {
			s.Split(letter, digits)
			for i, digit := range digits {
				sums[letter] += int64(digit) * int64(r.weights[i])
			}
		}
		return positional(s, table{}, r.vars), sums, negative, positive, nil
	}
	for sum := low; sum <= high; sum++ {
		sums = append(sums, sum)
	}
	r.offset = int(-low)
	return r, sums, negative, positive, nil
}

// comparison returns the reader of l = 0 or of l ≥ 0.
//
// The m digits that remain of a valid word are worth less than U(m), so they add
// between negative·(U(m)−1) and positive·(U(m)−1). A carry beyond that reach
// settles the sign, and only finitely many carries are within it.
func (e *Engine) comparison(s System, l Linear, equation bool) (reader, error) {
	constant, _ := l.Constant()
	if constant.CmpAbs(big.NewInt(maxConstant)) > 0 {
		return e.farComparison(s, l, equation)
	}
	r, sums, negative, positive, err := s.sums(l)
	if err != nil {
		return r, err
	}
	k := constant.Int64()
	const settled = 2 // state[settled] is 1 once l is sure to be positive
	r.table, err = e.explore(len(sums), []int32{0, 0, 0}, func(state []int32, letter int) bool {
		if state[settled] == 1 {
			return true
		}
		c := s.shift(carry{int64(state[0]), int64(state[1])}, sums[letter])
		if low, bounded := s.least(carry{c.p + negative, c.q}); bounded && low-negative+k > 0 {
			state[0], state[1], state[settled] = 0, 0, 1
			return !equation
		}
		state[0], state[1] = int32(c.p), int32(c.q)
		low, bounded := s.least(carry{-c.p - positive, -c.q})
		return !bounded || low+positive-k <= 0
	}, func(state []int32) bool {
		value := s.value(carry{int64(state[0]), int64(state[1])}) + k
		return state[settled] == 1 || value == 0 || value > 0 && !equation
	})
	return r, err
}

// farComparison is comparison with a large constant. As a carry it would take a
// state for each smaller number; as a hidden track it takes one for each digit.
func (e *Engine) farComparison(s System, l Linear, equation bool) (reader, error) {
	mark := e.held
	constant, _ := l.Constant()
	digits, err := s.Digits(e.ctx, new(big.Int).Abs(constant))
	if err != nil {
		return reader{}, err
	}
	spelling, err := e.explore(s.Radix(), []int32{0}, func(read []int32, digit int) bool {
		if int(read[0]) < len(digits) && digit == int(digits[read[0]]) {
			read[0]++
			return true
		}
		return read[0] == 0 && digit == 0
	}, func(read []int32) bool { return int(read[0]) == len(digits) })
	if err != nil {
		return reader{}, err
	}
	vars := l.vars()
	hidden := slices.Max(vars) + 1
	near, err := e.comparison(s, Linear{terms: l.terms}.Plus(Sum([]int{constant.Sign()}, []Var{hidden})), equation)
	if err != nil {
		return reader{}, err
	}
	t, err := e.join(s, []reader{positional(s, spelling, []Var{hidden}), near}, vars, mark)
	return positional(s, t, vars), err
}

// congruence returns the reader of "modulus divides l": the carry, modulo modulus.
func (e *Engine) congruence(s System, l Linear, modulus *big.Int) (reader, error) {
	if modulus.Cmp(big.NewInt(maxModulus)) > 0 {
		return reader{}, game.OutOfReach("the modulus %s is too large for an automaton", game.Brief(modulus))
	}
	r, sums, _, _, err := s.sums(l)
	if err != nil {
		return r, err
	}
	constant, _ := l.Constant()
	m := modulus.Int64()
	r.table, err = e.explore(len(sums), []int32{0, 0}, func(state []int32, letter int) bool {
		c := s.shift(carry{int64(state[0]), int64(state[1])}, sums[letter])
		state[0], state[1] = int32((c.p%m+m)%m), int32((c.q%m+m)%m)
		return true
	}, func(state []int32) bool {
		return (s.value(carry{int64(state[0]), int64(state[1])})+constant.Int64())%m == 0
	})
	return r, err
}

// power returns the reader of the powers of radix^k: a 1, then zeros in groups of k.
func (e *Engine) power(s System, vars []Var, base *big.Int) (reader, error) {
	digits, err := s.Digits(e.ctx, base)
	if err != nil {
		return reader{}, err
	}
	if !s.IsBase() || len(digits) < 2 || digits[0] != 1 || slices.Max(digits[1:]) != 0 {
		return reader{}, ErrSystem
	}
	group := int32(len(digits) - 1)
	t, err := e.explore(s.Radix(), []int32{-1}, func(zeros []int32, digit int) bool {
		if zeros[0] < 0 {
			zeros[0] += int32(digit)
			return digit <= 1
		}
		zeros[0] = (zeros[0] + 1) % group
		return digit == 0
	}, func(zeros []int32) bool { return zeros[0] == 0 })
	return positional(s, t, vars), err
}

func (e *Engine) xor(s System, vars []Var) (reader, error) {
	if !s.IsBase() || s.Radix()&s.A != 0 {
		return reader{}, ErrSystem
	}
	var digits [3]byte
	t, err := e.explore(s.Letters(3), []int32{0}, func(_ []int32, letter int) bool {
		s.Split(letter, digits[:])
		return digits[0]^digits[1] == digits[2]
	}, func([]int32) bool { return true })
	return positional(s, t, vars), err
}
