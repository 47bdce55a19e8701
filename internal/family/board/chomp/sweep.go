package chomp

import (
	"context"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A sweep has the values or the outcomes of all the bars inside one, by their rank in
// the order of a dictionary. A move lowers the rank, so one pass upwards settles them.
type sweep struct {
	game.Account
	env  *game.Env
	of   game.Of
	play game.Play

	lengths []int    // of the rows of the outer bar; nil until the sweep is done
	ranks   [][]int  // the rank of a bar is the sum of ranks[row][its length there]
	values  []uint16 // or else
	wins    []uint64 // a bit for each bar
}

// mostCells bounds a bar that is swept, and so its values.
const mostCells = math.MaxUint16

func (b bar) cells() (count float64) {
	for _, s := range b {
		count += float64(s.rows) * float64(s.length)
	}
	return count
}

func (b bar) lengths() (lengths []int) {
	for _, s := range b {
		lengths = append(lengths, slices.Repeat([]int{int(s.length)}, int(s.rows))...)
	}
	return lengths
}

// ranksOf counts, for each row and length, the ways to finish a bar from there with a
// shorter row. One entry more has all the ways.
func ranksOf[T int | float64](lengths []int) [][]T {
	ranks, below := make([][]T, len(lengths)), []T{0, 1}
	for row, length := range slices.Backward(lengths) {
		ranks[row] = make([]T, length+2)
		for n := range length + 1 {
			ranks[row][n+1] = ranks[row][n] + below[min(n+1, len(below)-1)]
		}
		below = ranks[row]
	}
	return ranks
}

// inside returns how many bars there are in this one, with the empty one.
func (b bar) inside() float64 {
	if b.cells() > mostCells {
		return math.Inf(1)
	}
	return ranksOf[float64](b.lengths())[0][b[0].length+1]
}

// cost returns the steps of a sweep.
func (b bar) cost(of game.Of) float64 {
	if of == game.Outcomes {
		return 16 * b.inside()
	}
	return b.cells() * b.inside()
}

func (s *sweep) forget() {
	s.Close()
	s.lengths, s.ranks, s.values, s.wins = nil, nil, nil, nil
}

func (s *sweep) holds(b bar) bool {
	row := int64(0)
	return !slices.ContainsFunc(b, func(step step) bool {
		row += step.rows
		return row > int64(len(s.lengths)) || step.length > int64(s.lengths[row-1])
	})
}

// at returns the value of a bar that is held, or else 0 for a loss and 1 for a win.
func (s *sweep) at(b bar) int64 {
	rank := 0
	for row, length := range b.lengths() {
		rank += s.ranks[row][length]
	}
	if s.of == game.Values {
		return int64(s.values[rank])
	}
	return int64(s.wins[rank/64] >> (rank % 64) & 1)
}

// cover makes the sweep hold a bar.
func (s *sweep) cover(ctx context.Context, b bar) (err error) {
	if b.cells() > mostCells {
		return game.OutOfReach("no theorem gives that for a bar of more than %d cells, and it is too large to search", mostCells)
	} else if err := game.Spend(ctx, b.cost(s.of)); err != nil || s.holds(b) {
		return err
	}
	s.forget()
	count, bytesEach := b.inside(), [...]float64{game.Values: 2, game.Outcomes: 0.125}[s.of]
	if err := s.Resize(count*bytesEach+16*mostCells, "a table of the bars inside this one"); err != nil {
		return err
	}
	s.lengths = b.lengths()
	if s.ranks = ranksOf[int](s.lengths); s.of == game.Values {
		s.values = make([]uint16, int(count))
		err = s.findValues(ctx)
	} else {
		s.wins = make([]uint64, int(count)/64+1)
		err = s.findOutcomes(ctx)
	}
	if err != nil {
		s.forget()
	}
	return err
}

// first returns the rank and the value of the corner alone.
func (s *sweep) first() (rank int, value uint16) {
	if s.play == game.Misere {
		value = 1
	}
	return 1, value
}

func (s *sweep) findValues(ctx context.Context) error {
	values, ranks := s.values, s.ranks
	rank, value := s.first()
	values[0], values[rank] = mostCells, value // to eat the corner is no move
	rows, height := make([]int, len(s.lengths)+1), 1
	rows[0] = 1
	seen, lowered := make([]int, mostCells+1), make([]int, s.lengths[0])
	for rank++; rank < len(values); rank++ {
		if rank%1024 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		} else if rank%(1<<20) == 0 {
			s.env.Report("positions", int64(rank), int64(len(values)))
		}
		row := min(height, len(s.lengths)-1)
		for ; row > 0 && rows[row] == min(rows[row-1], s.lengths[row]); row-- {
			rows[row] = 0
		}
		rows[row]++
		// lowered[c] is the rank after a bite at column c of the row, counted up from the last.
		for height = row + 1; row >= 0; row-- {
			shorter := ranks[row][:rows[row]+1]
			whole, lowered := shorter[rows[row]], lowered[:rows[row]]
			for c := rows[row+1]; c < len(lowered); c++ {
				lowered[c] = rank
			}
			for c := range lowered {
				lowered[c] += shorter[c] - whole
				seen[values[lowered[c]]] = rank
			}
		}
		mex := 0
		for seen[mex] == rank {
			mex++
		}
		values[rank] = uint16(mex)
	}
	return nil
}

// findOutcomes lets each bar that loses mark those that have a move to it. Few lose.
func (s *sweep) findOutcomes(ctx context.Context) error {
	count := s.ranks[0][s.lengths[0]+1]
	rank, value := s.first()
	s.wins[0] = uint64(value) << rank
	rows := make([]int, len(s.lengths))
	for ; rank < count; rank++ {
		if word := s.wins[rank/64]; word == math.MaxUint64 {
			rank |= 63
			continue
		} else if word>>(rank%64)&1 == 1 {
			continue
		} else if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		rest := rank
		for row := range rows {
			rows[row], _ = slices.BinarySearch(s.ranks[row], rest+1)
			rows[row]--
			rest -= s.ranks[row][rows[row]]
		}
		for row, longest := 0, s.lengths[0]; row < len(rows) && longest > 0; row, longest = row+1, rows[row] {
			s.markAbove(rows, row, rank, longest)
		}
	}
	return nil
}

// markAbove marks the bars from which a bite in this row leaves the given rows: the row
// was longer, and so may have been those below it that are now as long.
func (s *sweep) markAbove(rows []int, row, rank, longest int) {
	ranks, length := s.ranks[row], rows[row]
	more := row+1 < len(rows) && rows[row+1] == length
	for was := length + 1; was <= min(longest, s.lengths[row]); was++ {
		above := rank + ranks[was] - ranks[length]
		if s.wins[above/64] |= 1 << (above % 64); more {
			s.markAbove(rows, row+1, above, was)
		}
	}
}
