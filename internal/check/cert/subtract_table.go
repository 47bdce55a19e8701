package cert

import (
	"context"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
)

// A span is the numbers from..to-1.
type span struct{ from, to int }

// endless is the end of a span that has none.
const endless = 4 * mostHeaps

// recomputeTakes computes the first heaps of a subtraction game, and keeps only
// the wanted ones. The takes ascend, and do not overlap.
//
// It counts the options of each value. As the heap grows by one, each span of
// takes gains one option and loses one.
func recomputeTakes(ctx context.Context, env *game.Env, share *share, takes []span, play game.Play, of game.Of, heaps int, wanted []span) ([][]game.Cell, error) {
	least, reach := heaps, 1<<10
	for _, t := range takes {
		least, reach = min(least, t.from), max(reach, t.from, t.to%endless)
	}
	size := 1 << bits.Len(uint(reach))
	if err := share.take(4 * size); err != nil {
		return nil, err
	}
	ring, kept := make([]game.Cell, size), make([][]game.Cell, len(wanted))
	for i, w := range wanted {
		kept[i] = make([]game.Cell, w.to-w.from)
	}
	options, mex, stride := make([]int, 4), game.Cell(0), min(size, 1+1<<18/(len(takes)+1))
	for start := 0; start < heaps; start += stride {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		end := min(start+stride, heaps)
		for n := start; n < end; n++ {
			for _, t := range takes {
				if t.from > n {
					break
				}
				options[ring[(n-t.from)&(size-1)]]++
				if t.to <= n {
					gone := ring[(n-t.to)&(size-1)]
					options[gone]--
					mex = min(mex, gone)
				}
			}
			for options[mex] > 0 {
				mex++
			}
			value := mex
			if play == game.Misere && n < least || of == game.Outcomes && mex > 0 {
				value = 1
			}
			if int(value)+1 == len(options) {
				if err := share.take(16 * len(options)); err != nil {
					return nil, err
				}
				options = append(options, make([]int, len(options))...)
			}
			ring[n&(size-1)] = value
		}
		for i, w := range wanted {
			for n := max(start, w.from); n < min(end, w.to); n++ {
				kept[i][n-w.from] = ring[n&(size-1)]
			}
		}
		if start>>20 != end>>20 {
			env.Report("heaps", int64(end), int64(heaps))
		}
	}
	return kept, nil
}
