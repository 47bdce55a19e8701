package classic

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
)

// winningMoves yields every move that balances all the columns.
//
// A heap is cut at the highest bit that the move changes, and is free below it.
// Moore's proof shows that a column can be balanced whatever was chosen above
// it, so the moves are counted off like an odometer, with no dead ends.
func (g moore) winningMoves(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	top, _ := g.unbalanced(p)
	if top < 0 {
		return nil
	}
	m := mooreMove{from: p, to: cloneNumbers(p), cutAt: make([]int, len(p)), reach: g.reach(p)}
	height := len(columns(p))
	for bit, flip := height-1, -1; bit < height; {
		for ; bit >= 0 && ctx.Err() == nil; bit, flip = bit-1, -1 {
			m.choose(bit, flip)
		}
		if ctx.Err() != nil || !yield(game.To(cloneNumbers(m.to))) {
			break
		}
		for bit = 0; bit < height && ctx.Err() == nil; bit++ {
			if flip = m.choose(bit, len(p)); flip >= 0 {
				break
			}
		}
	}
	return context.Cause(ctx)
}

func cloneNumbers(p game.Part) game.Part {
	clone := make(game.Part, len(p))
	for i, n := range p {
		clone[i] = new(big.Int).Set(n)
	}
	return clone
}

// A mooreMove is a winning move while it is chosen, from the top column down.
type mooreMove struct {
	from, to game.Part
	cutAt    []int // the bit at which each heap is cut, plus 1; 0 if it is whole
	reach    int
}

// choose sets one column. Heaps before flip stay as they were chosen, that heap
// changes its bit, and later ones keep theirs where the column can still be
// balanced. It returns the last heap that kept its bit by choice, or -1.
func (m *mooreMove) choose(bit, flip int) (last int) {
	// Among the heaps still to choose, free counts those cut higher up, and
	// whole the others that have a one here. Spare more heaps may be cut.
	ones, free, whole, spare := 0, 0, 0, m.reach
	for i, heap := range m.from {
		if m.cutAt[i] > bit+1 {
			free, spare = free+1, spare-1
		} else {
			m.cutAt[i], whole = 0, whole+int(heap.Bit(bit))
		}
	}
	balances := func(ones, spare int) bool {
		return spare >= 0 && (ones+whole+free)%(m.reach+1) <= free+min(whole, spare)
	}
	last = -1
	for i, heap := range m.from {
		digit, cuts := int(heap.Bit(bit)), 0
		switch {
		case m.cutAt[i] != 0:
			free--
		case digit == 1:
			whole, cuts = whole-1, 1
		default:
			m.to[i].SetBit(m.to[i], bit, 0)
			continue
		}
		changes := i == flip || !balances(ones+digit, spare)
		if i < flip {
			changes = int(m.to[i].Bit(bit)) != digit
		}
		if changes {
			digit, spare = 1-digit, spare-cuts
			m.cutAt[i] = max(m.cutAt[i], cuts*(bit+1))
		} else if balances(ones+1-digit, spare-cuts) {
			last = i
		}
		ones += digit
		m.to[i].SetBit(m.to[i], bit, uint(digit))
	}
	return last
}
