package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
)

// An Answer is the result of solve.
type Answer struct {
	Winner string  `json:"winner"`
	Value  *string `json:"value"`
	Basis  string  `json:"basis"`
	Parts  []Part  `json:"parts"`
	Move   *Move   `json:"move"`
	*AllMoves
	*BestPlay
	Endless
	Note string `json:"note,omitempty"` // why winning moves are missing, or the value

	answer   *engine.Answer
	decimals decimals
}

// AllMoves is what --all-moves adds.
type AllMoves struct {
	Moves     []Move `json:"moves"`
	Truncated bool   `json:"truncated"`

	lines []string // the moves for a person
}

// BestPlay is what --length adds.
type BestPlay struct {
	Length *string `json:"length"` // null for a draw
}

// A Part is one part of a position.
type Part struct {
	Game     string  `json:"game"`
	Position string  `json:"position"`
	Value    *string `json:"value"`
}

// A Move replaces part number Part, counted from 0.
type Move struct {
	Part   int      `json:"part"`
	From   string   `json:"from"`
	To     []string `json:"to"`
	Copies *string  `json:"copies,omitempty"`
	At     []string `json:"at,omitempty"` // the cells or vertices that make a move on a board
}

// Solve answers a position with one winning move or, if allMoves is positive,
// with all of them up to that many.
func Solve(ctx context.Context, e *engine.Engine, position []game.Component, allMoves int) (*Answer, error) {
	var a *engine.Answer
	endless, err := watchingCircles(ctx, e, position, func(e *engine.Engine) (_ *engine.Answer, err error) {
		// One move more than is shown tells whether the list is cut.
		a, err = e.Solve(ctx, position, engine.Question{Want: game.WantBest, Moves: allMoves + 1})
		return a, err
	})
	if err != nil {
		return nil, err
	}
	r := NewAnswer(a, e.Env().Advice)
	r.Endless = endless
	if allMoves > 0 {
		err = r.addMoves(ctx, allMoves, e.Env().Advice)
	}
	return r, err
}

// addMoves lists at most so many moves. Long numbers are slow to write out, so the
// deadline may cut the list too.
func (r *Answer) addMoves(ctx context.Context, most int, advice game.Advice) error {
	const mostLate = 1 << 18 // bytes that are written after the deadline
	a, late := r.answer, 0
	r.AllMoves = &AllMoves{Moves: []Move{}}
	for _, m := range a.Moves[:min(len(a.Moves), most)] {
		if late > mostLate {
			if a.Unfinished = context.Cause(ctx); !errors.Is(a.Unfinished, game.ErrOutOfReach) {
				return a.Unfinished
			}
			break
		}
		r.Moves = append(r.Moves, r.decimals.move(a.Position, m, r.Parts[m.Part].Position))
		if r.lines = append(r.lines, MoveText(a.Position, m, r.decimals.of)+leftText(a.Position[m.Part], m.To)); ctx.Err() != nil {
			late += len(r.lines[len(r.lines)-1])
		}
	}
	if r.Truncated = len(a.Moves) > most || a.Unfinished != nil; a.Unfinished != nil {
		r.Note = advice.On(a.Unfinished).Error()
	}
	return nil
}

// AddLength adds the number of moves under best play.
func (r *Answer) AddLength(ctx context.Context, e *engine.Engine) error {
	length, err := e.Length(ctx, r.answer.Position, r.answer.Play)
	r.BestPlay = &BestPlay{Decimal(length)}
	return err
}

// NewAnswer reports an answer with its first move.
func NewAnswer(a *engine.Answer, advice game.Advice) *Answer {
	d := decimals{}
	r := &Answer{Winner: a.Outcome.Winner(), Value: d.orNull(a.Value), Basis: a.Basis.String(), Parts: []Part{}, answer: a, decimals: d}
	for i, c := range a.Position {
		r.Parts = append(r.Parts, Part{c.Game.Info().Name, notation.Format(c, d.of), d.orNull(partValue(a, i))})
	}
	if len(a.Moves) > 0 {
		r.Move = new(d.move(a.Position, a.Moves[0], r.Parts[a.Moves[0].Part].Position))
	} else if a.Unfinished != nil {
		r.Note = advice.On(a.Unfinished).Error()
	}
	if r.Note == "" && a.Unvalued != nil {
		r.Note = "no value is given: " + advice.On(a.Unvalued).Error()
	}
	return r
}

func partValue(a *engine.Answer, i int) *big.Int {
	if a.Parts[i] == nil {
		return nil
	}
	return a.Parts[i].Value
}

// NewMove reports a move from a position.
func NewMove(position []game.Component, m engine.Move) Move {
	return newMove(position, m, notation.Text(position[m.Part]))
}

// newMove is given the part's text, because a long number is slow to convert.
func newMove(position []game.Component, m engine.Move, from string) Move {
	return decimals{}.move(position, m, from)
}

func (d decimals) move(position []game.Component, m engine.Move, from string) Move {
	return Move{m.Part, from, optionParts(position[m.Part].Game, m.To, d.of), Decimal(m.To.Copies), picks(position[m.Part], m.To)}
}

func optionParts(g game.Game, o game.Option, format func(*big.Int) string) []string {
	texts := make([]string, len(o.Parts))
	for i, p := range o.Parts {
		texts[i] = notation.Format(game.Component{Game: g, Part: p}, format)
	}
	return texts
}

// Text implements Result.
func (r *Answer) Text() string {
	var f Fields
	a := r.answer
	f.Add("winner", "%s", winnerText(a))
	if a.Value != nil {
		f.Add("value", "%s%s", *r.Value, xorText(a, " = "))
	}
	label, lines := "move", []string(nil)
	if r.AllMoves != nil {
		label, lines = "moves", r.lines
	} else if len(a.Moves) > 0 {
		m := a.Moves[0]
		lines = []string{MoveText(a.Position, m, r.decimals.of) + leftText(a.Position[m.Part], m.To)}
	}
	for _, line := range lines {
		f.Add(label, "%s", line)
		label = ""
	}
	switch {
	case r.Note != "" && a.Unfinished == nil || r.Note != "" && r.AllMoves == nil && len(lines) > 0:
		f.Add("note", "%s", r.Note)
	case r.Note != "":
		f.Add(label, "out of reach: %s", r.Note)
	case r.AllMoves != nil && r.Truncated:
		f.Add(label, "and more; raise --max-moves to see them")
	}
	label = "board"
	for _, line := range moveDrawing(a) {
		f.Add(label, "%s", line)
		label = ""
	}
	if r.BestPlay != nil {
		f.Add("length", "%s", *cmp.Or(r.Length, new("none, because best play never ends")))
	}
	r.addTo(&f)
	f.Add("basis", "%s", BasisText(a.Basis))
	if len(a.Position) > 0 {
		f.Add("game", "%s", positionText(a.Position))
	}
	return f.String()
}

func winnerText(a *engine.Answer) string {
	text := [...]string{
		game.Win:  "A (the player to move)",
		game.Lose: "B (the player to move loses)",
		game.Draw: "draw (neither player can force a win)",
	}[a.Outcome]
	if a.Play == game.Misere {
		text += ", under misère play"
	}
	return text
}

// BasisText names a basis, and warns of a conjecture.
func BasisText(b game.Basis) string {
	if b == game.Conjectured {
		return "conjectured (a pattern fits the table, and has no proof)"
	}
	return b.String()
}

// xorText returns a prefix and the XOR of the parts' values, or "" for one part.
func xorText(a *engine.Answer, prefix string) string {
	values := make([]*big.Int, len(a.Parts))
	for i := range values {
		values[i] = partValue(a, i)
	}
	if len(values) < 2 || slices.Contains(values, nil) {
		return ""
	}
	return prefix + strings.Join(phrase.Cut(values, 12, game.Brief, "… (# more)"), " XOR ")
}

// MoveText says a move as a person would: "10 → 7 (take 3) in part 2".
func MoveText(position []game.Component, m engine.Move, format func(*big.Int) string) string {
	text := boardMove(position[m.Part], m.To)
	if text == "" {
		text = changeText(position[m.Part], m.To, format)
	}
	if len(position) > 1 {
		text += fmt.Sprintf(" in part %d", m.Part+1)
	}
	return text
}

func changeText(c game.Component, o game.Option, format func(*big.Int) string) string {
	to := strings.Join(optionParts(c.Game, o, format), " + ")
	if to == "" {
		to = "nothing"
	} else if o.Copies != nil {
		to = format(o.Copies) + " copies of " + to
	}
	text := notation.Format(c, format) + " → " + to
	if taken := Taken(c, o); taken != nil {
		text += " (take " + format(taken) + ")"
	}
	return text
}

// Taken returns how many stones a move takes, or nil if it is not a take.
func Taken(c game.Component, to game.Option) *big.Int {
	if !c.Game.Info().Takes || to.Copies != nil {
		return nil
	}
	taken := new(big.Int).Set(c.Part[0])
	for _, p := range to.Parts {
		taken.Sub(taken, p[0])
	}
	if taken.Sign() <= 0 {
		return nil
	}
	return taken
}
