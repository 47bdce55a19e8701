package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// asked returns the batch that is given one line.
func (b *bench) asked(game, line string, flags ...string) (program, error) {
	path := b.path("line")
	p := command(append([]string{b.grundy, "batch", game, "--print", "value"}, flags...)...).reading(path)
	return p, os.WriteFile(path, []byte(line+"\n"), 0o600)
}

// benchCram times the values of five boards beside a search in C++.
func benchCram(b *bench) error {
	yardstick, err := b.buildYardstick("cram")
	if err != nil {
		return err
	}
	var ratios [2][]float64
	for _, size := range []string{"3x13", "3x15", "4x9", "5x7", "5x8"} {
		all, err := b.asked("cram", size)
		if err != nil {
			return err
		}
		one := all
		one.args = append(one.args[:len(one.args):len(one.args)], "--threads", "1")
		r, err := b.race(all, one, command(append([]string{yardstick}, strings.Split(size, "x")...)...))
		if err != nil {
			return err
		}
		for i, work := range []string{"Cram " + size, "Cram " + size + ", one thread"} {
			if err := agree(work, r[i].output, r[2].output); err != nil {
				return err
			}
			ratios[i] = append(ratios[i], row(work, r[i], "cram.cc", r[2]))
		}
	}
	mean("Cram", ratios[0])
	mean("Cram, one thread", ratios[1])
	return nil
}

// benchLargeCram times one run of a board that fills the default memory.
func benchLargeCram(b *bench) error {
	once := *b
	once.runs = 1
	return once.value("Cram 6x7", "cram", "6x7", "--timeout", "0")
}

// value times the value of one part.
func (b *bench) value(name, game, part string, flags ...string) error {
	p, err := b.asked(game, part, flags...)
	if err != nil {
		return err
	}
	r, err := b.race(p)
	if err == nil {
		alone(fmt.Sprintf("%s: value %s", name, strings.TrimSpace(r[0].output)), r[0])
	}
	return err
}

// benchBoards times the other games, under the default limits.
func benchBoards(b *bench) error {
	r, err := b.race(command(b.grundy, "solve", "chomp", "10x14", "--all-moves", "--json"))
	if err != nil {
		return err
	}
	alone("Chomp 10x14: value "+r[0].keys("value")+", and all the winning moves", r[0])
	for _, c := range []struct{ game, part, name string }{
		{"node-kayles", "grid:3x16", "Node Kayles on grid:3x16"},
		{"node-kayles", "petersen:23,2", "Node Kayles on petersen:23,2"},
		{"node-kayles", "queens:11", "Node Kayles on queens:11"},
		{"hackenbush", bush(1_000_000), "Hackenbush on a list of 10^6 edges"},
	} {
		if err := b.value(c.name, c.game, c.part); err != nil {
			return err
		}
	}
	return nil
}

// bush returns a random tree, with one more edge for every nine of its own.
func bush(edges int) string {
	random, items := rand.New(rand.NewPCG(1, 1)), make([]string, edges)
	for i, vertices := 0, 1; i < edges; i++ {
		from := random.IntN(vertices)
		to := random.IntN(vertices)
		if i%10 != 9 {
			to, vertices = vertices, vertices+1
		}
		items[i] = strconv.Itoa(from) + "-" + strconv.Itoa(to)
	}
	return strings.Join(items, ",")
}
