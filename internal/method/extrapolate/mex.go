package extrapolate

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// A judge says what a pattern implies of any state. Where the shape does not cover one,
// it searches on until play ends or comes back into the shape.
type judge struct {
	*pattern
	end   game.Steps // of all its work
	each  game.Steps // the most for the pieces of one position
	memo  map[string]int64
	depth int
}

func (p *pattern) newJudge(steps game.Steps) *judge {
	return &judge{pattern: p, end: p.used() + steps, each: positionSteps, memo: map[string]int64{}}
}

var errSum = game.OutOfReach("outcomes do not decide a sum")

func (j *judge) part(ctx context.Context, p game.Part) (int64, error) {
	const deepest = 200
	position := j.valueOf(p)
	key := keyOf(position)
	if value, known := j.memo[key]; known {
		return value, nil
	} else if j.used() >= j.end || j.depth > deepest {
		return 0, game.ErrSteps
	}
	// A search under a law applies it to whatever play leads to, so that is what is to be tested.
	if r := j.shape.Read(position); r != nil || j.pieces != nil {
		j.spent += readSteps(weight(position))
		value, err := j.at(ctx, position, r, j.each)
		if err != nil || !value.IsInt64() {
			return 0, errors.Join(game.ErrSteps, err)
		}
		j.memo[key] = value.Int64()
		return value.Int64(), nil
	}
	j.depth++
	defer func() { j.depth-- }()
	j.spent += drawSteps
	options, err := j.lister.List(ctx, p, j.end-j.used())
	seen := map[int64]bool{}
	for i := 0; i < len(options) && err == nil && (j.claim.Of == game.Values || !seen[0]); i++ {
		var value int64
		value, err = j.option(ctx, options[i])
		seen[value] = true
	}
	if err != nil {
		return 0, err
	}
	j.memo[key] = j.mex(seen)
	return j.memo[key], nil
}

// mex returns the result of a position whose options have the given results.
func (p *pattern) mex(seen map[int64]bool) (least int64) {
	for seen[least] && (p.claim.Of == game.Values || least == 0) {
		least++
	}
	if len(seen) == 0 && p.play == game.Misere {
		return 1
	}
	return least
}

func (j *judge) option(ctx context.Context, o game.Option) (sum int64, err error) {
	if j.play == game.Misere && (len(o.Parts) != 1 || o.Copies != nil) {
		return 0, errSum
	} else if o.Copies != nil && o.Copies.Bit(0) == 0 {
		return 0, nil
	}
	for _, p := range o.Parts {
		value, err := j.part(ctx, p)
		if err != nil {
			return 0, err
		} else if j.claim.Of == game.Outcomes && sum&value != 0 {
			return 0, errSum
		}
		sum ^= value
	}
	return sum, nil
}

// A check is what the mex rule says of a form at one position.
type check struct {
	verdict verdict
	value   int64
	losing  game.Part // an option that the form calls lost, if there is one
}

type verdict uint8

const (
	unfit     verdict = iota // the rule does not run there
	undecided                // the steps ran out
	obeyed
	broken
)

// obeysMex compares the form at a position with the mex of the form at its options. A form
// that obeys the rule everywhere is the game's only solution.
func (p *pattern) obeysMex(ctx context.Context, position shape.Value, steps game.Steps) check {
	j, part := p.newJudge(steps), p.partOf(position)
	if err := p.check(ctx, part, steps); errors.Is(err, game.ErrBadInput) {
		return check{}
	}
	c := check{verdict: undecided}
	var missed error
	if c.value, missed = j.part(ctx, part); missed != nil {
		return c
	}
	options, missed := p.lister.List(ctx, part, steps)
	if errors.Is(missed, game.ErrBadInput) {
		return check{}
	}
	// The options inside the shape come first: they are cheap, and may settle the matter.
	seen, winning := map[int64]bool{}, p.claim.Of == game.Outcomes && c.value != 0
	for _, inside := range []bool{true, false} {
		var later []game.Option
		for _, o := range options {
			if inside && p.closed != nil && len(o.Parts) == 1 && j.used() < j.end && p.shape.Read(p.valueOf(o.Parts[0])) == nil {
				later = append(later, o)
				continue
			}
			value, err := j.option(ctx, o)
			if err != nil {
				missed = err
				continue
			}
			if seen[value] = true; value == 0 && len(o.Parts) == 1 && o.Copies == nil {
				c.losing = o.Parts[0]
			}
			if winning && value == 0 {
				return c.ending(obeyed)
			} else if !winning && value == c.value {
				return c.ending(broken)
			}
		}
		options = later
	}
	switch {
	case missed != nil:
		return c
	case p.mex(seen) != c.value:
		return c.ending(broken)
	}
	return c.ending(obeyed)
}

func (c check) ending(v verdict) check {
	c.verdict = v
	return c
}
