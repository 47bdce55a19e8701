package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// The kinds of error, for errors.Is. Work that a context ends returns
// context.Cause of it: whoever set the deadline has named the limit there.
var (
	ErrBadInput   = errors.New("bad input")
	ErrOutOfReach = errors.New("out of reach")
	ErrRefuted    = errors.New("check failed")
)

// ErrNoPosition is the bad input of numbers that are no position of a game. A table
// leaves such a cell empty, while any other bad input ends it.
var ErrNoPosition error = &kinded{ErrBadInput, errors.New("not a position")}

// NoPosition returns the error of Check or Open on numbers that are no position.
func NoPosition(format string, args ...any) error {
	return &kinded{ErrNoPosition, fmt.Errorf(format, args...)}
}

// BadInput returns an error that names the input and what was expected.
func BadInput(format string, args ...any) error {
	return &kinded{ErrBadInput, fmt.Errorf(format, args...)}
}

// OutOfReach returns an error that names the limit.
func OutOfReach(format string, args ...any) error {
	return &kinded{ErrOutOfReach, fmt.Errorf(format, args...)}
}

// Refuted returns the error of a check that ran and failed.
func Refuted(format string, args ...any) error {
	return &kinded{ErrRefuted, fmt.Errorf(format, args...)}
}

type kinded struct{ kind, err error }

func (e *kinded) Error() string   { return e.err.Error() }
func (e *kinded) Unwrap() []error { return []error{e.kind, e.err} }

// A Remedy is what would bring a question within reach. It is in the error, for
// errors.Is, and adds nothing to its text: a flag, a field of the page and a field
// of the library have different names, so each front end has its own [Advice].
type Remedy uint8

// The remedies.
const (
	MoreMemory   Remedy = iota
	MoreTime            // a longer timeout
	SmallerRange        // of heaps to tabulate or count
	LargerRange         // of heaps to search for a pattern
	WinnerAlone         // ask who wins, and not for values
	UpperBound          // on the numbers of a position, so that a table will do
	Conjecture          // allow a pattern that has no proof
)

func (Remedy) Error() string { return "" }

// To adds the remedy to an error.
func (r Remedy) To(err error) error { return &kinded{r, err} }

// Limited is OutOfReach with a remedy.
func Limited(r Remedy, format string, args ...any) error { return r.To(OutOfReach(format, args...)) }

// Advice is a front end's words for the remedies that it can offer.
type Advice map[Remedy]string

// On returns an error whose text ends with the advice on it.
func (a Advice) On(err error) error {
	for _, r := range slices.Sorted(maps.Keys(a)) {
		if errors.Is(err, r) {
			err = fmt.Errorf("%w; %s", err, a[r])
		}
	}
	return err
}
