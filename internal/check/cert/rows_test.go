package cert

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/rule"
)

func TestEverySampleOfEveryVersionVerifies(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		paths, _ := filepath.Glob(filepath.Join("testdata", version, "*.json"))
		if len(paths) == 0 {
			t.Errorf("%s has no samples", version)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err = errors.Join(err, verifyText(t, text)); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func rowSample(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "v2", "rows-"+name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestForgedLawsAreRefuted(t *testing.T) {
	pieceOf := func(name string) string {
		_, piece, _ := strings.Cut(string(rowSample(t, name)), `"piece": `)
		piece, _, _ = strings.Cut(piece, "\n")
		return strings.TrimSuffix(piece, ",")
	}
	for _, c := range []struct{ sample, old, forged, says string }{
		// The rules stop being local, far from any row that is compared.
		{"fold", "if not a:", "if not a or len(a) > 10**6:", "does not show"},
		{"members", "for k in", "if i != 10**6 for k in", "does not show"},
		{"runs", "len(s) - 1", "min(len(s) - 1, 10**6)", "does not show"},
		{"stretches", `\"ba\"`, `\"b.\"`, "does not show"},
		{"members", `"misere": false`, `"misere": true`, "does not show"},
		// They stay local, with another piece.
		{"fold", "range(1, a[0])", "range(1, a[0]) if x != 10**6", "piece"},
		{"members", `"most":"4"`, `"most":"5"`, "cannot be shown to be"},
		{"members-automaton", "// 2", "// 4", "piece"},
		{"runs", `\"--\"`, `\"-+\"`, "cannot be shown to be"},
		// The piece is true of another game.
		{"runs", pieceOf("runs"), pieceOf("members"), "cannot be shown to be"},
		{"members", pieceOf("members"), pieceOf("members-automaton"), "piece"},
		{"fold", pieceOf("fold"), pieceOf("members"), "no use"},
		{"fold", pieceOf("fold"), pieceOf("fold-misere"), "no use"},
		// The step is wrong at one place, in the statement too.
		{"fold", "x if g < x", "x if g < x != 1000000007", "differ at"},
		{"fold", `,
  "no_zero": true`, "", "differ at"},
	} {
		text := rowSample(t, c.sample)
		forged := bytes.ReplaceAll(text, []byte(c.old), []byte(c.forged))
		if err := verifyText(t, forged); !errors.Is(err, game.ErrRefuted) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s with %.40s: got %v", c.sample, c.forged, err)
		}
	}
}

func TestAnAlteredLawIsRejectedUnlessItsClaimHolds(t *testing.T) {
	names := []string{"members", "stretches"}
	if gametest.Long() {
		names = append(names, "runs")
	}
	for _, name := range names {
		for _, c := range alterEveryField(t, rowSample(t, name)) {
			file, err := rule.Load(t.Context(), rule.Source{Name: c.Game, Text: c.Rules, Params: c.Params}, rule.Config{})
			if err != nil {
				t.Fatal(err)
			}
			e := engine.New(game.NewEnv(), engine.Options{Misere: c.Misere})
			truth, err := e.Pattern(t.Context(), engine.PatternQuery{Game: file, Proved: true, Effort: game.Instant})
			if err != nil || truth.Claim().Statement != c.Statement {
				t.Errorf("%s was accepted:\n%s", name, c.encode())
			}
			e.Close()
		}
	}
}
