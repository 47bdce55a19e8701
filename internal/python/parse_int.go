package python

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// parseInt is int(text, base).
func (t *Thread) parseInt(text Value, base int) Value {
	if n, ok := parseWord(text.bytes(), base); ok {
		return Int(n)
	}
	if base != 0 && (base < 2 || base > 36) {
		panic(t.valueError("int() base must be >= 2 and <= 36, or 0"))
	}
	t.spend(10 * text.size())
	if digits := text.bytes(); base == 10 && len(digits) > 0 && digits[0] != '0' && !slices.ContainsFunc(digits, func(c byte) bool { return c-'0' > 9 }) {
		t.checkBits(float64(len(digits)-1) * math.Log2(10))
		return t.parseDigits(string(digits), base)
	}
	digits := strings.ToLower(strings.TrimFunc(string(text.bytes()), isSpace))
	if strings.ContainsFunc(digits, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsDigit(r) }) {
		panic(t.refusal("digits beyond ASCII are not supported"))
	}
	digits, negative := strings.CutPrefix(digits, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	digits, radix := cutBase(digits, base)
	valid := digits != "" && digits[0] != '_' && !strings.HasSuffix(digits, "_") && !strings.Contains(digits, "__")
	digits = strings.ReplaceAll(digits, "_", "")
	if !valid || strings.Trim(digits, "0123456789abcdefghijklmnopqrstuvwxyz"[:radix]) != "" {
		panic(t.valueError("invalid literal for int() with base %d: %s", base, text))
	}
	digits = strings.TrimLeft(digits, "0")
	t.checkBits(float64(len(digits)-1) * math.Log2(float64(radix)))
	n := t.parseDigits("0"+digits, radix)
	if negative {
		return t.negate(n)
	}
	return n
}

// parseWord reads the usual input, which is digits that surely fit a word, with perhaps a sign before and a line end after.
func parseWord(text []byte, base int) (n int64, ok bool) {
	if last := len(text) - 1; last > 0 && text[last] == '\n' {
		text = text[:last]
	}
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	if base < 2 || base > 10 || len(text) == 0 || len(text) > 18 && (base > 2 || len(text) > 63) {
		return 0, false
	}
	for _, c := range text {
		if c-'0' >= byte(base) {
			return 0, false
		}
		n = n*int64(base) + int64(c-'0')
	}
	if negative {
		n = -n
	}
	return n, true
}

// cutBase removes a prefix such as 0x. With no prefix base 0 is 10, except that a number which starts with 0 must be 0.
func cutBase(digits string, base int) (string, int) {
	for i, radix := range [...]int{2, 8, 16} {
		if rest, ok := strings.CutPrefix(digits, "0"+"box"[i:i+1]); ok && (base == 0 || base == radix) {
			return strings.TrimPrefix(rest, "_"), radix
		}
	}
	if base == 0 && strings.HasPrefix(digits, "0") {
		return digits, 1
	}
	return digits, cmp.Or(base, 10)
}

// parseDigits splits a long number in halves, since math/big reads in quadratic time.
func (t *Thread) parseDigits(digits string, radix int) Value {
	if len(digits) <= 2000 {
		t.spend(20 * len(digits))
		n, _ := t.scratch.result.SetString(digits, max(radix, 2))
		return t.integer(n)
	}
	half := len(digits) / 2
	high := t.binary(opMul, t.parseDigits(digits[:half], radix), t.power(count(radix), count(len(digits)-half)))
	return t.binary(opAdd, high, t.parseDigits(digits[half:], radix))
}
