package game

import (
	"math/big"

	"github.com/grundy/grundy/internal/math/nat"
)

// An Outcome is the fate of the player to move, under best play.
type Outcome uint8

// The three outcomes.
const (
	Lose Outcome = iota
	Win
	Draw
)

func (o Outcome) String() string { return [...]string{"lose", "win", "draw"}[o] }

// Winner names the outcome as judges do: A is the player to move.
func (o Outcome) Winner() string { return [...]string{"B", "A", "draw"}[o] }

// A Basis says why an answer is true. Weaker is less, so the basis of a sum is
// the min over its parts.
type Basis uint8

const (
	Conjectured Basis = iota // a pattern fits the table and has no proof
	Computed                 // every position that matters was evaluated
	Proved                   // a checked theorem or certificate covers all sizes
)

func (b Basis) String() string { return [...]string{"conjectured", "computed", "proved"}[b] }

// A Verdict is the evaluation of one part.
type Verdict struct {
	Outcome Outcome

	// Value is nil where only the outcome is known, and wherever play from the
	// part can cycle: a value is a licence to XOR. Under misère play it is the
	// misère value, in which a part with no move has value 1; that is never XORed.
	Value *big.Int

	Basis Basis
	Claim *Claim // the pattern that gave the verdict; nil when it was computed

	// Unvalued is the limit that ended the search for a value that was welcome.
	Unvalued error
}

// Valued returns the verdict on a part whose value is known.
func Valued(value *big.Int, basis Basis) Verdict {
	return Verdict{Outcome: LoseIf(value.Sign() == 0), Value: value, Basis: basis}
}

// LoseIf returns Lose or Win.
func LoseIf(loses bool) Outcome {
	if loses {
		return Lose
	}
	return Win
}

// Cell returns the verdict as an entry of a table. A value that a cell cannot hold
// is MaxValue there, and is returned as large.
func (v Verdict) Cell(of Of) (cell Cell, large *big.Int) {
	switch {
	case v.Outcome == Draw:
		return Drawn, nil
	case v.Outcome == Lose || of == Outcomes:
		return Cell(v.Outcome), nil
	case v.Value == nil:
		return Unvalued, nil
	case nat.AtMost(v.Value, int64(MaxValue)-1):
		return Cell(v.Value.Int64()), nil
	}
	return MaxValue, v.Value
}
