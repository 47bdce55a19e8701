package extrapolate

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
)

// rules is a game with the means to search it and to list its options, and the count of all that work.
type rules struct {
	game  game.Game
	info  game.Info
	env   *game.Env
	play  game.Play
	opens bool // the positions are openings
	width int  // how many arguments the rule takes for one, or game.AnyArity

	searcher *search.Solver
	lister   *search.Lister
	spent    game.Steps // beside what those two have counted
	closers  []func()
}

func (r *rules) used() game.Steps { return r.spent + r.searcher.Used() + r.lister.Used() }

// valueOf returns a part as the rule gets it. To a rule of any number of heaps, one number is a row of one.
func valueOf(p game.Part, width int) shape.Value {
	v := shape.Of(p)
	if width == game.AnyArity && v.Kind == shape.Number {
		return shape.TupleOf(v)
	}
	return v
}

func (r *rules) valueOf(p game.Part) shape.Value { return valueOf(p, r.width) }
func (r *rules) partOf(v shape.Value) game.Part  { return partOf(v, r.width) }

func partOf(v shape.Value, width int) game.Part {
	if width == game.AnyArity && v.Kind == shape.Tuple && len(v.Members) == 1 && v.Members[0].Kind == shape.Number {
		v = v.Members[0]
	}
	return v.Part()
}

// Bulky reports whether a search from a state has little hope, because it has a long
// collection or its own options take long to list.
func (f *Finder) Bulky(ctx context.Context, p game.Part) bool {
	const mostMembers, mostSteps = 32, 1 << 20
	if longest(shape.Of(p)) > mostMembers {
		return true
	}
	_, err := f.lister.List(ctx, p, mostSteps)
	return errors.Is(err, game.ErrOutOfReach)
}

// longest returns the members, or the letters, of the longest collection in a position.
func longest(v shape.Value) int {
	most := len(v.Members) + len(v.Text)
	for _, m := range v.Members {
		most = max(most, longest(m))
	}
	return most
}

// kinds returns what a search tells of a position, the most telling first.
func (r *rules) kinds() []game.Of {
	if r.play == game.Misere {
		return []game.Of{game.Outcomes}
	}
	return []game.Of{game.Values, game.Outcomes}
}

func (r *rules) check(ctx context.Context, p game.Part, steps game.Steps) error {
	limited, end := game.WithSteps(ctx, steps)
	defer end()
	return r.game.Check(limited, p)
}

// search returns the value of a state or, under misère play, 1 for a win and 0 for a loss.
func (r *rules) search(ctx context.Context, p game.Part, steps game.Steps) (int64, error) {
	r.searcher.Limit(steps)
	v, err := r.searcher.Evaluate(ctx, p, r.kinds()[0].Want())
	switch {
	case err != nil:
		return 0, err
	case v.Outcome == game.Draw:
		return 0, search.ErrCircle
	case r.play == game.Misere:
		return int64(v.Outcome), nil
	}
	return v.Value.Int64(), nil
}
