// Package emit writes a stand-alone program that answers what batch answers.
//
// The form of a claim, or a table, becomes a function called value in a small
// typed subset of Python. The layout becomes a function called solve around it.
// Both are then translated, so each form is written once for all the languages.
package emit

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/method/quotient"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/rule"
)

// MaxSize is the size that a program stays under, a common limit at judges.
const MaxSize = 64 << 10

// Options are what a program needs beyond its problem.
type Options struct {
	Language Language
	To       *big.Int // no number of a position is larger; nil if that is not known
	Function bool     // only the function wins or value is wanted, to paste into a program

	// Like has questions to a rule file whose positions have the shape of the input's. It may be nil.
	Like []*rule.Question
}

// A Program is one source file. It is the object that emit prints.
type Program struct {
	Language  Language `json:"language"`
	Game      string   `json:"game"`
	Basis     string   `json:"basis"`
	Statement string   `json:"statement"`
	Limit     *string  `json:"limit"` // the largest number of a position; nil for any length
	Source    string   `json:"source"`
}

// Text implements ask.Result.
func (p *Program) Text() string { return p.Source }

// Write returns a program that reads and prints what the batch does. The context
// bounds the whole work.
func Write(ctx context.Context, b batch.Batch, options Options) (*Program, error) {
	binding, err := b.Bind(ctx)
	if err != nil {
		return nil, err
	}
	j := &job{Batch: b, Options: options, forms: sections("forms")}
	if j.Layout = binding.Layout; layout.HasHoles(b.Game) {
		return j.ofFamily(ctx, binding)
	}
	g, err := b.Parser.Game(ctx, b.Game)
	if err != nil {
		return nil, err
	}
	if err := j.setGame(ctx, g); err != nil {
		return nil, err
	}
	if j.params() != nil {
		return j.ofParams(ctx, b)
	}
	if b.Layout.Print == layout.BestPlay {
		return j.ofLengths(ctx)
	}
	tamed := j.tamed()
	if tamed == nil && j.misere {
		return j.writeMisere(ctx)
	} else if tamed == nil {
		return j.write(ctx)
	}
	ways := []*job{tamed, j}
	if !j.open && !j.hasSums() {
		slices.Reverse(ways) // the pattern of one misère heap is the plainer
	}
	p, err := ways[0].write(ctx)
	if engine.MayGoOn(ctx, err) {
		if other, failure := ways[1].write(ctx); !errors.Is(failure, game.ErrOutOfReach) {
			return other, failure
		}
	}
	return p, err
}

// A job is the making of one program.
type job struct {
	batch.Batch
	Options
	game   game.Game
	info   game.Info
	misere bool            // the engine plays the game under misère play
	tame   bool            // it does not, but the program must, by Bouton's rule on the values
	family notation.Family // how the input makes a built-in game
	fixed  int             // how many numbers of a position the layout fixes
	open   bool            // the input may add to them
	forms  map[string]section
	like   []example

	// problem, if it is set, takes the function value, and no program is written around it.
	problem *problem
}

func (j *job) setGame(ctx context.Context, g game.Game) error {
	j.game, j.info, j.misere = g, g.Info(), j.Engine.Play(g) == game.Misere
	if _, err := j.Engine.Solver(g); err != nil {
		return err
	}
	if j.misere && j.Layout.Print == layout.Value {
		return game.BadInput("--print value: a position has no Grundy value under misère play")
	}
	j.fixed, j.open = j.Layout.Size()
	if j.like = j.examples(ctx); j.Function {
		if err := j.asFunction(); err != nil {
			return err
		}
	}
	j.fixed, j.open = j.Layout.Size()
	if width := j.info.Width(); width > 1 && j.fixed%width != 0 {
		return game.BadInput("a part of %s has %d numbers, and --header and --case name %d", j.info.Name, width, j.fixed)
	}
	return nil
}

// tamed returns the job under normal play, or nil unless its values decide the misère game.
func (j *job) tamed() *job {
	tamed := *j
	var adding algebra.Algebra
	adding, tamed.Engine = j.Engine.Algebra(j.game)
	tamed.misere, tamed.tame = false, true
	if adding != (algebra.Tame{}) {
		return nil
	}
	return &tamed
}

// wanted lists what a program for this layout can be made from, the best first. A
// line may be held to one part, but other sums need values, under normal play.
func (j *job) wanted() ([]game.Of, error) {
	switch {
	case j.misere && j.hasSums():
		return nil, game.OutOfReach("under misère play the values of the parts do not decide their sum")
	case j.misere:
		return []game.Of{game.Outcomes}, nil
	case j.tame || j.hasSums() || j.Layout.Print == layout.Value || j.printsMoves() && j.info.Splits:
		return []game.Of{game.Values}, nil
	case j.Layout.ByLines() && j.info.Width() != game.AnyArity:
		return []game.Of{game.Values, game.Outcomes}, nil
	}
	return []game.Of{game.Outcomes, game.Values}, nil
}

// write makes the program from the first pattern or table that serves. For numbers up
// to To, a proof that comes quickly goes before a table, since it is shorter.
func (j *job) write(ctx context.Context) (p *Program, err error) {
	wanted, refusal := j.wanted()
	if refusal != nil && j.To != nil {
		return j.ofTable(ctx, nil)
	} else if refusal != nil {
		return nil, j.advised(refusal)
	}
	var table func(context.Context, game.Of) (*Program, error)
	if j.To != nil && !j.info.Shaped {
		table = func(ctx context.Context, of game.Of) (*Program, error) { return j.ofTable(ctx, []game.Of{of}) }
	}
	p, err = j.ofPatterns(ctx, wanted, table)
	if _, ok := errors.AsType[*game.NoPattern](err); ok {
		if fault := j.fault(ctx); fault != nil {
			return nil, fault
		}
	}
	if none, ok := errors.AsType[*game.NoPattern](err); ok && none.Limit != nil {
		err = game.OutOfReach("%s (%w)", j.lacks(wanted), none.Limit)
	} else if ok {
		err = game.OutOfReach("%s", j.lacks(wanted))
	}
	if errors.Is(err, game.ErrOutOfReach) && j.To == nil {
		err = j.advised(err)
	}
	return p, err
}

// ofPatterns climbs the engine's ladder with each example in turn. The table may be nil.
func (j *job) ofPatterns(ctx context.Context, wanted []game.Of, table func(context.Context, game.Of) (*Program, error)) (p *Program, err error) {
	work := engine.Job{
		PatternQuery: engine.PatternQuery{Game: j.game, Of: wanted[0], Either: len(wanted) > 1, Proved: !j.Engine.Options().Conjecture},
		ByPattern: func(ctx context.Context, pattern game.Pattern) (err error) {
			p, err = j.ofClaim(ctx, pattern.Claim())
			return err
		},
	}
	if j.info.Arity == game.AnyArity && j.info.Opening == 0 && !j.open {
		work.Width = j.fixed
	}
	if table != nil {
		work.Size, work.ByTable = engine.Medium, func(ctx context.Context, of game.Of) (err error) {
			p, err = table(ctx, of)
			return err
		}
	}
	err = &game.NoPattern{}
	for i, e := range j.like {
		if e == nil && j.params() != nil {
			continue // it would be for one setting
		}
		work.Like = j.questions(e)
		failure := j.Engine.Climb(ctx, work)
		_, none := errors.AsType[*game.NoPattern](failure)
		_, isFault := errors.AsType[*rule.Error](failure) // perhaps only at a position that was made up
		if i == 0 || !none && !isFault {
			err = failure
		}
		if work.ByTable, work.Size = nil, engine.Huge; !engine.MayGoOn(ctx, failure) && !isFault {
			break
		}
	}
	return p, err
}

// fault returns the error of a rule that fails at a small position, which says more than
// that it has no pattern.
func (j *job) fault(ctx context.Context) error {
	ctx, end := game.WithSteps(ctx, game.Instant)
	defer end()
	box := engine.Box{Game: j.game, Of: game.Outcomes, From: big.NewInt(j.info.First), To: big.NewInt(8)}
	_, err := j.Engine.Table(ctx, box, func(engine.Block) error { return nil })
	if _, ok := errors.AsType[*rule.Error](err); ok && errors.Is(err, game.ErrBadInput) {
		return err
	}
	return nil
}

func (j *job) lacks(wanted []game.Of) string {
	what := "pattern"
	if !j.Engine.Options().Conjecture {
		what = "proved pattern"
	}
	if slices.Equal(wanted, []game.Of{game.Values}) {
		return fmt.Sprintf("this layout needs values, and those of %s have no %s", j.info.Name, what)
	}
	return fmt.Sprintf("%s has no %s", j.info.Name, what)
}

// advised adds what would help to the error of a program that has no table.
func (j *job) advised(err error) error {
	if j.misere && j.hasSums() {
		if !quotient.OfHeaps(j.game) || j.info.Opening != 0 { // otherwise a quotient may serve
			err = fmt.Errorf("%w; a table of whole positions needs a name for each heap", err)
		}
	} else if !j.Engine.Options().Conjecture {
		err = game.Conjecture.To(err)
	}
	return game.UpperBound.To(err)
}
