package emit

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/recognise"
	"github.com/grundy/grundy/internal/rule"
)

// This file has the tables that a program builds from the rules when it starts.

const (
	quickSteps = 1 << 22 // a table that takes no more is built rather than carried
	mostSteps  = 1e11
)

// heapCells adds CELLS, for the heaps below size, and returns the format of an
// expression that reads it. The cells may be nil.
func (d *draft) heapCells(ctx context.Context, size int64, cells []game.Cell) (string, error) {
	if size > mostCells {
		return "", game.OutOfReach("a program cannot hold a table of more than %d heaps", mostCells)
	}
	moves := d.moves(size)
	if moves != nil && size > longestLiteral && size*int64(len(moves)) <= quickSteps {
		return d.buildTakes(size, moves)
	}
	cell, err := d.carry(ctx, size, cells)
	if !engine.MayGoOn(ctx, err) || !d.mayBuild() {
		return cell, err
	}
	if moves != nil {
		if d.claim.Of == game.Values && !d.noteSteps(float64(size)*float64(len(moves))) {
			return "", err
		}
		return d.buildTakes(size, moves)
	}
	if g, ok := d.game.(interface{ Code() code.Code }); ok && g.Code().Finite() && g.Code().MaxHeaps() <= 2 {
		if built, failure := d.buildSplits(ctx, size, g.Code()); built || failure != nil {
			return "CELLS[%s]", failure
		}
	}
	return "", err
}

// mayBuild reports whether the table is one of the game itself, under normal play.
func (d *draft) mayBuild() bool {
	return d.inner >= 0 && !d.misere && d.Layout.Print != layout.BestPlay
}

// noteSteps states the work of building a table, and reports whether it is bearable.
func (d *draft) noteSteps(steps float64) bool {
	d.claim.Reason += fmt.Sprintf(" The table is too large to carry, so the program builds it, in roughly %.0e steps.", steps)
	return steps <= mostSteps
}

// moves returns the amounts below size that a subtraction game takes, or nil if the
// game is none or they are too many.
func (d *draft) moves(size int64) (moves []int64) {
	set, isTake := subtract.SetOf(d.Engine.Twin(d.game))
	if file, isFile := d.game.(*rule.Game); isFile && !isTake {
		set, isTake = recognise.TakesUpTo(file, size-1)
	}
	if !isTake || !d.mayBuild() || d.params() != nil {
		return nil
	}
	for r := range set.UpTo(big.NewInt(size - 1)) {
		for amount := r.Low.Int64(); amount <= r.High.Int64(); amount++ {
			if moves = append(moves, amount); len(moves) > MaxSize/4 {
				return nil
			}
		}
	}
	return moves
}

func (d *draft) buildTakes(size int64, moves []int64) (string, error) {
	d.constant("SIZE", size)
	err := d.table("MOVES", moves)
	d.use("build " + d.claim.Of.String())
	d.constant("CELLS", "build()")
	return "CELLS[%s]", err
}

// buildSplits builds the values of an octal game, by its sparse space if it has one.
// Any mask gives the right table; a good one gives it sooner.
func (d *draft) buildSplits(ctx context.Context, size int64, c code.Code) (bool, error) {
	s, err := d.Engine.Summarize(ctx, engine.Box{Game: d.game, From: new(big.Int), To: big.NewInt(size - 1)})
	if err != nil {
		return false, err
	}
	const usualScan = 2000 // splits that are tried before the rare values have been seen
	mask, splits := game.Cell(0), float64(size)/4
	if s.Sparse != nil && !s.Sparse.Parity {
		mask, splits = s.Sparse.Mask, float64(s.Sparse.RareCount+usualScan)
	}
	if !d.noteSteps(float64(size) * splits * float64(max(1, len(c.Takes(code.Two))))) {
		return false, nil
	}
	digits := make([]int64, len(c.Digits))
	for take, digit := range c.Digits {
		digits[take] = int64(digit)
	}
	d.constant("SIZE", size)
	d.constant("VALUES", 1<<bits.Len64(s.Largest.Uint64()))
	d.constant("MASK", mask)
	d.add(fmt.Sprintf("UNEQUAL = %d  # 1 if the sides of a split must differ", map[bool]int{true: 1}[c.Unequal]))
	err = d.table("CODE", digits)
	d.use("build splits")
	d.constant("CELLS", "build()")
	return true, err
}
