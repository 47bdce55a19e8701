package play

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/mitchellh/go-wordwrap"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// A Terminal plays a match with a person who types.
type Terminal struct {
	In      io.Reader
	Out     io.Writer
	Timeout time.Duration // for one move; 0 is none
	Width   int           // of the screen, at which sentences are wrapped; 0 is endless
	Echo    bool          // repeat what is read, because nobody sees it typed
}

// A Record is the result of play: the moves that stand, and the winner.
type Record struct {
	Moves  []Turn  `json:"moves"`
	Winner *Player `json:"winner"` // null if the game was left unfinished
}

// A Turn is a move that was made.
type Turn struct {
	By Player `json:"by"`
	ask.Move
	Text string `json:"text"` // as it can be typed
}

// Turn reports a move of this match.
func (m Match) Turn(move engine.Move) Turn {
	return Turn{m.ToMove, ask.NewMove(m.Position, move), m.Type(move)}
}

// A session is a match in a terminal.
type session struct {
	Terminal
	lines  *bufio.Scanner
	match  Match
	past   []Match // before each of the turns
	turns  []Turn
	warned bool // that the engine plays by a conjecture
}

var errLeft = errors.New("the game was left")

// Run plays until the game is over, the person quits or the input ends.
func (t Terminal) Run(ctx context.Context, m Match) (Record, error) {
	s := &session{Terminal: t, lines: bufio.NewScanner(t.In), match: m, turns: []Turn{}}
	s.lines.Buffer(nil, 8*game.MaxDigits)
	s.lines.Split(scanLines)
	err := s.timed(ctx, s.greet)
	for err == nil && s.match.Winner == "" {
		if s.match.ToMove == Engine {
			err = s.timed(ctx, s.reply)
		} else {
			err = s.ask(ctx)
		}
	}
	record := Record{Moves: s.turns}
	if errors.Is(err, errLeft) {
		return record, s.say("The game is left unfinished.")
	} else if err != nil {
		return record, err
	}
	record.Winner = &s.match.Winner
	return record, s.say("%s", s.match.Verdict())
}

// scanLines also ends a line at a carriage return alone.
func scanLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (s *session) timed(ctx context.Context, step func(context.Context) error) error {
	ctx, cancel := engine.WithTimeout(ctx, s.Timeout)
	defer cancel()
	return step(ctx)
}

func (s *session) say(format string, args ...any) error {
	text := fmt.Sprintf(format, args...)
	if s.Width > 0 {
		text = wordwrap.WrapString(text, uint(s.Width))
	}
	_, err := fmt.Fprintln(s.Out, text)
	return err
}

// draw shows the position. The stones are not wrapped, which would break their fives.
func (s *session) draw(ctx context.Context) error {
	if _, err := fmt.Fprintln(s.Out, drawing(s.match.Position)); err != nil {
		return err
	}
	for _, c := range s.match.Position {
		if caption, err := Caption(ctx, c); err != nil {
			return err
		} else if caption != "" {
			return s.say("%s", caption) // one is enough to read the others by
		}
	}
	return nil
}

func (s *session) greet(ctx context.Context) error {
	if err := s.say("%s\n%s Or type hint, moves, undo or quit.", strings.Join(s.match.Rules(), "\n"), s.match.Example(ctx)); err != nil {
		return err
	}
	return s.draw(ctx)
}

func (s *session) reply(ctx context.Context) error {
	advice, err := s.match.Best(ctx)
	if err != nil {
		return err
	}
	note := ""
	if advice.Basis == game.Conjectured && !s.warned {
		note, s.warned = "\nIts play is "+ask.BasisText(advice.Basis), true
	}
	if err := s.say("The engine plays %s.%s", s.match.Say(advice.Move), note); err != nil {
		return err
	}
	if err := s.make(ctx, advice.Move); err != nil {
		return err
	}
	return s.draw(ctx)
}

func (s *session) make(ctx context.Context, move engine.Move) error {
	next, err := s.match.After(ctx, move)
	if err == nil {
		s.past, s.turns, s.match = append(s.past, s.match), append(s.turns, s.match.Turn(move)), next
	}
	return err
}

// ask obeys one line. What is illegal or out of reach is said, and changes nothing.
func (s *session) ask(ctx context.Context) error {
	if _, err := io.WriteString(s.Out, "Your move: "); err != nil {
		return err
	}
	more := s.lines.Scan()
	line := strings.TrimSpace(s.lines.Text())
	if s.Echo || !more {
		fmt.Fprintln(s.Out, line)
	}
	if err := s.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return game.BadInput("the line is too long to be a move")
	} else if err != nil {
		return err
	} else if !more {
		return errLeft
	}
	err := s.timed(ctx, func(ctx context.Context) error { return s.obey(ctx, line) })
	if errors.Is(err, ErrIllegal) {
		return s.say("%v", err)
	} else if errors.Is(err, game.ErrOutOfReach) {
		return s.say("That is out of reach: %v.", s.match.engine.Env().Advice.On(err))
	}
	return err
}

func (s *session) obey(ctx context.Context, line string) error {
	switch strings.ToLower(line) {
	case "":
		return nil
	case "quit", "q", "exit":
		return errLeft
	case "help", "?":
		return s.greet(ctx)
	case "undo":
		return s.undo(ctx)
	case "moves":
		return s.listMoves(ctx)
	case "hint":
		advice, err := s.match.Best(ctx)
		if err != nil {
			return err
		}
		return s.say("%s", s.match.Hint(advice))
	}
	move, err := s.match.Read(ctx, line)
	if err != nil {
		return err
	}
	text := s.match.Say(move)
	if err := s.make(ctx, move); err != nil {
		return err
	}
	return s.say("You play %s.", text)
}

// undo takes back the engine's reply, and the person's move before it.
func (s *session) undo(ctx context.Context) error {
	last := len(s.past) - 2
	if last < 0 {
		return refuse("You have made no move to take back.")
	}
	s.match, s.past, s.turns = s.past[last], s.past[:last], s.turns[:last]
	if err := s.say("Your last move is taken back."); err != nil {
		return err
	}
	return s.draw(ctx)
}

func (s *session) listMoves(ctx context.Context) error {
	const most = 40
	moves, err := s.match.firstMoves(ctx, s.match.allParts(), most+1)
	if err != nil {
		return err
	}
	return s.say("  %s", strings.Join(phrase.Cut(moves, most, s.match.Say, "… and more"), "\n  "))
}
