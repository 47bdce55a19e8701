package subtract

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"golang.org/x/sync/errgroup"
)

// A sieve fills a table when the amounts are many and scattered.
//
// It finds the heaps of one value at a time, as a bit set: they are those that
// have no smaller value and no move into the set. That takes one OR of a shifted
// bit set for each amount, which serves 256 heaps an instruction. The outcomes
// need the value 0 alone.
type sieve struct {
	of      game.Of
	threads int
	moves   *shifts
	size    int64 // heaps planned
	done    int64 // heaps computed

	losing plane // of outcomes

	values  []uint16 // of values
	members []*gaps  // the heaps of each value, from which its plane is drawn again
}

// gaps is a list of heaps, as the varints of the distances between them.
type gaps struct {
	data        []byte
	first, last int64
}

func (g *gaps) add(heap int64) {
	if len(g.data) == 0 {
		g.first = heap
	}
	g.data, g.last = binary.AppendUvarint(g.data, uint64(heap-g.last)), heap
}

func (g *gaps) draw(p plane) {
	clear(p)
	for heap, data := int64(0), g.data; len(data) > 0; {
		gap, n := binary.Uvarint(data)
		heap, data = heap+int64(gap), data[n:]
		p.set(heap)
	}
}

func (s *sieve) bytes(size, runs, amounts float64) float64 {
	if s.of == game.Outcomes {
		return size/8 + size/64 + 32*runs + 16*amounts
	}
	return (4.25+float64(s.threads)/8)*size + 32*runs + 16*amounts
}

// steps takes the number of values to be like that of the squares.
func (s *sieve) steps(size, _, amounts float64) float64 {
	if s.of == game.Outcomes {
		return size * (1 + amounts/1000)
	}
	return size * (30 + amounts/8)
}

func (s *sieve) len() int64 { return s.done }

func (s *sieve) copy(from int64, cells []game.Cell) {
	if s.of == game.Outcomes {
		for i := range cells {
			cells[i] = 1 - s.losing.bit(from+int64(i))
		}
		return
	}
	for i, v := range s.values[from:][:len(cells)] {
		cells[i] = game.Cell(v)
	}
}

func (s *sieve) plan(size int64, runs []run) {
	s.size, s.moves = size, newShifts(runs)
	if s.of == game.Outcomes {
		old := s.losing
		s.losing = newPlane(size)
		copy(s.losing, old)
		return
	}
	s.values = append(make([]uint16, 0, size), s.values...)[:size]
}

func (s *sieve) restore(cells []game.Cell) error {
	if slices.Max(cells) > math.MaxUint16 {
		return errWide
	}
	for _, c := range cells {
		switch {
		case s.of == game.Values:
			for len(s.members) <= int(c) {
				s.members = append(s.members, new(gaps))
			}
			s.values[s.done] = uint16(c)
			s.members[c].add(s.done)
		case c == 0:
			s.losing.set(s.done)
		}
		s.done++
	}
	return nil
}

// fill computes one segment. Each segment draws every plane again, so segments
// grow with the table, and a short last one joins the one before.
func (s *sieve) fill(ctx context.Context) error {
	const shortest, usual = 1 << 16, 1 << 20
	length := max(min(max(15*s.done, shortest), usual), s.done/16&^(grain-1))
	if left := s.size - s.done; left < length+length/2 {
		length = left
	}
	open := slices.Repeat([]uint64{math.MaxUint64}, int(length/64))
	var err error
	if s.of == game.Outcomes {
		err = s.fillOutcomes(ctx, open)
	} else {
		err = s.fillValues(ctx, open)
	}
	if err == nil {
		s.done += length
	}
	return err
}

func (s *sieve) fillOutcomes(ctx context.Context, open []uint64) error {
	w := newSweeper(s.moves, s.losing, len(open))
	for at := 0; at < len(open); at += wideBlock {
		if _, err := w.sweep(ctx, s.done/64+int64(at), open[at:min(at+wideBlock, len(open))], 0); err != nil {
			clear(s.losing[margin+s.done/8:])
			return err
		}
	}
	return nil
}

// fillValues passes the blocks of a segment through the values in turn. A value
// needs only that the one before is done with the same block, so several are at
// work at once, each on a plane of its own.
func (s *sieve) fillValues(ctx context.Context, open []uint64) error {
	members := make([]*gaps, len(s.members))
	for value, list := range s.members {
		members[value] = new(*list) // the table keeps its own if the segment is cut short
	}
	blocks := (len(open) + wideBlock - 1) / wideBlock
	idle := make(chan *sweeper, s.threads)
	for range min(s.threads, blocks) {
		idle <- newSweeper(s.moves, newPlane(s.done+64*int64(len(open))), len(open))
	}
	group, ctx := errgroup.WithContext(ctx)

	// Each value starts the next, so no two calls of start overlap.
	var start func(value int) chan<- int
	start = func(value int) chan<- int {
		if value == len(members) {
			members = append(members, new(gaps))
		}
		list, in := members[value], make(chan int, blocks)
		group.Go(func() error {
			if value > math.MaxUint16 {
				return game.OutOfReach("a table of this game holds values up to %d", math.MaxUint16)
			}
			w := <-idle
			defer func() { idle <- w }()
			list.draw(w.plane)
			var next chan<- int
			defer func() {
				if next != nil {
					close(next)
				}
			}()
			for at := range in {
				block := open[at:min(at+wideBlock, len(open))]
				if err := s.claim(ctx, w, uint16(value), list, s.done/64+int64(at), block); err != nil {
					return err
				}
				if empty(block) {
					continue
				}
				if next == nil {
					next = start(value + 1)
				}
				next <- at
			}
			return nil
		})
		return in
	}
	first := start(0)
	for at := 0; at < len(open); at += wideBlock {
		first <- at
	}
	close(first)
	err := group.Wait()
	if err == nil {
		s.members = members
	}
	return err
}

// claim gives a value to those of the open heaps of a block that have it.
func (s *sieve) claim(ctx context.Context, w *sweeper, value uint16, list *gaps, word int64, open []uint64) error {
	first := list.first
	if len(list.data) == 0 {
		first = 64 * word
	}
	joined, err := w.sweep(ctx, word, open, first)
	for _, at := range joined {
		heap := 64*word + int64(at)
		s.values[heap] = value
		list.add(heap)
	}
	return err
}

func empty(words []uint64) bool {
	return !slices.ContainsFunc(words, func(w uint64) bool { return w != 0 })
}
