package grundy_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
)

// The table of packages in docs/architecture.md is the rule: a package imports only
// from its own row and the rows below.
func TestImportsRunOneWay(t *testing.T) {
	manual, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "| under `internal/` |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := strings.Split(table, "\n")
	rowOf := func(path string) int {
		_, name, _ := strings.Cut(path, "/internal/")
		for ; name != "." && name != ""; name = filepath.Dir(name) {
			for i, row := range rows {
				if cells := strings.Split(row, "|"); len(cells) > 1 && strings.Contains(cells[1], "`"+name+"`") {
					return i
				}
			}
		}
		return -1
	}
	list := exec.CommandContext(t.Context(), gametest.Program(t, "go"), "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...")
	output, err := list.Output()
	if err != nil || len(output) == 0 {
		t.Fatal("go list:", err)
	}
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		row := rowOf(paths[0])
		if row < 0 {
			t.Errorf("%s has no row", paths[0])
		}
		for _, path := range paths[1:] {
			if other := rowOf(path); other >= 0 && other < row {
				t.Errorf("%s imports %s, which is above it", paths[0], path)
			}
		}
	}
}
