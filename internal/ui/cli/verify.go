package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/check/cert"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check the certificate of a proved pattern",
		Long: `Check a certificate that pattern --certificate wrote, with no search for a pattern.
The exit code is 0 if the claim holds, 1 if it is false or does not follow, and 2
if the file is malformed.`,
		Example: `  grundy pattern kayles --certificate kayles.json
  grundy verify kayles.json`,
		Args:        cobra.MaximumNArgs(1),
		Annotations: map[string]string{untimed: "yes"},
		RunE: func(command *cobra.Command, args []string) error {
			in, name, err := a.open(command.Context(), args)
			if err != nil {
				return err
			}
			defer in.Close()
			c, err := cert.Read(in)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			ctx, cancel := a.question(command)
			defer cancel()
			// A certificate stands alone, so it cannot name a file.
			builtin := func(_ context.Context, text string) (game.Game, error) { return notation.Builtin(text) }
			if err = cert.Verify(ctx, a.env, c, cert.Games{Config: a.parser.Rules, Builtin: builtin}); err == nil {
				return a.print(verdictOn(c, nil))
			} else if a.json && errors.Is(err, game.ErrRefuted) {
				err = errors.Join(err, a.print(verdictOn(c, err)))
			}
			return fmt.Errorf("%s: %w", name, err)
		},
	}
}

// A verification is the result of verify: the claim, and whether it holds.
type verification struct {
	Valid     bool    `json:"valid"`
	Game      string  `json:"game"`
	Of        string  `json:"of"`
	Misere    bool    `json:"misere"`
	Kind      string  `json:"kind"`
	Basis     *string `json:"basis"`
	Statement string  `json:"statement"`
	Theorem   string  `json:"theorem"`
	cert.Repeat
	Error  *string `json:"error"`
	quoted bool    // the game is a rule file
}

func verdictOn(c *cert.Certificate, failure error) verification {
	v := verification{Game: c.Game, Of: c.Of, Misere: c.Misere, Kind: c.Kind, Statement: c.Statement, Theorem: c.Theorem, Repeat: c.Repeat, quoted: c.Rules != ""}
	if failure != nil {
		v.Error = new(failure.Error())
	} else {
		v.Valid, v.Basis = true, new(game.Proved.String())
	}
	return v
}

// Text implements ask.Result.
func (v verification) Text() string {
	var f ask.Fields
	if v.quoted {
		v.Game += ", as the certificate quotes it"
	}
	if v.Misere {
		v.Game += ", under misère play"
	}
	f.Add("game", "%s", v.Game)
	f.Add("claim", "%s", v.Statement)
	f.Add("basis", "%s, by %s", game.Proved, v.Theorem)
	return f.String()
}
