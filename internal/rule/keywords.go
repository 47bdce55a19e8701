package rule

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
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
	if a.fingerprint, err = appendFingerprint(a.fingerprint[:0], a.thread, keywords, 0); err != nil {
		return under, err
	} else if under, known := a.games[string(a.fingerprint)]; known {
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
		under, err = a.load(ctx, keywords)
	}
	if err == nil {
		const bytesForOne = 64 // of a fingerprint, with the shape and the translation that go with it
		a.games[string(a.fingerprint)], a.keptBytes = under, a.keptBytes+bytesForOne*len(a.fingerprint)
	}
	return under, err
}

func (a *asker) load(ctx context.Context, keywords python.Value) (under keyworded, err error) {
	const longestText = 1 << 12 // in a fingerprint
	g, texts, values := a.game, map[string]string{}, map[string]python.Value{}
	names, given, _ := keywords.Items()
	for i, v := range given {
		name, _ := names[i].Text()
		if values[name], err = g.thread.Copy(v); err != nil {
			return under, err
		}
		plain, errShape := shapeOf(a.thread, v)
		under.params = append(under.params, Param{name, plain, errShape == nil})
		if texts[name] = "…"; errShape == nil && len(a.fingerprint) < longestText {
			texts[name] = plain.Literal()
		}
	}
	slices.SortFunc(under.params, func(p, q Param) int { return strings.Compare(p.Name, q.Name) })
	under.game, err = g.withValues(ctx, texts, values)
	return under, err
}

// appendFingerprint appends bytes that differ for any two values that a rule could tell apart.
func appendFingerprint(mark []byte, t *python.Thread, v python.Value, depth int) ([]byte, error) {
	const deepest, longest = 1000, 1 << 28
	if depth > deepest || len(mark) > longest {
		return mark, game.OutOfReach("a param is too large, or holds itself")
	}
	kind := v.Type()
	mark = append(append(mark, kind...), 0)
	var members []python.Value
	switch kind {
	case "int":
		n, _ := v.Big()
		return append(n.Append(mark, 16), 0), nil
	case "str":
		text, _ := v.Text()
		return append(binary.AppendUvarint(mark, uint64(len(text))), text...), nil
	case "bool", "NoneType", "float":
		return append(append(mark, v.String()...), 0), nil
	case "range":
		from, to, step, _ := v.Range()
		members = []python.Value{from, to, step}
	default:
		if keys, values, isDict := v.Items(); isDict {
			members = append(keys, values...)
		} else if all, err := t.Members(v); v.IsIterator() || err != nil {
			return mark, game.BadInput("a param is plain data, and cannot have the %s %s in it", kind, v)
		} else {
			members = all
		}
	}
	mark = binary.AppendUvarint(mark, uint64(len(members)))
	err := t.Spend(int64(4 * len(members)))
	for i := 0; i < len(members) && err == nil; i++ {
		if n, _ := members[i].Int(); members[i] == python.Int(n) {
			mark = binary.AppendVarint(append(mark, 0), n)
		} else {
			mark, err = appendFingerprint(mark, t, members[i], depth+1)
		}
	}
	return mark, err
}
