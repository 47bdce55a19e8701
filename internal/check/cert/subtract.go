package cert

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/period"
)

// The theorems on subtraction games. Each holds under either convention, for
// values and for outcomes.
const (
	byWindow   = "induction on a window as long as the largest take"
	byResidues = "induction on the residues of the takes"
	byAllBut   = "induction on a window as long as the largest excluded take"
)

// A subtraction is the game that takes the members of a set, or all other amounts.
type subtraction struct {
	set    amounts.Set
	except bool
}

func parseSubtraction(notation string, except bool) (subject, error) {
	set, err := amounts.Parse(notation)
	switch {
	case err != nil:
		return nil, fmt.Errorf(`"game": %w`, err)
	case !except && set.Finite() && len(set.Ranges()) == 1:
		return interval{form.Interval(set.Ranges()[0])}, nil
	}
	return subtraction{set, except}, nil
}

// windowFits reports whether the game's takes are all less than a number of heaps.
func (s subtraction) windowFits(heaps int64) bool {
	return !s.except && s.set.Finite() && s.set.Largest().Cmp(big.NewInt(heaps)) < 0
}

func (s subtraction) certify(c *Certificate, claim *game.Claim, _ func() (game.Pattern, error)) error {
	shape, ok := claim.Form.(form.Periodic)
	if !ok {
		return game.OutOfReach("this pattern has no certificate: no theorem on the periods of subtraction games gives it")
	}
	c.setPeriodic(shape)
	// The solver's table was of normal play, and misère play settles a little later.
	enough := 2 * (int(claim.CheckedTo) + shape.Fit().Len() + 1)
	switch {
	case s.windowFits(claim.CheckedTo + 1):
		c.setProof(proof{byWindow, shape.Fit().Len() + int(s.set.Largest().Int64())})
	case s.except:
		c.setProof(proof{byAllBut, enough})
	default:
		c.setProof(proof{byResidues, enough})
	}
	return nil
}

func (s subtraction) verify(ctx context.Context, env *game.Env, c, want *Certificate) error {
	f, err := c.fit()
	if err != nil {
		return err
	}
	if c.Theorem == byWindow && s.windowFits(mostHeaps) {
		return s.verifyWindow(ctx, env, c, want, f)
	}
	heaps, err := smallNumber("heaps", c.Heaps)
	if err != nil {
		return err
	}
	// Two periods show whether f is least.
	computed := max(heaps, f.Len()+f.Period)
	if err := c.allow(computed); err != nil {
		return err
	}
	kept, err := s.recompute(ctx, env, c, span{0, computed})
	if err != nil {
		return err
	}
	truth := sequence{c.of(), func(n int) int64 { return int64(kept[0][n]) }}
	if err := truth.repeats(f, computed-f.Len()); err != nil {
		return err
	}
	theorem, proves := byResidues, s.set.ProvesTake
	if s.except {
		theorem, proves = byAllBut, s.set.ProvesAllBut
	}
	if !proves(c.of(), kept[0][:heaps], f) {
		return doesNotFollow("a table of %d heaps does not meet the conditions for %s", heaps, theorem)
	}
	want.setProof(proof{theorem, heaps})
	return truth.state(f, c, want)
}

// verifyWindow keeps only a few windows of the table, since a period may run to
// billions. The window before a heap decides its cell, so one that recurs goes
// on recurring.
func (s subtraction) verifyWindow(ctx context.Context, env *game.Env, c, want *Certificate, f period.Fit) error {
	window := int(s.set.Largest().Int64())
	if f.Saltus != 0 {
		return isFalse("with finitely many takes the %s are bounded, so there is no saltus", c.Of)
	} else if err := c.allow(f.Len() + window); err != nil {
		return err
	}
	wanted := []span{{0, min(f.Len(), mostCells)}, {max(f.Preperiod-1, 0), f.Preperiod + window}, {f.Len() - 1, f.Len() + window}}
	for _, factor := range slices.Compact(nat.AppendFactors(nil, uint64(f.Period))) {
		prime := int(factor)
		start := f.Preperiod + f.Period/prime
		wanted = append(wanted, span{start, start + window})
	}
	kept, err := s.recompute(ctx, env, c, wanted...)
	if err != nil {
		return err
	}
	truth := sequence{c.of(), func(n int) int64 {
		i := slices.IndexFunc(wanted, func(w span) bool { return w.from <= n && n < w.to })
		return int64(kept[i][n-wanted[i].from])
	}}
	if err := truth.repeats(f, window); err != nil {
		return err
	}
	want.setProof(proof{byWindow, f.Len() + window})
	return truth.state(f, c, want)
}

// recompute returns the cells of the wanted spans of heaps.
func (s subtraction) recompute(ctx context.Context, env *game.Env, c *Certificate, wanted ...span) ([][]game.Cell, error) {
	heaps, cells := 0, 0
	for _, w := range wanted {
		heaps, cells = max(heaps, w.to), cells+w.to-w.from
	}
	share := &share{env.Memory.Account(), fmt.Sprintf("a table of %d heaps", heaps)}
	defer share.Close()
	if err := share.take(4 * cells); err != nil {
		return nil, err
	}
	var takes []span
	next := 1
	for members := range s.set.UpTo(big.NewInt(int64(heaps))) {
		if err := cmp.Or(context.Cause(ctx), share.take(32)); err != nil {
			return nil, err
		}
		from, to := int(members.Low.Int64()), int(members.High.Int64())+1
		if s.except {
			from, to, next = next, from, to
		}
		if from < to {
			takes = append(takes, span{from, to})
		}
	}
	if s.except {
		takes = append(takes, span{next, endless})
	}
	return recomputeTakes(ctx, env, share, takes, c.play(), c.of(), heaps, wanted)
}
