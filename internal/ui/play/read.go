package play

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
)

// Read returns the legal move that a person's words stand for. Otherwise its
// error is ErrIllegal, and says what is wrong and what could be typed.
func (m Match) Read(ctx context.Context, text string) (engine.Move, error) {
	moves, why := m.pickedMoves(text)
	others, err := m.writtenMoves(ctx, text)
	switch {
	case err != nil && !errors.Is(err, ErrIllegal):
		return engine.Move{}, err
	case err != nil && len(moves) == 0 && why != "":
		return engine.Move{}, refuse("That is no move: %s. %s", why, m.Example(ctx))
	case err != nil && len(moves) == 0:
		return engine.Move{}, err
	}
	for _, other := range others {
		if !slices.ContainsFunc(moves, func(move engine.Move) bool { return move.Part == other.Part && move.To.Key() == other.To.Key() }) {
			moves = append(moves, other)
		}
	}
	if len(moves) > 1 {
		return engine.Move{}, refuse("That could be %s. Type the one that you mean.", m.list(moves))
	}
	return moves[0], nil
}

// writtenMoves returns the legal moves that a text may be by what they take or leave,
// of which there is at least one.
func (m Match) writtenMoves(ctx context.Context, text string) ([]engine.Move, error) {
	moves, err := m.shapedMoves(ctx, text)
	switch {
	case err != nil || len(moves) > 0:
		return moves, err
	case m.shaped():
		return nil, m.whyNot(ctx, wish{}, m.allParts())
	}
	return m.wishedMoves(ctx, text)
}

// wishedMoves returns the legal moves in numbers that a text may be, of which there is at least one.
func (m Match) wishedMoves(ctx context.Context, text string) (moves []engine.Move, err error) {
	w, err := readWish(text)
	if err != nil {
		return nil, refuse("%v. %s", err, m.Example(ctx))
	}
	parts, err := m.partsFor(ctx, &w)
	if err != nil {
		return nil, err
	}
	for _, i := range parts {
		if c := m.Position[i]; game.Sized(c.Game, c.Part) {
			options, err := w.matches(ctx, c)
			if err != nil {
				return nil, err
			}
			for _, o := range options {
				moves = append(moves, engine.Move{Part: i, To: o})
			}
		}
	}
	if len(moves) == 0 {
		return nil, m.whyNot(ctx, w, parts)
	}
	return moves, nil
}

// partsFor returns the parts that a wish may speak of, with equal parts once.
func (m Match) partsFor(ctx context.Context, w *wish) ([]int, error) {
	if w.part == nil && w.source != nil && (len(m.Position) > 1 || len(Heaps(m.Position[0])) < 2) {
		w.part, w.source = w.source, nil
	}
	if w.part != nil && (w.part.Sign() == 0 || w.part.Cmp(big.NewInt(int64(len(m.Position)))) > 0) {
		return nil, refuse("There is no part %s: a part goes by its place, from 1 to %d, and not by its size. %s",
			game.Brief(w.part), len(m.Position), m.Example(ctx))
	}
	type key struct {
		game game.Game
		part string
	}
	var parts []int
	seen := map[key]bool{}
	for i, c := range m.Position {
		k := key{c.Game, c.Part.String()}
		if !seen[k] && (w.part == nil || w.part.Int64() == int64(i+1)) && w.startsAt(c) {
			parts, seen[k] = append(parts, i), true
		}
	}
	if len(parts) == 0 && w.part != nil {
		return nil, refuse("Part %s is not %s.", w.part, w.before.Brief())
	} else if len(parts) == 0 {
		return nil, refuse("No part is %s. %s", w.before.Brief(), m.Example(ctx))
	}
	return parts, nil
}

// whyNot explains that no legal move fits a wish.
func (m Match) whyNot(ctx context.Context, w wish, parts []int) error {
	text := "The rules do not allow that."
	if c := m.Position[parts[0]]; len(parts) == 1 {
		info := c.Game.Info()
		if w.bare && info.Takes && len(w.result) == 1 {
			w.take, _ = game.ParseNumber(w.result[0]) // nil if it is not one number
		}
		switch heaps := Heaps(c); {
		case w.take != nil && len(heaps) == 1 && w.take.Cmp(heaps[0]) > 0:
			text = fmt.Sprintf("You cannot take %s from a heap of %s.", game.Brief(w.take), game.Brief(heaps[0]))
		case w.take != nil:
			text = fmt.Sprintf("The rules do not let you take %s from %s. %s", game.Brief(w.take), notation.Format(c, game.Brief), info.Rules)
		default:
			text += " " + info.Rules
		}
	} else if !slices.ContainsFunc(parts, func(i int) bool { return m.Position[i].Game != c.Game }) {
		if w.take != nil {
			text = fmt.Sprintf("No part lets you take %s.", game.Brief(w.take))
		}
		text += " " + c.Game.Info().Rules
	}
	moves, err := m.firstMoves(ctx, parts, mostListed+1)
	if err != nil {
		return err
	} else if len(moves) == 0 {
		return refuse("That part has no moves left. %s", m.Example(ctx))
	}
	return refuse("%s You can play %s.", strings.TrimSpace(text), m.list(moves))
}

// mostListed is the most moves that a message names.
const mostListed = 4

func (m Match) list(moves []engine.Move) string {
	return phrase.List(phrase.Cut(moves, mostListed, func(move engine.Move) string { return `"` + m.Say(move) + `"` }, "another"), "or")
}

// firstMoves returns at most so many moves of the given parts.
func (m Match) firstMoves(ctx context.Context, parts []int, most int) (moves []engine.Move, err error) {
	for _, i := range parts {
		if len(moves) == most {
			break
		}
		options, _, err := engine.FirstOptions(ctx, m.Position[i], most-len(moves))
		if err != nil {
			return nil, err
		}
		for _, o := range options {
			moves = append(moves, engine.Move{Part: i, To: o})
		}
	}
	return moves, nil
}

func (m Match) allParts() []int {
	parts := make([]int, len(m.Position))
	for i := range parts {
		parts[i] = i
	}
	return parts
}

// Example shows how a move is typed, with one that is legal now.
func (m Match) Example(ctx context.Context) string {
	moves, err := m.firstMoves(ctx, m.allParts(), 1)
	if err != nil || len(moves) == 0 {
		return `Type a move such as "take 2" or "leave 5".`
	}
	move := moves[0]
	c := m.Position[move.Part]
	from, in := "", ""
	if len(m.Position) > 1 {
		from, in = fmt.Sprint(" from heap ", move.Part+1), fmt.Sprint(" in part ", move.Part+1)
	}
	if _, isBoard := c.Game.(game.Board); isBoard {
		return fmt.Sprintf(`Type a move such as "%s".`, m.Say(move))
	} else if taken := ask.Taken(c, move.To); taken != nil && len(move.To.Parts) == 1 {
		return fmt.Sprintf(`Type a move such as "take %s%s" or "%s -> %s".`, game.Brief(taken), from, game.Brief(c.Part[0]), game.Brief(move.To.Parts[0][0]))
	}
	left := move.To.Brief()
	if !game.Sized(c.Game, c.Part) {
		_, left, _ = strings.Cut(ask.MoveText(m.Position[move.Part:move.Part+1], engine.Move{To: move.To}, game.Brief), " → ")
	}
	return fmt.Sprintf(`Type what your move leaves, such as "leave %s%s".`, left, in)
}
