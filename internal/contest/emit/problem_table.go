package emit

import (
	"context"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/recognise"
	"github.com/grundy/grundy/internal/method/search"
)

// This file has the tables of a whole problem: those that its program carries, and that of a
// subtraction game, which it builds.

const (
	mostUnpacked = 10_000_000      // cells, which Python unpacks in a few seconds
	tableSteps   = 6 * game.Second // for a table that the program is to carry
)

// takes describes a subtraction game, whose table the program can build.
type takes struct {
	mustRise bool
	work     float64 // at the largest heap of the sample
}

// largest returns the largest number in the sample's parts, and how many each has. It is nil
// unless they are all natural numbers, and equally many.
func (p *problem) largest() (largest *big.Int, width int) {
	largest, width = new(big.Int), len(p.questions[0].Parts[0].Part)
	for _, q := range p.questions {
		for _, given := range q.Parts {
			if given.Part.Packed() || len(given.Part) != width {
				return nil, 0
			}
			for _, n := range given.Part {
				largest = nat.Max(largest, n)
			}
		}
	}
	return largest, width
}

func (p *problem) findTakes(ctx context.Context) {
	const repeatsSoon = 10_000 // finite takes up to this usually show their period in a short table
	mustRise, ok := recognise.Subtracts(p.file)
	largest, width := p.largest()
	if !ok && (p.file.Takes() == nil || p.hasKeywords()) || width != 1 || p.file.Info().Opening != 0 {
		return
	}
	p.takes = &takes{mustRise: ok && mustRise, work: math.Inf(1)}
	options, err := search.NewLister(p.questions[0].Game).List(ctx, game.Part{largest}, game.Moment)
	if err != nil {
		return
	}
	heaps, _ := largest.Float64()
	if !slices.ContainsFunc(options, func(o game.Option) bool {
		return len(o.Parts) != 1 || !nat.AtMost(nat.Sub(largest, o.Parts[0][0]), repeatsSoon)
	}) {
		heaps = min(heaps, 100*repeatsSoon)
	}
	p.takes.work = heaps * float64(len(options))
}

// findTable carries a table as far as a round number past the sample's, since the judge's limit is likely to be that.
func (p *problem) findTable(ctx context.Context, j *job, of game.Of) error {
	largest, width := p.largest()
	err := game.OutOfReach("no table")
	if largest == nil || p.hasKeywords() || j.info.Shaped || width != j.info.Width() || j.misere && of == game.Values {
		return err
	}
	solver := search.New(p.file, j.Engine.Env(), j.Engine.Play(p.file))
	defer solver.Close()
	solver.Limit(tableSteps)
	ctx, end := game.WithSteps(ctx, tableSteps)
	defer end()
	for _, j.To = range roundPast(largest, p.to) {
		if side, _ := j.To.Float64(); math.Pow(side, float64(width)) > mostUnpacked {
			break
		}
		if width == 1 && j.Engine.Twin(p.file) != game.Game(p.file) {
			_, err = j.ofBox(ctx, of, 1)
		} else {
			err = j.ofSearch(ctx, solver, of, width)
		}
		if err != nil {
			break
		}
	}
	if p.shortcut != nil {
		return nil
	}
	return asLimit(err)
}

// ofSearch carries the table that a search gives. Unlike the engine's, that keeps to a budget of steps.
func (j *job) ofSearch(ctx context.Context, solver *search.Solver, of game.Of, width int) (err error) {
	side := j.To.Int64() + 1
	cells, numbers := make([]game.Cell, int64(math.Pow(float64(side), float64(width)))), make([]int64, width)
	for i := range cells {
		for place, rest := width-1, int64(i); place >= 0; place, rest = place-1, rest/side {
			numbers[place] = rest % side
		}
		if cells[i], err = solver.Cell(ctx, of, game.PartOf(numbers...)); err != nil {
			return err
		}
	}
	d := j.newDraft(j.tableClaim(of, "Every position in the table is evaluated."))
	d.arity, d.limit = width, j.To
	cell, err := d.cells("CELLS", cells)
	if err != nil {
		return err
	}
	d.function("return " + strings.Replace(cell, "%s", spelling(d.parameters(), big.NewInt(side)), 1))
	return d.finishShortcut(ctx)
}

// roundPast returns the sizes for a table that must reach n: the next number of one significant
// digit, and the next power of ten. A size that the user has chosen replaces both.
func roundPast(n, chosen *big.Int) []*big.Int {
	if chosen != nil {
		return []*big.Int{chosen}
	}
	below := nat.Max(nat.Plus(n, -1), big.NewInt(10))
	digits := len(below.String())
	unit := nat.Pow10(digits - 1)
	return slices.CompactFunc([]*big.Int{new(big.Int).Mul(unit, nat.Plus(below.Quo(below, unit), 1)), nat.Pow10(digits)}, nat.Equal)
}
