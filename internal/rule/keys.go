package rule

import (
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/python"
)

// This file turns Python's values into the keys of a search and back. A game.Part is made
// from its key, so a value has one way to become either.

// errNegative is the fault of a value that is no part, because it has a negative number.
var errNegative = errors.New("a negative number")

// A coder has the buffers for one thread.
type coder struct {
	thread     *python.Thread
	foldsTruth bool
	largest    int64 // the most values in one part
	packet     []byte
	members    []python.Value
}

// freeMemory is what a thread has before it asks the budget.
const freeMemory = 32 << 20

// newCoder bounds a part so that it can be shown. Its code is compact, but whatever prints it
// or takes it apart first makes a shape.Value of each value in it.
func (p *program) newCoder(t *python.Thread) coder {
	const bytesForValue = 256
	return coder{thread: t, largest: max(p.config.Budget.Limit(), freeMemory) / bytesForValue}
}

// appendKey appends the key of a part that is meant for a function.
func (c *coder) appendKey(key []int64, v python.Value, to *entry) ([]int64, error) {
	const long = 1 << 12
	if n, ok := v.Int(); ok && n >= 0 && c.isNumber(v) {
		return append(key, n), nil
	}
	members, ok := v.Tuple()
	if !ok {
		if words, isLong := v.Words(); isLong {
			return search.AppendLong(key, words), nil
		}
	}
	if !ok || len(members) == 1 && to.whole || len(members) > long {
		return c.appendCoded(key, v, to)
	}
	plain := key
	for _, m := range members {
		if n, ok := m.Int(); ok && n >= 0 && c.isNumber(m) {
			plain = append(plain, n)
		} else if words, isLong := m.Words(); isLong && len(plain)+len(words) < long {
			plain = search.AppendLong(plain, words)
		} else {
			return c.appendCoded(key, v, to)
		}
	}
	return plain, nil
}

func (c *coder) isNumber(word python.Value) bool { return c.foldsTruth || word.Type() == "int" }

// appendCoded is appendKey for any value.
func (c *coder) appendCoded(key []int64, v python.Value, to *entry) (_ []int64, err error) {
	if c.packet, err = c.thread.AppendCode(shape.Begin(c.packet), v, c.foldsTruth); err != nil {
		return key, err
	}
	if int64(len(c.packet))*shape.MostInByte > c.largest && shape.Count(c.packet[1:]) > c.largest {
		return key, game.Limited(game.MoreMemory, "a part of more than %d members does not fit the memory limit", c.largest)
	}
	var t shape.Token
	code, count, natural, negative := c.packet[1:], int64(1), true, false
	if rest := t.Next(code); t.Kind == shape.Tuple {
		code, count, natural = rest, t.Int, t.Int != 1 || !to.whole
	}
	numbers := key
	for ; count > 0; count-- {
		if code = t.Next(code); t.Kind > shape.Truth {
			return shape.AppendKey(key, c.packet), nil
		}
		negative = negative || t.Int < 0 || t.Long != nil && t.Long.Sign() < 0
		if natural = natural && t.Kind == shape.Number && !negative; natural && t.Long != nil {
			numbers = search.AppendKey(numbers, game.Part{t.Long})
		} else if natural {
			numbers = append(numbers, t.Int)
		}
	}
	switch {
	case negative:
		return key, errNegative
	case natural:
		return numbers, nil
	}
	return shape.AppendKey(key, c.packet), nil
}

// arguments returns what a function is called with for the part that has a key. They are
// good until the coder is used again.
func (c *coder) arguments(key []int64, to *entry) ([]python.Value, error) {
	c.members = c.members[:0]
	if shape.IsKey(key) {
		c.packet = shape.PacketOf(c.packet, key)
		v, _, err := c.thread.Decode(c.packet[1:])
		if members, ok := v.Tuple(); ok && !to.whole {
			return members, err
		}
		c.members = append(c.members, v)
		return c.members, err
	}
	for i := 0; i < len(key); i++ {
		if n := key[i]; n >= 0 {
			c.members = append(c.members, python.Int(n))
		} else { // minus the length of a long number, as search.AppendLong writes it
			c.members = append(c.members, c.thread.Long(key[i+1:i+1-int(n)]))
			i -= int(n)
		}
	}
	if to.whole && len(c.members) != 1 {
		c.members = append(c.members[:0], c.thread.Tuple(c.members...))
	}
	return c.members, nil
}

// valueOf returns a shape as a value of a thread.
func valueOf(t *python.Thread, v shape.Value) (python.Value, error) {
	value, _, err := t.Decode(shape.Append(nil, v))
	return value, err
}

// shapeOf is the inverse of valueOf.
func shapeOf(t *python.Thread, v python.Value) (shape.Value, error) {
	code, err := t.AppendCode(nil, v, false)
	if err != nil {
		return shape.Value{}, err
	}
	decoded, _ := shape.Decode(code)
	return decoded, nil
}

// Shape returns a state as moves sees it. For moves(*heaps), one number is a tuple.
func (g *Game) Shape(p game.Part) shape.Value { return g.moves.shapeOf(p) }

// Part is the inverse of Shape.
func (g *Game) Part(v shape.Value) game.Part { return g.partFor(&g.moves, v) }

// GivenPart is Part for a part before start.
func (g *Game) GivenPart(v shape.Value) game.Part { return g.partFor(g.given(), v) }

func (e *entry) shapeOf(p game.Part) shape.Value {
	v := shape.Of(p)
	if v.Kind == shape.Number && e.most < 0 {
		return shape.TupleOf(v)
	}
	return v
}

func (g *Game) partFor(e *entry, v shape.Value) game.Part {
	if g.foldsTruth {
		v = withoutTruth(v)
	}
	if v.Kind == shape.Tuple && len(v.Members) == 1 && v.Members[0].Kind == shape.Number && !e.whole {
		v = v.Members[0]
	}
	return v.Part()
}

// withoutTruth returns v with a number for each truth value.
func withoutTruth(v shape.Value) shape.Value {
	if v.Kind == shape.Truth {
		return shape.Int(v.Int)
	}
	v.Members = slices.Clone(v.Members)
	for i, m := range v.Members {
		v.Members[i] = withoutTruth(m)
	}
	return v
}

// numbersOf returns the numbers of a value that has a negative one. None counts as 0.
func numbersOf(v shape.Value) (numbers []*big.Int) {
	if v.Kind != shape.Tuple {
		return []*big.Int{v.Number()}
	}
	for _, m := range v.Members {
		numbers = append(numbers, m.Number())
	}
	return numbers
}
