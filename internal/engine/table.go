package engine

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// A Box is the positions of a game whose numbers all lie in From..To.
type Box struct {
	Game     game.Game
	Of       game.Of
	From, To *big.Int

	// Heaps is how many numbers a position has: several parts, or one part of a
	// game that takes any number. 0 means one part.
	Heaps int

	// Summable fails with search.ErrCircle on a part that has no value to add to others.
	Summable bool

	// Lengths puts the length of best play where the value would be.
	Lengths bool

	// Genus gives each position its [Engine.Genus], as a block's Symbol.
	Genus bool
}

// Numbers returns how many numbers a position of the box has.
func (b Box) Numbers() int {
	if b.Heaps == 0 {
		return max(1, b.Game.Info().Width())
	}
	return b.Heaps
}

// Holds names what the cells are.
func (b Box) Holds() string {
	if b.Lengths {
		return "lengths"
	} else if b.Genus {
		return "genus"
	}
	return b.Of.String()
}

// A Block is a run of cells along the last number of a box.
type Block struct {
	First  game.Part   // the numbers of the first cell
	Cells  []game.Cell // valid only during the call that yields them
	Symbol string      // if it is set, the genus of the only cell
	Large  *big.Int    // if it is set, the value of the only cell, which cannot hold it
}

// mostCells bounds a table that is evaluated position by position.
const mostCells = 1 << 32

// Table yields the cells of a box, with the last number running fastest. Under
// misère play the values are misère values.
func (e *Engine) Table(ctx context.Context, box Box, yield func(Block) error) (game.Basis, error) {
	l, side, err := e.checkBox(box)
	if err != nil {
		return 0, err
	}
	if box.Lengths || box.Genus {
		return e.tableByPosition(ctx, box, yield)
	}
	if box.Summable && l.info.Loopy {
		yield = l.summable(ctx, yield)
	}
	if span, ok := l.spanOf(box); ok {
		next := span.From
		err := l.Table(ctx, box.Of, span, func(cells []game.Cell) error {
			first := game.PartOf(next)
			next += int64(len(cells))
			return yield(Block{First: first, Cells: cells})
		})
		if errors.Is(err, game.ErrSplitStart) { // the rest are sums
			box.From = big.NewInt(next)
			return e.tableByPosition(ctx, box, yield)
		}
		// A short span far out may still be in reach of a pattern.
		if !MayGoOn(ctx, err) || errors.Is(err, search.ErrCircle) || next > span.From || side > span.From {
			return l.basisOf(ctx, box.Of, span), err
		}
	}
	if math.Pow(float64(side), float64(box.Numbers())) > mostCells {
		return 0, game.Limited(game.SmallerRange, "a table of %d^%d positions is too large, though count may reach them", side, box.Numbers())
	}
	if box.Heaps > 1 && l.info.Width() == 1 && l.play == game.Normal && box.From.IsInt64() && side > box.From.Int64() {
		var heaps []game.Cell
		_, err := e.Table(ctx, Box{Game: box.Game, From: box.From, To: box.To, Summable: true}, func(b Block) error {
			heaps = append(heaps, b.Cells...)
			return nil
		})
		if err == nil {
			return game.Computed, tableOfSums(ctx, box, heaps, yield)
		} else if !errors.Is(err, search.ErrCircle) {
			return 0, err
		}
	}
	return e.tableByPosition(ctx, box, yield)
}

func (e *Engine) checkBox(box Box) (l *solver, side int64, err error) {
	if l, err = e.solver(box.Game); err != nil {
		return nil, 0, err
	} else if err = game.NeedsNumbers(box.Game); err != nil {
		return nil, 0, err
	}
	const mostHeaps = 64
	length := new(big.Int).Sub(box.To, box.From)
	switch width := l.info.Width(); {
	case length.Sign() < 0:
		err = game.BadInput("--from %s is past --to %s", game.Brief(box.From), game.Brief(box.To))
	case box.Heaps < 0 || box.Heaps > mostHeaps:
		err = game.BadInput("--heaps %d: expected 1 to %d", box.Heaps, mostHeaps)
	case width > 1 && box.Heaps%width != 0:
		err = game.BadInput("--heaps %d: a part of %s has %d numbers", box.Heaps, l.info.Name, width)
	case length.BitLen() > 62:
		err = game.Limited(game.SmallerRange, "a table of %s heaps is too long, though pattern or count may reach them", game.Brief(length.Add(length, big.NewInt(1))))
	}
	return l, length.Int64() + 1, err
}

// spanOf reports whether the box is a span of single heaps.
func (l *solver) spanOf(box Box) (game.Span, bool) {
	// Values that grow with the heap outgrow a cell far out, where a short span
	// is better evaluated heap by heap.
	const far, short = 1 << 31, 1 << 16
	span := game.Span{From: box.From.Int64(), To: box.To.Int64()}
	if l.tabler == nil && l.play == game.Misere && l.info.Splits {
		return span, false // a theorem or a quotient may know the heaps, and neither has a table
	}
	return span, box.Numbers() == 1 && l.info.Width() == 1 && box.To.BitLen() <= 62 && (span.To < far || span.To-span.From >= short)
}

// basisOf returns the basis of a span that the game's table has given: Proved
// if it lies past any table that can be computed, and the game's own pattern is proved.
func (l *solver) basisOf(ctx context.Context, of game.Of, span game.Span) game.Basis {
	if l.finder != nil && span.To >= 1<<40 {
		if _, err := l.finder.Find(ctx, of, 1); err == nil {
			return game.Proved
		}
	}
	return game.Computed
}

// summable passes on the blocks in which every part has a value. A loss is 0 in a
// table whether or not it has one.
func (l *solver) summable(ctx context.Context, yield func(Block) error) func(Block) error {
	return func(b Block) error {
		for i, cell := range b.Cells {
			if cell == 0 || cell == game.Drawn || cell == game.Unvalued {
				opened, err := game.StartAll(ctx, l.game, b.At(i))
				for j := 0; j < len(opened) && err == nil; j++ {
					_, err = l.Evaluate(ctx, opened[j].Part, game.WantValue)
				}
				if err != nil {
					return err
				}
			}
		}
		return yield(b)
	}
}

func tableOfSums(ctx context.Context, box Box, heaps []game.Cell, yield func(Block) error) error {
	row := make([]game.Cell, len(heaps))
	corner := slices.Repeat(game.Part{box.From}, box.Heaps-1)
	for at := range odometer(slices.Repeat([]int64{int64(len(heaps))}, len(corner))) {
		var others game.Cell
		for _, i := range at {
			others = xorCells(others, heaps[i])
		}
		for i, cell := range heaps {
			row[i] = box.Of.Cell(xorCells(others, cell))
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err := yield(Block{First: append(numbersAt(corner, at), box.From), Cells: row}); err != nil {
			return err
		}
	}
	return nil
}

func xorCells(a, b game.Cell) game.Cell {
	if a == game.Illegal || b == game.Illegal {
		return game.Illegal
	}
	return a ^ b
}
