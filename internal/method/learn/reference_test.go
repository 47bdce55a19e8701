package learn

import (
	"context"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

var (
	benchmark   = flag.String("benchmark", "", "time the proofs of the linear games whose names match this regular expression")
	deadline    = flag.Duration("deadline", 10*time.Second, "the limit for each game of the benchmark")
	proofSteps  = flag.Int64("proof-steps", 0, "a limit for each game that does not depend on the load; a step is about a nanosecond")
	searchSteps = flag.Int64("search-steps", 1<<25, "the limit for the search that each proved game is compared with")
)

// A linearGame is one game of the SynDT benchmark, as a rule file.
type linearGame struct {
	Family, Name, Rule string
	Arity              int
}

func linearGames(t *testing.T) []linearGame {
	data, err := os.ReadFile(gametest.Reference(t, "linear-games.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var games []linearGame
	for line := range strings.Lines(string(data)) {
		var g linearGame
		if err := json.Unmarshal([]byte(line), &g); err != nil {
			t.Fatal(err)
		}
		games = append(games, g)
	}
	return games
}

func TestSampleOfLinearGamesIsProvedAndRight(t *testing.T) {
	games, size, effort := linearGames(t), 30, game.Instant
	if gametest.Long() {
		size, effort = 300, game.Second
	}
	proved := 0
	for _, i := range rand.New(rand.NewPCG(5, 5)).Perm(len(games))[:size] {
		t.Run(games[i].Name, func(t *testing.T) {
			g := load(t, games[i].Rule)
			if p, err := Find(t.Context(), game.NewEnv(), Query{Rule: g, Of: game.Outcomes, Width: games[i].Arity, Steps: effort}); err == nil {
				proved++
				agreesBeyondTheTable(t, g, game.Normal, p, 1<<15)
			}
		})
	}
	if 100*proved < 90*size {
		t.Errorf("proved %d of %d games", proved, size)
	}
}

// TestBenchmark prints the rate of proofs by family, and what stopped the others.
func TestBenchmark(t *testing.T) {
	if *benchmark == "" {
		t.Skip("run with -v -benchmark .")
	}
	names := regexp.MustCompile(*benchmark)
	var families []string
	var times []time.Duration
	tried, proved, total, partial := map[string]int{}, map[string]int{}, 0, 0
	for _, linear := range linearGames(t) {
		if !names.MatchString(linear.Name) {
			continue
		}
		if tried[linear.Family]++; tried[linear.Family] == 1 {
			families = append(families, linear.Family)
		}
		t.Run(linear.Name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), *deadline)
			defer cancel()
			start := time.Now()
			g := load(t, linear.Rule)
			p, err := Find(ctx, game.NewEnv(), Query{Rule: g, Of: game.Outcomes, Width: linear.Arity, Steps: game.Steps(*proofSteps)})
			if times = append(times, time.Since(start)); err != nil {
				t.Logf("not proved in %v: %v", times[len(times)-1], err)
				return
			}
			proved[linear.Family]++
			total++
			t.Logf("proved in %v from 0..%d: %s", times[len(times)-1], p.Claim().CheckedTo, p.Claim().Statement)
			if !agreesBeyondTheTable(t, g, game.Normal, p, *searchSteps) {
				partial++
				t.Log("a search covered only part of the larger box")
			}
		})
	}
	for _, family := range families {
		t.Logf("%4d of %4d  %s", proved[family], tried[family], family)
	}
	slices.Sort(times)
	t.Logf("proved %d of %d (%.1f%%); median %v; %d compared on only part of the larger box",
		total, len(times), 100*float64(total)/float64(len(times)), times[len(times)/2], partial)
}
