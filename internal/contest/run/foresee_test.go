package run

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/rule"
)

func guessing(t *testing.T, text string) (*Runner, *rule.Game) {
	t.Helper()
	r, g, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	r.Engine = engine.New(r.Engine.Env(), engine.Options{Conjecture: true})
	return r, g
}

func expectConjectured(t *testing.T, text, input, want string) {
	t.Helper()
	r, g := guessing(t, text)
	var out strings.Builder
	if basis, err := r.Run(t.Context(), g, strings.NewReader(input), &out); out.String() != want || basis != game.Conjectured || err != nil {
		t.Errorf("got %.200q, %s (%v), want %.200q", out.String(), basis, err, want)
	}
}

// This is a part of the benchmark's funnel, with one problem for each kind of pattern.
func TestProblemsPassTheirJudgesAtFullSize(t *testing.T) {
	python := gametest.Program(t, "python3")
	names := []string{"cf1373b-01-game", "cf15c-industrial-nim"}
	if gametest.Long() {
		names = append(names, "abc206f-interval-game-2", "agc002e-candy-piles", "agc017d-game-on-tree", "arc131c-zero-xor",
			"cf1396b-stoned-game", "cf1965a-everything-nim", "cf346a-alice-and-bob", "poj2484-a-funny-game")
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			judge := filepath.Join("testdata/judges", name+".py")
			input, errGen := exec.CommandContext(t.Context(), python, "-B", judge, "gen", "large", "1").Output()
			solve := exec.CommandContext(t.Context(), python, "-B", judge, "solve")
			solve.Stdin = strings.NewReader(string(input))
			want, errSolve := solve.Output()
			text, err := os.ReadFile(filepath.Join("testdata/problems", name+".py"))
			if err := errors.Join(errGen, errSolve, err); err != nil {
				t.Fatal(err)
			}
			expectConjectured(t, string(text), string(input), string(want))
		})
	}
}

// A move takes k, so a heap has n div k of them.
const takeK = `
K = param("k", 1)
def moves(n):
    return [n - K] if n * n >= K * K else []
def main():
    for _ in range(int(input())):
        a, b, k = map(int, input().split())
        print(value(parts(a, copies(3, b)), k=k))
`

func TestOnePatternServesEverySettingOfAParam(t *testing.T) {
	const cases = 5000 // more settings than a run keeps
	input, want := fmt.Sprintln(cases), ""
	for i := range int64(cases) {
		a, b, k := 1e15+7919*i, i%3*1e12, 1+i*i
		input, want = input+fmt.Sprintln(a, b, k), want+fmt.Sprintln((a/k+b/k)%2)
	}
	expectConjectured(t, takeK, input, want)
}

func TestThePatternOfASampleCoversOtherValuesOfItsParams(t *testing.T) {
	r, g := guessing(t, takeK)
	q, err := r.Query(t.Context(), g, []byte("1\n5 6 2\n"))
	if err != nil {
		t.Fatal(err)
	}
	found, err := r.Engine.Pattern(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	value, err := found.Claim().Form.(form.Function).Value(t.Context(), game.PartOf(1000, 7999))
	if err != nil || value.Int64() != 1 {
		t.Errorf("%s gives %v (%v) for k = 1000 and n = 7999", found.Claim().Statement, value, err)
	}
}

func TestASampleThatGivesNoShapeIsRefused(t *testing.T) {
	const lists = "S = param('s', [1])\ndef moves(n):\n    return [n - s for s in S]\ndef main():\n    for x in input().split():\n        wins(9, s=[int(x)])\n"
	for sample, want := range map[string]error{"x": game.ErrBadInput, "": game.ErrBadInput, " ": game.ErrBadInput, "1 2": game.ErrOutOfReach} {
		r, g := guessing(t, lists)
		if _, err := r.Query(t.Context(), g, []byte(sample)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", sample, err, want)
		}
	}
}

func TestAParamThatChangesTheRulesAtOneValueGetsNoFalsePattern(t *testing.T) {
	if !gametest.Long() {
		t.Skip("a long run")
	}
	r, g := guessing(t, strings.Replace(takeK, "[n - K]", "[n - K - (K == 77777)]", 1))
	var out strings.Builder
	_, err := r.Run(t.Context(), g, strings.NewReader("2\n1000000000000000 0 3\n77777 0 77777\n"), &out)
	if out.String() != "1\n0\n" || err != nil {
		t.Errorf("got %q (%v)", out.String(), err)
	}
	if q, err := r.Query(t.Context(), g, []byte("1\n5 6 2\n")); err != nil {
		t.Fatal(err)
	} else if found, err := r.Engine.Pattern(t.Context(), q); err == nil {
		if value, err := found.Claim().Form.(form.Function).Value(t.Context(), game.PartOf(77777, 77777)); err == nil && value.Sign() != 0 {
			t.Errorf("%s is false", found.Claim().Statement)
		}
	}
}
