package subtract

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// IntervalValue returns the value of heap n when a move takes low..high, with
// 1 ≤ low ≤ high.
func IntervalValue(low, high, n uint64) uint64 {
	if period, carry := bits.Add64(low, high, 0); carry == 0 {
		n %= period
	}
	if low == 1 {
		return n
	}
	return n / low
}

// An interval solves the game of one range, by G(n) = (n mod (L+R)) div L.
//
// The options of n are the residues from n-R ≡ n+L round to n-L. So they miss
// the residues within L-1 of n, which hold the whole run of n's own value, and
// they meet every earlier run.
type interval struct{ form.Interval }

func (s interval) claim(of game.Of) *game.Claim {
	low, period := game.Brief(s.Low), game.Brief(s.Period())
	value, loses := fmt.Sprintf("(n mod %s) div %s", period, low), "is less than "+low
	if nat.AtMost(s.Low, 1) {
		value, loses = "n mod "+period, "is 0"
	}
	statement := fmt.Sprintf("G(n) = %s, so a heap n loses exactly when n mod %s %s.", value, period, loses)
	if of == game.Outcomes {
		statement = fmt.Sprintf("The outcomes repeat with period %s, and a heap n loses exactly when n mod %s %s.", period, period, loses)
	}
	return &game.Claim{
		Of: of, Basis: game.Proved, Form: s.Interval, Statement: statement,
		Reason: fmt.Sprintf("Every take of %s to %s has a reply that brings the two to %s in all. No move keeps the value %s, and every smaller value can be reached.",
			low, game.Brief(s.High), period, value),
	}
}

func (s interval) Evaluate(_ context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	v := game.Valued(s.At(p[0]), game.Proved)
	v.Claim = s.claim(game.Values)
	return v, nil
}

func (s interval) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	n, period := p[0], s.Period()
	// The run of this value starts at residue first and ends at residue last.
	first := new(big.Int).Mul(value, s.Low)
	last := nat.Plus(nat.Min(new(big.Int).Add(first, s.Low), period), -1)
	// The options lie in the lap of n and the one before it.
	for _, lap := range []*big.Int{new(big.Int), period} {
		back := new(big.Int).Add(lap, new(big.Int).Mod(n, period))
		takes := amounts.Range{Low: nat.Max(nat.Sub(back, last), s.Low), High: nat.Min(nat.Sub(back, first), nat.Min(s.High, n))}
		if more, err := each(ctx, takes, func(amount *big.Int) bool { return yield(taking(n, amount)) }); !more {
			return err
		}
	}
	return nil
}

func (s interval) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	return game.PatternOf(s, s.claim(of)), nil
}

func (s interval) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	if _, err := s.Summarize(ctx, of, span); err != nil {
		return err
	}
	// No heap of a table reaches 2^63, so larger ends act as that does.
	beyond := new(big.Int).Lsh(big.NewInt(1), 63)
	low, high := nat.Min(s.Low, beyond).Uint64(), nat.Min(s.High, beyond).Uint64()
	return game.Blocks(ctx, span, func(_ context.Context, from int64, cells []game.Cell) error {
		for i := range cells {
			value := IntervalValue(low, high, uint64(from)+uint64(i))
			if of == game.Outcomes {
				value = min(value, 1)
			}
			cells[i] = game.Cell(value)
		}
		return nil
	}, yield)
}

func (s interval) Summarize(_ context.Context, of game.Of, span game.Span) (game.Summary, error) {
	from, to, period := big.NewInt(span.From), big.NewInt(span.To), s.Period()
	losingBelow := func(n *big.Int) *big.Int {
		laps, rest := new(big.Int).QuoRem(n, period, new(big.Int))
		return laps.Add(laps.Mul(laps, s.Low), nat.Min(rest, s.Low))
	}
	sum := game.Summary{Losing: nat.Sub(losingBelow(nat.Plus(to, 1)), losingBelow(from)).Int64()}
	if of == game.Outcomes {
		return sum, nil
	}
	// Values rise through a lap, so the first lap's last heap has the largest.
	lap := nat.Sub(from, new(big.Int).Mod(from, period))
	largest := s.At(nat.Min(to, nat.Plus(new(big.Int).Add(lap, period), -1)))
	if !nat.AtMost(largest, int64(game.MaxValue)) {
		return sum, errWideValue()
	}
	sum.Largest = game.Cell(largest.Int64())
	sum.LargestAt = nat.Max(from, lap.Add(lap, largest.Mul(largest, s.Low))).Int64()
	return sum, nil
}

func (interval) Close() error { return nil }
