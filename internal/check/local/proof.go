package local

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule"
)

// A Proof is a law with what is known of its piece. It is a game.Form.
type Proof struct {
	*Law
	Play game.Play

	// Winner is set if no more is claimed of a sum than who wins it.
	Winner bool

	// Piece is the pattern of the law's piece, or nil. It is a pattern of PieceGame, which is
	// the piece's file or else the built-in game that it turns out to be.
	Piece     *game.Claim
	PieceGame game.Game

	// Step, unless it is empty, is what the piece of a Head makes of x and g, in Python.
	// It may leave out x = 0, and NoZero then says so.
	Step   string
	NoZero bool
}

// Kind implements game.Form.
func (p *Proof) Kind() string {
	if p.Law.Kind == Head {
		return "fold"
	}
	return "independent"
}

// Explain implements game.Form. It takes a solver, so a claim of this form has a story.
func (*Proof) Explain(context.Context, game.Of, game.Part) ([]string, error) { return nil, nil }

// Of returns what the proof gives.
func (p *Proof) Of() game.Of {
	if p.Winner {
		return game.Outcomes
	} else if p.Piece != nil {
		return p.Piece.Of
	}
	return game.Values
}

// Theorem names the argument.
func (p *Proof) Theorem() string {
	return [...]string{
		Members:   "the Sprague–Grundy theorem, as a move reads and replaces one member",
		Separator: "the Sprague–Grundy theorem, as no move reaches across the separator",
		Head:      "induction on the length, with a Nim heap in place of the rest",
	}[p.Law.Kind]
}

// Statement words the claim.
func (p *Proof) Statement() string {
	rows, name := "a row of any length", func(member int64) string { return fmt.Sprint(member) }
	if p.Letters {
		rows, name = "a string of any length", func(code int64) string { return shape.Text(string(rune(code))).Literal() }
	} else if p.Least > 0 || p.NoZero {
		rows += " that has no 0"
	}
	pieces, heap := "each member", "One member, as a heap,"
	switch p.Law.Kind {
	case Head:
		return "For " + rows + ", " + p.fold() + "."
	case Separator:
		pieces, heap = "each stretch between one "+name(p.Separator)+" and the next", "A run of "+name(p.Run)+", as a heap of its length,"
	}
	result := "the value is the XOR of their values"
	if p.Winner {
		result = "the player to move loses exactly when the XOR of their values is 0"
	}
	statement := "In " + rows + " " + pieces + " is a game by itself, so " + result + "."
	if p.Piece != nil {
		statement += " " + heap + " has this pattern: " + p.Piece.Statement
	}
	return statement
}

func (p *Proof) fold() string {
	first, way, step, end := 0, "last member to the first", p.Step, "the value is the final g"
	if p.Play == game.Misere {
		first = 1
	}
	if p.Mirrored {
		way = "first member to the last"
	}
	if p.Of() == game.Outcomes {
		end = "the player to move wins exactly when g ends as 1"
	}
	switch {
	case step != "":
		step = "(" + step + ")"
	case p.Piece == nil:
		step = "the value of x before a Nim heap that has the value g"
	default:
		step = fmt.Sprintf("what an automaton of %d states makes of x and g", p.Piece.Proof.(*induction.Proof).Set.States())
	}
	return fmt.Sprintf("start with g = %d and go from the %s: at each x, g becomes %s; %s", first, way, step, end)
}

// CheckStep decides whether Step gives what the piece's automaton does, for every x and g.
func (p *Proof) CheckStep(ctx context.Context, e *automaton.Engine) error {
	if _, err := syntax.ParseExpr(p.Step); err != nil || strings.ContainsAny(p.Step, "#'\"\r\n\\") {
		return game.BadInput("the step %s is not one expression on numbers", game.Quote(p.Step))
	}
	text := "def start(x, g):\n    return (" + p.Step + "), 0\ndef moves(x, g):\n    return []\n"
	file, err := rule.Load(ctx, rule.Source{Name: "step", Text: text}, rule.Config{})
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := file.Rule(2)
	if err != nil {
		return game.Refuted("%s", err.Error())
	}
	h, heap := expr.Variable(0), expr.Variable(1)
	g, where := heap, expr.Less.On(expr.Int(p.Least), h)
	if p.Play == game.Misere { // as in StandIn
		g = expr.Choose.On(expr.AtMost(heap, expr.Int(1)), expr.Sub.On(expr.Int(1), heap), heap)
	}
	if p.NoZero {
		where = expr.Less.On(expr.Int(1), h)
	}
	if p.Of() == game.Outcomes {
		where = expr.And.On(where, expr.AtMost(heap, expr.Int(1)))
	}
	result := r.Start[0].Substitute(func(i int) *expr.Expr { return []*expr.Expr{h.Plus(-1), g}[i] })
	return p.Piece.Proof.(*induction.Proof).Agrees(e, p.Of(), result, where)
}
