package count

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// sums counts the positions of several parts by their XOR.
//
// A mask of bits gives each part a sign: minus if its value has an odd number of
// them. Averaged over all masks, the product of a position's signs is 1 if its
// XOR is 0, and 0 otherwise. For one mask, the sum of those products follows from
// the balance of the signs of single parts.
type sums struct {
	parts     int
	unordered bool
}

// signed returns the sum over all positions of the product of their parts'
// signs. There are total parts to choose from, and their signs add up to balance.
func (s sums) signed(ctx context.Context, total, balance *big.Int) (*big.Int, error) {
	if !s.unordered {
		return new(big.Int).Exp(balance, big.NewInt(int64(s.parts)), nil), context.Cause(ctx)
	}
	// Multisets have the generating function F, the product of 1/(1 - sign·x). From
	// F'/F = (balance + total·x)/(1 - x²), its coefficients obey
	// (k+1)·c[k+1] = balance·c[k] + (total+k-1)·c[k-1].
	before, last := new(big.Int), big.NewInt(1)
	for k := range int64(s.parts) {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		before.Mul(before, nat.Plus(total, k-1))
		before.Add(before, new(big.Int).Mul(balance, last))
		before, last = last, before.Quo(before, big.NewInt(k+1))
	}
	return last, nil
}

// zero returns how many positions have XOR 0, when each histogram is that of s.parts parts.
func (s sums) zero(ctx context.Context, histograms []histogram, memory *game.Budget) (*big.Int, error) {
	totals := make([]*big.Int, len(histograms))
	for i, h := range histograms {
		if totals[i] = h.total(); totals[i].Sign() == 0 {
			return new(big.Int), nil
		}
	}
	if h, total := histograms[0], totals[0]; s.parts == 2 {
		// Two parts cancel when their values are equal.
		pairs := h.sum(func(count *big.Int) *big.Int { return new(big.Int).Mul(count, count) })
		if s.unordered {
			pairs.Rsh(pairs.Add(pairs, total), 1)
		}
		return pairs, nil
	}
	balances, bits, err := transform(ctx, histograms, memory)
	if err != nil {
		return nil, err
	}
	sum := new(big.Int)
	for _, b := range balances {
		term := new(big.Int).Set(b.masks)
		for i, balance := range b.counts {
			factor, err := s.signed(ctx, totals[i], balance)
			if err != nil {
				return nil, err
			}
			term.Mul(term, factor)
		}
		sum.Add(sum, term)
	}
	return sum.Rsh(sum, bits), nil
}
