package rule

import (
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// parseParams returns the parameters as JSON data whose numbers are *big.Int.
func parseParams(source Source) (map[string]any, error) {
	params := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(source.Params)) {
		value, err := parseParam(strings.TrimSpace(source.Params[name]))
		if err != nil {
			return nil, game.BadInput("the parameter %s: %w", game.Quote(name), err)
		}
		params[name] = value
	}
	return params, nil
}

func parseParam(text string) (any, error) {
	if text == "True" || text == "False" {
		return text == "True", nil
	}
	if !json.Valid([]byte(text)) {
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

func checkParams(source Source, declared []string) error {
	for _, name := range slices.Sorted(maps.Keys(source.Params)) {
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
		return game.BadInput("%s has no parameter %s; %s", source.Name, game.Quote(name), known)
	}
	return nil
}

func toStarlark(data any) starlark.Value {
	switch data := data.(type) {
	case *big.Int:
		return starlark.MakeBigInt(data)
	case bool:
		return starlark.Bool(data)
	case string:
		return starlark.String(data)
	case []any:
		members := make([]starlark.Value, len(data))
		for i, member := range data {
			members[i] = toStarlark(member)
		}
		return starlark.NewList(members)
	case map[string]any:
		dict := starlark.NewDict(len(data))
		for _, key := range slices.Sorted(maps.Keys(data)) {
			_ = dict.SetKey(starlark.String(key), toStarlark(data[key])) // a string is hashable
		}
		return dict
	}
	return starlark.None
}
