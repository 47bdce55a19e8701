package emit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// This file chooses what the program of a whole problem rests on.

const (
	quickTakes  = 30_000_000      // heaps times takes, which Python builds in a second
	searchSteps = 8 * game.Second // a question that takes more here takes minutes in Python
)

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
	if largest, _ := p.largest(); p.to != nil && largest != nil && nat.Less(p.to, largest) {
		return game.BadInput("the sample has the number %s, and the table is to stop at %s", game.Brief(largest), game.Brief(p.to))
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
	p.hurried = errors.Is(err, game.MoreTime)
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
	needsValues := slices.ContainsFunc(p.questions, func(q *rule.Question) bool {
		return len(q.Parts) > 1 || q.Parts[0].Copies != nil || q.Kind == rule.Value || q.Kind == rule.WinningMoves && (j.info.Splits || p.isNim())
	})
	if p.tame = p.tame && (needsValues || p.isNim()); p.tame {
		j.Engine, j.misere = normal, false
		return j, game.Values
	} else if needsValues {
		return j, game.Values
	}
	return j, game.Outcomes
}

// findQuotient serves the sums of a misère game that is not tame.
func (p *problem) findQuotient(ctx context.Context, j *job) error {
	largest, width := p.largest()
	if width != 1 || p.hasKeywords() {
		return game.OutOfReach("under misère play the values of the parts do not decide their sum")
	}
	q, err := j.Engine.QuotientFor(ctx, p.file, roundPast(largest, p.to)[0], engine.Fair)
	if err == nil {
		_, err = j.ofQuotient(ctx, q)
	}
	return err
}

func (p *problem) findPattern(ctx context.Context, j *job, of game.Of) error {
	query, err := run.QueryOf(p.questions)
	switch {
	case !slices.ContainsFunc(p.questions, func(q *rule.Question) bool { return q.Kind != rule.Length }):
		return game.OutOfReach("the length of best play takes a search")
	case err != nil:
		return err
	case p.hasKeywords() && !engine.Numeric(p.questions[0].Params):
		return game.OutOfReach("a pattern covers only params that are numbers")
	}
	if j.misere && (of == game.Values || j.info.Splits) {
		if err := p.findQuotient(ctx, j); of == game.Values || !engine.MayGoOn(ctx, err) {
			return err
		}
	}
	query.Of, query.Either, query.Proved, query.Effort = of, of == game.Outcomes, !p.Engine.Options().Conjecture, engine.Fair
	if p.takes != nil && p.takes.work > quickTakes/100 && p.takes.work <= 10*quickTakes {
		query.Proved, query.Effort = true, engine.Brief // the sample looks like the judge's, and an exact table serves it
	}
	err = game.OutOfReach("moves are made from states, which a pattern of openings does not cover")
	if j.info.Opening == 0 || p.questions[0].Kind != rule.WinningMoves {
		err = p.climb(ctx, j, query)
	}
	if !engine.MayGoOn(ctx, err) || j.info.Opening == 0 || p.hasKeywords() {
		return err
	}
	if failure := p.findPatternOfStates(ctx, *j, query); !engine.MayGoOn(ctx, failure) {
		return failure
	}
	return err
}

// findPatternOfStates looks at the game without its start, in case that only makes heaps.
func (p *problem) findPatternOfStates(ctx context.Context, j job, query engine.PatternQuery) error {
	source := p.file.Source()
	source.Text += "\ndel start\n"
	states, err := rule.Load(ctx, source, rule.Config{Budget: p.Engine.Env().Memory})
	if err != nil {
		return asLimit(err)
	}
	defer states.Close()
	if query.Game, query.Like, j.game, j.info = states, nil, states, states.Info(); !j.misere {
		query.Of, query.Either = game.Values, false
	}
	return p.climb(ctx, &j, query)
}

// climb takes the first pattern that can be written, and that reaches the sample's numbers.
func (p *problem) climb(ctx context.Context, j *job, query engine.PatternQuery) error {
	largest, _ := p.largest()
	return asLimit(j.Engine.Climb(ctx, engine.Job{PatternQuery: query, ByPattern: func(ctx context.Context, found game.Pattern) error {
		_, err := j.ofClaim(ctx, found.Claim())
		if s := p.shortcut; err == nil && s.limit != nil && largest != nil && query.Like != nil && nat.Less(s.limit, largest) {
			p.shortcut, err = nil, game.OutOfReach("in a program the pattern stops at %s", spelt(s.limit))
		}
		return err
	}}))
}

// asLimit makes light of a fault in the rule, for a method that tries positions of its own. Main may
// never ask about those, and the search of the sample meets any fault that matters.
func asLimit(err error) error {
	if errors.Is(err, game.ErrBadInput) {
		return game.OutOfReach("%v", err)
	}
	return err
}

// trySearch fails if a question of the sample is plainly too large for the program's search.
func (p *problem) trySearch(ctx context.Context) error {
	var last *rule.Game
	var solver *search.Solver
	var spent game.Steps
	defer func() { _ = solver.Close() }() // it only gives back memory
	for i, q := range p.questions {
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
		if err := searchParts(ctx, solver, q, i == 0); errors.Is(err, game.ErrOutOfReach) && !errors.Is(err, search.ErrCircle) {
			return game.OutOfReach("%s:%d: %s is too large for a program to search", p.file.Info().Name, q.Line, q)
		} else if errors.Is(err, game.ErrBadInput) || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// searchParts solves each state of a question once, however many copies it has. The search may
// skip what the program's loops cannot, so if asked it also lists one state's options as those do.
func searchParts(ctx context.Context, solver *search.Solver, q *rule.Question, interprets bool) error {
	limited, end := game.WithSteps(ctx, searchSteps)
	defer end()
	for _, given := range q.Parts {
		states, err := game.To(given.Part), error(nil)
		if !given.IsState {
			states, err = q.Game.Open(limited, given.Part)
		}
		want := game.WantOutcome
		if (len(q.Parts) > 1 || len(states.Parts) > 1 || given.Copies != nil || states.Copies != nil) && !q.Game.Info().Misere {
			want = game.WantValue
		}
		for i := 0; i < len(states.Parts) && err == nil; i++ {
			if err = q.Game.Check(limited, states.Parts[i]); err == nil {
				_, err = solver.Evaluate(ctx, states.Parts[i], want)
			}
			if err == nil && interprets {
				interprets, err = false, q.Game.Interpret(limited, states.Parts[i], func(game.Option) bool { return true })
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
