package engine

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/extrapolate"
	"github.com/grundy/grundy/internal/rule"
)

// Numeric reports whether a question has keywords, and all are natural numbers. They can
// then be more numbers of the position.
func Numeric(params []rule.Param) bool {
	return len(params) > 0 && !slices.ContainsFunc(params, func(p rule.Param) bool {
		return !p.Plain || p.Value.Kind != shape.Number || p.Value.Negative()
	})
}

// A seer finds patterns in what main gives: the openings and, if it has a family, the params.
type seer struct {
	*extrapolate.Finder
	family *extrapolate.Family // may be nil
	opens  bool
}

func (e *Engine) seer(ctx context.Context, g *rule.Game, params []rule.Param) (*seer, error) {
	info := g.Info()
	if !Numeric(params) {
		return &seer{Finder: e.solverUnder(g, e.Play(g)).extrapolator(true), opens: true}, nil
	}
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	key := info.Name + "\x00" + strings.Join(names, ",")
	if e.families[key] != nil {
		return e.families[key], nil
	}
	family, err := extrapolate.NewFamily(ctx, len(names), func(ctx context.Context, values []shape.Value) (*rule.Game, error) {
		texts := map[string]string{}
		for i, name := range names {
			texts[name] = values[i].Literal()
		}
		return g.With(ctx, texts)
	})
	if err != nil {
		return nil, game.OutOfReach("the file does not load with small params: %v", err)
	}
	q := extrapolate.Query{Game: family, Play: e.Play(g), Openings: info.Opening != 0, Params: names, Width: info.Width()}
	e.families[key] = &seer{extrapolate.New(q, e.env), family, q.Openings}
	return e.families[key], nil
}

// part returns a given part as the patterns take it, or nil if they do not.
func (s *seer) part(params []rule.Param, given rule.Given) game.Part {
	if given.IsState && s.opens {
		return nil
	} else if s.family == nil {
		return given.Part
	}
	values := make([]shape.Value, len(params))
	for i, p := range params {
		values[i] = p.Value
	}
	return s.family.Part(values, given.Part, s.opens)
}

// Foresee answers from a conjecture about a question's openings and params, so that no state
// is built. It returns the sum of the parts that it covers, and the rest. The sum is a value,
// unless the question asks who wins a single part; then any win may be 1.
//
// It looks for a new pattern only if seek is set. The error says why that found none.
func (e *Engine) Foresee(ctx context.Context, q *rule.Question, seek bool) (sum *big.Int, rest []rule.Given, err error) {
	const mostExamples = 1 << 10
	s, err := e.seer(ctx, q.Game, q.Params)
	if err != nil {
		return nil, q.Parts, err
	}
	kinds := valuesOnly
	if q.Kind != rule.Value && len(q.Parts) == 1 && q.Parts[0].Copies == nil {
		kinds = valuesFirst
	}
	known := s.Known(kinds)
	if len(known) == 0 && !seek {
		return nil, q.Parts, nil
	}
	sum = new(big.Int)
	var examples []game.Part
	for _, given := range q.Parts {
		p := s.part(q.Params, given)
		if value := firstValue(ctx, known, p); value == nil {
			if rest = append(rest, given); p != nil && len(examples) < mostExamples {
				examples = append(examples, p)
			}
		} else if given.Copies == nil || given.Copies.Bit(0) == 1 {
			sum = nat.Xor(sum, value)
		}
	}
	if seek && examples != nil {
		if _, err = s.Find(ctx, examples, kinds, extrapolate.Deep); err == nil {
			return e.Foresee(ctx, q, false)
		}
	}
	return sum, rest, err
}

// firstValue returns what the first pattern that covers a part says of it, or nil.
func firstValue(ctx context.Context, patterns []game.Pattern, p game.Part) *big.Int {
	for i := 0; i < len(patterns) && p != nil; i++ {
		if v, err := patterns[i].Evaluate(ctx, p, game.WantOutcome); err == nil && v.Value != nil {
			return v.Value
		} else if err == nil {
			return big.NewInt(int64(v.Outcome))
		}
	}
	return nil
}

// climbFamily does a job whose questions have numbers as params. Only a conjecture covers them all.
func (e *Engine) climbFamily(ctx context.Context, j Job) error {
	first := j.Like[0]
	s, err := e.seer(ctx, first.Game, first.Params)
	if err != nil || j.Proved {
		return &game.NoPattern{Limit: err}
	}
	var examples []game.Part
	for _, q := range j.Like {
		for _, given := range q.Parts {
			if p := s.part(q.Params, given); p != nil {
				examples = append(examples, p)
			}
		}
	}
	kinds := []game.Of{j.Of}
	if j.Either {
		kinds = [...][]game.Of{game.Values: valuesFirst, game.Outcomes: eitherKind}[j.Of]
	}
	found, err := s.Find(ctx, examples, kinds, extrapolate.Deep)
	if err != nil {
		return err
	}
	return j.ByPattern(ctx, found)
}
