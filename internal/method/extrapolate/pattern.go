package extrapolate

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// A pattern answers from a form.
type pattern struct {
	*rules
	shape  *form.Shape
	claim  *game.Claim
	closed form.Closed // nil for a law of independence
	pieces *pieces

	// checks is how many more steps may go to the mex rule at positions that are asked about.
	checks game.Steps
}

func (r *rules) newPattern(f form.Shaped, of game.Of) *pattern {
	p := &pattern{rules: r, shape: f.Reads(), claim: &game.Claim{Of: of, Basis: game.Conjectured, Form: f}}
	if law, ok := f.(*form.Independent); ok {
		p.pieces = r.newPieces(law)
		p.claim.Story = p.pieces.story
	} else {
		p.closed = f.(form.Closed)
	}
	return p
}

// Pattern returns the solver of a claim about g's states, whose form is a form.Shaped. It
// holds memory until the finder is closed.
func (f *Finder) Pattern(claim *game.Claim) game.Pattern {
	p := f.newPattern(claim.Form.(form.Shaped), claim.Of)
	if claim.Story == nil {
		claim.Story = p.claim.Story
	}
	p.claim = claim
	return game.PatternOf(p, claim)
}

// at returns what the form says of a position that it covers.
func (p *pattern) at(ctx context.Context, position shape.Value, r *form.Reading, steps game.Steps) (*big.Int, error) {
	if p.closed == nil {
		return p.pieces.value(ctx, position, steps)
	}
	value, err := p.closed.At(ctx, r)
	if err == nil && value.Sign() < 0 {
		err = game.OutOfReach("the pattern gives a negative value, so it is not used")
	}
	return value, err
}

// small is at for a position of the evidence.
func (p *pattern) small(ctx context.Context, position shape.Value, r *form.Reading) (int64, error) {
	value, err := p.at(ctx, position, r, positionSteps)
	if err == nil && !value.IsInt64() {
		err = game.OutOfReach("the value is too large to test")
	}
	if err != nil {
		return 0, err
	}
	return value.Int64(), nil
}

// Evaluate implements game.Solver.
func (p *pattern) Evaluate(ctx context.Context, part game.Part, _ game.Want) (game.Verdict, error) {
	position := p.valueOf(part)
	r := p.shape.Read(position)
	if r == nil {
		return p.evaluateOutside(ctx, part)
	}
	value, err := p.at(ctx, position, r, game.Unlimited)
	if err != nil {
		return game.Verdict{}, err
	}
	if before := p.used(); p.checks > 0 && !p.opens {
		if p.obeysMex(ctx, position, game.Instant).verdict == broken {
			return game.Verdict{}, game.OutOfReach("the pattern of the small positions breaks the mex rule at %s, so it is not used", part.Brief())
		}
		p.checks -= p.used() - before
	}
	return game.Valued(value, p.claim.Basis), context.Cause(ctx)
}

// evaluateOutside serves a position that play soon ends from, or soon brings into the shape.
func (p *pattern) evaluateOutside(ctx context.Context, part game.Part) (game.Verdict, error) {
	if !p.opens && p.closed != nil {
		if value, err := p.newJudge(positionSteps/10).part(ctx, part); err == nil {
			return game.Valued(big.NewInt(value), p.claim.Basis), nil
		}
	}
	return game.Verdict{}, game.OutOfReach("the pattern is for %s, so it does not cover %s", p.shape.Domain(), part.Brief())
}
