package emit

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// This file finds the positions whose shape a rule file's pattern is to have. The user may
// give some. Otherwise they are made up from the layout, as widely as the rule allows.

// An example is the parts from which one search for a pattern reads its shape. It is nil for the
// patterns that need none.
type example []rule.Given

// examples returns those to try, in order. If a part is a collection, the job then treats all
// the numbers of a case as one part.
func (j *job) examples(ctx context.Context) []example {
	file, isFile := j.game.(*rule.Game)
	if !isFile {
		return []example{nil}
	}
	made := func(parts ...shape.Value) (e example) {
		for _, part := range parts {
			e = append(e, rule.Given{Part: file.GivenPart(part)})
		}
		return e
	}
	var all []example
	switch width := j.info.Width(); {
	case j.Like != nil:
		all = []example{nil}
		for _, q := range j.Like {
			all[0] = append(all[0], q.Parts...)
		}
	case width == game.AnyArity && j.open:
		return []example{nil, made(shape.TupleOf(row(0)...)), made(shape.TupleOf(row(1)...))}
	case width == 1 && !accepts(ctx, file, shape.Int(1)) && !accepts(ctx, file, shape.Int(4)):
		for _, collect := range []func(...shape.Value) shape.Value{shape.TupleOf, shape.SetOf} {
			if all == nil && j.open && accepts(ctx, file, collect(shape.Int(2), shape.Int(3))) && accepts(ctx, file, collect(shape.Int(1), shape.Int(3), shape.Int(4))) {
				all = []example{made(collect(row(0)...)), made(collect(row(1)...))}
			}
		}
	case width == 1 && (j.params() != nil || j.info.Opening != 0):
		return []example{nil, made(shape.Int(1009), shape.Int(0)), made(shape.Int(1009))}
	case width > 1 && width <= len(row(0)):
		numbers := slices.SortedFunc(slices.Values(row(1)[:width]), func(a, b shape.Value) int { return shape.Compare(b, a) })
		zeros := slices.Repeat([]shape.Value{shape.Int(0)}, width)
		return []example{nil, made(shape.TupleOf(numbers...), shape.TupleOf(zeros...)), made(shape.TupleOf(numbers...))}
	}
	if all == nil {
		return []example{nil}
	}
	if slices.ContainsFunc(all[0], func(g rule.Given) bool { return g.Part.Packed() || len(g.Part) != j.info.Width() }) && j.info.Width() != game.AnyArity {
		j.info.Arity, j.info.Opening = game.AnyArity, min(j.info.Opening, 1)*game.AnyArity
		j.info.Shaped = true
	}
	return all
}

// row returns some numbers with no order to them, of which two are equal.
func row(least int64) (numbers []shape.Value) {
	for _, n := range []int64{1009, 37, 512, least, 2, 806, 37, 4095, 90, 3, 641, 15} {
		numbers = append(numbers, shape.Int(n))
	}
	return numbers
}

// accepts reports whether a rule lists the options of a part without a fault.
func accepts(ctx context.Context, file *rule.Game, part shape.Value) bool {
	ctx, end := game.WithSteps(ctx, game.Instant)
	defer end()
	components, err := game.StartAll(ctx, file, file.GivenPart(part))
	if len(components) > 0 {
		_, err = search.NewLister(file).List(ctx, components[0].Part, game.Instant)
	}
	_, isFault := errors.AsType[*rule.Error](err)
	return !isFault || !errors.Is(err, game.ErrBadInput)
}

// questions returns an example as the engine takes it, with the params that the layout sets.
func (j *job) questions(e example) []*rule.Question {
	if e == nil {
		return nil
	}
	q := &rule.Question{Game: j.game.(*rule.Game), Parts: e}
	for _, name := range slices.Sorted(slices.Values(j.params())) {
		q.Params = append(q.Params, rule.Param{Name: name, Value: shape.Int(19), Plain: true})
	}
	return []*rule.Question{q}
}

// params returns the names of those that the layout sets.
func (j *job) params() (names []string) {
	for _, i := range j.Layout.With(layout.Rule) {
		if name := j.Layout.Fields[i].Param; name != "" {
			names = append(names, name)
		}
	}
	return names
}
