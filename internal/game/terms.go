package game

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// This file is the arithmetic inside the word of one number.

// A term is a product of powers, which is added or subtracted.
type term struct {
	negative bool
	powers   []power
}

// A power has its base and its exponent in decimal. An empty exponent is 1.
type power struct{ base, exponent string }

// mostPowers bounds the time that one word can take.
const mostPowers = 8

// otherSigns are how a problem's statement writes * and -, in that order.
const otherSigns = "×·⋅−"

// readTerms reads powers that are joined by *, + and -.
func readTerms(text string) (terms []term, ok bool) {
	for _, sign := range otherSigns {
		plain := "*"
		if sign == '−' {
			plain = "-"
		}
		text = strings.ReplaceAll(text, string(sign), plain)
	}
	terms = []term{{}}
	for range mostPowers {
		var powers []power
		if powers, text, ok = readPower(text); !ok {
			break
		}
		last := &terms[len(terms)-1]
		last.powers = append(last.powers, powers...)
		switch {
		case text == "":
			return terms, true
		case text[0] == '+' || text[0] == '-':
			terms = append(terms, term{negative: text[0] == '-'})
		case text[0] != '*':
			return nil, false
		}
		text = text[1:]
	}
	return nil, false
}

// readPower reads 12, 2^200, 2**200, or 7e1000, which is two powers.
func readPower(text string) (powers []power, rest string, ok bool) {
	base, rest := readDigits(text)
	for _, sign := range []string{"^", "**", "e+", "E+", "e", "E"} {
		after, found := strings.CutPrefix(rest, sign)
		if !found {
			continue
		}
		exponent, rest := readDigits(after)
		if powers = []power{{base, exponent}}; sign != "^" && sign != "**" {
			powers = []power{{base, ""}, {"10", exponent}}
		}
		return powers, rest, base != "" && exponent != ""
	}
	return []power{{base, ""}}, rest, base != ""
}

// readDigits reads digits, leaving out each _ that stands between two of them.
func readDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, "0123456789_")
	digits = text[:len(text)-len(rest)]
	if strings.Trim(digits, "_") != digits || strings.Contains(digits, "__") {
		return "", text
	}
	return strings.ReplaceAll(digits, "_", ""), rest
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// digits returns the term's logarithm, or that of its longest factor as written if that is more.
func (t term) digits() float64 {
	if t.isZero() {
		return 0
	}
	const precise = 17
	total, longest := 0.0, 0
	for _, p := range t.powers {
		base := strings.TrimLeft(p.base, "0")
		head, _ := strconv.ParseFloat(base[:min(len(base), precise)], 64)
		exponent, _ := strconv.ParseFloat(cmp.Or(p.exponent, "1"), 64) // infinite if it overflows
		if head > 1 {
			total += (math.Log10(head) + float64(max(0, len(base)-precise))) * exponent
		}
		longest = max(longest, len(base), len(p.exponent))
	}
	return max(total, float64(longest))
}

func (t term) isZero() bool {
	isZero := func(digits string) bool { return digits != "" && strings.Trim(digits, "0") == "" }
	return slices.ContainsFunc(t.powers, func(p power) bool { return isZero(p.base) && !isZero(p.exponent) })
}

func (t term) value() *big.Int {
	if t.isZero() {
		return new(big.Int)
	}
	product := big.NewInt(1)
	for _, p := range t.powers {
		product.Mul(product, new(big.Int).Exp(decimal(p.base), decimal(cmp.Or(p.exponent, "1")), nil))
	}
	if t.negative {
		product.Neg(product)
	}
	return product
}
