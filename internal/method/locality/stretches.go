package locality

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// Stretches returns the file's game with each option cut at its separators. A search of that
// meets far fewer states. The law must be Separator.
func (r Rows) Stretches() game.Game { return stretches{r} }

type stretches struct{ Rows }

func (g stretches) Info() game.Info {
	return game.Info{Name: g.File.Info().Name, Arity: 1, Shaped: true, Splits: true, Loopy: true}
}

func (stretches) Check(context.Context, game.Part) error { return nil }

func (g stretches) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	_, err := g.WeighedOptions(ctx, p, 0, yield)
	return err
}

// Stream implements search.Streamer, which is how the rule's own steps get counted.
func (stretches) Stream(int) search.Stream { return nil }

// WeighedOptions implements search.Streamer.
func (g stretches) WeighedOptions(ctx context.Context, p game.Part, limit int64, yield func(game.Option) bool) (int64, error) {
	var failure error
	cutting := int64(0)
	steps, err := g.File.WeighedOptions(ctx, p, limit, func(o game.Option) bool {
		var row []*big.Int
		row, failure = g.read(o.Parts[0])
		cutting += int64(len(row))
		var cut game.Option
		for _, at := range g.pieces(row) {
			cut.Parts = append(cut.Parts, g.part(row[at.from:at.to]))
		}
		return failure == nil && yield(cut)
	})
	return steps + cutting, cmp.Or(failure, err)
}

func (s *sum) isRun(stretch []*big.Int) bool {
	return s.heaps != nil && !slices.ContainsFunc(stretch, func(n *big.Int) bool { return !nat.Is(n, s.Law.Run) })
}

// stretchMoves yields the moves of a row that give one of its stretches some value.
func (s *sum) stretchMoves(ctx context.Context, row []*big.Int, at span, value *big.Int, yield func(game.Option) bool) error {
	stretch, t := row[at.from:at.to], newTally()
	isRun := s.isRun(stretch)
	err := s.Law.Edits(ctx, stretch, func(e local.Edit) bool {
		if t = newTally(); isRun { // the lengths will do, and spare a copy for each place
			lengths := s.Law.RunLengths(e.Members)
			lengths[0] += int64(e.From)
			lengths[len(lengths)-1] += int64(len(stretch) - e.To)
			for _, length := range lengths {
				t.add(ctx, s.heaps, game.PartOf(length))
			}
		} else {
			_, t = s.values(ctx, e.After(stretch))
		}
		e.From, e.To = e.From+at.from, e.To+at.from
		return t.err == nil && (!nat.Equal(t.total, value) || yield(game.To(s.part(e.After(row)))))
	})
	return cmp.Or(t.err, err)
}
