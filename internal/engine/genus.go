package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/quotient"
)

// Genus returns Conway's symbol for a position of one game, such as "2^1420": its value in
// normal play, and then its misère values with 0, 1, 2, … Nim heaps of 2 added, of which
// the last two repeat. The engine's convention does not bear on it.
func (e *Engine) Genus(ctx context.Context, g game.Game, position []game.Component) (symbol string, basis game.Basis, err error) {
	if g.Info().NormalOnly {
		return "", 0, game.BadInput("%s is defined for normal play only, so it has no genus", g.Info().Name)
	}
	misere, normal := e.solverUnder(g, game.Misere), e.solverUnder(g, game.Normal)
	values, fickle := normal.Evaluate, true
	if normal.game.Info().Misere { // the prover would play such a file as it says
		values = normal.searcher(game.Unlimited).Evaluate
	}
	value := new(big.Int)
	basis = game.Proved
	for _, c := range position {
		v, err := values(ctx, c.Part, game.WantValue)
		if err != nil {
			return "", 0, err
		}
		tame, knows := misere.own.(tameSolver)
		fickle = fickle && v.Value.BitLen() <= 1 && (!knows || tame.IsFickle(c.Part))
		value, basis = nat.Xor(value, v.Value), min(basis, v.Basis)
	}
	if misere.isTame() || len(position) == 0 {
		return tameGenus(value, fickle), basis, nil
	}
	exponents, theirs, err := e.exponents(ctx, position)
	return fmt.Sprintf("%s^%s", value, exponents), min(basis, theirs), err
}

// tameGenus is that of a sum of Nim heaps. A heap of 2 makes it firm.
func tameGenus(value *big.Int, fickle bool) string {
	if fickle {
		return [...]string{"0^120", "1^031"}[value.Bit(0)]
	}
	return value.String() + "^" + quotient.Digit(value) + quotient.Digit(nat.Xor(value, big.NewInt(2)))
}

func (e *Engine) exponents(ctx context.Context, position []game.Component) (exponents quotient.Exponents, basis game.Basis, err error) {
	s, n := e.needOfSum(position, game.Values)
	n.bySum = func(ctx context.Context, by sumSolver, position []game.Component) (err error) {
		exponents, basis, err = by.(quotient.Sum).Genus(ctx, position)
		return err
	}
	n.searchSum = func(steps game.Steps) (err error) {
		basis = game.Computed
		if exponents, err = s.finders().playout.Genus(ctx, position, steps); errors.Is(err, game.MoreMemory) {
			s.finders().playout.Close()
		}
		return err
	}
	err = s.climb(ctx, n)
	return exponents, basis, err
}
