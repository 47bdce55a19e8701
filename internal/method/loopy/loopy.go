// Package loopy finds Smith's generalised values (1966), by which parts that can cycle
// add up under normal play.
//
// A state has the finite value m if m is the least that none of its options has, and each
// option with a greater or infinite value has a move back to m. Every other state is
// infinite. Finite values XOR as Grundy values do. One infinite part beside others that
// XOR to x wins if it has a move to x, and otherwise draws. Two always draw.
package loopy

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Infinite is the value of a state that has no finite one.
const Infinite = math.MaxInt64

// A Label is a generalised value, with a measure of progress. Whatever raises a finite
// value can be answered by a move back to it that has less depth. Both depend on the
// state alone, so the advice of separate runs fits together.
type Label struct {
	Value int64
	Depth int32
}

// A Graph holds the states of one game that have been labelled.
type Graph struct {
	game    game.Game
	valueOf func(context.Context, game.Part) (*big.Int, error)
	memory  game.Account

	numbers map[string]int32 // by the key of an option
	nodes   []node
}

// A node is a state, or a split that has a value.
type node struct {
	Label
	split   bool
	options []int32

	// For the labelling.
	hit      int64   // 1 + the last value at which an option was labelled
	parents  []int32 // among the nodes that take part
	watchers []int32 // nodes that wait for it to be hit
}

// New returns a graph with no states. The parts of a split must have the Grundy values
// that valueOf gives, since a cycle through a split would make the graph endless.
func New(g game.Game, env *game.Env, valueOf func(context.Context, game.Part) (*big.Int, error)) *Graph {
	return &Graph{game: g, valueOf: valueOf, memory: env.Memory.Account(), numbers: map[string]int32{}}
}

// Close implements io.Closer. The graph can be used again.
func (g *Graph) Close() error {
	g.memory.Close()
	g.numbers, g.nodes = map[string]int32{}, nil
	return nil
}

// Label returns that of a state, after labelling all that play can reach from it.
func (g *Graph) Label(ctx context.Context, p game.Part) (Label, error) {
	first := int32(len(g.nodes))
	at, err := g.explore(ctx, game.To(p))
	if err == nil && at >= first {
		err = g.label(ctx, first)
	}
	if err != nil {
		g.Close() // no node may stay half done
		return Label{}, err
	}
	return g.nodes[at].Label, nil
}

// Options yields the options of a labelled state, with their labels.
func (g *Graph) Options(ctx context.Context, p game.Part, yield func(game.Option, Label) bool) error {
	return g.game.Options(ctx, p, func(o game.Option) bool { return yield(o, g.nodes[g.numbers[o.Key()]].Label) })
}

// explore numbers the states that play can reach, breadth first.
func (g *Graph) explore(ctx context.Context, root game.Option) (int32, error) {
	const what, bytesPerNode, bytesPerMove = "the graph of a game that cycles", 300, 24
	const stepsPerMove = 800
	var queue []game.Option
	var keyBytes int
	number := func(o game.Option) int32 {
		key := o.Key()
		at, known := g.numbers[key]
		if !known {
			at, keyBytes = int32(len(g.nodes)), keyBytes+bytesPerNode+4*len(key)
			g.numbers[key], g.nodes, queue = at, append(g.nodes, node{Label: Label{Value: Infinite}}), append(queue, o)
		}
		return at
	}
	start := number(root)
	for at := start; len(queue) > 0; at, queue = at+1, queue[1:] {
		var options []int32
		var err error
		if o := queue[0]; len(o.Parts) != 1 || o.Copies != nil {
			g.nodes[at].split = true
			g.nodes[at].Value, err = g.valueOfSplit(ctx, o)
		} else {
			var stop error
			err = g.game.Options(ctx, o.Parts[0], func(o game.Option) bool {
				options = append(options, number(o))
				stop, keyBytes = g.memory.Take(1, int64(bytesPerMove+keyBytes), what), 0
				stop = cmp.Or(stop, game.Spend(ctx, stepsPerMove))
				return stop == nil && ctx.Err() == nil
			})
			err = cmp.Or(stop, err)
		}
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return 0, err
		}
		g.nodes[at].options = options
	}
	return start, nil
}

func (g *Graph) valueOfSplit(ctx context.Context, o game.Option) (int64, error) {
	xor := new(big.Int)
	for _, p := range o.Parts {
		value, err := g.valueOf(ctx, p)
		if err != nil {
			return 0, err
		} else if o.Copies == nil || o.Copies.Bit(0) == 1 {
			xor.Xor(xor, value)
		}
	}
	if !nat.AtMost(xor, Infinite-1) {
		return 0, game.OutOfReach("the value of %s is too large to add to parts that cycle", o.Brief())
	}
	return xor.Int64(), nil
}
