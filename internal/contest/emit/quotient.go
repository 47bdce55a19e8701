package emit

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
)

// This file has the programs that add heaps up in a misère quotient. The function value
// gives the image of a heap, product multiplies two, and LOSES says which lose.

// writeMisere tries a quotient before all else, if a position or a move may leave several heaps.
func (j *job) writeMisere(ctx context.Context) (*Program, error) {
	effort := game.Unlimited
	switch needed := j.hasSums() || j.printsMoves() && j.info.Splits; {
	case !needed && !j.open:
		return j.write(ctx)
	case !needed || !j.open && j.To != nil: // a program can do without it
		effort = engine.Brief
	}
	q, limit := j.Engine.QuotientFor(ctx, j.game, j.To, effort)
	if limit == nil {
		var p *Program
		if p, limit = j.ofQuotient(ctx, q); limit == nil {
			return p, nil
		}
	}
	if ctx.Err() != nil {
		return nil, limit
	}
	p, err := j.write(ctx)
	if q != nil && engine.MayGoOn(ctx, err) && effort == game.Unlimited {
		return nil, game.UpperBound.To(limit)
	}
	return p, err
}

func (j *job) ofQuotient(ctx context.Context, q *form.MisereQuotient) (*Program, error) {
	d := j.newDraft(game.Claim{
		Of: game.Outcomes, Basis: q.Basis(), Form: q, Reason: q.Reason(),
		Statement: "A position loses exactly when the product of its heaps' images in a monoid does. " + q.Statement(),
	})
	var losing, rests, lasts, actions []int64
	for x, loses := range q.Losing() {
		rest, last := q.Word(algebra.Index(x))
		losing, rests, lasts = append(losing, 1-int64(game.LoseIf(loses))), append(rests, int64(rest)), append(lasts, int64(last))
	}
	for _, x := range slices.Concat(q.Actions()...) {
		actions = append(actions, int64(x))
	}
	if actions == nil { // no heap has a move
		actions = []int64{0}
	}
	d.constant("ORDER", q.Order())
	if err := d.tables([]string{"LOSES", "REST", "GENERATOR", "ACTIONS"}, losing, rests, lasts, actions); err != nil {
		return nil, err
	}
	d.use("product")
	if err := d.images(q); err != nil {
		return nil, err
	}
	return d.finish(ctx)
}

// images adds the function value.
func (d *draft) images(q *form.MisereQuotient) error {
	cells, index := make([]game.Cell, len(q.Images)), "n"
	for heap, image := range q.Images {
		if cells[heap] = game.Cell(image); image == form.NoImage {
			cells[heap] = game.Illegal
		}
	}
	if q.Complete() {
		d.constant("START", q.Preperiod)
		d.constant("PERIOD", q.Period)
		if index = "n if n < START else START + (n - START) % PERIOD"; !d.keepsHeaps() {
			d.takes, index = text, "fold(n, START, PERIOD)"
		}
	} else {
		d.limitTo(big.NewInt(q.Last()))
	}
	cell, err := d.cells("IMAGES", cells)
	d.function("return " + fmt.Sprintf(cell, index))
	return err
}

// quotient returns the one in which the parts add up, or nil.
func (d *draft) quotient() *form.MisereQuotient {
	q, _ := d.claim.Form.(*form.MisereQuotient)
	return q
}

// productOf returns the expression for the product of two images.
func productOf(a, b string) string { return "product(" + a + ", " + b + ")" }

// othersImage returns the lines before the loop over the list heaps, and those in it that
// set wanted to the image of all the other heaps.
func (d *draft) othersImage() (before, each []string) {
	image := d.call(d.partAt()...)
	before = []string{
		"later = [0] * (len(heaps) + 1)  # the image of the heaps from each place on",
		"for place in range(len(heaps) - 1, -1, -1):", "    later[place] = " + productOf("later[place + 1]", image),
		"earlier = 0",
	}
	return before, []string{"wanted = " + productOf("earlier", "later[place + 1]"), "earlier = " + productOf("earlier", image)}
}

// codeMoves returns the body of a moves_to that uses the period of the images, and so is
// quick at any size. It returns nil where the options have to be tried.
func (w *writer) codeMoves(ctx context.Context) ([]string, error) {
	q, counts := w.quotient(), w.Layout.Print == layout.MoveCount
	twin, isCode := w.Engine.Twin(w.game).(*takebreak.Game)
	// A rule file may have one move several times, with more or fewer empty heaps.
	if q == nil || !q.Complete() || !isCode || counts && w.game != game.Game(twin) {
		return nil, nil
	}
	var digits, empty []int64
	for take, digit := range twin.Code().Digits {
		digits = append(digits, int64(digit))
		for heaps := range 4 {
			count, err := w.emptyHeaps(ctx, take, heaps, digit)
			if err != nil {
				return nil, err
			}
			empty = append(empty, count)
		}
	}
	most := mostTries / (q.Preperiod + q.Period)
	if counts && twin.Code().MaxHeaps() == 3 {
		w.limits = append(w.limits, fmt.Sprintf("A heap that wins has its splits into three counted only up to %d.", 3*most))
	}
	w.constant("MOST_THIRDS", most)
	err := w.tables([]string{"CODE", "EMPTY"}, digits, empty)
	w.use("code moves")
	return []string{"code_moves(n, wanted)"}, err
}

// emptyHeaps returns how many heaps of 0 the game writes beside those that a take leaves.
func (w *writer) emptyHeaps(ctx context.Context, take, heaps int, digit code.Digit) (int64, error) {
	left := slices.Repeat([]game.Part{game.PartOf(1)}, heaps)
	for empty := max(0, 1-heaps); empty+heaps <= 3 && digit.Leaves(heaps); empty++ {
		to := game.To(append(slices.Repeat([]game.Part{game.PartOf(0)}, empty), left...)...)
		if allowed, err := game.Allows(ctx, w.game, game.PartOf(int64(take+heaps)), to); allowed || err != nil {
			return int64(empty), err
		}
	}
	return 0, nil
}
