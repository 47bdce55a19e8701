package locality_test

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/grundy/grundy/internal/check/cert"
	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

func load(t *testing.T, text string) (*rule.Game, *engine.Engine) {
	t.Helper()
	g, err := rule.Load(t.Context(), rule.Source{Name: "game.py", Text: text}, rule.Config{})
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	e := engine.New(game.NewEnv(), engine.Options{})
	t.Cleanup(func() { e.Close() })
	return g, e
}

// row returns a random string over an alphabet or, if that is empty, a tuple.
func row(random *rand.Rand, alphabet string, least int64) shape.Value {
	if alphabet != "" {
		text := make([]byte, random.IntN(11))
		for i := range text {
			text[i] = alphabet[random.IntN(2*len(alphabet)-1)/2]
		}
		return shape.Text(string(text))
	}
	most, members := int64(7), make([]shape.Value, random.IntN(5))
	if random.IntN(3) == 0 { // long rows of small numbers, which are mostly runs
		most, members = 2, make([]shape.Value, random.IntN(8))
	}
	for i := range members {
		members[i] = shape.Int(least + max(random.Int64N(most), random.Int64N(2)))
	}
	return shape.TupleOf(members...)
}

func TestALawIsProvedWhereTheTextShowsItAndAgreesWithBruteForce(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/rows.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			g, e := load(t, string(file.Data))
			alphabet := append(strings.Split(file.Name, `"`), "")[1]
			law, err := local.Read(t.Context(), g, alphabet != "", e.Play(g))
			if strings.HasPrefix(file.Name, "none") {
				if !errors.Is(err, local.ErrNotLocal) {
					t.Errorf("got %+v, %v", law, err)
				}
				return
			} else if err != nil || !strings.HasPrefix(file.Name, []string{"members", "separator", "head"}[law.Kind]) {
				t.Fatalf("got %+v, %v", law, err)
			}
			random, brute := rand.New(rand.NewPCG(1, 1)), gametest.NewBrute(t, g, e.Play(g))
			for i := range int64(40) {
				agree(t, g, e, brute, g.Part(row(random, alphabet, law.Least)), i%2*(i%3))
			}
			if strings.HasSuffix(file.Name, "no pattern") {
				return
			}
			q := engine.PatternQuery{Game: g, Proved: true, Effort: game.Moment}
			if e.Play(g) == game.Misere {
				q.Of = game.Outcomes
			}
			pattern, err := e.Pattern(t.Context(), q)
			if err != nil || pattern.Claim().Basis != game.Proved {
				t.Fatalf("got %v, %v", pattern, err)
			} else if closed, ok := pattern.Claim().Form.(*form.Fold); law.Kind == local.Head && !ok {
				t.Errorf("no formula: %s", pattern.Claim().Statement)
			} else if ok {
				formulaAgrees(t, g, closed, brute, random)
			}
			t.Log(pattern.Claim().Statement)
			verifies(t, g, e.Play(g), pattern)
		})
	}
}

// agree compares a part's value, or its misère outcome, and its moves to some value.
func agree(t *testing.T, g *rule.Game, e *engine.Engine, brute *gametest.Brute, p game.Part, target int64) {
	t.Helper()
	solver, _ := e.Solver(g)
	want := game.WantValue
	if e.Play(g) == game.Misere {
		want, target = game.WantOutcome, 0
	}
	v, err := solver.Evaluate(t.Context(), p, want)
	if value := brute.Value(p); err != nil || v.Basis != game.Proved || v.Outcome != game.LoseIf(value == 0) || want == game.WantValue && v.Value.Int64() != value {
		t.Fatalf("%s\nat %s: got %+v, %v; want %d", g.Source().Text, p, v, err, value)
	}
	var got, all []string
	err = errors.Join(
		g.Options(t.Context(), p, func(o game.Option) bool {
			if brute.Value(o.Parts[0]) == target {
				all = append(all, o.String())
			}
			return true
		}),
		solver.Moves(t.Context(), p, big.NewInt(target), func(o game.Option) bool {
			got = append(got, o.String())
			return true
		}))
	slices.Sort(got)
	slices.Sort(all)
	if err != nil || !slices.Equal(slices.Compact(got), slices.Compact(all)) {
		t.Fatalf("%s\nfrom %s to value %d: got %q, %v; want %q", g.Source().Text, p, target, got, err, all)
	}
}

// formulaAgrees checks the form that an emitted program is written from.
func formulaAgrees(t *testing.T, g *rule.Game, f *form.Fold, brute *gametest.Brute, random *rand.Rand) {
	t.Helper()
	for range 40 {
		position := row(random, "", f.Least)
		want := brute.Value(g.Part(position))
		if f.Step.Of == game.Outcomes {
			want = min(want, 1)
		}
		if got, err := f.At(t.Context(), f.Read(position)); err != nil || got.Int64() != want {
			t.Fatalf("at %s the form gives %v, %v; want %d", position, got, err, want)
		}
	}
}

func verifies(t *testing.T, g game.Game, play game.Play, pattern game.Pattern) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "proof.json")
	c, err := cert.New(g, play, pattern, nil)
	if err == nil {
		err = c.Save(path)
	}
	text, errRead := os.ReadFile(path)
	if err = errors.Join(err, errRead); err == nil {
		c, err = cert.Read(strings.NewReader(string(text)))
	}
	if err == nil {
		err = cert.Verify(t.Context(), game.NewEnv(), c, cert.Games{})
	}
	if err != nil {
		t.Error(err)
	} else if proof := pattern.Claim().Proof.(*local.Proof); c.Statement != proof.Statement() {
		t.Errorf("the certificate has only: %s", c.Statement)
	}
}

// Each rule is local, or misses that by one index, bound or test. None may get a false law.
func TestRandomRulesGetNoFalseLaw(t *testing.T) {
	numbers := gametest.Author{Random: rand.New(rand.NewPCG(2, 2)), Leaves: map[string]int{"i": 1}, Grammar: map[string][]string{
		"i":      {"i", "i", "i", "i", "i", "i", "i + 1", "i - 1", "0", "-1"},
		"past":   {"i + 1", "i + 1", "i + 1", "i + 1", "i + 2", "i"},
		"places": {"range(len(a))", "range(len(a))", "range(len(a) - 1)", "range(1, len(a))", "reversed(range(len(a)))", "range(min(len(a), 1))", "[0] if a else []"},
		"test":   {"a[‹i›]", "a[‹i›] > 0", "a[i] > 1", "a[i] % 2", "a[i] and a[‹i›]", "a[i] and i + 1 < len(a) and a[i + 1]", "a[i] and i != 2", "a[i] and len(a) != 3", "a[i] == a[‹i›] == 1"},
		"new":    {"(x,)", "(x,)", "()", "(x, 0)", "(0, 0)", "((x,) if x else ())", "(x // 2, x // 2)", "(x - 1,)"},
		"row": {"a[:i] + ‹new› + a[‹past›:]", "a[:i] + ‹new› + a[i + 1:]", "a[:i] + a[‹past›:] + ‹new›", "‹new› + a[:i] + a[i + 1:]",
			"tuple(a[j] for j in range(len(a)) if j != ‹i›) + ‹new›"},
		"option": {"‹row›", "‹row›", "‹row›", "sorted(‹row›)", "[y for y in ‹row› if y]", "[y for y in ‹row› if y > 1]", "[x if j == ‹i› else y for j, y in enumerate(a)]"},
		"lesser": {"range(a[i])", "range(1, a[i])", "[a[i] - 1]", "(a[i] - 1, a[i] // 2)", "range(min(a[i], a[‹i›]))"},
		"then":   {"pass", "pass", "break", "return", "if a[i] > 2: break", "for x in ‹lesser›: yield ‹option›"},
		"over":   {"False", "False", "not a", "sum(a) == 0", "not any(a)", "sum(a) < 2", "all(y < 2 for y in a)", "len(a) < 2"},
		"offer":  {"yield ‹option›", "yield ‹option›", "b = list(a); b[‹i›] = x\n                if ‹test›:\n                    ‹change›\n                yield ‹copy›"},
		"copy":   {"b", "tuple(b)", "sorted(b)"},
		"change": {"del b[i]", "b[i] = 0", "b.pop(‹i›); b.append(x)", "b.sort()", "b = list(a); b.remove(a[‹i›])", "b[i] //= 2; continue", "b[i] = 0; yield b[:]; b[i] = x // 2"},
		"misere": {"False", "False", "True"},
		"rule":   {"MISERE = ‹misere›\ndef moves(a):\n    if ‹over›:\n        return\n    for i in ‹places›:\n        if ‹test›:\n            for x in ‹lesser›:\n                ‹offer›\n            ‹then›\n"},
	}}
	letters := gametest.Author{Random: numbers.Random, Grammar: map[string][]string{
		"places": {"range(len(s))", "range(len(s))", "range(len(s) - 1)", "range(1, len(s) - 1)", "range(len(s) - 2)", "range(0, len(s), 2)"},
		"test": {"s[i] == 'a'", "s[i:i + 2] == 'aa'", "s.startswith('aab', i)", "s[i] == 'a' and s[i + 1:i + 2] != 'a'", "s[i] == 'a' and s[i + 1:i + 2] == 'b'",
			"s[i] == s[i - 1] == 'a'", "i and s[i - 1:i + 1] == 'aa'", "s[i] == 'a' and (i == 0 or s[i - 1] == 'b')", "s[i:i + 2] in ('aa', 'ab')", "s[i:i + 3] == 'aaa'"},
		"new":  {"'.'", "'..'", "'b'", "''", "'b.'", "'.b.'"},
		"move": {"    for i in ‹places›:\n        if ‹test›:\n            yield s[:i] + ‹new› + s[i + ‹size›:]\n"},
		"size": {"1", "1", "2", "2", "3"},
		"rule": {"def moves(s):\n‹move›", "def moves(s):\n‹move›‹move›"},
	}}
	rounds, laws := 300, map[local.Kind]int{}
	if gametest.Long() {
		rounds = 2000
	}
	for i := range rounds {
		author, alphabet := numbers, ""
		if i%3 == 0 {
			author, alphabet = letters, "ab."
		}
		g, e := load(t, author.Write("rule", 9))
		law, err := local.Read(t.Context(), g, alphabet != "", e.Play(g))
		if errors.Is(err, local.ErrNotLocal) {
			continue
		} else if err != nil {
			t.Fatalf("%s\n%v", g.Source().Text, err)
		} else if laws[law.Kind]++; !gametest.Long() && laws[law.Kind] > 4 {
			continue // Read has compared its moves with the interpreter's
		}
		brute, short := gametest.NewBrute(t, g, e.Play(g)), search.New(g, game.NewEnv(), game.Normal)
		short.Limit(game.Instant / 8)
		for i := range int64(12) {
			p := g.Part(row(author.Random, alphabet, law.Least))
			if _, err := short.Evaluate(t.Context(), p, game.WantValue); err != nil {
				break // play is long, or does not end
			}
			agree(t, g, e, brute, p, i%3)
		}
		e.Close()
	}
	if t.Log("laws by kind:", laws); len(laws) < 3 {
		t.Errorf("found only the laws %v", laws)
	}
}
