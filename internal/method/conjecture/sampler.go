package conjecture

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// The bounds on a table.
const (
	stepBudget  = game.Second
	maxHeaps    = 1 << 22
	maxSearched = 1 << 17 // heaps, unless a constant of the rule asks for more
	maxPoints   = 1 << 18
	maxShell    = 288 // of rows of any length
)

// A meter is a solver that can bound its further work, as search can.
type meter interface{ Limit(game.Steps) }

// A sampler builds ever larger samples of a game.
type sampler struct {
	env    *game.Env
	query  Query
	sample *sample
	limit  error // what cut the last table short
	fault  error // the first of the rule's

	meter  meter // nil for a family's solver
	most   int64 // the largest reach to try
	memory game.Account
}

func newSampler(env *game.Env, q Query) *sampler {
	t := &sampler{env: env, query: q, memory: env.Memory.Account(), sample: &sample{of: q.Of, width: q.Width, learnt: map[lesson][][]form.Case{}}}
	t.sample.noteConstants(q.Game.Info().Constants)
	if t.meter, _ = q.Solver.(meter); t.meter != nil && q.To == 0 {
		t.meter.Limit(stepBudget)
	}
	return t
}

func (t *sampler) close() {
	t.memory.Close()
	if t.meter != nil {
		t.meter.Limit(game.Unlimited)
	}
}

// noteConstants records how far a table must go to see what each constant does.
func (s *sample) noteConstants(constants []*big.Int) {
	const usable, most = 1 << 10, 8
	margin := int64(2)
	switch s.width {
	case 1:
		margin = 4
	case game.AnyArity:
		margin = 8 // a row of two numbers has a quarter of the reach as its total, and must get to twice the constant
	}
	for _, c := range constants {
		size := int64(math.MaxInt32)
		if c.BitLen() < 31 {
			size = max(c.Int64(), -c.Int64())
		}
		s.needed = max(s.needed, margin*size)
		if size <= usable && len(s.constants) < most && !slices.Contains(s.constants, size) {
			s.constants = append(s.constants, size)
		}
	}
}

// unreached explains why a constant of the rule forbids any conjecture, or is nil.
func (t *sampler) unreached() error {
	if t.sample.reach >= t.sample.needed {
		return nil
	}
	largest := slices.MaxFunc(t.query.Game.Info().Constants, (*big.Int).CmpAbs)
	return game.Limited(game.LargerRange, "play may change at the rule's constant %s, and a conjecture needs a table that goes well past it",
		game.Brief(largest))
}

// grow replaces the sample by a larger one, and reports whether it could.
func (t *sampler) grow(ctx context.Context) bool {
	if t.limit != nil || t.sample.drawn {
		return false
	}
	if t.most == 0 {
		t.most = t.largestReach(ctx)
	}
	before := t.sample.reach
	reach := min(t.nextReach(), t.most)
	switch {
	case reach <= before:
		return false
	case t.query.Width == 1:
		t.limit = t.growHeaps(ctx, reach)
	default:
		t.limit = t.growPoints(ctx, reach)
	}
	t.sample.drawn = slices.ContainsFunc(t.sample.cells, func(c game.Cell) bool { return c == game.Drawn || c == game.Unvalued })
	return t.sample.reach > before
}

// nextReach about quadruples the positions that the sample takes.
func (t *sampler) nextReach() int64 {
	reach := t.sample.reach
	switch t.query.Width {
	case 1:
		if t.query.opens() {
			return max(2*reach, 64)
		}
		return max(4*reach, 256)
	case game.AnyArity:
		return max(reach+reach/2, maxShell/2)
	case 2:
		return max(2*reach, 16)
	case 3:
		return max(reach+reach/2, 8)
	}
	return max(reach+max(reach/3, 1), 3)
}

// largestReach bounds the sample by the user's cap, by its number of cells and,
// for a solver with no meter, by an estimate of the work.
func (t *sampler) largestReach(ctx context.Context) int64 {
	const token = 16 // a table that only shows whether the rules run
	q := t.query
	most := int64(maxHeaps)
	switch {
	case q.Width == game.AnyArity:
		most = min(maxShell, cmp.Or(q.To, maxShell))
	case q.To > 0:
		most = q.To
	case q.Width > 1:
		most = int64(math.Pow(maxPoints, 1/float64(q.Width)))
	case t.meter == nil:
		most = min(most, affordable(ctx, q))
	default:
		most = min(most, max(maxSearched, 8*t.sample.needed))
	}
	if t.sample.needed > most {
		return min(most, token)
	}
	return most
}

// affordable estimates how many heaps a family's solver can table in a second or
// so. It counts the options of two heaps, and takes their growth to be a power.
func affordable(ctx context.Context, q Query) int64 {
	const small, large, budget = 64, 256, 5e9
	options := func(heap int64) float64 {
		count := 1.0
		if state, err := q.state(ctx, game.PartOf(heap)); err == nil {
			// An error here comes again from the table, which reports it.
			_ = q.Game.Options(ctx, state, func(o game.Option) bool {
				count += float64(len(o.Parts))
				return true
			})
		}
		return count
	}
	atLarge := options(large)
	// No family's table is worse than quadratic, however many ways a heap splits.
	power := min(max(math.Log(atLarge/options(small))/math.Log(large/small), 0), 1)
	if q.opens() {
		power++ // each heap has many states
	}
	return int64(large * math.Pow(budget*(power+1)/(large*atLarge), 1/(power+1)))
}

// growHeaps extends a table of single heaps. It keeps what it got before an error.
func (t *sampler) growHeaps(ctx context.Context, reach int64) error {
	s, q := t.sample, t.query
	more := reach + 1 - int64(len(s.cells))
	if err := t.memory.Take(more, 8, "the table of a conjecture"); err != nil {
		return err
	}
	s.cells = slices.Grow(s.cells, int(more))
	defer func() { s.reach = max(int64(len(s.cells))-1, 0) }()
	for int64(len(s.cells)) < min(q.Game.Info().First, reach) {
		s.cells = append(s.cells, game.Illegal)
	}
	if q.Table != nil && q.Width == q.Game.Info().Width() {
		return q.Table.Table(ctx, q.Of, game.Span{From: int64(len(s.cells)), To: reach}, func(block []game.Cell) error {
			s.cells = append(s.cells, block...)
			return nil
		})
	}
	for n := int64(len(s.cells)); n <= reach; n++ {
		cell, err := t.cell(ctx, game.PartOf(n))
		if err != nil {
			return err
		}
		s.cells = append(s.cells, cell)
	}
	return nil
}

// growPoints evaluates a box, or the rows of any width, one shell after another,
// so that an error leaves the largest sample that is whole.
func (t *sampler) growPoints(ctx context.Context, reach int64) error {
	s, q := t.sample, t.query
	start := s.reach + 1
	if len(s.cells) == 0 {
		if start = 0; q.Width == game.AnyArity {
			s.layout = chooseLayout(ctx, q)
		}
	}
	for shell := start; shell <= reach; shell++ {
		var points [][]int64
		if q.Width == game.AnyArity {
			points = rowShell(shell)
		} else {
			points = boxShell(q.Width, shell)
		}
		if err := t.memory.Take(int64(len(points)), 64+8*int64(max(q.Width, maxRow)), "the table of a conjecture"); err != nil {
			return err
		}
		cells := make([]game.Cell, len(points))
		for i, x := range points {
			part := s.layout.arrange(game.PartOf(x...))
			points[i], _ = part.Small()
			var err error
			if cells[i], err = t.cell(ctx, part); err != nil {
				return err
			}
		}
		s.points, s.cells, s.reach = append(s.points, points...), append(s.cells, cells...), shell
	}
	return nil
}

// state returns the state that a user's numbers stand for.
func (q Query) state(ctx context.Context, numbers game.Part) (game.Part, error) {
	if !q.opens() {
		return numbers, q.Game.Check(ctx, numbers)
	}
	c, err := game.Start(ctx, q.Game, numbers)
	return c.Part, err
}

// cell leaves out a position on which the rule fails, as it may on a divisor of 0: nobody
// has asked about it. But no author means to leave out 3, or 5,5, so there the rule is at fault.
func (t *sampler) cell(ctx context.Context, numbers game.Part) (game.Cell, error) {
	cell, err := t.query.cell(ctx, numbers)
	if !errors.Is(err, game.ErrBadInput) {
		return cell, err
	}
	if ordinary := len(numbers) > 0 && !nat.AtMost(numbers[0], 2) && len(slices.CompactFunc(slices.Clone(numbers), nat.Equal)) == 1; ordinary {
		return cell, err
	}
	if t.sample.leftOut == nil {
		t.sample.leftOut, t.fault = numbers, err
	}
	return game.Illegal, nil
}

// cell evaluates a user's numbers with the solver.
func (q Query) cell(ctx context.Context, numbers game.Part) (game.Cell, error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	state, err := q.state(ctx, numbers)
	if errors.Is(err, game.ErrNoPosition) {
		return game.Illegal, nil
	} else if err != nil {
		return 0, err
	}
	verdict, err := q.Solver.Evaluate(ctx, state, q.Of.Want())
	cell, large := verdict.Cell(q.Of)
	if large != nil {
		err = game.OutOfReach("the value of %s is too large for a table", numbers)
	}
	return cell, err
}
