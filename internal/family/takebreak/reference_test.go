package takebreak

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// published runs a check on each row of a reference file that is about one of
// these games and small enough to have been recomputed.
func published(t *testing.T, file string, check func(t *testing.T, s *solver, row map[string]string)) {
	for _, row := range gametest.Rows(t, gametest.Reference(t, file)) {
		if g := lookup(row["game"]); g != nil && row["recomputed"] != "no" {
			t.Run(row["game"], func(t *testing.T) { check(t, newSolver(t, g, game.NewEnv()), row) })
		}
	}
}

func integer(t *testing.T, text string) int64 {
	t.Helper()
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestPublishedSequences(t *testing.T) {
	published(t, "sequences.tsv", func(t *testing.T, s *solver, row map[string]string) {
		terms := strings.Split(row["terms"], ",")
		var span game.Span
		switch row["kind"] {
		case "losing":
			span.To = integer(t, terms[len(terms)-1])
		case "misere-values":
			misere, ok := lookup(row["game"]).Solver(game.NewEnv(), game.Misere).(*solver)
			if !ok {
				t.Skip("a game that splits is searched under misère play")
			}
			s = misere
			fallthrough
		default:
			span.From = integer(t, row["first"])
			span.To = span.From + int64(len(terms)) - 1
		}
		cells, err := game.Collect(t.Context(), s, game.Values, span)
		var got []string
		for n, cell := range cells {
			if row["kind"] != "losing" {
				got = append(got, fmt.Sprint(cell))
			} else if cell == 0 {
				got = append(got, fmt.Sprint(n))
			}
		}
		if err != nil || strings.Join(got, ",") != row["terms"] {
			t.Errorf("got %v (error %v), want %v", got, err, terms)
		}
	})
}

func TestPublishedPeriodsAreProved(t *testing.T) {
	published(t, "periods.tsv", func(t *testing.T, s *solver, row map[string]string) {
		if integer(t, row["preperiod"]) > 2e5 && !gametest.Long() {
			t.Skip("a long run")
		}
		pattern, err := s.Find(t.Context(), game.Values, 0)
		if err != nil {
			t.Fatal(err)
		}
		f := pattern.Claim().Form.(form.Periodic)
		if got, want := fmt.Sprint(f.Preperiod, f.Period, f.Saltus), row["preperiod"]+" "+row["period"]+" "+row["saltus"]; got != want {
			t.Errorf("got preperiod, period and saltus %s, want %s", got, want)
		}
	})
}

func TestPublishedRecords(t *testing.T) {
	if !gametest.Long() {
		t.Skip("long runs")
	}
	published(t, "records.tsv", func(t *testing.T, s *solver, row map[string]string) {
		got, err := s.Summarize(t.Context(), game.Values, game.Span{To: integer(t, row["to"])})
		if err != nil || int64(got.Largest) != integer(t, row["largest"]) || got.LargestAt != integer(t, row["largest_at"]) {
			t.Errorf("got %+v (error %v), want %v", got, err, row)
		}
	})
}

func TestHeapsThatOtherProgramsGetWrong(t *testing.T) {
	for _, trap := range []struct {
		game        string
		heap, value int64
	}{
		{"0.001", 3, 1}, {"0.001", 7, 0}, {"0.161", 519, 2}, {"0.36", 519, 4},
		{"0.f6", 1929, 326}, {"treblecross", 6, 0}, {"treblecross", 8, 3},
	} {
		got, err := newSolver(t, lookup(trap.game), game.NewEnv()).Evaluate(t.Context(), game.PartOf(trap.heap), game.WantValue)
		if err != nil || got.Value.Int64() != trap.value {
			t.Errorf("%+v: got %+v (error %v)", trap, got, err)
		}
	}
}

func TestPeriodOfOutcomesIsLeast(t *testing.T) {
	for _, name := range []string{"0.77", "0.07", "0.137", "0.17", "0.15", "0.f8", "0.28", "laskers-nim"} {
		g := lookup(name)
		pattern, err := newSolver(t, g, game.NewEnv()).Find(t.Context(), game.Outcomes, 0)
		if err != nil {
			t.Fatal(err)
		}
		values, f := computed(t, g, 600), pattern.Claim().Form.(form.Periodic)
		preperiod, period := 600, 0
		for preperiod > 300 {
			period++
			for preperiod = 600 - period; preperiod > 0 && (values[preperiod-1] == 0) == (values[preperiod-1+period] == 0); {
				preperiod--
			}
		}
		if f.Preperiod != int64(preperiod) || f.Period != int64(period) || f.Saltus != 0 {
			t.Errorf("%s: got %+v, want period %d from %d", name, f, period, preperiod)
		}
		for n, value := range values {
			if got := f.At(game.PartOf(int64(n))[0]); got.Int64() != int64(min(value, 1)) {
				t.Fatalf("%s: heap %d has value %d and outcome %s", name, n, value, got)
			}
		}
	}
}
