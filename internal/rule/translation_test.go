package rule

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule/clause"
)

// agree fails unless the compiled rule, its form in long numbers and its referee
// all give the interpreter's options at p, or all fail as it does.
func agree(t *testing.T, g *Game, p game.Part) {
	t.Helper()
	into := func(set map[string]bool) func(game.Option) bool {
		return func(o game.Option) bool { set[o.Key()] = true; return true }
	}
	want, compiled, walked := map[string]bool{}, map[string]bool{}, map[string]bool{}
	var some []game.Option
	_, errWant := g.interpretMoves(t.Context(), p, game.Instant/100, func(o game.Option) bool {
		some = append(some, o)
		return into(want)(o)
	})
	if errors.Is(errWant, game.ErrOutOfReach) {
		return
	}
	c := g.compile(len(p))
	errCompiled := c.options(t.Context(), p, into(compiled))
	errWalked := clause.Walk(t.Context(), c.plans(), c.rule.Vars, p, into(walked))
	if c.rule.Unsure && errors.Is(errCompiled, expr.ErrUndefined) && errors.Is(errWalked, expr.ErrUndefined) {
		return // the interpreter then has the last word
	} else if (errWant == nil) != (errCompiled == nil) || (errWant == nil) != (errWalked == nil) ||
		errWant == nil && (!maps.Equal(compiled, want) || !maps.Equal(walked, want)) {
		sorted := func(set map[string]bool) []string { return slices.Sorted(maps.Keys(set)) }
		t.Fatalf("%s\nat %s:\ninterpreted %q, %v\ncompiled %q, %v\nwalked %q, %v", g.source.Text, p,
			sorted(want), errWant, sorted(compiled), errCompiled, sorted(walked), errWalked)
	}
	if errWant == nil {
		for _, o := range append(some[max(0, len(some)-1):], game.To(p), game.To()) {
			if got, err := g.Allows(t.Context(), p, o); err != nil || got != want[o.Key()] {
				t.Fatalf("%s\nAllows(%s, %s) = %v, %v", g.source.Text, p, o, got, err)
			}
		}
	}
}

// agreeWidely tries small positions, and some at the edges of a machine word.
func agreeWidely(t *testing.T, g *Game, width, count int, rng *rand.Rand) {
	t.Helper()
	edges := []int64{1 << 31, 3037000500, 1 << 62, math.MaxInt64}
	for i := range count {
		p := make(game.Part, width)
		for j := range p {
			p[j] = big.NewInt(rng.Int64N(int64(2 + i)))
		}
		if i%8 == 7 {
			p[rng.IntN(width)].Add(big.NewInt(edges[rng.IntN(len(edges))]), big.NewInt(rng.Int64N(3)-1))
		}
		agree(t, g, p)
	}
}

func isLinear(e *expr.Expr) bool {
	switch {
	case e.Op >= expr.BitAnd, e.Op == expr.Mul && e.Args[0].Op != expr.Const,
		(e.Op == expr.Div || e.Op == expr.Mod) && e.Args[1].Op != expr.Const:
		return false
	}
	return !slices.ContainsFunc(e.Args, func(arg *expr.Expr) bool { return !isLinear(arg) })
}

func TestNaturalRulesTranslateAndAgreeWithTheInterpreter(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/translated.txt")
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(gametest.Root(t), "examples", "*.py"))
	for _, path := range paths {
		// These are about positions that are not a few numbers.
		if text := example(t, filepath.Base(path)); !strings.Contains(text, "def main") && !strings.HasPrefix(filepath.Base(path), "pins") {
			archive.Files = append(archive.Files, txtar.File{Name: filepath.Base(path), Data: []byte(text)})
		}
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			g := load(t, string(file.Data), Config{})
			width := g.Info().Width()
			if width == game.AnyArity {
				width = 3
			}
			rule, err := g.Rule(width)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range rule.Moves {
				all := slices.Clone(c.Guards)
				if c.Yield != nil {
					all = append(all, slices.Concat(c.Yield.Parts...)...)
				}
				if strings.HasSuffix(file.Name, "linear") && !isLinear(&expr.Expr{Op: expr.And, Args: all}) {
					t.Errorf("not linear: %v", all)
				}
			}
			agreeWidely(t, g, rule.Arity, 64, rand.New(rand.NewPCG(1, 1)))
			if err := g.CheckTranslation(t.Context(), rule); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestWhatCannotBeFollowedExactlyIsOutsideAtItsLine(t *testing.T) {
	for body, line := range map[string]int{
		"t = 1\nwhile t < n:\n    t *= 2\nreturn [t]":                                               5,
		"while n % 2 == 0:\n    n += 1\nreturn []":                                                  2,
		"t = 1\nwhile t < n:\n    if t == 3:\n        continue\n    t += 1\nreturn []":              3,
		"for k in range(n):\n    if k % 3 == 2:\n        break\nreturn []":                          2,
		"while n > 0:\n    n //= 10\nreturn []":                                                     2,
		"total = 0\nfor k in range(n):\n    total += k\nreturn [total]":                             4,
		"for k in range(n):\n    if k > 3:\n        return [k]\nreturn []":                          2,
		"for k in range(n):\n    pass\nreturn [k]":                                                  4,
		"out = []\nfor k in range(n):\n    out.append(len(out))\nreturn out":                        4,
		"ks = [k for k in range(n)]\nreturn [a + b for a in ks for b in ks]":                        3,
		"count = 0\nfor x in set([n, 2]):\n    count += 1\nreturn [count]":                          4,
		"out = [1]\nfor k in out:\n    out.append(k)\nreturn out":                                   4,
		"return [n - int(d) for d in str(n).elems()]":                                               2,
		"return [0] if n < 2 else moves(n - 1)":                                                     2,
		"print(n)\nreturn []":                                                                       2,
		"for i in range(8):\n    for j in range(8):\n        n = n + n\nreturn [n]":                 4,
		"return [0 for a in [0] * 999 for b in [0] * 999 for c in [0] * 999 if a == b and a == 1]":  2,
		"x = 3\nfor i in [0] * 99:\n    x = x * x\nreturn [x]":                                      4,
		"x = (n,)\nfor i in [0] * 99:\n    x = (x, x)\nreturn [0] if x == (x[0], x[1]) else []":     5,
		"x = [n]\nfor i in range(60):\n    x = x if n == i else (x if n > i else [i])\nreturn x[0]": 0,
	} {
		text := "def moves(n):\n    " + strings.ReplaceAll(body, "\n", "\n    ")
		_, err := load(t, text, Config{}).Rule(1)
		if outside := (*clause.Outside)(nil); !errors.As(err, &outside) || line > 0 && outside.Line != line {
			t.Errorf("%s\ngot %v, want line %d", text, err, line)
		}
	}
}

func TestCheckTranslationFindsADifference(t *testing.T) {
	const text = "def start(n):\n    return n + %d\ndef legal(n):\n    return n != %d\ndef moves(n):\n    return [n - 1 if n != %d else 0]"
	g := load(t, fmt.Sprintf(text, 0, 3, 1_000_000_000_000), Config{})
	for _, other := range [][]any{{1, 3, 1_000_000_000_000}, {0, 4, 1_000_000_000_000}, {0, 3, 1_000_000_000_001}} {
		rule, _ := load(t, fmt.Sprintf(text, other...), Config{}).Rule(1)
		if err := g.CheckTranslation(t.Context(), rule); err == nil || errors.Is(err, game.ErrBadInput) || errors.Is(err, game.ErrOutOfReach) {
			t.Errorf("%v: got %v", other, err)
		}
	}
}

func TestThePublishedLinearGamesTranslate(t *testing.T) {
	data, err := os.ReadFile(gametest.Reference(t, "linear-games.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(2, 2))
	for line := range strings.Lines(string(data)) {
		var row struct{ Rule string }
		if json.Unmarshal([]byte(line), &row) != nil {
			continue
		}
		g := load(t, row.Rule, Config{})
		rule, err := g.Rule(0)
		if err != nil {
			t.Fatalf("%s\n%v", row.Rule, err)
		}
		if gametest.Long() || rng.IntN(60) == 0 {
			agreeWidely(t, g, rule.Arity, 12, rng)
			if err := g.CheckTranslation(t.Context(), rule); err != nil {
				t.Fatal(err)
			}
		}
		g.Close()
	}
}

// The search reads progressions straight from its array, by a path of their own.
func TestSearchOfCompiledRulesAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, text := range []string{
		example(t, "wythoff-51nod-1185.py"), example(t, "cutting-poj2311.py"), example(t, "euclid-hdu1525.py"),
		"def moves(a, b):\n    return [(a - k, b + 2 * k - 5) for k in range(1, a + 1)] + [(a, k) for k in range(b - 1, b - 9, -2)]",
		"def moves(a, b):\n    return [parts((k, b), (a - k - 1, 1), (0, b // 2)) for k in range(a)] + [copies(b, (a, k)) for k in range(b)]",
	} {
		g := load(t, text, Config{})
		brute := gametest.NewBrute(t, load(t, text+untranslatable, Config{}), game.Normal)
		for _, want := range []game.Want{game.WantOutcome, game.WantValue} {
			s := search.New(g, game.NewEnv(), game.Normal)
			for range 30 {
				brute.Check(s, game.PartOf(rng.Int64N(20), rng.Int64N(20)), want)
			}
		}
	}
}

func TestAHugePositionIsRefereedAndItsSearchRefused(t *testing.T) {
	g := load(t, example(t, "wythoff-51nod-1185.py"), Config{})
	from := partOf(t, "10^100,10^101")
	for to, want := range map[string]bool{"0,9e100": true, "5,10^101": true, "1,9e100": false} {
		if got, err := g.Allows(t.Context(), from, game.To(partOf(t, to))); err != nil || got != want {
			t.Errorf("to %s: got %v, %v", to, got, err)
		}
	}
	for _, loop := range []string{"range(2, n, 2)", "range(n - 2, 0, -2)"} {
		stepped := load(t, returning("[n - t for t in "+loop+"]"), Config{})
		for to, want := range map[int64]bool{2002: true, 2003: false} {
			if got, err := stepped.Allows(t.Context(), game.PartOf(1e18), game.To(game.PartOf(to))); err != nil || got != want {
				t.Errorf("%s to %d: got %v, %v", loop, to, got, err)
			}
		}
	}
	s := search.New(g, game.NewEnv(), game.Normal)
	s.Limit(128 * 100)
	if _, err := s.Evaluate(t.Context(), partOf(t, "10^18,10^18"), game.WantBest); !errors.Is(err, game.ErrOutOfReach) || errors.Is(err, game.ErrSteps) {
		t.Errorf("got %v", err)
	}
}

func TestAQuickSearchStopsTheInterpreterToo(t *testing.T) {
	s := search.New(load(t, example(t, "lasker-boj11872.py")+untranslatable, Config{}), game.NewEnv(), game.Normal)
	s.Limit(128 * 1000)
	if _, err := s.Evaluate(t.Context(), game.PartOf(1e18), game.WantBest); !errors.Is(err, game.ErrSteps) {
		t.Errorf("got %v", err)
	}
	s.Limit(game.Unlimited)
	if v, err := s.Evaluate(t.Context(), game.PartOf(4), game.WantBest); err != nil || v.Value.Int64() != 3 {
		t.Errorf("got %v, %v; Lasker's heap of 4 has value 3", v.Value, err)
	}
}

func TestAnyNumberOfHeapsHasNoRuleUntilTheNumberIsGiven(t *testing.T) {
	_, err := load(t, example(t, "stairs-cses1099.py"), Config{}).Rule(game.AnyArity)
	if outside := (*clause.Outside)(nil); !errors.As(err, &outside) {
		t.Errorf("got %v", err)
	}
}
