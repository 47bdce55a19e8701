package emit

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/rule"
)

// contest has the problems, their judges and brute.py, which defines what they mean.
const contest = "../run/testdata/"

func writeProblem(t *testing.T, source rule.Source, sample string, options engine.Options) (*Program, error) {
	t.Helper()
	env := game.NewEnv()
	source.Name = "a.py"
	file, err := rule.Load(t.Context(), source, rule.Config{Budget: env.Memory})
	if err != nil {
		t.Fatal(err)
	}
	r := &run.Runner{Engine: engine.New(env, options), Timeout: 5 * time.Minute}
	defer r.Engine.Close()
	return WriteProblem(t.Context(), r, file, []byte(sample), nil)
}

// emitted returns a program, and the function that runs it.
func emitted(t *testing.T, text, sample string, options engine.Options) (*Program, func(input string) string) {
	t.Helper()
	p, err := writeProblem(t, rule.Source{Text: text}, sample, options)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	command := compile(t, p)
	return p, func(input string) string {
		stdout, stderr, ok := execute(t, command, input)
		if !ok {
			return stdout + "FAILS " + stderr[strings.LastIndex(strings.TrimSpace(stderr), "\n")+1:]
		}
		return stdout
	}
}

func python(t *testing.T, input string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), gametest.Program(t, "python3"), append([]string{"-B"}, args...)...)
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return string(output)
}

// definition returns what brute.py makes a file print.
func definition(t *testing.T, text, input string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.py")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return python(t, input, contest+"brute.py", path)
}

// The judges' known solutions give the expected output. They are model-labelled.
func TestProblemsPassTheirJudgesLargeInputs(t *testing.T) {
	const usual = 2
	for i, c := range []struct{ name, mentions string }{
		{"cf1382b-sequential-nim", "so_far"},
		{"poj2960-s-nim", "take_value"},

		{"lc294-flip-game-2", "run += 1"},
		{"agc017d-game-on-tree", "read_tree("},
		{"abc206f-interval-game-2", "by_interaction"},
		{"abc278f-shiritori", "searches the rules"},
		{"luogu1247-matches", "NIM = True"},
		{"cses2207-grundys-game", "unpack("},
		{"cf1373b-01-game", "ALPHABET"},
	} {
		if i >= usual && !gametest.Long() {
			break
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			text, _ := os.ReadFile(contest + "problems/" + c.name + ".py")
			judge := contest + "judges/" + c.name + ".py"
			sample := python(t, "", judge, "gen", "large", "0")
			p, output := emitted(t, string(text), sample, engine.Options{Conjecture: true})
			if !strings.Contains(p.Source, c.mentions) || !strings.Contains(p.Source, string(text)) {
				t.Errorf("the program lacks %s, or the user's file\n%.1000s", c.mentions, p.Source)
			}
			for _, input := range []string{sample, python(t, "", judge, "gen", "small", "1")} {
				if got, want := output(input), python(t, input, judge, "solve"); got != want {
					t.Errorf("got %.200q, want %.200q", got, want)
				}
			}
		})
	}
}

func TestRandomProblemsPrintWhatTheDefinitionSays(t *testing.T) {
	count := map[bool]string{false: "12", true: "200"}[gametest.Long()]
	var programs []struct{ Text, Output string }
	if err := json.Unmarshal([]byte(python(t, "", contest+"programs.py", "0", count)), &programs); err != nil || len(programs) == 0 {
		t.Fatalf("%d programs: %v", len(programs), err)
	}
	for _, p := range programs {
		if _, output := emitted(t, p.Text, "", engine.Options{}); output("") != p.Output {
			t.Errorf("%s\ngot\n%s\nwant\n%s", p.Text, output(""), p.Output)
		}
	}
}

// asking is a main that puts a question about the words of each line.
const asking = `
import sys
def number(word):
    return None if word == "-" else int(word) if word.isdigit() else word
def main():
    for line in sys.stdin:
        words = [number(word) for word in line.split()]
        print(%s)
`

func TestWhatTheSampleDidNotShowIsStillRight(t *testing.T) {
	const long = "1000000000"
	for name, c := range map[string]struct{ rules, question, sample, mentions, others string }{
		"other members": {"def moves(a):\n    return [(x,) + a[1:] for x in range(1, a[0] or 3)] * (a[0] != 0) + [a[1:]] if a else []", "wins(words)",
			"1 1 " + long + " 7 7 3 1 1 2", "conjectured", "0 2 2\n\n1 0\n0 0 0 5\n2 1"},
		"other letters": {"def moves(s):\n    return [s[:i] + '--' + s[i + 2:] for i in range(len(s)) if s[i:i + 2] in ('++', '+x')]", "value(words[0])",
			strings.Repeat("+", 9000) + "-++", "at_letter", "++++-++\n+x+x-+++x+\nxx\n+y++"},
		"other params": {"K = param('k', 2)\ndef moves(n):\n    return [n - 1, n - K]", "wins(words[0], k=words[1]) if words[1] else wins(words[0])",
			long + " 0", "period 3", "7 0\n7 3\n9 4\n10 4\n9 0\n12 5"},
		"larger than the table": {"def moves(a, b):\n    return [(a - t * t, b + t % 2) for t in range(1, a + 1)] + [(a, b - 3)]", "wins(words)",
			"7 9", "for numbers up to 100", "100 100\n101 5\n3 104"},
		"a sum where one part was asked": {"def moves(n):\n    return [n - t * t for t in range(1, n + 1)]", "wins(parts(*words))", "9000", "take_outcome", "20 22\n7\n9 4 30"},
		"misère sums":                    {"MISERE = True\ndef moves(n):\n    return [n - 1, n - 3, n - 4]", "wins(parts(*words)), winning_moves(parts(*words))", long + " 5", "TAME = True", "1 1 1\n0\n4 5 6\n1 3\n8"},
		"a misère quotient": {"MISERE = True\ndef moves(n):\n    return [parts(k, n - t - k) for t in (1, 2) for k in range(n - t + 1)]", "wins(parts(*words)), winning_moves(parts(*words))",
			"900 800 77", "by_quotient", "1 1 1\n0\n4 5 2\n9\n\n5 5"},
		"a misère list of takes": {"MISERE = True\nS = param('s', [])\ndef moves(n):\n    return [n - s for s in S]", "wins(words[0], s=words[1:])", "50000 2 7", "take_outcome", "1 2 7\n0 3\n40 2 7\n41 9 4 4\n5"},
		"takes that do not rise": {"S = param('s', [])\ndef moves(n):\n    for s in S:\n        if s > n:\n            break\n        yield n - s", "value(words[0], s=words[1:])",
			"50000 2 7", "TAKES_MUST_RISE = True", "6 7 2\n8 7 2\n13 7 2\n13 2 7"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := c.rules + fmt.Sprintf(asking, c.question)
			p, output := emitted(t, text, c.sample, engine.Options{Conjecture: c.mentions == "conjectured"})
			if !strings.Contains(p.Source, c.mentions) {
				t.Errorf("the program lacks %s\n%.1000s", c.mentions, p.Source)
			}
			if got, want := output(c.others), definition(t, text, c.others); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if got := output(c.sample); strings.Contains(got, "FAILS") {
				t.Errorf("on the sample: %s", got)
			}
		})
	}
}

func TestProblemsMeanWhatTheyDoToRun(t *testing.T) {
	const takeOne, ring = "def moves(n):\n    return [n - 1]\n", "def moves(n):\n    return [[], [0], [3], [2], [2, 0], [2]][n]\n"
	for _, c := range []struct{ text, want string }{
		{takeOne + "def main():\n    print(wins(int(input())))\nif __name__ == '__main__':\n    main()", "True\n"},
		{takeOne + "print('so', end=' ')\nn = int(input())\nprint(wins(n))", "so True\n"},
		{"print('top')\ndef moves(s):\n    print('rule')\n    return [s[1:] for _ in s.elems()]\ndef main():\n    print(wins(input()))", "True\n"},
		{"K = param('k', 1)\ndef moves(n):\n    return [n - K]\nn = int(input())\nprint(wins(n), wins(n, k=5))", "True False\n"},
		{"sum = len = count = type = 5\n" + takeOne + "def main():\n    print(wins(parts(sum, len)), '先手 \\\\ \"@0\"', '''a''', \"\"\"b\"\"\")", "False 先手 \\ \"@0\" a b\n"},
		{takeOne + "def main():\n    print(value(copies(10**30 + 1, 3)), wins(parts(*[3] * 1000)), popcount(7), gcd(4, 6), divisors(12), powers(3, 9), is_prime(2**61 - 1))",
			"1 False 3 2 [1, 2, 3, 4, 6, 12] [1, 3, 9] True\n"},
		{"S = param('s', [])\ndef moves(n):\n    return [n - s for s in S]\ndef main():\n    print([value(10**18 + i, s=[4, 1, 3]) for i in range(7)])", "[1, 0, 1, 2, 3, 2, 0]\n"},
		{"STEP = [0, 1, 2, 2]\ndef moves(n):\n    return [n - STEP[n]] if n else []\ndef main():\n    print(wins(int(input())))", "False\n"},
		{"def moves(s):\n    return [s[1:], s[2:][::-1]] if s else []\ndef main():\n    print(wins(copies(10**30 + 1, input())))", "True\n"},
		{ring + "def main():\n    print([outcome(n) for n in range(6)], length(4), winning_moves(4), outcome(parts(1, 2)))", "['lose', 'win', 'draw', 'draw', 'win', 'draw'] 1 [(0, [0])] draw\n"},
		{ring + "def main():\n    print(wins(int(input()) % 2))\n    if input() == 'b':\n        wins(2)", "True\nFAILS ValueError: the position is a draw; call outcome\n"},
		{takeOne + "def main():\n    input()\n    wins(1 if input() == 'a' else -1)", "FAILS ValueError: no such position\n"},
	} {
		if _, output := emitted(t, c.text, "3\na\n", engine.Options{}); output("\ufeff3\r\nb\r\n") != c.want {
			t.Errorf("%s\ngot %q, want %q", c.text, output("3\nb\n"), c.want)
		}
	}
}

func TestFlagsGoIntoAProblem(t *testing.T) {
	source := rule.Source{Text: "S = param('s', [1])\ndef moves(n):\n    return [n - s for s in S]\ndef main():\n    print(S, wins(int(input())))", Params: map[string]string{"s": "[2, 1e1]"}}
	p, err := writeProblem(t, source, "5", engine.Options{Misere: true})
	if err != nil {
		t.Fatal(err)
	}
	if got, stderr, _ := execute(t, compile(t, p), "1"); got != "[2, 10] True\n" {
		t.Errorf("got %q %s", got, stderr)
	}
}

func TestAProblemThatCannotBeServedIsRefused(t *testing.T) {
	const main = "def main():\n    print(wins(list(map(int, input().split()))))"
	const rules = "def moves(a):\n    return [(x,) + a[1:] for x in range(a[0] // 2, a[0])] + [a[1:], a[:-2]] if a else []\n"
	for _, c := range []struct {
		sample string
		kind   error
		says   string
	}{
		{"", game.ErrBadInput, "EOFError"},
		{"1 x", game.ErrBadInput, "a.py:4"},
		{"1000000000000 5 5", game.Conjecture, "a.py:4: wins((1000000000000,5,5)) is too large"},
	} {
		if errors.Is(c.kind, game.Conjecture) && !gametest.Long() {
			continue
		}
		if _, err := writeProblem(t, rule.Source{Text: rules + main}, c.sample, engine.Options{}); !errors.Is(err, c.kind) || !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%q: got %v, want %v that says %q", c.sample, err, c.kind, c.says)
		}
	}
}
