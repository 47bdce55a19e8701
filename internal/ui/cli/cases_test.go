package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
)

// Each row of a table in testdata/cases is a command for bash, which runs in a copy of
// that folder. It must end with one of the exit codes, and what it prints on both streams
// must match the regular expression. The expected values are model-labelled, from brute
// force. A table whose name ends in -long.tsv is one of the long runs.
func TestCases(t *testing.T) {
	const folder = "testdata/cases"
	shell := gametest.Program(t, "bash")
	tables, err := filepath.Glob(folder + "/*.tsv")
	if err != nil || len(tables) == 0 {
		t.Fatalf("no tables (%v)", err)
	}
	for _, table := range tables {
		name := strings.TrimSuffix(filepath.Base(table), ".tsv")
		if strings.HasSuffix(name, "-long") && !gametest.Long() {
			continue
		}
		for _, row := range gametest.Rows(t, table) {
			t.Run(name+"/"+row["kind"], func(t *testing.T) {
				t.Parallel()
				if strings.Contains(row["command"], "python3") {
					gametest.Program(t, "python3")
				}
				cmd := exec.CommandContext(t.Context(), shell, "-c", row["command"])
				cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GORACE=atexit_sleep_ms=0")
				if err := os.CopyFS(cmd.Dir, os.DirFS(folder)); err != nil {
					t.Fatal(err)
				}
				output, err := cmd.CombinedOutput()
				code := strconv.Itoa(exitCode(err))
				if !slices.Contains(strings.Split(row["exit"], ","), code) || !expected(t, row["output"], string(output)) {
					t.Errorf("$ %s\n%.2000s\nexit code %s; want %s and %s", row["command"], output, code, row["exit"], row["output"])
				}
			})
		}
	}
}

// expected matches a regular expression in which, as in Python, \Z is the end of the text.
func expected(t *testing.T, pattern, output string) bool {
	t.Helper()
	re, err := regexp.Compile(strings.ReplaceAll(pattern, `\Z`, `\z`))
	if err != nil {
		t.Fatal(err)
	}
	return re.MatchString(output)
}
