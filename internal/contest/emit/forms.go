package emit

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/conjecture"
)

func (j *job) ofClaim(ctx context.Context, claim *game.Claim) (*Program, error) {
	d := j.newDraft(*claim)
	if err := d.form(ctx, claim.Form); err != nil {
		return nil, err
	}
	return d.finish()
}

// form adds the function value.
func (d *draft) form(ctx context.Context, form game.Form) error {
	switch f := form.(type) {
	case game.Periodic:
		return d.periodic(ctx, f)
	case game.Interval:
		d.interval(f)
	case *induction.Proof:
		return d.automaton(f)
	case classic.Numeration:
		if !d.fitsWords(f.K) {
			return game.OutOfReach("a program holds a ratio of at most 10^%d", wordDigits)
		}
		return d.numeration(&conjecture.Sequence{First: []int64{0, 1}, Ratio: f.K.Int64()})
	case classic.ColumnSums:
		// No case has as many heaps as the largest word.
		d.function(fmt.Sprint("return columns(heaps, ", slices.MinFunc([]*big.Int{f.K, powerOfTen(wordDigits)}, (*big.Int).Cmp), " + 1)"))
	case classic.GoldenPairs:
		d.use("golden pairs")
	case classic.Quotients:
		d.use(map[game.Of]string{game.Values: "quotients", game.Outcomes: "golden range"}[d.claim.Of])
	case classic.AlternateStairs:
		d.use("alternate stairs")
	case classic.Odious:
		d.use("odious")
	case classic.LowestBit:
		d.use("lowest bit")
	case conjecture.Numeration:
		return d.numeration(f.Terms)
	case conjecture.Intervals:
		return d.intervals(ctx, f)
	case conjecture.Linear:
		return d.linear(f)
	case conjecture.Recurrence:
		return d.recurrence(f)
	case conjecture.Formula:
		return d.formula(ctx, f)
	default:
		return game.OutOfReach("a pattern of kind %s cannot be written as a program", form.Kind())
	}
	return nil
}

func (d *draft) periodic(ctx context.Context, f game.Periodic) error {
	d.arity = 1
	if f.Saltus != 0 {
		return d.saltus(f)
	}
	// A nested form takes a word, and so does one whose heaps must be checked.
	index := "n % PERIOD"
	if f.Preperiod > 0 {
		d.constant("START", f.Preperiod)
		index = "int(n) if n < START else START + (n - START) % PERIOD"
	}
	d.constant("PERIOD", f.Period)
	if d.takes = bigint; d.inner == 0 && d.info.First == 0 {
		if d.takes, index = text, "residue(n, PERIOD)"; f.Preperiod > 0 {
			index = "fold(n, START, PERIOD)"
		}
	}
	cell, err := d.heapCells(ctx, f.Preperiod+f.Period, f.Cells)
	if err != nil {
		return fmt.Errorf("the period is %d from heap %d, and %w", f.Period, f.Preperiod, err)
	}
	d.function("return " + fmt.Sprintf(cell, index))
	return nil
}

func (d *draft) saltus(f game.Periodic) error {
	if f.Cells == nil || f.Saltus < 0 || f.Saltus >= 1<<31 {
		return game.OutOfReach("the period is %d from heap %d, which is too long for a program", f.Period, f.Preperiod)
	}
	d.takes, d.gives = bigint, bigint
	d.peak = func(n float64) float64 { return n/float64(f.Period)*float64(f.Saltus) + float64(game.MaxValue) }
	if f.Saltus == 1 && slices.Equal(f.Cells, []game.Cell{0}) {
		d.function("return n")
		return nil
	}
	if slices.Contains(f.Cells[f.Preperiod:], game.Illegal) {
		return game.OutOfReach("a period with a saltus cannot be written as a program when some heaps are no position")
	}
	d.constant("START", f.Preperiod)
	d.constant("PERIOD", f.Period)
	d.constant("SALTUS", f.Saltus)
	cell, err := d.cells("CELLS", f.Cells)
	d.function("if n < START:", "    return "+fmt.Sprintf(cell, "int(n)"),
		"return (n - START) // PERIOD * SALTUS + CELLS[START + (n - START) % PERIOD]")
	return err
}

func (d *draft) interval(f game.Interval) {
	if d.fitsWords(f.High) {
		value := fmt.Sprint("residue(n, ", f.Period(), ")")
		if f.Period().Cmp(powerOfTen(9)) >= 0 {
			value = "wide_" + value
		}
		if f.Low.BitLen() > 1 {
			value += fmt.Sprint(" // ", f.Low)
		}
		d.takes = text
		d.function("return " + value)
		return
	}
	d.takes, d.gives = bigint, bigint
	d.peak = func(float64) float64 { return 1 << 64 }
	d.add("LOW: Big = "+d.large(f.Low), "PERIOD: Big = "+d.large(f.Period()))
	d.function("return n % PERIOD // LOW")
}

// large returns an expression for a constant of any size.
func (d *draft) large(n *big.Int) string { return "big(" + d.text(n.String()) + ")" }
