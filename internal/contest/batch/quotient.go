package batch

import (
	"math"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
)

// learnQuotient takes the misère quotient on which an answer may rest, for later cases.
// That copies its images, so it is done ever more seldom.
func (r *run) learnQuotient(a *engine.Answer) {
	if a.Play == game.Misere && len(a.Position) > 1 && r.wantsShortcut() && r.games.FixedGame() && r.cases >= r.quotientDue {
		r.quotient, r.quotientDue = r.Engine.KnownQuotient(a.Position[0].Game), r.cases+r.cases/8
	}
}

// byQuotient answers the case that has been read, if the quotient covers its heaps.
func (r *run) byQuotient() bool {
	q, heaps := r.quotient, r.findHeaps(r.starts)
	if q == nil || len(heaps) < 2 || !r.wordsOf(r.numbers) {
		return false
	}
	last := uint64(q.Last())
	if q.Complete() {
		last = math.MaxInt64
	}
	var product algebra.Index
	for _, i := range heaps {
		if r.words[i] > last || q.At(int64(r.words[i])) == form.NoImage {
			return false
		}
		product = q.Row(q.At(int64(r.words[i])))[product]
	}
	r.basis = min(r.basis, q.Basis())
	r.print(uint64(game.LoseIf(q.Losing()[product])), r.cases)
	return true
}
