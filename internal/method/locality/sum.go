package locality

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A sum is the pattern of a law by which a row falls into pieces: its members, or its stretches.
type sum struct {
	Rows
	heaps, stretches game.Solver
	claim            *game.Claim
}

// Sum returns the pattern of a law of the kind Members or Separator. It is given a solver of the
// law's piece, which is nil if there is none, and one of [Rows.Stretches].
func (r Rows) Sum(proof *local.Proof, heaps, stretches game.Solver) game.Pattern {
	law := &form.Independent{Shape: r.shape(), Law: form.ByMember}
	reason := "The rule's text shows that a move replaces one member and reads no other."
	if r.Law.Kind == local.Separator {
		law.Law, law.Letter = form.AtLetter, r.Law.Separator
		reason = "The rule's text shows that a move reads a few neighbours, wherever they are, and never the separator."
	} else if proof.Piece != nil {
		law.Each = proof.Piece.Form
	}
	if reason += " So the Sprague–Grundy theorem applies, wherever play ends."; proof.Piece != nil {
		reason += " For one heap: " + proof.Piece.Reason
	}
	s := &sum{r, heaps, stretches, claimOf(proof, law, reason)}
	if s.claim.Story = s.story; proof.Winner {
		return game.PatternOf(s, s.claim)
	}
	return s
}

func (s *sum) Claim() *game.Claim { return s.claim }

// A span is the members of a row at from ≤ place < to.
type span struct{ from, to int }

// pieces returns the members of a row one by one, or its stretches that are not empty.
func (r Rows) pieces(row []*big.Int) (spans []span) {
	for i, n := range row {
		switch last := len(spans) - 1; {
		case r.Law.Kind == local.Separator && nat.Is(n, r.Law.Separator):
		case r.Law.Kind == local.Separator && last >= 0 && spans[last].to == i:
			spans[last].to++
		default:
			spans = append(spans, span{i, i + 1})
		}
	}
	return spans
}

// A tally adds up the values of pieces.
type tally struct {
	total *big.Int
	basis game.Basis
	err   error
}

func newTally() *tally { return &tally{total: new(big.Int), basis: game.Proved} }

// add returns the value of one more piece, or nil once there is an error.
func (t *tally) add(ctx context.Context, solver game.Solver, p game.Part) *big.Int {
	var v game.Verdict
	if t.err == nil {
		v, t.err = solver.Evaluate(ctx, p, game.WantValue)
	}
	if t.err == nil {
		t.basis = min(t.basis, v.Basis)
		t.total.Xor(t.total, v.Value)
	}
	return v.Value
}

// values returns those of the pieces of a row.
func (s *sum) values(ctx context.Context, row []*big.Int) (values []*big.Int, t *tally) {
	t = newTally()
	for _, at := range s.pieces(row) {
		switch piece := row[at.from:at.to]; {
		case t.err != nil:
			return nil, t
		case s.Law.Kind == local.Members:
			values = append(values, t.add(ctx, s.heaps, piece))
		case s.isRun(piece):
			values = append(values, t.add(ctx, s.heaps, game.PartOf(int64(len(piece)))))
		default:
			values = append(values, t.add(ctx, s.stretches, s.part(piece)))
		}
	}
	return values, t
}

func (s *sum) Evaluate(ctx context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	row, err := s.read(p)
	if err != nil {
		return game.Verdict{}, err
	}
	_, t := s.values(ctx, row)
	return verdict(t.total, s.claim, t.basis), t.err
}

func (s *sum) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	row, err := s.read(p)
	if err != nil {
		return err
	}
	values, t := s.values(ctx, row)
	spans, change, more := s.pieces(row), nat.Xor(t.total, value), true
	watched := func(o game.Option) bool {
		more = yield(o)
		return more
	}
	for i := 0; i < len(spans) && more && t.err == nil; i++ {
		if target := nat.Xor(values[i], change); s.Law.Kind == local.Members {
			t.err = s.memberMoves(ctx, row, i, target, watched)
		} else {
			t.err = s.stretchMoves(ctx, row, spans[i], target, watched)
		}
	}
	return t.err
}

func (s *sum) story(ctx context.Context, p game.Part) ([]string, error) {
	row, err := s.read(p)
	if err != nil {
		return nil, err
	}
	values, t := s.values(ctx, row)
	if t.err != nil {
		return nil, t.err
	}
	pieces := map[local.Kind]string{local.Members: "members", local.Separator: "stretches"}[s.Law.Kind]
	return []string{fmt.Sprintf("The %s have the values %s, whose XOR is %s.", pieces, listed(values), game.Brief(t.total))}, nil
}
