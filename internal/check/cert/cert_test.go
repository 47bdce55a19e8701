package cert

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/notation"
)

func parseGame(t testing.TB, text string) game.Game {
	t.Helper()
	g, err := new(notation.Parser).Game(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// issue returns the certificate of a question such as "kayles --outcomes", or
// nil if the game's own solver proves nothing by heap to.
func issue(t testing.TB, question string, to int64) *Certificate {
	t.Helper()
	words := strings.Fields(question)
	g, play, of := parseGame(t, words[0]), game.Normal, game.Values
	if slices.Contains(words, "--misere") {
		play = game.Misere
	}
	if slices.Contains(words, "--outcomes") {
		of = game.Outcomes
	}
	finder, ok := g.(game.Specialist).Solver(game.NewEnv(), play).(game.Finder)
	if !ok {
		return nil
	}
	pattern, err := finder.Find(t.Context(), of, to)
	if errors.Is(err, game.ErrOutOfReach) {
		return nil
	} else if err != nil {
		t.Fatal(err)
	}
	c, err := New(g, play, pattern, func() (game.Pattern, error) { return finder.Find(t.Context(), game.Values, to) })
	if err != nil {
		t.Fatalf("%s: %v", question, err)
	}
	return c
}

func verifyText(t testing.TB, text []byte) error {
	c, err := Read(bytes.NewReader(text))
	if err != nil {
		return err
	}
	env := game.NewEnv()
	err = Verify(t.Context(), env, c, Games{Builtin: new(notation.Parser).Game})
	if env.Memory.Free() != env.Memory.Limit() {
		t.Errorf("verify keeps %d bytes", env.Memory.Limit()-env.Memory.Free())
	}
	return err
}

// kinds has a question for each kind of proof. Its certificate is in testdata.
var kinds = map[string]string{
	"window":           "take:2,4,7",
	"window-misere":    "take:2,4,7 --misere --outcomes",
	"interval":         "take:3..10^30",
	"interval-misere":  "take:3..7 --misere --outcomes",
	"residues":         "take:powers-of-4",
	"residues-finite":  "take:1,2,10^30",
	"all-but":          "all-but:2,3,7",
	"all-but-outcomes": "all-but:2,3,7 --outcomes",
	"octal":            "kayles",
	"octal-outcomes":   "0.07 --outcomes",
	"octal-misere":     "0.0330003 --misere",
	"hexadecimal":      "0.b",
	"saltus":           "0.8",
	"lasker":           "laskers-nim",
	"nim":              "nim",
	"ratio":            "ratio:3 --outcomes",
	"wythoff":          "wythoff --outcomes",
	"euclid":           "euclid",
	"moore":            "moore:2 --outcomes",
	"staircase":        "staircase",
	"mock-turtles":     "mock-turtles",
	"ruler":            "ruler",
}

func sample(t testing.TB, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "v1", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// A certificate that has been handed out must go on verifying, so the samples
// are never rewritten: a change of wording needs a new version.
func TestVersion1SamplesAndFreshCertificatesVerify(t *testing.T) {
	for name, question := range kinds {
		c := issue(t, question, 0)
		if c == nil {
			t.Errorf("%s is not proved", question)
			continue
		}
		if err := errors.Join(verifyText(t, c.encode()), verifyText(t, sample(t, name))); err != nil {
			t.Errorf("%s: %v", question, err)
		}
	}
}

// variations returns other values of the same JSON type, each with one change.
func variations(value any) (others []any) {
	switch value := value.(type) {
	case bool:
		return []any{!value}
	case float64:
		return []any{value + 1, value - 1}
	case string:
		others = []any{"", value + "0", "values", "outcomes", "periodic", "0", "1000000000000", "10^30"}
		if n, err := strconv.Atoi(value); err == nil {
			others = append(others, fmt.Sprint(n+1), fmt.Sprint(n-1), fmt.Sprint(2*n), fmt.Sprint(n/2))
		}
		for i, r := range value {
			if '0' <= r && r <= '9' && i < 200 {
				others = append(others, value[:i]+string('0'+(r-'0'+1)%10)+value[i+1:])
			}
		}
		return slices.DeleteFunc(others, func(other any) bool { return other == value })
	case []any:
		others = []any{value[:len(value)/2], append(slices.Clone(value), "0")}
		for i := 0; i < len(value); i += 1 + len(value)/8 {
			for _, other := range variations(value[i]) {
				others = append(others, slices.Replace(slices.Clone(value), i, i+1, other))
			}
		}
	case map[string]any:
		for key := range value {
			for _, other := range append(variations(value[key]), nil) {
				changed := maps.Clone(value)
				if changed[key] = other; other == nil {
					delete(changed, key)
				}
				others = append(others, changed)
			}
		}
	}
	return others
}

// alterEveryField changes one thing at a time in a certificate, and returns the
// changed ones that still verify. The caller judges whether their claims hold.
func alterEveryField(t *testing.T, text []byte) (accepted []*Certificate) {
	t.Helper()
	var original map[string]any
	if err := json.Unmarshal(text, &original); err != nil {
		t.Fatal(err)
	}
	for _, changed := range variations(original) {
		text, _ := json.Marshal(changed)
		switch err := verifyText(t, text); {
		case err == nil:
			c, _ := Read(bytes.NewReader(text))
			accepted = append(accepted, c)
		case !errors.Is(err, game.ErrRefuted) && !errors.Is(err, game.ErrBadInput) && !errors.Is(err, game.ErrOutOfReach):
			t.Errorf("%s: an error of no kind: %v", text, err)
		}
	}
	return accepted
}

func TestAnAlteredCertificateIsRejectedUnlessItsClaimHolds(t *testing.T) {
	for name := range kinds {
		for _, c := range alterEveryField(t, sample(t, name)) {
			// The solver must prove the very same claim about the game now named.
			question := c.Game + " --" + c.Of + map[bool]string{true: " --misere"}[c.Misere]
			truth := issue(t, question, 0)
			if truth == nil || truth.Statement != c.Statement || truth.Kind != c.Kind || truth.Repeat != c.Repeat || !slices.Equal(truth.Cells, c.Cells) {
				t.Errorf("%s was accepted:\n%s", name, c.encode())
			}
		}
	}
}

// forge returns a certificate that is consistent with itself and with the first
// heaps of the game, and claims the given repeat.
func forge(t *testing.T, notation string, play game.Play, shape form.Periodic, p proof) []byte {
	brute := gametest.NewBrute(t, parseGame(t, notation), play)
	for n := range shape.Preperiod + shape.Period {
		shape.Cells = append(shape.Cells, game.Cell(brute.Value(game.PartOf(n))))
	}
	c := &Certificate{Format: Format, Version: Version, Game: notation, Misere: play == game.Misere, Of: "values"}
	c.setPeriodic(shape)
	c.setProof(p)
	return c.encode()
}

func TestNearMissesAreRefutedWithTheReason(t *testing.T) {
	const guySmith = "the Guy–Smith theorem"
	for _, c := range []struct {
		game                      string
		play                      game.Play
		preperiod, period, saltus int64
		proof                     proof
		want                      string
	}{
		{"take:1,3,4", game.Normal, 0, 14, 0, proof{byWindow, 18}, "7 is one too"},
		{"take:1,3,4", game.Normal, 1, 7, 0, proof{byWindow, 12}, "preperiod 1 is not the least"},
		{"take:1,3,4", game.Normal, 0, 2, 0, proof{byWindow, 6}, "G(2) = 0 but G(4) = 2"},
		{"take:1,3,4", game.Normal, 0, 2, 0, proof{byResidues, 4}, "does not meet the conditions"},
		{"take:2,4,7", game.Normal, 7, 3, 0, proof{byWindow, 17}, "G(7) = 3 but G(10) = 2"},
		{"take:1,3,10^30", game.Normal, 0, 2, 0, proof{byResidues, 100}, "does not meet the conditions"},
		{"take:squares", game.Normal, 0, 5, 0, proof{byResidues, 25}, "does not meet the conditions"},
		{"take:squares", game.Normal, 0, 5, 0, proof{byResidues, 26}, "G(20) = 0 but G(25) = 3"},
		{"take:squares", game.Normal, 0, 5, 0, proof{byWindow, 5}, "does not meet the conditions"},
		{"take:7,powers-of-4", game.Normal, 27, 3, 0, proof{byResidues, 43}, "the claim"},
		{"take:2..5", game.Normal, 0, 8, 0, proof{byWindow, 13}, "heap 8 loses but heap 16 wins"},
		{"all-but:1", game.Misere, 0, 4, 1, proof{byAllBut, 6}, "G(2) = 0 but G(6) = 3"},
		{"0.77", game.Normal, 70, 12, 0, proof{guySmith, 166}, "G(70) = 6 but G(82) = 2"},
		{"0.77", game.Normal, 71, 24, 0, proof{guySmith, 192}, "12 is one too"},
		{"0.77", game.Normal, 71, 12, 0, proof{guySmith, 100}, `"heaps" is "100"`},
		{"0.7", game.Normal, 0, 2, 0, proof{guySmith, 7}, ""},
		{"0.4", game.Normal, 0, 1, 0, proof{guySmith, 5}, "G(2) = 0 but G(3) = 1"},
		{"0.[3]", game.Normal, 0, 1, 1, proof{guySmith, 5}, "no theorem"},
	} {
		text := forge(t, c.game, c.play, form.Periodic{Preperiod: c.preperiod, Period: c.period, Saltus: c.saltus}, c.proof)
		if c.want == "" { // a true claim, to show that the forgeries fail for their reasons alone
			if err := verifyText(t, text); err != nil {
				t.Errorf("%v: %v", c, err)
			}
		} else if err := verifyText(t, text); !errors.Is(err, game.ErrRefuted) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestEveryProvedPatternOfRandomGamesVerifies(t *testing.T) {
	random, rounds, proved := rand.New(rand.NewPCG(1, 1)), 40, 0
	if gametest.Long() {
		rounds = 600
	}
	for range rounds {
		a, b, c := 1+random.IntN(12), 1+random.IntN(20), 1+random.IntN(40)
		for _, notation := range []string{
			fmt.Sprintf("take:%d,%d,%d", a, b, c), fmt.Sprintf("take:%d,%d..%d", a, b, b+c), fmt.Sprintf("take:%d..%d", a, a+b-1),
			fmt.Sprintf("take:%d,powers-of-%d", a, b+1), fmt.Sprintf("take:1..%d,primes", a), fmt.Sprintf("take:%d,%d,%de20", a, b, c),
			fmt.Sprintf("all-but:%d,%d,%d", a, b, c), fmt.Sprintf("all-but:1..%d", a),
			fmt.Sprintf("%d.%03o", 4*random.IntN(2), random.IntN(512)), fmt.Sprintf("0.%02x", random.IntN(256)), fmt.Sprintf("0.%05o", random.IntN(1<<15)&0o33333),
		} {
			question := notation + []string{"", " --outcomes"}[random.IntN(2)] + []string{"", "", " --misere"}[random.IntN(3)]
			if c := issue(t, question, 1500); c != nil {
				if proved++; verifyText(t, c.encode()) != nil {
					t.Errorf("%s: %v", question, verifyText(t, c.encode()))
				}
			}
		}
	}
	if proved < 5*rounds {
		t.Errorf("only %d patterns were proved", proved)
	}
}

func TestLongPeriodsVerify(t *testing.T) {
	questions := []string{"take:1000,2001,3001", "0.156"}
	if gametest.Long() {
		questions = append(questions, "take:100,400,1201,1601", "0.16", "0.127")
	}
	for _, question := range questions {
		if err := verifyText(t, issue(t, question, 0).encode()); err != nil {
			t.Errorf("%s: %v", question, err)
		}
	}
}

func TestRecomputedCodesAgreeWithTheirRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	notations := map[string]int{"0.007": 300, "0.127": 300, "0.ff": 90, "4.[3]": 60, "c.1[a7]": 30}
	for range 25 {
		notations[fmt.Sprintf("%d.%04o", 4*random.IntN(2), random.IntN(4096))] = 100
		notations[fmt.Sprintf("%x.%03x", 4*random.IntN(4), random.IntN(4096))] = 30
	}
	for notation, heaps := range notations {
		rules, _ := code.Parse(notation)
		values, err := recomputeCode(t.Context(), game.NewEnv(), rules, game.Normal, heaps)
		if err != nil {
			t.Fatal(err)
		}
		brute := gametest.NewBrute(t, takebreak.New(rules), game.Normal)
		for n := range int64(heaps) {
			if want := brute.Value(game.PartOf(n)); int64(values[n]) != want {
				t.Fatalf("%s at %d: got %d, want %d", notation, n, values[n], want)
			}
		}
	}
}

func TestAConjectureHasNoCertificate(t *testing.T) {
	pattern := conjecture{claim: &game.Claim{Basis: game.Conjectured, Form: form.Periodic{Period: 1}}}
	if _, err := New(parseGame(t, "0.7"), game.Normal, pattern, nil); !errors.Is(err, game.ErrOutOfReach) {
		t.Errorf("got %v", err)
	}
}

type conjecture struct {
	game.Solver
	claim *game.Claim
}

func (c conjecture) Claim() *game.Claim { return c.claim }

func TestMalformedFilesAreBadInput(t *testing.T) {
	good := string(sample(t, "window"))
	edit := func(old, replacement string) string { return strings.Replace(good, old, replacement, 1) }
	for text, want := range map[string]string{
		"":                              "line 1",
		good[:len(good)/2]:              "unexpected end",
		good + good:                     "after top-level value",
		"[]":                            "not a certificate",
		"null":                          "not a certificate",
		`{"game":"nim"}`:                "not a certificate",
		strings.Repeat("[", 1<<20):      "depth",
		strings.Repeat(" ", maxBytes+1): "larger than",

		edit(`"version": 1`, `"version": 3, "new": 0`):                                 "version 3",
		edit(`"of"`, `"note": "", "of"`):                                               `unknown field "note"`,
		edit(`"of"`, `"STATEMENT": "Every heap wins.", "of"`):                          "twice",
		edit(`"of"`, `"x": `+strings.Repeat("[", 99)+strings.Repeat("]", 99)+`, "of"`): "nests",
		edit(`"period": "3"`, `"period": 3`):                                           "line 11",
		edit(`"period": "3"`, `"period": "-3"`):                                        "negative",
		edit(`"period": "3",`, ``):                                                     `"period" is missing`,
		edit(`"values"`, `"heaps"`):                                                    `"of" is`,
		edit(`take:2,4,7`, `take:0`):                                                   `"game"`,
		edit(`take:2,4,7`, `ratio:0`):                                                  `"game"`,
		edit(`take:2,4,7`, `chess`):                                                    `"game"`,
	} {
		if err := verifyText(t, []byte(text)); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s: got %v, want bad input with %q", text, err, want)
		}
	}
	if err := verifyText(t, []byte("\uFEFF"+strings.ReplaceAll(good, "\n", "\r\n"))); err != nil {
		t.Errorf("with a byte order mark and CRLF: %v", err)
	}
}

// docs/certificates.md lists the code that verify trusts. Nothing else of the
// product may be linked into it: no solver's table, no learner and no assembly.
func TestVerifyImportsOnlyTheTrustedCode(t *testing.T) {
	list := exec.CommandContext(t.Context(), gametest.Program(t, "go"), "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.ImportPath}} {{len .SFiles}}{{end}}", ".")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile(filepath.Join(gametest.Root(t), "docs", "certificates.md"))
	if err != nil {
		t.Fatal(err)
	}
	untrusted := []string{"engine", "method/conjecture", "notation", "method/learn", "family/subtract", "family/takebreak", "family/takebreak/table"}
	for line := range strings.Lines(string(output)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), "/internal/")
		name, assembly, _ := strings.Cut(rest, " ")
		if slices.Contains(untrusted, name) || assembly != "0" || !bytes.Contains(manual, []byte("| `internal/"+name+"`")) {
			t.Errorf("verify imports %s, with %s files of assembly; it must be listed, and be no solver or learner", name, assembly)
		}
	}
	if len(output) == 0 {
		t.Error("go list printed nothing")
	}
}
