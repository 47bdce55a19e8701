package rule

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/python"
)

// keyworded is the game that some keywords of a question give.
type keyworded struct {
	game   *Game
	params []Param
}

// mostGames bounds the sets of params whose games are kept.
const mostGames = 1 << 12

// gameUnder returns the game for a dict of keywords. Main may change a list between two
// questions, so it is the contents that count.
func (a *asker) gameUnder(ctx context.Context, keywords python.Value) (under keyworded, err error) {
	if !keywords.Truth() {
		return keyworded{game: a.game}, nil
	}
	fingerprint, size, err := a.fingerprints.of(keywords)
	if err != nil {
		return under, err
	} else if under, known := a.games[string(fingerprint)]; known {
		return under, nil
	}
	memory := a.game.config.Budget
	if a.games == nil || len(a.games) >= mostGames || memory.Free()-int64(a.keptBytes) < memory.Limit()/4*3 {
		if a.games != nil {
			err = a.Forget()
		}
		a.games, a.keptBytes = map[string]keyworded{}, 0
	}
	if err == nil {
		under, err = a.load(ctx, keywords, size)
	}
	if err == nil {
		a.games[string(fingerprint)], a.keptBytes = under, a.keptBytes+bytesForMark*size
	}
	return under, err
}

// unloaded returns a question for Host.Foresee, if its keywords are those of the last with other numbers.
func (a *asker) unloaded(kind Kind, position, keywords python.Value) *Question {
	if a.Foresee == nil || len(a.last.params) == 0 || !keywords.Truth() {
		return nil
	}
	names, given, _ := keywords.Items()
	var params []Param
	for i, v := range given {
		name, _ := names[i].Text()
		n, small := v.Int()
		if !small || v.Type() != "int" {
			return nil
		}
		params = append(params, Param{name, shape.Int(n), true})
	}
	slices.SortFunc(params, byName)
	if !slices.EqualFunc(params, a.last.params, func(p, q Param) bool { return p.Name == q.Name && q.Plain && q.Value.Kind == shape.Number }) ||
		slices.EqualFunc(params, a.last.params, func(p, q Param) bool { return shape.Equal(p.Value, q.Value) }) {
		return nil
	}
	parts, err := a.partsOf(a.last.game, position)
	if err != nil {
		return nil // the question will meet it again
	}
	return &Question{Kind: kind, Game: a.last.game, Params: params, Parts: parts, Line: a.thread.Pos().Line}
}

func byName(p, q Param) int { return strings.Compare(p.Name, q.Name) }

func (a *asker) load(ctx context.Context, keywords python.Value, size int) (under keyworded, err error) {
	const longestText = 1 << 12 // in the size of a fingerprint
	g, texts, values := a.game, map[string]string{}, map[string]python.Value{}
	names, given, _ := keywords.Items()
	for i, v := range given {
		name, _ := names[i].Text()
		if values[name], err = g.thread.Copy(v); err != nil {
			return under, err
		}
		plain, errShape := shapeOf(a.thread, v)
		under.params = append(under.params, Param{name, plain, errShape == nil})
		if texts[name] = "…"; errShape == nil && size < longestText {
			texts[name] = plain.Literal()
		}
	}
	slices.SortFunc(under.params, byName)
	under.game, err = g.withValues(ctx, texts, values)
	return under, err
}
