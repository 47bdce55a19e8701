package learn

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// load reads a rule: the name of an example, or the text of a file. Settings are "name=value".
func load(t *testing.T, text string, settings ...string) *rule.Game {
	t.Helper()
	if strings.HasSuffix(text, ".py") {
		data, err := os.ReadFile(filepath.Join(gametest.Root(t), "examples", text))
		if err != nil {
			t.Fatal(err)
		}
		text = string(data)
	}
	params := map[string]string{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		params[name] = value
	}
	g, err := rule.Load(t.Context(), rule.Source{Name: "rule.star", Text: text, Params: params}, rule.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { g.Close() })
	return g
}

// returning is the rule file whose moves are one expression.
func returning(names, options string) string {
	return fmt.Sprintf("def moves(%s):\n    return %s\n", names, options)
}

// find searches thoroughly, and checks that all memory comes back.
func find(t *testing.T, g *rule.Game, play game.Play, of game.Of, width int) (game.Pattern, error) {
	t.Helper()
	env := game.NewEnv()
	p, err := Find(t.Context(), env, Query{Rule: g, Play: play, Of: of, Width: width, Steps: game.Second})
	if env.Memory.Free() != env.Memory.Limit() {
		t.Errorf("%d bytes stay reserved", env.Memory.Limit()-env.Memory.Free())
	}
	return p, err
}

// agreesBeyondTheTable compares a pattern with a search, on a box half as large
// again as the learner's, and reports whether the search's steps sufficed.
func agreesBeyondTheTable(t *testing.T, g *rule.Game, play game.Play, p game.Pattern, steps int64) bool {
	t.Helper()
	domain, side := p.Claim().Proof.(*induction.Proof).Domain, int(p.Claim().CheckedTo+1)*3/2+1
	b := box.Origin(domain.Tracks)
	for e := newEngine(t); !b.Whole() && b.Side() < side; {
		var err error
		if b, err = b.Grow(e, domain, 2); err != nil {
			return false
		}
	}
	for axis := range b.Sides {
		b.Sides[axis] = min(b.Sides[axis]+1, side)
	}
	s := search.New(g, game.NewEnv(), play)
	defer s.Close()
	s.Limit(game.Steps(128 * steps))
	position, numbers, want := make([]int, domain.Tracks), make([]int64, domain.Tracks), wanted(p)
	for index := range min(b.Cells(), int(steps)) {
		positionAt(b, index, position)
		for axis, n := range position {
			numbers[axis] = int64(n)
		}
		part, ok := open(t, g, game.PartOf(numbers...))
		if !ok {
			continue
		}
		truth, err := s.Evaluate(t.Context(), part, want)
		if errors.Is(err, game.ErrSteps) {
			return false
		}
		got, errGot := p.Evaluate(t.Context(), part, want)
		if err != nil || errGot != nil || got.Outcome != truth.Outcome || want == game.WantValue && got.Value.Cmp(truth.Value) != 0 {
			t.Fatalf("at %s: proved %v (%v), but a search gives %v (%v)", part, got, errGot, truth, err)
		}
	}
	return b.Cells() <= int(steps)
}

func wanted(p game.Pattern) game.Want {
	if p.Claim().Of == game.Values {
		return game.WantValue
	}
	return game.WantOutcome
}

// open returns the state for a user's numbers, if they are a position.
func open(t *testing.T, g *rule.Game, p game.Part) (game.Part, bool) {
	c, err := game.Start(t.Context(), g, p)
	return c.Part, err == nil
}

// playsLikeBruteForce checks verdicts, moves and counts on the positions below a side.
func playsLikeBruteForce(t *testing.T, g *rule.Game, play game.Play, p game.Pattern, width, side int) {
	t.Helper()
	b, truth := box.Origin(width), gametest.NewBrute(t, g, play)
	for axis := range b.Sides {
		b.Sides[axis] = side
	}
	var legal, losing int64
	position, numbers := make([]int, width), make([]int64, width)
	for index := range b.Cells() {
		positionAt(b, index, position)
		counted := true
		for axis, n := range position {
			numbers[axis], counted = int64(n), counted && n >= 1
		}
		if part, ok := open(t, g, game.PartOf(numbers...)); ok {
			if truth.Check(p, part, wanted(p)); counted {
				if legal++; truth.Value(part) == 0 {
					losing++
				}
			}
		}
	}
	for value, want := range map[*big.Int]int64{nil: legal, new(big.Int): losing} {
		if got, err := p.(game.Counter).Count(t.Context(), slices.Repeat(game.PartOf(1), width), slices.Repeat(game.PartOf(int64(side-1)), width), value); err != nil || got.Int64() != want {
			t.Errorf("counted %v (%v) of value %v, want %d", got, err, value, want)
		}
	}
}

const (
	threeHeaps = "[(x, b, c) for x in range(a)] + [(a, x, c) for x in range(b)] + [(a, b, x) for x in range(c)]"
	rooks      = "[(x, b) for x in range(a)] + [(a, x) for x in range(b)]"
)

func TestKnownGamesAreProvedAndStated(t *testing.T) {
	for _, c := range []struct {
		rule, setting string
		play          game.Play
		of            game.Of
		width, side   int
		says          string
	}{
		{"wythoff-51nod-1185.py", "", game.Normal, game.Outcomes, 2, 14, "Zeckendorf system (places 1, 2, 3, 5, …), the smaller number ends in an even number of zeros"},
		{"ratio-hdu2486.py", "k=2", game.Normal, game.Outcomes, 1, 36, "n is 0 or a Fibonacci number"},
		{"ratio-hdu2486.py", "k=1", game.Normal, game.Outcomes, 1, 20, "n is 0 or a power of 2"},
		{"powers-of-4-boj9661.py", "", game.Normal, game.Values, 1, 70, "period 5, and a heap n loses exactly when n mod 5 is 0 or 2"},
		{"even-or-all-boj11871.py", "", game.Normal, game.Values, 1, 30, "G(n+2) = G(n)+1 from heap 1 on"},
		{"lasker-boj11872.py", "", game.Normal, game.Values, 1, 20, "G(n+4) = G(n)+4 from heap 1 on"},
		{"lasker-boj11872.py", "", game.Normal, game.Outcomes, 1, 20, "from heap 1 on, and such a heap never loses"},
		{"halves-cf603c.py", "k=1", game.Normal, game.Values, 1, 50, "automaton"},
		{"halves-cf603c.py", "k=1000000000", game.Normal, game.Values, 1, 50, "period 2 from heap 3 on"},
		{"misere-134-boj9658.py", "", game.Misere, game.Outcomes, 1, 30, "n mod 7 is 1 or 3"},
		{"misere-134-boj9658.py", "", game.Misere, game.Values, 1, 30, "period 7"},
		{"knights-hackerrank.py", "", game.Normal, game.Values, 2, 17, "automaton"},
		{"stairs-cses1099.py", "", game.Normal, game.Outcomes, 4, 3, "b = d"},
		{returning("a, b, c", threeHeaps), "", game.Normal, game.Outcomes, 3, 6, "a XOR b XOR c is 0"},
		{returning("a, b, c", threeHeaps), "", game.Normal, game.Values, 3, 5, "G(a, b, c) = a XOR b XOR c."},
		{returning("a, b, c", threeHeaps), "", game.Misere, game.Outcomes, 3, 5, "automaton"},
		{returning("a, b", "[(a - t, b) for t in range(1, 4)] + [(a, b - t) for t in range(1, 4)]"), "", game.Normal, game.Outcomes, 2, 10, "a mod 4 = b mod 4"},
		{returning("a, b", rooks+" + [(a - s, b - t) for s in range(1, a + 1) for t in range(s - 1, s + 2) if t > 0]"), "", game.Normal, game.Outcomes, 2, 12, "Ostrowski system (places 1, 3, 7, 17, …)"},
		{returning("a, b", "[(x, a - x) for x in range(1, a)] + [(x, b - x) for x in range(1, b)]"), "", game.Normal, game.Outcomes, 2, 10, "from a = 1 on"},
		{returning("a, b", "[(a - t, b + t) for t in range(1, a - b)] + [(a + t, b - t) for t in range(1, b - a)]"), "", game.Normal, game.Outcomes, 2, 10, "a − b is −1, 0 or 1"},
		{returning("a, b", "[(a - 1, b), (a, b - 1), (a - 1, b - 1)]"), "", game.Normal, game.Outcomes, 2, 6, "(a mod 2, b mod 2) is (0, 0)"},
		{returning("n", "[n - t for t in range(1, n // 2 + 1)]"), "", game.Normal, game.Outcomes, 1, 40, "n + 1 is a power of 2"},
		{returning("n", "[n - t for t in powers(3, n)] + [n - 2]"), "", game.Normal, game.Values, 1, 40, "repeat"},
		{returning("n", "[n - 1, n // 3] if n > 0 else []"), "", game.Normal, game.Outcomes, 1, 90, "base 3"},
		{returning("n", "[n & (n - 1), n - 1] if n > 0 else []"), "", game.Normal, game.Values, 1, 40, ""},
		{returning("n", "[n + 1, 2 * n + 1] if n < 40 else []"), "", game.Normal, game.Outcomes, 1, 60, "such a heap always loses"},
		{returning("n", "[n - 1] + [copies(n // 2 - 1, n // 2)]"), "", game.Normal, game.Values, 1, 40, ""},
		{returning("n", "[x for x in range(n - 2, -9, -3) if (x - 7) // -2 % -3 != -1]"), "", game.Normal, game.Values, 1, 40, ""},
	} {
		t.Run(c.rule, func(t *testing.T) {
			g := load(t, c.rule, strings.Fields(c.setting)...)
			p, err := find(t, g, c.play, c.of, c.width)
			if err != nil {
				t.Fatal(err)
			}
			if claim := p.Claim(); claim.Basis != game.Proved || claim.Of != c.of || !strings.Contains(claim.Statement, c.says) {
				t.Errorf("got %+v, want a statement with %q", claim, c.says)
			}
			playsLikeBruteForce(t, g, c.play, p, c.width, c.side)
			agreesBeyondTheTable(t, g, c.play, p, 1<<15)
		})
	}
}

func TestRandomRulesAreProvedOnlyIfRight(t *testing.T) {
	random, rounds, proved := rand.New(rand.NewPCG(3, 4)), 20, 0
	if gametest.Long() {
		rounds = 600
	}
	pick := func(choices ...string) string {
		return strings.ReplaceAll(choices[random.IntN(len(choices))], "#", fmt.Sprint(2+random.IntN(3)))
	}
	for range rounds {
		var lists []string
		for range 1 + random.IntN(3) {
			lists = append(lists, fmt.Sprintf("[%s for t in %s if %s]",
				pick("(a - t, b)", "(a, b - t)", "(a - t, b - t)", "(b, a - t)", "(a - t, b // #)", "(a - # * t, b + t)", "(min(a, #) - t, abs(b - 1))"),
				pick("range(1, #)", "range(1, a + 1)", "range(1, b + 2, #)", "range(#, min(a, b))", "[1, #]"),
				pick("True", "t % # != 0", "a > b", "(a + b) % # == 1 or t == 1", "not a == #", "t <= a // #")))
		}
		text := returning("a, b", strings.Join(lists, " + ")) + pick("", "def legal(a, b):\n    return b <= #\n", "def legal(a, b):\n    return a != b\n")
		g, play, of := load(t, text), game.Play(random.IntN(2)), game.Of(random.IntN(2))
		t.Run(text, func(t *testing.T) {
			p, err := Find(t.Context(), game.NewEnv(), Query{Rule: g, Play: play, Of: of, Width: 2, Steps: game.Instant})
			if _, none := errors.AsType[*game.NoPattern](err); none {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			proved++
			playsLikeBruteForce(t, g, play, p, 2, 9)
			agreesBeyondTheTable(t, g, play, p, 1<<14)
		})
	}
	if proved < rounds/2 {
		t.Errorf("proved only %d of %d", proved, rounds)
	}
}

func TestAnAutomatonShowsItself(t *testing.T) {
	p, err := find(t, load(t, returning("a, b, c", threeHeaps)), game.Normal, game.Outcomes, 3)
	if err != nil {
		t.Fatal(err)
	}
	// Nim's automaton has one state, and the letters with an even number of ones.
	var dot strings.Builder
	if err := p.Claim().Proof.(*induction.Proof).Dot(&dot); err != nil || !strings.Contains(dot.String(), `0 -> 0 [label="0,0,0\n1,1,0\n1,0,1\n0,1,1"];`) {
		t.Errorf("got %s (%v)", dot.String(), err)
	}
	huge, _ := game.ParseNumber("2^1000")
	for want, part := range map[string]game.Part{
		"In base 2, 3 is 011, 5 is 101 and 6 is 110.": game.PartOf(3, 5, 6),
		"which accepts: the position loses":           game.PartOf(0, 0, 0),
		"no transition at place 3 from the left":      game.PartOf(3, 5, 7),
		"(cut: 1001 digits in all)":                   {huge, huge, new(big.Int)},
	} {
		if got := strings.Join(explanation(t, p, part), " "); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWythoffIsPlayedAtAnySize(t *testing.T) {
	p, err := find(t, load(t, "wythoff-51nod-1185.py"), game.Normal, game.Outcomes, 2)
	if err != nil {
		t.Fatal(err)
	}
	// The pair of difference k that loses is ⌊kφ⌋ and ⌊kφ⌋+k.
	k := new(big.Int).Exp(big.NewInt(10), big.NewInt(2000), nil)
	a := new(big.Int).Mul(k, k)
	a.Sqrt(a.Mul(a, big.NewInt(5))).Add(a, k).Rsh(a, 1)
	loser := game.Part{a, new(big.Int).Add(a, k)}
	above := game.Part{new(big.Int).Add(loser[0], k), new(big.Int).Add(loser[1], k)}
	if v, err := p.Evaluate(t.Context(), loser, game.WantBest); err != nil || v.Outcome != game.Lose {
		t.Errorf("got %v (%v) at a losing pair", v.Outcome, err)
	}
	found := false
	if err := p.Moves(t.Context(), above, new(big.Int), func(o game.Option) bool {
		found = o.Parts[0].Compare(loser) == 0
		return !found
	}); err != nil || !found {
		t.Errorf("the diagonal move to the losing pair is missing (%v)", err)
	}
}

func TestSmallestTakeComesFirst(t *testing.T) {
	// Every take is odd, so the even heaps lose and every move from an odd heap wins.
	p, err := find(t, load(t, returning("n", "[n - t for t in range(5, n + 1, 2)] + [n - 3, n - 1]")), game.Normal, game.Outcomes, 1)
	if err != nil {
		t.Fatal(err)
	}
	var takes []string
	n, _ := game.ParseNumber("3^500")
	err = p.Moves(t.Context(), game.Part{n}, new(big.Int), func(o game.Option) bool {
		takes = append(takes, new(big.Int).Sub(n, o.Parts[0][0]).String())
		return len(takes) < 5
	})
	if got := strings.Join(takes, " "); err != nil || got != "1 3 5 7 9" {
		t.Errorf("got the takes %s (%v)", got, err)
	}
}

func TestNearMissesAreNotProved(t *testing.T) {
	for _, c := range []struct {
		rule  string
		play  game.Play
		width int
		why   string
	}{
		{returning("n", "[n - 1, n - 2] + ([n - 4] if n == 1000000000000 else [])+ ([n - 3] if n == 999999999999 else [])"), game.Normal, 1, "breaks at 999999999999"},
		{returning("n", "[n - 1, n - 2, n - 999999999999]"), game.Normal, 1, "breaks at 999999999999"},
		{returning("n", "[n - 1] + ([n + 1] if n == 1000000000000 else [])"), game.Normal, 1, "not shown to end"},
		{returning("n", "[n - 1, n] if n % 2 == 1 else [n - 1]"), game.Normal, 1, "has a move to itself"},
		{returning("n", "[n + 1]"), game.Normal, 1, "not shown to end"},
		{returning("a, b", "[(b, a), (a - 1, b)] if a != b else []"), game.Normal, 2, "not shown to end"},
		{returning("n", "[n - 1, parts(n, 0)] if n > 0 else []"), game.Normal, 1, "has a move to itself"},
		{"def moves(n):\n    if n != 1000000000000:\n        return [n - 1]\n", game.Normal, 1, "stops with an error at position 1000000000000"},
		{"lasker-boj11872.py", game.Misere, 1, "misère"},
		{"euclid-hdu1525.py", game.Normal, 2, "rule.star:6 has a division"},
		{"divisors-cf1537d.py", game.Normal, 1, "rule.star:3 has a loop over divisors"},
	} {
		for _, of := range []game.Of{game.Outcomes, game.Values} {
			_, err := find(t, load(t, c.rule), c.play, of, c.width)
			_, outside := errors.AsType[*clause.Outside](err)
			if _, none := errors.AsType[*game.NoPattern](err); !none || !strings.Contains(err.Error(), c.why) || outside != strings.Contains(c.why, " has a ") {
				t.Errorf("%s, %s: got %v, want no pattern because of %q", c.rule, of, err, c.why)
			}
		}
	}
}

func TestAnExceptionWithinReachIsProvedWithIt(t *testing.T) {
	p, err := find(t, load(t, returning("n", "[n - 1, n - 2] + ([n - 3] if n == 3000 else [])")), game.Normal, game.Outcomes, 1)
	if err != nil {
		t.Fatal(err)
	}
	// Heap 3000 wins by the extra move, so the losing heaps go on from 3001.
	if want := "period 3 from heap 2999 on, and such a heap n loses exactly when n mod 3 is 1"; !strings.Contains(p.Claim().Statement, want) {
		t.Errorf("got %q, want %q", p.Claim().Statement, want)
	}
}

func TestLimitsEndAHopelessSearch(t *testing.T) {
	g := load(t, "wythoff-51nod-1185.py")
	cause := game.OutOfReach("time is up")
	ended, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	for want, c := range map[string]struct {
		ctx    context.Context
		memory int64
		query  Query
	}{
		"short search":   {t.Context(), game.DefaultMemory, Query{Steps: game.Instant}},
		"raise --memory": {t.Context(), 1 << 20, Query{}},
		"raise --to":     {t.Context(), game.DefaultMemory, Query{To: 20}},
		"time is up":     {ended, game.DefaultMemory, Query{}},
	} {
		env := &game.Env{Memory: game.NewBudget(c.memory), Threads: 1}
		c.query.Rule, c.query.Of, c.query.Width = g, game.Values, 2
		_, err := Find(c.ctx, env, c.query)
		if _, none := errors.AsType[*game.NoPattern](err); !none || !strings.Contains((game.Advice{game.MoreMemory: "raise --memory", game.LargerRange: "raise --to"}).On(err).Error(), want) || env.Memory.Free() != c.memory {
			t.Errorf("got %v with %d bytes free, want %q", err, env.Memory.Free(), want)
		}
	}
}

func newEngine(t *testing.T) *automaton.Engine {
	return automaton.NewEngine(t.Context(), game.NewBudget(game.DefaultMemory), automaton.Unlimited)
}

func explanation(t *testing.T, p game.Pattern, part game.Part) []string {
	t.Helper()
	lines, err := p.Claim().Explain(t.Context(), part)
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

// positionAt writes the position of a cell.
func positionAt(b box.Box, index int, position []int) {
	for axis, side := range slices.Backward(b.Sides) {
		position[axis], index = index%side, index/side
	}
}
