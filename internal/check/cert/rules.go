package cert

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// quote writes a rule file into the certificate, with the params that it reads.
func (c *Certificate) quote(file *rule.Game) {
	c.Rules, c.Params = file.Source().Text, maps.Clone(file.Source().Params)
	maps.DeleteFunc(c.Params, func(name, _ string) bool { return !slices.Contains(file.Params(), name) })
	if !namesFile(c.Game) {
		c.Game = "./" + filepath.Base(c.Game)
	}
}

// namesFile reports whether nobody could take a name for that of a built-in game.
func namesFile(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".py") || strings.HasSuffix(name, ".star") || strings.HasPrefix(name, "./")
}

// load reads the rules that the certificate is about.
func (c *Certificate) load(ctx context.Context, games Games) (*rule.Game, error) {
	source, err := c.source(ctx, games)
	if err != nil {
		return nil, err
	}
	file, err := rule.Load(ctx, source, games.Config)
	if err != nil {
		return nil, fmt.Errorf(`"rules": %w`, err)
	}
	return file, nil
}

// source returns the rule file in the certificate, or else that of the built-in
// game that it names. A rule file cannot pass itself off under a built-in name.
func (c *Certificate) source(ctx context.Context, games Games) (rule.Source, error) {
	source := rule.Source{Name: c.Game, Text: c.Rules, Params: c.Params, Starlark: c.Version == 1 && c.Rules != ""}
	if isFile := namesFile(c.Game); isFile != (c.Rules != "") || !isFile && c.Params != nil {
		return source, game.BadInput(`"rules" and "params" go with a "game" that ends in .py or .star or begins with ./, and with no other`)
	} else if isFile {
		return source, nil
	}
	g, err := games.Builtin(ctx, c.Game)
	if err != nil {
		return source, fmt.Errorf(`"game": %w`, err)
	}
	if statable, ok := g.(game.Statable); ok && (!c.Misere || !g.Info().NormalOnly) {
		source.Text = statable.RuleText()
	}
	if source.Text == "" {
		return source, doesNotFollow("%s has no linear rules to check an automaton against", game.Quote(c.Game))
	}
	return source, nil
}
