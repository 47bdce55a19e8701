package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/check/cert"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/quotient"
	"github.com/grundy/grundy/internal/store/userfile"
)

func (a *app) quotientCommand() *cobra.Command {
	var to numberFlag
	var certificate string
	command := &cobra.Command{
		Use:   "quotient GAME",
		Short: "Find the misère quotient of a game of single heaps",
		Long: `Find the monoid that decides sums under misère play: a sum loses exactly when the
product of its heaps' images does. Without --to it goes on until the period of the
images is proved. At a limit it prints the last quotient that was verified, and exits 3.`,
		Example: `  grundy quotient kayles
  grundy quotient 0.07 --to 25
  grundy quotient 0.123 --certificate quotient.json`,
	}
	flags := command.Flags()
	flags.Var(&to, "to", "stop at this heap")
	flags.StringVar(&certificate, "certificate", "", "save a certificate of the quotient in `FILE`")
	return a.onGame(command, func(ctx context.Context, g game.Game) error {
		if certificate != "" {
			if err := userfile.Check(certificate, cert.File()); err != nil {
				return err
			}
		}
		result, limit := ask.FindQuotient(ctx, a.engine, g, to.Int)
		if result == nil {
			return limit
		}
		err := a.print(result)
		if err == nil && certificate != "" {
			err = a.certifyQuotient(g, result.Form, certificate)
		}
		return errors.Join(limit, err)
	})
}

func (a *app) certifyQuotient(g game.Game, q *form.MisereQuotient, path string) error {
	c, err := cert.OfQuotient(quotient.AsCode(a.engine.Twin(g)), q)
	if err != nil {
		return err
	}
	return c.Save(path)
}
