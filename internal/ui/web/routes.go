package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"math"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/emit"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ui/plot"
)

func routes() map[string]route {
	const position, box = "game position ", "game from to heaps "
	return map[string]route{
		"solve":    {solve, position + "all_moves length"},
		"explain":  {explain, position},
		"play":     {playOn, position + "first moves hint"},
		"table":    {table, box + "outcomes values losing summary length"},
		"reach":    {reach, box + "position"},
		"plot":     {picture, box + "outcomes values wrap format"},
		"pattern":  {pattern, "game to outcomes sample"},
		"run":      {runMain, "game input"},
		"quotient": {quotient, "game to"},
		"emit":     {solution, "game lang to sample function header counted sized case until words print"},
	}
}

func (j job) position(ctx context.Context) ([]game.Component, error) {
	// The game is read alone first, so that no word of it is taken for a heap.
	if strings.TrimSpace(j.Game) != "" {
		if _, err := j.game(ctx); err != nil {
			return nil, err
		}
	}
	position, err := j.parser.Position(ctx, strings.Fields(j.Game+" "+j.Position))
	return position, blame("position", err)
}

func (j job) game(ctx context.Context) (game.Game, error) {
	text := strings.TrimSpace(j.Game)
	if text == "" {
		return nil, blame("game", game.BadInput("expected a game, such as take:1,3,4"))
	}
	g, err := j.parser.Game(ctx, text)
	return g, blame("game", err)
}

func (j job) box(ctx context.Context) (box engine.Box, err error) {
	if j.To == "" {
		return box, blame("to", game.BadInput("to: expected the last heap"))
	}
	heaps, err := j.Heaps.limit("heaps")
	if err != nil {
		return box, err
	}
	if box.Heaps = int(heaps); j.Outcomes || j.Losing || heaps > 1 && !j.Values {
		box.Of = game.Outcomes
	}
	if box.From, err = j.From.read("from"); err != nil {
		return box, err
	}
	if box.To, err = j.To.read("to"); err != nil {
		return box, err
	}
	box.Game, err = j.game(ctx)
	return box, err
}

func solve(ctx context.Context, j job) (any, error) {
	const mostMoves = 1000
	position, err := j.position(ctx)
	if err != nil {
		return nil, err
	}
	moves := 0
	if j.AllMoves {
		moves = mostMoves
	}
	answer, err := ask.Solve(ctx, j.engine, position, moves)
	if err == nil && j.Length {
		err = answer.AddLength(ctx, j.engine)
	}
	return answer, err
}

func explain(ctx context.Context, j job) (any, error) {
	position, err := j.position(ctx)
	if err != nil {
		return nil, err
	}
	return ask.Explain(ctx, j.engine, position)
}

func table(ctx context.Context, j job) (any, error) {
	box, err := j.box(ctx)
	if err != nil {
		return nil, err
	}
	if j.Length && (j.Outcomes || j.Values || j.Losing || j.Summary) {
		return nil, game.BadInput("length: it takes the place of outcomes, values, losing and summary")
	} else if j.Length {
		box.Of, box.Lengths = game.Values, true
	}
	if j.Summary {
		totals, err := j.engine.Summarize(ctx, box)
		if err != nil {
			return nil, err
		}
		return ask.NewSummary(box, totals), nil
	}
	if err := checkCells(box); err != nil { // the whole table is held, so that an error can still take its place
		return nil, err
	}
	var text bytes.Buffer
	_, err = ask.Table{Box: box, Format: "json", Losing: j.Losing}.Write(ctx, j.engine, &text)
	return json.RawMessage(text.Bytes()), err
}

func checkCells(box engine.Box) error {
	const mostCells = 1 << 18
	side, _ := new(big.Int).Sub(box.To, box.From).Float64()
	weight := max(1, float64(box.To.BitLen())/64) // a cell may be as long as its heap
	if side > 0 && math.Pow(side+1, float64(box.Numbers()))*weight > mostCells {
		return game.OutOfReach("the table is larger than the %d cells that a request may have; try a plot, or the command line", mostCells)
	}
	return nil
}

func quotient(ctx context.Context, j job) (any, error) {
	g, err := j.game(ctx)
	if err != nil {
		return nil, err
	}
	var last *big.Int
	if j.To != "" {
		if last, err = j.To.read("to"); err != nil {
			return nil, err
		}
	}
	result, err := ask.FindQuotient(ctx, j.engine, g, last)
	if result == nil {
		return nil, err
	}
	return result, nil // partial, with a note, if there is an error
}

func pattern(ctx context.Context, j job) (any, error) {
	q, err := engine.PatternQuery{Either: true}, error(nil)
	if j.Sample != nil {
		q, err = j.sampleQuery(ctx)
	} else {
		q.Game, err = j.game(ctx)
	}
	if err != nil {
		return nil, err
	}
	if q.To, err = j.To.limit("to"); err != nil {
		return nil, err
	}
	if j.Outcomes {
		q.Of = game.Outcomes
	}
	result, _, err := ask.FindPattern(ctx, j.engine, q)
	if result == nil {
		return nil, err
	}
	return result, nil // of kind "none" if there is an error
}

func picture(ctx context.Context, j job) (any, error) {
	format, err := plot.ParseFormat(cmp.Or(j.Format, string(plot.SVG)))
	if err != nil {
		return nil, err
	}
	var q plot.Query
	if q.Wrap, err = j.Wrap.limit("wrap"); err != nil {
		return nil, err
	}
	if q.Box, err = j.box(ctx); err != nil {
		return nil, err
	}
	made, err := plot.Make(ctx, j.engine, q)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = made.Write(&file, format)
	mediaType := map[plot.Format]string{plot.SVG: "image/svg+xml", plot.PNG: "image/png"}[format]
	return struct {
		*plot.Picture
		Image string `json:"image"`
	}{made, "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes())}, err
}

func solution(ctx context.Context, j job) (any, error) {
	language, err := emit.ParseLanguage(cmp.Or(j.Lang, string(emit.CPP)))
	if err != nil {
		return nil, err
	}
	options := emit.Options{Language: language, Function: j.Function}
	if j.To != "" {
		if options.To, err = j.To.read("to"); err != nil {
			return nil, err
		}
	}
	if j.Sample != nil {
		return j.submission(ctx, options)
	}
	problem, err := batch.NewProblem(strings.TrimSpace(j.Game), j.Flags)
	if err != nil {
		return nil, err
	}
	return emit.Write(ctx, batch.Batch{Problem: problem, Parser: j.parser, Engine: j.engine}, options)
}
