package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	funnelSeeds    = flag.Int("seeds", 4, "for the funnel, how many large inputs each problem gets")
	funnelProblems = flag.String("problems", "", "for the funnel, only the problems that match this `REGEXP`")
)

// A problem is a contestant's brute force, with the judges' large inputs and their right outputs.
type problem struct {
	name, path      string
	inputs, outputs []string // the paths of the former, and the text of the latter
}

// A stage is one way from a brute force to a judge's output. It returns the command that
// reads an input, or nil if there is none.
type stage struct {
	name    string
	limit   time.Duration // for one input
	prepare func(*bench, problem) []string
}

func stages() []stage {
	return []stage{
		{"`run --conjecture`", 20 * time.Second, func(b *bench, p problem) []string { return []string{b.grundy, "run", p.path, "--conjecture"} }},
		{"the Python of `emit --conjecture --sample`", 10 * time.Second, emitProblem},
	}
}

// benchFunnel counts the problems that go from a brute force to the judge's output at full
// size. A refusal or a slow answer only fails that problem, but a wrong one is an error.
func benchFunnel(b *bench) error {
	chosen, err := regexp.Compile(*funnelProblems)
	if err != nil {
		return err
	}
	for _, set := range []struct{ name, dir string }{{"first", "internal/contest/run/testdata"}, {"second", "bench/funnel"}} {
		paths, _ := filepath.Glob(filepath.Join(set.dir, "problems", "*.py"))
		count, passes := 0, make([]int, len(stages()))
		for _, path := range paths {
			p := problem{name: strings.TrimSuffix(filepath.Base(path), ".py"), path: path}
			if !chosen.MatchString(p.name) {
				continue
			} else if err := b.makeCases(&p, filepath.Join(set.dir, "judges", p.name+".py")); err != nil {
				return err
			}
			count++
			for i, s := range stages() {
				passed, err := b.try(p, s)
				if err != nil {
					return fmt.Errorf("%s, %s: %w", p.name, s.name, err)
				} else if passed {
					passes[i]++
				}
			}
		}
		for i, s := range stages() {
			fmt.Printf("| **the %s set of problems, %s** | **%d of %d** | | | |\n", set.name, s.name, passes[i], count)
		}
	}
	return nil
}

func (b *bench) makeCases(p *problem, judge string) error {
	env := []string{"PYTHONPATH=internal/contest/run/testdata/judges"} // which has what all judges share
	for seed := range *funnelSeeds {
		input, err := b.once(program{args: []string{"python3", "-B", judge, "gen", "large", strconv.Itoa(seed)}, env: env})
		path := b.path(fmt.Sprint("input", seed))
		if err == nil {
			err = os.WriteFile(path, []byte(input.output), 0o600)
		}
		if err != nil {
			return err
		}
		output, err := b.once(program{args: []string{"python3", "-B", judge, "solve"}, input: path, env: env})
		if err != nil {
			return err
		}
		p.inputs, p.outputs = append(p.inputs, path), append(p.outputs, output.output)
	}
	return nil
}

// try prints how a problem fares at a stage: its slowest input, or the first that fails.
func (b *bench) try(p problem, s stage) (passed bool, err error) {
	args := s.prepare(b, p)
	var slowest result
	verdict := "no program"
	for i := 0; i < len(p.inputs) && args != nil; i++ {
		r, failure := attempt(args, p.inputs[i])
		exit, exited := errors.AsType[*exec.ExitError](failure)
		switch {
		case failure != nil && !exited:
			return false, failure
		case failure == nil && r.output != p.outputs[i], !strings.HasPrefix(p.outputs[i], r.output):
			return false, fmt.Errorf("a wrong answer on seed %d", i)
		case failure != nil:
			verdict = fmt.Sprintf("seed %d: %v after %s", i, exit, r.time())
		case r.wall > s.limit:
			verdict = fmt.Sprintf("seed %d: too slow, %s", i, r.time())
		default:
			slowest.wall = max(slowest.wall, r.wall)
			verdict, passed = slowest.time(), i == len(p.inputs)-1
			continue
		}
		break
	}
	fmt.Printf("| %s, %s | %s | | | |\n", p.name, s.name, verdict)
	return passed, nil
}

// attempt runs a command for at most a minute, and keeps what it printed even if it fails.
func attempt(args []string, input string) (result, error) {
	in, err := os.Open(input)
	if err != nil {
		return result{}, err
	}
	defer in.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Stdin, cmd.Stdout = in, &out
	start := time.Now()
	err = cmd.Run()
	return result{wall: time.Since(start), output: out.String()}, err
}
