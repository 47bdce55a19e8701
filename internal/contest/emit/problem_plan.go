package emit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/recognise"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// This file chooses what the program of a whole problem rests on.

const (
	mostUnpacked = 10_000_000      // cells, which Python unpacks in a few seconds
	quickTakes   = 30_000_000      // heaps times takes, which Python builds in a second
	tableSteps   = 8 * game.Second // for a table that the program is to carry
	searchSteps  = 8 * game.Second // a question that takes more here takes minutes in Python
)

// takes describes a subtraction game, whose table the program can build.
type takes struct {
	mustRise bool
	work     float64 // at the largest heap of the sample
}

// read runs main on the sample.
func (p *problem) read(ctx context.Context, sample []byte) (err error) {
	p.questions, err = p.Collect(ctx, p.file, sample)
	if len(p.questions) > 0 && engine.MayGoOn(ctx, err) {
		err = nil // those before a limit show enough
	}
	p.questions = slices.DeleteFunc(p.questions, func(q *rule.Question) bool { return len(q.Parts) == 0 })
	if err == nil && len(p.questions) == 0 && len(bytes.TrimSpace(sample)) == 0 {
		return game.BadInput("the sample is empty; expected an input for main, as large as the judge's")
	}
	return err
}

// plan takes the first that serves: a pattern, a quick table of takes, a table to carry, a slow table of takes, a search.
func (p *problem) plan(ctx context.Context) error {
	if len(p.questions) == 0 {
		return nil
	}
	j, of := p.job()
	p.findTakes(ctx)
	err := p.step(ctx, func(ctx context.Context) error { return p.findPattern(ctx, j, of) })
	if s := p.shortcut; s != nil && s.limit == nil && s.claim.Of == game.Values && !p.hasKeywords() {
		p.takes = nil // nothing is left for it
	}
	if !engine.MayGoOn(ctx, err) {
		return err
	} else if p.takes != nil && p.takes.work <= quickTakes {
		return nil
	}
	if failure := p.step(ctx, func(ctx context.Context) error { return p.findTable(ctx, j, of) }); !engine.MayGoOn(ctx, failure) {
		return failure
	} else if p.takes != nil && p.takes.work <= 100*quickTakes {
		return nil
	}
	failure := p.step(ctx, p.trySearch)
	if !engine.MayGoOn(ctx, failure) {
		return failure
	}
	failure = fmt.Errorf("%w; %s", failure, p.lacks(err))
	if !p.Engine.Options().Conjecture {
		failure = game.Conjecture.To(failure)
	}
	return failure
}

func (p *problem) step(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := engine.WithTimeout(ctx, p.Timeout)
	defer cancel()
	return do(ctx)
}

// lacks says why the search for a pattern failed.
func (p *problem) lacks(err error) string {
	what := map[bool]string{false: "no proved pattern", true: "no pattern"}[p.Engine.Options().Conjecture]
	if none, ok := errors.AsType[*game.NoPattern](err); ok {
		err = none.Limit
	}
	if err == nil {
		return "there is " + what + ", and no table fits in a program"
	}
	return fmt.Sprintf("there is %s (%v), and no table fits in a program", what, err)
}

func (p *problem) hasKeywords() bool {
	return slices.ContainsFunc(p.questions, func(q *rule.Question) bool { return len(q.Params) > 0 })
}

// job returns the job that writes the shortcut, and what that must give for the sample's questions.
func (p *problem) job() (*job, game.Of) {
	j := &job{Batch: batch.Batch{Engine: p.Engine}, Options: Options{Language: Python}, game: p.file, info: p.file.Info(), problem: p, forms: sections("forms")}
	j.misere = p.Engine.Play(p.file) == game.Misere
	adding, normal := p.Engine.Algebra(p.file)
	p.tame = adding == algebra.Tame{} && !p.hasKeywords()
	needsValues := func(q *rule.Question) bool {
		return len(q.Parts) > 1 || q.Parts[0].Copies != nil || q.Kind == rule.Value || q.Kind == rule.WinningMoves && (j.info.Splits || p.isNim())
	}
	switch {
	case !slices.ContainsFunc(p.questions, needsValues):
		p.tame = p.tame && p.isNim()
		if !p.tame {
			return j, game.Outcomes
		}
	case j.misere && !p.tame:
		return nil, game.Outcomes
	}
	if p.tame {
		j.Engine, j.misere = normal, false
	}
	return j, game.Values
}

var errMisereSum = game.OutOfReach("under misère play the values of the parts do not decide their sum")

func (p *problem) findPattern(ctx context.Context, j *job, of game.Of) error {
	query, err := run.QueryOf(p.questions)
	switch {
	case j == nil:
		return errMisereSum
	case !slices.ContainsFunc(p.questions, func(q *rule.Question) bool { return q.Kind != rule.Length }):
		return game.OutOfReach("the length of best play takes a search")
	case err != nil:
		return err
	case p.hasKeywords() && !engine.Numeric(p.questions[0].Params):
		return game.OutOfReach("a pattern covers only params that are numbers")
	}
	query.Of, query.Either, query.Proved, query.Effort = of, of == game.Outcomes, !p.Engine.Options().Conjecture, engine.Fair
	if p.takes != nil && p.takes.work > quickTakes/100 && p.takes.work <= 10*quickTakes {
		query.Proved, query.Effort = true, engine.Brief // the sample looks like the judge's, and an exact table serves it
	}
	climb := func(j *job, query engine.PatternQuery) error {
		return j.Engine.Climb(ctx, engine.Job{PatternQuery: query, ByPattern: func(ctx context.Context, found game.Pattern) error {
			_, err := j.ofClaim(ctx, found.Claim())
			return err
		}})
	}
	// Moves are made from states, so a pattern of openings does not give them.
	err = errMisereSum
	if j.info.Opening == 0 || p.questions[0].Kind != rule.WinningMoves {
		err = climb(j, query)
	}
	if !engine.MayGoOn(ctx, err) || j.info.Opening == 0 || p.hasKeywords() {
		return err
	}
	source := p.file.Source()
	source.Text += "\ndel start\n"
	states, failure := rule.Load(ctx, source, rule.Config{Budget: p.Engine.Env().Memory})
	if failure != nil {
		return err
	}
	defer states.Close()
	ofStates := *j
	if query.Game, query.Like, ofStates.game, ofStates.info = states, nil, states, states.Info(); !j.misere {
		query.Of, query.Either = game.Values, false
	}
	if failure = climb(&ofStates, query); !engine.MayGoOn(ctx, failure) && !errors.Is(failure, game.ErrBadInput) {
		return failure
	}
	return err
}

// largest returns the largest number in the sample's parts, and how many each has. It is nil
// unless they are all natural numbers, and equally many.
func (p *problem) largest() (largest *big.Int, width int) {
	largest, width = new(big.Int), len(p.questions[0].Parts[0].Part)
	for _, q := range p.questions {
		for _, given := range q.Parts {
			if given.Part.Packed() || len(given.Part) != width {
				return nil, 0
			}
			for _, n := range given.Part {
				largest = nat.Max(largest, n)
			}
		}
	}
	return largest, width
}

func (p *problem) findTakes(ctx context.Context) {
	const repeatsSoon = 10_000 // finite takes up to this usually show their period in a short table
	mustRise, ok := recognise.Subtracts(p.file)
	largest, width := p.largest()
	if !ok && (p.file.Takes() == nil || p.hasKeywords()) || width != 1 || p.file.Info().Opening != 0 {
		return
	}
	p.takes = &takes{mustRise: ok && mustRise, work: math.Inf(1)}
	options, err := search.NewLister(p.questions[0].Game).List(ctx, game.Part{largest}, game.Moment)
	if err != nil {
		return
	}
	heaps, _ := largest.Float64()
	if !slices.ContainsFunc(options, func(o game.Option) bool {
		return len(o.Parts) != 1 || !nat.AtMost(nat.Sub(largest, o.Parts[0][0]), repeatsSoon)
	}) {
		heaps = min(heaps, 100*repeatsSoon)
	}
	p.takes.work = heaps * float64(len(options))
}

// findTable carries a table as far as the next round number past the sample's, since the judge's limit is likely to be that.
func (p *problem) findTable(ctx context.Context, j *job, of game.Of) (err error) {
	largest, width := p.largest()
	err = game.OutOfReach("no table")
	if j == nil || largest == nil || width == 0 || p.hasKeywords() || j.info.Shaped || width != j.info.Width() || !largest.IsInt64() {
		return err
	}
	ctx, end := game.WithSteps(ctx, tableSteps)
	defer end()
	for _, j.To = range roundPast(largest, p.to) {
		if side, _ := j.To.Float64(); math.Pow(side, float64(width)) > mostUnpacked {
			continue
		}
		if _, err = j.ofBox(ctx, of, width); errors.Is(err, game.ErrBadInput) {
			return game.OutOfReach("%v", err) // at a position that main may never ask about
		} else if !engine.MayGoOn(ctx, err) {
			break
		}
	}
	return err
}

// roundPast returns the sizes to try for a table that must reach n, the largest first.
func roundPast(n, chosen *big.Int) []*big.Int {
	if chosen != nil {
		return []*big.Int{chosen}
	}
	digits := max(2, len(nat.Plus(n, -1).String()))
	unit := nat.Pow10(digits - 1)
	next := new(big.Int).Mul(unit, nat.Plus(new(big.Int).Quo(nat.Plus(n, -1), unit), 1))
	return slices.CompactFunc([]*big.Int{nat.Pow10(digits), next}, nat.Equal)
}

// trySearch fails if a question of the sample is plainly too large for the program's search.
func (p *problem) trySearch(ctx context.Context) error {
	var last *rule.Game
	var solver *search.Solver
	var spent game.Steps
	defer func() { _ = solver.Close() }() // it only gives back memory
	for _, q := range p.questions {
		if q.Game != last {
			if solver != nil {
				spent += solver.Used()
				_ = solver.Close()
			}
			last, solver = q.Game, search.New(q.Game, p.Engine.Env(), p.Engine.Play(q.Game))
		}
		if spent+solver.Used() > searchSteps/4 {
			break
		}
		solver.Limit(searchSteps)
		if err := searchParts(ctx, solver, q); errors.Is(err, game.ErrOutOfReach) && !errors.Is(err, search.ErrCircle) {
			return game.OutOfReach("%s:%d: %s is too large for a program to search", p.file.Info().Name, q.Line, q)
		} else if errors.Is(err, game.ErrBadInput) || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

func searchParts(ctx context.Context, solver *search.Solver, q *rule.Question) error {
	opening, end := game.WithSteps(ctx, searchSteps)
	defer end()
	position, err := run.Open(opening, q)
	want := game.WantOutcome
	if len(position) > 1 && !q.Game.Info().Misere {
		want = game.WantValue
	}
	for i := 0; i < len(position) && err == nil; i++ {
		_, err = solver.Evaluate(ctx, position[i].Part, want)
	}
	return err
}
