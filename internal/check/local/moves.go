package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// Read returns the law of a rule file on strings, or on tuples of numbers, once the
// interpreter agrees with it on some short ones. Without one it returns ErrNotLocal.
func Read(ctx context.Context, file *rule.Game, letters bool, play game.Play) (*Law, error) {
	r, err := file.RowRule(letters)
	if err != nil {
		return nil, ErrNotLocal
	}
	l := lawOf(r, play)
	if l == nil {
		return nil, ErrNotLocal
	}
	return l, l.compare(ctx, file)
}

// An Edit is one move: it replaces the members at From ≤ place < To.
type Edit struct {
	From, To int
	Members  []*big.Int
	rewrite  *rewrite
}

// After returns the row that a move leaves.
func (e Edit) After(row []*big.Int) (left []*big.Int) {
	switch before, after := row[:e.From], row[e.To:]; e.rewrite.goes {
	case head:
		left = slices.Concat(e.Members, before, after)
	case tail:
		left = slices.Concat(before, after, e.Members)
	default:
		left = slices.Concat(before, e.Members, after)
	}
	if e.rewrite.noZeros {
		left = slices.DeleteFunc(left, func(n *big.Int) bool { return n.Sign() == 0 })
	}
	if e.rewrite.sorted {
		slices.SortFunc(left, (*big.Int).Cmp)
	}
	return left
}

// Value returns a row as a position.
func (l *Law) Value(row []*big.Int) shape.Value {
	if l.Letters {
		text := make([]rune, len(row))
		for i, n := range row {
			text[i] = rune(n.Int64())
		}
		return shape.Text(string(text))
	}
	members := make([]shape.Value, len(row))
	for i, n := range row {
		members[i] = shape.Big(n)
	}
	return shape.TupleOf(members...)
}

// Active returns the place of the member that a move changes, or -1. The law must be Head.
func (l *Law) Active(row []*big.Int) (int, error) {
	stop := l.rewrites[0].stop
	for i := range row {
		if l.Mirrored {
			i = len(row) - 1 - i
		}
		if stop == nil {
			return i, nil
		} else if stops, err := stop.Eval(row[i : i+1]); err != nil || stops.Sign() != 0 {
			return i, err
		}
	}
	return -1, nil
}

// Replacing returns the moves that replace the member at a place with some others, in their
// order. It takes no longer for large numbers. The law must be Members or Head.
func (l *Law) Replacing(ctx context.Context, row []*big.Int, place int, members []*big.Int) (edits []Edit, err error) {
	for _, w := range l.rewrites {
		if len(w.Yield.Parts) != len(members) || err != nil {
			continue
		}
		pinned := w.Clause
		for i, n := range members {
			pinned.Guards = append(slices.Clip(pinned.Guards), expr.Equal.On(w.Yield.Parts[i][0], expr.Number(n)))
		}
		known := pinned.Map(func(e *expr.Expr) *expr.Expr { return e.Replace(0, expr.Number(row[place])) })
		err = clause.Walk(ctx, plansOf(known), l.vars, nil, func(game.Option) bool {
			edits = append(edits, Edit{place, place + 1, members, w})
			return false
		})
	}
	return edits, err
}

func plansOf(c clause.Clause) []*clause.Plan {
	return (&clause.Rule{Arity: 1, Legal: expr.Truth(true), Moves: []clause.Clause{c}}).Plans()
}

// Edits yields the moves of a row from its first place on, until yield returns false.
func (l *Law) Edits(ctx context.Context, row []*big.Int, yield func(Edit) bool) (err error) {
	const stepsForOne = 1000
	from, to, more := 0, len(row)-1, true
	if l.Kind == Head {
		to, err = l.Active(row)
		from = max(to, 0)
	}
	for i := from; i <= to && more && err == nil; i++ {
		for _, w := range l.rewrites {
			if i+w.size <= len(row) && more && err == nil {
				err = clause.Walk(ctx, w.plans, l.vars, row[i:i+w.size], func(o game.Option) bool {
					more = game.Spend(ctx, stepsForOne) == nil && yield(Edit{i + w.from, i + w.to, slices.Concat(o.Parts...), w})
					return more
				})
			}
		}
	}
	return cmp.Or(err, context.Cause(ctx))
}

// compare holds the rewrites against the interpreter. A difference is an internal error.
func (l *Law) compare(ctx context.Context, file *rule.Game) error {
	const rows, longest = 60, 7
	short, end := game.WithSteps(ctx, game.Instant/4)
	defer end()
	random, members := rand.New(rand.NewPCG(1, 1)), l.samples()
	for i := range rows {
		row := make([]*big.Int, i%longest+i/longest%2*l.rewrites[0].size)
		for j := range row {
			row[j] = members[random.IntN(len(members))]
		}
		got, want := map[string]bool{}, map[string]bool{}
		p := file.Part(l.Value(row))
		err := errors.Join(
			l.Edits(short, row, func(e Edit) bool {
				got[game.To(file.Part(l.Value(e.After(row)))).Key()] = true
				return true
			}),
			file.Interpret(short, p, func(o game.Option) bool {
				want[o.Key()] = true
				return true
			}))
		if short.Err() != nil || errors.Is(err, game.ErrOutOfReach) {
			break
		} else if err != nil || !maps.Equal(got, want) {
			return fmt.Errorf("internal error: the translation of %s and the interpreter differ on moves(%s)", file.Info().Name, p.Brief())
		}
	}
	return context.Cause(ctx)
}

// samples returns the members that rows for a comparison are made of.
func (l *Law) samples() (members []*big.Int) {
	const largest = 1 << 8
	if l.Letters {
		members = game.PartOf('a', l.Separator, max(l.Run, l.Separator))
	} else {
		members = game.PartOf(l.Least, 1, 2, 3, 4, 7, 12)
	}
	for _, n := range l.Constants() {
		if n > 0 && (l.Letters || n <= largest) {
			members = append(members, big.NewInt(n))
		}
	}
	return members
}
