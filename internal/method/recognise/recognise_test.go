package recognise

import (
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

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
		return "none"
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

func TestTextShowsTheTwinOfASpellingAndOfNoNearMiss(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/spellings.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range archive.Files {
		for text := range strings.SplitSeq(string(section.Data), "\n\n") {
			if !strings.Contains(text, "def ") {
				text = heap(text)
			}
			file, env := load(t, string(archive.Comment)+text), game.NewEnv()
			twin := FromText(env, file)
			if got := nameOf(twin); got != section.Name {
				t.Errorf("%s\nis %s, want %s", text, got, section.Name)
			} else if twin != nil {
				solver := twin.Game.Solver(env, game.Normal)
				agreesWithBruteForce(t, file, twin.Adapt(solver).Solver)
				if closer, ok := solver.(io.Closer); ok {
					closer.Close()
				}
			}
		}
	}
}

func TestAmountsThatStopRisingAreLeftToSearch(t *testing.T) {
	// The take of 2 comes after that of 300, so smaller heaps do not have it.
	file := load(t, "def moves(n):\n    for k in map(int, '1 300 2'.split()):\n        if k > n:\n            break\n        yield n - k")
	solver, brute := FromText(game.NewEnv(), file).Game.Solver(game.NewEnv(), game.Normal), gametest.NewBrute(t, file, game.Normal)
	for _, n := range []int64{5, 400, 299, 2} {
		brute.Check(solver, game.PartOf(n), game.WantValue)
	}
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
