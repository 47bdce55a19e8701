// Package notation turns text into games and positions.
package notation

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/store/userfile"
)

// A Parser reads games. Equal notations give the same game, so that its parts
// share a solver. The zero Parser is ready for use, and is closed after it.
type Parser struct {
	Params map[string]string // JSON for the params of rule files, by name
	Rules  rule.Config

	// Read returns the text of the rule file at a path. If it is nil, files are read.
	Read func(path string) ([]byte, error)

	texts  map[string]string     // by path; a pipe can be read only once
	files  map[string]*rule.Game // by path, under any params
	games  map[string]game.Game
	loaded []*rule.Game
}

// IsRuleFile reports whether a game's notation is the path of a rule file: it ends as
// one does, or else it is a file that exists, and not the name of a built-in game.
func IsRuleFile(text string) bool {
	if hasRuleSuffix(text) {
		return true
	}
	info, err := os.Stat(text)
	return err == nil && !info.IsDir() && !namesBuiltin(text)
}

func hasRuleSuffix(text string) bool {
	suffix := strings.ToLower(filepath.Ext(text))
	return suffix == ".py" || suffix == ".star"
}

// isRuleFile looks at no file if the Parser reads none.
func (p *Parser) isRuleFile(text string) bool {
	return hasRuleSuffix(text) || p.Read == nil && IsRuleFile(text)
}

// Game reads the notation of one game.
func (p *Parser) Game(ctx context.Context, text string) (game.Game, error) {
	if err := CheckCommas(text); err != nil && !p.isRuleFile(text) {
		return nil, err
	}
	return p.GameWith(ctx, text, nil)
}

// GameWith is Game with values for a rule file's params that override p.Params. It is
// for a notation that a program has filled in, so it doubts no comma.
func (p *Parser) GameWith(ctx context.Context, text string, more map[string]string) (game.Game, error) {
	if p.isRuleFile(text) {
		params := map[string]string{}
		maps.Copy(params, p.Params)
		maps.Copy(params, more)
		return p.ruleFile(ctx, text, params)
	}
	if g, ok := p.games[text]; ok {
		return g, nil
	}
	g, err := Builtin(text)
	if err != nil {
		return nil, err
	}
	if same, ok := p.games[g.Info().Name]; ok {
		g = same
	}
	p.keep(text, g)
	p.keep(g.Info().Name, g)
	return g, nil
}

func (p *Parser) keep(key string, g game.Game) {
	if p.games == nil {
		p.games = map[string]game.Game{}
	}
	p.games[key] = g
}

func (p *Parser) ruleFile(ctx context.Context, path string, params map[string]string) (game.Game, error) {
	key := fmt.Sprintf("%q %q", path, params) // fmt sorts a map's keys
	if g, ok := p.games[key]; ok {
		return g, nil
	}
	g, err := p.loadFile(ctx, path, params)
	if err != nil {
		return nil, err
	}
	p.keep(key, g)
	return g, nil
}

// loadFile compiles a file only once, however many sets of params it is asked for under.
func (p *Parser) loadFile(ctx context.Context, path string, params map[string]string) (*rule.Game, error) {
	if compiled := p.files[path]; compiled != nil {
		return compiled.Under(ctx, params)
	}
	if p.texts == nil {
		p.texts, p.files = map[string]string{}, map[string]*rule.Game{}
	}
	if _, ok := p.texts[path]; !ok {
		read := p.Read
		if read == nil {
			read = func(path string) ([]byte, error) { return userfile.Read(path, rule.MaxSize) }
		}
		text, err := read(path)
		if err != nil {
			return nil, err
		}
		p.texts[path] = string(text)
	}
	g, err := p.load(ctx, path, p.texts[path], params)
	p.files[path] = g
	return g, err
}

// RuleText loads rules that are not read from a path.
func (p *Parser) RuleText(ctx context.Context, name, text string, params map[string]string) (game.Game, error) {
	g, err := p.load(ctx, name, text, params)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (p *Parser) load(ctx context.Context, name, text string, params map[string]string) (*rule.Game, error) {
	g, err := rule.Load(ctx, rule.Source{Name: name, Text: text, Params: params}, p.Rules)
	if err != nil {
		return nil, err
	}
	p.loaded = append(p.loaded, g)
	return g, nil
}

// gameAmong reads one game of a position in which several rule files share
// p.Params: each takes those that it declares, and removes them from unused.
func (p *Parser) gameAmong(ctx context.Context, text string, unused map[string]string) (game.Game, error) {
	if unused == nil || !p.isRuleFile(text) {
		return p.Game(ctx, text)
	}
	g, err := p.ruleFile(ctx, text, nil)
	if err != nil {
		return nil, err
	}
	params := maps.Clone(p.Params)
	maps.DeleteFunc(params, func(name, _ string) bool { return !slices.Contains(Params(g), name) })
	for name := range params {
		delete(unused, name)
	}
	return p.ruleFile(ctx, text, params)
}

// Params returns the names of a rule file's params.
func Params(g game.Game) []string {
	if file, ok := g.(*rule.Game); ok {
		return file.Params()
	}
	return nil
}

// Close forgets the games, and gives back the memory of rule files. The
// Parser can be used again.
func (p *Parser) Close() error {
	var err error
	for _, g := range p.loaded {
		err = errors.Join(err, g.Close())
	}
	p.games, p.loaded = nil, nil
	clear(p.files)
	return err
}
