package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/grundy/grundy/internal/game/gametest"
)

// capped runs the command where the system refuses it more than 384 MiB. The race detector
// maps far more than that, so under it there is no cap.
func capped(t *testing.T, program string, args ...string) (output string, code int) {
	t.Helper()
	script := `ulimit -d 393216 && exec grundy "$@"`
	if gametest.Racing() {
		script = `exec grundy "$@"`
	}
	cmd := exec.CommandContext(t.Context(), gametest.Program(t, "bash"), append([]string{"-c", script, "bash"}, args...)...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GORACE=atexit_sleep_ms=0", "GOMAXPROCS=2") // each thread's stack counts too
	if err := os.WriteFile(filepath.Join(cmd.Dir, "a.py"), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	text, err := cmd.CombinedOutput()
	return string(text), exitCode(err)
}

func TestARunawayRuleIsRefusedWithinTheLimits(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/runaways.txt")
	if err != nil {
		t.Fatal(err)
	}
	const noMoves = "def moves(n): return []\n"
	places := []struct{ name, text, command string }{
		{"moves", "moves = f", "solve a.py 1"},
		{"main", noMoves + "def main(): wins(parts(*f(1)))", "run a.py"},
		{"a param", noMoves + "K = param('k', 0)\ndef main(): wins(0, k=list(f(1)))", "run a.py"},
		{"start", noMoves + "def start(n): return parts(*f(n))", "explain a.py 1"},
	}
	for i, file := range archive.Files {
		kind, _, _ := strings.Cut(file.Name, ":")
		function := "def f(n):\n    " + strings.ReplaceAll(string(file.Data), "\n", "\n    ") + "\n"
		timeout := "10m"
		if kind == "time" {
			timeout = "200ms"
		}
		for j, place := range places {
			if quick := j == 0 && i%3 == 0; !quick && !gametest.Long() || kind == "play" && j > 0 {
				continue
			}
			t.Run(file.Name+" in "+place.name, func(t *testing.T) {
				t.Parallel()
				output, code := capped(t, function+place.text, append(strings.Fields(place.command), "--memory", "32MiB", "--timeout", timeout)...)
				if code != 3 || strings.Count(output, "\n") != 1 || kind != "time" && strings.Contains(output, "timeout") {
					t.Errorf("exit code %d: %.600s", code, output)
				}
			})
		}
	}
}
