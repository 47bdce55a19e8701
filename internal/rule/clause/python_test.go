package clause_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// eachRule runs a test on each rule of an archive, and holds its options against the interpreter's.
func eachRule(t *testing.T, path string, test func(t *testing.T, r *clause.Rule, outside error)) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			g, err := rule.Load(t.Context(), rule.Source{Name: "game.py", Text: string(file.Data)}, rule.Config{})
			if err != nil {
				t.Fatal(err)
			}
			defer g.Close()
			width, random := int(file.Name[0]-'0'), rand.New(rand.NewPCG(1, 1))
			r, err := g.Rule(width)
			if test(t, r, err); err != nil {
				return
			} else if err := g.CheckTranslation(t.Context(), r); err != nil {
				t.Error(err)
			}
			for i := range int64(40) {
				agree(t, g, game.PartOf(i, random.Int64N(8), random.Int64N(8))[:width])
			}
		})
	}
}

func agree(t *testing.T, g *rule.Game, p game.Part) {
	t.Helper()
	got, want := map[string]bool{}, map[string]bool{}
	err := g.Options(t.Context(), p, func(o game.Option) bool { got[o.Key()] = true; return true })
	errWant := g.Interpret(t.Context(), p, func(o game.Option) bool { want[o.Key()] = true; return true })
	if (err == nil) != (errWant == nil) || err == nil && !maps.Equal(got, want) {
		t.Fatalf("at %s: got %q, %v; want %q, %v", p, slices.Sorted(maps.Keys(got)), err, slices.Sorted(maps.Keys(want)), errWant)
	}
}

func TestPythonsSpellingsTranslate(t *testing.T) {
	eachRule(t, "testdata/spellings.txt", func(t *testing.T, r *clause.Rule, outside error) {
		if outside != nil {
			t.Fatal(outside)
		} else if !strings.HasSuffix(t.Name(), "linear") {
			return
		}
		rules, err := induction.Translate(r, game.Normal)
		if err != nil {
			t.Fatal(err)
		}
		e, base := automaton.NewEngine(t.Context(), game.NewEnv().Memory, automaton.Unlimited), automaton.Base(2)
		if len(rules.Bases) > 0 {
			base = automaton.Base(int(rules.Bases[0].Int64()))
		}
		model, err := rules.In(e, base)
		if err == nil {
			err = model.Faultless(e)
		}
		if err != nil {
			t.Error(err)
		}
	})
}

func TestWhatPythonDoesLateOrInPlaceIsFollowedOrRefused(t *testing.T) {
	eachRule(t, "testdata/traps.txt", func(t *testing.T, _ *clause.Rule, outside error) {
		if _, ok := errors.AsType[*clause.Outside](outside); outside != nil && !ok {
			t.Error(outside)
		}
	})
}
