package count

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// ofInterval counts the heaps from..to of each value, when a move takes a range.
func ofInterval(f form.Interval, from, to *big.Int) histogram {
	period, end := f.Period(), nat.Plus(to, 1)
	below := func(n, value *big.Int) *big.Int {
		first := new(big.Int).Mul(value, f.Low)
		size := nat.Min(f.Low, nat.Sub(period, first))
		laps, rest := new(big.Int).QuoRem(n, period, new(big.Int))
		return laps.Add(laps.Mul(laps, size), nat.Max(new(big.Int), nat.Min(size, rest.Sub(rest, first))))
	}
	// The count changes only at the values of the two ends, and at the largest.
	return pieced([]*big.Int{f.At(from), f.At(end), f.At(nat.Plus(period, -1))}, 1, 1,
		func(value *big.Int) *big.Int { return nat.Sub(below(end, value), below(from, value)) })
}

// A share is the cells of a period that lie in the range in the same laps.
type share struct {
	tally
	first, end *big.Int // the laps first..end-1
}

// byPeriod counts the heaps of each value by reading one lap.
func (c counter) byPeriod(ctx context.Context, f form.Periodic, of game.Of) (histogram, error) {
	fromHeap, fromLaps := f.Reduce(c.From[0])
	toHeap, toLaps := f.Reduce(c.To[0])
	memory := c.engine.Env().Memory
	// A cell before the first heap's misses the first lap, and one up to the last heap's has the last.
	var shares [4]share
	for i := range shares {
		shares[i] = share{tally{memory: memory.Account()}, nat.Plus(fromLaps, int64(i%2)), nat.Plus(toLaps, int64(i/2))}
		defer shares[i].memory.Close()
	}
	early := tally{memory: memory.Account()} // the cells before the period
	defer early.memory.Close()

	var heap, values int64
	add := func(b engine.Block) error {
		for _, cell := range b.Cells {
			var t *tally
			switch {
			case cell == game.Illegal:
			case cell >= game.MaxValue:
				return game.OutOfReach("the period has a heap with no value")
			case heap >= f.Preperiod:
				t = &shares[bit(heap < fromHeap)+2*bit(heap <= toHeap)].tally
			case fromLaps.Sign() == 0 && heap >= fromHeap && (toLaps.Sign() > 0 || heap <= toHeap):
				t = &early
			}
			if heap++; t == nil {
				continue
			}
			if err := t.add(cell); err != nil {
				return err
			}
			values = max(values, int64(cell)+1)
		}
		return nil
	}
	var err error
	if f.Cells != nil {
		err = add(engine.Block{Cells: f.Cells})
	} else {
		_, err = c.engine.Table(ctx, engine.Box{Game: c.Game, Of: of, From: new(big.Int), To: nat.Min(c.To[0], big.NewInt(f.Preperiod+f.Period-1))}, add)
	}
	if err != nil {
		return nil, err
	}
	if f.Saltus > 0 {
		if err := early.memory.Take(values+2*f.Saltus, 4*bytesPerValue, "a count for each value"); err != nil {
			return nil, err
		}
		return rising(&early, shares[:], values, f.Saltus), nil
	}
	return tabulated(values, func(value int64) *big.Int {
		count := big.NewInt(early.at(value))
		for _, s := range shares {
			laps := nat.Sub(s.end, s.first)
			count.Add(count, laps.Mul(laps, big.NewInt(s.at(value))))
		}
		return count
	}), nil
}

// rising is the histogram when each lap is a saltus above the last. The cells of
// the first lap are below the given number of values.
func rising(early *tally, shares []share, values, saltus int64) histogram {
	// endless[i][v] counts the heaps of value v in all the laps of share i from 0 on.
	// Past the first lap's values it repeats with the saltus.
	endless := make([][]int64, len(shares))
	for i, s := range shares {
		endless[i] = make([]int64, values+saltus)
		for v := range values + saltus {
			if endless[i][v] = s.at(v); v >= saltus {
				endless[i][v] += endless[i][v-saltus]
			}
		}
	}
	raised := func(laps *big.Int) *big.Int { return new(big.Int).Mul(laps, big.NewInt(saltus)) }
	fromLap := func(i int, lap, value *big.Int) int64 {
		switch v := nat.Sub(value, raised(lap)); {
		case v.Sign() < 0:
			return 0
		case nat.AtMost(v, values):
			return endless[i][v.Int64()]
		default:
			return endless[i][values+nat.Mod(nat.Plus(v, -values), saltus)]
		}
	}
	zones := []*big.Int{new(big.Int), raised(shares[0].first), raised(shares[0].end)}
	return pieced(zones, values+saltus, saltus, func(value *big.Int) *big.Int {
		var count int64
		if value.IsInt64() {
			count = early.at(value.Int64())
		}
		for i, s := range shares {
			count += fromLap(i, s.first, value) - fromLap(i, s.end, value)
		}
		return big.NewInt(count)
	})
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
