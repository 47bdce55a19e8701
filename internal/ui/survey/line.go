package survey

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// version is that of the lines.
const version = 1

// A head says which question a line answers, so that a run can resume.
type head struct {
	Survey  int    `json:"survey"`
	Index   int64  `json:"index"`
	Input   string `json:"input"`
	Options string `json:"options"`
}

func (s *Survey) head(e entry) head {
	options := fmt.Sprint("--to ", s.To)
	if s.Of == game.Outcomes {
		options += " --outcomes"
	}
	if s.Misere {
		options += " --misere"
	}
	for _, setting := range slices.Sorted(slices.Values(s.Settings)) {
		options += " --set " + setting
	}
	return head{version, e.index, e.text, options}
}

// A fullLine is a pattern with the summary of heaps up to the survey's last.
type fullLine struct {
	head
	*ask.Pattern
	ask.Totals
	Error *string `json:"error"` // always null
}

// A shortLine has an error in place of the summary.
type shortLine struct {
	head
	*ask.Pattern
	Largest     *string `json:"largest"`
	LargestAt   *string `json:"largest_at"`
	LosingCount *string `json:"losing_count"`
	Error       string  `json:"error"`
}

// kindError is the kind of a line whose input could not be read as a game.
const kindError = "error"

// examine returns the line of one game.
func (s *Survey) examine(ctx context.Context, env *game.Env, e entry) (r result) {
	ctx, cancel := engine.WithTimeout(ctx, s.Timeout)
	defer cancel()
	var line any
	pattern, totals, err := s.ask(ctx, env, e.text)
	err, r.hungry = env.Advice.On(err), errors.Is(err, game.MoreMemory)
	switch {
	case err == nil:
		line = fullLine{head: s.head(e), Pattern: pattern, Totals: totals}
	case pattern != nil:
		line = shortLine{head: s.head(e), Pattern: pattern, Error: err.Error()}
	default:
		pattern = &ask.Pattern{Game: e.text, Of: s.Of.String(), Misere: s.Misere, Kind: "none", Statement: "The game could not be surveyed.", CheckedTo: "0"}
		if errors.Is(err, game.ErrBadInput) {
			err = fmt.Errorf("%s: %w", e.where, err)
			pattern.Kind, r.bad = kindError, err.Error()
		}
		line = shortLine{head: s.head(e), Pattern: pattern, Error: err.Error()}
	}
	var text bytes.Buffer
	_ = ask.WriteJSON(&text, line) // plain data, written to memory
	r.text, r.late = text.Bytes(), ctx.Err() != nil
	return r
}

// ask finds the pattern and then the summary, which shares its table. The
// pattern is returned even if the summary fails.
func (s *Survey) ask(ctx context.Context, env *game.Env, notation string) (*ask.Pattern, ask.Totals, error) {
	parser, e := s.Parser(env), engine.New(env, engine.Options{Misere: s.Misere})
	defer parser.Close()
	defer e.Close() // it has no checkpoint to save
	g, err := parser.Game(ctx, notation)
	if err != nil {
		return nil, ask.Totals{}, err
	}
	pattern, _, err := ask.FindPattern(ctx, e, engine.PatternQuery{Game: g, Of: s.Of, To: s.To})
	if pattern == nil {
		return nil, ask.Totals{}, err
	}
	// --to is chosen for single heaps, and its square may be beyond all patience.
	const mostPositions = 1 << 22

	if width := g.Info().Width(); width == game.AnyArity || width > 1 && math.Pow(float64(s.To+1), float64(width)) > mostPositions {
		return pattern, ask.Totals{}, errors.New("no summary: a part has several numbers, and the positions are too many; use table --summary")
	}
	box := engine.Box{Game: g, Of: s.Of, From: big.NewInt(0), To: big.NewInt(s.To)}
	summary, err := e.Summarize(ctx, box)
	if err != nil {
		return pattern, ask.Totals{}, err
	}
	return pattern, ask.NewSummary(box, summary).Totals, nil
}
