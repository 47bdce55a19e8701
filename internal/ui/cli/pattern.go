package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/check/cert"
	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
)

func (a *app) patternCommand() *cobra.Command {
	query := engine.PatternQuery{Either: true}
	var outcomes, dot bool
	var to numberFlag
	var certificate string
	command := &cobra.Command{
		Use:   "pattern GAME",
		Short: "Find the pattern of a game, and prove it if it can be",
		Long: `Find the pattern of the Grundy values or, if they show none, of win and lose.
The basis says whether it is proved for all sizes or only conjectured.`,
		Example: `  grundy pattern take:1,3,4
  grundy pattern kayles --certificate kayles.json
  grundy pattern my-game.py --outcomes --dot | dot -Tsvg > automaton.svg`,
	}
	flags := command.Flags()
	flags.BoolVar(&outcomes, "outcomes", false, "find the pattern of win and lose")
	flags.Var(&to, "to", "search no heap larger than this")
	flags.Var((*countFlag)(&query.Width), "heaps", "for a rule with moves(*heaps), how many heaps there are")
	flags.StringVar(&certificate, "certificate", "", "save a certificate of the proof in `FILE`")
	flags.BoolVar(&dot, "dot", false, "print the proved automaton for Graphviz")
	return a.onGame(command, func(ctx context.Context, g game.Game) error {
		query.Game, query.To = g, to.limit()
		if outcomes {
			query.Of = game.Outcomes
		}
		if query.Width > 0 && g.Info().Arity != game.AnyArity {
			return game.BadInput("--heaps %d: expected a game in which all the numbers are one part", query.Width)
		}
		if command.Flags().Changed("certificate") {
			if err := userfile.Check(certificate, cert.File()); err != nil {
				return err
			}
		}
		result, found, err := ask.FindPattern(ctx, a.engine, query)
		switch {
		case result == nil:
			return err
		case err != nil && a.json:
			return errors.Join(err, a.print(result))
		case err != nil && result.Note != "":
			return fmt.Errorf("%w; %s", err, result.Note)
		case err != nil:
			return err
		case dot:
			err = a.printAutomaton(found)
		default:
			err = a.print(result)
		}
		if err != nil || certificate == "" {
			return err
		}
		return a.certify(ctx, query, found, certificate)
	})
}

func (a *app) printAutomaton(found game.Pattern) error {
	proof, ok := found.Claim().Proof.(*induction.Proof)
	if !ok {
		return game.OutOfReach("--dot draws the prover's automata, and this pattern has none: %s", found.Claim().Statement)
	}
	return proof.Dot(a.stdout)
}

func (a *app) certify(ctx context.Context, query engine.PatternQuery, found game.Pattern, path string) error {
	g := query.Game
	if found.Claim().Proof == nil {
		g = a.engine.Twin(g) // whose theorem it is
	}
	c, err := cert.New(g, a.engine.Play(query.Game), found, func() (game.Pattern, error) {
		query.Of, query.Either, query.Proved = game.Values, false, true
		return a.engine.Pattern(ctx, query)
	})
	if err != nil {
		return err
	}
	return c.Save(path)
}
