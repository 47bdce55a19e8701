package conjecture_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/expr"
)

// A small is a game whose pattern is found in a short table.
type small struct {
	rule      string
	of        game.Of
	statement string
}

func smalls() []small {
	return []small{
		{"def moves(n):\n return [n - 1, n - 3, n - 4]", game.Outcomes,
			"The outcomes repeat with period 7, and a heap n loses exactly when n mod 7 is 0 or 2."},
		{"def moves(n):\n return range(0, n, 2) if n % 2 == 0 else [0]", game.Values,
			"G is a linear function on each class of n mod 2: G(2q) = q and G(2q + 1) = 1."},
		{"def legal(n):\n return n % 3 != 1\ndef moves(n):\n return [n - 1, n - 2]", game.Values,
			"The values depend only on n mod 3: G(3q) = 0 and G(3q + 2) = 1."},
		{"testdata/strange-nim.py", game.Values, "From heap 1 on, G(3q) = q, G(3q + 1) = G(2q) and G(3q + 2) = G(2q + 1)."},
		{"testdata/half-or-less.py", game.Outcomes,
			"The losing heaps are 0, 1, 3, 7, 15, 31, 63, 127, 255, 511, … (t(k) = 2t(k-1) + 1 after the term 0)."},
		{"testdata/at-least-half.py", game.Values,
			"G is 0, 1, 2, 3 and so on, in intervals that start at 0, 1, 2, 4, 8, 16, 32, 64, 128, 256, … (t(k) = 2t(k-1) after the term 1)."},
		{"def moves(a, b):\n return [(a - 2, b), (a - 3, b), (a, b - 1)]", game.Outcomes,
			"The outcomes depend only on a mod 5 and b mod 2, and there the losing residues are (0, 0), (1, 0), (2, 1) and (3, 1)."},
		{"testdata/alice-and-brown.py", game.Outcomes, "A position (a, b) loses exactly when |a - b| ≤ 1."},
	}
}

// box lists the legal parts whose numbers are in from..to.
func box(t *testing.T, g game.Game, from, to int64) (parts []game.Part) {
	for a := from; a <= to; a++ {
		for b := from; b <= to && (b == from || g.Info().Arity == 2); b++ {
			if p := game.PartOf(a, b)[:g.Info().Arity]; g.Check(t.Context(), p) == nil {
				parts = append(parts, p)
			}
		}
	}
	return parts
}

func TestAPatternIsStatedAndAgreesWithBruteForce(t *testing.T) {
	for _, c := range smalls() {
		g := load(t, c.rule)
		q := query(g, c.of)
		q.To = []int64{1024, 32}[q.Width-1]
		p, brute, want := find(t, q), gametest.NewBrute(t, g, game.Normal), game.WantValue
		if p.Claim().Statement != c.statement {
			t.Errorf("got  %s\nwant %s", p.Claim().Statement, c.statement)
		}
		if c.of == game.Outcomes {
			want = game.WantOutcome
		}
		values := map[int64]int64{}
		for _, part := range box(t, g, 3, 70/int64(q.Width*q.Width)) {
			brute.Check(p, part, want)
			values[brute.Value(part)]++
			if lines, err := p.Claim().Explain(t.Context(), part); err != nil || !strings.Contains(strings.Join(lines, " "), part.String()) {
				t.Errorf("%s: the explanation of %s is %q", c.rule, part, lines)
			}
		}
		counter, ok := p.(game.Counter)
		for value := int64(0); ok && (value == 0 || value < 8 && c.of == game.Values); value++ {
			got, err := counter.Count(t.Context(), slices.Repeat(game.PartOf(3), q.Width), slices.Repeat(game.PartOf(70/int64(q.Width*q.Width)), q.Width), big.NewInt(value))
			if err != nil || got.Int64() != values[value] {
				t.Errorf("%s: counted %v of value %d (error %v), want %d", c.rule, got, value, err, values[value])
			}
		}
	}
}

func TestAMoveIsFoundAmongTooManyOptionsToList(t *testing.T) {
	const big = 1_000_000_000_000_000_000
	for _, c := range []struct {
		rule     string
		of       game.Of
		from     game.Part
		value    int64
		to       string
		longOnly bool
	}{
		{"../../../examples/lasker-boj11872.py", game.Values, game.PartOf(big), 1000, "999", false},
		{"testdata/half-or-less.py", game.Outcomes, game.PartOf(1<<60 + 1<<58), 0, "1152921504606846975", false},
		{"testdata/strange-nim.py", game.Values, game.PartOf(3e17), 5e16, "225000000000000001", true},
		{"../../../examples/euclid-hdu1525.py", game.Outcomes, game.PartOf(7, 7*big+3), 0, "7,10", true},
		{"../../../examples/wythoff-51nod-1185.py", game.Outcomes, game.PartOf(420196140727489673, big), 0, "420196140727489673,679891637638612258", true},
		{"def moves(a, b, c):\n return [(x, b, c) for x in range(a)] + [(a, x, c) for x in range(b)] + [(a, b, x) for x in range(c)]",
			game.Values, game.PartOf(1<<40, 1<<50, 1<<45), 0, "1099511627776,36283883716608,35184372088832", true},
		{"../../../examples/ratio-hdu2486.py", game.Outcomes, game.PartOf(1134903170+377, 1134903170+376), 0, "1134903170,754", true},
	} {
		if c.longOnly && !gametest.Long() {
			continue
		}
		var got string
		err := find(t, query(load(t, c.rule), c.of)).Moves(t.Context(), c.from, game.PartOf(c.value)[0], func(o game.Option) bool {
			got = o.String()
			return false
		})
		if got != c.to || err != nil {
			t.Errorf("%s from %s: got %q (error %v), want %s", c.rule, c.from, got, err, c.to)
		}
	}
}

// The counts are those of A006880 in the OEIS.
func TestPrimesAreCounted(t *testing.T) {
	rank := form.Plain(1, expr.PrimeRank.Of(expr.Variable(0)))
	for n, want := range map[int64]int64{1: 0, 10: 4, 100: 25, 1e6: 78498, 1e9: 50847534} {
		if got, err := rank.Value(t.Context(), game.PartOf(n)); err != nil || got.Int64() != want {
			t.Errorf("π(%d) = %v (error %v), want %d", n, got, err, want)
		}
	}
}
