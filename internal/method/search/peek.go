package search

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// This file finds a win or a loss that is a few moves deep, where play need not end and
// a search that goes depth first, or waits for every state, would never come back.

const (
	firstPeek = 1 << 25 // the work on one root before its first peek
	peekShare = 8       // a peek takes this part of the work so far
	peekGap   = 4       // and the next comes after so many times that work
	patience  = 1 << 28 // what a value is still worth when a peek has found the winner
)

// errPeeked ends a search whose root a peek has settled.
var errPeeked = errors.New("a peek has settled the root")

// A lookout decides when to peek, during the search from one root.
type lookout struct {
	root        []int64
	full        bool
	start, next int64   // in work
	found       *tangle // the peek that has settled the root
}

func (g *graph) newLookout(root []int64, full bool) lookout {
	if !g.loopy {
		return lookout{next: never}
	}
	return lookout{root: root, full: full, start: g.work, next: g.work + firstPeek}
}

// watch is called between states. Play can go on without repeating only if states grow,
// so there is no peek unless the one at hand is larger than the root.
func (g *graph) watch(ctx context.Context, key []int64) error {
	if g.work < g.lookout.next {
		return nil
	}
	return g.peekIfGrown(ctx, key)
}

func (g *graph) peekIfGrown(ctx context.Context, key []int64) error {
	l := &g.lookout
	if !outgrows(key, l.root) {
		l.next = g.work + firstPeek
		return nil
	}
	spent := g.work - l.start
	l.next = l.start + peekGap*spent
	w := g.newTangle()
	exact, err := w.peek(ctx, l.root, g.work+spent/peekShare)
	switch {
	case err != nil || w.nodes[0].cell == 0:
	case g.lengths && exact, !g.lengths && (!l.full || w.circles()):
		l.found = w
		return errPeeked
	case !g.lengths && g.valueEnd != never:
		g.valueEnd, g.extended, g.nextCheck = min(g.valueEnd, g.work+patience), true, 0
	}
	w.close()
	return err
}

func outgrows(key, root []int64) bool {
	if len(key) != len(root) || len(key) == 0 {
		return len(key) > len(root)
	}
	rootPieces, rootLargest := bulk(root)
	pieces, largest := bulk(key)
	return pieces > rootPieces || largest.CmpAbs(rootLargest) > 0
}

// bulk returns how many members and letters a state has, and its number that is furthest from 0. Only finitely many
// states keep within bounds on both.
func bulk(key []int64) (pieces int, largest *big.Int) {
	largest = new(big.Int)
	for rest := []shape.Value{shape.Of(PartOf(key))}; len(rest) > 0; pieces++ {
		v := rest[len(rest)-1]
		rest, pieces = append(rest[:len(rest)-1], v.Members...), pieces+len(v.Text)
		if v.IsNumber() && v.Number().CmpAbs(largest) > 0 {
			largest = v.Number()
		}
	}
	return pieces, largest
}

// peek explores breadth first until the given work is done, and settles what does not
// depend on the states beyond. The root's number is then an upper bound on the length of
// best play, and is exact if all play of that length was explored.
func (w *tangle) peek(ctx context.Context, root []int64, until int64) (exact bool, err error) {
	w.partial = true
	if _, err := w.add(ctx, root); err != nil {
		return false, err
	}
	depths := cell(0) // that are explored whole
	for end := 1; w.explored < len(w.nodes) && w.graph.work < until; {
		if err := w.expand(ctx); err != nil {
			return false, err
		}
		if w.explored == end {
			depths, end = depths+1, len(w.nodes)
		}
	}
	err = w.unroll(ctx)
	return w.nodes[0].cell.number() < depths || w.explored == len(w.nodes), err
}

// circles reports whether the explored moves make a circle, by Kahn's algorithm.
func (w *tangle) circles() bool {
	for i := range w.nodes {
		w.nodes[i].waiting = 0
	}
	for _, e := range w.edges {
		w.nodes[e.from].waiting++
	}
	var ends []int // from which all explored play ends
	for i, n := range w.nodes {
		if n.waiting == 0 {
			ends = append(ends, i)
		}
	}
	for next := 0; next < len(ends); next++ { //nolint:intrange // the loop adds nodes
		w.parents(ends[next], func(parent int) {
			if w.nodes[parent].waiting--; w.nodes[parent].waiting == 0 {
				ends = append(ends, parent)
			}
		})
	}
	return len(ends) < len(w.nodes)
}

// keepPeek stores what the peek has settled, nearest the end of play first, so that the
// order of finding leads a winner there.
func (g *graph) keepPeek(ctx context.Context) error {
	w := g.lookout.found
	defer w.close()
	if g.lengths {
		return g.memo.set(ctx, w.key(0), w.nodes[0].cell) // the others may be bounds
	}
	var settled []int
	for i, n := range w.nodes {
		if n.settled && !g.memo.get(w.key(i)).settles(false) {
			settled = append(settled, i)
		}
	}
	slices.SortStableFunc(settled, func(i, j int) int { return cmp.Compare(w.nodes[i].cell.number(), w.nodes[j].cell.number()) })
	for _, i := range settled {
		kind := cutLoss
		if w.nodes[i].cell.outcome() == game.Win {
			kind = cutWin
		}
		c, err := g.scan.cutOff(kind)
		if err == nil {
			err = g.memo.set(ctx, w.key(i), c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
