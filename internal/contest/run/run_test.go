package run

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

func load(t *testing.T, text string) (*Runner, *rule.Game, error) {
	t.Helper()
	env := game.NewEnv()
	g, err := rule.Load(t.Context(), rule.Source{Name: "a.py", Text: text}, rule.Config{Budget: env.Memory})
	r := &Runner{Engine: engine.New(env, engine.Options{}), Timeout: 5 * time.Minute}
	t.Cleanup(func() { r.Engine.Close() })
	return r, g, err
}

func output(t *testing.T, text, input string) (string, error) {
	t.Helper()
	r, g, err := load(t, text)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	_, err = r.Run(t.Context(), g, strings.NewReader(input), &out)
	return out.String(), err
}

const takeOne = "def moves(n):\n    return [n - 1]\n"

func TestMainRunsOnceHoweverTheFileEnds(t *testing.T) {
	const main = "import sys\ndef main():\n    print(wins(int(input())))\n"
	for _, text := range []string{
		main, main + "main()", main + "if __name__ == '__main__':\n    main()", main + "sys.exit(main())",
		main + "for _ in range(1):\n    main()", main + "def go():\n    main()\ngo()",
		"start, legal = int(input()), 1\nprint(wins(start))", "print('Tr', end='')\nprint(str(wins(int(input())))[2:])",
		"print(wins(int(input())))", "import sys\nread = sys.stdin.readline\nout = []\nn = int(read())\nout.append(wins(n))\nprint(*out)",
		"out = []\ndef main():\n    global seen\n    seen = wins(int(input()))\n    out.append(seen)\n    print(*out)",
		"def main():\n    print(wins(int(input())))\n    exit()\nmain()\nmain()",
	} {
		if got, err := output(t, takeOne+text, "3\n4\n"); got != "True\n" || err != nil {
			t.Errorf("%s\ngot %q, %v", text, got, err)
		}
	}
}

func TestAScriptRunsInOrderOrIsRefused(t *testing.T) {
	const rules = "def moves(n):\n    return [n - t for t in T]\n"
	for text, want := range map[string]string{
		"T = [1]\nn = int(input())\nprint(n)\nprint(T, len(T))\nprint(wins(n))\nT.index(1)\nprint(T)":                "2\n[1] 1\nFalse\n[1]\n",
		"M = 10**2\nn = int(input()) % M\nT = [1]\nwhile T[-1] < M: T.append(2 * T[-1])\nprint(wins(n))":             "True\n",
		"T = []\nfor i in range(1, 3): T.append(i)\nfor i in range(int(input()) + 2): print(int(wins(i)), end='')":   "0110",
		"T = [1]\nseen, total = [0] * 3, 0\nseen[1] = int(input())\nfor t in T: total += seen[t]\nprint(total)":      "2\n",
		"T = [1]\nn = int(input())\ndef show():\n    print(n, T)\nshow()":                                            "2 [1]\n",
		"def main():\n    print(wins(int(input())))\nif __name__ == '__main__':\n    main()\nT = [1]\nMISERE = True": "True\n",
		"S = []\nS.append(int(input()))\nT = sorted(S)\nprint(wins(2))":                                              "the rules read T",
		"S = []\nadd = S.append\nadd(int(input()))\nT = sorted(S)\nprint(wins(2))":                                   "the rules read T",
		"N = 1\ndef read():\n    global N\n    N = int(input())\nread()\nT = [N]\nprint(wins(2))":                    "the rules read T",
		"T = [1]\nprint(wins(2))\nT = [2]\nprint(wins(2))":                                                           "the rules read T",
		"T = [1]\nprint(wins(2))\nT.append(2)\nprint(wins(2))":                                                       "frozen",
		"T = [1]\nprint(wins(2))\nMISERE = True\nprint(wins(2))":                                                     "the rules read MISERE",
		"T = [1]\nprint(wins(2))\n" + rules + "print(wins(2))":                                                       "a function of the rules",
		"T = [1]\ndef main():\n    print(wins(2))\nmain()\nT = [2]\nmain()":                                          "the rules read T",
	} {
		got, err := output(t, rules+text, "2\n")
		if refused := errors.Is(err, game.ErrBadInput) && strings.Contains(err.Error(), want); !refused && (err != nil || got != want) {
			t.Errorf("%s\ngot %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestKeywordsSetParamsByTheirContents(t *testing.T) {
	const text = `S = param("s", [1])
S.append(100)
def moves(n):
    return [n - t for t in S]
def main():
    s = [1]
    for t in (2, 3):
        print(value(7, s=s), value(7))
        s.append(t)
    print(value(7, s=s), s)`
	if got, err := output(t, text, ""); got != "1 1\n1 1\n3 [1, 2, 3]\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestALargeParamIsReadAgainAfterAnyChange(t *testing.T) {
	const text = `from collections import Counter, defaultdict, deque
from heapq import heappush
P = param("p", 0)
def total(x):
    if isinstance(x, int):
        return x
    members = [*x.keys(), *x.values()] if isinstance(x, dict) else x
    return 1 + sum(i * total(m) for i, m in enumerate(members, 1))
def moves(n):
    return [0] if n == total(P) else []
def main():
    x = MAKE
    p = ([0] * 200, [x])
    def seen(_=0):
        assert wins(total(p), p=p), x
        return 1
    seen()
    CHANGE
    seen()`
	for made, changes := range map[string][]string{
		"[3, 1, 2]": {"x.append(5)", "x.append(2), x.append(seen())", "x[0] = 9", "x += [1]", "x *= 2", "x.extend(seen() for _ in 'ab')", "x.sort()", "x.pop()", "x.reverse()",
			"x[::2] = (seen() for _ in 'ab')", "del x[0]", "heappush(x, 0)", "x.insert(0, 4)", "x.remove(1)", "x.clear()"},
		"{1, 2}":            {"x.add(5)", "x |= {7}", "x &= {2}", "x.update(seen() + k for k in (4, 5))", "x.discard(1)", "x.pop()"},
		"{1: 2}":            {"x[1] = 5", "x[1] += 1", "x.update((k, seen()) for k in (4, 5))", "x.setdefault(3, 3)", "x.pop(1)", "x |= {2: 2}"},
		"defaultdict(list)": {"x[4]", "x[4].append(1)"},
		"Counter([1])":      {"x[1] += 1", "x.update(seen() for _ in 'ab')"},
		"deque([1, 2])":     {"x.append(seen())", "x.rotate()", "x.extend(seen() for _ in 'ab')", "x.popleft()"},
	} {
		for _, change := range changes {
			if _, err := output(t, strings.NewReplacer("MAKE", made, "CHANGE", change).Replace(text), ""); err != nil {
				t.Errorf("%s of %s: %v", change, made, err)
			}
		}
	}
}

func TestWhatIsLearnedUnderOneSetOfParamsIsKept(t *testing.T) {
	var printed strings.Builder
	const text = "K = param('k', 1)\ndef moves(s):\n    print(K, s)\n    return [s[K:]] if s else []\ndef main():\n    for k in (1, 2, 1, 2):\n        wins('abcd', k=k)"
	g, err := rule.Load(t.Context(), rule.Source{Name: "a.py", Text: text}, rule.Config{Print: &printed})
	if err == nil {
		_, err = (&Runner{Engine: engine.New(game.NewEnv(), engine.Options{})}).Run(t.Context(), g, strings.NewReader(""), &printed)
	}
	if lines := strings.Count(printed.String(), "\n"); lines != 5+3 || err != nil {
		t.Errorf("moves was called on\n%s(%v)", printed.String(), err)
	}
}

func TestAQuestionAboutTheWinnerStopsAtALosingOption(t *testing.T) {
	const text = "def moves(s):\n    if s == 'trap':\n        fail('too far')\n    return ['', 'trap'] if s else []\ndef main():\n    print(wins('go'))"
	if got, err := output(t, text, ""); got != "True\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCopiesOfAnyNumberAreNotListed(t *testing.T) {
	text := "def start(k, n):\n    return copies(k, n)\n" + takeOne + "def main():\n    print(value((10**30 + 1, 3)), wins((10**30, 3)))"
	if got, err := output(t, text, ""); got != "1 False\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaultsNameTheLineAndKeepTheOutput(t *testing.T) {
	const ring = "def moves(n):\n    return [(n + 1) % 3]\n"
	for _, c := range []struct {
		rules, line string
		kind        error
		says        string
	}{
		{takeOne, "input()", game.ErrBadInput, "EOFError"},
		{"import sys\ndef moves(n): return []\n", "int(sys.stdin.readline())", game.ErrBadInput, "input may be shorter"},
		{"import sys\ndef moves(n): return []\n", "sys.stdin.read().split()[0]", game.ErrBadInput, "too short"},
		{takeOne, "wins(3, 5)", game.ErrBadInput, "wins(parts(a, b))"},
		{takeOne, "wins([3, 5])", game.ErrBadInput, "parts(*heaps)"},
		{takeOne, "wins(parts(n for n in (3, 5)))", game.ErrBadInput, "parts(*("},
		{takeOne, "wins(1.5)", game.ErrBadInput, "1.5 is no position"},
		{takeOne, "wins(len)", game.ErrBadInput, "is no position"},
		{takeOne, "wins((3, -1))", game.ErrBadInput, "negative"},
		{takeOne, "wins(3, k=2)", game.ErrBadInput, `no parameter "k"`},
		{takeOne, "wins('ab')", game.ErrBadInput, "a.py:2:"},
		{takeOne, "try: wins('ab')\n    except Exception: pass", game.ErrBadInput, "in wins('ab')"},
		{ring, "wins(0)", game.ErrBadInput, "call outcome"},
		{ring, "length(0)", game.ErrBadInput, "draw"},
		{ring, "value(0)", game.ErrOutOfReach, "circle"},
		{"MISERE = True\ndef moves(n): return []\n", "value(0)", game.ErrBadInput, "misère"},
		{"G = []\ndef moves(n): return G\n", "G.append(0)", game.ErrBadInput, "param"},
		{"G = []\ndef moves(n, g=G): return g\n", "G.append(0)", game.ErrBadInput, "param"},
		{"G = []\nmoves = (lambda g: lambda n: g)(G)\n", "G.append(0)", game.ErrBadInput, "param"},
		{"G = [[]]\ndef moves(n): return G[0]\n", "G[0] += [1]", game.ErrBadInput, "param"},
		{"def moves(n):\n    return [n + 1, n * n + 2] if n.bit_length() < 10**5 else moves(n)\n", "wins(2**10**5)", game.ErrOutOfReach, "in wins("},
	} {
		got, err := output(t, c.rules+"def main():\n    print('so far')\n    "+c.line, "")
		if got != "so far\n" || !errors.Is(err, c.kind) || !strings.HasPrefix(fmt.Sprint(err), "a.py:5:") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %q, %v", c.line, got, err)
		}
	}
	for text, want := range map[string]string{
		takeOne: "no function main",
		"K = 1\ndef moves(n):\n    return [n - K]\ndef main():\n    global K\n    K = 2":                                                          "a.py:6:5: the rules read K",
		"K = int(input())\ndef moves(n):\n    return [n - K]":                                                                                     "a.py:1:1: the rules read K",
		"K = 1\ndef get(k=0):\n    global K\n    if k: K = k\n    return K\ndef moves(n):\n    return [n - get()]\ndef main():\n    wins(get(2))": "a.py:9:5: the rules read K",
		takeOne + "for moves in input(): pass":                                                                                                    "another name",
		"def moves(n):\n    return [wins(0)]\ndef main():\n    wins(1)":                                                                           "only main can call wins",
	} {
		if _, err := output(t, text, "1"); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestMainsOwnWorkHasTheTimeout(t *testing.T) {
	r, g, err := load(t, takeOne+"import sys\ndef main():\n    while True:\n        sys.stdin.readline()")
	if err != nil {
		t.Fatal(err)
	}
	r.Timeout = 30 * time.Millisecond
	if _, err := r.Run(t.Context(), g, strings.NewReader("1\n"), &strings.Builder{}); !errors.Is(err, game.MoreTime) {
		t.Errorf("got %v", err)
	}
}

func TestASampleGivesItsQuestions(t *testing.T) {
	// The second program fails on answers that are made up.
	for _, check := range []string{"pass", "assert winning_moves(state(1))"} {
		r, g, err := load(t, "K = param('k', 1)\ndef start(n):\n    return parts(n, 2 * n)\n"+takeOne+"def main():\n    wins(int(input()), k=3)\n    "+check)
		if err != nil {
			t.Fatal(err)
		}
		questions, err := r.Collect(t.Context(), g, []byte("5\n"))
		if err != nil || len(questions) == 0 || questions[0].String() != "wins(5, k=3)" || questions[0].Line != 7 {
			t.Fatalf("got %v, %v", questions, err)
		}
		if position, err := Open(t.Context(), questions[0]); err != nil || len(position) != 2 || position[1].Part.String() != "10" {
			t.Errorf("got %v, %v", position, err)
		}
	}
}
