package engine

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
)

// apply shows how a claim applies to one part.
func apply(ctx context.Context, claim *game.Claim, c game.Component) ([]string, error) {
	p := c.Part
	if _, periodic := claim.Form.(game.Periodic); c.Opening != nil && (periodic || claim.Basis == game.Conjectured) {
		// These speak of openings; other proved forms speak of states.
		p = c.Opening
	}
	switch f := claim.Form.(type) {
	case game.Periodic:
		return applyPeriodic(f, claim.Of, p), nil
	case game.Interval:
		rest := new(big.Int).Mod(p[0], f.Period())
		text := fmt.Sprintf("Here %s mod %s = %s", game.Brief(p[0]), game.Brief(f.Period()), game.Brief(rest))
		if f.Low.BitLen() > 1 {
			text += fmt.Sprintf(", and %s div %s = %s", game.Brief(rest), game.Brief(f.Low), game.Brief(f.At(p[0])))
		}
		return []string{text + "."}, nil
	case classic.Numeration:
		return f.ExplainUntil(ctx, p)
	case game.Explainer:
		return f.Explain(p), nil
	}
	return nil, nil
}

func applyPeriodic(f game.Periodic, of game.Of, p game.Part) []string {
	if len(p) > 1 {
		return nil // a later state, of which a pattern of openings says nothing
	}
	n := game.Brief(p[0])
	heap, laps := f.Reduce(p[0])
	if laps.Sign() == 0 {
		return []string{fmt.Sprintf("Heap %s comes before the first repeat, so it is read from the table.", n)}
	}
	text := fmt.Sprintf("Here %s = %d + %s×%d, so it plays like heap %d", n, heap, game.Brief(laps), f.Period, heap)
	switch {
	case f.Saltus != 0 && f.Cells != nil:
		text = fmt.Sprintf("Here %s = %d + %s×%d, so its value is G(%[2]d) + %[3]s×%[5]d = %s", n, heap, game.Brief(laps), f.Period, f.Saltus, game.Brief(f.At(p[0])))
	case f.Saltus != 0:
		text += fmt.Sprintf(", with a value that is greater by %s×%d", game.Brief(laps), f.Saltus)
	case f.Cells != nil && of == game.Values:
		text += fmt.Sprintf(", which has value %d", f.Cells[heap])
	case f.Cells != nil:
		text += fmt.Sprintf(", which %ss", game.LoseIf(f.Cells[heap] == 0))
	}
	return []string{text + "."}
}
