package engine

import (
	"context"
	"crypto/sha256"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A Move replaces one part of a position.
type Move struct {
	Part int
	To   game.Option
}

// After returns the position that a move leaves.
func After(position []game.Component, m Move) ([]game.Component, error) {
	const mostCopies = 1 << 16
	parts := m.To.Parts
	if copies := m.To.Copies; copies != nil {
		if copies.Cmp(big.NewInt(mostCopies)) > 0 {
			return nil, game.OutOfReach("%s are too many parts to list", m.To.Brief())
		}
		parts = slices.Repeat(parts, int(copies.Int64()))
	}
	after := slices.Clone(position[:m.Part])
	for _, p := range parts {
		after = append(after, game.Component{Game: position[m.Part].Game, Part: p})
	}
	return cancelled(append(after, position[m.Part+1:]...), position[m.Part].Game), nil
}

// cancelled drops the pairs of equal parts of a game in which they vanish.
func cancelled(position []game.Component, g game.Game) []game.Component {
	if !g.Info().Cancels {
		return position
	}
	odd := map[string]bool{}
	for _, c := range position {
		if key := game.To(c.Part).Key(); c.Game == g {
			odd[key] = !odd[key]
		}
	}
	return slices.DeleteFunc(position, func(c game.Component) bool {
		key := game.To(c.Part).Key()
		if c.Game != g || !odd[key] {
			return c.Game == g
		}
		odd[key] = false
		return false
	})
}

func (s *sum) wantsMoves() bool {
	return s.Outcome == game.Win && (s.question.Count || len(s.Moves) < s.question.Moves)
}

// movesTo adds the moves of part i to the given value.
func (s *sum) movesTo(ctx context.Context, i int, value *big.Int, t terms) error {
	if counter, ok := s.solvers[i].own.(game.MoveCounter); ok && s.question.Moves == 0 {
		count, err := counter.CountMoves(ctx, s.Position[i].Part, value)
		s.Count += count
		return err
	}
	return s.collect(func(add func(int, game.Option) bool) error {
		// A move may rest on a conjecture only if the answer says that it does.
		return s.solvers[i].moves(ctx, s.Position[i].Part, value, s.Basis, t, func(o game.Option) bool { return add(i, o) })
	})
}

// collect adds each distinct move that a search finds, for as long as more are
// wanted and fit the memory.
func (s *sum) collect(search func(add func(part int, to game.Option) bool) error) error {
	type key struct {
		part   int
		option [sha256.Size]byte // a digest, so that a move which is only counted is not kept
	}
	const keyBytes = 100 // in a map
	seen := map[key]bool{}
	var full error
	err := search(func(part int, to game.Option) bool {
		if s.question.Count || s.question.Moves > 1 {
			k := key{part, sha256.Sum256([]byte(to.Key()))}
			if seen[k] {
				return true
			} else if full = s.memory.Take(1, keyBytes, "telling the winning moves apart"); full != nil {
				return false
			}
			seen[k] = true
		}
		if len(s.Moves) < s.question.Moves {
			if full = s.memory.Take(1, optionBytes(to), "the list of winning moves"); full != nil {
				return false
			}
			s.Moves = append(s.Moves, Move{part, to})
		}
		s.Count++
		return s.wantsMoves()
	})
	s.memory.Give(int64(len(seen)) * keyBytes)
	return errors.Join(full, err)
}

// optionBytes estimates the memory of a listed move, with its text.
func optionBytes(o game.Option) int64 {
	size := 200
	for _, p := range o.Parts {
		for _, n := range p {
			size += 64 + 2*n.BitLen()
		}
	}
	return int64(size)
}

// note keeps the winner when only the moves are out of reach.
func (s *sum) note(err error) error {
	if !errors.Is(err, game.ErrOutOfReach) {
		return err
	}
	if s.Unfinished == nil {
		s.Unfinished = err
	}
	return nil
}
