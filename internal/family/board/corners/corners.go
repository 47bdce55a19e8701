// Package corners is Turning Corners: a move turns the coins at the four corners of a
// rectangle, the farthest of them from heads to tails. A part is one head.
package corners

import (
	"context"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/nimfield"
)

// New returns the game.
func New() game.Game { return corners{} }

type corners struct{}

func (corners) Info() game.Info {
	return game.Info{Name: "turning-corners", Arity: 2, Splits: true, Cancels: true,
		Rules: "Turn the four corners of a rectangle, the farthest from head to tail."}
}

func (corners) Check(context.Context, game.Part) error { return nil }

// turn returns the heads that are left by the rectangle from a,b to the head.
func turn(head game.Part, a, b *big.Int) game.Option {
	return game.To(game.Part{a, b}, game.Part{a, head[1]}, game.Part{head[0], b})
}

// below yields the numbers below n, and stops early when ctx is finished.
func below(ctx context.Context, n *big.Int) iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		for i := new(big.Int); nat.Less(i, n) && ctx.Err() == nil && yield(i); {
			i = nat.Plus(i, 1)
		}
	}
}

func (corners) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	if p[1].Sign() == 0 {
		return nil
	}
	for a := range below(ctx, p[0]) {
		for b := range below(ctx, p[1]) {
			if !yield(turn(p, a, b)) {
				return nil
			}
		}
	}
	return context.Cause(ctx)
}

func nearest(o game.Option) game.Part { return slices.MinFunc(o.Parts, game.Part.Compare) }

func (corners) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	if len(to.Parts) == 0 || len(nearest(to)) != 2 {
		return false, nil
	}
	a, b := nearest(to)[0], nearest(to)[1]
	return nat.Less(a, from[0]) && nat.Less(b, from[1]) && turn(from, a, b).Key() == to.Key(), nil
}

func (corners) Verb() string { return "turn" }

func (corners) Picks(from game.Part, to game.Option) []string {
	return []string{from.String(), nearest(to).String()}
}

// Pick takes the head and the opposite corner, in either order, or that corner alone.
func (corners) Pick(from game.Part, names []string) (game.Option, error) {
	var picked []game.Part
	for _, name := range names {
		first, second, _ := strings.Cut(name, ",")
		a, errA := game.ParseNumber(first)
		b, errB := game.ParseNumber(second)
		if errA != nil || errB != nil {
			return game.Option{}, game.BadInput("%s is not the place of a coin, such as 0,2", game.Quote(name))
		} else if from.Compare(game.Part{a, b}) != 0 {
			picked = append(picked, game.Part{a, b})
		}
	}
	if len(picked) != 1 || !nat.Less(picked[0][0], from[0]) || !nat.Less(picked[0][1], from[1]) {
		return game.Option{}, game.BadInput("a move names a head, such as %s, and a corner that is less in both numbers", from.Brief())
	}
	return turn(from, picked[0][0], picked[0][1]), nil
}

// Diagram numbers both the rows and the columns from 0, as a head does.
func (corners) Diagram(p game.Part) *game.Diagram {
	if !nat.AtMost(p[0], game.MostSpots) || !nat.AtMost(p[1], game.MostSpots) {
		return nil
	}
	d := chart.Cells(p[0].Int64()+1, p[1].Int64()+1, 2, func(_, _ int64) bool { return false })
	if d == nil {
		return nil
	}
	for i, s := range d.Spots {
		at := game.PartOf(int64(s.Y), int64(s.X))
		d.Spots[i].Name, d.Rows[int(s.Y)], d.Columns[int(s.X)] = at.String(), at[0].String(), at[1].String()
	}
	d.Spots[len(d.Spots)-1].Role = "head"
	return d
}

func (corners) Solver(_ *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return nil
	}
	return &solver{nimfield.New(), &game.Claim{Of: game.Values, Basis: game.Proved, Form: form.Derived{},
		Statement: "A head at x,y has the nim-product of x and y as its value.",
		Reason:    "Conway defines that product as the mex of a⊗b XOR a⊗y XOR x⊗b over all a < x and b < y, and those are the moves."}}
}

type solver struct {
	field *nimfield.Field
	claim *game.Claim
}

// Exhaustive implements game.Exhaustive.
func (*solver) Exhaustive() {}

func (s *solver) Evaluate(ctx context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	v := game.Valued(s.field.Within(ctx).Mul(p[0], p[1]), game.Proved)
	v.Claim = s.claim
	return v, context.Cause(ctx)
}

// Moves finds one move to a smaller value at any size. For the rest it tries each line
// along the shorter side, in which there is at most one: (x⊕a)⊗(y⊕b) = x⊗y ⊕ value.
func (s *solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	f := s.field.Within(ctx)
	product := f.Mul(p[0], p[1])
	if nat.Less(value, product) {
		a, b := value, value // every coin on an axis has value 0
		if value.Sign() != 0 {
			a, b = f.Below(p[0], p[1], value)
		}
		if ctx.Err() != nil || !yield(turn(p, a, b)) {
			return context.Cause(ctx)
		}
	}
	short, change := 0, nat.Xor(product, value)
	if nat.Less(p[1], p[0]) {
		short = 1
	}
	if change.Sign() == 0 || value.BitLen() > 2*p.Bits() { // the moves stay in the field of the head
		return context.Cause(ctx)
	}
	const mostWork = 1 << 17 // lines of one word
	words := int64(p.Bits()/64 + 1)
	for line := range below(ctx, p[short]) {
		if line.Int64()*words*words > mostWork {
			return game.OutOfReach("the head at %s has too many moves to try them all", p.Brief())
		}
		var corner [2]*big.Int
		corner[short], corner[1-short] = line, nat.Xor(p[1-short], f.Div(change, nat.Xor(p[short], line)))
		if ctx.Err() == nil && nat.Less(corner[1-short], p[1-short]) && !yield(turn(p, corner[0], corner[1])) {
			break
		}
	}
	return context.Cause(ctx)
}

// Find implements game.Finder.
func (s *solver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	claim := *s.claim
	if claim.Of = of; of == game.Outcomes {
		claim.Statement = "A head loses exactly when one of its numbers is 0."
		claim.Reason = "It then has no move. From any other, the rectangle to 0,0 leaves only such heads."
	}
	return game.PatternOf(s, &claim), nil
}
