package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/check/cert"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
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
			if a.checkpoint != "" {
				return game.BadInput("--checkpoint does not apply to verify, which trusts no saved table")
			}
			in, name, err := a.open(command.Context(), args)
			if err != nil {
				return err
			}
			defer in.Close()
			c, err := cert.Read(in)
			if err != nil {
				return fmt.Errorf("%s: %w", name, oneLine{err})
			}
			ctx, cancel := a.question(command)
			defer cancel()
			// A certificate stands alone, so it cannot name a file.
			builtin := func(_ context.Context, text string) (game.Game, error) { return notation.Builtin(text) }
			config := a.parser.Rules
			config.Print = io.Discard // or the quoted rules could print a verdict of their own
			if err = cert.Verify(ctx, a.env, c, cert.Games{Config: config, Builtin: builtin}); err == nil {
				return a.print(verdictOn(c, nil))
			} else if a.json && errors.Is(err, game.ErrRefuted) {
				err = errors.Join(err, a.print(verdictOn(c, err)))
			}
			return fmt.Errorf("%s: %w", name, oneLine{err})
		},
	}
}

// oneLine is an error that may quote a certificate, which cannot then forge a line.
type oneLine struct{ error }

func (e oneLine) Error() string { return phrase.Printable(e.error.Error(), "") }
func (e oneLine) Unwrap() error { return e.error }

// A verification is the result of verify: the claim, and whether it holds.
type verification struct {
	Valid     bool              `json:"valid"`
	Game      string            `json:"game"`
	Of        string            `json:"of"`
	Misere    bool              `json:"misere"`
	Kind      string            `json:"kind"`
	Basis     *string           `json:"basis"`
	Statement string            `json:"statement"`
	Theorem   string            `json:"theorem"`
	Params    map[string]string `json:"params,omitempty"`
	cert.Repeat
	Error  *string `json:"error"`
	quoted bool    // the game is a rule file
}

func verdictOn(c *cert.Certificate, failure error) verification {
	v := verification{Game: c.Game, Of: c.Of, Misere: c.Misere, Kind: c.Kind, Statement: c.Statement, Theorem: c.Theorem, Params: c.Params, Repeat: c.Repeat, quoted: c.Rules != ""}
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
	if strings.ContainsFunc(v.Game, func(r rune) bool { return unicode.IsSpace(r) || !strconv.IsGraphic(r) }) {
		v.Game = strconv.Quote(v.Game)
	}
	if v.quoted {
		v.Game += ", as the certificate quotes it"
	}
	if v.Misere {
		v.Game += ", under misère play"
	}
	f.Add("game", "%s", v.Game)
	for _, name := range slices.Sorted(maps.Keys(v.Params)) {
		f.Add("param", "%s", phrase.Printable(name+"="+v.Params[name], ""))
	}
	f.Add("claim", "%s", phrase.Printable(v.Statement, ""))
	f.Add("basis", "%s, by %s", game.Proved, v.Theorem)
	return f.String()
}
