package web

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/ui/play"
)

// A board is a game in progress: the record that the play command prints, and
// what it takes to draw the position.
type board struct {
	play.Record
	Basis   string   `json:"basis"` // of the engine's play
	Rules   []string `json:"rules"`
	Parts   []pile   `json:"parts"`
	Hidden  int      `json:"hidden_parts"`
	Message string   `json:"message"` // how the game ended, the hint, or how to type a move
}

// A pile is one part on the board.
type pile struct {
	Game      string   `json:"game"`
	Position  string   `json:"position"`
	Heaps     []string `json:"heaps"` // the numbers that can be drawn as stones
	Splits    bool     `json:"splits"`
	Options   []string `json:"options"` // the first moves, as they are typed
	Truncated bool     `json:"options_truncated"`
}

// playOn replays the moves of both players, and adds the engine's if it is to
// move. So the server keeps nothing, and a link can hold a whole game.
func playOn(ctx context.Context, j job) (any, error) {
	position, err := j.position(ctx)
	if err != nil {
		return nil, err
	}
	m, err := play.Start(ctx, j.engine, position, play.Player(cmp.Or(j.First, string(play.You))))
	if err != nil {
		return nil, err
	}
	b := &board{Record: play.Record{Moves: []play.Turn{}}, Rules: m.Rules(), Basis: m.Basis.String()}
	for i := 0; i < len(j.Moves) || m.Winner == "" && m.ToMove == play.Engine; i++ {
		var next play.Advice
		switch {
		case m.Winner != "":
			err = game.BadInput("the game is over before move %d", i+1)
		case i < len(j.Moves):
			next.Move, err = m.Read(ctx, j.Moves[i])
		default:
			next, err = m.Best(ctx)
		}
		if err != nil {
			return nil, err
		}
		b.Moves = append(b.Moves, m.Turn(next.Move))
		if m, err = m.After(ctx, next.Move); err != nil {
			return nil, err
		}
	}
	switch {
	case m.Winner != "":
		b.Winner, b.Message = &m.Winner, m.Verdict()
	case j.Hint:
		advice, err := m.Best(ctx)
		if err != nil {
			return nil, err
		}
		b.Message = m.Hint(advice)
	default:
		b.Message = m.Example(ctx)
	}
	return b, b.draw(ctx, m)
}

func (b *board) draw(ctx context.Context, m play.Match) error {
	const mostParts, mostOptions = 40, 24
	b.Parts, b.Hidden = []pile{}, max(0, len(m.Position)-mostParts)
	for i, c := range m.Position[:len(m.Position)-b.Hidden] {
		options, more, err := engine.FirstOptions(ctx, c, mostOptions)
		if err != nil {
			return err
		}
		p := pile{Game: c.Game.Info().Name, Position: notation.Text(c), Heaps: []string{}, Options: []string{}, Truncated: more}
		p.Splits = slices.ContainsFunc(options, func(o game.Option) bool { return len(o.Parts) > 1 })
		for _, n := range play.Heaps(c) {
			p.Heaps = append(p.Heaps, n.String())
		}
		for _, o := range options {
			p.Options = append(p.Options, m.Type(engine.Move{Part: i, To: o}))
		}
		b.Parts = append(b.Parts, p)
	}
	return nil
}
