package rule

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python"
)

// tags are those of the values that parts, copies and state return.
type tags struct{ parts, copies, state python.Value }

// A piece is one part of a position as a rule or main wrote it.
type piece struct {
	value   python.Value
	copies  *big.Int // nil means one
	isState bool
}

// eachPiece visits the parts of a position, however its parts and copies are nested.
func (tags *tags) eachPiece(t *python.Thread, p piece, depth int, visit func(piece) error) error {
	const deepest, stepsForOne, mostRepeats = 1000, 20, 1 << 16
	tag, members, ok := p.value.Tagged()
	switch {
	case !ok:
		return visit(p)
	case depth > deepest:
		return game.OutOfReach("parts and copies are nested more than %d deep", deepest)
	case tag == tags.state:
		p.isState = true
	case tag == tags.copies:
		count, _ := members[0].Big()
		if count.Sign() < 0 {
			return errNegative
		}
		if inner, split, _ := members[1].Tagged(); inner == tags.parts && len(split) > 1 && nat.AtMost(count, mostRepeats) {
			members = slices.Repeat(members[1:], int(count.Int64())) // so that the parts keep their order
		} else {
			p.copies, members = times(p.copies, count), members[1:]
		}
	}
	err := t.Spend(stepsForOne * int64(len(members)))
	for i := 0; i < len(members) && err == nil; i++ {
		p.value = members[i]
		err = tags.eachPiece(t, p, depth+1, visit)
	}
	return err
}

func times(copies, count *big.Int) *big.Int {
	if copies == nil {
		return new(big.Int).Set(count)
	}
	return nat.Mul(copies, count)
}

// outerCopies takes from an option the count that applies to all of it. Many equal parts are copies too.
func (tags *tags) outerCopies(v python.Value) (_ python.Value, copies *big.Int) {
	const many = 64
	for {
		tag, members, _ := v.Tagged()
		switch {
		case tag == tags.copies:
			count, _ := members[0].Big()
			if count.Sign() < 0 {
				return v, nil
			}
			v, copies = members[1], times(copies, count)
		case tag == tags.parts && len(members) == 1:
			v = members[0]
		case tag == tags.parts && len(members) > many && !slices.ContainsFunc(members, func(m python.Value) bool { return m != members[0] }):
			v, copies = members[0], times(copies, big.NewInt(int64(len(members))))
		default:
			return v, copies
		}
	}
}
