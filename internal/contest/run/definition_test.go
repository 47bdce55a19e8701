package run

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
)

// The judges' known solutions give the expected output. They are model-labelled.
func TestProblemsPrintWhatTheirJudgesDo(t *testing.T) {
	seeds := "1"
	if gametest.Long() {
		seeds = "6"
	}
	data, err := exec.CommandContext(t.Context(), gametest.Program(t, "python3"), "testdata/cases.py", seeds).Output()
	var problems map[string][]struct{ Input, Output string }
	if err := errors.Join(err, json.Unmarshal(data, &problems)); err != nil || len(problems) < 48 {
		t.Fatalf("%d problems: %v", len(problems), err)
	}
	for name, cases := range problems {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join("testdata/problems", name))
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range cases {
				if got, err := output(t, string(text), c.Input); got != c.Output || err != nil {
					t.Errorf("on\n%s\ngot\n%s\n(%v), want\n%s", c.Input, got, err, c.Output)
				}
			}
		})
	}
}

func TestEveryQuestionMeansWhatTheDefinitionSays(t *testing.T) {
	const asking = `
def main():
    for p in POSITIONS:
        print(wins(p), outcome(p), length(p), winning_moves(p), None if MISERE else value(p))
`
	for _, rules := range []string{
		"def moves(n):\n    return range(n)\nPOSITIONS = [0, 5, parts(), parts(3, 4, 6), copies(3, 2), parts(copies(2, 3), 1)]",
		"def moves(n):\n    return [n - t for t in (4, 1, 3, 6)]\nPOSITIONS = [*range(12), parts(5, 9, 2)]",
		"def moves(n):\n    return [parts(n - k - t, k) for t in (1, 2) for k in range((n - t) // 2 + 1)]\nPOSITIONS = [*range(9), parts(4, 5)]",
		"def moves(s):\n    return [s[:i] + '--' + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == '++']\nPOSITIONS = ['', '+++++++', parts('++++', '++-+++')]",
		"ENDS = []\nENDS.append(parts(1, 1))\ndef moves(n):\n    return [n - 1] + ENDS * (n > 2)\nPOSITIONS = [3, 4, parts(5, 3)]",
		"def moves(*a):\n    return [a[:i] + a[i + 1:] for i in range(len(a)) if a[i] <= len(a)]\nPOSITIONS = [(), [1], (1, 2), range(5), parts((2, 1, 9), [1, 1])]",
		"def moves(a):\n    return [a[1:], a[:-2]] if a else []\nPOSITIONS = [[7], [1, 2], (1, 'a', None), [[1], [2, 3], (), 4]]",
		"def start(n):\n    return parts(n, (n + 1) // 2)\ndef moves(n):\n    return [n - 1, n - 2]\nPOSITIONS = [4, 7, parts(2, state(5)), state(4)]",
		"def legal(a, b):\n    return a >= b\ndef moves(a, b):\n    yield a - 2, b\n    yield a, b - 1\nPOSITIONS = [(7, 2), parts((4, 4), [5, 1])]",
		"def moves(n, free):\n    return [(n - 1, free)] + ([(n, False)] if free is True and n else [])\nPOSITIONS = [(3, True), (4, True), (4, False)]",
	} {
		for _, misere := range []string{"False", "True"} {
			text := "MISERE = " + misere + "\n" + rules + asking
			path := filepath.Join(t.TempDir(), "a.py")
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			want, err := exec.CommandContext(t.Context(), gametest.Program(t, "python3"), "testdata/brute.py", path).CombinedOutput()
			if got, errGot := output(t, text, ""); got != string(want) || errors.Join(err, errGot) != nil {
				t.Errorf("%s\ngot\n%s(%v), want\n%s(%v)", text, got, errGot, want, err)
			}
		}
	}
}

func TestRandomProgramsPrintWhatTheDefinitionSays(t *testing.T) {
	count := "60"
	if gametest.Long() {
		count = "600"
	}
	data, err := exec.CommandContext(t.Context(), gametest.Program(t, "python3"), "testdata/programs.py", "0", count).Output()
	var programs []struct{ Text, Output string }
	if err := errors.Join(err, json.Unmarshal(data, &programs)); err != nil || len(programs) == 0 {
		t.Fatalf("%d programs: %v", len(programs), err)
	}
	for _, p := range programs {
		if got, err := output(t, p.Text, ""); got != p.Output || err != nil {
			t.Errorf("%s\ngot\n%s(%v), want\n%s", p.Text, got, err, p.Output)
		}
	}
}
