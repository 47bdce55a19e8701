package automaton

import (
	"context"
	"math/big"
)

// Count returns how many members lie between two tuples on every track, both included.
//
// Valid words of one length are ordered as their numbers are, so it is enough to
// know of each track whether its digits so far are those of either bound.
func (d *DFA) Count(ctx context.Context, low, high []*big.Int) (*big.Int, error) {
	for track := range low {
		if low[track].Cmp(high[track]) > 0 {
			return new(big.Int), nil
		}
	}
	lowWord, err := d.System.Spell(ctx, low)
	if err != nil {
		return nil, err
	}
	highWord, err := d.System.Spell(ctx, high)
	if err != nil {
		return nil, err
	}
	lowWord = append(make([]int32, len(highWord)-len(lowWord)), lowWord...)
	all := uint32(1)<<d.Tracks - 1
	ways := map[prefix]*big.Int{{0, all, all}: big.NewInt(1)}
	digits, lows, highs := make([]byte, d.Tracks), make([]byte, d.Tracks), make([]byte, d.Tracks)
	for i := range highWord {
		d.System.Split(int(lowWord[i]), lows)
		d.System.Split(int(highWord[i]), highs)
		longer := make(map[prefix]*big.Int, len(ways))
		for p, count := range ways {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			for letter, state := range d.Row(int(p.state)) {
				if state == Dead {
					continue
				}
				d.System.Split(letter, digits)
				if next, inside := p.extend(state, digits, lows, highs); inside {
					if longer[next] == nil {
						longer[next] = new(big.Int)
					}
					longer[next].Add(longer[next], count)
				}
			}
		}
		ways = longer
	}
	total := new(big.Int)
	for p, count := range ways {
		if d.Accept[p.state] {
			total.Add(total, count)
		}
	}
	return total, nil
}

// A prefix is a state, and a bit for each track that has followed a bound so far.
type prefix struct {
	state         int32
	onLow, onHigh uint32
}

func (p prefix) extend(state int32, digits, lows, highs []byte) (prefix, bool) {
	next := prefix{state: state}
	for track, digit := range digits {
		onLow, onHigh := p.onLow&(1<<track), p.onHigh&(1<<track)
		if onLow != 0 && digit < lows[track] || onHigh != 0 && digit > highs[track] {
			return next, false
		}
		if digit == lows[track] {
			next.onLow |= onLow
		}
		if digit == highs[track] {
			next.onHigh |= onHigh
		}
	}
	return next, true
}
