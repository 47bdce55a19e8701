// Package quotient solves sums under misère play, by the misère quotients of Plambeck
// and Siegel (2008).
//
// A quotient is a finite commutative monoid, a set of its elements that lose, and an
// image in it for each part, such that a sum loses exactly when the product of its
// parts' images does. It is built one part at a time, options first. A part that
// does not fit gets a factor of its own. Then, for as long as the monoid misjudges
// some sum, it is enlarged until it judges that sum rightly.
//
// The same work finds the least monoid that gives each sum its misère value, and not
// only its outcome. That one may be larger.
//
// Nothing is accepted on the strength of a sample: the check covers sums of any
// number of parts, and a theorem on periods carries it to heaps of any size.
package quotient

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Finder builds one quotient for all the parts that it is asked about, of any games.
// Its budgets count all the work that it has ever done, so a question that is asked
// twice gets no further.
type Finder struct {
	builder
	env     *game.Env
	of      game.Of
	rows    map[game.Game]*row
	limit   game.Steps
	depth   int   // of the parts that are being listed
	failure error // why no budget would take it further
}

// New returns a finder that has done no work yet, of the outcomes of sums or of their misère values.
func New(env *game.Env, of game.Of) *Finder {
	return &Finder{builder: newBuilder(env.Memory, of), env: env, of: of, rows: map[game.Game]*row{}}
}

// Close implements io.Closer.
func (f *Finder) Close() error {
	f.kept.Close()
	*f = *New(f.env, f.of)
	return nil
}

// Monoid returns the quotient so far. Images hold only until the finder works again.
func (f *Finder) Monoid() *algebra.Monoid { return f.proof.Monoid }

// image returns the image of a part, if the quotient covers it.
func (f *Finder) image(c game.Component) (image algebra.Index, covered bool) {
	r := f.row(c.Game)
	if r.repeats(f.proof) {
		return r.complete.Image(c.Part[0]), true
	}
	if part, known := r.number(c.Part); known && int(part) < len(f.proof.images) {
		return f.proof.images[part], true
	}
	return 0, false
}

// Covers reports whether every part of a position has an image.
func (f *Finder) Covers(position []game.Component) bool {
	for _, c := range position {
		if _, covered := f.image(c); !covered {
			return false
		}
	}
	return true
}

// Basis returns that of an answer about a covered position.
func (f *Finder) Basis(position []game.Component) game.Basis {
	for _, c := range position {
		if !f.row(c.Game).repeats(f.proof) {
			return game.Computed
		}
	}
	return game.Proved
}

// Cover extends the quotient until it covers a position. A heap that is [InRow] brings
// all the smaller heaps with it, and any other part only what play can reach.
func (f *Finder) Cover(ctx context.Context, position []game.Component, steps game.Steps) error {
	// A larger monoid may undo a period, so the parts are looked at again.
	for before := (*proof)(nil); before != f.proof; {
		before = f.proof
		for _, c := range position {
			list := func() error { return f.nextHeap(ctx, f.row(c.Game)) }
			if !InRow(c) {
				list = func() error {
					_, err := f.list(ctx, f.row(c.Game), c.Part)
					return err
				}
			}
			if err := f.until(ctx, steps, func() bool { return f.Covers([]game.Component{c}) }, list); err != nil {
				return err
			}
		}
	}
	return nil
}

// Reach extends the quotient of a game of heaps until it has a period, or the heaps up
// to a last one. If that is nil it has no end but the limits. With an error comes the
// quotient as far as it was verified.
func (f *Finder) Reach(ctx context.Context, g game.Game, last *big.Int, steps game.Steps) (*form.MisereQuotient, error) {
	r := f.row(g)
	err := f.until(ctx, steps, func() bool {
		return r.repeats(f.proof) || last != nil && nat.AtMost(last, f.LastHeap(g))
	}, func() error { return f.nextHeap(ctx, r) })
	return f.Known(g), err
}

// Known returns the quotient of a game of heaps as far as it has been verified.
func (f *Finder) Known(g game.Game) *form.MisereQuotient {
	r := f.row(g)
	if r.repeats(f.proof) {
		return r.complete
	}
	return r.partial(f.proof)
}

// Glance gives a game an instant to show a period, with which even small heaps are proved.
func (f *Finder) Glance(ctx context.Context, g game.Game) {
	if r := f.row(g); r.code != nil {
		// Whoever needs more meets the same limit again.
		_ = f.until(ctx, game.Instant, func() bool { return r.repeats(f.proof) }, func() error { return f.nextHeap(ctx, r) })
	}
}

// LastHeap returns the end of the heaps of a game that have been checked.
func (f *Finder) LastHeap(g game.Game) int64 { return int64(f.row(g).imaged(f.proof)) - 1 }

// until gives images to the parts that are listed, and lists more, until done.
func (f *Finder) until(ctx context.Context, steps game.Steps, done func() bool, list func() error) error {
	for f.limit = steps; !done(); {
		err := cmp.Or(f.failure, f.spent(ctx))
		switch {
		case err != nil:
			return err
		case len(f.proof.images) < len(f.parts):
			err = f.advance(ctx)
		default:
			err = list()
		}
		// Memory may be free again later.
		if ctx.Err() == nil && !errors.Is(err, game.ErrSteps) && !errors.Is(err, game.MoreMemory) {
			f.failure = err
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *Finder) spent(ctx context.Context) error {
	if ctx.Err() == nil && f.work > f.limit {
		return game.ErrSteps
	}
	return context.Cause(ctx)
}
