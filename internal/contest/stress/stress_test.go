package stress_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/emit"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/contest/stress"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/notation"
)

// TestMain lets the test binary stand for a user's program.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "submission" {
		submission(os.Args[2], os.Args[3:])
		return
	}
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

func submission(name string, args []string) {
	in, cases := bufio.NewReader(os.Stdin), 0
	read := func() (n int64) {
		if _, err := fmt.Fscan(in, &n); err != nil {
			os.Exit(0)
		}
		return n
	}
	loses134 := func(n int64) bool { return n%7 == 0 || n%7 == 2 }
	for ; ; cases++ {
		var loses bool
		switch name {
		case "always-a":
			read()
		case "32-bit":
			loses = loses134(int64(int32(read())))
		case "float-wythoff":
			a, b := read(), read()
			loses = int64(float64(max(a, b)-min(a, b))*(1+math.Sqrt(5))/2) == min(a, b)
		case "xor-of-heaps":
			var total int64
			for range read() {
				total ^= read()
			}
			loses = total == 0
		case "stale":
			loses = loses134(read()) && cases < 2
		case "one-case":
			if loses = loses134(read()); cases > 0 {
				return
			}
		case "last-move":
			heaps := []int64{read(), read(), read()}
			total, text := heaps[0]^heaps[1]^heaps[2], "none"
			for i, heap := range heaps {
				if heap^total < heap {
					text = strings.Trim(fmt.Sprint(slices.Concat(heaps[:i], []int64{heap ^ total}, heaps[i+1:])), "[]")
				}
			}
			fmt.Println(text)
			continue
		case "crash":
			n := read()
			if loses = loses134(n); n >= 1000 {
				panic("index out of range \x1b[2J")
			}
		case "flood":
		case "holder": // keeps a file growing for as long as it lives
			for file, err := os.Create(args[0]); err == nil; _, err = file.WriteString(".") {
				time.Sleep(5 * time.Millisecond)
			}
		case "parent", "hang":
			child := exec.Command(os.Args[0], "submission", "holder", args[0])
			if child.Stdout = os.Stdout; child.Start() != nil {
				os.Exit(1)
			}
			for _, err := os.Stat(args[0]); err != nil || name == "hang"; _, err = os.Stat(args[0]) {
				time.Sleep(time.Millisecond)
			}
			return
		}
		fmt.Println(game.LoseIf(loses).Winner())
	}
}

func newTest(t *testing.T, notationText, most string, flags layout.Flags, submission ...string) stress.Test {
	t.Helper()
	problem, err := batch.NewProblem(notationText, flags)
	if err != nil {
		t.Fatal(err)
	}
	test := stress.Test{Limits: stress.LimitsOf(problem), Seed: 7, TimeLimit: time.Minute}
	test.Batch = batch.Batch{Problem: problem, Parser: &notation.Parser{}, Engine: engine.New(game.NewEnv(), engine.Options{})}
	if most != "" {
		test.Heaps.Max, _ = game.ParseNumber(most)
	}
	if submission != nil {
		test.Command = append([]string{os.Args[0], "submission"}, submission...)
	}
	return test
}

func run(t *testing.T, test stress.Test) *stress.Result {
	t.Helper()
	r, err := test.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestPlantedBugsAreCaughtAndShrunk(t *testing.T) {
	for _, c := range []struct {
		submission, game string
		layout           layout.Flags
		kind             stress.Fault
		input, says      string // the least input that breaks it, if that is plain
	}{
		{"always-a", "fibonacci-nim", layout.Flags{}, stress.Wrong, "0\n", "grundy explain fibonacci-nim 0"},
		{"32-bit", "take:1,3,4", layout.Flags{}, stress.Wrong, "2147483648\n", "expected:\n  B\ngot:\n  A"},
		{"float-wythoff", "wythoff", layout.Flags{}, stress.Wrong, "", "grundy explain wythoff "},
		{"xor-of-heaps", "take:1..3", layout.Flags{Sized: true}, stress.Wrong, "1\n4\n", "grundy explain take:1..3 4"},
		{"stale", "take:1,3,4", layout.Flags{}, stress.Wrong, "0\n0\n0\n", "case 3"},
		{"one-case", "take:1,3,4", layout.Flags{}, stress.Wrong, "0\n0\n", "--cases 1"},
		{"crash", "take:1,3,4", layout.Flags{}, stress.Crash, "1000\n", `index out of range \x1b[2J`},
	} {
		r := run(t, newTest(t, c.game, "10^18", c.layout, c.submission))
		if f := r.Failure; f == nil || *r.Passed || f.Kind != c.kind || c.input != "" && f.Input != c.input || !strings.Contains(r.Text(), c.says) {
			t.Errorf("%s: want %s on %q, with %q; got\n%s", c.submission, c.kind, c.input, c.says, r.Text())
		}
	}
}

func TestAnyWinningMoveIsAccepted(t *testing.T) {
	test := newTest(t, "nim", "10^18", layout.Flags{Case: "a b c", Print: "move"}, "last-move")
	if test.Count = 300; !*run(t, test).Passed {
		t.Error(run(t, test).Text())
	}
}

func TestEmittedProgramsPass(t *testing.T) {
	python := gametest.Program(t, "python3")
	for i, problem := range notation.Problems() {
		test := newTest(t, problem.Name, "", layout.Flags{})
		if !gametest.Long() && i > 1 {
			break
		} else if !gametest.Long() {
			test.Count = 2 * test.Cases
		}
		p, err := emit.Write(t.Context(), test.Batch, emit.Options{Language: emit.Python})
		if err != nil {
			t.Fatal(err)
		}
		test.Command = []string{python, "-I", "-S", "-c", p.Source}
		if r := run(t, test); !*r.Passed || r.Cases < test.Count {
			t.Errorf("%s: %s", problem.Name, r.Text())
		}
	}
}

func TestRunawayProgramsAreEndedWithTheirChildren(t *testing.T) {
	for submission, kind := range map[string]stress.Fault{"hang": stress.Hang, "parent": stress.Wrong, "flood": stress.Flood} {
		t.Run(submission, func(t *testing.T) {
			t.Parallel()
			pulse := filepath.Join(t.TempDir(), "pulse")
			test := newTest(t, "nim", "0", layout.Flags{}, submission, pulse)
			if test.Count = 1; kind == stress.Hang {
				test.TimeLimit = 2 * time.Second
			}
			if r := run(t, test); r.Failure == nil || r.Failure.Kind != kind || len(r.Text()) > 2000 {
				t.Fatalf("want a short report of %s, got %.2000s", kind, r.Text())
			}
			time.Sleep(100 * time.Millisecond)
			before, _ := os.ReadFile(pulse)
			time.Sleep(200 * time.Millisecond)
			if after, _ := os.ReadFile(pulse); len(after) != len(before) {
				t.Error("a child is still running")
			}
		})
	}
}

func TestAnInterruptIsNoFaultOfTheProgram(t *testing.T) {
	ctx, cancel := context.WithTimeoutCause(t.Context(), 300*time.Millisecond, io.ErrClosedPipe)
	defer cancel()
	if _, err := newTest(t, "nim", "9", layout.Flags{}, "hang", filepath.Join(t.TempDir(), "pulse")).Run(ctx); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// saved returns the files that a test writes, joined.
func saved(t *testing.T, test stress.Test) (inputs, answers []string) {
	t.Helper()
	test.Dir = filepath.Join(t.TempDir(), "tests")
	for i := range run(t, test).Inputs {
		path := filepath.Join(test.Dir, fmt.Sprintf("%03d", i+1))
		input, err := os.ReadFile(path + ".in")
		answer, other := os.ReadFile(path + ".ans")
		if err := errors.Join(err, other); err != nil {
			t.Fatal(err)
		}
		inputs, answers = append(inputs, string(input)), append(answers, string(answer))
	}
	return inputs, answers
}

func TestAboutHalfLoseAtAnySize(t *testing.T) {
	for _, c := range []struct {
		game, most string
		layout     layout.Flags
		long       int // digits that some losing case must have in all
	}{
		{"fibonacci-nim", "10^300", layout.Flags{Counted: true}, 295},
		{"wythoff", "10^100", layout.Flags{}, 190},
		{"nim", "10^18", layout.Flags{Sized: true}, 100},
		{"staircase", "10^18", layout.Flags{Sized: true, Counted: true}, 100},
		{"dawsons-kayles", "10^30", layout.Flags{}, 29},
		{"laskers-nim", "10^18", layout.Flags{Case: "x _ y"}, 50},
		{"take:{l}..{r}", "10^18", layout.Flags{Header: "l r", Case: "n"}, 18},
		{"take:{s}", "10^18", layout.Flags{Case: "n m s[m]"}, 18},
		{"take:{s}", "10^18", layout.Flags{Header: "m s[m]", Case: "k h[k] x"}, 18},
		{"51nod-1066", "", layout.Flags{}, 12},
		{"baekjoon-2600", "", layout.Flags{}, 6},
	} {
		test := newTest(t, c.game, c.most, c.layout)
		test.Count = 600
		inputs, answers := saved(t, test)
		losing, longest := 0, 0
		for i, input := range inputs {
			var want strings.Builder
			if _, err := test.Batch.Run(t.Context(), "input", strings.NewReader(input), &want); err != nil || want.String() != answers[i] {
				t.Fatalf("%s: batch answers otherwise (%v) on\n%s", c.game, err, input)
			}
			lines, words := strings.Split(strings.TrimSpace(input), "\n"), strings.Fields(answers[i])
			step := map[bool]int{false: 1, true: 2}[c.layout.Sized]
			for k, word := range words {
				if word == "B" {
					losing, longest = losing+1, max(longest, len(strings.ReplaceAll(lines[len(lines)-1-(len(words)-1-k)*step], " ", "")))
				}
			}
		}
		if losing < 240 || losing > 380 || longest < c.long {
			t.Errorf("%s: %d of 600 cases lose, and the longest has %d digits", c.game, losing, longest)
		}
	}
}

func TestInputsHaveTheSmallCasesAndTheBoundaries(t *testing.T) {
	inputs, _ := saved(t, newTest(t, "0.127", "10^18", layout.Flags{}))
	heaps := strings.Fields(strings.Join(inputs, ""))
	for n := range 500 {
		if heaps[n] != fmt.Sprint(n) {
			t.Fatalf("case %d is %s", n, heaps[n])
		}
	}
	// The game's values repeat with period 4 from heap 46578.
	for _, edge := range []string{"46577", "46578", "46582", "4294967295", "4294967296", "9007199254740993", "1000000000000000000"} {
		if !slices.Contains(heaps, edge) {
			t.Errorf("no case is %s", edge)
		}
	}
}

func TestInputsKeepTheLimits(t *testing.T) {
	inputs, _ := saved(t, newTest(t, "baekjoon-2600", "", layout.Flags{}))
	for _, input := range inputs {
		var n []int
		for word := range strings.FieldsSeq(input) {
			number, _ := new(big.Int).SetString(word, 10)
			n = append(n, int(number.Int64()))
		}
		if len(n) != 13 || slices.Min(n) < 1 || slices.Max(n) > 500 || n[0] >= n[1] || n[1] >= n[2] || n[2] > 30 {
			t.Fatalf("the judge would not give\n%s", input)
		}
	}
}

func TestASeedRepeatsARun(t *testing.T) {
	inputs := func(seed uint64) []string {
		test := newTest(t, "kayles", "10^9", layout.Flags{Sized: true})
		test.Seed, test.Count = seed, 200
		inputs, _ := saved(t, test)
		return inputs
	}
	if first := inputs(1); !slices.Equal(first, inputs(1)) || slices.Equal(first, inputs(2)) {
		t.Error("the inputs do not follow the seed")
	}
}
