package game

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/math/nat"
)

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
	// Two divisions cost far less than converting every digit, and 10^k is 5^k with a shift.
	dropped := int(nat.Log(n)/math.Ln10) - 2*kept
	fives := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(dropped)), nil)
	head := new(big.Int).Quo(new(big.Int).Rsh(n, uint(dropped)), fives).String()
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
