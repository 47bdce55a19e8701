package board_test

import (
	"bytes"
	"errors"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/family/board"
	"github.com/grundy/grundy/internal/family/board/chomp"
	"github.com/grundy/grundy/internal/family/board/corners"
	"github.com/grundy/grundy/internal/family/board/hackenbush"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// A solver refuses at once the rows that it expects to take more steps than these. The
// long run has all that take under a second.
func TestPublishedValues(t *testing.T) {
	steps, percent := game.Instant/2, 80
	if gametest.Long() {
		steps, percent = 2*game.Second, 90
	}
	games := map[string]game.Game{"cram": board.Cram(), "chomp": chomp.New(), "node-kayles": board.NodeKayles(), "turning-corners": corners.New()}
	checked, rows := 0, gametest.Rows(t, gametest.Reference(t, "boards.tsv"))
	for _, row := range rows {
		g, play := games[row["game"]], game.Normal
		if row["quantity"] == "misere-value" {
			play = game.Misere
		}
		var p game.Part
		if x, y, _ := strings.Cut(row["position"], ","); row["game"] == "turning-corners" {
			a, _ := game.ParseNumber(x)
			b, _ := game.ParseNumber(y)
			p = game.Part{a, b}
		} else {
			p = read(t, g, row["position"])
		}
		s := solverOf(t, g, game.NewEnv(), play)
		allowed := steps
		if row["game"] == "cram" && row["position"] != "6x7" { // the others take far less than is expected
			allowed *= 12
		}
		ctx, end := game.WithSteps(t.Context(), allowed)
		v, err := s.Evaluate(ctx, p, game.WantValue)
		if end(); errors.Is(err, game.ErrSteps) {
			t.Logf("%s %s is out of reach", row["game"], row["position"])
			continue
		}
		got := v.Value.String()
		if row["quantity"] == "winning-moves" {
			got = strconv.Itoa(len(slices.Compact(movesTo(t, s, p, 0, 100))))
		}
		if checked++; err != nil || got != row["value"] {
			t.Errorf("%s %s: %s is %s (%v), want %s", row["game"], row["position"], row["quantity"], got, err, row["value"])
		}
	}
	if 100*checked < percent*len(rows) {
		t.Errorf("only %d of %d rows were in reach", checked, len(rows))
	}
}

// nauty-listg gives the edges of each line, so the decoder has an independent check.
func TestEveryGraphFromNautyAgreesWithBruteForce(t *testing.T) {
	vertices := "5"
	if gametest.Long() {
		vertices = "7"
	}
	lines, err := exec.CommandContext(t.Context(), gametest.Program(t, "nauty-geng"), "-q", vertices, "1:12").Output()
	if err != nil {
		t.Fatal(err)
	}
	list := exec.CommandContext(t.Context(), gametest.Program(t, "nauty-listg"), "-q", "-e", "-l0")
	list.Stdin = bytes.NewReader(lines)
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	words, lists := strings.Fields(string(lines)), strings.Split(string(listed), "\n")
	for i, word := range words {
		g := board.NodeKayles()
		var edges []string
		for _, e := range g.(game.Board).Diagram(read(t, g, word)).Edges {
			edges = append(edges, strconv.Itoa(e[0])+" "+strconv.Itoa(e[1]))
		}
		if slices.Sort(edges); strings.Join(edges, "  ") != strings.TrimSpace(lists[2*i+1]) {
			t.Fatalf("%s has the edges %q, and nauty says %q", word, edges, lists[2*i+1])
		}
	}
	for _, g := range []game.Game{board.NodeKayles(), board.ArcKayles(), hackenbush.New()} {
		agree(t, g, game.Normal, words)
	}
}
