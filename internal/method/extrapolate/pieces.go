package extrapolate

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/conjecture"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/phrase"
)

// pieces is a game as a law of independence has it: every option falls into its pieces.
// Searching that game trusts the law, and meets far fewer states.
type pieces struct {
	*rules
	law    *form.Independent
	links  *links // for ByInteraction
	heaps  bool   // a piece is one number, and is known by that alone
	solver *search.Solver
}

func (r *rules) newPieces(law *form.Independent) *pieces {
	g := &pieces{rules: r, law: law}
	g.heaps = law.Law == form.ByMember && len(law.Numbers) == 0 && law.Most == 0 && (law.Holds == form.Row || law.Holds == form.Set)
	if law.Law == form.ByInteraction {
		g.links = newLinks(r, &law.Shape)
	}
	g.solver = search.New(g, r.env, game.Normal)
	r.closers = append(r.closers, g.close)
	return g
}

func (g *pieces) close() {
	_ = g.solver.Close() // it only gives back memory
	if g.links != nil {
		g.links.memory.Close()
	}
}

// split returns the pieces of a position. One that has no such collection is its own piece.
func (g *pieces) split(ctx context.Context, position shape.Value) (pieces []shape.Value, err error) {
	c, found := g.law.Member(position, g.law.Path)
	if model, _ := g.law.Member(g.law.Like, g.law.Path); !found || c.Kind != model.Kind {
		return []shape.Value{position}, nil
	}
	if g.spent += 400 + 100*game.Steps(len(c.Members)+len(c.Text)); g.links != nil {
		pieces, err = g.links.components(ctx, position, c)
	} else {
		pieces = g.law.Cut(c)
	}
	for i, piece := range pieces {
		pieces[i] = g.law.WithCollection(position, piece)
	}
	return pieces, err
}

var errNoHeap = game.OutOfReach("a move leaves something that is no member")

// parts returns the pieces of a position as parts of this game.
func (g *pieces) parts(ctx context.Context, position shape.Value) ([]game.Part, error) {
	pieces, err := g.split(ctx, position)
	parts := make([]game.Part, len(pieces))
	for i, piece := range pieces {
		if c, _ := g.law.Member(piece, g.law.Path); g.heaps && len(c.Members) == 1 && c.Members[0].Kind == shape.Number {
			parts[i] = c.Members[0].Part()
		} else if parts[i] = g.partOf(piece); g.heaps && len(parts[i]) == 1 && !parts[i].Packed() {
			return nil, errNoHeap
		}
	}
	return parts, err
}

// position returns what a part of this game is in the game itself.
func (g *pieces) position(p game.Part) game.Part {
	if !g.heaps || len(p) != 1 || p.Packed() {
		return p
	}
	model, _ := g.law.Member(g.law.Like, g.law.Path)
	return g.partOf(g.law.WithCollection(g.law.Like, form.Holding(model, []shape.Value{shape.Big(p[0])})))
}

// Info implements game.Game.
func (g *pieces) Info() game.Info {
	return game.Info{Name: g.info.Name, Arity: 1, Shaped: !g.heaps, Splits: true, Loopy: g.info.Loopy, Constants: g.info.Constants}
}

// Check implements game.Game.
func (g *pieces) Check(ctx context.Context, p game.Part) error {
	return g.check(ctx, g.position(p), positionSteps)
}

// Options implements game.Game.
func (g *pieces) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	_, err := g.WeighedOptions(ctx, p, 0, yield)
	return err
}

// Stream implements search.Streamer, which is how the rule's own steps get counted.
func (g *pieces) Stream(int) search.Stream { return nil }

// WeighedOptions implements search.Streamer.
func (g *pieces) WeighedOptions(ctx context.Context, p game.Part, limit int64, yield func(game.Option) bool) (int64, error) {
	before := g.used()
	options, err := g.lister.List(ctx, g.position(p), listSteps(limit))
	for i := 0; i < len(options) && err == nil; i++ {
		split := game.Option{Copies: options[i].Copies}
		for j := 0; j < len(options[i].Parts) && err == nil; j++ {
			var parts []game.Part
			parts, err = g.parts(ctx, g.valueOf(options[i].Parts[j]))
			split.Parts = append(split.Parts, parts...)
		}
		if err == nil && !yield(split) {
			break
		}
	}
	return int64(g.used()-before) / search.Weight, err
}

// values returns the pieces of a position, and their values.
func (g *pieces) values(ctx context.Context, position shape.Value, steps game.Steps) (parts []game.Part, values []*big.Int, err error) {
	g.solver.Limit(steps)
	parts, err = g.parts(ctx, position)
	for i := 0; i < len(parts) && err == nil; i++ {
		var v game.Verdict
		if each, known := g.law.Each.(form.Function); known && !parts[i].Packed() && len(parts[i]) == 1 {
			v.Value, err = each.Value(ctx, parts[i])
		} else {
			v, err = g.solver.Evaluate(ctx, parts[i], game.WantValue)
		}
		values = append(values, v.Value)
	}
	return parts, values, err
}

func (g *pieces) value(ctx context.Context, position shape.Value, steps game.Steps) (*big.Int, error) {
	_, values, err := g.values(ctx, position, steps)
	sum := new(big.Int)
	for i := 0; i < len(values) && err == nil; i++ {
		sum.Xor(sum, values[i])
	}
	return sum, err
}

// reaches reports whether the pieces of a position are soon searched.
func (g *pieces) reaches(ctx context.Context, position shape.Value) bool {
	_, err := g.value(ctx, position, 2*game.Second)
	return err == nil
}

// findEach looks for the pattern of one member, which is a game of one heap.
func (g *pieces) findEach(ctx context.Context) {
	if !g.heaps {
		return
	}
	q := conjecture.Query{Game: g, Solver: g.solver, Table: g.solver, Of: game.Values, Width: 1}
	if each, err := conjecture.Find(ctx, g.env, q); err == nil {
		g.law.Each = each.Claim().Form
	}
}

func (g *pieces) story(ctx context.Context, p game.Part) ([]string, error) {
	const shown = 12
	parts, values, err := g.values(ctx, g.valueOf(p), game.Unlimited)
	if err != nil {
		return nil, err
	}
	sum := new(big.Int)
	for _, value := range values {
		sum.Xor(sum, value)
	}
	return []string{fmt.Sprintf("The pieces are %s.", strings.Join(phrase.Cut(parts, shown, game.Part.Brief, "…"), " and ")),
		fmt.Sprintf("Their values are %s, with XOR %s.", strings.Join(phrase.Cut(values, shown, game.Brief, "…"), ", "), game.Brief(sum))}, nil
}
