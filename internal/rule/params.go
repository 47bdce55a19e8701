package rule

import (
	"context"
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/phrase"
	"github.com/grundy/grundy/internal/python"
)

// With returns the game that the same file gives when some params have other values, written as
// in [Source]. It costs one run of the top level. The two games are closed together.
func (g *Game) With(ctx context.Context, texts map[string]string) (*Game, error) {
	values := map[string]python.Value{}
	for _, name := range keysOf(texts) {
		data, err := parseParam(strings.TrimSpace(texts[name]))
		if err == nil {
			values[name], err = g.toPython(data)
		}
		if err == nil {
			values[name], err = g.thread.Copy(values[name]) // out of the slab, if a call is in progress
		}
		if err != nil {
			return nil, game.BadInput("the parameter %s: %w", game.Quote(name), err)
		}
	}
	return g.withValues(ctx, texts, values)
}

// Under is With, but the params that it does not set have their defaults.
func (g *Game) Under(ctx context.Context, texts map[string]string) (*Game, error) {
	return (&Game{program: g.program}).With(ctx, texts)
}

func (g *Game) withValues(ctx context.Context, texts map[string]string, values map[string]python.Value) (*Game, error) {
	source := g.program.source
	source.Params = merged(g.source.Params, texts)
	return g.load(ctx, source, merged(g.params, values))
}

func merged[V any](old, changes map[string]V) map[string]V {
	if len(old)+len(changes) == 0 {
		return nil
	}
	all := make(map[string]V, len(old)+len(changes))
	maps.Copy(all, old)
	maps.Copy(all, changes)
	return all
}

// A loading is a run of the top level.
type loading struct {
	params map[string]python.Value
	asked  []string
}

// runTop runs the top level, and returns the sorted names that it gave to param.
func (p *program) runTop(ctx context.Context, w *worker, params map[string]python.Value) (_ *python.Module, asked []string, err error) {
	if ctx.Err() != nil {
		return nil, nil, context.Cause(ctx)
	}
	outer := w.enter(w.budgetOf(ctx, unlimited))
	defer w.leave(outer)
	p.loading = &loading{params: params}
	module, err := w.thread.Load(p.code, p.host)
	asked, p.loading = p.loading.asked, nil
	if err != nil {
		return nil, nil, p.fault(err, "")
	}
	slices.Sort(asked)
	return module, asked, nil
}

func (p *program) param(t *python.Thread, args []python.Value) (python.Value, error) {
	name, ok := args[0].Text()
	if !ok {
		return python.None(), game.BadInput("the name of a param is %s, and must be a string", args[0])
	} else if p.loading == nil {
		return python.None(), game.BadInput(`param belongs at the top level, as in K = param("k", 3)`)
	}
	if !slices.Contains(p.loading.asked, name) {
		p.loading.asked = append(p.loading.asked, name)
	}
	if value, given := p.loading.params[name]; given {
		return t.Copy(value) // the file may change it
	}
	return args[1], t.Spend(int64(10 * len(p.loading.asked)))
}

// parseParam returns a shape.Value, or JSON data whose numbers are *big.Int.
func parseParam(text string) (any, error) {
	if text == "True" || text == "False" {
		return text == "True", nil
	}
	if !json.Valid([]byte(text)) {
		if v, err := shape.Read(text, game.ParseNumber); err == nil && shape.IsLiteral(text) {
			return v, nil
		}
		if n, err := parseInteger(text); err == nil || strings.Contains(text, "^") {
			return n, err
		}
		return nil, game.BadInput(`%s is not JSON; expected a value such as 5, [1,3,4], true or "text"`, game.Quote(text))
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var data any
	if err := decoder.Decode(&data); err != nil {
		return nil, err
	}
	words := 0
	return withIntegers(data, &words)
}

func parseInteger(text string) (*big.Int, error) {
	digits, negative := strings.CutPrefix(text, "-")
	n, err := game.ParseNumber(digits)
	if err == nil && negative {
		n.Neg(n)
	}
	return n, err
}

func withIntegers(data any, words *int) (result any, err error) {
	const mostWords = 1 << 20 // a short list of numbers such as 1e999999 is large
	switch data := data.(type) {
	case json.Number:
		n, err := parseInteger(string(data))
		if err == nil {
			if *words += len(n.Bits()); *words > mostWords {
				err = game.BadInput("its numbers take more than %s", game.Bytes(8*mostWords))
			}
		}
		return n, err
	case []any:
		for i := 0; i < len(data) && err == nil; i++ {
			data[i], err = withIntegers(data[i], words)
		}
	case map[string]any:
		for key := range data {
			if data[key], err = withIntegers(data[key], words); err != nil {
				break
			}
		}
	}
	return data, err
}

func checkParams(file string, params map[string]python.Value, declared []string) error {
	for _, name := range keysOf(params) {
		if slices.Contains(declared, name) {
			continue
		}
		known := "it calls param for none"
		if len(declared) > 0 {
			quoted := make([]string, len(declared))
			for i, name := range declared {
				quoted[i] = strconv.Quote(name)
			}
			known = "expected " + phrase.List(quoted, "or")
		}
		return game.BadInput("%s has no parameter %s; %s", file, game.Quote(name), known)
	}
	return nil
}

func (p *program) toPython(data any) (v python.Value, err error) {
	all := func(count int, member func(i int) any) []python.Value {
		values := make([]python.Value, count)
		for i := 0; i < count && err == nil; i++ {
			values[i], err = p.toPython(member(i))
		}
		return values
	}
	switch data := data.(type) {
	case shape.Value:
		return valueOf(p.thread, data)
	case *big.Int:
		return python.Big(data), nil
	case bool:
		return python.Bool(data), nil
	case string:
		return python.Text(data), nil
	case []any:
		v = p.thread.List(all(len(data), func(i int) any { return data[i] })...)
		return v, err
	case map[string]any:
		names := keysOf(data)
		keys, values := all(len(names), func(i int) any { return names[i] }), all(len(names), func(i int) any { return data[names[i]] })
		if err != nil {
			return v, err
		}
		return p.thread.Dict(keys, values)
	}
	return python.None(), nil
}
