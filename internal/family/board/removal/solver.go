package removal

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/board/subgraph"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/nimber"
)

// A Solver is a game.Solver. Close releases its memory.
type Solver struct {
	game      Game
	env       *game.Env
	play      game.Play
	memory    game.Account // for the graph
	claims    claims
	paths     []uint32 // their values, by size
	searchers []searcher
}

// New returns the solver of a game.
func New(g Game, env *game.Env, play game.Play) *Solver {
	tables := *env
	tables.Checkpoint = "" // which is for the user's own table, and not that of the paths
	return &Solver{game: g, env: &tables, play: play, memory: env.Memory.Account(), claims: newClaims(g.Arcs)}
}

func (s *Solver) position(part game.Part) (Position, error) {
	if err := s.game.Chart(part).Hold(&s.memory); err != nil {
		return Position{}, err
	}
	return s.game.At(part), nil
}

// Close implements io.Closer.
func (s *Solver) Close() error {
	s.forget()
	s.memory.Close()
	return nil
}

func (s *Solver) forget() {
	for _, old := range s.searchers {
		old.Close()
	}
	s.searchers = nil
}

// Exhaustive implements game.Exhaustive.
func (*Solver) Exhaustive() {}

// pieces returns the components that have a move, the largest last. Under misère play
// they do not add up, so the whole position is one piece.
func (s *Solver) pieces(ctx context.Context, p Position) ([]piece, error) {
	components := p.Components(func(v int32) bool { return !p.outlasts(v, nil) })
	if s.play == game.Misere {
		return []piece{{vertices: slices.Sorted(slices.Values(slices.Concat(components...)))}}, nil
	}
	slices.SortStableFunc(components, func(a, b []int32) int { return len(a) - len(b) })
	pieces := make([]piece, len(components))
	for i, vertices := range components {
		pieces[i].vertices = vertices
		if err := cmp.Or(s.recognise(ctx, p, &pieces[i]), context.Cause(ctx)); err != nil {
			return nil, err
		}
	}
	return pieces, nil
}

// total returns the value of some pieces, each of which may take so many steps.
func (s *Solver) total(ctx context.Context, p Position, pieces []piece, steps game.Steps) (total uint32, err error) {
	for i := range slices.Backward(pieces) { // so that one which is too large is refused at once
		if c := &pieces[i]; !c.known {
			search, err := s.searcherFor(ctx, p, c.vertices)
			if err != nil {
				return 0, err
			}
			if c.value, err = search.value(ctx, p.Graph, c.vertices, steps); err != nil {
				return 0, err
			}
			c.known = true
		}
		total ^= pieces[i].value
	}
	return total, nil
}

// Evaluate implements game.Solver.
func (s *Solver) Evaluate(ctx context.Context, part game.Part, want game.Want) (game.Verdict, error) {
	p, err := s.position(part)
	if err != nil {
		return game.Verdict{}, err
	} else if s.play == game.Normal && p.lostByMirror() {
		return game.Verdict{Outcome: game.Lose, Value: new(big.Int), Basis: game.Proved, Claim: s.claims.mirror}, nil
	}
	pieces, err := s.pieces(ctx, p)
	if err != nil {
		return game.Verdict{}, err
	}
	open := slices.DeleteFunc(slices.Clone(pieces), func(c piece) bool { return c.known })
	if len(open) > 0 && s.play == game.Normal && want != game.WantValue {
		if _, wins := p.mirrorMove(); wins {
			return s.wonByMirror(ctx, p, pieces, open[len(open)-1], want), nil
		}
	}
	if last := len(pieces) - 1; want == game.WantOutcome && last >= 0 && !pieces[last].known {
		return s.outcome(ctx, p, pieces[:last], pieces[last])
	}
	total, err := s.total(ctx, p, pieces, game.Unlimited)
	v := game.Valued(big.NewInt(int64(total)), game.Computed)
	if len(open) == 0 && len(pieces) > 0 {
		v.Basis, v.Claim = game.Proved, pieces[len(pieces)-1].claim
	}
	return v, err
}

// wonByMirror adds the value to a proved win, if that is welcome and a short search finds
// it. The guess of a search's cost is rough, so one that seems far too long gets a brief try.
func (s *Solver) wonByMirror(ctx context.Context, p Position, pieces []piece, largest piece, want game.Want) game.Verdict {
	const promising = 1e11
	v, steps := game.Verdict{Outcome: game.Win, Basis: game.Proved, Claim: s.claims.mirror}, 4*game.Instant
	if want == game.WantOutcome || len(largest.vertices) > subgraph.MostVertices {
		return v
	} else if p.cost(largest.vertices, s.play) <= promising {
		steps = 3 * game.Second
	}
	s.forget() // what threads have left in a table must not decide whether the steps suffice
	switch total, err := s.total(ctx, p, pieces, steps); {
	case err == nil:
		v.Value = big.NewInt(int64(total))
	case errors.Is(err, game.ErrSteps):
		v.Unvalued = game.OutOfReach("it takes a long search, which is made only where the value is needed, as in a sum or for batch --print value")
	default:
		v.Unvalued = err
	}
	return v
}

// outcome asks only whether the largest piece has the value of the others.
func (s *Solver) outcome(ctx context.Context, p Position, others []piece, largest piece) (game.Verdict, error) {
	rest, err := s.total(ctx, p, others, game.Unlimited)
	if err != nil {
		return game.Verdict{}, err
	}
	search, err := s.searcherFor(ctx, p, largest.vertices)
	if err != nil {
		return game.Verdict{}, err
	}
	loses, err := search.is(ctx, p.Graph, largest.vertices, rest)
	return game.Verdict{Outcome: game.LoseIf(loses), Basis: game.Computed}, err
}

// Moves implements game.Solver. Their order depends on the position alone.
func (s *Solver) Moves(ctx context.Context, part game.Part, value *big.Int, yield func(game.Option) bool) error {
	p, err := s.position(part)
	if err != nil || !nat.AtMost(value, int64(nimber.MaxValue)) {
		return err
	}
	if s.play == game.Normal && value.Sign() == 0 {
		if m, found := p.mirrorMove(); found && !yield(game.To(p.After(m).Part)) {
			return nil
		}
	}
	pieces, err := s.pieces(ctx, p)
	if err != nil || len(pieces) == 0 {
		return err
	}
	// Moves in the largest piece do without its value.
	last := len(pieces) - 1
	rest, err := s.total(ctx, p, pieces[:last], game.Unlimited)
	if err != nil {
		return err
	}
	target := uint32(value.Int64()) ^ rest
	more, err := s.movesIn(ctx, p, pieces[last], target, yield)
	if !more || err != nil || last == 0 {
		return err
	}
	largest, err := s.total(ctx, p, pieces[last:], game.Unlimited)
	for i := last - 1; i >= 0 && more && err == nil; i-- {
		more, err = s.movesIn(ctx, p, pieces[i], target^largest^pieces[i].value, yield)
	}
	return err
}

// movesIn yields the moves that give one piece a value, and reports whether to go on.
func (s *Solver) movesIn(ctx context.Context, p Position, c piece, value uint32, yield func(game.Option) bool) (bool, error) {
	if c.known && c.value == value || int(value) > len(c.vertices) {
		return true, nil
	} else if c.after != nil {
		for m := range p.Moves(c.vertices) {
			if ctx.Err() != nil || c.after(p.taken(m)) == value && !yield(game.To(p.After(m).Part)) {
				return false, context.Cause(ctx)
			}
		}
		return true, nil
	}
	search, err := s.searcherFor(ctx, p, c.vertices)
	if err != nil {
		return false, err
	}
	for _, m := range p.likeliest(search, c.vertices) {
		found, err := search.is(ctx, p.Graph, without(c.vertices, p.taken(m)), value)
		if err != nil || found && !yield(game.To(p.After(m).Part)) {
			return false, err
		}
	}
	return true, nil
}

// likeliest returns the moves in the order in which a search first tries them, so that
// it has met the first that succeeds.
func (p Position) likeliest(search searcher, vertices []int32) []Move {
	moves, weight := slices.Collect(p.Moves(vertices)), map[Move]uint64{}
	for _, m := range moves {
		weight[m] = search.weight(p.Graph, without(vertices, p.taken(m))) + uint64(search.RankOf(p.Graph, vertices, m))
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(weight[a], weight[b]) })
	return moves
}
