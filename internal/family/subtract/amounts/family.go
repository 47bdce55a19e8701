package amounts

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// A Family is an infinite set of amounts that has a name.
type Family struct {
	name string
	noun string   // one member, in a sentence
	base *big.Int // of powers; nil for the others

	sparse   bool // each member is many times the last
	mostBits int  // in a number that has can test quickly; 0 for any

	// members returns a function that gives the members in ascending order.
	members func() func() *big.Int
	has     func(n *big.Int) bool

	// residues marks, modulo len(marks), every residue that a member greater
	// than above can have. Marking too many is safe. It is nil for a family that
	// holds a multiple of every number, because that rules out every period.
	residues func(above int64, marks []bool)
}

const powersPrefix = "powers-of-"

func parseFamily(item string) (Family, error) {
	name := strings.ToLower(item)
	if text, ok := strings.CutPrefix(name, powersPrefix); ok {
		base, err := game.ParseNumber(text)
		if err != nil || nat.AtMost(base, 1) {
			return Family{}, game.BadInput("%s has no base; expected a number from 2 up, as in powers-of-2", game.Quote(item))
		}
		return Powers(base), nil
	}
	names := []string{powersPrefix + "2"}
	for _, f := range []Family{
		Squares(),
		{name: "cubes", noun: "a cube", members: kthPowers(3), has: isCube},
		Primes(),
		{name: "fibonacci", noun: "a Fibonacci number", members: fibonacci, has: isFibonacci},
		{name: "factorials", noun: "a factorial", members: factorials, has: isFactorial, sparse: true},
		{name: "palindromes", noun: "a palindrome", members: palindromes, has: isPalindrome, residues: palindromeResidues},
	} {
		if f.name == name {
			return f, nil
		}
		names = append(names, f.name)
	}
	return Family{}, game.BadInput("%s is not a number, a range or a known set; did you mean %s? The sets are %s",
		game.Quote(item), phrase.Nearest(name, names), phrase.List(names, "and"))
}

// Squares returns the positive squares.
func Squares() Family {
	return Family{name: "squares", noun: "a square", members: kthPowers(2), has: isSquare}
}

// Primes returns the primes.
func Primes() Family {
	return Family{name: "primes", noun: "a prime", members: primes, has: isPrime, mostBits: 1 << 13, residues: primeResidues}
}

// Powers returns 1, base, base², … for a base from 2 up.
func Powers(base *big.Int) Family {
	return Family{
		name:   powersPrefix + base.String(),
		noun:   "a power of " + game.Brief(base),
		base:   base,
		sparse: true,
		members: func() func() *big.Int {
			return sequenceOf(func(last *big.Int) *big.Int { return new(big.Int).Mul(last, base) })
		},
		has: func(n *big.Int) bool {
			exponent := big.NewInt(int64(math.Round(nat.Log(n) / nat.Log(base))))
			return new(big.Int).Exp(base, exponent, nil).Cmp(n) == 0
		},
		// Each residue fixes the next, so the first repeat ends the list.
		residues: func(above int64, marks []bool) {
			power, p := big.NewInt(1), int64(len(marks))
			for nat.AtMost(power, above) {
				power.Mul(power, base)
			}
			seen, step := make([]bool, p), nat.Mod(base, p)
			for r := nat.Mod(power, p); !seen[r]; r = r * step % p {
				seen[r], marks[r] = true, true
			}
		},
	}
}

// sequenceOf gives 1, and then each member from the one before.
func sequenceOf(after func(last *big.Int) *big.Int) func() *big.Int {
	var last *big.Int
	return func() *big.Int {
		if last == nil {
			last = big.NewInt(1)
		} else {
			last = after(last)
		}
		return last
	}
}

func kthPowers(k int64) func() func() *big.Int {
	return func() func() *big.Int {
		var root int64
		return func() *big.Int {
			root++
			return new(big.Int).Exp(big.NewInt(root), big.NewInt(k), nil)
		}
	}
}

func isSquare(n *big.Int) bool {
	root := nat.Sqrt(n)
	return root.Mul(root, root).Cmp(n) == 0
}

// isCube uses Newton's method, which falls to the root from any start above it.
func isCube(n *big.Int) bool {
	for root := new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen()/3+1)); ; {
		square := new(big.Int).Mul(root, root)
		next := new(big.Int).Quo(n, square)
		next.Add(next, root).Add(next, root).Quo(next, big.NewInt(3))
		if next.Cmp(root) >= 0 {
			return square.Mul(square, root).Cmp(n) == 0
		}
		root = next
	}
}

func fibonacci() func() *big.Int {
	before := big.NewInt(1)
	return sequenceOf(func(last *big.Int) *big.Int {
		next := new(big.Int).Add(before, last)
		before = last
		return next
	})
}

// isFibonacci is Gessel's test: one of 5n²±4 is a square.
func isFibonacci(n *big.Int) bool {
	m := new(big.Int).Mul(n, n)
	m.Mul(m, big.NewInt(5))
	return isSquare(nat.Plus(m, 4)) || isSquare(nat.Plus(m, -4))
}

func factorials() func() *big.Int {
	k := int64(1)
	return sequenceOf(func(last *big.Int) *big.Int {
		k++
		return new(big.Int).Mul(last, big.NewInt(k))
	})
}

// isFactorial finds the only candidate by its size.
func isFactorial(n *big.Int) bool {
	k, size := int64(1), 0.0
	for want := nat.Log(n) - 0.3; size < want; size += math.Log(float64(k)) {
		k++
	}
	return new(big.Int).MulRange(1, k).Cmp(n) == 0
}

// primes sieves one segment at a time, each as long as those before it.
func primes() func() *big.Int {
	const longest = 1 << 18
	var composite []bool
	n := int64(1)
	return func() *big.Int {
		for {
			if n++; len(composite) == 0 {
				composite = make([]bool, min(n, longest))
				end := n + int64(len(composite))
				for d := int64(2); d*d < end; d += 1 + d%2 {
					for m := max(d, (n+d-1)/d) * d; m < end; m += d {
						composite[m-n] = true
					}
				}
			}
			prime := !composite[0]
			if composite = composite[1:]; prime {
				return big.NewInt(n)
			}
		}
	}
}

// isPrime is the Baillie–PSW test, which is exact below 2^64 and has no known
// exception. It judges a move that a user types; no proof rests on it.
func isPrime(n *big.Int) bool { return n.ProbablyPrime(0) }

// primeResidues uses that a prime either divides the modulus or is coprime to it.
func primeResidues(above int64, marks []bool) {
	p := int64(len(marks))
	for r := int64(1); r <= p; r++ {
		if nat.GCD(r, p) == 1 || r > above && p%r == 0 && isPrime(big.NewInt(r)) {
			marks[r%p] = true
		}
	}
}

// palindromes counts through the left halves, one length after another.
func palindromes() func() *big.Int {
	half, first, odd := int64(0), int64(1), true
	return func() *big.Int {
		if half++; half == 10*first {
			if odd = !odd; odd {
				first = half
			}
			half = first
		}
		n, rest := big.NewInt(half), half
		if odd {
			rest /= 10
		}
		for ; rest > 0; rest /= 10 {
			n.Add(n.Mul(n, big.NewInt(10)), big.NewInt(rest%10))
		}
		return n
	}
}

func isPalindrome(n *big.Int) bool {
	digits := []byte(n.String())
	text := string(digits)
	slices.Reverse(digits)
	return text == string(digits)
}

// palindromeResidues uses only that no palindrome ends in 0.
func palindromeResidues(_ int64, marks []bool) {
	for r := range marks {
		if len(marks)%10 != 0 || r%10 != 0 {
			marks[r] = true
		}
	}
}
