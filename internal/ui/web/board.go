package web

import (
	"cmp"
	"context"

	"github.com/grundy/grundy/internal/ask"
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
	Caption   string   `json:"caption,omitempty"` // what its numbers mean
	Options   []string `json:"options"`           // the first moves, as they are typed
	Truncated bool     `json:"options_truncated"`

	// A part is drawn as rows of stones, as a diagram, or not at all.
	Rows    []row         `json:"rows"`
	Legal   play.Gestures `json:"legal"`
	Diagram *game.Diagram `json:"diagram,omitempty"`
	Picks   [][]string    `json:"picks,omitempty"` // the spots of each legal move
	Hint    *hint         `json:"hint,omitempty"`
}

// A row is a heap, of which the last stones are shown.
type row struct {
	Heap  string `json:"heap"`
	Shown int    `json:"shown"`
}

// A hint is the best move, as stones or as spots.
type hint struct {
	play.Gestures
	Spots []string `json:"spots"`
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
	if err := b.draw(ctx, m); err != nil {
		return nil, err
	}
	switch {
	case m.Winner != "":
		b.Winner, b.Message = &m.Winner, m.Verdict()
	case j.Hint:
		advice, err := m.Best(ctx)
		if err != nil {
			return nil, err
		}
		if b.Message = m.Hint(advice); advice.Move.Part < len(b.Parts) {
			b.Parts[advice.Move.Part].Hint = hintOf(m.Position[advice.Move.Part], advice.Move.To)
		}
	default:
		b.Message = m.Example(ctx)
	}
	return b, nil
}

func hintOf(c game.Component, to game.Option) *hint {
	h := &hint{Gestures: play.GesturesOf(c, []game.Option{to}), Spots: []string{}}
	if board, ok := c.Game.(game.Board); ok {
		h.Spots = board.Picks(c.Part, to)
	}
	return h
}

func (b *board) draw(ctx context.Context, m play.Match) error {
	const mostParts, mostOptions = 40, 24
	b.Parts, b.Hidden = []pile{}, max(0, len(m.Position)-mostParts)
	for i, c := range m.Position[:len(m.Position)-b.Hidden] {
		options, more, err := engine.FirstOptions(ctx, c, mostOptions)
		if err != nil {
			return err
		}
		p := pile{Game: ask.GameText(c.Game), Position: notation.Text(c), Rows: []row{}, Options: []string{}, Truncated: more}
		if p.Caption, err = play.Caption(ctx, c); err != nil {
			return err
		}
		if p.Legal, err = play.LegalGestures(ctx, c); err != nil {
			return err
		}
		for _, n := range play.Heaps(c) {
			p.Rows = append(p.Rows, row{n.String(), play.Shown(n)})
		}
		if board, ok := c.Game.(game.Board); ok {
			if p.Diagram = board.Diagram(c.Part); p.Diagram != nil {
				p.Picks = play.LegalPicks(board, c.Part, p.Diagram)
			}
		}
		for _, o := range options {
			p.Options = append(p.Options, m.Type(engine.Move{Part: i, To: o}))
		}
		b.Parts = append(b.Parts, p)
	}
	return nil
}
