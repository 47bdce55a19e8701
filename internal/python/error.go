package python

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/grundy/grundy/internal/python/syntax"
)

// ErrLimit is in the error of a program that passes one of the package's own limits, on depth, digits or size.
var ErrLimit = errors.New("a limit of the rule language")

// An Error ends a program.
type Error struct {
	syntax.Pos
	// Class names the exception, such as "KeyError". It is empty for what no except clause can catch: a construct
	// outside the subset, a limit, and an error of the host's.
	Class string
	Msg   string
	Hint  string // what to write instead; may be empty
	Err   error  // ErrLimit, the error of a hook or of a [Func], or nil

	args []Value // of the exception, if they are not just Msg
}

// Reason returns the error's text without its place.
func (e *Error) Reason() string {
	text := e.Msg
	if e.Class != "" && text != "" {
		text = ": " + text
	}
	if e.Hint != "" {
		text += "; " + e.Hint
	}
	return e.Class + text
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason()) }
func (e *Error) Unwrap() error { return e.Err }

func (e *Error) hint(text string) *Error {
	e.Hint = text
	return e
}

// A place is a syntax.Pos in one word, since a thread notes it before each operation that can fail.
type place struct{ line, col int32 }

func placeOf(n syntax.Node) place { return place{int32(n.Start().Line), int32(n.Start().Col)} }

// Pos returns the place in the source that the thread has reached.
func (t *Thread) Pos() syntax.Pos { return syntax.Pos{Line: int(t.at.line), Col: int(t.at.col)} }

// exception returns an error that CPython would raise too.
func (t *Thread) exception(class, format string, args ...any) *Error {
	return &Error{Pos: t.Pos(), Class: class, Msg: fmt.Sprintf(format, args...)}
}

func (t *Thread) typeError(format string, args ...any) *Error {
	return t.exception("TypeError", format, args...)
}

func (t *Thread) valueError(format string, args ...any) *Error {
	return t.exception("ValueError", format, args...)
}

func (t *Thread) indexError(text string) *Error {
	return &Error{Pos: t.Pos(), Class: "IndexError", Msg: text}
}

func (t *Thread) keyError(key Value) *Error {
	e := &Error{Pos: t.Pos(), Class: "KeyError", args: []Value{key}}
	if t.tries == 0 {
		e.Msg = key.String()
	}
	return e
}

// refusal returns an error for what CPython would carry out. If a program could catch it, it would go on with
// another meaning.
func (t *Thread) refusal(format string, args ...any) *Error { return t.exception("", format, args...) }

func (t *Thread) limit(format string, args ...any) *Error {
	e := t.refusal(format, args...)
	e.Err = ErrLimit
	return e
}

// must passes on an error of the host's.
func (t *Thread) must(err error) {
	if err != nil {
		panic(&Error{Pos: t.Pos(), Msg: err.Error(), Err: err})
	}
}

// A checkpoint is the state of a thread that a fault leaves wrong.
type checkpoint struct {
	depth, stack, tries, pulls int
	thawed                     bool
}

func (t *Thread) checkpoint() checkpoint {
	return checkpoint{t.depth, t.stack, t.tries, t.pulls, t.thawed}
}

// recovered puts the thread back after a panic, and returns the panic as an error.
func (t *Thread) recovered(r any, c checkpoint) *Error {
	for t.depth > c.depth {
		t.pop(t.frames[t.depth-1])
	}
	t.stack, t.tries, t.pulls = c.stack, c.tries, c.pulls
	t.thaw(c.thawed)
	switch r := r.(type) {
	case *Error:
		return r
	case runtime.Error:
		return &Error{Pos: t.Pos(), Msg: "a fault in the evaluator: " + r.Error(), Err: r}
	}
	panic(r)
}

// guard is deferred by each exported method that runs a program.
func (t *Thread) guard(err *error, c checkpoint) {
	r := recover()
	if r == nil {
		return
	}
	e := t.recovered(r, c)
	if e.Class == "KeyError" && e.Msg == "" && len(e.args) == 1 {
		e.Msg = e.args[0].String()
	}
	if *err = e; c.depth == 0 {
		t.relax()
	}
}

func (t *Thread) try(f func()) (err error) {
	defer t.guard(&err, t.checkpoint())
	f()
	return nil
}

// parentClass returns the exception class that another derives from, or "" if there is no such class.
func parentClass(class string) string {
	switch class {
	case "BaseException":
		return "object"
	case "Exception", "SystemExit", "KeyboardInterrupt":
		return "BaseException"
	case "ArithmeticError", "LookupError", "ValueError", "TypeError", "NameError", "AssertionError", "AttributeError",
		"EOFError", "RuntimeError", "StopIteration", "OSError", "ImportError", "MemoryError":
		return "Exception"
	case "ZeroDivisionError", "OverflowError":
		return "ArithmeticError"
	case "IndexError", "KeyError":
		return "LookupError"
	case "UnboundLocalError":
		return "NameError"
	case "NotImplementedError", "RecursionError":
		return "RuntimeError"
	}
	return ""
}

func derives(class, from string) bool {
	for class != "" && class != from {
		class = parentClass(class)
	}
	return class != ""
}

// caught returns the value that "except … as" binds.
func (t *Thread) caught(e *Error) Value {
	o := t.object(exceptionKind)
	o.ext, o.elems = e, e.args
	if e.args == nil && e.Msg != "" {
		o.elems = []Value{t.text(e.Msg)}
	}
	return Value{o: o}
}

// raised returns the error of "raise x".
func (t *Thread) raised(x Value) *Error {
	if parentClass(x.Name()) != "" {
		x = t.call(x, nil, nil)
	}
	if !x.is(exceptionKind) {
		return t.typeError("exceptions must derive from BaseException")
	}
	return &Error{Pos: t.Pos(), Class: x.Type(), Msg: t.briefStr(x), args: x.o.elems}
}

// matches reports whether "except class" catches e.
func (t *Thread) matches(e *Error, class Value) bool {
	classes, several := class.Tuple()
	if !several {
		classes = []Value{class}
	}
	for _, c := range classes {
		name := c.Name()
		if parentClass(name) == "" {
			panic(t.typeError("catching classes that do not inherit from BaseException is not allowed"))
		}
		if derives(e.Class, name) {
			return true
		}
	}
	return false
}
