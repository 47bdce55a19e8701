// Command bench times grundy beside the programs that people would otherwise
// use, checks that their answers agree, and prints whole-process ratios.
//
//	go run ./bench [-only REGEXP] [-runs N]
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"regexp"
	"runtime"
	"strings"
)

// A group is a set of related measurements.
type group struct {
	name string
	run  func(*bench) error
}

func groups() []group {
	return []group{
		{"judge", benchJudges},
		{"emit", benchEmitted},
		{"funnel", benchFunnel},
		{"solve", benchSolve},
		{"subtract", benchSubtraction},
		{"octal", benchOctal},
		{"periods", benchPeriods},
		{"quotients", benchQuotients},
		{"rules", benchRules},
		{"spellings", benchSpellings},
		{"evaluator", benchEvaluator},
		{"cram", benchCram},
		{"boards", benchBoards},
		{"6x7", benchLargeCram},
		{"plots", benchPlots},
	}
}

func main() {
	only := flag.String("only", "", "run only the groups that match this `REGEXP`")
	runs := flag.Int("runs", 3, "how often each program runs; the fastest run counts")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*only, *runs); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(only string, runs int) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "grundy-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{dir: dir, runs: max(1, runs)}
	if b.grundy, err = b.buildGrundy(); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Println("| work | grundy | memory | yardstick | ratio |\n|---|--:|--:|---|--:|")
	for _, g := range groups() {
		if !chosen.MatchString(g.name) {
			continue
		}
		if err := g.run(b); err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
	}
	return nil
}

// row prints a measurement beside its yardstick's, and returns the ratio.
func row(work string, ours result, yardstick string, theirs result) float64 {
	ratio := theirs.wall.Seconds() / ours.wall.Seconds()
	fmt.Printf("| %s | %s | %s | %s: %s | %.2f× |\n", work, ours.time(), ours.memory(), yardstick, theirs.time(), ratio)
	return ratio
}

// alone prints a measurement that has no yardstick.
func alone(work string, ours result) {
	fmt.Printf("| %s | %s | %s | | |\n", work, ours.time(), ours.memory())
}

// mean prints the geometric mean of some ratios.
func mean(work string, ratios []float64) {
	product := 1.0
	for _, r := range ratios {
		product *= r
	}
	fmt.Printf("| **%s, geometric mean** | | | | **%.2f×** |\n", work, math.Pow(product, 1/float64(len(ratios))))
}

// agree fails unless two programs gave the same answer.
func agree(work, ours, theirs string) error {
	if ours, theirs = strings.TrimSpace(ours), strings.TrimSpace(theirs); ours != theirs || ours == "" {
		return fmt.Errorf("%s: grundy says %.80q and the yardstick %.80q", work, ours, theirs)
	}
	return nil
}
