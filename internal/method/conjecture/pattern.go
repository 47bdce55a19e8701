package conjecture

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// keptBits bounds the heaps whose results are kept.
const keptBits = 16

// A pattern answers from a form, and checks each answer against the rules where
// a position has few enough options.
type pattern struct {
	query             Query
	claim             game.Claim
	env               *game.Env
	states            game.Pattern // for a pattern of openings, that of the states once it is found
	settled, doubtful bool
	form              form.Function
	heaps             map[int64]*big.Int // the form at small heaps, which many positions have as options

	// crowded is the number of bits from which a position was seen to have too
	// many options to list; 0 if none was.
	crowded int
}

func newPattern(env *game.Env, q Query, s *sample, c *candidate) *pattern {
	statement := c.statement
	if q.opens() {
		statement = form.OfOpenings(statement)
	}
	return &pattern{query: q, env: env, form: c.form, heaps: map[int64]*big.Int{}, claim: game.Claim{
		Of: q.Of, Basis: game.Conjectured, Statement: statement, CheckedTo: s.reach, Form: c.form,
	}}
}

// Evaluate implements game.Solver.
func (p *pattern) Evaluate(ctx context.Context, state game.Part, _ game.Want) (game.Verdict, error) {
	value, err := p.at(ctx, state)
	if err != nil {
		return game.Verdict{}, err
	}
	if p.listable(state) {
		if result, _ := p.obeysMex(ctx, state, queryOptions); result == broken {
			return game.Verdict{}, game.OutOfReach("the pattern of the table breaks the mex rule at or near %s, so it is not used", state.Brief())
		}
	}
	return game.Valued(new(big.Int).Set(value), game.Conjectured), context.Cause(ctx)
}

// listable reports whether positions like a state were seen to have few options.
func (p *pattern) listable(state game.Part) bool {
	return len(state) <= 2*maxRow && (p.crowded == 0 || state.Bits() < p.crowded)
}

// at returns what the form says of a state.
func (p *pattern) at(ctx context.Context, state game.Part) (*big.Int, error) {
	if state.Packed() {
		return nil, game.OutOfReach("the pattern covers numbers, and not %s", state.Brief())
	} else if len(state) == 1 && state[0].BitLen() <= keptBits && p.heaps[state[0].Int64()] != nil {
		return p.heaps[state[0].Int64()], nil
	}
	numbers := state
	if p.query.opens() {
		if numbers = p.opening(ctx, state); numbers == nil {
			return nil, game.OutOfReach("the pattern covers openings alone, and %s is not one", state.Brief())
		}
	} else if p.query.Width != game.AnyArity && len(state) != p.query.Width {
		return nil, game.OutOfReach("the pattern covers parts of %d numbers, and %s is not one", p.query.Width, state.Brief())
	}
	value, err := p.form.Value(ctx, numbers)
	if err == nil && value.Sign() < 0 {
		err = game.OutOfReach("the pattern gives %s a negative value, so it is not used", state.Brief())
	}
	if err == nil && len(state) == 1 && state[0].BitLen() <= keptBits {
		p.heaps[state[0].Int64()] = value
	}
	return value, err
}

// opening returns the run of a state's numbers that opens with it, or nil.
func (p *pattern) opening(ctx context.Context, state game.Part) game.Part {
	for from := range state {
		for to := len(state); to > from; to-- {
			if p.query.Width != game.AnyArity && to-from != p.query.Width {
				continue
			}
			if opened, err := p.query.state(ctx, state[from:to]); err == nil && opened.Compare(state) == 0 {
				return state[from:to]
			}
		}
	}
	return nil
}

var errSum = errors.New("a sum that outcomes or misère values do not decide")

// after returns what the form says of an option.
func (p *pattern) after(ctx context.Context, o game.Option) (*big.Int, error) {
	if len(o.Parts) == 1 && o.Copies == nil {
		return p.at(ctx, o.Parts[0])
	}
	if p.query.Play == game.Misere {
		return nil, errSum
	}
	sum, winning := new(big.Int), 0
	if o.Copies != nil && o.Copies.Bit(0) == 0 {
		return sum, nil
	}
	for _, part := range o.Parts {
		value, err := p.at(ctx, part)
		if err != nil {
			return nil, err
		}
		sum.Xor(sum, value)
		winning += value.Sign()
	}
	if p.query.Of == game.Outcomes && winning > 1 {
		return nil, errSum
	}
	return sum, nil
}
