package syntax

import "fmt"

// The limits on a source file. They keep the time and the stack that any pass over its tree needs small.
const (
	MaxSource = 4 << 20 // bytes
	MaxDepth  = 1000    // of the tree
	maxDigits = 100_000 // of a literal
)

// An Error is a fault in the source, or a construct outside the subset.
type Error struct {
	Pos
	Msg  string
	Hint string // what to write instead; may be empty
}

func (e *Error) Error() string {
	if e.Hint == "" {
		return fmt.Sprintf("line %d: %s", e.Line, e.Msg)
	}
	return fmt.Sprintf("line %d: %s; %s", e.Line, e.Msg, e.Hint)
}

// Catch is deferred by a pass that stops at its first fault by panicking with an *Error. It stores that in err.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}

func fail(at Pos, msg, hint string) { panic(&Error{at, msg, hint}) }

func refuse(at Pos, construct, hint string) { fail(at, construct+" is not supported", hint) }
