package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// benchRules times tables of rule files beside CPython, and weighs the search.
func benchRules(b *bench) error {
	for _, c := range []struct {
		name, file string
		to         int
	}{
		{"wythoff", "wythoff-51nod-1185.py", 300},
		{"lasker", "lasker-boj11872.py", 6000},
		{"cutting", "cutting-poj2311.py", 300},
	} {
		r, err := b.race(summary(b.grundy, filepath.Join("examples", c.file), c.to),
			command("python3", filepath.Join("bench", "baselines", "rules.py"), c.name, strconv.Itoa(c.to)))
		if err != nil {
			return err
		}
		work := fmt.Sprintf("`%s` to %d", c.file, c.to)
		if err := agree(work, r[0].keys("largest", "losing_count"), r[1].output); err != nil {
			return err
		}
		row(work, r[0], "CPython", r[1])
	}
	return b.chainRow()
}

// benchEvaluator times rules that do not translate beside the same files under functools.cache: four shapes of position
// by plain search, and many styles of Python by the command.
func benchEvaluator(b *bench) error {
	var input strings.Builder // for the files that read any
	const cases = 100_000
	fmt.Fprintln(&input, cases)
	for i := range cases {
		x := i * 7919 % 1_000_003
		fmt.Fprintf(&input, "5 %d\n%d %d %d %d %d\n", i, x, x/2, x/3, x/5, x*x%1_000_003)
	}
	if err := os.WriteFile(b.path("numbers"), []byte(input.String()), 0o600); err != nil {
		return err
	}
	plain := b.path("plain")
	if err := build("go", "build", "-o", plain, "./bench/plain"); err != nil {
		return err
	}
	for _, set := range []struct {
		folder, name string
		run          []string
	}{
		{"shapes", "plain search", []string{plain}},
		{"styles", "`run`", []string{b.grundy, "run", "--threads", "1"}},
	} {
		files, err := filepath.Glob(filepath.Join("bench", "baselines", set.folder, "*.py"))
		if err != nil {
			return err
		}
		ratios := make([]float64, len(files))
		for i, file := range files {
			if ratios[i], err = b.evaluatorRow(set.name, set.run, file); err != nil {
				return err
			}
		}
		mean(set.name+" on the "+set.folder, ratios)
	}
	return nil
}

func (b *bench) evaluatorRow(name string, run []string, file string) (ratio float64, err error) {
	cpython := command("python3", filepath.Join("bench", "baselines", "memo.py"), file).reading(b.path("numbers"))
	r, err := b.race(command(append(run, file)...).reading(b.path("numbers")), cpython)
	if err != nil {
		return 0, err
	}
	if r[1].peak, err = b.peak(cpython); err != nil {
		return 0, err
	}
	work := fmt.Sprintf("%s on `%s`", name, filepath.Base(file))
	return row(work, r[0], strings.TrimSuffix("CPython, "+r[1].memory(), ", "), r[1]), agree(work, r[0].output, r[1].output)
}

// chainRow measures the search at its worst: every state is on the stack at
// once, and in the hash table. The product keeps the prover away.
func (b *bench) chainRow() error {
	const states = 10_000_000
	const rule = "def moves(n, a, b):\n    return [(n - 1, n * n, b + 1)]\n"
	if err := os.WriteFile(b.path("chain.py"), []byte(rule), 0o600); err != nil {
		return err
	}
	r, err := b.race(command(b.grundy, "solve", b.path("chain.py"), fmt.Sprintf("%d,0,0", states-1), "--json"))
	if err != nil {
		return err
	}
	alone(fmt.Sprintf("a chain of %d states of three numbers: %d bytes a state", states, r[0].peak/states), r[0])
	return agree("the chain", r[0].keys("value"), strconv.Itoa((states-1)%2))
}
