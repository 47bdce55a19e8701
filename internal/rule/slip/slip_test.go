package slip_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/python/resolve"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/slip"
)

// play returns the error of loading a rule, or of listing the options of a part.
func play(t *testing.T, text string, numbers ...int64) error {
	g, err := rule.Load(t.Context(), rule.Source{Name: "game.py", Text: text}, rule.Config{})
	if err != nil {
		return err
	}
	defer g.Close()
	return g.Options(t.Context(), game.PartOf(numbers...), func(game.Option) bool { return true })
}

const takeOne = "def moves(n):\n    return [n - 1]\n"

func TestASlipIsAnErrorWithItsLineAndAHint(t *testing.T) {
	const ends = "def moves(n):\n    if n <= 0:\n        return []\n"
	for _, c := range []struct {
		text string
		at   []int64
		want []string // nothing for a rule that is only near a slip
	}{
		{"def moves(n):\n    return [n - 2^k for k in range(3)]", []int64{5}, []string{":2", "**"}},
		{takeOne + "def main():\n    print(2*10^5)", []int64{5}, []string{":4", "**"}},
		{"def moves(n):\n    return [n^2]", []int64{5}, []string{"**"}},
		{"def moves(n):\n    return [n ^ 2, n^1, n^20, 12^n]", []int64{5}, nil},

		{"def moves(n):\n    MISERE = True\n    return []", []int64{5}, []string{":2", "top level"}},
		{takeOne + "def main():\n    global MISERE\n    MISERE = True", []int64{5}, []string{":5", "top level"}},
		{takeOne + "misere = True", []int64{5}, []string{":3", "MISERE = True"}},
		{takeOne + "MISÈRE = True", []int64{5}, []string{"MISERE = True"}},
		{takeOne + "MSIERE: bool = True", []int64{5}, []string{"MISERE = True"}},
		{takeOne + "IS_MISERE = True", []int64{5}, []string{"MISERE = True"}},
		{takeOne + "misere = param('misere', False)\nMISERE = misere\nMINE = SIZE = 3", []int64{5}, nil},

		{"def moves(*a):\n    return [] if list(a) == reversed(a) else [a[1:]]", []int64{1, 1}, []string{":2", "iterator"}},
		{"def moves(n):\n    return [] if type(n) != 'int' else [n - 1]", []int64{1}, []string{":2", "isinstance"}},
		{"def moves(*a):\n    return [] if a == tuple(reversed(a)) or type(a) == int else [a[1:]]", []int64{1, 1}, nil},

		{"def moves(last, n):\n    return [(-1, n - 1)]", []int64{0, 2}, []string{":2", "None"}},
		{"def moves(*a):\n    yield a[:-1] + (-1 if str(a) else 0,)", []int64{1, 2}, []string{":2", "None"}},
		{"def moves(a, b):\n    return [(a + x, b + y) for x, y in [(-1, 0), (0, -1)]]", []int64{0, 0}, nil},
		{"def moves(a, b):\n    return [(-1, 'x'), (a - 2, b)]", []int64{0, 0}, nil},

		{ends + "    return [n - 2]", []int64{1}, []string{":2", "max(0,", "n == 0"}},
		{ends + "    return [n - int('2')]", []int64{1}, []string{":2", "max(0,"}},
		{"def moves(s):\n    a, b = s\n    return [] if a > 9 or 0 >= b else [(a, b - 2)]", []int64{1, 1}, []string{":3", "b == 0"}},
		{ends + "    return [n - 1, max(0, n - 2)]", []int64{1}, nil},
		{ends + "    return [n - 2]\ndef legal(n):\n    return True", []int64{1}, nil},
		{"def moves(n, m):\n    return [] if n <= 0 else [(n - 1, m - 2)]", []int64{1, 1}, nil},
	} {
		err := play(t, c.text, c.at...)
		if c.want == nil && err != nil || c.want != nil && !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%s\ngot %v", c.text, err)
			continue
		}
		for _, want := range c.want {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%s\ngot %v, want %q", c.text, err, want)
			}
		}
	}
}

func TestNoExampleHasASlipInItsText(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(gametest.Root(t), "examples", "*.py"))
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file, err := resolve.Parse(string(text))
		if err == nil {
			err = slip.Check(file)
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
