package rule

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/phrase"
	"github.com/grundy/grundy/internal/python"
)

// ask puts one of main's questions to the host.
func (a *asker) ask(kind Kind, position, keywords python.Value) (python.Value, error) {
	if err := a.checkConstants(); err != nil {
		return python.None(), err
	}
	a.pause()
	ctx := a.Timed(a.ctx)
	if q := a.unloaded(kind, position, keywords); q != nil {
		if reply, answered := a.Foresee(ctx, q); answered {
			return a.valueOf(q, reply)
		}
	}
	under, err := a.gameUnder(ctx, keywords)
	if err != nil {
		return python.None(), during(kind, err)
	}
	a.last = under
	q := &Question{Kind: kind, Game: under.game, Params: under.params, Line: a.thread.Pos().Line}
	if q.Parts, err = a.partsOf(q.Game, position); err != nil {
		return python.None(), during(kind, err)
	}
	var answer python.Value
	reply, err := a.Answer(ctx, q)
	if err == nil {
		answer, err = a.valueOf(q, reply)
	}
	if a.pause(); err != nil {
		return python.None(), during(q, err)
	}
	return answer, nil
}

// during names the question in an error, unless main's own thread has met a limit, and so has its place.
func during(question fmt.Stringer, err error) error {
	if _, own := err.(*python.Error); own { //nolint:errorlint // one that is wrapped is a rule's
		return err
	}
	return fmt.Errorf("in %s: %w", question, err)
}

// String returns the question for a message.
func (q *Question) String() string {
	const most = 6
	parts := phrase.Cut(q.Parts, most, func(given Given) string {
		text := argumentText(given.Part)
		if len(given.Part) > 1 {
			text = "(" + text + ")"
		}
		if given.Copies != nil {
			return "copies(" + game.Brief(given.Copies) + ", " + text + ")"
		}
		return text
	}, "… # more")
	text := strings.Join(parts, ", ")
	if len(parts) != 1 {
		text = "parts(" + text + ")"
	}
	for _, p := range q.Params {
		if text += ", " + p.Name + "="; p.Plain && p.Value.IsNumber() {
			text += game.Brief(p.Value.Number())
		} else {
			text += "…"
		}
	}
	return q.Kind.String() + "(" + text + ")"
}

func (a *asker) partsOf(g *Game, position python.Value) (parts []Given, err error) {
	const bytesForOne, often = 400, 1 << 16 // with all that the engine makes of it
	a.foldsTruth = g.foldsTruth
	var key []int64
	words := 0
	err = g.tags.eachPiece(a.thread, piece{value: position}, 0, func(p piece) error {
		to := g.given()
		if p.isState {
			to = &g.moves
		}
		if key, err = a.appendKey(key[:0], p.value, to); errors.Is(err, errNegative) {
			return game.BadInput("%s is no position, because it has a negative number", p.value)
		} else if fault, ok := errors.AsType[*python.Error](err); ok && fault.Err == nil {
			return game.BadInput("%s is no position: %s", p.value, fault.Reason())
		} else if err != nil {
			return err
		}
		if words += len(key); len(parts)%often == often-1 || len(key) > often {
			if err := a.thread.Room(int64(bytesForOne*len(parts) + 64*words)); err != nil {
				return err
			}
		}
		parts = append(parts, Given{search.PartOf(key), p.isState, p.copies})
		return nil
	})
	if errors.Is(err, errNegative) {
		err = game.BadInput("the number of copies is negative")
	}
	return parts, err
}

// valueOf returns a reply as main gets it.
func (a *asker) valueOf(q *Question, reply Reply) (python.Value, error) {
	switch {
	case q.Kind == Outcome:
		return python.Text(reply.Outcome.String()), nil
	case q.Kind == WinningMoves:
		return a.movesOf(q.Game, reply.Moves)
	case reply.Outcome == game.Draw:
		return python.None(), game.BadInput(`the position is a draw; call outcome, which gives "win", "lose" or "draw"`)
	case q.Kind == Wins:
		return python.Bool(reply.Outcome == game.Win), nil
	}
	return python.Big(new(big.Int).Set(reply.Number)), nil
}

func (a *asker) movesOf(g *Game, moves []Move) (_ python.Value, err error) {
	pairs := make([]python.Value, len(moves))
	for i, m := range moves {
		states := make([]python.Value, len(m.To.Parts))
		for j, p := range m.To.Parts {
			if states[j], err = valueOf(a.thread, g.Shape(p)); err != nil {
				return python.None(), err
			}
		}
		if copies := m.To.Copies; copies != nil && len(states) > 0 {
			if !nat.AtMost(copies, int64(game.MostParts/len(states))) {
				return python.None(), game.OutOfReach("%s are too many parts to list", m.To.Brief())
			}
			states = slices.Repeat(states, int(copies.Int64()))
		}
		if err := a.thread.Room(16 * int64(len(states))); err != nil {
			return python.None(), err
		}
		pairs[i] = a.thread.Tuple(python.Int(int64(m.Part)), a.thread.List(states...))
	}
	return a.thread.List(pairs...), nil
}
