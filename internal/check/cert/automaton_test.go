package cert

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/learn"
	"github.com/grundy/grundy/internal/rule"
)

// A linearCase is a question for the prover. Its certificate is in testdata.
type linearCase struct {
	game, rules string
	params      map[string]string
	play        game.Play
	of          game.Of
}

var linearKinds = map[string]linearCase{
	"automaton-pairs": {game: "wythoff.star", of: game.Outcomes,
		rules: "def moves(a, b):\n    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)] + [(a - t, b - t) for t in range(1, a + 1)]\n"},
	"automaton-values": {game: "halves.star", params: map[string]string{"k": "3"},
		rules: "K = param(\"k\", 2)\ndef moves(n):\n    return [n - 1] + ([copies(K, n // 2)] if n > 0 and n % 2 == 0 else [])\n"},
	"automaton-periodic": {game: "upwards.star", of: game.Outcomes,
		rules: "MISERE = True\ndef moves(n):\n    return [n + 1, n + 3] if n < 9 else []\n", play: game.Misere},
	"automaton-builtin": {game: "ratio:2", play: game.Misere, of: game.Outcomes},
}

// load returns the game, and its rules as a file.
func (c linearCase) load(t *testing.T) (game.Game, *rule.Game) {
	t.Helper()
	var g game.Game
	if c.rules == "" {
		g = parseGame(t, c.game)
		c.rules = g.(game.Statable).RuleText()
	}
	file, err := rule.Load(t.Context(), rule.Source{Name: c.game, Text: c.rules, Params: c.params}, rule.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if g == nil {
		g = file
	}
	return g, file
}

func (c linearCase) issue(t *testing.T) *Certificate {
	t.Helper()
	g, file := c.load(t)
	pattern, err := learn.Find(t.Context(), game.NewEnv(), learn.Query{Rule: file, Play: c.play, Of: c.of, Steps: game.Second})
	if err != nil {
		t.Fatalf("%v: %v", c, err)
	}
	issued, err := New(g, c.play, pattern, nil)
	if err != nil {
		t.Fatal(err)
	}
	return issued
}

func TestAutomatonSamplesAndFreshCertificatesVerify(t *testing.T) {
	for name, c := range linearKinds {
		if err := errors.Join(verifyText(t, c.issue(t).encode()), verifyText(t, sample(t, name))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnAlteredAutomatonIsRejectedUnlessItsClaimHolds(t *testing.T) {
	for name := range linearKinds {
		for _, c := range alterEveryField(t, sample(t, name)) {
			now := linearCase{c.Game, c.Rules, c.Params, c.play(), c.of()}
			truth := now.issue(t)
			if stated := strings.ReplaceAll(truth.Statement, "opening", "position"); stated != c.Statement || // as version 1 words it
				truth.Repeat != c.Repeat || !slices.Equal(truth.Cells, c.Cells) {
				t.Errorf("%s was accepted:\n%s", name, c.encode())
			}
			agreesWithBruteForce(t, now, c)
		}
	}
}

// agreesWithBruteForce reads a certificate's automaton at small positions.
func agreesWithBruteForce(t *testing.T, question linearCase, c *Certificate) {
	_, file := question.load(t)
	set, err := c.Automaton.dfa()
	if err != nil {
		t.Fatal(err)
	}
	brute, arity := gametest.NewBrute(t, file, c.play()), file.Info().Arity
	for n := range int64(36) {
		p := game.PartOf(n)
		if arity == 2 {
			p = game.PartOf(n/6, n%6)
		}
		value, tuple := brute.Value(p), p
		if set.Tracks > arity {
			value, tuple = 0, append(tuple, big.NewInt(value))
		}
		if in, err := set.Contains(t.Context(), tuple); err != nil || in != (value == 0) {
			t.Fatalf("wrong at %s, but accepted:\n%s", p, c.encode())
		}
	}
}

func TestForgedAutomataAreRefutedWithTheReason(t *testing.T) {
	// The even heaps lose when a move takes 1.
	parity := linearCase{game: "one.star", rules: "def moves(n):\n    return [n - 1]\n", of: game.Outcomes}
	rule := func(options string) func(*Certificate) {
		return func(c *Certificate) { c.Rules = "def moves(n):\n    return " + options + "\n" }
	}
	for want, forge := range map[string]func(*Certificate){
		"1000000000000 is said to lose, but has a move": rule("[n - 1] + ([n - 2] if n == 1000000000000 else [])"),
		"1000000000001 is said to win, but has no move": rule("[n - 1] if n != 1000000000001 else []"),
		// Parity obeys the law of outcomes in these two, and yet play need not end.
		"raises rank 1":          rule("[n - 1, n + 1]"),
		"lowers no rank":         func(c *Certificate) { rule("[n + 1]")(c); c.Ranks[0] = Rank{Weights: []int{-1}, Constant: "1000"} },
		"lowers no rank that is": func(c *Certificate) { c.Ranks = nil },
		"only from its values":   rule("[n - 1] + [parts(1, n - 2)]"),
		"has a product":          rule("[n - 1, n - n * n]"),
		"under misère play":      func(c *Certificate) { c.Misere = true },
		"not values":             func(c *Certificate) { c.Of = "values" },
		"leading zeros":          func(c *Certificate) { c.Automaton.Next = [][]int32{{1, 1}, {0, 0}} },
		"an invalid word":        func(c *Certificate) { c.Automaton.System = []int{1, 1} },
		"no linear rules":        func(c *Certificate) { c.Game, c.Rules = "take:squares", "" },
		"2 is said to lose":      func(c *Certificate) { c.Game, c.Rules = "nim", "" },
	} {
		c := parity.issue(t)
		forge(c)
		if err := verifyText(t, c.encode()); !errors.Is(err, game.ErrRefuted) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refutation with %q", err, want)
		}
	}
	c := parity.issue(t)
	if c.Game = "nim"; !errors.Is(verifyText(t, c.encode()), game.ErrBadInput) {
		t.Error("a rule file passes for a built-in game")
	}
}
