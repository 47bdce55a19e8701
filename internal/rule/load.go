// Package rule turns a rule file into a game.
//
// A rule that package clause can translate is compiled, and runs in this
// process. Any other is interpreted. The interpreter cannot be bounded from
// inside, so a program that runs other people's rules asks for it to be isolated
// in a child process.
package rule

import (
	"context"
	"io"
	"maps"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule/clause"
)

// MaxSize is the most bytes that a rule file may have.
const MaxSize = 256 << 10

// A Source is all that decides a game's rules.
type Source struct {
	Name   string            // for messages
	Text   string            // the rule file
	Params map[string]string // JSON, or a number such as 10^18, by the name given to param
}

// A Config says how a rule is run. The zero Config runs it in this process.
type Config struct {
	// Isolate interprets in a child process, which is this program again: its main
	// must call ChildMain first. Without it, a rule must be trusted with memory.
	Isolate bool
	Budget  *game.Budget // from which the child takes its memory, up to a half; nil for the default
	Print   io.Writer    // where print writes; nil discards
}

// Load reads a rule file. A fault in it is bad input, and an *Error where it has
// a line. A rule that translates loads in microseconds and starts no process.
// The caller closes the game.
func Load(ctx context.Context, source Source, config Config) (*Game, error) {
	if len(source.Text) > MaxSize {
		return nil, game.BadInput("%s is larger than %s", source.Name, game.Bytes(MaxSize))
	}
	if config.Budget == nil {
		config.Budget = game.NewBudget(game.DefaultMemory)
	}
	if config.Print == nil {
		config.Print = io.Discard
	}
	source.Params = maps.Clone(source.Params)
	params, err := parseParams(source)
	if err != nil {
		return nil, err
	}
	file, err := parse(source)
	if err != nil {
		return nil, err
	} else if err := resolve.File(file, isBuiltin, starlark.Universe.Has); err != nil {
		return nil, syntaxError(source, err)
	} else if err := checkSpelling(file); err != nil {
		return nil, err
	}
	g := &Game{source: source, compiled: map[int]*compiled{}, starts: map[int]opening{}}
	g.session = newSession(source, config, mentions(file, "print"))
	g.module, g.outside = clause.Read(file, params)
	if err := g.describe(ctx, file); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func parse(source Source) (*syntax.File, error) {
	if before, _, found := strings.Cut(source.plain(), "\x00"); found { // Starlark would stop reading there
		return nil, &Error{File: source.Name, Line: 1 + strings.Count(before, "\n"), Message: "a zero byte; expected text, saved as UTF-8"}
	}
	options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := options.Parse(source.Name, source.plain(), 0)
	if err != nil {
		return nil, syntaxError(source, err)
	}
	return file, nil
}

// plain returns the text without what editors and web pages add to it.
func (s Source) plain() string {
	text := strings.ReplaceAll(strings.TrimPrefix(s.Text, "\ufeff"), "\r\n", "\n")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r", "\n"), "\u00a0", " ")
}

// A description is what is known of a rule before it is played.
type description struct {
	clause.Shape
	Constants []*big.Int
}

// describe fills in the game's Info: from the translation if there is one, and
// otherwise by running the top level.
func (g *Game) describe(ctx context.Context, file *syntax.File) (err error) {
	var d description
	var rule *clause.Rule
	if g.module != nil && g.module.Arity != game.AnyArity {
		g.shape = g.module.Shape
		rule, _ = g.Rule(g.module.Arity)
	}
	g.info = game.Info{Name: g.source.Name, Rules: summary(g.source), Loopy: true}
	if rule != nil {
		d = description{g.module.Shape, rule.Constants()}
		if takes := rule.Takes(); takes != nil && rule.Start == nil {
			g.takes, g.info.Loopy = takes, false
		}
		g.info.Splits = rule.Splits()
	} else if d, err = g.session.describe(ctx); err != nil {
		return err
	} else {
		g.info.Splits = mentions(file, "parts", "copies")
	}
	g.shape = d.Shape
	g.shape.Params = slices.Compact(slices.Sorted(slices.Values(d.Params)))
	slices.SortFunc(d.Constants, (*big.Int).Cmp)
	g.info.Constants = slices.CompactFunc(d.Constants, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
	g.info.Arity, g.info.Opening, g.info.Misere = d.Arity, d.Opening, d.Misere
	return checkParams(g.source, g.shape.Params)
}

// mentions reports whether a file uses one of some built-in functions.
func mentions(file *syntax.File, builtins ...string) (found bool) {
	syntax.Walk(file, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Ident); ok && slices.Contains(builtins, name.Name) {
			binding, ok := name.Binding.(*resolve.Binding)
			found = found || ok && (binding.Scope == resolve.Predeclared || binding.Scope == resolve.Universal)
		}
		return !found
	})
	return found
}

// summary returns the comment that the file starts with.
func summary(source Source) string {
	var words []string
	for line := range strings.Lines(strings.TrimSpace(source.plain())) {
		comment, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		words = append(words, strings.Fields(comment)...)
	}
	if len(words) == 0 {
		return "The rules are in " + source.Name + "."
	}
	return strings.Join(words, " ")
}
