package batch_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
)

// Only a case that wants the winner alone is answered in machine words. Every case here
// has a move, so it wins exactly when the engine counts a winning one.
func TestMisereSumsInMachineWordsAgreeWithTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, bound := range map[string]uint64{"0.123": 1<<64 - 9, "0.07": 22} {
		var input strings.Builder
		for range 200 {
			fmt.Fprintln(&input, 3+random.Uint64N(bound), random.Uint64N(bound), random.Uint64N(9))
		}
		winners, err := run(t, problem(t, name, layout.Flags{}), engine.Options{Misere: true}, strings.NewReader(input.String()))
		counts, failure := run(t, problem(t, name, layout.Flags{Print: "move-count"}), engine.Options{Misere: true}, strings.NewReader(input.String()))
		var want []string
		for count := range strings.FieldsSeq(counts) {
			want = append(want, map[bool]string{true: "B", false: "A"}[count == "0"])
		}
		if err != nil || failure != nil || winners != strings.Join(want, " ") || !strings.Contains(winners, "B") {
			t.Errorf("%s: got %s (%v), want %s (%v)", name, winners, err, want, failure)
		}
	}
}
