package grundy

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// A Winner is who wins under best play.
type Winner string

// The winners.
const (
	A    Winner = "A" // the player to move
	B    Winner = "B"
	Draw Winner = "draw"
)

// An Answer is the solution of a position.
type Answer struct {
	Winner Winner
	Value  *big.Int // the Grundy value; nil under misère play, or where only the winner is known
	Basis  Basis

	// Move is a winning move, in the first part that has one. It is nil if A has
	// none, and also if A wins but the move is out of reach.
	Move *Move
}

// A Move replaces one part of a position.
type Move struct {
	Part   int      // its index in the position
	To     []Part   // what replaces it: several parts after a split
	Copies *big.Int // how many times To is repeated; nil means once
	At     []string // on a board or a graph, the cells or vertices that make the move
}

// Solve finds who wins a position, and how. The parts may be of different games.
func (s *Solver) Solve(ctx context.Context, position ...Part) (*Answer, error) {
	var answer *Answer
	err := s.work(ctx, func(w *worker) error {
		components, origins, err := w.position(ctx, position)
		if err != nil {
			return err
		}
		q := engine.Question{Want: game.WantBest, Moves: 1}
		if s.Misere {
			q.Play = game.Misere
		}
		a, err := w.engine.Solve(ctx, components, q)
		if err != nil {
			return err
		}
		answer = &Answer{Winner: Winner(a.Outcome.Winner()), Value: own(a.Value), Basis: Basis(a.Basis.String())}
		if len(a.Moves) > 0 {
			m := a.Moves[0]
			answer.Move = moveOf(position, components, origins, m)
		}
		return nil
	})
	return answer, err
}

// moveOf reports a move in the caller's parts. If start made several components of the
// part that moves, the others are among what replaces it.
func moveOf(position []Part, components []game.Component, origins []int, m engine.Move) *Move {
	move := &Move{Part: origins[m.Part], Copies: own(m.To.Copies)}
	if board, ok := components[m.Part].Game.(game.Board); ok {
		move.At = board.Picks(components[m.Part].Part, m.To)
	}
	first, last := slices.Index(origins, move.Part), m.Part
	for last+1 < len(origins) && origins[last+1] == move.Part {
		last++
	}
	left := m.To.Parts
	if first < last {
		after, err := engine.After(components[first:last+1], engine.Move{Part: m.Part - first, To: m.To})
		if err != nil {
			return nil
		}
		left, move.Copies = nil, nil
		for _, c := range after {
			left = append(left, c.Part)
		}
	}
	for _, p := range left {
		move.To = append(move.To, position[move.Part].Game.state(components[m.Part].Game, p))
	}
	return move
}

// position returns the components of some parts, and the index of the part that each came from.
func (w *worker) position(ctx context.Context, parts []Part) (components []game.Component, origins []int, err error) {
	games := make([]*Game, len(parts))
	for i, p := range parts {
		games[i] = p.Game
	}
	loaded, err := w.load(ctx, games...)
	if err != nil {
		return nil, nil, err
	}
	for i, p := range parts {
		opened, err := p.open(ctx, loaded[i])
		if err != nil {
			return nil, nil, fmt.Errorf("part %d: %w", i, err)
		}
		components, origins = append(components, opened...), append(origins, slices.Repeat([]int{i}, len(opened))...)
	}
	return components, origins, nil
}

// own copies a number. Solvers keep and share numbers, and callers may change theirs.
func own(n *big.Int) *big.Int {
	if n == nil {
		return nil
	}
	return new(big.Int).Set(n)
}

func ownAll(numbers []*big.Int) []*big.Int {
	copies := make([]*big.Int, len(numbers))
	for i, n := range numbers {
		copies[i] = own(n)
	}
	return copies
}
