package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule/clause"
)

// An Error is a fault of a rule file. It is bad input, or else out of reach.
type Error struct {
	File       string
	Line       int    // from 1; 0 if it is not known
	Column     int    // likewise
	Call       string // what was being evaluated, such as "moves(3,5)"; "" at the top level
	Message    string
	Hint       string // how Starlark differs from Python here, or ""
	OutOfReach bool
	Hungry     bool // more memory would bring it within reach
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
	if text += ": " + e.Message; e.Hint != "" {
		text += "; " + e.Hint
	}
	return text
}

func (e *Error) Unwrap() error {
	if e.Hungry {
		return game.MoreMemory.To(game.ErrOutOfReach)
	} else if e.OutOfReach {
		return game.ErrOutOfReach
	}
	return game.ErrBadInput
}

func syntaxError(source Source, err error) error {
	var parseError syntax.Error
	var nameErrors resolve.ErrorList
	if errors.As(err, &nameErrors) {
		parseError = syntax.Error{Pos: nameErrors[0].Pos, Msg: nameErrors[0].Msg}
	} else if !errors.As(err, &parseError) {
		parseError.Msg = err.Error()
	}
	e := &Error{File: source.Name, Line: int(parseError.Pos.Line), Column: int(parseError.Pos.Col), Message: parseError.Msg}
	code := ""
	if lines := strings.Split(source.plain(), "\n"); e.Line >= 1 && e.Line <= len(lines) {
		code, _, _ = strings.Cut(lines[e.Line-1], "#")
	}
	e.Hint = syntaxHint(e.Message, code)
	return e
}

func syntaxHint(message, code string) string {
	says := func(texts ...string) bool { return containsAny(message, texts...) }
	switch {
	case says("does not associate with"):
		return "comparisons do not chain: write a <= b and b <= c"
	case strings.Contains(code, "**"):
		return "there is no ** operator: write pow(a, b)"
	case says("want ':'") && strings.Contains(code, "{"):
		return "there is no set literal: write set([1, 2]), or just a list"
	case says("got for"):
		return "there are no generator expressions: put the loop in brackets, as in sum([x for x in xs])"
	case says("got import", "got from", "undefined: math", "undefined: functools", "undefined: itertools"):
		return "nothing can be imported: " + strings.ReplaceAll(builtinNames, " ", ", ") + " are built in"
	case says("got yield"):
		return "there is no yield: return a list"
	case says("got is"):
		return "there is no is: write =="
	case says("got global", "got nonlocal"):
		return "a function cannot change outer names: keep what changes in the position"
	case says("undefined: true", "undefined: false"):
		return "write True or False"
	case says("undefined: bin"):
		return "there is no bin: use popcount(n), or n >> i & 1"
	case says("undefined: map", "undefined: filter"):
		return "write a list comprehension, as in [f(x) for x in xs if x > 0]"
	case says("undefined: divmod"):
		return "write a // b, a % b"
	case containsAny(code, "&&", "||") || says("character '!'"):
		return "write and, or and not"
	case strings.HasPrefix(strings.TrimSpace(code), "def ") && says("got ':'", "got '-'"):
		return "there are no type hints: write def moves(n):"
	case says("got identifier") && containsAny(code, "_000"):
		return "a number has no underscores: write 1000000, or pow(10, 6)"
	case strings.HasPrefix(strings.TrimSpace(code), "@"):
		return "there are no decorators, and the search remembers every position already"
	}
	return ""
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// outOfSteps is what Starlark says at its limit on steps.
const outOfSteps = "Starlark computation cancelled: too many steps"

// runError describes an error of the interpreter. The line is the innermost one
// in the file, or else the given one.
func runError(file string, line int, err error) *Error {
	const longest = 500
	e := &Error{File: file, Line: line, Message: err.Error(), OutOfReach: errors.Is(err, game.ErrOutOfReach), Hungry: errors.Is(err, game.MoreMemory)}
	if len(e.Message) > longest {
		e.Message = strings.ToValidUTF8(e.Message[:longest], "") + "…"
	}
	var evalError *starlark.EvalError
	if errors.As(err, &evalError) {
		for _, frame := range evalError.CallStack {
			if frame.Pos.Line > 0 {
				e.Line, e.Column = int(frame.Pos.Line), int(frame.Pos.Col)
			}
		}
	}
	says := func(texts ...string) bool { return containsAny(e.Message, texts...) }
	switch {
	case strings.HasPrefix(e.Message, "fail: "):
	case says("stack overflow"):
		e.Message, e.OutOfReach = "the recursion does not end within 100000 calls", true
	case says("shift count too large"):
		var count int
		_, _ = fmt.Sscanf(e.Message, "shift count too large: %d", &count)
		e.Hint, e.OutOfReach = "a shift must be below 512: write pow(2, n)", count > clause.LongestNumber
	case says("excessive repeat", "repeat count", outOfSteps, "out of range") && !says("index"):
		e.OutOfReach = true
	case says("float"):
		e.Hint = "/ and 1e9 give floats: write // and pow(10, 9)"
	case says("bool"):
		e.Hint = "True and False are not numbers: write int(b), or 1 if b else 0"
	case says("string value is not iterable"):
		e.Hint = "write str(n).elems()"
	case says("no .sort "):
		e.Hint = "write xs = sorted(xs)"
	case says("no .bit_length "):
		e.Hint = "write len(powers(2, n))"
	case says("frozen"):
		e.Hint = "global values cannot change once the file is loaded: keep what changes in the position"
	case says("load not implemented"):
		e.Message = "a rule file cannot load another file"
	}
	return e
}
