package rule

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/phrase"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/syntax"
)

// An Error is a fault at some place in a rule file.
type Error struct {
	File    string
	Line    int    // from 1; 0 if it is not known
	Column  int    // likewise
	Call    string // what was being evaluated, such as "moves(3,5)"; "" at the top level
	Message string
	Err     error // its kind and its cause; nil for plain bad input
}

func (e *Error) Error() string {
	text := e.File
	if e.Line > 0 {
		text += ":" + strconv.Itoa(e.Line)
	}
	if e.Column > 0 {
		text += ":" + strconv.Itoa(e.Column)
	}
	if e.Call != "" {
		text += ": in " + e.Call
	}
	return text + ": " + e.Message
}

func (e *Error) Unwrap() error { return cmp.Or(e.Err, game.ErrBadInput) }

// fault returns an error of the parser's or of a thread's as an *Error.
func (p *program) fault(err error, call string) *Error {
	const longest = 600
	e := &Error{File: p.source.Name, Call: call, Message: err.Error(), Err: err}
	if fault, ok := errors.AsType[*python.Error](err); ok {
		e.Line, e.Column, e.Message, e.Err = fault.Line, fault.Col, fault.Reason(), fault.Err
		if errors.Is(err, python.ErrLimit) {
			e.Err = game.ErrOutOfReach
		}
	} else if fault, ok := errors.AsType[*syntax.Error](err); ok {
		e.Line, e.Column, e.Message, e.Err = fault.Line, fault.Col, strings.TrimSuffix(fault.Msg+"; "+fault.Hint, "; "), nil
	}
	if len(e.Message) > longest && e.Err == nil {
		e.Message = strings.ToValidUTF8(e.Message[:longest], "") + "…"
	}
	e.Message = phrase.Printable(e.Message, "")
	return e
}

// explain returns the error of a call in progress, with its place and its position.
func (g *Game) explain(err error, e *entry, key []int64) error {
	if errors.Is(err, errNegative) {
		return err
	}
	// A limit that the call shares with others is laid at its door only if it has taken long.
	if stop, ok := errors.AsType[*python.Error](err); ok && stop.Err != nil && errors.Is(stop.Err, g.call.stopped) && g.call.spent < game.Instant {
		return stop.Err
	}
	p := search.PartOf(key)
	fault := g.fault(err, e.name+"("+argumentText(p)+")")
	if wrong, ok := errors.AsType[wrongResult](err); ok && e.syntax.Generator {
		fault.Line, fault.Column = cmp.Or(wrong.line, e.syntax.Line), 0
	} else if ok || fault.Line == 0 {
		fault.Line, fault.Column = g.returnLine(e, key), 0
	} else if raised, ok := errors.AsType[*python.Error](err); ok && raised.Hint == "" && (raised.Class == "TypeError" || raised.Class == "AttributeError") {
		fault.Message += g.mistypedHint(raised.Msg, e, p)
	}
	return fault
}

func argumentText(p game.Part) string {
	if text := p.Brief(); !p.Packed() || text != shape.Of(p).Text {
		return text
	}
	return shape.Of(p).Literal()
}

// mistypedHint guesses how a function came by a part of a type that it cannot take.
func (g *Game) mistypedHint(message string, e *entry, p game.Part) string {
	aNumber := len(p) == 1 && !p.Packed() && strings.Contains(message, "'int'")
	aTuple := (len(p) > 1 || p.Packed() && shape.Of(p).Kind == shape.Tuple) && strings.Contains(message, "tuple")
	switch {
	case !e.whole:
	case g.asker != nil && aTuple:
		return "; a list is one part, which arrives as a tuple: write parts(*heaps) for several"
	case g.asker != nil:
	case aNumber:
		return "; if its positions are not numbers, write one as \"'0110'\", 3,5 or '{1, 2}'. " +
			"solve, explain, batch, play and pattern --like take those, but table, count and plot need numbers"
	case aTuple && p.Packed():
		return "; a list arrives as a tuple, and a set is written in braces"
	case aTuple:
		return "; numbers that commas join are one tuple: put spaces between heaps, and write a split as parts(a, b)"
	case p.Packed() && shape.Of(p).Kind == shape.String && strings.Contains(message, "str"):
		return "; a word that is no number is a string"
	}
	return ""
}

// returnLine finds the line that gave a function's result. A call does not keep that, so it is
// made once more, in a copy of the file in which each return says where it is.
func (g *Game) returnLine(e *entry, key []int64) int {
	line := e.syntax.Line
	const note = "<return>"
	p, err := compile(g.source, Config{Budget: g.config.Budget}, func(file *syntax.File, host map[string]python.Value) {
		host[note] = python.Func("note(result)", func(t *python.Thread, args []python.Value) (python.Value, error) {
			line = t.Pos().Line
			return args[0], nil
		})
		noteReturns(file, e.syntax.Pos, note)
	})
	if err != nil {
		return line
	}
	defer p.close()
	ctx, end := game.WithSteps(context.Background(), 2*game.Second)
	defer end()
	if module, _, err := p.runTop(ctx, p.worker, g.params); err == nil {
		again, c := *e, coder{thread: p.thread}
		again.value, _ = module.Global(e.name)
		arguments, _ := c.arguments(key, e)
		p.enter(p.budgetOf(ctx, unlimited))
		line = e.syntax.Line
		_, _ = p.thread.Call(again.value, arguments...) // the last return to run is the outermost
	}
	return line
}

// noteReturns passes the result of each return, in the function at a place, through a global function.
func noteReturns(file *syntax.File, function syntax.Pos, global string) {
	file.Globals[global] = &syntax.Binding{Name: global}
	inside := func(n syntax.Node) bool {
		if r, ok := n.(*syntax.Return); ok {
			callee := &syntax.Name{Pos: r.Pos, ID: global, Binding: file.Globals[global]}
			r.X = &syntax.Call{Pos: r.Pos, Fn: callee, Args: []syntax.Expr{cmp.Or[syntax.Expr](r.X, &syntax.None{Pos: r.Pos})}}
		}
		_, nested := n.(*syntax.Function)
		return !nested
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		if fn, ok := n.(*syntax.Function); ok && fn.Pos == function {
			for _, s := range fn.Body {
				syntax.Walk(s, inside)
			}
		}
		return true
	})
}
