package extrapolate

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// mostLinked bounds a collection whose members are tested in pairs.
const mostLinked = 1 << 11

// links knows which members interact: those whose options as a pair are not the options of a sum.
type links struct {
	*rules
	shape  *form.Shape
	ids    map[string]int32 // of a member in a frame, which is the rest of the position
	known  [][]link         // by the later id, and then the earlier
	memory game.Account
	code   []byte
}

type link uint8

const (
	untested link = iota
	apart
	joined
)

func newLinks(r *rules, s *form.Shape) *links {
	return &links{rules: r, shape: s, ids: map[string]int32{}, memory: r.env.Memory.Account()}
}

// components returns the connected groups of a position's collection, each in its order.
func (l *links) components(ctx context.Context, position, c shape.Value) (groups []shape.Value, err error) {
	if len(c.Members) > mostLinked {
		return nil, game.OutOfReach("%d members are too many to test in pairs", len(c.Members))
	}
	ids, err := l.identify(position, c.Members)
	waiting := make([]int, len(ids))
	for i := range waiting {
		waiting[i] = i
	}
	for len(waiting) > 0 && err == nil {
		group := []int{waiting[0]}
		waiting = waiting[1:]
		for next := 0; next < len(group) && len(waiting) > 0 && err == nil; next++ {
			l.spent += 2 * game.Steps(len(waiting))
			waiting = slices.DeleteFunc(waiting, func(j int) bool {
				i := group[next]
				known := &l.known[max(ids[i], ids[j])][min(ids[i], ids[j])]
				if *known == untested && err == nil {
					*known, err = l.test(ctx, position, c, c.Members[min(i, j)], c.Members[max(i, j)])
				}
				if *known == joined {
					group = append(group, j)
				}
				return *known == joined
			})
		}
		slices.Sort(group)
		members := make([]shape.Value, len(group))
		for i, at := range group {
			members[i] = c.Members[at]
		}
		groups = append(groups, shape.Value{Kind: c.Kind, Members: members})
	}
	return groups, err
}

func (l *links) identify(position shape.Value, members []shape.Value) ([]int32, error) {
	frame := shape.Append(l.code[:0], l.shape.WithCollection(position, shape.Value{}))
	ids := make([]int32, len(members))
	for i, m := range members {
		l.code = shape.Append(frame, m)
		id, known := l.ids[string(l.code)]
		if !known {
			id = int32(len(l.known))
			if err := l.memory.Take(1, int64(id)+128, "the table of members that interact"); err != nil {
				return nil, err
			}
			l.ids[string(l.code)], l.known = id, append(l.known, make([]link, id+1))
		}
		ids[i] = id
	}
	return ids, nil
}

// test calls a pair joined unless it is plainly a sum.
func (l *links) test(ctx context.Context, position, c, a, b shape.Value) (link, error) {
	together, sum := map[string]bool{}, map[string]bool{}
	err := errors.Join(l.leaves(ctx, position, c, together, []shape.Value{a, b}),
		l.leaves(ctx, position, c, sum, []shape.Value{a}, b), l.leaves(ctx, position, c, sum, []shape.Value{b}, a))
	switch {
	case ctx.Err() != nil:
		return untested, context.Cause(ctx)
	case err == nil && maps.Equal(together, sum):
		return apart, nil
	}
	return joined, nil
}

var errReframed = errors.New("a move changes more than the collection")

// leaves adds to a set what each move among some members leaves, with others beside it, as a multiset.
func (l *links) leaves(ctx context.Context, position, c shape.Value, into map[string]bool, members []shape.Value, beside ...shape.Value) error {
	options, err := l.lister.List(ctx, l.partOf(l.shape.WithCollection(position, form.Holding(c, members))), positionSteps)
	for _, o := range options {
		left := slices.Clone(beside)
		for _, p := range o.Parts {
			after := l.valueOf(p)
			rest, found := l.shape.Member(after, l.shape.Path)
			if !found || rest.Kind != c.Kind || o.Copies != nil || !shape.Equal(l.shape.WithCollection(after, shape.Value{}), l.shape.WithCollection(position, shape.Value{})) {
				return errReframed
			}
			left = append(left, rest.Members...)
		}
		slices.SortFunc(left, shape.Compare)
		l.spent += drawSteps / 4
		into[keyOf(shape.TupleOf(left...))] = true
	}
	return err
}
