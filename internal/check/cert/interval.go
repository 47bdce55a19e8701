package cert

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// An interval is the game of one range of takes, L..R, whose ends may be of any
// size. G(n) = (n mod (L+R)) div L, and misère play exchanges 0 and 1.
//
// Each lap is runs of the values 0, 1, … in order. So the least period of the
// values, and of the outcomes with their one run of losses, is L+R, from heap 0.
type interval struct{ form.Interval }

func (s interval) certify(c *Certificate, _ *game.Claim, _ func() (game.Pattern, error)) error {
	s.state(c)
	return nil
}

func (s interval) state(c *Certificate) {
	length, low := game.Brief(s.Period()), game.Brief(s.Low)
	value, first := fmt.Sprintf("(n mod %s) div %s", length, low), new(big.Int)
	if s.Low.BitLen() == 1 {
		value = "n mod " + length
	}
	if c.Misere {
		value, first = value+" with 0 and 1 exchanged", s.Low
	}
	residues := game.Brief(first)
	if last := new(big.Int).Add(first, s.Low); s.Low.BitLen() > 1 {
		residues = "in " + residues + ".." + game.Brief(last.Sub(last, big.NewInt(1)))
	}
	loses := fmt.Sprintf("a heap n loses exactly when n mod %s is %s.", length, residues)
	c.Statement = fmt.Sprintf("G(n) = %s, so %s", value, loses)
	if c.of() == game.Outcomes {
		c.Statement = fmt.Sprintf("The outcomes repeat with period %s, and %s", length, loses)
	}
	c.Kind, c.Theorem, c.Repeat = s.Kind(), "the formula for one range of takes", Repeat{"0", s.Period().String(), "0"}
}

func (s interval) verify(_ context.Context, _ *game.Env, c, want *Certificate) error {
	preperiod, err1 := number("preperiod", c.Preperiod)
	length, err2 := number("period", c.Period)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	// A shift that is no period moves the first or the last of a run of losses out of it.
	first := new(big.Int).Add(preperiod, s.Period())
	if first.Sub(first, new(big.Int).Mod(first, s.Period())); c.Misere {
		first.Add(first, s.Low)
	}
	last := new(big.Int).Add(first, s.Low)
	for _, n := range []*big.Int{first, last.Sub(last, big.NewInt(1))} {
		if later := new(big.Int).Add(n, length); s.At(later).Cmp(s.At(n)) != 0 {
			return isFalse("heap %s loses but heap %s wins, though the period is %s", game.Brief(n), game.Brief(later), game.Brief(length))
		}
	}
	s.state(want)
	return nil
}
