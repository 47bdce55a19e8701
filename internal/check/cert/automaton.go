package cert

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/check/wording"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

const byAutomaton = "induction on the ranks, decided by automata"

// The most that a certificate may have of ranks, and of a rank's weight.
const (
	mostRanks  = 64
	mostWeight = 1 << 16
)

// Linear is the part of a certificate that the prover's patterns add.
type Linear struct {
	Rules     string            `json:"rules,omitempty"` // a rule file, verbatim
	Params    map[string]string `json:"params,omitempty"`
	Width     int               `json:"width,omitempty"` // numbers that a user gives for one part
	Automaton *Automaton        `json:"automaton,omitempty"`
	Ranks     []Rank            `json:"ranks,omitempty"`
}

// An Automaton is an automaton.DFA as a file holds it.
type Automaton struct {
	System []int     `json:"system"` // A and B
	Tracks int       `json:"tracks"`
	Accept []bool    `json:"accept"`
	Next   [][]int32 `json:"next"` // by state and letter; -1 rejects
}

// A Rank is an induction.Rank as a file holds it.
type Rank struct {
	Weights  []int  `json:"weights"`
	Largest  int    `json:"largest,omitempty"`
	Least    int    `json:"least,omitempty"`
	Constant string `json:"constant"`
}

// Games says how to get the rules that an automaton is checked against.
type Games struct {
	Config rule.Config // for a rule file in the certificate, which may be anyone's

	// Builtin reads the notation of a built-in game.
	Builtin func(ctx context.Context, notation string) (game.Game, error)
}

// setAutomaton writes a claim of the prover's.
func (c *Certificate) setAutomaton(g game.Game, stated *game.Claim, p *induction.Proof) {
	if file, ok := g.(*rule.Game); ok {
		c.quote(file)
	}
	set := p.Set
	c.Width = p.Domain.Tracks
	c.Automaton = &Automaton{[]int{set.System.A, set.System.B}, set.Tracks, set.Accept, slices.Collect(slices.Chunk(set.Next, set.Letters()))}
	for _, r := range p.Ranks {
		c.Ranks = append(c.Ranks, Rank{r.Weights, r.Largest, r.Least, r.Constant.String()})
	}
	c.setStated(stated)
}

func (c *Certificate) setStated(stated *game.Claim) {
	c.Kind, c.Statement, c.Theorem = stated.Form.Kind(), stated.Statement, byAutomaton
	if shape, ok := stated.Form.(form.Periodic); ok {
		c.setPeriodic(shape)
	}
}

// verifyAutomaton rebuilds the moves from the rules, and checks the automaton and
// the ranks against them. It then words the claim itself.
func (c *Certificate) verifyAutomaton(ctx context.Context, env *game.Env, games Games, want *Certificate) (*induction.Proof, error) {
	set, err := c.Automaton.dfa()
	if err != nil {
		return nil, err
	}
	linear, err := c.translate(ctx, games)
	if err != nil {
		return nil, err
	}
	ranks, err := c.ranks(linear.Arity)
	if err != nil {
		return nil, err
	}
	e := automaton.NewEngine(ctx, env.Memory, automaton.Unlimited)
	defer e.Close()
	var p *induction.Proof
	model, err := linear.In(e, set.System)
	if err == nil {
		p, err = model.Check(e, set, ranks)
	}
	switch {
	case errors.Is(err, game.ErrRefuted), errors.Is(err, automaton.ErrSystem):
		return nil, doesNotFollow("%s", err.Error())
	case err != nil:
		return nil, err
	case c.of() == game.Values && p.Of != game.Values:
		return nil, doesNotFollow("the automaton gives outcomes, and not values")
	}
	p.Opens = p.Opens && c.Version > 1 // version 1 words a claim about openings like any other
	stated, err := wording.Of(ctx, env.Memory, p, c.of())
	if err != nil {
		return nil, err
	}
	want.Linear, want.Misere = c.Linear, linear.Play == game.Misere
	want.Width = p.Domain.Tracks
	want.setStated(stated)
	return p, nil
}

func (a *Automaton) dfa() (*automaton.DFA, error) {
	if len(a.System) != 2 || len(a.Next) != len(a.Accept) || slices.ContainsFunc(a.Next, func(row []int32) bool { return len(row) != len(a.Next[0]) }) {
		return nil, game.BadInput(`"automaton" needs a "system" of two numbers, and for each state an entry of "accept" and a whole row of "next"`)
	}
	set := &automaton.DFA{System: automaton.System{A: a.System[0], B: a.System[1]}, Tracks: a.Tracks, Next: slices.Concat(a.Next...), Accept: a.Accept}
	if err := set.WellFormed(); err != nil {
		return nil, game.BadInput(`"automaton" is malformed: %w`, err)
	}
	return set, nil
}

func (c *Certificate) ranks(arity int) ([]induction.Rank, error) {
	if len(c.Ranks) > mostRanks {
		return nil, game.BadInput(`"ranks" has more than %d entries`, mostRanks)
	}
	var ranks []induction.Rank
	for i, r := range c.Ranks {
		constant, err := number("constant", r.Constant)
		if err != nil {
			return nil, fmt.Errorf("rank %d: %w", i+1, err)
		}
		if len(r.Weights) != arity || slices.ContainsFunc(append([]int{r.Largest, r.Least}, r.Weights...), func(w int) bool { return w < -mostWeight || w > mostWeight }) {
			return nil, game.BadInput("rank %d needs %d weights, each of size at most %d", i+1, arity, mostWeight)
		}
		ranks = append(ranks, induction.Rank{Weights: r.Weights, Largest: r.Largest, Least: r.Least, Constant: constant})
	}
	return ranks, nil
}

// translate returns the game's rules in linear arithmetic, once the interpreter agrees with them.
func (c *Certificate) translate(ctx context.Context, games Games) (*induction.Rules, error) {
	if c.Width < 1 || c.Width > mostRanks {
		return nil, game.BadInput(`"width" is %d; expected how many numbers make a part`, c.Width)
	}
	file, err := c.load(ctx, games)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var linear *induction.Rules
	rule, err := file.Rule(c.Width)
	if err == nil {
		linear, err = induction.Translate(rule, c.play())
	}
	if _, outside := errors.AsType[*clause.Outside](err); outside || errors.Is(err, game.ErrOutOfReach) {
		return nil, doesNotFollow("%s", err.Error())
	} else if err != nil {
		return nil, err
	}
	return linear, file.CheckTranslation(ctx, rule)
}
