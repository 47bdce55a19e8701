package batch

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// A Record has the numbers of each field of a layout, for one case.
type Record []game.Part

// A Binding makes the game and the position of each case.
type Binding struct {
	layout.Layout // bound to the game
	batch         Batch
	games         map[string]game.Game
}

// Bind checks the layout against the game.
func (b Batch) Bind(ctx context.Context) (*Binding, error) {
	var params []string
	if !layout.HasHoles(b.Game) {
		ctx, cancel := engine.WithTimeout(ctx, b.Timeout)
		defer cancel()
		g, err := b.Parser.Game(ctx, b.Game)
		if err != nil {
			return nil, err
		}
		params = notation.Params(g)
	} else if err := notation.CheckCommas(b.Game); err != nil {
		return nil, err
	}
	bound, err := b.Layout.Bind(b.Game, params)
	return &Binding{Layout: bound, batch: b, games: map[string]game.Game{}}, err
}

// Family returns how the fields make a built-in game.
func (b *Binding) Family() notation.Family {
	return notation.ParseFamily(b.Fill(b.batch.Game, func(field int) string { return fmt.Sprint("{", field, "}") }))
}

// Range returns the ends of the one range from which the game takes, if that is all
// the game is and single numbers give them.
func (b *Binding) Range() (ends [2]notation.Operand, ok bool) {
	takes := b.Family().Takes
	if len(takes) != 1 {
		return ends, false
	}
	for _, end := range takes[0] {
		if end.Index >= 0 && b.Fields[end.Index].Span != layout.One {
			return ends, false
		}
	}
	return takes[0], true
}

// Case returns the game of a case, and the numbers of its position.
func (b *Binding) Case(ctx context.Context, record Record) (game.Game, []*big.Int, error) {
	var heaps []*big.Int
	for i, f := range b.Fields {
		if f.Role == layout.Position {
			heaps = append(heaps, record[i]...)
		}
	}
	g, err := b.game(ctx, record)
	return g, heaps, err
}

// Spell returns the notation of a case's game, and the params that the case sets.
func (b *Binding) Spell(record Record) (text string, params map[string]string) {
	numbers := func(field int) string {
		texts := make([]string, len(record[field]))
		for i, n := range record[field] {
			texts[i] = n.String()
		}
		return strings.Join(texts, ",")
	}
	params = map[string]string{}
	for i, f := range b.Fields {
		if f.Param != "" && f.Span == layout.One {
			params[f.Param] = numbers(i)
		} else if f.Param != "" {
			params[f.Param] = "[" + numbers(i) + "]"
		}
	}
	return b.Fill(b.batch.Game, numbers), params
}

func (b *Binding) game(ctx context.Context, record Record) (game.Game, error) {
	key := ""
	if !b.FixedGame() || b.Header > 0 {
		key = fmt.Sprint(b.Spell(record))
	}
	if g, ok := b.games[key]; ok {
		return g, nil
	}
	if b.batch.Engine.Crowded() {
		clear(b.games)
		if err := errors.Join(b.batch.Engine.Close(), b.batch.Parser.Close()); err != nil {
			return nil, err
		}
	}
	text, params := b.Spell(record)
	g, err := b.batch.Parser.GameWith(ctx, text, params)
	if err == nil {
		b.games[key] = g
	}
	return g, err
}

// sample returns a game that shows what a part is, or nil if a part is one number. A
// game that the header alone makes is built here, so that a fault in it is found
// even if no case follows.
func (b *Binding) sample(ctx context.Context, header Record) (game.Game, error) {
	ctx, cancel := engine.WithTimeout(ctx, b.batch.Timeout)
	defer cancel()
	switch {
	case b.FixedGame():
		return b.game(ctx, header)
	case layout.HasHoles(b.batch.Game):
		return nil, nil // no built-in family that has a number has wider parts
	}
	return b.batch.Parser.Game(ctx, b.batch.Game)
}
