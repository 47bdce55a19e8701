package emit

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/notation"
)

// This file has the programs whose game is made by numbers of the input.

// mostHeaps bounds the table in which a program looks for a period.
const mostHeaps = 10_000_000

func (j *job) ofFamily(ctx context.Context, binding *batch.Binding) (*Program, error) {
	refusal := game.OutOfReach("a program can take only the moves of take:, or the K of ratio: or moore:, from its input; "+
		"give the numbers of %s in the game, and leave them out of the layout by naming them _", j.Game)
	if notation.IsRuleFile(j.Game) {
		return nil, refusal // its name has the hole
	}
	if j.Layout.Print == layout.BestPlay {
		return nil, game.OutOfReach("the length of best play takes a table, and %s would need one for each of its games", j.Game)
	}
	family := binding.Family()
	j.family = family
	// A member of the family checks the notation, and shows the form of its pattern.
	var err error
	var member game.Game
	for _, n := range []*big.Int{big.NewInt(2), big.NewInt(1), nat.Pow10(wordDigits)} {
		if member, _, err = binding.Case(ctx, slices.Repeat(batch.Record{{n}}, len(j.Layout.Fields))); err == nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	if err := j.setGame(ctx, member); err != nil {
		return nil, err
	}
	if tamed := j.tamed(); tamed != nil {
		j = tamed
	}
	wanted, err := j.wanted()
	if err != nil {
		return nil, err
	}
	j.info.Name, j.info.Rules = j.Game, ""
	d := j.newDraft(game.Claim{Basis: game.Proved})
	if j.Language != Python {
		d.limits = []string{fmt.Sprintf("The numbers that make the game are at most 10^%d.", wordDigits)}
	}
	ok := family.Takes != nil
	if ok {
		_, isRange := binding.Range()
		ok = d.takeFamily(family.Takes, isRange)
	} else if family.K != nil && !j.isList(*family.K) && !j.printsMoves() && !j.misere && !j.tame {
		if !slices.Contains(wanted, game.Outcomes) {
			return nil, game.OutOfReach("this layout needs values, and the theorem on %s tells only who wins", j.Game)
		}
		ok = d.theoremFamily(ctx, j.operand(*family.K))
	}
	if !ok {
		return nil, refusal
	}
	return d.finish(ctx)
}

// operand returns the expression for a {name} or a number in the game's notation.
func (j *job) operand(o notation.Operand) string {
	if o.Index >= 0 {
		return j.variable(o.Index)
	}
	return fmt.Sprint(o.Constant)
}

func (j *job) isList(o notation.Operand) bool {
	return o.Index >= 0 && j.Layout.Fields[o.Index].Span == layout.List
}

// takeFamily adds the value of a finite subtraction game.
func (d *draft) takeFamily(takes [][2]notation.Operand, isRange bool) bool {
	d.takes, d.info.Rules = text, "Take one of these amounts from one heap."
	if isRange {
		d.given = []string{d.operand(takes[0][0]), d.operand(takes[0][1])}
		d.claim.Statement = "With moves low..high, G(n) = (n mod (low+high)) div low."
		d.claim.Reason = "No move keeps that value, and every smaller one can be reached."
		d.ranged = true
		d.use("range")
	} else {
		d.claim.Statement = "The values of a finite subtraction game repeat, and the program finds the period when a heap needs it."
		d.claim.Reason = "A value follows from as many earlier ones as the largest move, so once such a run comes again, all that follow it do."
		d.limits = append(d.limits, fmt.Sprintf("A heap of %d or more needs a period that shows below that.", mostHeaps))
		d.constant("MOST_HEAPS", mostHeaps)
		d.use("find period")
		d.prepare = []string{"ends: List = []"}
		for _, ends := range takes {
			switch low, high := ends[0], ends[1]; {
			case d.isList(low) && low == high:
				d.prepare = append(d.prepare, "for move in "+d.operand(low)+":", "    ends.append(move)", "    ends.append(move)")
			case d.isList(low) || d.isList(high):
				return false
			default:
				d.prepare = append(d.prepare, "ends.append("+d.operand(low)+")", "ends.append("+d.operand(high)+")")
			}
		}
		d.prepare = append(d.prepare, "use_takes(ends)")
	}
	return true
}

// theoremFamily adds the value of a form that has one constant, which is k.
func (d *draft) theoremFamily(ctx context.Context, k string) bool {
	pattern, err := d.Engine.Pattern(ctx, engine.PatternQuery{Game: d.game, Of: game.Outcomes, Proved: true, To: 1})
	if err != nil {
		return false
	}
	d.claim.Of = game.Outcomes
	switch pattern.Claim().Form.(type) {
	case form.Numeration:
		d.claim.Statement = "The openings that lose are 0 and the terms of a sequence: it starts at 1, and each term H is followed by H plus the least term that is at least H/K."
		d.claim.Reason = "Schwenk's theorem (1970)."
		d.limits = append(d.limits, fmt.Sprintf("Fewer than %d terms of the sequence are below a heap.", mostTerms))
		d.add(fmt.Sprint("MOST_TERMS = ", mostTerms), "FIRST = [0, 1]", "ratio = 0")
		d.use("terms", "ratio terms", "new ratio", "count terms", "terms lose")
		d.prepare = []string{"prepare(" + k + ")"}
	case form.Formula:
		d.claim.Statement = "A position loses exactly when the ones in every binary column of its heaps number a multiple of K+1."
		d.claim.Reason = "Moore's theorem (1910)."
		d.given = []string{k}
		d.use("column sums")
	default:
		return false
	}
	return true
}
