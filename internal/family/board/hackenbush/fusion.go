package hackenbush

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Two principles of Winning Ways give the value. Fusion: the vertices of a cycle may be
// merged, and its edges become loops, each of value 1. What is left is a tree of bridges,
// and by the colon principle a bridge is worth one more than the XOR of all that it carries.

func (h *hackenbush) Solver(env *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return nil
	}
	return &solver{h, env, &game.Claim{Of: game.Values, Basis: game.Proved, Form: form.Derived{},
		Statement: "An edge on a cycle has value 1, any other has 1 more than the XOR of what it alone holds up, and the position has the XOR of all these at the ground.",
		Reason:    "The fusion principle merges the vertices of each cycle, and the colon principle replaces each branch by a stalk of its value."}}
}

type solver struct {
	game  *hackenbush
	env   *game.Env
	claim *game.Claim
}

// Exhaustive implements game.Exhaustive.
func (*solver) Exhaustive() {}

// A tree is a depth-first tree from the ground. Its nodes are the standing vertices in
// the order of their finding, and each stands also for the edge from its parent. Any
// other edge is a return: it joins a node to itself or to an ancestor.
type tree struct {
	nodes   []node
	returns []back
}

type node struct {
	parent, edge int32
	covers       int32  // the returns that pass over its edge, which is a bridge if there is none
	value        uint32 // of its subtree when fused, with the returns that start there
}

type back struct{ from, to, edge int32 }

func grow(b bush) *tree {
	t := &tree{nodes: append(make([]node, 0, b.Order()+1), node{edge: -1})}
	if b.Order() == 0 {
		return t
	}
	type step struct{ vertex, next int32 }
	found := make([]int32, b.Order()) // 1 + the node of each vertex
	found[ground] = 1
	for path := []step{{ground, 0}}; len(path) > 0; {
		top := &path[len(path)-1]
		at, edges := found[top.vertex]-1, b.Incident(top.vertex)
		if int(top.next) == len(edges) {
			path = path[:len(path)-1]
			continue
		}
		edge, v := edges[top.next], b.Neighbours(top.vertex)[top.next]
		if top.next++; v == top.vertex {
			top.next++ // a loop is listed twice
		}
		switch {
		case b.gone(edge) || edge == t.nodes[at].edge:
		case found[v] == 0:
			t.nodes, path = append(t.nodes, node{parent: at, edge: edge}), append(path, step{v, 0})
			found[v] = int32(len(t.nodes))
		case found[v]-1 <= at:
			t.returns = append(t.returns, back{at, found[v] - 1, edge})
			t.nodes[at].value ^= 1
			t.nodes[at].covers++
			t.nodes[found[v]-1].covers--
		}
	}
	for _, n := range slices.Backward(t.nodes[1:]) {
		t.nodes[n.parent].covers += n.covers
		t.nodes[n.parent].value ^= n.worth()
	}
	return t
}

// worth is the node's value with its own edge.
func (n node) worth() uint32 {
	if n.covers == 0 {
		return n.value + 1
	}
	return n.value ^ 1
}

// grown pays for a tree, and for what is later made of it.
func (s *solver) grown(ctx context.Context, p game.Part, memory *game.Account) (*tree, error) {
	const stepsEach = 100
	c := s.game.Checked(p)
	if err := cmp.Or(c.Hold(memory), game.Spend(ctx, float64(c.Vertices+c.Edges)*stepsEach)); err != nil {
		return nil, err
	}
	return grow(s.game.bush(p)), nil
}

func (s *solver) Evaluate(ctx context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	memory := s.env.Memory.Account()
	defer memory.Close()
	t, err := s.grown(ctx, p, &memory)
	if err != nil {
		return game.Verdict{}, err
	}
	v := game.Valued(big.NewInt(int64(t.nodes[0].value)), game.Proved)
	v.Claim = s.claim
	return v, nil
}

// Moves finds all the cuts to a value in nearly linear time, and yields them in the order of the edges.
func (s *solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	memory := s.env.Memory.Account()
	defer memory.Close()
	t, err := s.grown(ctx, p, &memory)
	if err != nil || !nat.AtMost(value, chart.MostEdges) {
		return err
	}
	b, edges := s.game.bush(p), t.cutsTo(uint32(value.Int64()))
	slices.Sort(edges)
	for _, edge := range edges {
		if ctx.Err() != nil || b.isMove(edge) && !yield(game.To(b.cut(edge))) {
			break
		}
	}
	return context.Cause(ctx)
}
