package emit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

const (
	// mostCells is the longest table in a program: at 4 bytes each, half of the
	// 256 MiB that judges commonly allow.
	mostCells = 1 << 25

	// bytesPerCell is what a cell takes here: itself, its entry, and the links that pack it.
	bytesPerCell = 4 + 8 + 16
)

// ofTable makes a program from a table up to To. It has one part to a cell, or
// where values do not decide a sum, one whole position.
func (j *job) ofTable(ctx context.Context, wanted []game.Of) (*Program, error) {
	width := j.info.Width()
	if width == game.AnyArity && j.open {
		return nil, game.OutOfReach("a table of %s needs a fixed number of heaps; name them in the layout", j.info.Name)
	} else if width == game.AnyArity {
		width = j.fixed
	}
	_, err := j.wanted()
	var p *Program
	for _, of := range wanted {
		if p, err = j.ofBox(ctx, of, width); !engine.MayGoOn(ctx, err) {
			return p, err
		}
	}
	if j.hasSums() && !j.open && !j.tame && j.Layout.Print != layout.Value {
		return j.ofBox(ctx, game.Outcomes, j.fixed)
	} else if j.misere && j.hasSums() {
		err = j.advised(err)
	}
	return nil, err
}

// ofLengths makes a program from a table of whole positions, since lengths do not add up.
func (j *job) ofLengths(ctx context.Context) (*Program, error) {
	numbers := j.fixed
	switch {
	case j.To == nil:
		return nil, game.UpperBound.To(game.OutOfReach("the length of best play has no pattern"))
	case j.open && (j.hasSums() || j.info.Width() == game.AnyArity):
		return nil, game.OutOfReach("the length of best play takes a table of whole positions, which needs a name for each heap")
	case j.open:
		numbers = j.info.Width()
	}
	return j.ofBox(ctx, game.Outcomes, numbers)
}

// tableClaim says what a table has.
func (j *job) tableClaim(of game.Of, reason string) game.Claim {
	holds := engine.Box{Of: of, Lengths: j.Layout.Print == layout.BestPlay}.Holds()
	return game.Claim{Of: of, Basis: game.Computed, Statement: fmt.Sprintf("A table of the %s, for numbers up to %d.", holds, j.To), Reason: reason}
}

func (j *job) ofBox(ctx context.Context, of game.Of, numbers int) (*Program, error) {
	side := j.To.Int64() + 1
	if j.To.BitLen() > 32 || math.Pow(float64(side), float64(numbers)) > mostCells {
		return nil, game.Limited(game.SmallerRange, "a table up to %s has more than the %d cells that a program can hold", spelt(j.To), mostCells)
	}
	claim := j.tableClaim(of, "Every position in the table is evaluated.")
	draws := false
	p, err := j.drafted(ctx, claim, func(d *draft) (err error) {
		d.arity, d.limit = numbers, j.To
		var cell string
		if numbers == 1 {
			cell, err = d.heapCells(ctx, side, nil)
		} else {
			cell, err = d.carry(ctx, side, nil)
		}
		draws = draws || d.draws
		d.function("return " + strings.Replace(cell, "%s", spelling(d.parameters(), big.NewInt(side)), 1))
		return err
	})
	if errors.Is(err, errTooLong) && !draws && j.problem == nil && (numbers == j.info.Width() || j.info.Width() == game.AnyArity) {
		built, failure := j.ofRule(ctx, of, numbers)
		if failure == nil {
			return built, nil
		}
		err = fmt.Errorf("%w; nor can it build the table: %w", err, failure)
	}
	if errors.Is(err, game.ErrOutOfReach) && !errors.Is(err, search.ErrCircle) {
		err = game.SmallerRange.To(err)
	}
	return p, err
}

// carry adds CELLS, for the positions whose numbers are below side. If the cells
// are nil it computes them.
func (d *draft) carry(ctx context.Context, side int64, cells []game.Cell) (string, error) {
	if d.builds {
		return "", errTooLong
	}
	memory, count := d.Engine.Env().Memory.Account(), int64(math.Pow(float64(side), float64(d.arity)))
	if err := memory.Take(count, bytesPerCell, "a table for the program"); err != nil {
		return "", err
	}
	defer memory.Close()
	if cells == nil {
		box := engine.Box{Game: d.game, Of: d.claim.Of, From: new(big.Int), To: big.NewInt(side - 1), Heaps: d.arity, Summable: d.claim.Of == game.Values}
		if d.Layout.Print == layout.BestPlay {
			box.Of, box.Lengths = game.Values, true
		}
		cells = make([]game.Cell, 0, count)
		basis, err := d.Engine.Table(ctx, box, func(b engine.Block) error {
			cells = append(cells, b.Cells...)
			return nil
		})
		if err != nil {
			return "", err
		}
		if basis == game.Conjectured {
			d.claim.Basis, d.claim.Reason = basis, "Some cells come from a pattern that has no proof."
		}
	}
	return d.cells("CELLS", cells)
}
