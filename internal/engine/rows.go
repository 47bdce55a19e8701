package engine

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/locality"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// rows is what the text of a rule file shows about its tuples of numbers, or its strings.
type rows struct {
	locality.Rows
	piece, stretches *solver // each is nil if the law has no such game
	folds            []game.Pattern
}

// mayBeRow reports whether a rule file is asked about a row, or about rows of every length.
func (c *climb) mayBeRow() bool {
	switch {
	case c.rules != c.game || c.byTable != nil:
		return false
	case c.states != nil: // A small row is searched if the next question may well have other rules.
		return len(c.states) > 0 && (c.shaped || c.width != c.info.Arity) && (c.size != Small || len(c.rules.Params()) == 0)
	case c.width != c.info.Arity || c.info.Opening != 0:
		return false
	}
	_, err := c.rules.Rule(c.width)
	return err != nil // so it may be no game of so many numbers
}

// useLaw puts the question to a proof for every length.
func (c *climb) useLaw(steps game.Steps) bool {
	for _, letters := range []bool{false, true} {
		if len(c.states) > 0 && letters != (c.states[0].Packed() && c.rules.Shape(c.states[0]).Kind == shape.String) {
			continue
		}
		r, err := c.rowsOf(c.ctx, letters)
		if err != nil {
			return c.over(err)
		} else if r == nil || slices.ContainsFunc(c.states, func(p game.Part) bool { return !r.Covers(p) }) {
			continue
		} else if r.Law.Kind == local.Head {
			return c.useFold(r, steps)
		}
		proof, _ := c.proofOf(r, game.Values, c.conjecture && c.mayGuess, !c.ofPart())
		return c.use(r.Sum(proof, c.asking(r.piece, steps), c.asking(r.stretches, steps)), nil)
	}
	return false
}

// rowsOf returns nil if the text shows no law.
func (s *solver) rowsOf(ctx context.Context, letters bool) (*rows, error) {
	if r, known := s.laws[letters]; known {
		return r, nil
	} else if s.laws == nil {
		s.laws = map[bool]*rows{}
	}
	law, err := local.Read(ctx, s.rules, letters, s.play)
	var piece *rule.Game
	if err == nil && law.PieceRules().Text != "" {
		piece, err = rule.Load(ctx, law.PieceRules(), rule.Config{Budget: s.env.Memory})
	}
	if errors.Is(err, local.ErrNotLocal) || errors.Is(err, game.ErrBadInput) { // a piece can be too long for a rule file
		s.laws[letters] = nil
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	r := &rows{Rows: locality.Rows{File: s.rules, Law: law, Play: s.play}}
	if piece != nil {
		r.piece = s.helper(piece)
		s.closers = append(s.closers, piece)
	}
	if law.Kind == local.Separator {
		r.stretches = s.helper(r.Stretches())
	}
	s.laws[letters] = r
	return r, nil
}

// helper returns a solver of another game, which is closed with this one.
func (s *solver) helper(g game.Game) *solver {
	unsaved := *s.env
	unsaved.Checkpoint = ""
	helper := newSolver(g, &unsaved, s.play, s.mayGuess)
	s.closers = append(s.closers, helper)
	return helper
}

// proofOf returns a law's proof, with the pattern of its piece if that is wanted and is found.
func (c *climb) proofOf(r *rows, of game.Of, conjecture, wanted bool) (proof *local.Proof, found game.Pattern) {
	proof = &local.Proof{Law: r.Law, Play: r.Play}
	if r.piece == nil || !wanted {
		return proof, nil
	}
	n := need{kinds: []game.Of{of}, width: r.piece.info.Arity, to: c.to, effort: min(c.effort, Fair), conjecture: conjecture, byPattern: func(_ context.Context, p game.Pattern) error {
		found, proof.Piece, proof.PieceGame = p, p.Claim(), r.piece.twin
		return nil
	}}
	if c.ofPart() {
		n.effort = game.Instant
	}
	_ = r.piece.climb(c.ctx, n) // the law stands without it
	return proof, found
}

// useFold tries a proof of the step. Without one, a question about a row solves each step that it meets.
func (c *climb) useFold(r *rows, steps game.Steps) bool {
	kinds := c.kinds
	if c.ofPart() && c.play == game.Normal && len(kinds) > 1 { // the values serve in a sum too
		kinds = []game.Of{game.Values, game.Outcomes}
	}
	for _, of := range kinds {
		i := slices.IndexFunc(r.folds, func(p game.Pattern) bool { return p.Claim().Of == of })
		if i < 0 {
			proof, pairs := c.proofOf(r, of, false, true)
			if pairs == nil || !isAutomaton(proof.Piece.Proof) {
				continue
			}
			i, r.folds = len(r.folds), append(r.folds, r.Fold(c.ctx, c.env, proof, pairs))
		}
		if c.use(r.folds[i], nil) {
			return true
		}
	}
	return c.ofPart() && c.use(r.Follow(c.asking(r.piece, steps)), nil)
}

func isAutomaton(f game.Form) bool {
	_, is := f.(*induction.Proof)
	return is
}

// asking returns a helper that answers on the terms of this question, or nil for no helper.
func (c *climb) asking(helper *solver, steps game.Steps) game.Solver {
	if helper == nil {
		return nil
	}
	// No piece of a large row counts as small, so that one proof serves them all.
	return asked{helper, terms{effort: steps, size: max(c.size, Medium), exact: !c.conjecture}}
}

type asked struct {
	solver *solver
	terms  terms
}

func (a asked) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	v, err := a.solver.evaluate(ctx, game.Component{Part: p}, want, a.terms)
	return v, withoutCircle(err)
}

func (a asked) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	return withoutCircle(a.solver.moves(ctx, p, value, game.Conjectured, a.terms, yield))
}

// withoutCircle lets the climb go on where a piece has no value, since the row still has an outcome.
func withoutCircle(err error) error {
	if errors.Is(err, search.ErrCircle) {
		return game.OutOfReach("play in a piece of the row may go on for ever")
	}
	return err
}
