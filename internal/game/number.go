package game

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/math/nat"
)

// MaxDigits is the most decimal digits that a number may have.
const MaxDigits = 1_000_000

// ParseNumber reads a natural number: decimal, a power ("2^200") or "7e1000".
func ParseNumber(text string) (*big.Int, error) {
	left, right, operator := text, "0", byte('e')
	if i := strings.IndexAny(text, "^eE"); i >= 0 {
		left, right, operator = text[:i], text[i+1:], text[i]
	}
	if rest, negative := strings.CutPrefix(left, "-"); negative && isDigits(rest) {
		return nil, BadInput("%s is negative; expected a number from 0 up", Quote(text))
	}
	if !isDigits(left) || !isDigits(right) {
		return nil, BadInput("%s is not a number; expected a whole number such as 12, 2^200 or 7e1000", Quote(text))
	}
	tooLong := func() error { return BadInput("%s has more than %d digits", Quote(text), MaxDigits) }
	left = strings.TrimLeft(left, "0")
	exponent, err := strconv.ParseInt(right, 10, 64)
	if err != nil || len(left) > MaxDigits {
		return nil, tooLong()
	}
	n := decimal(left)
	if operator != '^' {
		if n.Sign() == 0 || exponent == 0 {
			return n, nil
		}
		if exponent > int64(MaxDigits-len(left)) {
			return nil, tooLong()
		}
		return n.Mul(n, nat.Pow10(int(exponent))), nil
	}
	// The estimate spares the work. Close to the limit, the number itself decides.
	digits := nat.Log(n) / math.Ln10 * float64(exponent)
	if digits > MaxDigits+1 {
		return nil, tooLong()
	}
	n.Exp(n, big.NewInt(exponent), nil)
	if digits > MaxDigits-1 && n.Cmp(nat.Pow10(MaxDigits)) >= 0 {
		return nil, tooLong()
	}
	return n, nil
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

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

// Brief formats a number for a sentence, cutting the middle out of a long one.
func Brief(n *big.Int) string {
	const longest, kept = 40, 8
	if n.BitLen() < 1000 || n.Sign() < 0 {
		text := n.String()
		if len(text) <= longest {
			return text
		}
		return fmt.Sprintf("%s…%s (%d digits)", text[:kept], text[len(text)-kept:], len(text))
	}
	// Two divisions cost far less than converting every digit.
	dropped := int(nat.Log(n)/math.Ln10) - 2*kept
	head := new(big.Int).Quo(n, nat.Pow10(dropped)).String()
	return fmt.Sprintf("%s…%0*d (%d digits)", head[:kept], kept, new(big.Int).Rem(n, nat.Pow10(kept)), len(head)+dropped)
}

// Quote quotes a user's text for a message, cutting a long one.
func Quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}
