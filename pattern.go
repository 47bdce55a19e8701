package grundy

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A Pattern describes a game at all sizes.
type Pattern struct {
	Kind      string // "periodic", "numeration", "automaton", "recurrence" and others
	Outcomes  bool   // it describes win and lose alone, and not the values
	Basis     Basis  // Proved or Conjectured
	Statement string // one sentence for a person

	// For the kind "periodic", G(n+Period) = G(n)+Saltus for every n ≥ Preperiod,
	// with the least period and preperiod. Otherwise they are nil.
	Period, Preperiod, Saltus *big.Int
}

// Pattern finds the pattern of a game's values or, if they show none, that of win
// and lose. It reports a conjecture where it has no proof, and [ErrOutOfReach]
// where it finds nothing.
func (s *Solver) Pattern(ctx context.Context, g *Game) (*Pattern, error) {
	return s.pattern(ctx, g, game.Values)
}

// OutcomePattern is [Solver.Pattern] for win and lose alone.
func (s *Solver) OutcomePattern(ctx context.Context, g *Game) (*Pattern, error) {
	return s.pattern(ctx, g, game.Outcomes)
}

func (s *Solver) pattern(ctx context.Context, g *Game, of game.Of) (*Pattern, error) {
	var p *Pattern
	err := s.work(ctx, func(w *worker) error {
		loaded, err := w.load(ctx, g)
		if err != nil {
			return err
		}
		found, err := w.engine.Pattern(ctx, engine.PatternQuery{Game: loaded[0], Of: of, Either: true})
		if err != nil {
			return err
		}
		claim := found.Claim()
		p = &Pattern{Kind: claim.Form.Kind(), Outcomes: claim.Of == game.Outcomes, Basis: Basis(claim.Basis.String()), Statement: claim.Statement}
		p.Preperiod, p.Period, p.Saltus = form.RepeatOf(claim.Form)
		return nil
	})
	return p, err
}
