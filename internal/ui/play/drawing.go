package play

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
)

// drawing has a row for each part, or for each heap of a part that has several.
func drawing(position []game.Component) string {
	const mostRows = 200
	var rows [][3]string         // the label, the numbers and the stones
	boards := map[int][]string{} // under a row
	mixed := false
	for _, c := range position {
		mixed = mixed || c.Game != position[0].Game
	}
	for i, c := range position[:min(len(position), mostRows)] {
		label, numbers, heaps := fmt.Sprint(i+1, ":"), notation.Brief(c), Heaps(c)
		if mixed {
			label += " " + c.Game.Info().Name
		}
		switch {
		case len(heaps) == 0:
			boards[len(rows)] = ask.Drawing(c)
			rows = append(rows, [3]string{label, numbers, ""})
		case len(heaps) == 1:
			rows = append(rows, [3]string{label, numbers, stones(heaps[0])})
		default:
			for j, n := range heaps {
				if len(position) == 1 {
					label = fmt.Sprint(j+1, ":")
				}
				rows, label = append(rows, [3]string{label, game.Brief(n), stones(n)}), ""
			}
		}
	}
	var widths [2]int
	for _, row := range rows {
		widths = [2]int{max(widths[0], len(row[0])), max(widths[1], len([]rune(row[1])))}
	}
	text := "\n"
	for i, row := range rows {
		text += strings.TrimRight(fmt.Sprintf("  %-*s %*s  %s", widths[0], row[0], widths[1], row[1], row[2]), " ") + "\n"
		for _, line := range boards[i] {
			text += "     " + line + "\n"
		}
	}
	if len(position) > mostRows {
		text += fmt.Sprintf("  … and %d more parts\n", len(position)-mostRows)
	}
	return text
}

// stones draws a heap in fives.
func stones(n *big.Int) string {
	const most = 50
	if n.Cmp(big.NewInt(most)) > 0 {
		return stones(big.NewInt(most-5)) + "…"
	}
	return strings.Repeat("●●●●● ", int(n.Int64()/5)) + strings.Repeat("●", int(n.Int64()%5))
}

// Caption explains a state that is more than its heap, such as 17,2, by what it lets
// the next move take. It is "" for any other part.
func Caption(ctx context.Context, c game.Component) (string, error) {
	heaps := Heaps(c)
	if len(heaps) != 1 || len(c.Part) == 1 || c.Opening != nil || heaps[0].Sign() == 0 {
		return "", nil
	}
	options, err := listOptions(ctx, c, mostScanned)
	if err != nil {
		return "", err
	}
	var takes []*big.Int
	for _, o := range options {
		if len(o.Parts) == 1 && game.Sized(c.Game, o.Parts[0]) && nat.Less(o.Parts[0][0], heaps[0]) {
			takes = append(takes, nat.Sub(heaps[0], o.Parts[0][0]))
		}
	}
	text := fmt.Sprintf("%s is a heap of %s", notation.Format(c, game.Brief), game.Brief(heaps[0]))
	if len(takes) == 0 || len(takes) < len(options) {
		return text + ", followed by what the rules remember of the play.", nil
	}
	slices.SortFunc(takes, (*big.Int).Cmp)
	takes = slices.CompactFunc(takes, nat.Equal)
	amounts := phrase.List(phrase.Cut(takes, 6, game.Brief, "more"), "or")
	if last := takes[len(takes)-1]; nat.Is(last, int64(len(takes))) && len(takes) > 1 && len(options) < mostScanned && heaps[0].IsInt64() {
		amounts = "at most " + last.String()
	}
	return text + ", from which the next move may take " + amounts + ".", nil
}
