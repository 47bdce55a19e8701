package subtract

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// reference returns the rows of published data that are about this package's games.
func reference(t *testing.T, file string) []map[string]string {
	rows := slices.DeleteFunc(gametest.Rows(t, gametest.Reference(t, file)), func(row map[string]string) bool {
		return !strings.HasPrefix(row["game"], "take:") && !strings.HasPrefix(row["game"], "all-but:")
	})
	if len(rows) == 0 {
		t.Fatalf("%s has no subtraction game", file)
	}
	return rows
}

func integer(t *testing.T, text string) int64 { return heap(t, text)[0].Int64() }

func TestPublishedSequences(t *testing.T) {
	for _, row := range reference(t, "sequences.tsv") {
		terms := strings.Split(row["terms"], ",")
		play, of, span := game.Normal, game.Outcomes, game.Span{To: integer(t, terms[len(terms)-1])}
		if row["kind"] != "losing" {
			first := integer(t, row["first"])
			of, span = game.Values, game.Span{From: first, To: first + int64(len(terms)) - 1}
		}
		if row["kind"] == "misere-values" {
			play = game.Misere
		}
		cells, err := game.Collect(t.Context(), solverOf(t, row["game"], play), of, span)
		var got []string
		for n, cell := range cells {
			if of == game.Values {
				got = append(got, fmt.Sprint(cell))
			} else if cell == 0 {
				got = append(got, fmt.Sprint(n))
			}
		}
		if err != nil || !slices.Equal(got, terms) {
			t.Errorf("%s, %s: got %v (error %v)", row["game"], row["kind"], got, err)
		}
	}
}

func TestPublishedPeriods(t *testing.T) {
	for _, row := range reference(t, "periods.tsv") {
		of := game.Values
		if row["of"] == "outcomes" {
			of = game.Outcomes
		}
		if integer(t, row["period"]) > 500_000 && !gametest.Long() {
			continue
		}
		f, err := find(t, row["game"], game.Normal, of, 0)
		if err != nil || f.Period != integer(t, row["period"]) || f.Saltus != integer(t, row["saltus"]) ||
			row["preperiod"] != "-" && f.Preperiod != integer(t, row["preperiod"]) {
			t.Errorf("%v: period %d from %d with saltus %d (error %v)", row, f.Period, f.Preperiod, f.Saltus, err)
		}
	}
}

func TestPublishedRecords(t *testing.T) {
	if !gametest.Long() {
		t.Skip("a long run")
	}
	for _, row := range reference(t, "records.tsv") {
		sum, err := solverOf(t, row["game"], game.Normal).Summarize(t.Context(), game.Values, game.Span{To: integer(t, row["to"])})
		if err != nil || int64(sum.Largest) != integer(t, row["largest"]) || row["largest_at"] != "-" && sum.LargestAt != integer(t, row["largest_at"]) {
			t.Errorf("%v: got %+v (error %v)", row, sum, err)
		}
	}
}
