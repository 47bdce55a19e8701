package conjecture

import (
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// doubtful reports whether a period follows an irregular start that may only have
// paused, and was not probed far. In a game that splits, the value 0 tends to grow
// rare and not to end: 0.007 has it at heap 16170. And a constant stretch may be
// one of a series of huge ones: when a heap x may become anything from x^¼ to √x,
// every heap from 6724 to 2·10^15 wins.
func doubtful(q Query, c *candidate, probes tally) bool {
	const shortStart, farBits = 8, 60
	preperiod, constant := tail(c.form)
	if preperiod <= shortStart || probes.largest.BitLen() >= farBits {
		return false
	}
	return constant || q.Of == game.Outcomes && q.Game.Info().Splits
}

// tail returns where a form of one heap starts to repeat, and whether it is constant
// from there. It returns 0 for other forms.
func tail(shape game.Form) (preperiod int64, constant bool) {
	switch f := shape.(type) {
	case form.Periodic:
		return f.Preperiod, f.Period == 1 && f.Saltus == 0
	case form.Linear:
		if a := f.Axes[0]; len(f.Axes) == 1 {
			return a.Preperiod, a.Period == 1 && slices.Equal(f.Classes[a.Preperiod].Slopes, []int64{0})
		}
	}
	return 0, false
}

// settled reports whether the evidence is so ample that a longer table is not
// worth its cost. A split lets a rare value return much later, where random
// probes miss it, so such games always get a long table.
func settled(q Query, s *sample, c *candidate, probes tally) bool {
	const ample, long = 64, 4096
	switch {
	case probes.checked == 0:
		return false
	case s.width != 1:
		return len(s.cells) >= long
	case q.Game.Info().Splits:
		return s.reach >= min(4*ample*c.fitted, 16*long) && s.reach >= long
	}
	return s.reach >= min(ample*c.fitted, 4*long) && s.reach >= long
}

func evidence(s *sample, c *candidate, probes tally) string {
	text := fmt.Sprintf("It is fitted to numbers up to %d and holds at all %d positions of a table that reaches %d",
		c.fitted, s.legal(), s.reach)
	if probes.checked > 0 {
		text += fmt.Sprintf("; it obeys the mex rule at %d larger positions, with numbers up to %s",
			probes.checked, game.Brief(probes.largest))
	}
	if s.leftOut != nil {
		text += ". It says nothing of positions on which the rule fails, such as " + s.leftOut.Brief()
	}
	return text + ". It has no proof."
}
