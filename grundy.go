// Package grundy solves impartial games: two players, the same moves, and
// whoever cannot move loses.
//
// [Parse] reads a game in the notation of the grundy command, and a [Solver]
// finds the winner and a winning move at any size, the table of Grundy values,
// or their pattern. Every answer has a [Basis], which says why it is true.
//
// [ParseRules] reads any other game from a rule file, which is Python. Its positions
// may have any shape: see [Game.Shape]. [Solver.Run] runs its main on a judge's input.
//
// Everything here is safe for concurrent use. The context is the only bound on
// time, so give it a deadline: some questions take years.
package grundy

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/store/userfile"
)

// The kinds of error, for [errors.Is]. A call that its context ends returns an
// error that wraps the context's own.
var (
	// ErrBadInput is in the error for a malformed game or position.
	ErrBadInput = game.ErrBadInput
	// ErrOutOfReach is in the error for a question that the limits do not allow.
	ErrOutOfReach = game.ErrOutOfReach
)

// A Game is a set of rules.
type Game struct {
	name   string
	source *source // nil for a built-in game
}

type source struct {
	text   string
	params map[string]string
}

// Parse reads the notation of a built-in game, such as "take:1,3,4", "kayles",
// "0.16" or "wythoff".
func Parse(text string) (*Game, error) {
	g, err := (&notation.Parser{Read: readNothing}).Game(context.Background(), text)
	if err != nil {
		return nil, err
	}
	return &Game{name: g.Info().Name}, nil
}

func readNothing(path string) ([]byte, error) {
	return nil, game.BadInput("%s is a rule file; read it, and call ParseRules", game.Quote(path))
}

// ParseRules reads the text of a rule file, which errors call by the given name.
// Params, which may be nil, sets its param calls; each value must marshal to JSON.
//
// The rules need not be trusted. They have no way to the machine, the context ends
// them, and their memory counts towards that of the Solver which runs them. Their top
// level is run here to check it, by a zero Solver.
func ParseRules(ctx context.Context, name string, text []byte, params map[string]any) (*Game, error) {
	return new(Solver).ParseRules(ctx, name, text, params)
}

// ParseRules is the function [ParseRules] within this solver's Memory. Any solver can use the game.
func (s *Solver) ParseRules(ctx context.Context, name string, text []byte, params map[string]any) (*Game, error) {
	decoded, err := io.ReadAll(userfile.Text(bytes.NewReader(text)))
	if err != nil {
		return nil, game.BadInput("%s: %w", name, err)
	}
	g := &Game{name, &source{string(decoded), map[string]string{}}}
	for param, value := range params {
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, game.BadInput("param %s: %w", param, err)
		}
		g.source.params[param] = string(encoded)
	}
	err = s.work(ctx, func(w *worker) error {
		_, err := w.load(ctx, g)
		return err
	})
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Game) load(ctx context.Context, parser *notation.Parser) (game.Game, error) {
	if g.source == nil {
		return parser.Game(ctx, g.name)
	}
	return parser.RuleText(ctx, g.name, g.source.text, g.source.params)
}

// String returns the game's notation in canonical form, or the name of its rules.
func (g *Game) String() string { return g.name }

// A Basis says why an answer is true.
type Basis string

const (
	// Computed means that every position that the answer depends on was evaluated.
	Computed Basis = "computed"
	// Proved means that a theorem or a checked certificate covers all sizes.
	Proved Basis = "proved"
	// Conjectured means that a pattern fits the table, and has no proof.
	Conjectured Basis = "conjectured"
)
