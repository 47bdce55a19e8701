package conjecture

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// The most options to list. One that splits counts once for each part.
const (
	probeOptions = 1 << 15 // at one probe
	probeBudget  = 1 << 17 // at all the probes together
	queryOptions = 1 << 11 // at a position that is asked about
	moveOptions  = 1 << 17 // in looking for a move
)

// stepsPerOption bounds the work of an interpreted rule, which can loop for a long
// time and list nothing.
const stepsPerOption = 64

// A result is what the mex rule says of the form at one position.
type result uint8

const (
	undecided result = iota // the form does not cover every option
	crowded                 // there are too many options
	obeyed
	broken
)

// walk yields at most limit options, and reports whether it saw them all, and the
// steps that an interpreter took.
func (p *pattern) walk(ctx context.Context, state game.Part, limit int, yield func(game.Option) bool) (complete bool, steps int64) {
	most := int64(limit) * stepsPerOption
	complete = true
	visit := func(o game.Option) bool {
		limit -= max(len(o.Parts), 1)
		complete = limit >= 0 && ctx.Err() == nil && yield(o)
		return complete
	}
	var err error
	if rule, ok := p.query.Game.(search.Streamer); ok {
		steps, err = rule.WeighedOptions(ctx, state, most, visit)
	} else {
		err = p.query.Game.Options(ctx, state, visit)
	}
	return complete && err == nil && steps < most, steps
}

// idling measures, up to a limit, the turns of a compiled rule's loops that give
// no option, as in a search for divisors by trial.
func (p *pattern) idling(state game.Part, limit int) (cost int) {
	rule, streams := p.query.Game.(search.Streamer)
	numbers, small := state.Small()
	if !streams || !small {
		return 0
	}
	if stream := rule.Stream(len(state)); stream != nil {
		runs := 0
		stream(numbers, func(r *search.Run) bool {
			if runs++; r.Count == 0 {
				cost++
			}
			return runs < limit
		})
	}
	return cost
}

// A check is what obeysMex saw.
type check struct {
	options, idle int
	losing        game.Part // an option that the form calls lost, if there is one
}

// obeysMex compares the form at a state with the mex of the form at its options.
// A form that obeys the rule everywhere is the game's only solution.
func (p *pattern) obeysMex(ctx context.Context, state game.Part, limit int) (result, check) {
	if f, ok := p.form.(form.Bounded); ok {
		return p.keepsBound(ctx, f, state[0], limit)
	}
	var c check
	value, err := p.at(ctx, state)
	if err != nil || p.query.opens() {
		return undecided, c
	}
	if c.idle = p.idling(state, limit); c.idle > limit/2 {
		return crowded, c
	}
	seen, partial, clash := map[int64]bool{}, false, false
	winning := p.query.Of == game.Outcomes && value.Sign() != 0
	complete, steps := p.walk(ctx, state, limit, func(o game.Option) bool {
		c.options += max(len(o.Parts), 1)
		next, err := p.after(ctx, o)
		if err != nil {
			partial = true
			return errors.Is(err, errSum)
		}
		if next.Sign() == 0 && len(o.Parts) == 1 && len(o.Parts[0]) > 0 && o.Copies == nil {
			c.losing = o.Parts[0]
		}
		if next.IsInt64() {
			seen[next.Int64()] = true
		}
		clash = !winning && next.Cmp(value) == 0
		return !clash
	})
	c.idle += int(steps / stepsPerOption)
	mex := int64(0)
	for seen[mex] {
		mex++
	}
	if c.options == 0 && p.query.Play == game.Misere {
		mex = 1
	}
	switch {
	case clash:
		return broken, c
	case !complete && (!partial || c.options >= limit || ctx.Err() != nil):
		return crowded, c
	case winning && seen[0]:
		return obeyed, c
	case partial:
		return undecided, c
	case value.Cmp(big.NewInt(mex)) != 0:
		return broken, c
	}
	return obeyed, c
}
