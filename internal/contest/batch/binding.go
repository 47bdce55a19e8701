package batch

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// A Binding tells the numbers of a case that make the game from those that are
// the position. It counts the numbers from the first of the header.
type Binding struct {
	batch  Batch
	names  []string
	params map[string]string // a name that sets a param, to the param's own spelling
	rules  []int             // the numbers that make the game
	places []int             // the numbers of the position, as far as any case has needed
	seen   int               // how many numbers places covers
	games  map[string]game.Game
}

// Bind checks the layout against the game.
func (b Batch) Bind(ctx context.Context) (*Binding, error) {
	if err := b.Layout.Check(b.Game); err != nil {
		return nil, err
	}
	binding := &Binding{batch: b, names: b.Layout.Named(), params: map[string]string{}, games: map[string]game.Game{}}
	holes := Holes(b.Game)
	if len(holes) == 0 {
		ctx, cancel := engine.WithTimeout(ctx, b.Timeout)
		defer cancel()
		g, err := b.Parser.Game(ctx, b.Game)
		if err != nil {
			return nil, err
		}
		for _, param := range notation.Params(g) {
			binding.params[strings.ToLower(param)] = param
		}
	}
	for i, name := range binding.names {
		if slices.Contains(holes, name) || binding.params[name] != "" {
			binding.rules = append(binding.rules, i)
		}
	}
	return binding, nil
}

// Rules returns the indices of the numbers that make the game.
func (b *Binding) Rules() []int { return b.rules }

// Family returns how those numbers make a built-in game.
func (b *Binding) Family() notation.Family { return notation.ParseFamily(b.batch.Game, b.names) }

// Fixed reports whether every case has the same game.
func (b *Binding) Fixed() bool {
	return len(b.rules) == 0 || slices.Max(b.rules) < len(b.batch.Layout.Header)
}

// heaps returns the indices of the position, in a case of n numbers.
func (b *Binding) heaps(n int) []int {
	for ; b.seen < n; b.seen++ {
		if b.seen >= len(b.names) || b.names[b.seen] != Skipped && !slices.Contains(b.rules, b.seen) {
			b.places = append(b.places, b.seen)
		}
	}
	end, _ := slices.BinarySearch(b.places, n)
	return b.places[:end]
}

// Case returns the game of a case, and the numbers of its position.
func (b *Binding) Case(ctx context.Context, numbers []*big.Int) (game.Game, []*big.Int, error) {
	g, err := b.game(ctx, numbers)
	var heaps []*big.Int
	for _, i := range b.heaps(len(numbers)) {
		heaps = append(heaps, numbers[i])
	}
	return g, heaps, err
}

func (b *Binding) game(ctx context.Context, numbers []*big.Int) (game.Game, error) {
	values, params, key := map[string]string{}, map[string]string{}, ""
	for _, i := range b.rules {
		name, value := b.names[i], numbers[i].String()
		if values[name], key = value, key+value+" "; b.params[name] != "" {
			params[b.params[name]] = value
		}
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
	g, err := b.batch.Parser.GameWith(ctx, Fill(b.batch.Game, func(name string) string { return values[name] }), params)
	if err == nil {
		b.games[key] = g
	}
	return g, err
}

// perPart returns how many numbers a sized case has for each one of its size. A
// game that the header alone makes is built here, so that a fault in it is found
// even if no case follows.
func (b *Binding) perPart(ctx context.Context, header []number) (uint64, error) {
	ctx, cancel := engine.WithTimeout(ctx, b.batch.Timeout)
	defer cancel()
	var g game.Game
	var err error
	switch {
	case b.Fixed():
		numbers := make([]*big.Int, len(header))
		for i, n := range header {
			numbers[i] = n.toBig()
		}
		g, err = b.game(ctx, numbers)
	case len(b.params) > 0:
		g, err = b.batch.Parser.Game(ctx, b.batch.Game)
	default:
		return 1, nil // no built-in family that has a number has wider parts
	}
	if err != nil {
		return 0, err
	}
	return uint64(max(1, g.Info().Width())), nil
}
