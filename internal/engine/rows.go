package engine

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/game"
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
	case c.rules != c.game || c.byTable != nil || c.laws != nil && len(c.laws) == 0:
		return false
	case c.states != nil:
		// A small row is searched if the next question may well have other rules.
		return len(c.states) > 0 && (c.shaped || c.width != c.info.Arity) && (c.size != Small || len(c.rules.Params()) == 0)
	case c.width != c.info.Arity || c.info.Opening != 0:
		return false
	}
	_, err := c.rules.Rule(c.width)
	return err != nil // so it may be no game of so many numbers
}

// useLaw puts the question to a proof for every length.
func (c *climb) useLaw(steps game.Steps) bool {
	if err := c.findLaws(c.ctx); err != nil {
		return c.over(err)
	}
	i := slices.IndexFunc(c.laws, func(r *rows) bool {
		return !slices.ContainsFunc(c.states, func(p game.Part) bool { return !r.Covers(p) })
	})
	if i < 0 {
		return false
	}
	r := c.laws[i]
	if r.Law.Kind == local.Head {
		return c.useFold(r, steps)
	}
	proof := &local.Proof{Law: r.Law, Play: r.Play, Winner: !c.ofPart() && c.kinds[0] == game.Outcomes}
	if !c.ofPart() && r.piece != nil {
		c.findPiece(r, proof, game.Values, c.conjecture && c.mayGuess)
	}
	return c.use(r.Sum(proof, c.asking(r.piece, steps), c.asking(r.stretches, steps)), nil)
}

// findLaws reads the file, once, as a rule on tuples of numbers and as one on strings.
func (s *solver) findLaws(ctx context.Context) error {
	if s.laws != nil {
		return nil
	}
	laws := []*rows{}
	for _, letters := range []bool{false, true} {
		// Whatever stops a law, such as a piece that is too long for a rule file, the search can do without it.
		if r, err := s.rowsOf(ctx, letters); err == nil {
			laws = append(laws, r)
		} else if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	s.laws = laws
	return nil
}

func (s *solver) rowsOf(ctx context.Context, letters bool) (*rows, error) {
	law, err := local.Read(ctx, s.rules, letters, s.play)
	if err != nil {
		return nil, err
	}
	r := &rows{Rows: locality.Rows{File: s.rules, Law: law, Play: s.play}}
	if source := law.PieceRules(); source.Text != "" {
		piece, err := rule.Load(ctx, source, rule.Config{Budget: s.env.Memory})
		if err != nil {
			return nil, err
		}
		r.piece = s.helper(piece)
		s.closers = append(s.closers, piece)
	}
	if law.Kind == local.Separator {
		r.stretches = s.helper(r.Stretches())
	}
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

// findPiece returns the pattern of a law's piece, and adds it to a proof. It returns nil if there is none.
func (c *climb) findPiece(r *rows, proof *local.Proof, of game.Of, conjecture bool) (found game.Pattern) {
	n := need{kinds: []game.Of{of}, width: r.piece.info.Arity, to: c.to, effort: min(c.effort, Fair), conjecture: conjecture}
	n.byPattern = func(_ context.Context, p game.Pattern) error {
		found, proof.Piece, proof.PieceGame = p, p.Claim(), r.piece.twin
		return nil
	}
	if c.ofPart() {
		n.effort = game.Instant
	}
	_ = r.piece.climb(c.ctx, n) // the law stands without it
	return found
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
			proof := &local.Proof{Law: r.Law, Play: r.Play}
			pairs := c.findPiece(r, proof, of, false)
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
