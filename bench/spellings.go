package main

import (
	"fmt"
	"os"
)

// benchSpellings times rule files beside the built-in games that they are. A ratio of 1 is the aim.
func benchSpellings(b *bench) error {
	for _, c := range []struct{ name, builtin, position, rule string }{
		{"squares", "take:squares", "3000000", "def moves(n):\n    return [n - k * k for k in range(1, int(n ** 0.5) + 1)]\n"},
		{"fibonacci", "take:fibonacci", "30000000", "def moves(n):\n    a, b = 1, 2\n    while a <= n:\n        yield n - a\n        a, b = b, a + b\n"},
		{"octal", "0.127", "10^18", "def moves(n):\n    if n == 1:\n        yield parts()\n    if n > 2:\n        yield n - 2\n" +
			"    for a in range(n - 2):\n        yield parts(a, n - 3 - a)\n"},
		{"grundy", "grundys-game", "1000000", "def moves(n):\n    return [parts(a, n - a) for a in range(1, n) if a != n - a]\n"},
		{"ratio", "ratio:1000", "10^100", "def start(n):\n    return n, n - 1\ndef moves(n, most):\n    return [(n - k, 1000 * k) for k in range(1, min(n, most) + 1)]\n"},
	} {
		file := b.path(c.name + ".py")
		if err := os.WriteFile(file, []byte(c.rule), 0o600); err != nil {
			return err
		}
		r, err := b.race(command(b.grundy, "solve", file, c.position, "--json"), command(b.grundy, "solve", c.builtin, c.position, "--json"))
		if err != nil {
			return err
		}
		work := fmt.Sprintf("`%s` as a rule file, at %s", c.builtin, c.position)
		if err := agree(work, r[0].keys("winner", "value", "basis"), r[1].keys("winner", "value", "basis")); err != nil {
			return err
		}
		row(work, r[0], "the built-in game", r[1])
	}
	return nil
}
