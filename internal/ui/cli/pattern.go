package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/check/cert"
	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/store/userfile"
)

func (a *app) patternCommand() *cobra.Command {
	query := engine.PatternQuery{Either: true}
	var outcomes, dot bool
	var to numberFlag
	var certificate, sample, like string
	command := &cobra.Command{
		Use:   "pattern GAME",
		Short: "Find the pattern of a game, and prove it if it can be",
		Long: `Find the pattern of the Grundy values or, if they show none, of win and lose.
The basis says whether it is proved for all sizes or only conjectured.`,
		Example: `  grundy pattern take:1,3,4
  grundy pattern kayles --certificate kayles.json
  grundy pattern problem.py --sample input.txt
  grundy pattern my-game.py --like "'0110'"
  grundy pattern my-game.py --outcomes --dot | dot -Tsvg > automaton.svg`,
	}
	flags := command.Flags()
	flags.BoolVar(&outcomes, "outcomes", false, "find the pattern of win and lose")
	flags.Var(&to, "to", "search no heap larger than this")
	flags.Var((*countFlag)(&query.Width), "heaps", "for a rule with moves(*heaps), how many heaps there are")
	flags.StringVar(&certificate, "certificate", "", "save a certificate of the proof in `FILE`")
	flags.BoolVar(&dot, "dot", false, "print the proved automaton for Graphviz")
	flags.StringVar(&sample, "sample", "", "cover the positions that the file's main asks about on the input in `FILE`")
	flags.StringVar(&like, "like", "", "cover the positions that have the shape of `PART`")
	return a.onGame(command, func(ctx context.Context, g game.Game) (err error) {
		width := query.Width
		switch query.Game = g; {
		case flags.Changed("sample") && flags.Changed("like"):
			err = game.BadInput("--sample and --like both give the shape; expected one of them")
		case flags.Changed("sample"):
			query, err = a.sampleQuery(ctx, g, sample)
		case flags.Changed("like"):
			query, err = likeQuery(ctx, g, like)
		}
		if err != nil {
			return err
		}
		query.To, query.Width = to.limit(), width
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

func (a *app) sampleQuery(ctx context.Context, g game.Game, path string) (q engine.PatternQuery, err error) {
	file, err := run.Program(g)
	if err != nil {
		return q, err
	}
	sample, err := a.sample(ctx, path)
	if err != nil {
		return q, err
	}
	return a.runner().Query(ctx, file, sample)
}

// sample reads the input of --sample.
func (a *app) sample(ctx context.Context, path string) ([]byte, error) {
	in, _, err := a.open(ctx, []string{path})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return io.ReadAll(userfile.Text(in))
}

func likeQuery(ctx context.Context, g game.Game, word string) (q engine.PatternQuery, err error) {
	file, isFile := g.(*rule.Game)
	if !isFile {
		return q, game.BadInput("--like: %s is a built-in game, whose positions have one shape; expected a rule file", game.Quote(g.Info().Name))
	}
	position, err := notation.Parts(ctx, g, []string{word})
	if err != nil {
		return q, err
	} else if len(position) == 0 {
		return q, game.BadInput("--like: expected a part, such as 3,1,4")
	}
	asked := &rule.Question{Game: file}
	for _, c := range position {
		given := rule.Given{Part: c.Opening}
		if c.Opening == nil {
			given = rule.Given{Part: c.Part, IsState: true}
		}
		asked.Parts = append(asked.Parts, given)
	}
	return run.QueryOf([]*rule.Question{asked})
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
	if _, isQuotient := found.Claim().Proof.(*form.MisereQuotient); isQuotient || found.Claim().Proof == nil {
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
