package locality

import (
	"context"
	"math/big"
	"math/rand/v2"

	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/enumerate"
	"github.com/grundy/grundy/internal/method/learn"
	"github.com/grundy/grundy/internal/rule/clause"
)

// findStep looks for a short formula of the step, and puts it in the proof once automata have
// checked it. A head of 0 is often a case by itself. It is left out if play never makes one, or
// if no formula has it.
func (f *fold) findStep(ctx context.Context, env *game.Env, proof *local.Proof) *form.Formula {
	memory := env.Memory.Account()
	defer memory.Close()
	if memory.Take(1, enumerate.Bytes, "the search for a formula") != nil {
		return nil
	}
	if f.least = f.Law.Least; f.Law.StaysPositive() {
		f.least = 1
	}
	for ; f.least <= 1; f.least++ {
		proof.NoZero = f.least > f.Law.Least
		if formula := f.fitStep(ctx, env, proof); formula != nil {
			return formula
		}
	}
	proof.Step, proof.NoZero = "", false
	return nil
}

func (f *fold) fitStep(ctx context.Context, env *game.Env, proof *local.Proof) *form.Formula {
	const mostTried, mostTransitions = 8, 1 << 22
	short, end := game.WithSteps(ctx, game.Moment)
	defer end()
	examples, err := f.examples(short)
	if err != nil {
		return nil
	}
	bank := enumerate.New(examples, enumerate.Vocabulary{Variables: []int{0, 1}, Constants: f.Law.Constants()})
	for cost := 3; cost <= 7 && bank.Grow(short, cost) == nil; cost += 2 {
		formulas := bank.Fit(short, f.of)
		for _, formula := range formulas[:min(len(formulas), mostTried)] {
			step := learn.Linear(formula, 2)
			if step == nil {
				continue
			}
			proof.Step = clause.Source(step, []string{"x", "g"})
			e := automaton.NewEngine(ctx, env.Memory, mostTransitions)
			err := proof.CheckStep(ctx, e)
			if e.Close(); err == nil {
				f.step = step
				return &formula
			}
		}
	}
	return nil
}

// examples returns steps at small numbers, and at some larger ones.
func (f *fold) examples(ctx context.Context) (examples []enumerate.Example, err error) {
	const side, larger = 12, 200
	random := rand.New(rand.NewPCG(1, 1))
	for i := range int64(enumerate.MostExamples) {
		x, g := i/side, i%side
		if f.of == game.Outcomes {
			x, g = i/2, i%2
		} else if i >= side*side {
			x, g = random.Int64N(larger), random.Int64N(larger)
		}
		result, _, err := f.next(ctx, big.NewInt(f.least+x), big.NewInt(g))
		if err != nil {
			return nil, err
		} else if !nat.AtMost(result, enumerate.Largest) {
			return nil, game.OutOfReach("the step gives large numbers")
		}
		examples = append(examples, enumerate.Example{Numbers: []int64{f.least + x, g}, Result: result.Int64()})
	}
	return examples, nil
}
