package rule

import (
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
)

func TestAnOptionMayHaveAnyShape(t *testing.T) {
	for _, c := range []struct{ parameters, options, want string }{
		{"p", "['ab', None, {2, 1}, [1, [2]], range(3), ()]", "ab (None) {1,2} (1,(2,)) 0,1,2 ()"},
		{"p", "[(4,), [4], True, (True, 2), (2**64, 1), {(True, 'a')}]", "(4,) (4,) 1 1,2 18446744073709551616,1 {(1,'a')}"},
		{"*p", "[(4,), [4], 4, (None,)]", "4 4 4 (None,)"},
		{"p", "[True, (True, 2)] if p is not True else []", "(True) (True,2)"},
		{"p", "[-p, (3, -p), [None, True, -p], -2**70, parts(1, -p), copies(-p, 1)]", ""},
		{"p", "[('a', -p), {-p}, ((-p, 0), 1)]", "('a',-5) {-5} ((-5,0),1)"},
		{"p", "[parts(), parts('a', parts(1, copies(2, (1, 2)))), copies(3, copies(10**20, 'b'))]", "nothing a + 1 + 1,2 + 1,2 300000000000000000000 copies of b"},
	} {
		g := load(t, "def moves("+c.parameters+"):\n    return "+c.options+untranslatable, Config{})
		if got, err := optionsOf(t.Context(), g, game.PartOf(5)); strings.Join(got, " ") != c.want || err != nil {
			t.Errorf("%s: got %q, %v", c.options, got, err)
		}
	}
}

func TestAPartArrivesWholeOrMemberByMember(t *testing.T) {
	for parameters, want := range map[string]string{
		"p": "(('a', 1), 2)", "p, unused=0": "(('a', 1), 2)", "p, q": "('a', 1)", "p, *rest": "('a', 1)", "*p": "(('a', 1), 2)",
	} {
		var printed strings.Builder
		g := load(t, "def moves("+parameters+"):\n    print(p, end='')\n    return []", Config{Print: &printed})
		p, _, _ := g.ReadPart("[['a', 1], 2]")
		if _, err := optionsOf(t.Context(), g, p); err != nil || printed.String() != want {
			t.Errorf("moves(%s) got %s (%v)", parameters, printed.String(), err)
		}
	}
}

// The evaluator writes codes without package shape's trees, and the two must agree.
func TestALiteralAndARuleMakeTheSamePart(t *testing.T) {
	for _, literal := range []string{
		"{1, 5, 63}", "{1, 64}", "{-1, 0}", "{(1, 0), (0, 2), (0,)}", "{'b', 'é', 'a', 3, None}", "(2**70, 'x' * 60)",
		"{frozenset({3}), frozenset({1, 2}), frozenset()}", "tuple(range(-3, 300)) + ('',)", "({True}, -2**64)",
	} {
		g := load(t, "def moves(p):\n    return ["+literal+"]"+untranslatable, Config{})
		err := g.Options(t.Context(), game.PartOf(0), func(o game.Option) bool {
			word, _ := g.WritePart(o.Parts[0])
			back, _, err := g.ReadPart(word)
			if err != nil || back.Compare(o.Parts[0]) != 0 {
				t.Errorf("%s is written %s, and read as %s (%v)", literal, word, back, err)
			}
			return true
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestSearchCallsMovesOnceForEachState(t *testing.T) {
	for _, want := range []game.Want{game.WantValue, game.WantOutcome} {
		var printed strings.Builder
		g := load(t, "def moves(s):\n    print(s)\n    return [s[:i] + '--' + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == '++']", Config{Print: &printed})
		_, err := search.New(g, game.NewEnv(), game.Normal).Evaluate(t.Context(), g.Part(shape.Text("++++++++++++")), want)
		if states := strings.Fields(printed.String()); err != nil || len(states) < 12 || len(setOf(states)) != len(states) {
			t.Errorf("%d calls on %d states (%v)", len(states), len(setOf(states)), err)
		}
	}
}
