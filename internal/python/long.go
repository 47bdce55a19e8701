package python

import "math/big"

// A long is an int that does not fit a word, with its object.
type long struct {
	object
	number big.Int
	words  [4]big.Word // those of the number, if they fit
}

// The scratch numbers hold the operands and the results of one operation, so that it need not allocate.
type scratch struct{ x, y, result, remainder big.Int }

// operand returns an int as a *big.Int, which is in the spare one if the int is a word.
func (v Value) operand(spare *big.Int) *big.Int {
	if v.isWord() {
		return spare.SetInt64(v.n)
	}
	return v.o.ext.(*big.Int)
}

// integer returns the value of a result. Unless that is a scratch number, the caller must not change it afterwards.
func (t *Thread) integer(n *big.Int) Value {
	const mostCopied = 64
	if n.IsInt64() {
		return Int(n.Int64())
	}
	words, negative := n.Bits(), n.Sign() < 0
	if len(words) > mostCopied {
		if !t.unchecked {
			t.checkBits(float64(n.BitLen()))
		}
		l := allocate[long](t, 8*cap(words))
		if n == &t.scratch.result || n == &t.scratch.remainder {
			*n = big.Int{} // which gives up its words
		}
		return l.value(words, negative)
	}
	l := &take(t, &t.stocks.longs, 1)[0]
	l.temp = t.end > 0
	room := l.words[:]
	if len(words) > len(room) {
		room = take(t, &t.stocks.words, len(words))
	}
	return l.value(room[:copy(room, words)], negative)
}

// value makes l the number that has these words, which it keeps.
func (l *long) value(words []big.Word, negative bool) Value {
	if l.number.SetBits(words); negative {
		l.number.Neg(&l.number)
	}
	l.kind, l.ext = bigKind, &l.number
	return Value{o: &l.object}
}
