package cert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/check/same"
	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule"
)

// Rows is the part of a certificate that a proof for every length adds.
type Rows struct {
	Row    string       `json:"row,omitempty"`   // "numbers" or "letters"
	Piece  *Certificate `json:"piece,omitempty"` // of the law's piece, whose rules it leaves out
	Step   string       `json:"step,omitempty"`  // of a fold, in Python
	NoZero bool         `json:"no_zero,omitempty"`
}

const ofNumbers, ofLetters = "numbers", "letters"

// ofRows returns the certificate of a proof for every length. It leaves out the pattern
// of a piece that is a built-in game in a way that a checker cannot follow.
func ofRows(file *rule.Game, proof local.Proof) (c *Certificate, err error) {
	c = &Certificate{Format: Format, Version: Version, Game: notationOf(file)}
	c.quote(file)
	if proof.Piece != nil {
		piece := proof.PieceGame
		if _, proved := proof.Piece.Proof.(*induction.Proof); proved {
			piece = named{piece, local.PieceName}
		}
		if c.Piece, err = New(piece, proof.Play, game.PatternOf(nil, proof.Piece), nil); err != nil {
			return nil, err
		} else if c.Piece.Automaton == nil && c.Piece.isPiece(context.Background(), game.NewEnv(), proof.Law) != nil {
			c.Piece, proof.Piece = nil, nil
		}
	}
	c.setRows(&proof)
	return c, nil
}

// named is a game that a certificate only names.
type named struct {
	game.Game
	name string
}

func (g named) Info() game.Info { return game.Info{Name: g.name} }

func (c *Certificate) setRows(p *local.Proof) {
	if c.Row, c.Step, c.NoZero = ofNumbers, p.Step, p.NoZero; p.Letters {
		c.Row = ofLetters
	}
	c.Of, c.Kind, c.Statement, c.Theorem, c.Misere = p.Of().String(), p.Kind(), p.Statement(), p.Theorem(), p.Play == game.Misere
}

// verifyRows reads the law from the rules again, and checks what is claimed of its piece.
func (c *Certificate) verifyRows(ctx context.Context, env *game.Env, games Games, want *Certificate) error {
	if c.Row != ofNumbers && c.Row != ofLetters || c.Rules == "" || c.Version < 2 {
		return game.BadInput(`"row" is %s; expected %q or %q, with "rules", from version 2 on`, game.Quote(c.Row), ofNumbers, ofLetters)
	}
	file, err := c.load(ctx, games)
	if err != nil {
		return err
	}
	defer file.Close()
	p := &local.Proof{Play: c.play()}
	if file.Info().Misere {
		p.Play = game.Misere
	}
	if p.Law, err = local.Read(ctx, file, c.Row == ofLetters, p.Play); errors.Is(err, local.ErrNotLocal) {
		return doesNotFollow("%s", err.Error())
	} else if err != nil {
		return err
	}
	p.Winner = p.Law.Kind != local.Head && c.of() == game.Outcomes
	if c.Piece != nil {
		if p.Piece, err = c.Piece.verifyPiece(ctx, env, games, p); err != nil {
			return fmt.Errorf(`"piece": %w`, err)
		}
	}
	if p.Law.Kind == local.Head && p.Piece != nil && c.Step != "" {
		e := automaton.NewEngine(ctx, env.Memory, automaton.Unlimited)
		defer e.Close()
		p.Step, p.NoZero = c.Step, c.NoZero
		if err = p.CheckStep(ctx, e); errors.Is(err, game.ErrRefuted) || errors.Is(err, automaton.ErrSystem) {
			return doesNotFollow("%s", err.Error())
		} else if err != nil {
			return err
		}
	}
	want.Rules, want.Params, want.Piece = c.Rules, c.Params, c.Piece
	want.setRows(p)
	return nil
}

// verifyPiece returns the claim of a certificate, once that is shown to hold of a law's piece.
func (c Certificate) verifyPiece(ctx context.Context, env *game.Env, games Games, p *local.Proof) (*game.Claim, error) {
	source, isHead := p.PieceRules(), p.Law.Kind == local.Head
	switch {
	case c.Format != Format || c.Version < 2 || c.Version > Version || c.Rules != "" || c.Params != nil || c.Row != "" || c.isQuotient():
		return nil, game.BadInput(`expected the certificate of a period, a theorem or an automaton, with no "rules"`)
	case source.Text == "" || c.play() != p.Play || c.of() != game.Values && !isHead || isHead && c.Automaton == nil:
		return nil, doesNotFollow("the law has no use for this claim")
	case c.Automaton == nil:
		if err := c.isPiece(ctx, env, p.Law); err != nil {
			return nil, err
		}
	case c.Game != source.Name:
		return nil, doesNotFollow(`"game" is %s; expected %q`, game.Quote(c.Game), source.Name)
	default:
		c.Rules = source.Text
	}
	proof, err := c.verify(ctx, env, games)
	return &game.Claim{Of: c.of(), Statement: c.Statement, Proof: proof}, err
}

// isPiece checks that the built-in game of a certificate has the moves of a law's piece.
func (c *Certificate) isPiece(ctx context.Context, env *game.Env, law *local.Law) error {
	file, err := rule.Load(ctx, law.PieceRules(), rule.Config{Budget: env.Memory})
	if err != nil {
		return err
	}
	defer file.Close()
	r, takes := file.HeapRule()
	if takes != nil && (takes.Any && c.Game == "nim" || !takes.Any && c.Game == "take:"+takes.Set.String()) {
		return nil
	}
	e := automaton.NewEngine(ctx, env.Memory, automaton.Unlimited)
	defer e.Close()
	if digits, ok := codeOf(c.Game); ok && r != nil {
		if moves := same.MovesOf(e, r); moves != nil && moves.Are(digits) {
			return nil
		}
	}
	return cmp.Or(context.Cause(ctx), doesNotFollow("the piece cannot be shown to be %s", game.Quote(c.Game)))
}

// codeOf returns the code that has the moves of a built-in game, unless that is very long.
func codeOf(notation string) (c code.Code, ok bool) {
	const longest, takes = 1 << 12, code.None | code.One
	if notation == "nim" {
		return code.Code{Digits: []code.Digit{0}, Cycle: []code.Digit{takes}}, true
	}
	family, list, _ := strings.Cut(notation, ":")
	if family != "take" && family != "all-but" {
		c, err := code.Parse(notation)
		return c, err == nil
	}
	set, err := amounts.Parse(list)
	if err != nil || !set.Finite() || !nat.AtMost(set.Largest(), longest) {
		return c, false
	}
	c.Digits = make([]code.Digit, set.Largest().Int64()+1)
	for take := 1; take < len(c.Digits); take++ {
		if set.Has(big.NewInt(int64(take))) == (family == "take") {
			c.Digits[take] = takes
		}
	}
	if family == "all-but" {
		c.Cycle = []code.Digit{takes}
	}
	return c, true
}
