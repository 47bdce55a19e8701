package rule

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

func rounds(usual int) int {
	if gametest.Long() {
		return 10 * usual
	}
	return usual
}

func TestRandomRulesAgreeWithTheInterpreter(t *testing.T) {
	a := gametest.Author{Random: rand.New(rand.NewPCG(4, 4)), Grammar: map[string][]string{
		"int": {"a", "b", "x", "k", "1", "2", "3", "(‹int› + ‹int›)", "(‹int› - ‹int›)", "(‹int› * ‹int›)", "(‹int› // ‹int›)",
			"(‹int› % 3)", "(‹int› // -2)", "(‹int› & ‹int›)", "(‹int› << ‹int›)", "min(‹int›, ‹int›)", "max(‹int›, ‹int›)", "abs(‹int›)",
			"(‹int› if ‹cond› else ‹int›)", "(‹int› or ‹int›)", "[‹int›, 4][‹int›]", "len(‹list›)", "half(‹int›)", "0"},
		"cond": {"‹int› < ‹int›", "‹int› == ‹int›", "‹int› >= ‹int›", "(‹cond› and ‹cond›)", "(‹cond› or ‹cond›)", "(not ‹cond›)",
			"‹int›", "‹int› in ‹ints›", "‹list›"},
		"ints": {"[1, 2, 3]", "range(a)", "[‹int›, ‹int›]", "range(‹int›, ‹int›)", "range(‹int›, ‹int›, ‹int›)", "range(‹int›, 9, 3)", "range(9, ‹int›, -2)", "powers(2, ‹int›)",
			"[‹int› for k in ‹ints› if ‹cond›]", "set(‹ints›)", "sorted(‹ints›)", "[k for k in [0, 1, 2] if ‹cond›]"},
		"option": {"(‹int›, ‹int›)", "parts((‹int›, b), (a, ‹int›))", "copies(‹int›, (a, b))"},
		"list": {"out", "other", "[‹option›]", "(‹list› + ‹list›)", "(‹list› if ‹cond› else ‹list›)", "[‹option› for k in ‹ints› if ‹cond›]",
			"[‹option› for k in ‹ints› for x in ‹ints›]", "[o for o in ‹list› if ‹cond›]", "list(‹list›)", "[]"},
		"statements": {"‹statement›", "‹statement›\n‹statement›", "‹statement›\n‹statement›\n‹statement›"},
		"statement": {"out.append(‹option›)", "x = ‹int›", "x += 1", "other.append((x, k))", "out += ‹list›", "other = ‹list›", "a, b = b, a",
			"if ‹cond›:‹block›", "if ‹cond›:‹block›\nelse:‹block›", "if ‹cond›:\n    return ‹list›", "for k in ‹ints›:‹block›",
			"if ‹cond›:‹block›\n    return ‹list›", "for k in ‹ints›:‹block›\n    if ‹cond›:\n        break\n    x += k",
			"for k in ‹ints›:\n    if ‹cond›:\n        continue‹block›", "other[0] = ‹option›",
			"i = ‹int›\nwhile ‹test›:\n    k = i‹block›\n    ‹step›", "for i in range(‹int›, ‹int›):\n    if not (‹test›):\n        break\n    k = i‹block›"},
		"test": {"i <= a", "i * i <= ‹int›", "2 * i < ‹int› and i != 9", "i > ‹int›", "i < b and ‹int› >= i", "i + x < 9"},
		"step": {"i += 1", "i *= 2", "i -= 2", "i = i + 3", "i <<= 1"},
		"rule": {"def moves(a, b):\n    x, k, out, other = 0, 1, [], [(0, 0)]‹block›‹block›\n    return out + other + [(x, a)]\n" +
			"def half(n):\n    if n % 2:\n        return n\n    return n // 2\n"},
	}, Leaves: map[string]int{"int": 7, "cond": 3, "ints": 3, "option": 1, "list": 3, "statement": 4, "test": 6, "step": 5}}
	translated, all := 0, rounds(800)
	for i := range all {
		g := load(t, a.Write("rule", 4+i%3), Config{})
		if _, err := g.Rule(2); err == nil {
			translated++
			agreeWidely(t, g, 2, 7, a.Random)
		}
	}
	if translated < all/2 {
		t.Errorf("only %d of %d rules translated", translated, all)
	}
}

// These rules have what Python runs late, shares or reads in two ways: iterators, closures,
// lists that change in place, := and truth values.
func TestRandomPythonAgreesWithTheInterpreter(t *testing.T) {
	a := gametest.Author{Random: rand.New(rand.NewPCG(7, 7)), Grammar: map[string][]string{
		"int": {"a", "b", "x", "k", "1", "2", "0", "True", "-1", "(‹int› + ‹int›)", "(‹int› - ‹int›)", "(‹int› ** 2)", "(3 ** ‹int›)", "(‹int› % ‹int›)",
			"(x := ‹int›)", "(‹cond›)", "(‹int› and ‹int›)", "(‹int› if ‹cond› else ‹int›)", "f(‹int›)", "row[‹int›]", "‹fixed›[‹index›]", "sum(‹ints›)",
			"max(‹fixed›)", "len(‹fixed›)", "int(‹int› / 2)", "int(‹int› ** 0.5)", "math.ceil(‹int› / ‹int›)", "divmod(‹int›, 3)[1]", "(~‹int›)",
			"‹fixed›.count(‹int›)", "reduce(lambda p, q: p ^ q, ‹fixed›, 0)", "(‹int›).bit_count()", "(‹int› >> 1)", "shifted(‹int›, by=‹int›)"},
		"index": {"0", "1", "-1", "‹int›"},
		"cond": {"‹int› < ‹int›", "‹int› != ‹int›", "‹int› <= ‹int› < ‹int›", "‹int› == ‹int› == ‹int›", "(‹cond› and ‹cond›)", "(‹cond› or ‹cond›)", "(not ‹ints›)",
			"‹int› not in ‹ints›", "any(‹cond› for k in ‹ints›)", "all(‹ints›)", "(‹int›, a) == (b, ‹int›)", "row == [‹int›, ‹int›]", "(a, b) in {(1, 2), (‹int›, 0)}", "‹ints› is None"},
		"fixed": {"row", "twin", "(a, b)", "[‹int›, ‹int›]", "(*‹fixed›, ‹int›)", "sorted(‹fixed›)", "‹fixed›[::-1]", "‹fixed›[1:]", "list(‹fixed›)",
			"[‹int› for k in ‹fixed›]", "sorted(‹fixed›, reverse=True)", "(‹fixed› * 2)", "(‹fixed› if ‹cond› else ‹fixed›)", "TAKES"},
		"ints": {"‹fixed›", "range(a)", "late", "seen", "range(‹int›, ‹int›)", "(‹int› for k in ‹ints› if ‹cond›)", "{‹int› for k in ‹ints›}", "{‹int›, ‹int›}",
			"map(f, ‹ints›)", "filter(None, ‹ints›)", "reversed(‹ints›)", "below(‹int›)", "chain(‹ints›, ‹ints›)", "iter(‹ints›)",
			"[i * k for i, k in enumerate(‹ints›, ‹int›)]", "[k - i for i, k in zip(‹ints›, ‹ints›)]", "[i + k for i, k in product(‹ints›, ‹ints›)]"},
		"option":     {"(‹int›, ‹int›)", "[‹int›, b]", "row", "tuple(twin)", "parts(row, (a, ‹int›))"},
		"statements": {"‹statement›", "‹statement›\n‹statement›", "‹statement›\n‹statement›\n‹statement›"},
		"statement": {"yield ‹option›", "x = ‹int›", "row[‹index›] -= ‹int›", "twin = row", "k, x = x, ‹int›", "twin = row[:]", "twin.sort()", "late = ‹ints›",
			"k, *twin = ‹fixed›", "seen.add(‹int›)", "seen |= set(‹ints›)", "twin += ‹ints›", "f = lambda n: ‹int› + n", "f = lambda n, k=k: n - k",
			"yield from ((k, ‹int›) for k in ‹ints›)", "for k in ‹ints›:‹block›", "for k in ‹ints›:\n    yield k, ‹int›", "if ‹cond›:‹block›\nelse:‹block›",
			"if ‹cond›:\n    return", "for k in ‹ints›:\n    if ‹cond›:\n        break‹block›\nelse:‹block›", "assert ‹cond›",
			"if ‹cond›:\n    raise ValueError", "i = 0\nwhile 2 ** i <= ‹int›:\n    k = 2 ** i‹block›\n    i += 1"},
		"rule": {"import math\nfrom functools import reduce\nfrom itertools import chain, product\nTAKES = [3, 1]\n" +
			"def below(n):\n    yield from range(min(n, 9))\ndef shifted(n, *, by=0):\n    return n + by\n" +
			"def moves(state):\n    a, b = state\n    x, k, f, row, twin, seen = 0, 1, abs, [a, b], [b, 2], {2}\n    late = (x + j for j in (1, 2))‹block›\n" +
			"    yield x, k\n    yield row"},
	}, Leaves: map[string]int{"int": 9, "index": 3, "cond": 4, "fixed": 3, "ints": 4, "option": 4, "statement": 7}}
	translated, all := 0, rounds(1000)
	for i := range all {
		g, err := Load(t.Context(), sourceOf(a.Write("rule", 4+i%3)), Config{})
		if err != nil { // a slip, or a := where Python allows none
			continue
		} else if _, err := g.Rule(2); err == nil {
			translated++
			agreeWidely(t, g, 2, 7, a.Random)
		}
		g.Close()
	}
	if translated < all/4 {
		t.Errorf("only %d of %d rules translated", translated, all)
	}
}

func TestRandomArithmeticAtTheEdgesOfAWord(t *testing.T) {
	a := gametest.Author{Random: rand.New(rand.NewPCG(5, 5)), Grammar: map[string][]string{
		"int": {"a", "b", "-a", "-1", "2", "63", "4611686018427387904", "-9223372036854775808", "18446744073709551616",
			"(‹int› + ‹int›)", "(‹int› - ‹int›)", "(‹int› * ‹int›)", "(‹int› // ‹int›)", "(‹int› % ‹int›)", "(‹int› ^ ‹int›)",
			"(‹int› & ‹int›)", "(‹int› | ‹int›)", "(‹int› << ‹int›)", "(‹int› >> ‹int›)", "gcd(‹int›, ‹int›)", "isqrt(‹int›)",
			"pow(‹int›, b % 66)", "popcount(‹int›)", "min(‹int›, ‹int›)", "int(‹int› < ‹int›)", "int(‹int› == ‹int›)"},
		"rule": {"def moves(a, b):\n    x = ‹int›\n    return [(x, 0), (-x, 1)] + [(x + a * k, 2) for k in range(b % 5)]"},
	}, Leaves: map[string]int{"int": 9}}
	for range rounds(400) {
		g := load(t, a.Write("rule", 3), Config{})
		if _, err := g.Rule(2); err == nil {
			agreeWidely(t, g, 2, 24, a.Random)
		}
	}
}

// amountsOf lists the amounts up to n of a take: notation that has only numbers and ranges.
func amountsOf(notation string, n int64) (left []string) {
	for item := range strings.SplitSeq(strings.TrimPrefix(strings.Replace(notation, "nim", "1..999", 1), "take:"), ",") {
		var low, high int64
		if count, _ := fmt.Sscanf(strings.Replace(item, "..", " ", 1), "%d %d", &low, &high); count == 1 {
			high = low
		}
		for t := low; t <= min(high, n); t++ {
			left = append(left, big.NewInt(n-t).String())
		}
	}
	return left
}

func TestRandomRulesThatAreCalledSubtractionGamesAre(t *testing.T) {
	a := gametest.Author{Random: rand.New(rand.NewPCG(6, 6)), Grammar: map[string][]string{
		"const": {"1", "2", "3", "5", "9", "0"},
		"int":   {"n", "k", "‹const›", "(n - k)", "(n + 1)", "(‹int› + ‹const›)", "(‹int› - ‹int›)", "2 * ‹int›", "min(‹int›, ‹int›)"},
		"end":   {"n", "n + 1", "‹const›", "min(n, ‹const›) + 1", "max(0, n - ‹const›)", "n - ‹const›"},
		"cond":  {"k > 0", "k <= n", "‹int› < ‹int›", "‹int› != ‹int›", "(‹cond› and ‹cond›)", "(‹cond› or ‹cond›)"},
		"list": {"[n - ‹const›]", "[n - k for k in range(‹const›, ‹end›) if ‹cond›]", "[k for k in range(‹end›, ‹end›) if ‹cond›]",
			"[n - k for k in range(‹end›, 0, -1)]", "(‹list› if n >= ‹const› else [])", "‹list› + ‹list›"},
		"rule": {"def moves(n):\n    return ‹list›"},
	}, Leaves: map[string]int{"const": 6, "int": 5, "end": 6, "cond": 4, "list": 3}}
	found, all := 0, rounds(500)
	for range all {
		text := a.Write("rule", 5)
		notation, ok := takeOf(load(t, text, Config{}))
		if !ok {
			continue
		}
		found++
		interpreted := load(t, text+untranslatable, Config{})
		for n := range int64(45) {
			got, err := optionsOf(t.Context(), interpreted, game.PartOf(n))
			if slices.Sort(got); err != nil || !slices.Equal(slices.Compact(got), slices.Sorted(slices.Values(amountsOf(notation, n)))) {
				t.Fatalf("%s\nis not %s: heap %d has options %q (%v)", text, notation, n, got, err)
			}
		}
	}
	if found < all/5 {
		t.Errorf("only %d of %d rules were found to be subtraction games", found, all)
	}
}
