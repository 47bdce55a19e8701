package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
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
