package conjecture_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/conjecture"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/ui/cli"
)

// solveCase runs the command on a row of cases.tsv. It fails the test on a wrong
// answer, and reports false if the row is out of reach.
func solveCase(t *testing.T, row map[string]string, flags ...string) bool {
	t.Helper()
	args := slices.Concat([]string{"solve", "--json", filepath.Join(gametest.Root(t), "examples", row["rule"])},
		strings.Fields(row["position"]), flags)
	for _, set := range strings.Fields(strings.TrimPrefix(row["set"], "-")) {
		args = append(args, "--set", set)
	}
	var stdout, stderr bytes.Buffer
	code := cli.Run(t.Context(), args, strings.NewReader(""), &stdout, &stderr)
	if code == 3 {
		t.Logf("%s %s at %s: %s", row["rule"], row["set"], row["position"], &stderr)
		return false
	}
	var got struct{ Winner, Value string }
	if err := json.Unmarshal(stdout.Bytes(), &got); code != 0 || err != nil {
		t.Fatalf("%q: exit %d, %v: %s", args, code, err, &stderr)
	}
	if got.Winner != row["winner"] || row["value"] != "-" && got.Value != row["value"] {
		t.Errorf("%q: winner %s with value %q, want %s with %s", args, got.Winner, got.Value, row["winner"], row["value"])
	}
	return true
}

func cases(t *testing.T, size string) []map[string]string {
	rows := gametest.Rows(t, filepath.Join(gametest.Root(t), "examples", "cases.tsv"))
	return slices.DeleteFunc(rows, func(row map[string]string) bool { return row["size"] != size })
}

func TestEverySmallCaseIsSolved(t *testing.T) {
	for _, row := range cases(t, "small") {
		if !solveCase(t, row) {
			t.Errorf("%s at %s is out of reach", row["rule"], row["position"])
		}
	}
}

func TestLargeCasesAreSolvedOrRefused(t *testing.T) {
	if !gametest.Long() {
		t.Skip("long")
	}
	const wanted = 48
	rows, solved := cases(t, "large"), 0
	for _, row := range rows {
		if solveCase(t, row, "--conjecture") {
			solved++
		}
	}
	t.Logf("%d of %d solved", solved, len(rows))
	if solved < wanted {
		t.Errorf("want at least %d", wanted)
	}
}

// With no search, theorem or proof ahead of them, conjectures answer most large
// rows. The others have a constant out of reach, draws, or no pattern.
func TestConjecturesAloneAreNeverWrongOnTheLargeCases(t *testing.T) {
	if !gametest.Long() {
		t.Skip("long")
	}
	const wanted = 42
	solved, patterns := 0, map[string]game.Pattern{}
	for _, row := range cases(t, "large") {
		g := load(t, filepath.Join(gametest.Root(t), "examples", row["rule"]), strings.Fields(strings.TrimPrefix(row["set"], "-"))...)
		key := row["rule"] + " " + row["set"]
		if _, tried := patterns[key]; !tried {
			if patterns[key], _ = conjecture.Find(t.Context(), game.NewEnv(), query(g, game.Values)); patterns[key] == nil {
				patterns[key], _ = conjecture.Find(t.Context(), game.NewEnv(), query(g, game.Outcomes))
			}
		}
		if patterns[key] == nil {
			t.Logf("%s has no conjecture", key)
			continue
		}
		components, err := notation.Parts(t.Context(), g, strings.Fields(row["position"]))
		if err != nil {
			t.Fatal(err)
		}
		total := new(big.Int)
		for _, c := range components {
			v, err := patterns[key].Evaluate(t.Context(), c.Part, game.WantBest)
			if err != nil {
				t.Fatal(err)
			}
			total.Xor(total, cmp.Or(v.Value, big.NewInt(int64(v.Outcome))))
		}
		if solved++; game.LoseIf(total.Sign() == 0).Winner() != row["winner"] || row["value"] != "-" && total.String() != row["value"] {
			t.Errorf("%s at %s: got %s, want winner %s with value %s", key, row["position"], total, row["winner"], row["value"])
		}
	}
	if t.Logf("%d solved", solved); solved < wanted {
		t.Errorf("want at least %d", wanted)
	}
}
