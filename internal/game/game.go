// Package game is the vocabulary that every other package shares: parts and
// options, values and their basis, claims, limits, and four interfaces.
//
// A [Game] knows only its rules. A [Solver] evaluates its parts, a [Tabler]
// streams its table, and a [Pattern] is a solver for all sizes that also gives
// its [Claim] as plain data.
package game

import (
	"context"
	"math/big"
)

// A Game is a set of rules, stated straight from the definition.
type Game interface {
	Info() Info

	// Check returns NoPosition for a state that the game does not have. The
	// caller has checked its length, and that no number is negative, unless the
	// game's Notation has read it.
	Check(ctx context.Context, p Part) error

	// Options yields what each move from p leaves, until yield returns false.
	// Where moves are takes, the smallest comes first. A result may repeat.
	// Yielded options are never changed afterwards.
	Options(ctx context.Context, p Part, yield func(Option) bool) error
}

// AnyArity is the arity of a game in which all the numbers are one part.
const AnyArity = -1

// Info is what can be said of a game without playing it.
type Info struct {
	Name    string // the notation in canonical form, or a rule file's path
	Alias   string // the name that the user chose, where it is not Name
	Rules   string // one sentence for a person
	Arity   int    // numbers in a state, or AnyArity
	Opening int    // numbers that an Opener takes, or AnyArity; 0 for other games
	First   int64  // the least heap: 1 where parts are places, as in coin turning

	Takes      bool // the first number of a part is a heap, and moves take from it
	Shaped     bool // no part is numbers that measure its size: it is a board, a graph, a string…
	Splits     bool // a move may leave several parts
	Cancels    bool // two equal parts vanish under either convention, as two heads on one coin do
	Loopy      bool // play is not known to end
	Misere     bool // the rules themselves make the last player lose
	NormalOnly bool // the rules have no meaning under misère play

	// Tame promises that every part of value 0 that has a move has one to value 1,
	// and that no move splits. Misère sums of such games are played like misère Nim.
	Tame bool

	// Constants are the numbers in the rules at which play may change. No
	// conjecture is carried past one that its table did not reach.
	Constants []*big.Int
}

// Width is how many numbers a user gives for one part, or AnyArity.
func (i Info) Width() int {
	if i.Opening != 0 {
		return i.Opening
	}
	return i.Arity
}

// A Statable is a built-in game that can state its rules as a rule file, and so
// reach the prover.
type Statable interface {
	// RuleText returns "" if these rules have no linear statement.
	RuleText() string
}

// A Referee is a game that can judge one move without listing them all.
type Referee interface {
	Allows(ctx context.Context, from Part, to Option) (bool, error)
}

// Allows reports whether one move of g leads from a part to an option.
func Allows(ctx context.Context, g Game, from Part, to Option) (bool, error) {
	if r, ok := g.(Referee); ok {
		return r.Allows(ctx, from, to)
	}
	key, found := to.Key(), false
	err := g.Options(ctx, from, func(o Option) bool {
		found = o.Key() == key
		return !found && ctx.Err() == nil
	})
	if found || err != nil {
		return found, err
	}
	return false, context.Cause(ctx)
}

// Play is the convention that decides who has lost.
type Play uint8

const (
	Normal Play = iota // whoever cannot move loses
	Misere             // whoever moves last loses
)

// A Specialist is a game with a method that is faster than search.
type Specialist interface {
	// Solver returns nil if the method does not hold under this convention. It
	// does no work yet. The result may also be a Tabler, a Summarizer, a Finder
	// or an io.Closer, and these share what has been computed.
	Solver(env *Env, play Play) Solver
}

// A Keeper is a solver that may keep its table in Env.Checkpoint.
type Keeper interface{ Keeps() bool }

// An Exhaustive solver has done all that a search could, so none is tried after it.
type Exhaustive interface{ Exhaustive() }

// A Solver evaluates single parts under one convention. It may keep what it
// computes, stays usable after an error, and is not safe for concurrent use.
type Solver interface {
	Evaluate(ctx context.Context, p Part, want Want) (Verdict, error)

	// Moves yields the options of p that have the given value, in the order of
	// Game.Options where moves are takes, until yield returns false. Value 0
	// asks for the options that lose, and needs only outcomes. Where play can
	// cycle, the first move to a losing option makes progress.
	Moves(ctx context.Context, p Part, value *big.Int, yield func(Option) bool) error
}

// Want says how much of a verdict the caller needs.
type Want uint8

const (
	// WantOutcome needs the winner alone.
	WantOutcome Want = iota
	// WantBest needs the winner, and takes the value too if that costs a few
	// seconds at most. The cost is judged by size, never by the clock.
	WantBest
	// WantValue needs the value, or an error.
	WantValue
)
