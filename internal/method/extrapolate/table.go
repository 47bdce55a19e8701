package extrapolate

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
)

const (
	tableSteps    = game.Second
	positionSteps = tableSteps / 100
	tableSize     = 4000
	drawSteps     = 3000 // to make a position and read it
	entryBytes    = 2 << 10
)

// An entry is a position that has been solved.
type entry struct {
	position shape.Value
	*form.Reading
	result int64 // its value or, under misère play, 1 for a win
	taught bool  // a formula was fitted to it, so it is no evidence
}

func (e *entry) as(of game.Of) int64 {
	if of == game.Outcomes {
		return min(e.result, 1)
	}
	return e.result
}

// A table is a sample of the small positions of one shape.
type table struct {
	*Finder
	shape    *form.Shape
	schedule *schedule
	entries  []*entry
	index    map[string]*entry // nil for what is no position
	memory   game.Account
	refuted  int // how many forms have fitted it, and failed past it

	zeros   *table // see withZeros
	widened bool
}

func (f *Finder) newTable(s *form.Shape) *table {
	lengths, reaches := []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, []int64{1, 2, 3, 5, 8, 12, 18, 26, 36}
	switch {
	case s.Holds == form.Nothing:
		reaches = []int64{4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024, 2048}
	case s.Letters != nil || s.Most > 0 || s.Holds >= form.Tree:
		lengths = append(lengths, 10, 12, 14, 16)
	}
	return &table{Finder: f, shape: s, index: map[string]*entry{}, memory: f.env.Memory.Account(),
		schedule: newSchedule(newDrawer(s), lengths, reaches, tableSteps/tableSize)}
}

func (t *table) close() {
	if t.memory.Close(); t.zeros != nil {
		t.zeros.close()
	}
}

var errCycles = game.OutOfReach("play can go round in a circle, so small positions say nothing of large ones")

// grow adds positions until there are so many more, or the steps are used.
func (t *table) grow(ctx context.Context, count int, steps game.Steps) error {
	for count, end := count+len(t.entries), t.used()+steps; len(t.entries) < count && t.used() < end; {
		size, position := t.schedule.next()
		if size == nil {
			break
		}
		before := t.used()
		e, r, err := t.add(ctx, position, positionSteps)
		if err == nil && r == served && e.result != 0 && !t.opens {
			err = t.addLoss(ctx, e)
		}
		if err != nil {
			return err
		}
		t.schedule.note(size, r, t.used()-before)
	}
	return nil
}

// add solves a position, unless it is known. An error ends the search for a pattern.
func (t *table) add(ctx context.Context, position shape.Value, steps game.Steps) (*entry, result, error) {
	t.spent += drawSteps
	key := keyOf(position)
	if e, known := t.index[key]; known {
		return e, barren, nil
	}
	e := &entry{position: position, Reading: t.shape.Read(position)}
	if e.Reading == nil {
		return nil, barren, nil
	}
	var err error
	switch e.result, err = t.solve(ctx, t.partOf(position), steps); {
	case ctx.Err() != nil:
		return nil, overrun, context.Cause(ctx)
	case errors.Is(err, search.ErrCircle) && t.maySkip(e.Size):
		t.skip(e.Size)
		return nil, barren, nil
	case errors.Is(err, search.ErrCircle):
		return nil, overrun, errCycles
	case errors.Is(err, game.ErrOutOfReach):
		return nil, overrun, nil
	case err != nil: // the rule need not run on a position that only this search has thought of
		t.index[key] = nil
		return nil, barren, nil //nolint:nilerr // see the case
	}
	t.index[key], t.entries = e, append(t.entries, e)
	return e, served, t.memory.Take(1, entryBytes, "the table of a conjecture")
}

// addLoss adds a losing option of a winning position, because losses tend to be rare.
func (t *table) addLoss(ctx context.Context, e *entry) error {
	options, _ := t.lister.List(ctx, t.partOf(e.position), positionSteps) // the first will do
	for _, o := range options {
		if len(o.Parts) != 1 || o.Copies != nil {
			continue
		}
		if result, err := t.search(ctx, o.Parts[0], positionSteps); err == nil && result == 0 {
			_, _, err = t.add(ctx, t.valueOf(o.Parts[0]), positionSteps)
			return err
		}
	}
	return nil
}

func (t *table) solve(ctx context.Context, p game.Part, steps game.Steps) (int64, error) {
	if t.opens {
		return t.solveOpening(ctx, p, steps)
	} else if err := t.check(ctx, p, steps); err != nil {
		return 0, err
	}
	return t.search(ctx, p, steps)
}

// wrong returns some entries at which a form fails, the latest first.
func (t *table) wrong(ctx context.Context, p *pattern, most int) (entries []*entry) {
	for i := len(t.entries) - 1; i >= 0 && len(entries) < most; i-- {
		e := t.entries[i]
		t.spent += readSteps(e.Size) / 2
		if result, err := p.small(ctx, e.position, e.Reading); err != nil || result != e.as(p.claim.Of) {
			entries = append(entries, e)
		}
	}
	return entries
}

// readSteps is about the cost of reading a position and applying a form to it.
func readSteps(size int) game.Steps { return 2000 + 500*game.Steps(size) }

func keyOf(v shape.Value) string { return string(shape.Append(nil, v)) }
