package quotient

import (
	"cmp"
	"context"
	"errors"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// A row is the numbers that the builder has for the parts of one game.
type row struct {
	game   game.Game
	heaps  []int32          // from heap 0, with no gaps
	others map[string]int32 // by key
	strays bool             // some move has led to a part that was not yet listed

	code     *code.Code           // nil unless a period can be proved
	mostLeft int                  // the most heaps that its moves leave
	complete *form.MisereQuotient // the period that was last proved
	stated   *game.Claim
	looked   *proof // in which one was last looked for
	lookAt   int    // with so many heaps it is looked for again
}

// What a row has in place of a number.
const (
	noPosition int32 = -1 - iota
	unfinished       // its options are being listed
)

// The most that is listed.
const (
	mostHeaps   = 1 << 22
	mostOptions = 1 << 20 // of one part, counted in the parts that they leave
	mostDepth   = 1 << 12
)

const bytesPerPart = 140

// OfHeaps reports whether the parts of a game are single numbers.
func OfHeaps(g game.Game) bool {
	info := g.Info()
	return info.Arity == 1 && !info.Shaped
}

// InRow reports whether a part is reached by going through the heaps from 0.
func InRow(c game.Component) bool {
	return len(c.Part) == 1 && !c.Part.Packed() && OfHeaps(c.Game) && (nat.AtMost(c.Part[0], mostHeaps) || MayRepeat(c.Game))
}

func (f *Finder) row(g game.Game) *row {
	r := f.rows[g]
	if r == nil {
		r = &row{game: g, others: map[string]int32{}, code: codeOf(g)}
		if f.rows[g] = r; r.code != nil {
			r.mostLeft = r.code.MaxHeaps()
		}
	}
	return r
}

func (r *row) number(p game.Part) (part int32, known bool) {
	if len(p) == 1 && p[0].Sign() >= 0 && nat.AtMost(p[0], int64(len(r.heaps))-1) {
		part, known = r.heaps[p[0].Int64()], true
	} else if len(r.others) > 0 {
		part, known = r.others[game.To(p).Key()]
	}
	return part, known && part >= 0
}

// imaged returns how many heaps a proof covers. Only the last can be waiting.
func (r *row) imaged(p *proof) int {
	if n := len(r.heaps); n > 0 && int(r.heaps[n-1]) >= len(p.images) {
		return n - 1
	}
	return len(r.heaps)
}

func (r *row) images(p *proof) []index {
	images := make([]index, r.imaged(p))
	for heap := range images {
		if images[heap] = form.NoImage; r.heaps[heap] != noPosition {
			images[heap] = p.images[r.heaps[heap]]
		}
	}
	return images
}

// partial returns the quotient of the heaps that a proof covers.
func (r *row) partial(p *proof) *form.MisereQuotient {
	q := &form.MisereQuotient{Monoid: p.Monoid, Images: r.images(p), Strays: r.strays}
	if p.exact > 1 { // the ceiling is above 1, the value of the identity
		q.Values = p.values
	}
	return q
}

func (f *Finder) nextHeap(ctx context.Context, r *row) error {
	if len(r.heaps) > mostHeaps {
		return game.OutOfReach("a quotient lists at most %d heaps", mostHeaps)
	}
	f.env.Report("heaps", int64(len(r.heaps)), 0)
	f.work += 500
	if r.code != nil {
		if err := f.kept.Take(1, bytesPerPart, aQuotient); err != nil {
			return err
		}
		r.heaps, f.parts = append(r.heaps, int32(len(f.parts))), append(f.parts, part{coded: r, heap: len(r.heaps)})
		return nil
	}
	heap, number := game.PartOf(int64(len(r.heaps))), noPosition
	err := r.game.Check(ctx, heap)
	if err == nil {
		number, err = f.list(ctx, r, heap)
	}
	if err != nil && !errors.Is(err, game.ErrNoPosition) {
		return err
	}
	delete(r.others, game.To(heap).Key())
	r.heaps = append(r.heaps, number)
	return nil
}

// list numbers a part, after all that play can reach from it.
func (f *Finder) list(ctx context.Context, r *row, p game.Part) (int32, error) {
	if part, known := r.number(p); known {
		return part, nil
	}
	key := game.To(p).Key()
	switch {
	case r.others[key] == unfinished:
		return 0, game.OutOfReach("play from %s can go round in a circle, and a quotient is for games that end", p.Brief())
	case f.depth == mostDepth:
		return 0, game.OutOfReach("play can lead through more than %d parts that are not smaller heaps", mostDepth)
	}
	options, err := f.optionsOf(ctx, r.game, p)
	if err != nil {
		return 0, err
	}
	r.others[key], r.strays = unfinished, r.strays || f.depth > 0
	f.depth++
	numbers, err := f.numbersOf(ctx, r, options)
	f.depth--
	delete(r.others, key)
	if err = cmp.Or(err, f.kept.Take(1, int64(bytesPerPart+2*len(key)+4*cap(numbers)), aQuotient)); err != nil {
		return 0, err
	}
	r.others[key], f.parts = int32(len(f.parts)), append(f.parts, part{listed: numbers})
	return r.others[key], nil
}

// optionsOf pays for the options of a part, and returns them.
func (f *Finder) optionsOf(ctx context.Context, g game.Game, p game.Part) (options []game.Option, err error) {
	if err := f.spent(ctx); err != nil {
		return nil, err
	}
	const stepsPerPart = 200
	left := float64(mostOptions)
	yield := func(o game.Option) bool {
		f.work += game.Steps(stepsPerPart * (1 + len(o.Parts)))
		options, left = append(options, o), left-1-float64(len(o.Parts))*copiesOf(o)
		return left >= 0
	}
	if rules, interpreted := g.(search.Streamer); interpreted {
		const mostSteps = int64(game.Second)
		var steps int64
		if steps, err = rules.WeighedOptions(ctx, p, mostSteps, yield); steps >= mostSteps {
			left = -1
		}
		f.work += game.Steps(steps) + 4*stepsPerPart
	} else {
		err = g.Options(ctx, p, yield)
	}
	if err == nil && left < 0 {
		err = game.OutOfReach("%s has too many options for a quotient", p.Brief())
	}
	return options, err
}

func (f *Finder) numbersOf(ctx context.Context, r *row, options []game.Option) (numbers []int32, err error) {
	for _, o := range options {
		start := len(numbers)
		numbers = append(numbers, 0)
		for _, p := range o.Parts {
			part, err := f.list(ctx, r, p)
			if err != nil {
				return nil, err
			}
			for range int(copiesOf(o)) {
				numbers = append(numbers, part)
			}
		}
		numbers[start] = int32(len(numbers) - start - 1)
	}
	return numbers, nil
}

func copiesOf(o game.Option) float64 {
	if o.Copies == nil {
		return 1
	}
	return min(nat.Float(o.Copies), mostOptions)
}
