package engine

import (
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/extrapolate"
)

// A method is a way to answer a question.
type method uint8

const (
	byOwn     method = iota // the game's own theorem, period or fast table
	byKnown                 // a pattern that an earlier question found
	byListing               // a search from the part, or a table of the range
	byProver
	byConjecture
	byQuotient     // a misère quotient
	byTwin         // the solver of a built-in game that has the same options at small heaps
	byExtrapolated // a pattern of any size that an earlier question found
	byExtrapolation
	byLaw // a proof for rows of every length
)

// A rung is one try of a method, with a budget: the least of its steps, its share of
// the timeout's length, and the question's effort. A zero is no bound.
type rung struct {
	method method
	when   func(*climb) bool
	steps  game.Steps
	share  float64
}

// ladder is the order in which every question tries the methods, for as long as the
// answer is out of their reach.
//
// The conditions look at the size of a question and the budgets count steps, so the
// method that answers does not depend on the clock. Nor does it on earlier questions,
// except that what a long try has found spares the searches that come before it.
var ladder = []rung{
	// The table of a game that splits is slow, and its rules may be proved at once.
	{byOwn, func(c *climb) bool { return c.proverFirst }, game.Moment, 0},
	{byProver, func(c *climb) bool { return c.proverFirst }, game.Instant, 0},

	// The game's own solver. It is paused if something else may answer sooner.
	{byKnown, func(c *climb) bool { return c.outrun[c.kinds[0]] && c.size != Small }, 0, 0},
	{byOwn, (*climb).unhurried, 0, 0},
	{byOwn, func(c *climb) bool { return c.ofPart() && !c.unhurried() }, 4 * game.Second, 0.3},
	{byOwn, func(c *climb) bool { return !c.ofPart() && c.size == Medium }, 2 * game.Second, 0.3},
	{byOwn, func(c *climb) bool { return !c.ofPart() && c.size == Huge && !c.unhurried() }, 0, 0.4},

	// What the rules show at once, then short tries. Many small searches add up to a reason to look for a pattern.
	{byLaw, func(c *climb) bool { return c.mayBeRow() && !c.conjecture }, 0, 0},
	{byLaw, func(c *climb) bool { return c.mayBeRow() && c.conjecture }, 4 * game.Second, 0.3},
	{byQuotient, (*climb).hasQuotient, 2 * game.Instant, 0},
	{byExtrapolated, func(c *climb) bool { return c.weary(game.Second) }, 0, 0},
	{byExtrapolation, func(c *climb) bool { return c.weary(game.Second) && !c.ofStates.Looked(extrapolate.Quick) }, game.Second, 0},
	{byExtrapolation, func(c *climb) bool { return c.weary(6*game.Second) && !c.ofStates.Looked(extrapolate.Deep) }, 0, 0},
	{byListing, func(c *climb) bool { return c.size == Small }, game.Second, 0.3},
	{byExtrapolated, func(c *climb) bool { return c.ofPart() && c.mayExtrapolate() }, 0, 0},
	{byProver, func(c *climb) bool { return !c.wide() }, game.Instant, 0},
	{byKnown, func(c *climb) bool { return c.ofPart() && !c.optional }, 0, 0},
	{byTwin, func(c *climb) bool { return c.mayGuessTwin() && c.guessed != nil && !c.optional }, game.Second, 0.3},
	{byQuotient, func(c *climb) bool { return c.hasQuotient() && c.ofHeaps() }, game.Second, 0.3},
	// A huge part has few states if moves divide it, and otherwise far too many.
	{byListing, func(c *climb) bool { return c.ofPart() && (c.size == Huge || c.bulky()) && !c.optional }, game.Instant, 0},
	{byListing, func(c *climb) bool { return c.ofPart() && c.size == Medium && !c.bulky() }, game.Second, 0.3},

	// Conjectures that are quick to find.
	{byTwin, (*climb).mayGuessTwin, game.Second, 0.3},
	{byExtrapolation, func(c *climb) bool { return c.mayExtrapolate() && c.thorough() && c.unbounded() }, game.Second, 0},
	{byConjecture, func(c *climb) bool { return c.ofPart() && c.conjecture }, 0, 0},
	{byTwin, func(c *climb) bool { return c.mayGuessTwin() && c.thorough() }, 0, 0},

	// Long tries, each within a share of the time.
	{byListing, func(c *climb) bool { return c.extrapolates() && c.size == Medium && !c.bulky() }, 3 * game.Second, 0.15},
	{byExtrapolation, func(c *climb) bool { return c.mayExtrapolate() && c.thorough() && c.ofPart() }, 0, 0},
	{byProver, func(c *climb) bool { return c.thorough() && !c.deservesFullProof() && !c.studied() }, game.Second, 0.3},
	{byListing, func(c *climb) bool { return !c.ofPart() && c.size == Medium }, 0, 0},
	{byQuotient, func(c *climb) bool { return c.hasQuotient() && c.ofHeaps() && c.thorough() }, 0, 0.4},
	{byProver, (*climb).deservesFullProof, 0, 0.5},
	{byConjecture, func(c *climb) bool { return !c.ofPart() && c.conjecture && !c.studied() }, 0, 0},
	{byExtrapolation, func(c *climb) bool { return c.mayExtrapolate() && !c.ofPart() && !c.orOutcomes }, 0, 0},

	// Whatever can go on until a limit ends it.
	{byOwn, (*climb).resumes, 0, 0},
	{byLaw, func(c *climb) bool { return c.mayBeRow() && c.conjecture && c.thorough() && c.ofPart() }, 0, 0},
	{byListing, func(c *climb) bool { return c.thorough() && (c.ofPart() || c.size == Huge) }, 0, 0},
}

// A Size says what it would cost to answer a question by listing positions.
type Size uint8

const (
	Huge   Size = iota // more than any search for a pattern
	Medium             // more than a short one
	Small              // less than that
)

// The efforts that stop short of the limits.
const (
	Brief = game.Second     // no long try is begun
	Fair  = 2 * game.Second // only the first of them is
)

func (c *climb) ofPart() bool   { return c.bySolver != nil || c.bySum != nil }
func (c *climb) thorough() bool { return c.effort > Brief }

// unhurried reports whether nothing is gained by pausing the game's own solver.
func (c *climb) unhurried() bool {
	return c.ofPart() && !c.conjecture || !c.ofPart() && !c.timed && c.byTable == nil
}

// resumes reports whether a paused solver may go on. With no timeout, a count that
// has no pattern would never end.
func (c *climb) resumes() bool {
	return c.paused && c.thorough() && !c.orOutcomes && (c.timed || c.byTable == nil)
}

// deservesFullProof is false where a game has its own solver, since what that has
// missed is seldom found by waiting.
func (c *climb) deservesFullProof() bool {
	return c.effort > Fair && (c.own == nil || c.nameless() && c.finder == nil) && !c.orOutcomes
}

// studied reports whether the question is about the values of a classic whose theorem
// gives the winner alone. Many have looked for their pattern.
func (c *climb) studied() bool {
	if !c.orOutcomes || c.finder == nil {
		return false
	}
	p, err := c.finder.Find(c.ctx, game.Outcomes, 1)
	return err == nil && p.Claim().CheckedTo == 0
}
