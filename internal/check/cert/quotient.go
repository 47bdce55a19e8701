package cert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/grundy/grundy/internal/check/monoid"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/period"
	"github.com/grundy/grundy/internal/rule"
)

const (
	bySums           = "induction on play, over sums of any number of heaps"
	byQuotientPeriod = "the periodicity theorem for misère quotients"
)

const mostGenerators = 256

// Quotient is the part of a certificate that a misère quotient adds. Elements are
// numbered from 0, which is the identity.
type Quotient struct {
	Order      string  `json:"order,omitempty"`
	Generators [][]int `json:"generators,omitempty"` // the product of each with each element
	Losing     []int   `json:"losing,omitempty"`
	Values     []int   `json:"values,omitempty"` // in place of Losing, the misère value of each element
	Images     []int   `json:"images,omitempty"` // from heap 0; -1 for no position
}

// OfQuotient returns the certificate of a misère quotient of g, whole or partial.
func OfQuotient(g game.Game, q *form.MisereQuotient) (*Certificate, error) {
	if q.Strays {
		return nil, game.OutOfReach("this quotient has no certificate: verify needs every move to leave smaller heaps")
	} else if len(q.Actions()) > mostGenerators {
		return nil, game.OutOfReach("the quotient has more than %d generators, which is the most that verify reads", mostGenerators)
	}
	c := &Certificate{Format: Format, Version: Version, Game: notationOf(g)}
	if file, ok := g.(*rule.Game); ok {
		c.quote(file)
	}
	return c, c.setQuotient(g, q)
}

func (c *Certificate) setQuotient(g game.Game, q *form.MisereQuotient) error {
	c.Misere, c.Of, c.Kind, c.Statement = true, q.Of().String(), q.Kind(), q.Statement()
	c.Order = strconv.Itoa(q.Order())
	for _, action := range q.Actions() {
		c.Generators = append(c.Generators, plain(action))
	}
	for x, loses := range q.Losing() {
		if loses && q.Values == nil {
			c.Losing = append(c.Losing, x)
		}
	}
	c.Images, c.Values = plain(q.Images), plain(q.Values)
	fit := period.Fit{Preperiod: int(q.Preperiod), Period: int(q.Period)}
	if q.Complete() {
		c.Repeat = repeatOf(fit)
	}
	p, err := quotientProof(g, c.Images, fit)
	c.setProof(p)
	return err
}

func plain(elements []algebra.Index) (numbers []int) {
	for i, x := range elements {
		if numbers = append(numbers, int(x)); x == form.NoImage {
			numbers[i] = monoid.NoImage
		}
	}
	return numbers
}

// quotientProof says how many heaps must be checked. The theorem is proved in
// docs/misere.md, and has the bound of the Guy–Smith theorem.
func quotientProof(g game.Game, images []int, f period.Fit) (proof, error) {
	if f.Period == 0 {
		return proof{bySums, len(images)}, nil
	}
	coded, ok := g.(interface{ Code() code.Code })
	if !ok {
		return proof{}, doesNotFollow("only the quotient of a finite code has a theorem on its period")
	}
	plan, err := code.Plan[game.Cell](coded.Code(), nil, f)
	if err != nil {
		return proof{}, doesNotFollow("%w", err)
	}
	return proof{byQuotientPeriod, plan.Heaps}, nil
}

// verifyQuotient checks the monoid, the two conditions and the period.
func (c *Certificate) verifyQuotient(ctx context.Context, env *game.Env, games Games, want *Certificate) error {
	actions, values, images, err := c.read()
	if err != nil {
		return err
	}
	fit, err := c.quotientFit(images)
	if err != nil {
		return err
	}
	var g game.Game
	if c.Rules != "" || c.Params != nil || namesFile(c.Game) {
		file, err := c.load(ctx, games)
		if err != nil {
			return err
		}
		defer file.Close()
		g, want.Rules, want.Params = file, c.Rules, c.Params
	} else if g, err = games.Builtin(ctx, c.Game); err != nil {
		return fmt.Errorf(`"game": %w`, err)
	}
	if info := g.Info(); info.Arity != 1 || info.Shaped || info.NormalOnly {
		return doesNotFollow("%s is no game of single heaps under misère play", game.Quote(c.Game))
	}
	p, err := quotientProof(g, c.Images, fit)
	if err != nil {
		return err
	}
	q := &form.MisereQuotient{Images: images, Preperiod: int64(fit.Preperiod), Period: int64(fit.Period)}
	if c.Values != nil {
		q.Values = values
	}
	table, err := monoid.Generate(ctx, env.Memory, actions, q.Of(), values)
	if err == nil {
		defer table.Close()
		err = table.Sums(ctx, g, p.heaps, func(heap int) int {
			if heap >= len(c.Images) {
				heap = fit.Preperiod + (heap-fit.Preperiod)%fit.Period
			}
			return c.Images[heap]
		})
	}
	if err == nil {
		err = table.Least(c.Images)
	}
	if errors.Is(err, game.ErrRefuted) {
		return doesNotFollow("%s", err.Error())
	} else if err != nil {
		return err
	}
	losing := make([]bool, len(values))
	for x, value := range values {
		losing[x] = value == 0
	}
	q.Monoid = algebra.NewMonoid(actions, losing)
	return want.setQuotient(g, q)
}

// read refuses a monoid that is malformed or too large, before any work on it.
func (q Quotient) read() (actions [][]algebra.Index, values, images []algebra.Index, err error) {
	n, err := number("order", q.Order)
	switch {
	case err != nil:
		return nil, nil, nil, err
	case n.Sign() == 0 || n.BitLen() > 16 || n.Int64() > algebra.MaxOrder:
		return nil, nil, nil, game.BadInput(`"order" is %s; expected 1 to %d`, game.Brief(n), algebra.MaxOrder)
	case len(q.Generators) > mostGenerators:
		return nil, nil, nil, game.BadInput(`"generators" has more than %d entries`, mostGenerators)
	case len(q.Images) == 0:
		return nil, nil, nil, game.BadInput(`"images" is missing`)
	}
	values = slices.Repeat([]algebra.Index{1}, int(n.Int64()))
	elements := func(key string, numbers []int, least int) (list []algebra.Index) {
		for _, x := range numbers {
			if x < least || x >= len(values) {
				err = cmp.Or(err, game.BadInput("%q has %d; expected elements from 0 to %d", key, x, len(values)-1))
				return nil
			}
			list = append(list, algebra.Index(x)) // -1 becomes form.NoImage
		}
		return list
	}
	for _, x := range elements("losing", q.Losing, 0) {
		values[x] = 0
	}
	if q.Values != nil && len(q.Values) != len(values) {
		return nil, nil, nil, game.BadInput(`"order" is %d, and "values" needs that many entries`, len(values))
	}
	for x, value := range q.Values {
		if values[x] = algebra.Index(value); value < 0 || value > len(values) {
			return nil, nil, nil, game.BadInput(`"values" has %d; expected 0 to %d`, value, len(values))
		}
	}
	if slices.ContainsFunc(q.Generators, func(action []int) bool { return len(action) != len(values) }) {
		return nil, nil, nil, game.BadInput(`"order" is %d, and each of the "generators" needs that many entries`, len(values))
	}
	for _, action := range q.Generators {
		actions = append(actions, elements("generators", action, 0))
	}
	images = elements("images", q.Images, monoid.NoImage)
	return actions, values, images, err
}

// quotientFit returns the claimed period if it is the least from heap 1 on, or a zero.
func (c *Certificate) quotientFit(images []algebra.Index) (period.Fit, error) {
	if c.Repeat == (Repeat{}) {
		return period.Fit{}, nil
	}
	f, err := c.fit()
	if err != nil {
		return f, err
	} else if f.Preperiod == 0 || f.Saltus != 0 || f.Len() != len(images) {
		return f, doesNotFollow(`a quotient needs a preperiod from 1 up, no saltus, and "images" to the end of the first period`)
	}
	least := period.Reduce(images, f)
	if least.Preperiod = max(least.Preperiod, 1); least != f {
		return f, isFalse("the images repeat with period %d from heap %d on, which is less", least.Period, least.Preperiod)
	}
	return f, nil
}
