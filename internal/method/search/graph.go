package search

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// ErrCircle is in the error of a question that has no answer because play can
// cycle. It is out of reach.
var ErrCircle = errors.New("play can go round in a circle")

// A graph evaluates states, which it knows only as keys and runs of options.
type graph struct {
	meter
	env     *game.Env
	misere  bool
	loopy   bool // circles must be looked for
	lengths bool // the cells hold the length of best play; see Lengths
	list    func(ctx context.Context, key []int64, yield func(*Run) bool) error

	memo      memo
	stack     pile // for each state to evaluate, its key and then its frame
	scan      scan
	waiting   waiting
	lookout   lookout
	cutOff    cell    // how many states a cut-off search has settled
	costly    []int64 // the last root whose value was not worth finding
	whyCostly error
}

// A frame says how a state on the stack is to be evaluated.
type frame int64

const (
	wantsFull   frame = 1 << iota // and not the outcome alone
	entered                       // it has been scanned, and is on the path
	waits                         // its options are waiting
	oneScan                       // the unit in which scans are counted
	scansMask   = 63 * oneScan
	lengthShift = 9 // the key's length is above
)

func newGraph(env *game.Env, play game.Play) *graph {
	g := &graph{env: env, misere: play == game.Misere, memo: newMemo(env.Memory)}
	g.stack.Account, g.scan.Account, g.scan.graph = env.Memory.Account(), env.Memory.Account(), g
	g.waiting.Account = env.Memory.Account()
	g.scan.yield = g.scan.visit
	g.meter = meter{stepsEnd: never, valueEnd: never, listEnd: never, report: func() { env.Report("states", int64(g.memo.count), 0) }}
	g.deep = func() bool { return len(g.stack.chunks) > deepChunks }
	return g
}

func (g *graph) forget() {
	g.memo.clear()
	g.stack.clear()
	g.scan.Close()
	g.waiting.clear()
	g.scan.seen, g.cutOff, g.costly = nil, 0, nil
}

// options lists the options of a state, within the bound on one list.
func (g *graph) options(ctx context.Context, key []int64, yield func(*Run) bool) error {
	g.listEnd, g.dear = g.work+longestList, false
	err := g.list(ctx, key, yield)
	g.listEnd = never
	return err
}

// decide evaluates a state as far as the caller wants.
func (g *graph) decide(ctx context.Context, root []int64, want game.Want) (cell, error) {
	if want == game.WantBest && (g.costly == nil || !slices.Equal(root, g.costly)) {
		g.valueEnd, g.extended = g.work+allowance, false
		c, err := g.solve(ctx, root, true)
		g.valueEnd = never
		// A cut-off may stop short of what ended the full search.
		if !errors.Is(err, errAllowance) && !errors.Is(err, ErrCircle) {
			return c, err
		}
		g.costly, g.whyCostly = slices.Clone(root), err
	}
	return g.solve(ctx, root, want == game.WantValue)
}

// solve evaluates a state in full, or else only until its outcome is known.
func (g *graph) solve(ctx context.Context, root []int64, full bool) (cell, error) {
	if c := g.memo.get(root); c.settles(full) {
		return c, nil
	}
	g.lookout = g.newLookout(root, full)
	circle, err := g.descend(ctx, root, full)
	if err != nil && ctx.Err() != nil && len(g.stack.chunks) > fewChunks {
		g.forget() // which is prompt
	} else if !errors.Is(err, errMemory) {
		g.unwind(ctx)
	}
	if circle {
		err = g.retrograde(ctx, root)
	}
	if errors.Is(err, errPeeked) {
		err = g.keepPeek(ctx)
	}
	if errors.Is(err, errMemory) {
		g.forget() // or no later question would have room
	}
	return g.memo.get(root), err
}

// descend evaluates the states below root depth first, unless it meets a circle.
//
// A state is scanned again after the options that it lacked are settled. Each
// scan may stack twice as many as the last: so a state is scanned a logarithmic
// number of times, all states twice on average, and the stack stays linear.
// Options that are dear to list wait between the scans, where there is room.
func (g *graph) descend(ctx context.Context, root []int64, full bool) (circle bool, err error) {
	if err := g.stackUp(root, full); err != nil {
		return false, err
	}
	for len(g.stack.chunks) > 0 {
		key, word := g.top()
		f := frame(*word)
		if f&entered == 0 && g.memo.get(key).settles(f&wantsFull != 0) {
			g.stack.shrink(len(key) + 1)
			continue
		}
		c, err := g.visit(ctx, key, f)
		switch {
		case err != nil:
		case c != 0:
			if f&waits != 0 {
				g.waiting.end()
			}
			if err = g.memo.set(ctx, key, c); err == nil {
				g.stack.shrink(len(key) + 1)
			}
		case g.scan.stacked == 0:
			return true, nil
		default:
			if g.loopy && f&entered == 0 {
				err = g.memo.set(ctx, key, g.memo.get(key)|onPath)
			}
			if g.scan.keeping {
				*word = int64(f | entered | waits)
			} else if f&waits == 0 {
				*word = int64((f | entered) + oneScan)
			}
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// visit scans a state on the stack.
func (g *graph) visit(ctx context.Context, key []int64, f frame) (cell, error) {
	quota := 1 << (f & scansMask / oneScan)
	switch err := g.watch(ctx, key); {
	case err != nil:
		return 0, err
	case g.lengths:
		return g.scan.length(ctx, key, quota)
	case f&waits != 0:
		return g.scan.resume(ctx, f&wantsFull != 0)
	}
	return g.scan.run(ctx, key, f&wantsFull != 0, quota)
}

func (g *graph) stackUp(key []int64, full bool) error {
	words, err := g.stack.extend(len(key) + 1)
	if err != nil {
		return err
	}
	if g.memo.offset(key) < 0 {
		g.work += missCost + 8*wordCost*longWords(key)
	}
	f := frame(len(key)) << lengthShift
	if full {
		f |= wantsFull
	}
	words[copy(words, key)] = int64(f)
	return nil
}

func (g *graph) top() (key []int64, frame *int64) {
	chunk := g.stack.chunks[len(g.stack.chunks)-1]
	last := len(chunk) - 1
	return chunk[last-int(chunk[last]>>lengthShift) : last], &chunk[last]
}

// unwind empties the stack of a descent that stopped early.
func (g *graph) unwind(ctx context.Context) {
	for g.loopy && len(g.stack.chunks) > 0 {
		key, _ := g.top()
		if c := g.memo.get(key); c&onPath != 0 {
			_ = g.memo.set(ctx, key, c&^onPath) // the key is not new
		}
		g.stack.shrink(len(key) + 1)
	}
	if len(g.stack.chunks) > 0 {
		g.stack.clear()
	}
	if len(g.waiting.lists) > 0 {
		g.waiting.clear()
	}
}
