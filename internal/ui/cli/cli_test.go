package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/ui/cli"
)

// TestMain puts the command on the PATH of every test here.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"grundy": func() { os.Exit(cli.Main()) }})
}

func TestTranscripts(t *testing.T) {
	root := gametest.Root(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command "exits CODE PROGRAM ARG…".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := strconv.Itoa(exitCode(ts.Exec(args[1], args[2:]...))); got != args[0] {
		ts.Fatalf("exit code %s, want %s", got, args[0])
	}
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// runGrundy runs the command from the root of the repository.
func runGrundy(t *testing.T, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "grundy", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = gametest.Root(t), &out, &errs
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	code = exitCode(cmd.Run())
	return out.String(), errs.String(), code
}

func TestFaultsOfPublishedProgramsAreAvoided(t *testing.T) {
	path := gametest.Reference(t, "../traps.tsv")
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	for _, row := range gametest.Rows(t, path) {
		stdout, stderr, code := runGrundy(t, append(strings.Fields(row["command"]), "--json")...)
		got := map[string]any{}
		if code != 0 {
			got["exit"] = code
		} else if err := json.Unmarshal([]byte(stdout), &got); err != nil {
			t.Fatalf("%s: %v", row["command"], err)
		}
		for expected := range strings.FieldsSeq(row["expect"]) {
			if key, want, _ := strings.Cut(expected, "="); fmt.Sprint(got[key]) != want {
				t.Errorf("%s: %s is %v, want %s (%s) %s", row["command"], key, got[key], want, row["the fault"], stderr)
			}
		}
	}
}

func TestJudgesSamplesPass(t *testing.T) {
	for name, command := range map[string]string{
		"baekjoon-2600":         "judge baekjoon-2600",
		"51nod-1066":            "judge 51nod-1066",
		"51nod-1067":            "judge BASH-V2",
		"51nod-1068":            "judge 51nod-1068",
		"51nod-1070":            "judge 51nod-1070",
		"cses-grundys-game":     "batch grundys-game --counted --words first,second",
		"cses-nim-1":            "batch nim --counted --sized --words first,second",
		"cses-nim-2":            "batch take:1..3 --counted --sized --words first,second",
		"cses-stair-game":       "batch staircase --counted --sized --words first,second",
		"hdu-laskers-nim":       "batch laskers-nim --counted --sized --words Alice,Bob",
		"usaco-palindrome-game": "batch take:palindromes --counted --words B,E",
	} {
		sample := gametest.Reference(t, "samples/"+name)
		want, err := os.ReadFile(sample + ".ans")
		if err != nil {
			t.Fatal(err)
		}
		if got, stderr, code := runGrundy(t, append(strings.Fields(command), sample+".in")...); got != string(want) || code != 0 {
			t.Errorf("%s: got %q and exit code %d, want %q %s", name, got, code, want, stderr)
		}
	}
}
