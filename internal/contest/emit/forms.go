package emit

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

func (j *job) ofClaim(ctx context.Context, claim *game.Claim) (*Program, error) {
	return j.drafted(ctx, *claim, func(d *draft) error { return d.form(ctx, claim.Form) })
}

// drafted returns the program whose function value a form fills in. If a table that it
// carries makes it too long, it is made again with one that it builds.
func (j *job) drafted(ctx context.Context, claim game.Claim, fill func(*draft) error) (*Program, error) {
	write := func(builds bool) (*Program, error) {
		d := j.newDraft(claim)
		d.builds = builds
		if err := fill(d); err != nil {
			return nil, err
		}
		return d.finish(ctx)
	}
	p, err := write(false)
	if errors.Is(err, errTooLong) {
		if built, failure := write(true); failure == nil {
			return built, nil
		}
	}
	return p, err
}

// form adds the function value.
func (d *draft) form(ctx context.Context, shape any) error {
	switch f := shape.(type) {
	case form.Periodic:
		return d.periodic(ctx, f)
	case form.Interval:
		d.interval(f)
	case *induction.Proof:
		return d.automaton(f)
	case form.Numeration:
		return d.numeration(f.Terms)
	case form.LeastTerm:
		err := d.sequence(f.Terms)
		d.use("least term")
		return err
	case form.GoldenPairs:
		d.use("golden pairs")
	case form.Quotients:
		d.use(map[game.Of]string{game.Values: "quotients", game.Outcomes: "golden range"}[d.claim.Of])
	case form.Intervals:
		return d.intervals(ctx, f)
	case form.Linear:
		return d.linear(f)
	case form.Recurrence:
		return d.recurrence(f)
	case form.Bounded:
		return d.bounded(f)
	case form.Shaped:
		return d.shaped(ctx, f)
	case form.Formula:
		return d.formula(ctx, f)
	default:
		return game.OutOfReach("a pattern that is derived from another game's cannot be written as a program")
	}
	return nil
}

func (d *draft) periodic(ctx context.Context, f form.Periodic) error {
	d.arity = 1
	if f.Saltus != 0 {
		return d.saltus(f)
	} else if f.Cells == nil && d.inner < 0 { // they could be computed only for the game itself
		return game.OutOfReach("the period is %d from heap %d, which is too long for a program", f.Period, f.Preperiod)
	}
	index := "n % PERIOD"
	if f.Preperiod > 0 {
		d.constant("START", f.Preperiod)
		index = "int(n) if n < START else START + (n - START) % PERIOD"
	}
	d.constant("PERIOD", f.Period)
	d.takes = bigint
	if d.inner == 0 && d.info.First == 0 { // digits will do, unless the form is nested or its heaps must be checked
		d.takes, index = text, "residue(n, PERIOD)"
		if f.Preperiod > 0 {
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

func isIdentity(f form.Periodic) bool { return f.Saltus == 1 && slices.Equal(f.Cells, []game.Cell{0}) }

func (d *draft) saltus(f form.Periodic) error {
	if f.Cells == nil || f.Saltus < 0 || f.Saltus >= 1<<31 {
		return game.OutOfReach("the period is %d from heap %d, which is too long for a program", f.Period, f.Preperiod)
	}
	d.takes, d.gives = bigint, bigint
	d.peak = func(n float64) float64 { return n/float64(f.Period)*float64(f.Saltus) + float64(game.MaxValue) }
	if isIdentity(f) {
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

func (d *draft) interval(f form.Interval) {
	if d.fitsWords(f.High) {
		value := fmt.Sprint("residue(n, ", f.Period(), ")")
		if f.Period().Cmp(nat.Pow10(9)) >= 0 {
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
