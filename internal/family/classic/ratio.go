package classic

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/schwenk"
)

// Ratio returns the game in which a move takes at most k times the previous
// take, for k ≥ 1. A state is a heap and the most that may be taken from it.
func Ratio(k *big.Int) game.Game { return ratio{k: k, name: "ratio:" + k.String()} }

// FibonacciNim is ratio:2, under its own name.
func FibonacciNim() game.Game {
	return ratio{k: big.NewInt(2), name: "ratio:2", alias: "fibonacci-nim"}
}

type ratio struct {
	everyPart
	name, alias string
	k           *big.Int
}

func (g ratio) Info() game.Info {
	return game.Info{
		Name: g.name, Alias: g.alias,
		Rules: fmt.Sprintf("Take at most %s the previous take; the opening may not take everything.", times(g.k)),
		Arity: 2, Opening: 1, Takes: true, Constants: []*big.Int{g.k},
	}
}

// times words a factor so that a noun can follow it.
func times(k *big.Int) string {
	switch {
	case nat.Is(k, 1):
		return "as much as"
	case nat.Is(k, 2):
		return "twice"
	}
	return game.Brief(k) + " times"
}

func (ratio) Open(_ context.Context, opening game.Part) (game.Option, error) {
	n := opening[0]
	return game.To(game.Part{n, nat.Plus(n, -int64(n.Sign()))}), nil
}

// Take returns what taking an amount would leave, whether or not it is allowed.
func (g ratio) Take(p game.Part, amount *big.Int) game.Option {
	return leave(nat.Sub(p[0], amount), nat.Mul(g.k, amount))
}

func (g ratio) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for take := range upTo(ctx, nat.Min(p[0], p[1])) {
		if !yield(g.Take(p, take)) {
			break
		}
	}
	return context.Cause(ctx)
}

func (g ratio) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	left, ok := single(to, 2)
	if !ok {
		return false, nil
	}
	take := nat.Sub(from[0], left[0])
	return take.Sign() > 0 && !nat.Less(from[1], take) && nat.Equal(left[1], nat.Mul(g.k, take)), nil
}

func (g ratio) RuleText() string {
	return fmt.Sprintf(`def start(n):
    return (n, max(n - 1, 0))

def moves(n, limit):
    return [(n - t, %s * t) for t in range(1, min(n, limit) + 1)]
`, g.k)
}

func (g ratio) Solver(env *game.Env, play game.Play) game.Solver {
	s := &ratioSolver{
		game:   g,
		claim:  g.claim(),
		terms:  schwenk.New(g.k, env.Memory),
		values: newRatioValues(g.k, env),
	}
	if play == game.Misere {
		return s.misere()
	}
	return s
}

// ratioSolver applies Schwenk's theorem (1970): write the heap greedily as a
// sum of terms, and the player to move wins exactly when the least may be taken.
type ratioSolver struct {
	game   ratio
	claim  *game.Claim
	terms  *schwenk.Terms
	values *ratioValues
}

func (s *ratioSolver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	loses := p[0].Sign() == 0 || p[1].Sign() == 0
	if !loses {
		sum, err := s.terms.Expand(ctx, p[0])
		if err != nil {
			return game.Verdict{}, err
		}
		loses = nat.Less(p[1], sum.Least)
	}
	return provedOutcome(loses, s.claim, want, s.values.cheap(p[0]), func() (*big.Int, error) {
		if err := s.values.extend(ctx, p[0]); err != nil {
			return nil, err
		}
		return big.NewInt(int64(s.values.at(p[0].Int64(), nat.Min(p[0], p[1]).Int64()))), nil
	})
}

func (s *ratioSolver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	most := nat.Min(p[0], p[1])
	yieldTake := func(take *big.Int) bool { return yield(s.game.Take(p, take)) }
	switch {
	case most.Sign() == 0:
		return nil
	case value.Sign() == 0:
		return s.winningTakes(ctx, p[0], most, yieldTake)
	}
	if err := s.values.extend(ctx, p[0]); err != nil {
		return err
	}
	for take := int64(1); take <= most.Int64(); take++ {
		if nat.Is(value, int64(s.values.after(p[0].Int64(), take))) && !yieldTake(big.NewInt(take)) {
			break
		}
	}
	return nil
}

// winningTakes yields the takes up to most that leave a losing state, smallest
// first. Such a take is less than 1/K of the least term that it leaves, so the
// two sums join into that of n: the take is the sum of n's last few terms.
func (s *ratioSolver) winningTakes(ctx context.Context, n, most *big.Int, yield func(*big.Int) bool) error {
	sum, err := s.terms.Expand(ctx, n)
	if err != nil || nat.Less(most, sum.Least) || !yield(sum.Least) {
		return err
	}
	take, wanted := new(big.Int), true
	err = sum.Ascend(ctx, func(term *big.Int) bool {
		if nat.Less(sum.Least, take) && nat.Less(nat.Mul(s.game.k, take), term) {
			wanted = yield(take)
		}
		take = nat.Add(take, term)
		wanted = wanted && !nat.Less(most, take)
		return wanted
	})
	if err == nil && wanted && nat.Less(sum.Least, n) {
		yield(n)
	}
	return err
}

func (s *ratioSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	if of == game.Values {
		return nil, &game.NoPattern{}
	}
	return game.PatternOf(s, s.claim), nil
}

// Count counts openings. Those that lose are 0 and the terms.
func (s *ratioSolver) Count(ctx context.Context, low, high game.Part, value *big.Int) (*big.Int, error) {
	from, to := low[0], high[0]
	switch {
	case nat.Less(to, from):
		return new(big.Int), nil
	case value == nil:
		return nat.Plus(nat.Sub(to, from), 1), nil
	}
	var losing [2]*big.Int // up to each end
	for i, end := range []*big.Int{nat.Plus(from, -1), to} {
		if losing[i] = nat.Plus(end, 1); end.Sign() > 0 {
			sum, err := s.terms.Expand(ctx, end)
			if err != nil {
				return nil, err
			}
			losing[i] = nat.Plus(sum.Rank, 1)
		}
	}
	return nat.Sub(losing[1], losing[0]), nil
}

func (s *ratioSolver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	if of == game.Values {
		if err := s.values.extend(ctx, big.NewInt(span.To)); err != nil {
			return err
		}
		return tabulate(ctx, of, span, func(n int64) game.Cell { return s.values.at(n, max(n-1, 0)) }, yield)
	}
	above, err := s.terms.Above(ctx, big.NewInt(span.To))
	if err != nil {
		return err
	}
	var next uint64 // the first losing opening that the table has not passed
	if span.From > 1 {
		next = above(big.NewInt(span.From - 1)).Uint64()
	} else {
		next = uint64(span.From)
	}
	return tabulate(ctx, of, span, func(n int64) game.Cell {
		if uint64(n) != next {
			return 1
		}
		next = above(big.NewInt(n)).Uint64()
		return 0
	}, yield)
}

func (s *ratioSolver) Close() error {
	s.terms.Close()
	s.values.close()
	return nil
}
