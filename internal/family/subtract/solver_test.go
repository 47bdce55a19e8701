package subtract

import (
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
)

func parse(t testing.TB, name string) rules {
	t.Helper()
	kind, text, _ := strings.Cut(name, ":")
	set, err := amounts.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return rules{set, kind == "all-but"}
}

// solverIn returns a solver that must give back all its memory when the test ends.
func solverIn(t testing.TB, env *game.Env, name string, play game.Play) specialist {
	t.Helper()
	s := parse(t, name).Solver(env, play)
	t.Cleanup(func() {
		if err := s.(io.Closer).Close(); err != nil || env.Memory.Free() != env.Memory.Limit() {
			t.Errorf("%s: closed with error %v and %d bytes reserved", name, err, env.Memory.Limit()-env.Memory.Free())
		}
	})
	return s.(specialist)
}

func solverOf(t testing.TB, name string, play game.Play) specialist {
	t.Helper()
	return solverIn(t, game.NewEnv(), name, play)
}

func heap(t testing.TB, text string) game.Part {
	t.Helper()
	n, err := game.ParseNumber(text)
	if err != nil {
		t.Fatal(err)
	}
	return game.Part{n}
}

// naive computes a table straight from the definition.
func naive(r rules, play game.Play, of game.Of, size int) []game.Cell {
	var amounts []int
	for span := range r.runs(int64(size)) {
		for amount := span.low; amount <= span.high; amount++ {
			amounts = append(amounts, int(amount))
		}
	}
	cells, seenAt := make([]game.Cell, size), make([]int, size+2)
	for n := range cells {
		for _, amount := range amounts {
			if amount > n {
				break
			}
			seenAt[cells[n-amount]] = n + 1
		}
		for seenAt[cells[n]] == n+1 {
			cells[n]++
		}
		if play == game.Misere && (len(amounts) == 0 || amounts[0] > n) {
			cells[n] = 1
		}
	}
	for n := 0; of == game.Outcomes && n < size; n++ {
		cells[n] = min(cells[n], 1)
	}
	return cells
}

func randomAmounts(random *rand.Rand, count, low, high int) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprint(low + random.IntN(high-low+1))
	}
	return strings.Join(texts, ",")
}

func everyKind() []string {
	return []string{
		"take:1", "take:3", "take:1..3", "take:3..7", "take:4..10^30", "take:10^30", "take:1,3,4", "take:2,4,7", "take:2,5..9",
		"take:1,4,10", "take:1,3,4,10^30", "take:2,5..10^30", "take:1..40,45..90", "take:3..50,primes",
		"take:powers-of-2", "take:powers-of-3", "take:powers-of-4", "take:7,powers-of-4", "take:powers-of-2,powers-of-3",
		"take:squares", "take:cubes", "take:primes", "take:1,primes", "take:fibonacci", "take:factorials", "take:palindromes",
		"all-but:1", "all-but:2,3,7", "all-but:1..5", "all-but:2,10^30", "all-but:4..10^30", "all-but:squares", "all-but:palindromes",
	}
}

func bothPlays(f func(play game.Play)) {
	f(game.Normal)
	f(game.Misere)
}

func bothKinds(f func(play game.Play, of game.Of)) {
	bothPlays(func(play game.Play) {
		f(play, game.Values)
		f(play, game.Outcomes)
	})
}

func TestVerdictsAndMovesAgreeWithBruteForce(t *testing.T) {
	for _, name := range everyKind() {
		bothPlays(func(play game.Play) {
			brute := gametest.NewBrute(t, parse(t, name), play)
			for _, want := range []game.Want{game.WantOutcome, game.WantBest, game.WantValue} {
				s := solverOf(t, name, play)
				for n := int64(0); n < 150; n += 1 + n/16 {
					brute.Check(s, game.PartOf(n), want)
				}
			}
		})
	}
}

func checkTable(t *testing.T, s specialist, of game.Of, want []game.Cell, span game.Span, name string) {
	t.Helper()
	want = want[span.From : span.To+1]
	got, err := game.Collect(t.Context(), s, of, span)
	if err != nil || !slices.Equal(got, want) {
		t.Fatalf("%s: the %s of %v differ from the definition (error %v)", name, of, span, err)
	}
	var sum game.Summary
	for _, cell := range want {
		sum.Losing += int64(1 - min(cell, 1))
	}
	if of == game.Values {
		sum.Largest = slices.Max(want)
		sum.LargestAt = span.From + int64(slices.Index(want, sum.Largest))
	}
	if got, err := s.Summarize(t.Context(), of, span); err != nil || got != sum {
		t.Fatalf("%s: summary of the %s of %v is %+v (error %v), want %+v", name, of, span, got, err, sum)
	}
}

func TestTablesAndSummariesAgreeWithTheDefinition(t *testing.T) {
	const size = 1500
	random := rand.New(rand.NewPCG(1, 1))
	for _, name := range everyKind() {
		bothKinds(func(play game.Play, of game.Of) {
			s, want := solverOf(t, name, play), naive(parse(t, name), play, of, size)
			checkTable(t, s, of, want, game.Span{To: size - 1}, name)
			for range 20 {
				from := random.Int64N(1 + random.Int64N(size))
				checkTable(t, s, of, want, game.Span{From: from, To: from + random.Int64N(1+random.Int64N(size-from))}, name)
			}
		})
	}
}

func TestMovesComeSmallestFirst(t *testing.T) {
	for _, name := range everyKind() {
		s := solverOf(t, name, game.Normal)
		for value := range int64(4) {
			last := big.NewInt(300)
			err := s.Moves(t.Context(), game.Part{last}, big.NewInt(value), func(o game.Option) bool {
				if o.Parts[0][0].Cmp(last) >= 0 {
					t.Errorf("%s: the move to %s follows that to %s", name, o, last)
				}
				last = o.Parts[0][0]
				return true
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestHugeHeaps(t *testing.T) {
	for _, c := range []struct{ name, heap, value, take string }{
		{"take:1,3,4", "2147483648", "0", ""},
		{"take:1,3,4", "7e1000", "0", ""},
		{"take:1,3,4", "10^100000", "2", "4"}, // 10^100000 mod 7 = 4
		{"take:1..2", "4294967296", "1", "1"},
		{"take:3..10^9", "10^9", "333333333", "999999998"},
		{"take:powers-of-2", "10^250", "1", "1"},
		{"take:powers-of-2", "3e100000", "0", ""},
		{"take:powers-of-10^6", "1000001000001000000", "2", "1000000"}, // the last of a lap of 10^6+1
		{"take:1,primes", "2e50", "0", ""},
		{"take:1,primes", "10000000000000000000000000000002", "2", "2"},
		{"take:palindromes", "10000000000000000000000000000007", "7", "7"},
		{"take:squares", "25", "3", "25"},
		{"take:1,3,4,10^30", "10^20", "0", ""}, // 10^20 mod 7 = 2
		{"take:1..10^9,10^30", "10^20", "100", "100"},
		{"take:10^9,3e9,4e9", "7000000004000000123", "2", "4000000000"}, // heap 4 modulo 7 of take:1,3,4
		{"take:10^30,10^31", "10^20", "0", ""},
		{"take:1,3..10^30", "10^20", "50000000000000000000", "99999999999999999998"},
		{"all-but:1", "10^30", "500000000000000000000000000000", "999999999999999999999999999999"},
		{"all-but:1..10^9", "10^18", "999999999", "999999999000000000"},
		{"all-but:10^30", "10^20", "100000000000000000000", "100000000000000000000"},
	} {
		s, p := solverOf(t, c.name, game.Normal), heap(t, c.heap)
		v, err := s.Evaluate(t.Context(), p, game.WantValue)
		if err != nil || v.Value.String() != c.value {
			t.Errorf("%s at %s: value %v (error %v), want %s", c.name, c.heap, v.Value, err, c.value)
		}
		take := ""
		err = s.Moves(t.Context(), p, new(big.Int), func(o game.Option) bool {
			take = nat.Sub(p[0], o.Parts[0][0]).String()
			return false
		})
		if err != nil || take != c.take {
			t.Errorf("%s at %s: takes %q (error %v), want %q", c.name, c.heap, take, err, c.take)
		}
	}
}

// A game is set aside for a simpler one only at heaps too large for brute force,
// so the simpler games are checked directly.
func TestSimplerGamesAgreeWithBruteForce(t *testing.T) {
	for _, name := range []string{"take:4,12,16,10^30", "take:6,9,40..10^30", "take:1,3..20,50..10^30", "all-but:1..5,7..11,13..10^30", "all-but:2,3,30,60"} {
		r := parse(t, name)
		brute := gametest.NewBrute(t, r, game.Normal)
		for n := range int64(60) {
			other, unit, ok := r.simpler(big.NewInt(n))
			if !ok {
				t.Fatalf("%s has no simpler game at %d", name, n)
			}
			brute.Check(&simpler{other.solver(game.NewEnv()), other, unit}, game.PartOf(n), game.WantValue)
		}
	}
}
