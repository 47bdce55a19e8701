package rule

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A comparison holds a translation against the interpreter.
type comparison struct {
	game   *Game
	rule   *clause.Rule
	plans  []*clause.Plan
	random *rand.Rand
	steps  game.Steps
}

const (
	stepsForOne  = 400_000
	stepsForEach = 1_200_000 // of the three kinds of position
	mostOptions  = 1000
)

// errInfeasible marks a position that the interpreter cannot list in a moment.
var errInfeasible = errors.New("too much work to compare")

// CheckTranslation compares a rule from g.Rule with the interpreter: at small
// positions, at random ones for as long as their size allows, and beside the
// rule's constants. It takes a few milliseconds. A difference is an internal
// error, which is neither bad input nor out of reach.
func (g *Game) CheckTranslation(ctx context.Context, rule *clause.Rule) error {
	c := &comparison{game: g, rule: rule, plans: rule.Plans(), random: rand.New(rand.NewPCG(1, 1))}
	var small, growing []*big.Int
	for i := range int64(32) {
		small = append(small, big.NewInt(i/4))
	}
	for bits := uint(3); bits < 200; bits += 1 + bits/4 {
		growing = append(growing, new(big.Int).Lsh(big.NewInt(1), bits))
	}
	var beside []*big.Int
	for _, n := range g.info.Constants {
		if len(beside) < 48 && n.BitLen() > 3 {
			beside = append(beside, new(big.Int).Sub(n, big.NewInt(1)), n, new(big.Int).Add(n, big.NewInt(1)))
		}
	}
	for kind, sizes := range [][]*big.Int{small, growing, beside} {
		c.steps = 0
		for i := 0; i < len(sizes) && c.steps < stepsForEach; i++ {
			if err := c.sample(ctx, sizes[i], kind == 1); ctx.Err() != nil {
				return context.Cause(ctx)
			} else if errors.Is(err, errInfeasible) || errors.Is(err, game.ErrOutOfReach) {
				break
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

// part returns numbers of which one has the given size, or a little more if
// blurred. The others have that size or are small, as legal often demands.
func (c *comparison) part(width int, size *big.Int, blurred bool) game.Part {
	p, chosen := make(game.Part, width), c.random.IntN(max(width, 1))
	for i := range p {
		switch {
		case i != chosen && c.random.IntN(2) == 0:
			p[i] = big.NewInt(c.random.Int64N(6))
		case blurred:
			p[i] = new(big.Int).Mul(size, big.NewInt(1<<40+c.random.Int64N(1<<40)))
			p[i].Rsh(p[i], 40)
		default:
			p[i] = size
		}
	}
	return p
}

func (c *comparison) differs(what string, p game.Part) error {
	return fmt.Errorf("internal error: the translation of %s and the interpreter differ on %s(%s)", c.game.source.Name, what, p.Brief())
}

// sample compares an opening, a state, and the moves of a legal state.
func (c *comparison) sample(ctx context.Context, size *big.Int, blurred bool) error {
	const tries = 16
	if c.rule.Start != nil {
		opening := c.part(c.rule.Opening, size, blurred)
		got, errGot := translatedStart(c.rule.Start, opening)
		want, errWant := c.game.interpretStart(ctx, opening, stepsForOne)
		if err := errors.Join(errGot, errWant); errors.Is(err, game.ErrOutOfReach) {
			return err
		} else if bothNegative := errors.Is(errGot, errNegative) && errors.Is(errWant, errNegative); !bothNegative && (err != nil || got.Key() != want.Key()) {
			return c.differs("start", opening)
		}
	}
	for try := range tries {
		p := c.part(c.rule.Arity, size, blurred)
		holds, err := c.rule.Legal.Eval(p)
		if err != nil {
			return err
		}
		if c.game.shape.HasLegal && try == 0 {
			if want, err := c.game.interpretLegal(ctx, p, stepsForOne); errors.Is(err, game.ErrOutOfReach) {
				return err
			} else if err != nil || want != (holds.Sign() != 0) {
				return c.differs("legal", p)
			}
		}
		if holds.Sign() != 0 {
			return c.moves(ctx, p)
		}
	}
	return nil
}

func (c *comparison) moves(ctx context.Context, p game.Part) error {
	var got, want []string
	collect := func(into *[]string) func(game.Option) bool {
		return func(o game.Option) bool {
			*into = append(*into, o.Key())
			return len(*into) <= mostOptions
		}
	}
	steps, errWant := c.game.interpretMoves(ctx, p, stepsForOne, collect(&want))
	c.steps += steps + 300*game.Steps(len(want))
	if len(want) > mostOptions {
		return errInfeasible
	} else if errWant != nil && !errors.Is(errWant, game.ErrBadInput) {
		return errWant
	}
	err := clause.Walk(ctx, c.plans, c.rule.Vars, p, collect(&got))
	switch {
	case err != nil && !errors.Is(err, expr.ErrUndefined):
		return err
	case len(got) > mostOptions && maps.Equal(setOf(append(got, want...)), setOf(want)):
		return errInfeasible // repeats, which the interpreter's set or sorted removed
	case err != nil && c.rule.Unsure:
	case (err == nil) != (errWant == nil), err == nil && !maps.Equal(setOf(got), setOf(want)):
		return c.differs("moves", p)
	}
	return nil
}

func setOf(keys []string) map[string]bool {
	set := map[string]bool{}
	for _, key := range keys {
		set[key] = true
	}
	return set
}
