// Package rule turns a rule file into a game, and runs its main.
//
// The file is Python, and package python defines what it means. A rule that package clause
// can translate is also compiled to machine words. Either way its steps and its memory are
// counted as it runs, so it need not be trusted.
package rule

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/resolve"
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule/migrate"
	"github.com/grundy/grundy/internal/rule/script"
	"github.com/grundy/grundy/internal/rule/slip"
)

// MaxSize is the most bytes that a rule file may have.
const MaxSize = 256 << 10

// A Source is all that decides a game's rules.
type Source struct {
	Name   string            // for messages
	Text   string            // the rule file
	Params map[string]string // JSON, a literal or a number such as 10^18, by the name given to param

	// Starlark marks the rules in a certificate of version 1, which package migrate reads.
	Starlark bool
}

// A Config says how a rule is run.
type Config struct {
	Budget *game.Budget // from which it takes its memory; nil for the default
	Print  io.Writer    // where a rule's print writes; nil discards
}

// A program is a compiled file. The games that it gives under different params share it.
type program struct {
	source  Source
	config  Config
	code    *python.Program
	outline *script.Outline
	host    map[string]python.Value
	tags    tags
	*worker

	summary    string // the rules in words
	tellsTruth bool   // the rules may tell True from 1
	idle       []*listing
	asker      *asker   // the run of main in progress, or nil
	loading    *loading // the top level that is being run, or nil
}

// Load reads a rule file. A fault in it is bad input, and an *Error where it has a line.
// The caller closes the game.
func Load(ctx context.Context, source Source, config Config) (*Game, error) {
	p, err := compile(source, config, func(*syntax.File, map[string]python.Value) {})
	if err != nil {
		return nil, err
	}
	g, err := (&Game{program: p}).With(ctx, source.Params)
	if err != nil {
		p.close()
	}
	return g, err
}

// compile lets a function change the tree and the built-in names first.
func compile(source Source, config Config, change func(*syntax.File, map[string]python.Value)) (*program, error) {
	if len(source.Text) > MaxSize {
		return nil, game.BadInput("%s is larger than %s", source.Name, game.Bytes(MaxSize))
	}
	if config.Budget == nil {
		config.Budget = game.NewBudget(game.DefaultMemory)
	}
	config.Print = cmp.Or(config.Print, io.Discard)
	p := &program{source: source, config: config, summary: source.summary()}
	file, err := source.parse()
	if err == nil {
		p.outline, err = script.Split(file)
	}
	if err == nil {
		p.host = p.builtins()
		change(file, p.host)
		p.code, err = python.Compile(file, keysOf(p.host))
	}
	if err != nil {
		return nil, p.fault(err, "")
	}
	p.worker, p.tellsTruth = p.newWorker(), tellsTruth(p.outline.Rules)
	return p, nil
}

func keysOf[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (s Source) parse() (*syntax.File, error) {
	if s.Starlark {
		return migrate.Parse(s.plain())
	}
	file, err := resolve.Parse(s.plain())
	if err != nil {
		return nil, err
	}
	return file, slip.Check(file)
}

// plain returns the text without what editors and web pages add to it.
func (s Source) plain() string {
	text := strings.ReplaceAll(strings.TrimPrefix(s.Text, "\ufeff"), "\r\n", "\n")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r", "\n"), "\u00a0", " ")
}

// summary returns the comment or the docstring that the file starts with.
func (s Source) summary() string {
	var words []string
	text := strings.TrimSpace(s.plain())
	if strings.HasPrefix(text, "#!") {
		_, text, _ = strings.Cut(text, "\n")
	}
	if doc, ok := strings.CutPrefix(strings.TrimSpace(text), `"""`); ok {
		doc, _, _ = strings.Cut(doc, `"""`)
		words, text = strings.Fields(doc), ""
	}
	for line := range strings.Lines(text) {
		comment, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		words = append(words, strings.Fields(comment)...)
	}
	if len(words) == 0 {
		return "The rules are in " + s.Name + "."
	}
	return strings.Join(words, " ")
}

// tellsTruth reports whether some code has a way to tell True from 1, which are equal.
func tellsTruth(code []syntax.Stmt) bool {
	isNone := func(e syntax.Expr) bool { _, is := e.(*syntax.None); return is }
	return slices.ContainsFunc(code, func(s syntax.Stmt) bool {
		return syntax.Contains(s, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Compare:
				return (slices.Contains(n.Ops, syntax.Is) || slices.Contains(n.Ops, syntax.IsNot)) && !slices.ContainsFunc(n.Operands, isNone)
			case *syntax.Name:
				return n.Binding.Owner == nil && slices.Contains([]string{"isinstance", "type", "str", "repr", "format", "ascii", "is_", "is_not"}, n.ID)
			case *syntax.Attribute:
				return n.Name == "format" || n.Name == "is_" || n.Name == "is_not"
			case *syntax.String:
				return strings.Contains(n.Value, "%")
			}
			_, formats := n.(*syntax.FString)
			return formats
		})
	})
}
