package count

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// byTable lists the positions that have so many parts.
func (c counter) byTable(ctx context.Context, of game.Of, parts int) (census, error) {
	const mostListed = 1 << 28
	box := engine.Box{Game: c.Game, Of: of, From: c.From[0], To: c.To[0], Heaps: c.width * parts}
	times, volume := box.Heaps/len(c.From), form.Volume(c.From, c.To)
	if size := math.Pow(nat.Float(volume), float64(times)); size > hugeTable || box.Heaps > 1 && size > mostListed {
		return census{}, game.Limited(game.SmallerRange, "%s has too many positions up to %s to list them", c.info.Name, game.Brief(c.largest()))
	}
	// Only a game that may cycle has draws, or illegal heaps past its first.
	if !c.info.Loopy && box.Heaps == 1 && of == game.Outcomes {
		sum, err := c.engine.Summarize(ctx, box)
		return census{listed([]*big.Int{big.NewInt(sum.Losing), nat.Plus(volume, -sum.Losing)}), 0, sum.Basis}, err
	}
	var result census
	counts := tally{memory: c.engine.Env().Memory.Account()}
	defer counts.memory.Close()
	table := c.engine.Table
	if !c.isCube() {
		table = func(ctx context.Context, box engine.Box, yield func(engine.Block) error) (game.Basis, error) {
			return c.engine.Rectangle(ctx, box, slices.Repeat(c.From, times), slices.Repeat(c.To, times), yield)
		}
	}
	basis, err := table(ctx, box, func(b engine.Block) error {
		for i, cell := range b.Cells {
			switch {
			case cell == game.Illegal || c.Unordered && box.Heaps > 1 && !ascending(b.At(i), c.width):
			case cell >= game.MaxValue && of == game.Values:
				return errNoXOR
			case cell == game.Drawn:
				result.drawn++
			default:
				if err := counts.add(of.Cell(cell)); err != nil {
					return err
				}
			}
		}
		return nil
	})
	result.histogram, result.basis = tabulated(int64(len(counts.counts)), func(v int64) *big.Int { return big.NewInt(counts.at(v)) }), basis
	return result, err
}

// ascending reports whether the parts are in order, and the numbers of each.
func ascending(numbers game.Part, width int) bool {
	parts := slices.Collect(slices.Chunk(numbers, width))
	return slices.IsSortedFunc(parts, game.Part.Compare) &&
		!slices.ContainsFunc(parts, func(p game.Part) bool { return !slices.IsSortedFunc(p, (*big.Int).Cmp) })
}

// A tally counts cells by value.
type tally struct {
	memory game.Account
	counts []int64
}

// bytesPerValue covers a count here, and the big number that it becomes.
const bytesPerValue = 80

func (t *tally) add(value game.Cell) error {
	if more := int64(value) + 1 - int64(len(t.counts)); more > 0 {
		if err := t.memory.Take(more, bytesPerValue, "a count for each value"); err != nil {
			return err
		}
		t.counts = append(t.counts, make([]int64, more)...)
	}
	t.counts[value]++
	return nil
}

func (t *tally) at(value int64) int64 {
	if value < int64(len(t.counts)) {
		return t.counts[value]
	}
	return 0
}
