package rule

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game"
)

func optionsOf(ctx context.Context, g *Game, p game.Part) (texts []string, err error) {
	err = g.Options(ctx, p, func(o game.Option) bool {
		texts = append(texts, o.String())
		return true
	})
	return texts, err
}

func TestRunawayRulesAreOutOfReachAndTheGameStaysUsable(t *testing.T) {
	const slow = "while True:\n            pass"
	for _, code := range []string{
		slow,
		"return moves(n)",
		"return list(range(1 << 62))",
		"return list(range(1 << 31))",
		"return [0] * (1 << 29)",
		"return [0] * (1 << 40)",
		"return range(1 << 60)",
		"return [k for k in range(1 << 70)]",
		"return [pow(10, pow(10, 12))]",
		"return [1 << (1 << 30)]",
		"return powers(2, pow(10, 900000))",
		"s = 'x'\n        while True:\n            s += s",
		"a = []\n        while True:\n            a = [a, a]",
	} {
		g := load(t, "def moves(n):\n    if n == 1:\n        "+code+"\n    return [n - 1]"+untranslatable, Config{Isolate: true, Budget: game.NewBudget(64 << 20)})
		limit := time.Minute
		if code == slow {
			limit = 50 * time.Millisecond
		}
		ctx, cancel := context.WithTimeoutCause(t.Context(), limit, game.OutOfReach("time"))
		_, err := optionsOf(ctx, g, game.PartOf(1))
		if !errors.Is(err, game.ErrOutOfReach) || (ctx.Err() != nil) != (code == slow) {
			t.Errorf("%s: got %v", code, err)
		}
		cancel()
		if got, err := optionsOf(t.Context(), g, game.PartOf(5)); err != nil || len(got) != 1 || got[0] != "4" {
			t.Errorf("after %s: got %q, %v", code, got, err)
		}
	}
}

func TestTheChildTakesItsMemoryFromTheBudget(t *testing.T) {
	budget := game.NewBudget(1 << 30)
	g := load(t, returning("[len([k for k in range(n)])]")+untranslatable, Config{Isolate: true, Budget: budget})
	held := func() int64 { return budget.Limit() - budget.Free() }
	if _, err := optionsOf(t.Context(), g, game.PartOf(5)); err != nil || held() == 0 || held() > budget.Limit()/16 {
		t.Errorf("a small list: %v, with %d bytes held", err, held())
	}
	large := game.PartOf(1 << 22) // 64 MiB of list
	if _, err := optionsOf(t.Context(), g, large); err != nil || held() < 64<<20 || held() > budget.Limit()/2 {
		t.Errorf("a large list: %v, with %d bytes held", err, held())
	}
	rival := budget.Account()
	if g.Close(); held() != 0 || rival.Take(budget.Limit(), 1, "") != nil {
		t.Fatalf("%d bytes are held after Close", held())
	}
	if _, err := optionsOf(t.Context(), g, game.PartOf(1<<22+1)); !errors.Is(err, game.ErrOutOfReach) {
		t.Errorf("a large list with nothing left in the budget: %v", err)
	}
}

func TestInProcessPanicsAndEndlessLoopsBecomeErrors(t *testing.T) {
	g := load(t, "def moves(n):\n    while n == 1:\n        pass\n    return list(range(1 << 62))", Config{})
	if _, err := optionsOf(t.Context(), g, game.PartOf(0)); !errors.Is(err, game.ErrOutOfReach) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := optionsOf(ctx, g, game.PartOf(1)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestPrintAndErrorsCrossFromTheChild(t *testing.T) {
	var printed strings.Builder
	g := load(t, "print('top')\ndef moves(n):\n    print('at', n)\n    return [6 // n]", Config{Isolate: true, Print: &printed})
	_, err := optionsOf(t.Context(), g, game.PartOf(0))
	var fault *Error
	if !errors.As(err, &fault) || fault.Line != 4 || fault.Call != "moves(0)" || printed.String() != "top\nat 0\n" {
		t.Errorf("got %v, having printed %q", err, printed.String())
	}
}

func TestGuessesAheadChangeNoAnswer(t *testing.T) {
	const text = `def moves(n):
    if n == 300:
        return [1 // 0]
    while n == 400:
        pass
    if n == 2000:
        return list(range(1 << 31))
    return [n - int(d) for d in str(n).elems()]`
	isolated, direct := load(t, text, Config{Isolate: true, Budget: game.NewBudget(64 << 20)}), load(t, text, Config{})
	for n := range int64(2100) {
		if n == 400 || n == 2000 {
			continue
		}
		got, err := optionsOf(t.Context(), isolated, game.PartOf(n))
		want, errWant := optionsOf(t.Context(), direct, game.PartOf(n))
		if !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(errWant) {
			t.Fatalf("at %d: got %q, %v; want %q, %v", n, got, err, want, errWant)
		}
	}
}

func TestATranslatedRuleStartsNoProcess(t *testing.T) {
	g := load(t, example(t, "ratio-hdu2486.py"), Config{Isolate: true})
	p, _ := g.Open(t.Context(), game.PartOf(4))
	if got, err := optionsOf(t.Context(), g, p.Parts[0]); err != nil || strings.Join(got, " ") != "3,2 2,4 1,6" || g.session.child.command != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

const orphanVariable = "GRUNDY_TEST_ORPHAN"

// abandonChild is a parent that waits to be killed while its child runs a rule.
// The child inherits descriptor 3, whose reader so learns when both are gone.
func abandonChild(text string) {
	_, _ = Load(context.Background(), Source{Text: text}, Config{Isolate: true, Print: os.Stdout})
	select {}
}

func TestABusyChildEndsWithItsParent(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("descriptors are not inherited")
	}
	alive, inherited, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), orphanVariable+"=print('running')\nwhile True:\n    pass")
	parent.ExtraFiles = []*os.File{inherited}
	out, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	inherited.Close()
	line, _ := bufio.NewReader(out).ReadString('\n')
	_ = parent.Process.Signal(syscall.SIGKILL)
	_ = parent.Wait()
	_ = alive.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := alive.Read(make([]byte, 1)); line != "running\n" || !errors.Is(err, io.EOF) {
		t.Errorf("the child printed %q, and then: %v", line, err)
	}
}
