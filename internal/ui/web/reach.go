package web

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// reach lists the cells of a table to which one move leads from a position, which is a cell of it.
func reach(ctx context.Context, j job) (any, error) {
	box, err := j.box(ctx)
	if err == nil {
		err = checkCells(box)
	}
	if err != nil {
		return nil, err
	}
	position, err := j.position(ctx)
	if err != nil {
		return nil, err
	}
	cells := []string{}
	for i, c := range position {
		if c.Opening != nil { // the cells are openings, and a move leaves a later state
			continue
		}
		parts, err := reachedParts(ctx, c, box)
		if err != nil {
			return nil, err
		}
		for _, p := range parts {
			var cell game.Part
			for k, other := range position {
				if k == i {
					other.Part = p
				}
				cell = append(cell, other.Part...)
			}
			cells = append(cells, cell.String())
		}
	}
	slices.Sort(cells)
	return map[string][]string{"cells": slices.Compact(cells)}, nil
}

// reachedParts returns the options of a part that lie in a box. If it has too many to go through, it
// asks of each part in the box.
func reachedParts(ctx context.Context, c game.Component, box engine.Box) (parts []game.Part, err error) {
	const mostOptions = 1 << 16
	outside := func(n *big.Int) bool { return nat.Less(n, box.From) || nat.Less(box.To, n) }
	seen := 0
	err = c.Game.Options(ctx, c.Part, func(o game.Option) bool {
		if len(o.Parts) == 1 && o.Copies == nil && len(o.Parts[0]) == len(c.Part) && !slices.ContainsFunc(o.Parts[0], outside) {
			parts = append(parts, o.Parts[0])
		}
		seen++
		return seen < mostOptions
	})
	referee, judges := c.Game.(game.Referee)
	if err != nil || seen < mostOptions || !judges || len(c.Part) != box.Game.Info().Width() {
		return parts, err
	}
	for _, p := range partsIn(box, len(c.Part)) {
		if legal, err := referee.Allows(ctx, c.Part, game.To(p)); err != nil {
			return nil, err
		} else if legal {
			parts = append(parts, p)
		}
	}
	return parts, nil
}

func partsIn(box engine.Box, width int) (parts []game.Part) {
	if width == 0 {
		return []game.Part{nil}
	}
	for _, front := range partsIn(box, width-1) {
		for n := box.From; !nat.Less(box.To, n); n = nat.Plus(n, 1) {
			parts = append(parts, append(slices.Clone(front), n))
		}
	}
	return parts
}
