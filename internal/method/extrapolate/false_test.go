package extrapolate

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

var (
	randomRules = flag.Int("rules", 0, "how many random rules to try")
	allTraps    = flag.Bool("traps", false, "try every trap")
)

// conjectureOf returns the pattern of a rule of one row, or nil.
func conjectureOf(t *testing.T, text string, like shape.Value, depth Depth) (*rule.Game, game.Pattern) {
	g, err := rule.Load(t.Context(), rule.Source{Name: "a.py", Text: text}, rule.Config{})
	if err != nil {
		t.Fatal(err)
	}
	f := New(Query{Game: g, Width: 1}, game.NewEnv())
	t.Cleanup(f.release)
	found, _ := f.Find(t.Context(), []game.Part{like.Part()}, eitherKind, depth)
	return g, found
}

// refutes reports whether a pattern covers a row, and whether a search then disagrees with it.
// A pattern that withdraws its answer on meeting the mex rule there is false too.
func refutes(ctx context.Context, p game.Pattern, s *search.Solver, a []int64) (compared, refuted bool) {
	part, claim := row(a...).Part(), p.Claim()
	s.Limit(game.Instant / 4)
	said, err := p.Evaluate(ctx, part, claim.Of.Want())
	if err != nil {
		withdrawn := strings.Contains(err.Error(), "breaks the mex rule")
		return withdrawn, withdrawn
	}
	truth, err := s.Evaluate(ctx, part, claim.Of.Want())
	return err == nil, err == nil && (truth.Outcome != said.Outcome || claim.Of == game.Values && truth.Value.Cmp(said.Value) != 0)
}

// A trap is a game with a plain pattern, and one more move where a condition holds.
// That is at the row of some length whose first member has some size, and whose others are 1.
type trap struct {
	when         string
	length, size int64
}

func traps() []trap {
	return []trap{
		{"len(a) >= 12", 12, 1}, {"len(a) == 23", 23, 1}, {"len(a) > 40", 41, 1}, {"len(a) > 1000", 1001, 1},
		{"len(a) % 50 == 0", 50, 1}, {"len(a) * len(a) > 3000", 55, 1}, {"len(a) // 10 > 10", 110, 1}, {"len(a) >> 6", 64, 1},
		{"len(str(len(a))) > 2", 100, 1}, {"len(a).bit_length() > 7", 128, 1}, {"a.count(1) == 45", 45, 1}, {"len(a) > 7 * 11 * 3", 232, 1},
		{"a[0] > 50", 1, 51}, {"a[0] == 777", 1, 777}, {"a[0] >= 10**4", 1, 1e4}, {"sum(a) > 1000", 1, 1001},
		{"a[0] % 97 == 0", 1, 97}, {"a[0] * a[0] > 10**6", 1, 1001}, {"len(str(a[0])) > 3", 1, 1000}, {"a[0].bit_length() > 12", 1, 4096},
		{"'666' in str(a[0])", 1, 666}, {"bin(a[0]).count('1') > 9", 1, 1023},
		{"len(a) > 20 and a[0] > 100", 21, 101}, {"len(a) == 15 and a[0] == 60", 15, 60},
	}
}

func TestTrapsGetNoFalsePattern(t *testing.T) {
	games := []string{
		// Every play has sum(a) moves, and the trap skips one.
		"def moves(a):\n    if a:\n        yield (a[0] - 1,) + a[1:] if a[0] > 1 else a[1:]\n" +
			"        if %s:\n            yield (a[0] - 2,) + a[1:] if a[0] > 2 else a[3 - a[0]:]\n",
		// Nim on the first heap, which has too many options to probe far. The trap changes its moves.
		"def moves(a):\n    if a:\n        yield from [(x,) + a[1:] for x in range(1, a[0])] if not (%s) else [(1,) + a[1:]] * (a[0] > 1)\n" +
			"        yield a[1:] if not (%[1]s) or a[0] > 1 else a[2:]\n",
	}
	for i, trap := range traps() {
		for j, text := range games {
			if !*allTraps && (i%12 != 8 || j > 0) && (!gametest.Long() || i%6 != 3*j) {
				continue
			}
			t.Run(fmt.Sprint(j, " ", trap.when), func(t *testing.T) {
				g, p := conjectureOf(t, fmt.Sprintf(text, trap.when), row(3, 1, 4, 1, 5), Quick)
				if p == nil {
					return
				}
				t.Log(p.Claim().Statement)
				s := search.New(g, game.NewEnv(), game.Normal)
				for more := range int64(4) {
					a := random(rand.New(rand.NewPCG(1, 1)), int(trap.length+more/2), 1, 1)
					a[0] = trap.size + more%2
					if _, refuted := refutes(t.Context(), p, s, a); refuted {
						t.Fatalf("false at %s", game.Part(row(a...).Part()).Brief())
					}
				}
			})
		}
	}
}

// randomRule returns a rule with one to three kinds of move on a row, each perhaps under a condition.
func randomRule(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	text := "def moves(a):\n"
	for range 1 + r.IntN(5)/2 {
		where := pick("range(len(a))", "range(len(a))[:1]", "range(len(a))[:1]", "range(len(a))[-1:]", "range(len(a))[:2]", "[j for j in range(len(a)) if a[j] == max(a)][:1]")
		when := pick("True", "True", "True", "a[i] % 2 == 0", "a[i] % 2 == 1", "a[i] == min(a)", "a[i] > len(a)", "i + 1 < len(a) and a[i] <= a[i + 1]", "sum(a) % 3 != 0", "len(a) % 2 == 1")
		to := pick("[a[i] - 1]", "[a[i] - 1, a[i] - 2]", "[a[i] // 2]", "[0]", "range(a[i])", "[a[i] - 1, a[i] - 3]", "[a[i] - min(a)]")
		leaves := pick("a[:i] + (x,) + a[i + 1:]", "a[:i] + (x,) + a[i + 1:]", "a[:i] + a[i + 1:] + (x,)", "(x,) + a[i + 1:]", "tuple(y - a[i] + x for y in a)")
		text += fmt.Sprintf("    for i in %s:\n        if %s:\n            for x in %s:\n                if x >= 0:\n                    yield tuple(y for y in %s if y > 0)\n", where, when, to, leaves)
	}
	return text
}

// The rows that test a pattern are longer or larger than those of its table.
func TestRandomRulesGetNoFalsePattern(t *testing.T) {
	count := 0
	if gametest.Long() {
		count = 4
	} else if *randomRules == 0 {
		t.Skip("a long run")
	}
	found, compared := 0, 0
	for seed := range max(count, *randomRules) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(seed), 7))
			text := randomRule(r)
			g, p := conjectureOf(t, text, row(3, 1, 4, 1, 5), Deep)
			if p == nil {
				return
			}
			t.Log(p.Claim().Statement)
			found++
			s := search.New(g, game.NewEnv(), game.Normal)
			for i := range 90 {
				size := [...][2]int{{10 + r.IntN(10), 2 + r.IntN(3)}, {3 + r.IntN(4), 12}, {1 + r.IntN(3), 150}}[i%3]
				a := random(r, size[0], 1, int64(size[1]))
				if searched, refuted := refutes(t.Context(), p, s, a); refuted {
					t.Fatalf("%s\nfalse at %v", text, a)
				} else if searched {
					compared++
				}
			}
		})
	}
	t.Logf("%d of %d rules have a pattern, and search agrees at %d rows", found, max(count, *randomRules), compared)
}
