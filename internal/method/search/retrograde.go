package search

import (
	"cmp"
	"container/heap"
	"context"

	"github.com/grundy/grundy/internal/game"
)

// A tangle is the unsettled states below a root, with every move between them
// recorded backwards.
type tangle struct {
	game.Account
	graph  *graph
	number memo // 1 + each state's place in nodes
	keys   []int64
	nodes  []node
	edges  []edge
	cursor runCursor

	explored int  // the nodes whose options are all nodes too
	partial  bool // exploring may stop early, so no value can be found
}

func (g *graph) newTangle() *tangle {
	return &tangle{Account: g.env.Memory.Account(), graph: g, number: newMemo(g.env.Memory)}
}

func (w *tangle) close() {
	w.Close()
	w.number.clear()
}

type node struct {
	keyEnd   int
	lastEdge uint32 // 1 + the place in edges of a move that leads here
	waiting  uint32 // options that are not yet known to end, and later, to win
	longest  cell   // the greatest number of an option that wins
	cell     cell   // the best that is known; final once it leaves the queue
	settled  bool
}

type edge struct{ from, previous uint32 }

// retrograde settles root and every state below it, where play can cycle.
//
// States from which play always ends get their values. Of the rest, one wins if
// an option loses and loses if every option wins; what this never reaches is a
// draw (Zermelo's induction). States are settled nearest first, so each number
// is the length of best play and does not depend on where the search began.
func (g *graph) retrograde(ctx context.Context, root []int64) error {
	w := g.newTangle()
	defer w.close()
	if _, err := w.add(ctx, root); err != nil {
		return err
	}
	for _, phase := range []func(context.Context) error{w.explore, w.peel, w.unroll} {
		if err := phase(ctx); err != nil {
			return err
		}
	}
	// The memo must not get some of these cells without the others: on errMemory
	// the caller drops it whole.
	for i, n := range w.nodes {
		if (i+1)%checkEvery == 0 && ctx.Err() != nil {
			return memoryError{context.Cause(ctx)}
		}
		if n.cell == 0 {
			n.cell = drawn
		}
		if err := g.memo.set(ctx, w.key(i), n.cell); err != nil {
			return err
		}
	}
	return nil
}

func (w *tangle) key(i int) []int64 {
	if i == 0 {
		return w.keys[:w.nodes[0].keyEnd]
	}
	return w.keys[w.nodes[i-1].keyEnd:w.nodes[i].keyEnd]
}

func (w *tangle) add(ctx context.Context, key []int64) (int, error) {
	if number := w.number.get(key); number != 0 {
		return int(number - 1), nil
	}
	if len(w.nodes) == int(numberMask) {
		return 0, tooManyStates()
	}
	err := push(&w.Account, &w.keys, key...)
	err = cmp.Or(err, push(&w.Account, &w.nodes, node{keyEnd: len(w.keys)}))
	return len(w.nodes) - 1, cmp.Or(err, w.number.set(ctx, key, cell(len(w.nodes))))
}

// eachOption visits the options of a state one at a time.
func (g *graph) eachOption(ctx context.Context, key []int64, cursor *runCursor, visit func(*Run) error) error {
	var stopped error
	err := g.options(ctx, key, func(r *Run) bool {
		stopped = g.spend(ctx, runCost(r))
		return stopped == nil && cursor.each(r, 0, func(o *Run) bool {
			stopped = cmp.Or(g.spend(ctx, hashCost), visit(o))
			return stopped == nil
		})
	})
	return cmp.Or(stopped, err)
}

// explore finds the nodes, breadth first.
func (w *tangle) explore(ctx context.Context) error {
	for w.explored < len(w.nodes) {
		if err := w.graph.watch(ctx, w.key(w.explored)); err != nil {
			return err
		} else if err := w.expand(ctx); err != nil {
			return err
		}
	}
	return nil
}

// expand explores the next node.
func (w *tangle) expand(ctx context.Context) error {
	i := w.explored
	w.explored++
	w.graph.work += missCost
	return w.graph.eachOption(ctx, w.key(i), &w.cursor, func(o *Run) error {
		if w.partial && o.splits() {
			return nil
		}
		for _, key := range o.Parts {
			c := w.graph.memo.get(key)
			if c.kind() != valued {
				w.nodes[i].waiting++
			}
			if c.settles(true) {
				continue
			}
			to, err := w.add(ctx, key)
			if err != nil {
				return err
			} else if uint32(len(w.edges)+1) == 0 {
				return tooManyStates()
			} else if err := push(&w.Account, &w.edges, edge{uint32(i), w.nodes[to].lastEdge}); err != nil {
				return err
			}
			w.nodes[to].lastEdge = uint32(len(w.edges))
		}
		return nil
	})
}

func (w *tangle) parents(i int, visit func(parent int)) {
	for e := w.nodes[i].lastEdge; e != 0; e = w.edges[e-1].previous {
		visit(int(w.edges[e-1].from))
	}
}

// peel gives values to the nodes that lead to no circle, in Kahn's order.
func (w *tangle) peel(ctx context.Context) error {
	if w.graph.lengths {
		return nil
	}
	ready, err := resize[uint32](&w.Account, nil, len(w.nodes))
	if err != nil {
		return err
	}
	for i, n := range w.nodes {
		if n.waiting == 0 {
			ready = append(ready, uint32(i))
		}
	}
	for next := 0; next < len(ready); next++ {
		i := int(ready[next])
		c, err := w.graph.scan.run(ctx, w.key(i), true, 1)
		if err == nil {
			err = w.graph.memo.set(ctx, w.key(i), c)
		}
		if err != nil {
			return err
		}
		w.nodes[i].cell, w.nodes[i].settled = c, true
		w.parents(i, func(parent int) {
			if w.nodes[parent].waiting--; w.nodes[parent].waiting == 0 {
				ready = append(ready, uint32(parent))
			}
		})
	}
	return nil
}

// A queue holds number<<32 | node, least first.
type queue []uint64

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i] < q[j] }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(uint64)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// unroll settles the wins and losses among the nodes that are left.
func (w *tangle) unroll(ctx context.Context) error {
	// A node is queued at most twice: by options outside the tangle, and by one inside.
	room, err := resize[uint64](&w.Account, nil, 2*len(w.nodes))
	if err != nil {
		return err
	}
	q := queue(room)
	enqueue := func(i int) { heap.Push(&q, uint64(w.nodes[i].cell.number())<<32|uint64(i)) }
	for i := range w.explored {
		if !w.nodes[i].settled {
			if err := w.seed(ctx, i); err != nil {
				return err
			} else if w.nodes[i].cell != 0 {
				enqueue(i)
			}
		}
	}
	for len(q) > 0 {
		i := int(uint32(heap.Pop(&q).(uint64)))
		if w.nodes[i].settled {
			continue
		} else if w.nodes[i].cell.number() == numberMask {
			return tooManyStates()
		}
		w.nodes[i].settled = true
		w.parents(i, func(parent int) {
			if w.graph.work += hashCost; !w.nodes[parent].settled && w.nodes[parent].learn(w.nodes[i].cell) {
				enqueue(parent)
			}
		})
		if err := w.graph.spend(ctx, stateCost); err != nil {
			return err
		}
	}
	return nil
}

// seed tells a node of its options outside the tangle, and counts the others.
func (w *tangle) seed(ctx context.Context, i int) error {
	n := &w.nodes[i]
	n.waiting = 1 // so that it does not lose before all are counted
	moves := false
	err := w.graph.eachOption(ctx, w.key(i), &w.cursor, func(o *Run) error {
		n.waiting++
		moves = true
		if c := w.graph.recall(o); c.settles(true) {
			n.learn(c)
		} else if o.splits() && !w.partial {
			return circleInSplit()
		}
		return nil
	})
	if n.learn(loopWin); !moves {
		n.cell = w.graph.ended()
	}
	return err
}

// learn takes in a settled option, and reports whether the node's cell changed.
func (n *node) learn(option cell) bool {
	length := option.number()
	if option.kind() == valued {
		length = 0
	}
	switch option.outcome() {
	case game.Lose:
		if n.cell == 0 || length+1 < n.cell.number() {
			n.cell = loopWin | (length + 1)
			return true
		}
	case game.Win:
		n.longest = max(n.longest, length)
		if n.waiting--; n.waiting == 0 {
			n.cell = loopLoss | (n.longest + 1)
			return true
		}
	}
	return false
}

func circleInSplit() error {
	return game.OutOfReach("%w in one part of a split, and such parts do not combine by XOR", ErrCircle)
}
