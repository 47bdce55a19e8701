// Package cert writes and checks certificates: self-contained files from which
// a proved pattern can be checked again, with no search for a pattern.
//
// The checker shares no table code with the solvers. It recomputes what a proof
// needs in the plainest way that is fast enough, and then requires every field
// to be the one that it would have written itself.
package cert

import (
	"context"
	"strings"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// The first two fields of every certificate.
const (
	Format  = "grundy-certificate"
	Version = 2 // version 1 has fewer kinds of proof, and quotes rules in Starlark
)

// A Certificate is a claim with its proof. docs/certificates.md has the format.
type Certificate struct {
	Format    string `json:"format"`
	Version   int    `json:"version"`
	Game      string `json:"game"`
	Misere    bool   `json:"misere"`
	Of        string `json:"of"`
	Kind      string `json:"kind"`
	Statement string `json:"statement"`
	Theorem   string `json:"theorem"`

	Repeat               // for the kind "periodic"
	Cells       []string `json:"cells,omitempty"`        // heaps 0..preperiod+period-1, if they are few
	ValueRepeat *Repeat  `json:"value_repeat,omitempty"` // what a period of outcomes follows from
	Heaps       string   `json:"heaps,omitempty"`        // how long a table the theorem needs

	Linear
	Quotient
	Rows
}

// A Repeat says that G(n+Period) = G(n)+Saltus for n ≥ Preperiod, and that
// neither a smaller period nor a smaller preperiod would do.
type Repeat struct {
	Preperiod string `json:"preperiod,omitempty"`
	Period    string `json:"period,omitempty"`
	Saltus    string `json:"saltus,omitempty"`
}

// New returns the certificate of a proved pattern of g. A period of outcomes
// may rest on that of the values, which it then asks for.
func New(g game.Game, play game.Play, pattern game.Pattern, values func() (game.Pattern, error)) (*Certificate, error) {
	claim := pattern.Claim()
	if claim.Basis != game.Proved {
		return nil, game.OutOfReach("the pattern is %s, and only a proved one has a certificate", claim.Basis)
	}
	if q, ok := claim.Proof.(*form.MisereQuotient); ok {
		return OfQuotient(g, q)
	} else if proof, ok := claim.Proof.(*local.Proof); ok {
		return ofRows(g.(*rule.Game), *proof)
	}
	c := &Certificate{
		Format: Format, Version: Version, Game: notationOf(g), Misere: play == game.Misere,
		Of: claim.Of.String(), Kind: claim.Form.Kind(), Statement: claim.Statement,
	}
	if proof, ok := claim.Proof.(*induction.Proof); ok {
		c.setAutomaton(g, claim, proof)
		return c, nil
	}
	s, err := c.subject()
	if err != nil {
		return nil, game.OutOfReach("this pattern has no certificate: %s", err.Error())
	}
	return c, s.certify(c, claim, values)
}

// Verify returns nil if the claim of c holds. The error is game.ErrRefuted if
// the claim is false or does not follow, and bad input if c is malformed.
func Verify(ctx context.Context, env *game.Env, c *Certificate, games Games) error {
	_, err := c.verify(ctx, env, games)
	return err
}

// verify also returns the automaton that it has checked, if the certificate has one.
func (c *Certificate) verify(ctx context.Context, env *game.Env, games Games) (proof *induction.Proof, err error) {
	if c.Of != game.Values.String() && c.Of != game.Outcomes.String() {
		return nil, game.BadInput(`"of" is %s; expected "values" or "outcomes"`, game.Quote(c.Of))
	}
	want := &Certificate{Format: Format, Version: c.Version, Game: c.Game, Misere: c.Misere, Of: c.Of}
	switch {
	case c.Row != "":
		err = c.verifyRows(ctx, env, games, want)
	case c.isQuotient():
		err = c.verifyQuotient(ctx, env, games, want)
	case c.Automaton != nil:
		proof, err = c.verifyAutomaton(ctx, env, games, want)
	default:
		var s subject
		if s, err = c.subject(); err == nil {
			err = s.verify(ctx, env, c, want)
		}
	}
	if err != nil {
		return nil, err
	}
	return proof, c.match(want)
}

func (c *Certificate) isQuotient() bool {
	return c.Order != "" || c.Kind == new(form.MisereQuotient).Kind()
}

// A subject is a game, as one kind of proof sees it.
type subject interface {
	// certify fills in the proof of a claim that a solver has made.
	certify(c *Certificate, claim *game.Claim, values func() (game.Pattern, error)) error

	// verify checks the proof in c, and fills in want with what it has shown.
	// Nothing else in c is trusted: the two must then be equal.
	verify(ctx context.Context, env *game.Env, c, want *Certificate) error
}

func (c *Certificate) subject() (subject, error) {
	if s, found, err := parseClassic(c.Game); found {
		return s, err
	}
	if family, set, _ := strings.Cut(c.Game, ":"); family == "take" || family == "all-but" {
		return parseSubtraction(set, family == "all-but")
	}
	if strings.Contains(c.Game, ".") {
		return parseCode(c.Game)
	}
	return nil, game.BadInput(`"game" is %s; expected a take: or all-but: game, a code or a classic game`, game.Quote(c.Game))
}

func (c *Certificate) of() game.Of {
	if c.Of == game.Outcomes.String() {
		return game.Outcomes
	}
	return game.Values
}

func (c *Certificate) play() game.Play {
	if c.Misere {
		return game.Misere
	}
	return game.Normal
}

func isFalse(format string, args ...any) error {
	return game.Refuted("the claim is false: "+format, args...)
}

func doesNotFollow(format string, args ...any) error {
	return game.Refuted("the claim does not follow: "+format, args...)
}
