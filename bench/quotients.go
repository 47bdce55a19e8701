package main

import (
	"os"
	"regexp"
	"strings"
)

// benchQuotients times misère quotients, beside MisereSolver if GRUNDY_MISERESOLVER
// names a program that runs it with the arguments that it is given.
func benchQuotients(b *bench) error {
	peer := os.Getenv("GRUNDY_MISERESOLVER")
	size := regexp.MustCompile(`\|Q\| = (\d+); \|P\| = (\d+)`)
	for _, c := range []struct{ code, to string }{{"0.77", ""}, {"0.115", ""}, {"0.15", ""}, {"0.152", ""}, {"0.644", ""}, {"0.07", "30"}, {"0.07", "33"}} {
		work, ours, theirs := "`quotient "+c.code+"`", command(b.grundy, "quotient", c.code, "--json"), command(peer, c.code)
		if c.to != "" {
			work, ours.args, theirs = work+" to "+c.to, append(ours.args, "--to", c.to), command(peer, "--maxheap", c.to, c.code)
		}
		r, err := b.race(ours)
		if err != nil {
			return err
		}
		if work += ": order " + r[0].keys("order"); peer == "" {
			alone(work, r[0])
			continue
		}
		// It is slow enough that one run will do.
		other, err := b.once(theirs)
		if err != nil {
			return err
		}
		last := ""
		for _, match := range size.FindAllStringSubmatch(other.output, -1) {
			last = strings.Join(match[1:], " ")
		}
		if err := agree(work, r[0].keys("order", "losing"), last); err != nil {
			return err
		}
		row(work, r[0], "MisereSolver", other)
	}
	return nil
}
