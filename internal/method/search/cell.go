package search

import (
	"math/big"

	"github.com/grundy/grundy/internal/game"
)

// A cell is what is known of a state: a kind, and a number that goes with it.
// The zero cell knows nothing.
type cell uint32

const (
	numberMask cell = 1<<28 - 1
	kindMask   cell = 7 << 28
	onPath     cell = 1 << 31 // the state is being evaluated: to meet it again is a circle
)

// The kinds of cell. From valued on, every state that play can reach is settled too.
const (
	// A search that was cut off found the outcome. The number is the order of finding.
	cutWin cell = (iota + 1) << 28
	cutLoss

	// Play always ends, and the number is the value.
	valued

	// Play can cycle. The number is how many moves best play stays among such states.
	loopWin
	loopLoss
	drawn
)

func (c cell) kind() cell   { return c & kindMask }
func (c cell) number() cell { return c & numberMask }

// settles reports whether the cell answers a search for outcomes, or a full one.
func (c cell) settles(full bool) bool { return c.kind() >= valued || c.kind() != 0 && !full }

func (c cell) outcome() game.Outcome {
	switch k := c.kind(); {
	case k == drawn:
		return game.Draw
	case k == cutLoss, k == loopLoss, k == valued && c.number() == 0:
		return game.Lose
	}
	return game.Win
}

// distance orders losing states so that a winner who always moves to the nearest
// ends the game. Among fully settled states it depends on the state alone, so
// the advice of separate runs fits together.
func (c cell) distance() cell {
	switch c.kind() {
	case valued:
		return 0
	case loopLoss:
		return 1 + c.number()
	}
	return 2 + numberMask + c.number()
}

func (c cell) verdict(want game.Want) (game.Verdict, error) {
	switch {
	case c.kind() == valued:
		return game.Valued(big.NewInt(int64(c.number())), game.Computed), nil
	case want == game.WantValue:
		return game.Verdict{}, noValue()
	}
	return game.Verdict{Outcome: c.outcome(), Basis: game.Computed}, nil
}

func noValue() error {
	return game.OutOfReach("%w, so the position has an outcome but no value", ErrCircle)
}

func tooManyStates() error {
	return game.OutOfReach("the search cannot number more than %d states", numberMask)
}
