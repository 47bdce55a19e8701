package python_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/resolve"
)

// An outcome is what a program has printed, and the exception that ended it.
type outcome struct {
	Output, Class string
	Line          int
}

const sampleInput = "3 4\n-5 six\n\n7\n"

// The driver runs each program of a list in CPython.
const driver = `
import contextlib, io, json, sys, traceback, warnings
warnings.simplefilter("ignore")
text, programs = json.load(sys.stdin)
open_input = lambda file, mode="r": sys.stdin.buffer if "b" in mode else sys.stdin
outcomes = []
for program in programs:
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    outcome, output = {}, io.StringIO()
    try:
        with contextlib.redirect_stdout(output):
            exec(compile(program, "program", "exec"), {"__name__": "__main__", "open": open_input})
    except BaseException as e:
        lines = [f.lineno for f in traceback.extract_tb(e.__traceback__) if f.filename == "program"]
        outcome = {"Class": type(e).__name__, "Line": lines[-1] if lines else e.lineno}
    outcomes.append(dict(outcome, Output=output.getvalue()))
json.dump(outcomes, sys.stdout)
`

func inCPython(t *testing.T, programs []string) (outcomes []outcome) {
	t.Helper()
	request, _ := json.Marshal([]any{sampleInput, programs})
	cmd := exec.CommandContext(t.Context(), gametest.Program(t, "python3"), "-c", driver)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(request), os.Stderr
	reply, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(reply, &outcomes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func load(thread *python.Thread, source string, host map[string]python.Value) (*python.Module, error) {
	file, err := resolve.Parse(source)
	if err != nil {
		return nil, err
	}
	var names []string
	for name := range host {
		names = append(names, name)
	}
	program, err := python.Compile(file, names)
	if err != nil {
		return nil, err
	}
	return thread.Load(program, host)
}

// asRule loads a source, and calls its f as a rule is called, often enough for the slab to be used again.
func asRule(thread *python.Thread, source string, before func()) error {
	module, err := load(thread, source, nil)
	if err != nil {
		return err
	}
	f, _ := module.Global("f")
	for range 3 {
		before()
		mark := thread.Mark()
		_, err = thread.Call(f)
		thread.Release(mark)
	}
	return err
}

// run runs a program, and its f if it has one. A refusal is returned as the error.
func run(source string) (outcome, error) {
	var output strings.Builder
	thread := &python.Thread{Stdout: &output, Stdin: strings.NewReader(sampleInput), Lenient: true}
	var err error
	if rule, isRule := strings.CutSuffix(source, callOfF); isRule {
		err = asRule(thread, rule, output.Reset)
	} else {
		_, err = load(thread, source, nil)
	}
	got := outcome{Output: output.String()}
	if e, ok := errors.AsType[*python.Error](err); ok && e.Class != "" {
		got.Class, got.Line, err = e.Class, e.Line, nil
	}
	return got, err
}

const callOfF = "\nf()"

// inFunction makes a program the body of f.
func inFunction(program string) string {
	return prelude + "def f():\n " + strings.ReplaceAll(program, "\n", "\n ") + callOfF
}

func isFault(err error) bool {
	_, fault := errors.AsType[runtime.Error](err)
	return fault
}

// compare runs programs here and in CPython, and returns how many were refused here.
func compare(t *testing.T, programs []string, mayRefuse bool) (refused int) {
	t.Helper()
	wrong := 0
	for i, want := range inCPython(t, programs) {
		got, err := run(programs[i])
		if err != nil && mayRefuse && !isFault(err) {
			refused++
		} else if err != nil || got != want {
			t.Errorf("%s\n got: %+v, %v\nwant: %+v", strings.TrimPrefix(programs[i], prelude), got, err, want)
			if wrong++; wrong == 20 {
				t.FailNow()
			}
		}
	}
	return refused
}

const prelude = "import math, operator, string, sys, heapq; from bisect import *; from collections import *; " +
	"from functools import *; from itertools import *\n"

func read(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(text))
}

func TestExpressionsMeanWhatTheyDoInCPython(t *testing.T) {
	var programs []string
	for line := range strings.SplitSeq(read(t, "expressions.txt"), "\n") {
		if line != "" && line[0] != '#' {
			programs = append(programs, inFunction("print(repr(("+line+")))"))
		}
	}
	compare(t, programs, false)
}

// Each script runs at the top level, and unless it needs globals or the input, as a rule too.
func TestScriptsMeanWhatTheyDoInCPython(t *testing.T) {
	var programs []string
	for script := range strings.SplitSeq(read(t, "scripts.txt")+"\n\n"+read(t, "habits.txt"), "\n\n") {
		programs = append(programs, prelude+script)
		if !strings.Contains(script, "(top level)") {
			programs = append(programs, inFunction(script))
		}
	}
	compare(t, programs, false)
}
