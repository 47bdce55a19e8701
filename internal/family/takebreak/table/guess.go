package table

import "math/bits"

// unknown stands in for a heap that is not yet guessed. Its XOR with the value
// of any side lies outside every tile.
const unknown = 1 << 15

// inner is the sides whose partner can lie in the heap's own block.
type inner struct {
	sides []side // with ranks for values

	// pushes[r][d] marks what a heap of rank r gives the heap d places on, in the
	// first tile. pushes[r][0] is its value at an even heap and at an odd one.
	pushes [ranks]marks
}

func (in *inner) set(l *layout, sides []side) {
	in.sides = in.sides[:0]
	for _, s := range sides {
		in.sides = append(in.sides, side{s.back, l.rank(s.value & 0xffff)})
	}
	for rank := range uint32(ranks) {
		in.pushes[rank] = marks{l.pair(rank, false)}
		for _, s := range in.sides {
			in.pushes[rank][s.back] |= 1 << (rank ^ s.value)
		}
	}
}

// guess gives each of the heaps from..to-1 the least common value that it does
// not reach. Their far sides are marked.
func (r *run) guess(from, to int) {
	for block := from; block < to; block += blockSize {
		values := (*[blockSize]uint16)(r.values[block:])
		*values = r.blank
		r.markCommon(&r.threads[0], block, r.near)
		marks, done := r.marksOf(block), 0
		if r.tiles == 1 {
			done = r.isa.chain(values, &marks[0], &r.rounds.inner.pushes)
		}
		if done < blockSize {
			r.finish(block, done, marks)
		}
	}
}

// finish guesses a block from its heap done on. It does what chain does, for
// any number of tiles.
func (r *run) finish(block, done int, marks []marks) {
	l, values := r.rounds.layout, (*[blockSize]uint16)(r.values[block:])
	var guessed [blockSize]uint32 // ranks
	for i, value := range values[:done] {
		guessed[i] = l.rank(uint32(value))
	}
	all := r.rounds.inner.sides
	sides := all[:0]
	for i := done; i < blockSize; i++ {
		for len(sides) < len(all) && all[len(sides)].back <= i {
			sides = sides[:len(sides)+1]
		}
		var near [mostTiles + 1]uint32
		for _, s := range sides {
			rank := guessed[uint(i-s.back)%blockSize] ^ s.value
			near[min(rank/ranks, mostTiles)] |= 1 << (rank % ranks)
		}
		tile := 0
		for tile < len(marks) && marks[tile][i]|near[tile] == 1<<ranks-1 {
			tile++
		}
		if tile < len(marks) {
			guessed[i] = uint32(tile*ranks + bits.TrailingZeros32(^(marks[tile][i] | near[tile])))
		} else {
			guessed[i] = r.guessAlone(block + i)
		}
		values[i] = uint16(l.value(guessed[i], i, false))
	}
}

// guessAlone returns the rank of the guess for a heap that reaches every common
// value in the marked tiles.
func (r *run) guessAlone(n int) uint32 {
	l, seen := r.rounds.layout, r.threads[0].values()
	clear(seen[:min(2*tileSize<<bits.Len16(r.all/tileSize), len(seen))])
	values := r.values[:n]
	for _, s := range r.rounds.sides {
		seen[uint16(s.value)^values[len(values)-s.back]] = 1
	}
	for rank := uint32(r.tiles * ranks); rank < unknown/2; rank++ {
		if value := uint16(l.value(rank, n, false)); seen[value] == 0 {
			r.all |= value
			return rank
		}
	}
	r.fail(n)
	return 0
}
