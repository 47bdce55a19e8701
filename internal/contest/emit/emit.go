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
	"time"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// MaxSize is the size that a program stays under, a common limit at judges.
const MaxSize = 64 << 10

// Options are what a program needs beyond its problem.
type Options struct {
	Language Language
	To       *big.Int // no number of a position is larger; nil if that is not known
}

// A Program is one source file. It is the object that emit prints.
type Program struct {
	Language  Language `json:"language"`
	Game      string   `json:"game"`
	Basis     string   `json:"basis"`
	Statement string   `json:"statement"`
	Limit     *string  `json:"limit"` // the largest number of a position; nil for any length
	Source    string   `json:"source"`

	onePart bool // it refuses a line that has a sum
}

// Text implements report.Result.
func (p *Program) Text() string { return p.Source }

// Write returns a program that reads and prints what the batch does. The context
// bounds the whole work.
func Write(ctx context.Context, b batch.Batch, options Options) (*Program, error) {
	binding, err := b.Bind(ctx)
	if err != nil {
		return nil, err
	}
	j := &job{Batch: b, Options: options, rules: binding.Rules(), forms: sections("forms")}
	if what := b.Layout.Print; what == batch.PrintMove || what == batch.PrintMoveCount {
		return nil, game.BadInput("--print %s: a program prints the winner or the value; batch prints moves", what)
	}
	if len(j.rules) > 0 {
		return j.ofFamily(ctx, binding)
	}
	g, err := b.Parser.Game(ctx, b.Game)
	if err != nil {
		return nil, err
	}
	if err := j.setGame(g); err != nil {
		return nil, err
	}
	ways := []*job{j}
	if tamed := j.tamed(); tamed != nil {
		tamed.Engine = engine.New(j.Engine.Env(), engine.Options{Conjecture: j.Engine.Options().Conjecture})
		defer tamed.Engine.Close()
		if ways = []*job{tamed, j}; j.isFixed() && !j.hasSums() {
			slices.Reverse(ways) // the pattern of one misère heap is the plainer
		}
	}
	p, err := ways[0].write(ctx)
	if len(ways) > 1 && engine.MayGoOn(ctx, err) {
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
	misere bool  // the engine plays the game under misère play
	tame   bool  // it does not, but the program must, by Bouton's rule on the values
	rules  []int // the named numbers that make the game
	heaps  []int // the named numbers that are in the position
	forms  map[string]section
}

func (j *job) setGame(g game.Game) error {
	j.game, j.info, j.misere = g, g.Info(), j.Engine.Play(g) == game.Misere
	if _, err := j.Engine.Solver(g); err != nil {
		return err
	}
	if j.misere && j.Layout.Print == batch.PrintValue {
		return game.BadInput("--print value: a position has no Grundy value under misère play")
	}
	return j.findHeaps()
}

// tamed returns the job under normal play, or nil unless its values decide the misère game.
func (j *job) tamed() *job {
	tamed := *j
	tamed.game, tamed.misere, tamed.tame = engine.Twin(j.game), false, true
	if !j.misere || !tamed.game.Info().Tame {
		return nil
	}
	return &tamed
}

func (j *job) write(ctx context.Context) (*Program, error) {
	if j.To != nil {
		return j.bounded(ctx)
	}
	p, err := j.ofPattern(ctx, j.Engine.Options().Conjecture)
	if errors.Is(err, game.ErrOutOfReach) {
		err = fmt.Errorf("%w; %s", err, j.advice())
	}
	return p, err
}

// wanted lists what a program for this layout can be made from, the best first. A
// line may be held to one part, but other sums need values, under normal play.
func (j *job) wanted() ([]game.Of, error) {
	switch {
	case j.misere && j.hasSums():
		return nil, game.OutOfReach("under misère play the values of the parts do not decide their sum")
	case j.misere:
		return []game.Of{game.Outcomes}, nil
	case j.tame || j.hasSums() || j.Layout.Print == batch.PrintValue:
		return []game.Of{game.Values}, nil
	case j.byLines() && j.info.Width() != game.AnyArity:
		return []game.Of{game.Values, game.Outcomes}, nil
	}
	return []game.Of{game.Outcomes, game.Values}, nil
}

// bounded makes a program for numbers up to To: from a proof if one comes quickly,
// since that is shorter, then from a table, and last from a conjecture.
func (j *job) bounded(ctx context.Context) (*Program, error) {
	const quickly, patiently = 3 * time.Second, 30 * time.Second
	ofPattern := func(timeout time.Duration, conjecture bool) (*Program, error) {
		ctx, cancel := engine.WithTimeout(ctx, timeout)
		defer cancel()
		return j.ofPattern(ctx, conjecture)
	}
	proved, err := ofPattern(quickly, false)
	if err == nil && !proved.onePart || err != nil && !engine.MayGoOn(ctx, err) {
		return proved, err
	}
	p, err := j.ofTable(ctx, proved != nil)
	switch {
	case !engine.MayGoOn(ctx, err):
		return p, err
	case proved != nil:
		return proved, nil
	}
	// The engine remembers that the quick search failed.
	if err := j.Engine.Close(); err != nil {
		return nil, err
	}
	if p, other := ofPattern(patiently, j.Engine.Options().Conjecture); !engine.MayGoOn(ctx, other) {
		return p, other
	}
	return nil, err
}

// ofPattern makes a program from the first pattern that serves.
func (j *job) ofPattern(ctx context.Context, conjecture bool) (*Program, error) {
	wanted, err := j.wanted()
	if err != nil {
		return nil, err
	}
	q := engine.PatternQuery{Game: j.game, Of: wanted[0], Proved: !conjecture}
	if q.OrOutcomes = len(wanted) > 1; j.info.Arity == game.AnyArity && j.info.Opening == 0 && j.isFixed() {
		q.Width = len(j.heaps)
	}
	for _, q.Of = range wanted {
		pattern, failure := j.Engine.Pattern(ctx, q)
		var p *Program
		if failure == nil {
			p, failure = j.ofClaim(ctx, pattern.Claim())
		} else if none, ok := errors.AsType[*game.NoPattern](failure); ok && none.Limit != nil {
			failure = game.OutOfReach("%s (%w)", j.lacks(q), none.Limit)
		} else if ok {
			failure = game.OutOfReach("%s", j.lacks(q))
		}
		if !errors.Is(failure, game.ErrOutOfReach) {
			return p, failure
		}
		if err == nil {
			err = failure
		}
		// Only a pattern that did not serve leaves hope in the other query of a line.
		if ctx.Err() != nil || pattern == nil && q.Of == game.Values {
			break
		}
		q.OrOutcomes = false
	}
	return nil, err
}

func (j *job) lacks(q engine.PatternQuery) string {
	what := "pattern"
	if q.Proved {
		what = "proved pattern"
	}
	if q.Of == game.Values && !q.OrOutcomes {
		return fmt.Sprintf("this layout needs values, and those of %s have no %s", j.info.Name, what)
	}
	return fmt.Sprintf("%s has no %s", j.info.Name, what)
}

func (j *job) advice() string {
	switch {
	case j.misere && j.hasSums():
		return "with --case and --to N the program can carry a table of whole positions"
	case j.Engine.Options().Conjecture:
		return "with --to N the program can have a table"
	}
	return "with --to N the program can have a table, and with --conjecture a pattern that has no proof"
}
