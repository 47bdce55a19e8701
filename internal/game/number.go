package game

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/math/nat"
)

// MaxDigits is the most decimal digits that a number may have.
const MaxDigits = 1_000_000

// ParseNumber reads a natural number as people write it in one word: 12, 1_000_000,
// 2^200, 10**18, 7e1000, 1E+09, 2*10^5 or 10^9+7.
func ParseNumber(text string) (*big.Int, error) {
	if len(text) <= MaxDigits && isDigits(text) {
		return decimal(text), nil
	}
	terms, ok := readTerms(text)
	if !ok {
		return nil, whyNoNumber(text)
	}
	tooLong := func() error { return BadInput("%s has more than %d digits", Quote(text), MaxDigits) }
	// The estimate spares the work. Close to the limit, the number itself decides.
	if slices.ContainsFunc(terms, func(t term) bool { return t.digits() > MaxDigits+1 }) {
		return nil, tooLong()
	}
	n := new(big.Int)
	for _, t := range terms {
		n.Add(n, t.value())
	}
	switch {
	case n.Sign() < 0:
		return nil, negative(text)
	case len(terms) > 1 && !slices.ContainsFunc(terms, func(t term) bool { return len(t.powers) > 1 || t.powers[0].exponent != "" }):
		// Nobody writes 8 as 3+5, so this is as likely to be two heaps, or a range.
		return nil, BadInput("%s could be the number %s, or several numbers; write it out, or put spaces between them with no sign", Quote(text), Brief(n))
	case nat.Log(n)/math.Ln10 > MaxDigits-1 && n.Cmp(nat.Pow10(MaxDigits)) >= 0:
		return nil, tooLong()
	}
	return n, nil
}

// IsNumber reports whether a word is written as a number, whatever its size.
func IsNumber(text string) bool {
	_, ok := readTerms(text)
	return ok
}

// DigitsIn estimates how many digits the numbers in a text have in all, without
// computing them: "9e999999" is short to write and a megabyte to print.
func DigitsIn(text string) (digits float64) {
	inNumber := func(r rune) bool { return strings.ContainsRune("0123456789_^*eE+-"+otherSigns, r) }
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !inNumber(r) }) {
		terms, _ := readTerms(strings.Trim(word, "eE+-"))
		for _, t := range terms {
			digits += min(t.digits(), MaxDigits) // a longer one is refused unread
		}
	}
	return digits
}

func negative(text string) error {
	return BadInput("%s is negative; expected a number from 0 up", Quote(text))
}

func whyNoNumber(text string) error {
	if rest, found := strings.CutPrefix(strings.ReplaceAll(text, "−", "-"), "-"); found && IsNumber(rest) {
		return negative(text)
	} else if strings.Contains(text, ",") && isDigits(strings.ReplaceAll(text, ",", "")) {
		return BadInput("%s has a comma; expected one number with no separators, such as %s", Quote(text), Quote(strings.ReplaceAll(text, ",", "")))
	}
	return BadInput("%s is not a number; expected a whole number such as 12, 2^200, 7e1000 or 10^9+7", Quote(text))
}

// decimal converts by halves, because big.Int's own conversion is quadratic.
func decimal(digits string) *big.Int {
	const short = 2000
	if len(digits) <= short {
		n, _ := new(big.Int).SetString("0"+digits, 10)
		return n
	}
	half := len(digits) / 2
	n := decimal(digits[:len(digits)-half])
	return n.Add(n.Mul(n, nat.Pow10(half)), decimal(digits[len(digits)-half:]))
}
