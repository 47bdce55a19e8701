// Package play is a game between a person and the engine. The terminal and the
// web page share it: how a move is read, and how the engine replies.
package play

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// A Player is one of the two sides.
type Player string

// The players.
const (
	You    Player = "you"
	Engine Player = "engine"
)

func (p Player) other() Player {
	if p == You {
		return Engine
	}
	return You
}

// A Match is a game in progress. It is a value: a move gives a new Match, so an
// old one is all that it takes to undo.
type Match struct {
	Position []game.Component
	ToMove   Player
	Winner   Player     // "" until the game is over
	Basis    game.Basis // of the verdict on the first position

	engine *engine.Engine
	play   game.Play
}

// Start begins a match.
func Start(ctx context.Context, e *engine.Engine, position []game.Component, first Player) (Match, error) {
	if first != You && first != Engine {
		return Match{}, game.BadInput("%s cannot move first; expected you or engine", game.Quote(string(first)))
	}
	// Whatever the engine cannot play is refused now, not in the middle of the game.
	answer, err := e.Solve(ctx, position, engine.Question{Want: game.WantOutcome})
	if err != nil {
		return Match{}, err
	}
	return Match{Position: position, ToMove: first, Basis: answer.Basis, engine: e, play: answer.Play}.judged(ctx)
}

// After returns the match after a legal move.
func (m Match) After(ctx context.Context, move engine.Move) (Match, error) {
	position, err := engine.After(m.Position, move)
	if err != nil {
		return m, err
	}
	m.Position, m.ToMove = position, m.ToMove.other()
	return m.judged(ctx)
}

// judged names the winner if no move is left.
func (m Match) judged(ctx context.Context) (Match, error) {
	for _, c := range m.Position {
		if _, hasMove, err := engine.FirstOptions(ctx, c, 0); hasMove || err != nil {
			return m, err
		}
	}
	if m.Winner = m.ToMove.other(); m.play == game.Misere {
		m.Winner = m.ToMove
	}
	return m, nil
}

// Advice is the best move for the player to move.
type Advice struct {
	Move    engine.Move
	Outcome game.Outcome // of that player, under best play
	Basis   game.Basis
}

// Best returns a winning move if there is one, else a drawing move, else one
// that keeps the game going. It never guesses: a winning move that is out of
// reach is an error. The match must not be over.
func (m Match) Best(ctx context.Context) (Advice, error) {
	answer, err := m.engine.Solve(ctx, m.Position, engine.Question{Want: game.WantOutcome, Moves: 1})
	if err != nil {
		return Advice{}, err
	}
	advice := Advice{Outcome: answer.Outcome, Basis: answer.Basis}
	switch {
	case len(answer.Moves) > 0:
		advice.Move = answer.Moves[0] // where play can cycle, the first makes progress
	case answer.Unfinished != nil:
		err = answer.Unfinished
	case answer.Outcome == game.Win:
		err = game.OutOfReach("the position is won, but no winning move was found")
	default:
		advice.Move, err = m.keeping(ctx, answer.Outcome)
	}
	return advice, err
}

// keeping returns a move that keeps a draw, or any move from a loss. The first
// move of the largest part leaves the opponent the most chances to go wrong.
func (m Match) keeping(ctx context.Context, outcome game.Outcome) (engine.Move, error) {
	parts := m.allParts()
	slices.SortStableFunc(parts, func(i, j int) int { return m.Position[j].Part.Compare(m.Position[i].Part) })
	most := mostScanned
	if outcome == game.Lose {
		most = 1
	}
	for _, i := range parts {
		options, err := listOptions(ctx, m.Position[i], most)
		if err != nil {
			return engine.Move{}, err
		}
		for _, o := range options {
			move := engine.Move{Part: i, To: o}
			if outcome == game.Lose {
				return move, nil
			} else if draws, err := m.draws(ctx, move); draws || err != nil {
				return move, err
			}
		}
	}
	return engine.Move{}, game.OutOfReach("the position has too many moves to find one that keeps the draw")
}

func (m Match) draws(ctx context.Context, move engine.Move) (bool, error) {
	after, err := engine.After(m.Position, move)
	if err != nil {
		return false, err
	}
	answer, err := m.engine.Solve(ctx, after, engine.Question{Want: game.WantOutcome})
	return err == nil && answer.Outcome == game.Draw, err
}

// Say puts a move of this match into words.
func (m Match) Say(move engine.Move) string { return ask.MoveText(m.Position, move, game.Brief) }

// Type is Say with no number cut, so that Read takes it back.
func (m Match) Type(move engine.Move) string {
	return ask.MoveText(m.Position, move, (*big.Int).String)
}

// Hint puts advice into words.
func (m Match) Hint(a Advice) string {
	text := [...]string{
		game.Win:  "You can win: ",
		game.Draw: "You cannot force a win, but you can avoid losing: ",
		game.Lose: "Every move loses against best play. You might try ",
	}[a.Outcome] + m.Type(a.Move)
	if a.Basis == game.Conjectured {
		text += " [conjectured]"
	}
	return text
}

// Verdict says how a finished match ended.
func (m Match) Verdict() string {
	text := map[Player]string{You: "You have no move", Engine: "The engine has no move"}[m.ToMove]
	if m.play == game.Misere {
		text += ", and whoever moves last loses"
	}
	return text + map[Player]string{You: ". You win!", Engine: ". The engine wins."}[m.Winner]
}

// Rules returns a sentence for each game of the position, and one for its end.
func (m Match) Rules() []string {
	var lines []string
	for _, c := range m.Position {
		info := c.Game.Info()
		if line := ask.GameText(c.Game) + ": " + info.Rules; info.Rules != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if m.play == game.Misere {
		return append(lines, "Whoever moves last loses.")
	}
	return append(lines, "Whoever cannot move loses.")
}

// Heaps returns the numbers of a part that can be drawn as stones.
func Heaps(c game.Component) game.Part {
	switch info := c.Game.Info(); {
	case info.First != 0 || info.Cancels || len(c.Part) == 0 || !game.Sized(c.Game, c.Part):
		return nil // the place of a coin, or no numbers at all
	case info.Takes || info.Opening == 1:
		return c.Part[:1] // the rest is what play remembers
	}
	return c.Part
}

// mostScanned bounds the options of one part that are looked through.
const mostScanned = 1 << 16

// listOptions returns the first options of a part, with repeats. They are listed
// before they are used, because a game need not be re-entrant.
func listOptions(ctx context.Context, c game.Component, most int) (options []game.Option, err error) {
	const mostBits = 1 << 27
	bits := 0
	err = c.Game.Options(ctx, c.Part, func(o game.Option) bool {
		options = append(options, o)
		for _, p := range o.Parts {
			for _, n := range p {
				bits += 256 + n.BitLen()
			}
		}
		return len(options) < most && bits < mostBits && ctx.Err() == nil
	})
	if err == nil {
		err = context.Cause(ctx)
	}
	return options, err
}

// ErrIllegal marks the bad input of a move that the person can type again, as
// against a fault in the rules.
var ErrIllegal = errors.New("illegal move")

type illegal struct{ error }

func (e illegal) Unwrap() []error { return []error{ErrIllegal, e.error} }

func refuse(format string, args ...any) error { return illegal{game.BadInput(format, args...)} }
