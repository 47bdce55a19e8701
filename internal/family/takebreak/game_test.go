package takebreak

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
)

// lookup returns the game of a code or of a name, or nil for other families.
func lookup(name string) *Game {
	switch name {
	case "grundys-game":
		return Grundy()
	case "laskers-nim":
		return Lasker()
	case "treblecross":
		return Treblecross()
	}
	c, err := code.Parse(name)
	if err != nil {
		return nil
	}
	return New(c)
}

func newSolver(t *testing.T, g *Game, env *game.Env) *solver {
	t.Helper()
	s := g.Solver(env, game.Normal)
	t.Cleanup(func() { s.(io.Closer).Close() })
	return s.(*solver)
}

func number(t *testing.T, text string) *big.Int {
	t.Helper()
	n, err := game.ParseNumber(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// randomCode draws digits from an alphabet; a third of the codes repeat.
func randomCode(r *rand.Rand, before, alphabet string) string {
	draw := func(from string, count int) (text string) {
		for range count {
			text += string(from[r.IntN(len(from))])
		}
		return text
	}
	if r.IntN(3) == 0 {
		return fmt.Sprintf("%s.%s[%s]", draw(before, 1), draw(alphabet, r.IntN(3)), draw(alphabet, 1+r.IntN(3)))
	}
	return draw(before, 1) + "." + draw(alphabet, 1+r.IntN(4))
}

func TestValuesAndMovesAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	names := []string{"grundys-game", "laskers-nim", "treblecross", "0.0", "0.77", "0.b8", "0.f8", "0.3f", "0.[3]"}
	for range 12 {
		names = append(names, randomCode(r, "0004", "01234567"), randomCode(r, "00048c", "0123456789abcdef"))
	}
	for _, name := range names {
		g := lookup(name)
		s, brute := newSolver(t, g, game.NewEnv()), gametest.NewBrute(t, g, game.Normal)
		for n := range int64(18) {
			brute.Check(s, game.PartOf(n), game.WantValue)
		}
	}
}

func TestMovesFromAPeriodAgreeWithBruteForce(t *testing.T) {
	for _, name := range []string{"laskers-nim", "0.15", "4.3", "0.b8", "0.f8", "0.9c", "0.28", "0.8", "0.a"} {
		g := lookup(name)
		s, brute := newSolver(t, g, game.NewEnv()), gametest.NewBrute(t, g, game.Normal)
		if _, err := s.Find(t.Context(), game.Values, 0); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for _, n := range []int64{0, 1, 5, 29, 46, 67} {
			brute.Check(s, game.PartOf(n), game.WantValue)
		}
	}
}

func TestMisereValuesOfCodesThatNeverSplit(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		g := lookup(randomCode(r, "0", "00123"))
		s, brute := g.Solver(game.NewEnv(), game.Misere), gametest.NewBrute(t, g, game.Misere)
		for n := range int64(80) {
			brute.Check(s, game.PartOf(n), game.WantValue)
		}
	}
	if lookup("0.77").Solver(game.NewEnv(), game.Misere) != nil {
		t.Error("a game that splits has a misère solver")
	}
}

func TestMovesOfHugeHeapsAreLegalDistinctAndHaveTheirValue(t *testing.T) {
	for _, name := range []string{"laskers-nim", "0.77", "0.07", "4.3", "0.b8", "0.f8", "0.9c", "0.28"} {
		g := lookup(name)
		s := newSolver(t, g, game.NewEnv())
		valueOf := func(parts ...game.Part) *big.Int {
			value := new(big.Int)
			for _, p := range parts {
				verdict, err := s.Evaluate(t.Context(), p, game.WantValue)
				if err != nil || verdict.Basis != game.Proved {
					t.Fatalf("%s at %s: %v, %v", name, p, verdict, err)
				}
				value.Xor(value, verdict.Value)
			}
			return value
		}
		for _, heap := range []string{"10^100", "2^63", "2^200", "3^77", "1152921504606846974"} {
			p := game.Part{number(t, heap)}
			own := valueOf(p)
			for _, target := range []*big.Int{new(big.Int), new(big.Int).Rsh(own, 1), nat.Plus(own, -int64(own.Sign())), own} {
				seen := map[string]bool{}
				err := s.Moves(t.Context(), p, target, func(o game.Option) bool {
					if legal, _ := g.Allows(t.Context(), p, o); !legal || seen[o.Key()] || valueOf(o.Parts...).Cmp(target) != 0 {
						t.Fatalf("%s: %s to %s is no new move to value %s", name, heap, o, target)
					}
					seen[o.Key()] = true
					return len(seen) < 20
				})
				// By the mex rule every smaller value is an option, and the heap's own is not.
				if err != nil || (len(seen) > 0) != (target.Cmp(own) < 0) {
					t.Errorf("%s: %s has value %s and %d moves to %s (error %v)", name, heap, own, len(seen), target, err)
				}
			}
		}
	}
}

func TestRefereeAllowsExactlyTheOptions(t *testing.T) {
	for _, name := range []string{"grundys-game", "laskers-nim", "treblecross", "c.1a", "0.2[c01]"} {
		g := lookup(name)
		for n := range int64(9) {
			options := map[string]bool{}
			for _, o := range gametest.NewBrute(t, g, game.Normal).Options(game.PartOf(n)) {
				options[o.Key()] = true
			}
			for i := range int64(1000) {
				parts := []game.Part{game.PartOf(i % 10), game.PartOf(i / 10 % 10), game.PartOf(i / 100)}
				for count := 1; count <= 3; count++ {
					o := game.To(parts[:count]...)
					if got, _ := g.Allows(t.Context(), game.PartOf(n), o); got != options[o.Key()] {
						t.Fatalf("%s: %d to %s is allowed: %v", name, n, o, got)
					}
				}
			}
		}
	}
}

func TestStripOfTreblecrossIsTwoMoreInCode007(t *testing.T) {
	strips, brute := newSolver(t, Treblecross(), game.NewEnv()), gametest.NewBrute(t, lookup("0.007"), game.Normal)
	for n := range int64(100) {
		got, err := strips.Evaluate(t.Context(), game.PartOf(n), game.WantValue)
		if want := brute.Value(game.PartOf(n + 2)); err != nil || got.Value.Int64() != want {
			t.Fatalf("strip %d: got %v (error %v), want %d", n, got.Value, err, want)
		}
	}
}

func TestHugeHeapWithNoProofIsOutOfReach(t *testing.T) {
	for _, name := range []string{"grundys-game", "0.[3]", "0.6"} {
		env := game.NewEnv()
		env.Memory = game.NewBudget(1 << 15)
		_, err := newSolver(t, lookup(name), env).Evaluate(t.Context(), game.Part{number(t, "10^30")}, game.WantOutcome)
		if !errors.Is(err, game.ErrOutOfReach) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
