package play

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// This file finds the legal options that fit a wish.

// A taker is a game whose state is more than its heap, and that can say what
// a take would leave without listing its options.
type taker interface {
	Take(p game.Part, amount *big.Int) game.Option
}

func (w wish) startsAt(c game.Component) bool {
	return w.before == nil || slices.ContainsFunc([]game.Part{c.Part, c.Opening, Heaps(c)},
		func(p game.Part) bool { return p.Compare(w.before) == 0 })
}

// matches returns the distinct legal options of a part that fit the wish.
func (w wish) matches(ctx context.Context, c game.Component) ([]game.Option, error) {
	if w.take != nil || w.all {
		return w.takes(ctx, c)
	}
	info := c.Game.Info()
	o, err := w.option(arityAt(c))
	if err != nil {
		return nil, refuse("%v.", err)
	}
	if len(Heaps(c)) != 1 || o.Copies != nil || len(o.Parts) != 1 || len(o.Parts[0]) != 1 {
		return ifLegal(ctx, c, o)
	}
	n := o.Parts[0][0]
	if w.bare && info.Takes {
		return wish{take: n}.takes(ctx, c)
	}
	var options []game.Option
	if len(c.Part) == 1 {
		options, err = ifLegal(ctx, c, o)
	} else { // the rest of the state follows from the take
		options, err = wish{take: new(big.Int).Sub(c.Part[0], n)}.takes(ctx, c)
	}
	if !w.bare || err != nil {
		return options, err
	}
	// A rule file does not say whether a number alone is what is taken or what is left.
	takes, err := wish{take: n}.takes(ctx, c)
	return distinct(append(takes, options...)), err
}

// arityAt returns how many numbers an option's parts have. A rule that takes its part as one
// argument has an arity of 1, and may be given a row.
func arityAt(c game.Component) int {
	if arity := c.Game.Info().Arity; arity != 1 {
		return arity
	}
	return len(c.Part)
}

func distinct(options []game.Option) []game.Option {
	seen := map[string]bool{}
	return slices.DeleteFunc(options, func(o game.Option) bool {
		repeated := seen[o.Key()]
		seen[o.Key()] = true
		return repeated
	})
}

func ifLegal(ctx context.Context, c game.Component, o game.Option) ([]game.Option, error) {
	arity := arityAt(c)
	for _, p := range o.Parts {
		if len(p) == 0 || arity != game.AnyArity && len(p) != arity || slices.MinFunc(p, (*big.Int).Cmp).Sign() < 0 {
			return nil, nil
		}
	}
	if legal, err := game.Allows(ctx, c.Game, c.Part, o); !legal || err != nil {
		return nil, err
	}
	return []game.Option{o}, nil
}

// takes prefers the plain take, which changes nothing else. Where that is not a
// move, it finds the moves that take as much and also split, or carry stones on.
func (w wish) takes(ctx context.Context, c game.Component) ([]game.Option, error) {
	var plain []game.Option
	places := w.places(c)
	for _, place := range places {
		found, err := ifLegal(ctx, c, w.plainTake(c, place))
		if err != nil {
			return nil, err
		}
		plain = append(plain, found...)
	}
	if len(plain) > 0 || w.both {
		return plain, nil
	}
	options, err := listOptions(ctx, c, mostScanned)
	return distinct(slices.DeleteFunc(options, func(o game.Option) bool {
		return !slices.ContainsFunc(places, func(place int) bool { return takesFrom(c, o, place, w.amount(c, place)) })
	})), err
}

// places returns the numbers of a part that a take may come from.
func (w wish) places(c game.Component) (places []int) {
	for i := range Heaps(c) {
		if w.source == nil && (!w.both || i == 0) || w.source != nil && w.source.Cmp(big.NewInt(int64(i+1))) == 0 {
			places = append(places, i)
		}
	}
	return places
}

func (w wish) amount(c game.Component, place int) *big.Int {
	if w.all {
		return c.Part[place]
	}
	return w.take
}

func (w wish) plainTake(c game.Component, place int) game.Option {
	amount := w.amount(c, place)
	if g, ok := c.Game.(taker); ok && amount.Sign() > 0 && amount.Cmp(c.Part[0]) <= 0 {
		return g.Take(c.Part, amount)
	}
	left := slices.Clone(c.Part)
	for i := range Heaps(c) {
		if i == place || w.both {
			left[i] = new(big.Int).Sub(left[i], amount)
		}
	}
	return game.To(left)
}

// takesFrom reports whether an option has so many stones fewer in one place.
func takesFrom(c game.Component, o game.Option, place int, amount *big.Int) bool {
	left := new(big.Int)
	for _, p := range o.Parts {
		if place < len(p) {
			left.Add(left, p[place])
		}
	}
	if o.Copies != nil {
		left.Mul(left, o.Copies)
	}
	return amount.Sign() > 0 && left.Add(left, amount).Cmp(c.Part[place]) == 0
}
