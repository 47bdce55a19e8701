// Package locality turns the laws that package local reads from a rule's text into
// proved patterns, for rows of every length. It is given the solvers of their pieces.
package locality

import (
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
	"github.com/grundy/grundy/internal/rule"
)

// A Rows is a rule file with its law.
type Rows struct {
	File *rule.Game
	Law  *local.Law
	Play game.Play
}

func (r Rows) shape() form.Shape {
	if r.Law.Letters {
		return form.Shape{Like: shape.Text(""), Holds: form.Text, Root: -1}
	}
	return form.Shape{Like: shape.TupleOf(), Holds: form.Row, Least: r.Law.Least, Root: -1}
}

// claimOf returns what a proof claims. It is only as firm as the pattern of the piece.
func claimOf(proof *local.Proof, f game.Form, reason string) *game.Claim {
	claim := &game.Claim{Of: proof.Of(), Basis: game.Proved, Statement: proof.Statement(), Reason: reason, Form: f, Proof: proof}
	if piece := proof.Piece; piece != nil {
		claim.Basis, claim.CheckedTo = piece.Basis, piece.CheckedTo
	}
	return claim
}

// verdict returns one that rests on a claim, and on pieces whose weakest basis is given. A
// piece that was computed takes nothing from the proof.
func verdict(value *big.Int, claim *game.Claim, pieces game.Basis) game.Verdict {
	v := game.Valued(value, claim.Basis)
	if v.Claim = claim; pieces == game.Conjectured {
		v.Basis = pieces
	}
	return v
}

var errNoRow = game.OutOfReach("the position is not a row that the proof covers")

// Covers reports whether the law is about a part.
func (r Rows) Covers(p game.Part) bool {
	_, err := r.read(p)
	return err == nil
}

// read returns the numbers of a row, or the codes of its letters.
func (r Rows) read(p game.Part) (row []*big.Int, err error) {
	if r.Law.Letters {
		return letters(r.File.Shape(p))
	} else if row = p; p.Packed() || len(p) == 1 {
		v := r.File.Shape(p)
		if row = nil; v.Kind != shape.Tuple {
			return nil, errNoRow
		}
		for _, member := range v.Members {
			if member.Kind != shape.Number {
				return nil, errNoRow
			}
			row = append(row, member.Number())
		}
	}
	if slices.ContainsFunc(row, func(n *big.Int) bool { return n.Sign() < 0 || r.Law.Least > 0 && nat.Is(n, 0) }) {
		return nil, errNoRow
	}
	return row, nil
}

func letters(v shape.Value) ([]*big.Int, error) {
	if v.Kind != shape.String {
		return nil, errNoRow
	}
	row, codes := make([]*big.Int, 0, len(v.Text)), map[rune]*big.Int{}
	for _, letter := range v.Text {
		if codes[letter] == nil {
			codes[letter] = big.NewInt(int64(letter))
		}
		row = append(row, codes[letter])
	}
	return row, nil
}

func (r Rows) part(row []*big.Int) game.Part { return r.File.Part(r.Law.Value(row)) }

func listed(numbers []*big.Int) string {
	const shown = 24
	return "[" + strings.Join(phrase.Cut(numbers, shown, game.Brief, "# more"), ", ") + "]"
}
