package extrapolate

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// A Family is all the games that one rule gives as its params vary, as one game. A part is the
// tuple of the params' values and then a position, and no move changes those values.
type Family struct {
	with    func(ctx context.Context, values []shape.Value) (*rule.Game, error)
	params  int
	info    game.Info
	members map[string]*member
	unpaid  game.Steps // for loading members
}

type member struct {
	*rule.Game
	lister *search.Lister
	err    error
}

// NewFamily returns the family of the games that a function loads from so many numbers.
func NewFamily(ctx context.Context, params int, with func(context.Context, []shape.Value) (*rule.Game, error)) (*Family, error) {
	f := &Family{with: with, params: params, members: map[string]*member{}}
	// The constants of the rule are those that do not change with its params.
	var constants [2][]*big.Int
	for i, n := range []int64{5, 7} {
		m := f.member(ctx, slices.Repeat([]shape.Value{shape.Int(n)}, params))
		if m.err != nil {
			return nil, m.err
		}
		splits := f.info.Splits
		f.info, constants[i] = m.Info(), slices.Concat(m.Info().Constants, m.WrittenConstants())
		f.info.Shaped, f.info.Splits = true, f.info.Splits || splits
	}
	f.info.Constants = slices.DeleteFunc(constants[0], func(c *big.Int) bool {
		return !slices.ContainsFunc(constants[1], func(d *big.Int) bool { return c.Cmp(d) == 0 })
	})
	return f, nil
}

func (f *Family) member(ctx context.Context, values []shape.Value) *member {
	const mostMembers, loadSteps = 1 << 10, 100_000
	key := keyOf(shape.TupleOf(values...))
	if m := f.members[key]; m != nil {
		return m
	} else if len(f.members) == mostMembers {
		clear(f.members)
	}
	limited, end := game.WithSteps(ctx, positionSteps)
	defer end()
	m := &member{}
	f.unpaid += loadSteps
	if m.Game, m.err = f.with(limited, values); m.err == nil {
		m.lister = search.NewLister(m.Game)
	}
	if ctx.Err() == nil {
		f.members[key] = m
	}
	return m
}

// Part returns the family's part for a member's state, or for its opening.
func (f *Family) Part(values []shape.Value, p game.Part, opening bool) game.Part {
	return shape.TupleOf(append(slices.Clip(values), valueOf(p, f.width(opening)))...).Part()
}

func (f *Family) width(opening bool) int {
	if opening {
		return f.info.Width()
	}
	return f.info.Arity
}

// split is the inverse of Part.
func (f *Family) split(ctx context.Context, p game.Part, opening bool) (*member, []shape.Value, game.Part) {
	members := shape.Of(p).Members
	return f.member(ctx, members[:f.params]), members[:f.params], partOf(members[f.params], f.width(opening))
}

func (f *Family) lift(values []shape.Value, o game.Option) game.Option {
	lifted := game.Option{Copies: o.Copies}
	for _, p := range o.Parts {
		lifted.Parts = append(lifted.Parts, f.Part(values, p, false))
	}
	return lifted
}

// Info implements game.Game.
func (f *Family) Info() game.Info { return f.info }

// Check implements game.Game.
func (f *Family) Check(ctx context.Context, p game.Part) error {
	m, _, state := f.split(ctx, p, false)
	if m.err != nil {
		return m.err
	}
	return m.Check(ctx, state)
}

// Open implements game.Opener, if the members do.
func (f *Family) Open(ctx context.Context, p game.Part) (game.Option, error) {
	m, values, opening := f.split(ctx, p, true)
	if m.err != nil {
		return game.Option{}, m.err
	}
	o, err := m.Open(ctx, opening)
	return f.lift(values, o), err
}

// Options implements game.Game.
func (f *Family) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	_, err := f.WeighedOptions(ctx, p, 0, yield)
	return err
}

// Stream implements search.Streamer, which is how the members' own steps get counted.
func (f *Family) Stream(int) search.Stream { return nil }

// WeighedOptions implements search.Streamer.
func (f *Family) WeighedOptions(ctx context.Context, p game.Part, limit int64, yield func(game.Option) bool) (int64, error) {
	const liftSteps = 700
	m, values, state := f.split(ctx, p, false)
	if m.err != nil {
		return 0, m.err
	}
	before := m.lister.Used() - f.unpaid
	f.unpaid = 0
	options, err := m.lister.List(ctx, state, listSteps(limit))
	for i := 0; i < len(options) && err == nil; i++ {
		if !yield(f.lift(values, options[i])) {
			break
		}
	}
	return (int64(m.lister.Used()-before) + liftSteps*int64(len(options))) / search.Weight, err
}

// listSteps turns the limit of a search.Streamer into steps. No list is worth more than moveSteps.
func listSteps(limit int64) game.Steps {
	if limit <= 0 {
		return moveSteps
	}
	return game.Steps(min(limit, int64(moveSteps)/search.Weight) * search.Weight)
}
