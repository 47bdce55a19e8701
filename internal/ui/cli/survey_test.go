package cli_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game/gametest"
)

func TestAKilledSurveyResumesToTheSameLines(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.jsonl")
	args := []string{"survey", "--codes", "0.3??", "--to", "300"}
	want, _, _ := runGrundy(t, args...)
	args = append(args, "--out", out)
	killed := exec.CommandContext(t.Context(), "grundy", args...)
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if text, _ := os.ReadFile(out); bytes.Count(text, []byte("\n")) >= 3 {
			break
		}
	}
	_, _ = killed.Process.Kill(), killed.Wait() // it may have ended by itself
	_, stderr, code := runGrundy(t, args...)
	if got, _ := os.ReadFile(out); code != 0 || string(got) != want || strings.Count(want, "\n") != 64 {
		t.Errorf("exit code %d, %s; the file holds\n%s", code, stderr, got)
	}
}

func TestTheRecipeForGNUParallelGivesTheLinesOfOneRun(t *testing.T) {
	gametest.Program(t, "parallel")
	page, err := os.ReadFile(filepath.Join(gametest.Root(t), "docs", "survey.md"))
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```sh\n(parallel .*?)```").FindSubmatch(page)
	if recipe == nil {
		t.Fatal("the manual has no recipe")
	}
	want, _, _ := runGrundy(t, "survey", "--codes", "0.??", "--to", "1000")
	dir := t.TempDir()
	for range 2 { // the second run finds nothing left to do
		shell := exec.CommandContext(t.Context(), gametest.Program(t, "sh"), "-ec", string(recipe[1]))
		shell.Dir, shell.Env = dir, append(os.Environ(), "HOME="+dir, "GORACE=atexit_sleep_ms=0")
		output, err := shell.CombinedOutput()
		if got, _ := os.ReadFile(filepath.Join(dir, "results.jsonl")); err != nil || string(got) != want || want == "" {
			t.Fatalf("%v: %s\nresults.jsonl holds\n%s", err, output, got)
		}
	}
}
