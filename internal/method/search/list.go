package search

import (
	"cmp"
	"context"

	"github.com/grundy/grundy/internal/game"
)

// Weight is how many of game.Steps one step of a [Streamer] counts for.
const Weight = stepCost

// Used returns the steps that the solver has taken so far.
func (s *Solver) Used() game.Steps { return game.Steps(s.graph.work) }

// A Lister lists a game's options as a search does, and counts the steps in the same way.
type Lister struct {
	meter
	lister *lister
}

// NewLister returns a lister for one goroutine.
func NewLister(g game.Game) *Lister {
	l := &Lister{meter: meter{valueEnd: never, listEnd: never, report: func() {}}}
	l.lister = newLister(g, &l.meter)
	return l
}

// Used returns the steps that the lister has taken so far.
func (l *Lister) Used() game.Steps { return game.Steps(l.work) }

// List returns the options of a part. If they take more than so many steps, it returns
// the first ones and game.ErrSteps. Copies of a part come as two or three.
func (l *Lister) List(ctx context.Context, p game.Part, steps game.Steps) (options []game.Option, err error) {
	var stopped error
	l.limit(steps)
	err = l.lister.list(ctx, AppendKey(nil, p), func(r *Run) bool {
		stopped = l.spend(ctx, runCost(r))
		for i := int64(0); i < r.Count && stopped == nil; i++ {
			o := r.option(i)
			options, stopped = append(options, o), l.spend(ctx, optionCost(o))
		}
		return stopped == nil
	})
	return options, cmp.Or(stopped, err)
}

// option returns the i-th option of a run.
func (r *Run) option(i int64) (o game.Option) {
	for j, key := range r.Parts {
		if i > 0 {
			key = append([]int64(nil), key...)
			for k := range key {
				key[k] += i * r.Steps[j][k]
			}
		}
		o.Parts = append(o.Parts, PartOf(key))
	}
	if r.Copies > 1 {
		o.Copies = game.PartOf(2 + r.Copies%2)[0]
	}
	return o
}
