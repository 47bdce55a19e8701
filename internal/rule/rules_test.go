package rule

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/search"
)

func optionsOf(ctx context.Context, g *Game, p game.Part) (texts []string, err error) {
	err = g.Options(ctx, p, func(o game.Option) bool {
		texts = append(texts, o.String())
		return true
	})
	return texts, err
}

func paramsOf(settings ...string) map[string]string {
	params := map[string]string{}
	for _, setting := range settings {
		if name, value, ok := strings.Cut(setting, "="); ok {
			params[name] = value
		}
	}
	return params
}

func sourceOf(text string, settings ...string) Source {
	if rule, ok := strings.CutSuffix(text, untranslatable); ok {
		text = regexp.MustCompile(`(?m)^def (?:moves|start)\(.*:\n( +)`).ReplaceAllString(rule, "${0}try: pass\n${1}finally: pass\n${1}")
	}
	return Source{Name: "rule.py", Text: text, Params: paramsOf(settings...)}
}

func load(t testing.TB, text string, config Config, settings ...string) *Game {
	t.Helper()
	g, err := Load(t.Context(), sourceOf(text, settings...), config)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	t.Cleanup(func() { g.Close() })
	return g
}

func example(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(gametest.Root(t), "examples", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// untranslatable, at the end of a rule, has sourceOf make it one that must be interpreted.
const untranslatable = "\n# interpreted\n"

func partOf(t testing.TB, text string) (p game.Part) {
	for field := range strings.SplitSeq(text, ",") {
		n, err := game.ParseNumber(field)
		if err != nil {
			t.Fatal(err)
		}
		p = append(p, n)
	}
	return p
}

func TestSmallCasesOfTheExamplesCompiledAndInterpreted(t *testing.T) {
	rows := gametest.Rows(t, filepath.Join(gametest.Root(t), "examples", "cases.tsv"))
	for _, suffix := range []string{"", untranslatable} {
		solvers := map[string]*search.Solver{}
		for _, row := range rows {
			if row["size"] != "small" {
				continue
			}
			g := load(t, example(t, row["rule"])+suffix, Config{}, strings.Fields(row["set"])...)
			name, play := row["rule"]+" "+row["set"], game.Normal
			if g.Info().Misere {
				play = game.Misere
			}
			if solvers[name] == nil {
				solvers[name] = search.New(g, game.NewEnv(), play)
			}
			var got game.Verdict
			for i, text := range strings.Fields(row["position"]) {
				c, err := game.Start(t.Context(), g, partOf(t, text))
				p := c.Part
				if err != nil {
					t.Fatalf("%s: %s is no position (%v)", name, text, err)
				} else if _, err := g.Rule(len(p)); (err == nil) != (suffix == "") {
					t.Fatalf("%s: translation: %v", name, err)
				}
				v, err := solvers[name].Evaluate(t.Context(), p, game.WantBest)
				if err != nil {
					t.Fatalf("%s at %s: %v", name, p, err)
				} else if i > 0 {
					v = game.Valued(v.Value.Xor(v.Value, got.Value), game.Computed)
				}
				got = v
			}
			if got.Outcome.Winner() != row["winner"] || row["value"] != "-" && got.Value.String() != row["value"] {
				t.Errorf("%v: got %s with value %v", row, got.Outcome, got.Value)
			}
		}
	}
}

// The rules follow the manual of the first release, and the values are those that it printed.
func TestRuleFilesOfTheFirstReleaseKeepTheirValues(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/released.txt")
	if err != nil || len(archive.Files) == 0 {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		g, play := load(t, string(file.Data), Config{}), game.Normal
		if g.Info().Misere {
			play = game.Misere
		}
		var got []string
		err := search.New(g, game.NewEnv(), play).Table(t.Context(), game.Values, game.Span{To: 19}, func(block []game.Cell) error {
			for _, cell := range block {
				if cell != game.Illegal {
					got = append(got, fmt.Sprint(int(cell)))
				}
			}
			return nil
		})
		if err != nil || strings.Join(got, " ") != file.Name {
			t.Errorf("%s\ngot %s (%v), want %s", file.Data, got, err, file.Name)
		}
	}
}

func TestTheRulesOfAnOldCertificateHaveNoScript(t *testing.T) {
	source := Source{Name: "a.star", Text: "def main(k):\n    return k + 1\ninput = main(2)\n" + returning("[n - input]"), Starlark: true}
	g, err := Load(t.Context(), source, Config{})
	if err != nil {
		t.Fatal(err)
	}
	if take, _ := takeOf(g); take != "take:3" {
		t.Errorf("got %q", take)
	}
}
