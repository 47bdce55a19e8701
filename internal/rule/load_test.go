package rule

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

func returning(expression string) string { return "def moves(n):\n    return " + expression + "\n" }

func TestFaultsNameTheLineThePositionAndTheHabit(t *testing.T) {
	for text, want := range map[string][]string{
		"def moves(n)\n    return []":                                    {"rule.py:1", "colon"},
		"def move(n):\n    return []":                                    {"rule.py:1", "no function moves"},
		"\nmoves = 3":                                                    {"rule.py:2", "must be a function"},
		"def moves():\n    return []":                                    {"rule.py:1", "must be a function"},
		"MISERE = 1\n" + returning("[]"):                                 {"rule.py:1", "True or False"},
		"X = 1 // 0\n" + returning("[]"):                                 {"rule.py:1:", "ZeroDivisionError"},
		"import os\n" + returning("[]"):                                  {"rule.py:1", "os"},
		"class A: pass\n" + returning("[]"):                              {"rule.py:1", "class"},
		"SEEN = []\n" + returning("[SEEN.append(n)]"):                    {"rule.py:3", "frozen", "param"},
		"TAKES = map(int, '12')\n" + returning("[n - t for t in TAKES]"): {"rule.py:3", "use it up"},
		"def moves(n):\n    if n > 9:\n        return []":                {"rule.py:1: in moves(5)", "returned None"},
		"def legal(a, b):\n    pass\n" + returning("[0]"):                {"rule.py:", "legal"},
		"misère = True\n" + returning("[]"):                              {"rule.py:1", "MISERE"},
		returning("[]") + "def Legal(n):\n    return n":                  {"rule.py:3", "legal"},
		returning("[open('file')]"):                                      {"rule.py:2", "open"},
		returning("[n // (n - 5)]"):                                      {"rule.py:2:", "in moves(5)", "by zero"},
		returning("n - 1"):                                               {"rule.py:2: in moves(5)", "expected a list"},
		returning("parts(1, 2)"):                                         {"rule.py:2: in moves(5)", "expected a list"},
		returning("[n / 2]"):                                             {"rule.py:2: in moves(5)", "2.5 is no position"},
		returning("[(1, moves)]"):                                        {"rule.py:2: in moves(5)", "is no position"},
		returning("[{1: 2}]"):                                            {"rule.py:2: in moves(5)", "is no position"},
		"def moves(n):\n    yield 1\n    yield n / 2\n    yield 3":       {"rule.py:3: in moves(5)", "2.5"},
		returning("[0] if (n,) == [n] else []"):                          {"rule.py:2", "tuple", "list"},
		returning("[n[1:]]"):                                             {"rule.py:2", "table, count and plot need numbers"},
		returning("powers(1, n)"):                                        {"rule.py:2", "at least 2"},
		returning("[param('k', 1)]"):                                     {"rule.py:2", "top level"},
		returning("[[1, 2][n]]"):                                         {"rule.py:2", "out of range"},
		returning(strings.Repeat("[", 5000)):                             {"rule.py:2"},
		returning("[]") + strings.Repeat("#", MaxSize):                   {"larger than 256 KiB"},
		returning("[n - 1] if n else fail('no')") + "\x00":               {"rule.py:3"},
		returning("[0] if n != 5 else fail('out of', n, '\\x1b')"):       {"rule.py:2", `fail: out of 5 \x1b`},
	} {
		g, err := Load(t.Context(), Source{Name: "rule.py", Text: text}, Config{})
		if err == nil {
			_, err = optionsOf(t.Context(), g, game.PartOf(5))
		}
		if !errors.Is(err, game.ErrBadInput) || errors.Is(err, game.ErrNoPosition) ||
			slices.ContainsFunc(want, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
			t.Errorf("%.200s\ngot %v, want %q", text, err, want)
		}
	}
}

func TestAWrongOptionNamesTheReturnThatGaveIt(t *testing.T) {
	const text = `K = param("k", 0)
def half(n):
    return n / 2
def moves(n):
    print(n)
    if n == K:
        return [half(n)]
    while n == 2:
        return
    if n == 3:
        return (
            moves(1))
    half(n)`
	for n, line := range map[int64]int{1: 7, 2: 9, 3: 11, 4: 4} {
		var printed strings.Builder
		_, err := optionsOf(t.Context(), load(t, text, Config{Print: &printed}, "k=1"), game.PartOf(n))
		if fault := (*Error)(nil); !errors.As(err, &fault) || fault.Line != line || strings.Count(printed.String(), game.PartOf(n).String()) != 1 {
			t.Errorf("at %d: got %v, want line %d; it printed %q", n, err, line, printed.String())
		}
	}
}

func TestComparingLikeWithLikeAndUsedNamesAreNoSlips(t *testing.T) {
	const text = "misere = 2\n" + "def moves(n):\n    return [k for k in range(n) if is_prime(k) != (k % misere == 0) and abs(k) != 3 and [k][0] != None]"
	if got, err := optionsOf(t.Context(), load(t, text, Config{}), game.PartOf(10)); err != nil || strings.Join(got, " ") != "0 4 5 6 7 8" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnInterpretedRuleReportsALongConstantAsPastAnyTable(t *testing.T) {
	constants := load(t, returning("[len(str(n))] if n > pow(7, 99999) else []"), Config{}).Info().Constants
	if bits := constants[len(constants)-1].BitLen(); bits != longestConstant+1 {
		t.Errorf("the largest constant has %d bits", bits)
	}
}

func TestParameters(t *testing.T) {
	const text = "K = param('k', 3)\nS = param('s', [1])\ndef moves(n):\n    return [K] + S"
	for _, suffix := range []string{"", untranslatable} {
		for settings, want := range map[string]string{"": "3 1", "k=7 s=[2,1e3]": "7 2 1000", "k=2^70": "1180591620717411303424 1", "k=-1": "1"} {
			got, err := optionsOf(t.Context(), load(t, text+suffix, Config{}, strings.Fields(settings)...), game.PartOf(0))
			if err != nil || strings.Join(got, " ") != want {
				t.Errorf("%s: got %q, %v", settings, got, err)
			}
		}
		for setting, want := range map[string]string{"j=1": `expected "k" or "s"`, "k=": "not JSON", "s=[1,": "not JSON", "k=1.5": "whole number", "k=10^10^10": "not a number"} {
			_, err := Load(t.Context(), sourceOf(text+suffix, setting), Config{})
			if !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v", setting, err)
			}
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := "# Take one.\ndef moves(n):\n    if n:\n        return [n - 1]\n    return []\n"
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "    ", "\t"), strings.ReplaceAll(clean, " ", "\u00a0"), "\n\n" + strings.TrimSpace(clean),
	} {
		g := load(t, text, Config{})
		if take, _ := takeOf(g); take != "take:1" || g.Info().Rules != "Take one." {
			t.Errorf("%q is %q, with rules %q", text, take, g.Info().Rules)
		}
	}
}

func TestLegalAndStartSayWhatIsNoPosition(t *testing.T) {
	for _, suffix := range []string{"", untranslatable} {
		g := load(t, "def legal(n):\n    return n % 2\ndef start(a, b):\n    return a - b\n"+returning("[n - 1, n - 2]")+suffix, Config{})
		_, errOpen := g.Open(t.Context(), game.PartOf(1, 2))
		opened, err := g.Open(t.Context(), game.PartOf(9, 2))
		state := opened.Parts[0]
		options, _ := optionsOf(t.Context(), g, state)
		if err != nil || !slices.Equal(options, []string{"5"}) || g.Check(t.Context(), state) != nil ||
			!errors.Is(errOpen, game.ErrNoPosition) || !errors.Is(g.Check(t.Context(), game.PartOf(4)), game.ErrNoPosition) {
			t.Errorf("got state %s (%v) with options %q; the negative opening gave %v", state, err, options, errOpen)
		}
	}
}

func TestConstantsAreFoldedAndLeaveOutACountOfCopies(t *testing.T) {
	const trillion = 1_000_000_000_000
	for _, suffix := range []string{"", untranslatable} {
		for expression, counts := range map[string]bool{
			"[n - pow(10, 12)]": true, "[n - K * K]": true, "[n - t for t in LIST]": true, "[n >> 40]": true,
			"[0] if n // K == K else []": true, "[0] if n // K // K else []": true, "[0] if isqrt(n) == K else []": true,
			"[copies(K * K, n // 2)]": false,
		} {
			top := "K = param('k', 1)\n"
			if strings.Contains(expression, "LIST") {
				top += "LIST = [pow(K, e) for e in range(3)]\n"
			}
			constants := load(t, top+returning(expression)+suffix, Config{}, "k=1000000").Info().Constants
			if got := constants[len(constants)-1].Cmp(big.NewInt(trillion)) >= 0; got != counts {
				t.Errorf("%s%s: got %d", expression, suffix, constants)
			}
		}
	}
}

func TestTheBoundOnAShiftIsNoConstantOfTheRule(t *testing.T) {
	if constants := load(t, example(t, "once-each-cf768e.py"), Config{}).Info().Constants; constants[len(constants)-1].Int64() != 2 {
		t.Errorf("got %d", constants)
	}
}

func TestSubtractionGamesAreRecognisedAndNearMissesAreNot(t *testing.T) {
	for text, want := range map[string]string{
		returning("[n - 4, n - 1, n - 3]"):                                                                   "take:1,3,4",
		returning("[n - t for t in range(5, min(pow(10, 20), n) + 1)]"):                                      "take:5..100000000000000000000",
		returning("[] if n < 2 else [n - k for k in range(n + 1) if k == 2 or k == 8]"):                      "take:2,8",
		"def moves(n):\n out, t = [], 1\n while t <= n:\n  out.append(n - t)\n  t *= 3\n return out":         "take:powers-of-3",
		"def moves(n):\n out, t = [], 1\n while t * t <= n:\n  out.append(n - t * t)\n  t += 1\n return out": "take:squares",
		returning("[n - t * t for t in range(1, n + 1) if t * t <= n]"):                                      "take:squares",
		returning("[n - t * t for t in range(1, n + 1) if t * t < n]"):                                       "",
		returning("[n - t for t in range(2, min(n, 70) + 1)]"):                                               "take:2..70",
		returning("[n - t for t in range(2, min(n, 70))]"):                                                   "",
		returning("[n - t for t in range(0, 70)]"):                                                           "",
		returning("[n - t for t in range(1, n + 1)]"):                                                        "nim",
		returning("range(n)"):                                                "nim",
		returning("range(max(0, n - 30), n)"):                                "take:1..30",
		returning("[n - 7] + [n - t for t in powers(4, n)]"):                 "take:7,powers-of-4",
		returning("[n - t for t in range(2, n + 1) if is_prime(t)]"):         "take:primes",
		returning("[n - t * t for t in range(1, isqrt(n) + 1)]"):             "take:squares",
		returning("[n - 1] if n != pow(10, 12) else []"):                     "",
		returning("[] if n < 3 else [n - 2]"):                                "",
		returning("[n - 1, n]"):                                              "",
		returning("[n - 1, n + 1]"):                                          "",
		returning("[n - 1, 0]"):                                              "",
		returning("[n - t for t in range(1, n)]"):                            "",
		returning("[n - t for t in range(1, n // 2)]"):                       "",
		returning("[n - t for t in powers(2, n - 1)]"):                       "",
		returning("[n - t for t in powers(2, n) if t != 1024]"):              "",
		returning("[n - t for t in range(3, n + 1) if is_prime(t)]"):         "",
		returning("[n - t * t for t in range(1, isqrt(n))]"):                 "",
		returning("[copies(2, n - 1)]"):                                      "",
		returning("[]"):                                                      "",
		"def legal(n):\n    return n < pow(10, 12)\n" + returning("[n - 1]"): "",
		"def legal(n):\n    return n > 0\n" + returning("[n - 1]"):           "",
		"def start(n):\n    return n + 1\n" + returning("[n - 1]"):           "",
	} {
		if got, ok := takeOf(load(t, text, Config{})); got != want || ok != (want != "") {
			t.Errorf("%sgot %q, want %q", text, got, want)
		}
	}
}

func TestOptionsMayBeListedWhileOthersAre(t *testing.T) {
	for _, suffix := range []string{"", untranslatable} {
		g := load(t, "def moves(a, b):\n    for k in range(a):\n        yield k, b + k"+suffix, Config{})
		var paths func(p game.Part) int
		paths = func(p game.Part) int {
			count := 1
			if err := g.Options(t.Context(), p, func(o game.Option) bool { count += paths(o.Parts[0]); return true }); err != nil {
				t.Fatal(err)
			}
			return count
		}
		if got := paths(game.PartOf(9, 0)); got != 1<<9 {
			t.Errorf("got %d paths", got)
		}
	}
}

// takeOf returns the notation of the built-in game that a rule turns out to be.
func takeOf(g *Game) (string, bool) {
	switch takes := g.Takes(); {
	case takes == nil:
		return "", false
	case takes.Any:
		return "nim", true
	default:
		return "take:" + takes.Set.String(), true
	}
}
