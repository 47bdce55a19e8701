package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/notation"
)

func TestPublishedMisereValues(t *testing.T) {
	for _, row := range gametest.Rows(t, gametest.Reference(t, "sequences.tsv")) {
		if row["kind"] != "misere-values" {
			continue
		}
		g, err := new(notation.Parser).Game(t.Context(), row["game"])
		if err != nil {
			t.Fatal(err)
		}
		want := strings.Split(row["terms"], ",")
		got, err := game.Collect(t.Context(), search.New(g, game.NewEnv(), game.Misere), game.Values, game.Span{To: int64(len(want) - 1)})
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, %v; want %v", row["game"], got, err, want)
		}
	}
}
