package recognise

import (
	"io"
	"math/big"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/rule"
)

func load(t *testing.T, text string) *rule.Game {
	t.Helper()
	g, err := rule.Load(t.Context(), rule.Source{Name: "game.py", Text: text}, rule.Config{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return g
}

func heap(options string) string { return "def moves(n):\n    return " + options + "\n" }

func nameOf(twin *Twin) string {
	if twin == nil {
		return ""
	} else if g, ok := twin.Game.(game.Game); ok {
		return g.Info().Name
	}
	return "listed"
}

// agreesWithBruteForce compares the values of small states, and the moves to each value.
func agreesWithBruteForce(t *testing.T, file *rule.Game, solver game.Solver) {
	t.Helper()
	brute, arity := gametest.NewBrute(t, file, game.Normal), file.Info().Arity
	for i := range int64(40) {
		p := game.PartOf(i, i*7%11, i%2)[:arity]
		if v, err := solver.Evaluate(t.Context(), p, game.WantValue); err != nil || v.Value.Int64() != brute.Value(p) {
			t.Fatalf("%s at %s: got %v, %v", file.Source().Text, p, v.Value, err)
		}
		var got, want []string
		err := file.Options(t.Context(), p, func(o game.Option) bool {
			sum := int64(0)
			for _, part := range o.Parts {
				sum ^= brute.Value(part)
			}
			if sum == i%3 {
				want = append(want, o.Key())
			}
			return true
		})
		if err == nil {
			err = solver.Moves(t.Context(), p, big.NewInt(i%3), func(o game.Option) bool {
				got = append(got, o.Key())
				return true
			})
		}
		slices.Sort(got)
		slices.Sort(want)
		if err != nil || !slices.Equal(slices.Compact(got), slices.Compact(want)) {
			t.Fatalf("%s at %s: got the moves %v, %v; want %v", file.Source().Text, p, got, err, want)
		}
	}
}

const opensAllButOne = "def start(n):\n    return (n, n - 1)\n"

func fibonacci(test, step string) string {
	return "def moves(n):\n    a, b = 1, 2\n    while " + test + ":\n        yield n - a\n        " + step + "\n"
}

// spellings has rule files with the games that they are. Those with none are near misses.
func spellings() map[string]string {
	return map[string]string{
		heap("[parts(a, n - k - a) for k in (1, 2) for a in range(n - k + 1)]"):                       "0.77",
		heap("[parts(a, n - 2 - a) for a in range(n // 2 + 1)]"):                                      "0.07",
		heap("[parts(max(i - 1, 0), max(n - i - 2, 0)) for i in range(n)]"):                           "0.137",
		heap("[parts(a, n - a) for a in range(1, n) if a != n - a]"):                                  "grundys-game",
		heap("[parts(n - a, a) for a in range(1, (n + 1) // 2)]"):                                     "grundys-game",
		heap("list(range(n)) + [parts(a, n - a) for a in range(1, n)]"):                               "laskers-nim",
		heap("[n - k for k in range(1, n + 1) if k not in (2, 3, 7)]"):                                "all-but:2,3,7",
		heap("[n - 1, n - 3] if n != 3 else [2]"):                                                     "0.302",
		heap("[parts(a, n - k - a) for k in (1, 2) for a in range(n - k + 1) if n != 1000]"):          "",
		heap("[parts(a, n - k - a) for k in (1, 2) for a in range(n - k + 1) if a != 1000000000000]"): "",
		heap("[parts(a, n - a) for a in range(1, n) if a != n - a or n > 500]"):                       "",
		heap("[parts(a, n - 1 - a) for a in range(min(n, 20))]"):                                      "",
		heap("[parts(a, n - 1 - a) for a in range(n)]") + "def legal(n):\n    return n != 50\n":       "",
		fibonacci("a <= n", "a, b = b, a + b"):                                                        "listed",
		fibonacci("a <= n", "a, b = b, a + b + n // 999"):                                             "",
		fibonacci("a < n", "a, b = b, a + b"):                                                         "",
		heap("[n - k for k in range(1, n + 1) if str(k) == str(k)[::-1]]"):                            "listed",
		heap("[n - k for k in range(1, n + 1) if str(k) == str(n)[::-1]]"):                            "",
		heap("{n - k for k in map(int, '259') if n - k >= 0}"):                                        "listed",
		heap("[n - k for k in map(int, '259') if n > k]"):                                             "",
		"def moves(n):\n    out = []\n    for k in range(1, n + 1):\n        if k ** 3 > n:\n            break\n        out.append(n - k ** 3)\n    return out\n": "listed",
		opensAllButOne + "def moves(n, m):\n    return [(n - t, 2 * t) for t in range(1, m + 1)]\n":                                                               "ratio:2",
		"def moves(n, m):\n    return [(n - t, min(100000 * t, n - t)) for t in range(min(n, m), 0, -1)]\n":                                                       "ratio:100000",
		"def moves(m, n):\n    return [(3 * (n - x), x) for x in range(n) if n - x <= m]\n":                                                                       "ratio:3",
		"def moves(n, last):\n    return [(n - t, t) for t in range(1, n if last == 0 else 3 * last + 1)]\n":                                                      "ratio:3",
		"def moves(n, m, first):\n    return [(n - t, t, 0) for t in range(1, n if first else m + 1)]\n":                                                          "ratio:1",
		"def moves(n, m):\n    return [(n - t, 2 * t + 1) for t in range(1, m + 1)]\n":                                                                            "",
		"def moves(n, m):\n    return [(n - t, 2 * t) for t in range(2, m + 1)]\n":                                                                                "",
		"def moves(n, m):\n    return [(n - t, min(2 * t, 1000000)) for t in range(1, m + 1)]\n":                                                                  "",
		"def moves(n, m):\n    return [(n - t, 2 * t) for t in range(1, m + 1)] if n != 1000000007 else []\n":                                                     "",
		"def moves(n, m):\n    return [(n - t, 2 * t) for t in range(1, m + 1)]\ndef legal(n, m):\n    return m < 99\n":                                           "",
	}
}

func TestTextShowsTheTwinOfASpellingAndOfNoNearMiss(t *testing.T) {
	for text, want := range spellings() {
		file, env := load(t, text), game.NewEnv()
		twin := FromText(env, file)
		if got := nameOf(twin); got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		} else if twin != nil {
			solver := twin.Game.Solver(env, game.Normal)
			agreesWithBruteForce(t, file, twin.Adapt(solver).Solver)
			if closer, ok := solver.(io.Closer); ok {
				closer.Close()
			}
		}
	}
}

func TestAmountsThatStopRisingAreLeftToSearch(t *testing.T) {
	file := load(t, fibonacci("a <= n", "a, b = b, (2 if a == 21 else 10**9 if a == 34 else a + b)"))
	twin := FromText(game.NewEnv(), file)
	agreesWithBruteForce(t, file, twin.Game.Solver(game.NewEnv(), game.Normal))
}

func TestTablesAreBorrowedOnlyWhereTheOpeningsAgree(t *testing.T) {
	const moves = "def moves(n, m):\n    return [(n - t, 2 * t) for t in range(1, m + 1)]\n"
	for start, want := range map[string][]game.Cell{
		opensAllButOne: {game.Illegal, 0, 0, 0, 1, 0},
		"def start(n):\n    return (n, max(n - 1, 0))\n": {0, 0, 0, 0, 1, 0},
		"def start(n):\n    return (n, n)\n":             nil,
		"":                                               nil,
	} {
		twin := FromText(game.NewEnv(), load(t, start+moves))
		var got []game.Cell
		if s := twin.Adapt(twin.Game.Solver(game.NewEnv(), game.Normal)); s.Tabler != nil {
			got, _ = game.Collect(t.Context(), s.Tabler, game.Outcomes, game.Span{To: 5})
		}
		if !slices.Equal(got, want) || (twin.Builtin == nil) != (want == nil) {
			t.Errorf("%s: got %v, want %v", start, got, want)
		}
	}
}

func TestOptionsSuggestATwinUnlessAConstantBelies(t *testing.T) {
	const opaque = " if str(n)]" // which keeps the rule from being translated
	for text, want := range map[string]string{
		heap("[n - k for k in range(1, n + 1) if str(k) == str(k)[::-1]" + opaque):              "take:palindromes",
		heap("[parts(a, n - a) for a in range(1, n) if a != n - a" + opaque):                    "grundys-game",
		heap("[parts(a, n - 2 - a) for a in range(n - 1)" + opaque):                             "0.07",
		heap("[n - k * (k + 1) // 2 for k in range(1, isqrt(2 * n) + 1)" + opaque):              "a subtraction game",
		heap("[n // d for d in range(2, n + 1) if n % d == 0" + opaque):                         "the game in which moves leave a proper divisor",
		heap("[n - k * k for k in range(1, isqrt(n) + 1) if n != 5000" + opaque):                "",
		heap("[parts(a, n - 2 - a) for a in range(n - 1) if n % 777 or 5 < a < n - 9" + opaque): "",
		heap("[n - k for k in range(1, 4) if len(str(n)) < 4 or k > 1 or n == k" + opaque):      "",
	} {
		file := load(t, text)
		guessed, err := Guess(t.Context(), game.NewEnv(), file, game.Normal)
		switch {
		case err != nil && want == "":
		case err != nil || guessed.Claim().Statement != "The rules are those of "+want+".":
			t.Errorf("%s: got %v, %v; want %q", text, guessed, err, want)
		default:
			agreesWithBruteForce(t, file, guessed)
			guessed.Close()
		}
	}
}

func TestAGuessStopsAtAConstantThatItCouldNotReach(t *testing.T) {
	file := load(t, heap("[n - 1, n - 2] if str(n) and n < 1000000000000 else []"))
	guessed, err := Guess(t.Context(), game.NewEnv(), file, game.Normal)
	if err != nil {
		t.Fatal(err)
	}
	defer guessed.Close()
	if v, err := guessed.Evaluate(t.Context(), game.PartOf(999999999999), game.WantValue); err != nil || v.Value.Sign() != 0 || v.Basis != game.Conjectured {
		t.Errorf("below the constant: got %+v, %v", v, err)
	}
	if v, err := guessed.Evaluate(t.Context(), game.PartOf(1000000000000), game.WantValue); err == nil {
		t.Errorf("at the constant: got %+v", v)
	}
}
