package run

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule"
)

// A foresight decides when a run turns to a pattern in its openings and params. Such a
// pattern builds no state, and one serves every setting.
type foresight struct {
	last     *rule.Game
	settings int   // how often the params have changed
	built    int   // the words of all the states that start has made, beyond a few for each opening
	found    bool  // a pattern has answered
	none     error // why there is no pattern, once one has been looked for
}

// An effort is the most that an answer without foresight may take.
type effort struct {
	opening game.Steps // for start, at one part
	exact   game.Steps // for one try at a part, with no conjecture; 0 is the whole ladder
}

// short returns the effort that a question deserves before a pattern is looked for.
func (f *foresight) short(q *rule.Question) (e effort, deserves bool) {
	const fewSettings, manySettings, mostBuilt = 4, 1 << 10, 1 << 21
	if q.Game != f.last {
		f.last, f.settings = q.Game, f.settings+1
	}
	switch e.opening = game.Instant; {
	case !engine.Numeric(q.Params):
		return e, f.built < mostBuilt
	case f.settings <= fewSettings:
		e.exact = game.Moment
	default:
		e.exact = game.Instant / 8
	}
	return e, f.built < mostBuilt && f.settings < manySettings
}

// answer is the way that every question of main takes.
func (r *Runner) answer(ctx context.Context, q *rule.Question) (rule.Reply, error) {
	full := effort{opening: game.Unlimited}
	if !r.Engine.Options().Conjecture || q.Kind > rule.Value || q.Game.Info().Opening == 0 && !engine.Numeric(q.Params) {
		return r.solve(ctx, q, full)
	}
	sum, rest, _ := r.Engine.Foresee(ctx, q, false)
	if len(rest) > 0 && r.none == nil {
		if short, deserves := r.short(q); deserves && len(rest) == len(q.Parts) {
			if reply, err := r.solve(ctx, q, short); !engine.MayGoOn(ctx, err) {
				return reply, err
			}
		}
		sum, rest, r.none = r.Engine.Foresee(ctx, q, true)
	}
	if len(rest) == len(q.Parts) {
		reply, err := r.solve(ctx, q, full)
		if err != nil && r.none != nil && engine.Numeric(q.Params) {
			err = fmt.Errorf("%w; for all the params at once, %s", err, r.none.Error())
		}
		return reply, err
	}
	if r.basis, r.found = game.Conjectured, true; len(rest) > 0 {
		others := *q
		others.Kind, others.Parts = rule.Value, rest
		reply, err := r.solve(ctx, &others, full)
		if err != nil {
			return reply, err
		}
		sum = nat.Xor(sum, reply.Number)
	}
	return replyOf(sum), nil
}

// foresee is rule.Host.Foresee. It uses only the patterns that earlier questions have found.
func (r *Runner) foresee(ctx context.Context, q *rule.Question) (rule.Reply, bool) {
	if !r.found || q.Kind > rule.Value || !engine.Numeric(q.Params) {
		return rule.Reply{}, false
	}
	sum, rest, _ := r.Engine.Foresee(ctx, q, false)
	if len(rest) > 0 || sum == nil {
		return rule.Reply{}, false
	}
	return replyOf(sum), true
}

func replyOf(sum *big.Int) rule.Reply {
	return rule.Reply{Outcome: game.LoseIf(sum.Sign() == 0), Number: sum}
}

// words measures some states.
func words(piles []pile) (count int) {
	for _, p := range piles {
		count += len(p.state) + p.state.Bits()/64
	}
	return count
}
