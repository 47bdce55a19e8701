package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/store/userfile"
)

// A request has the arguments and the flags of a command, under their names.
type request struct {
	Game     string `json:"game"`
	Position string `json:"position"` // PART… [+ GAME PART…]…, after its game unless Game is given

	Rules      string            `json:"rules"` // the text of rules.py
	Set        map[string]string `json:"set"`
	Misere     bool              `json:"misere"`
	Conjecture bool              `json:"conjecture"`

	Length   bool   `json:"length"`
	AllMoves bool   `json:"all_moves"`
	From     number `json:"from"`
	To       number `json:"to"`
	Heaps    number `json:"heaps"`
	Outcomes bool   `json:"outcomes"`
	Values   bool   `json:"values"`
	Losing   bool   `json:"losing"`
	Summary  bool   `json:"summary"`
	Wrap     number `json:"wrap"`
	Format   string `json:"format"`

	First string   `json:"first"`
	Moves []string `json:"moves"`
	Hint  bool     `json:"hint"`

	Input  string  `json:"input"`
	Sample *string `json:"sample"` // the text of the input, where the flag names a file

	Lang     string `json:"lang"`
	Function bool   `json:"function"`
	layout.Flags
}

// A keyFault is bad input in the value of one key, so that the page can name its field.
type keyFault struct {
	key string
	error
}

func (f keyFault) Unwrap() error { return f.error }

// blame leaves alone what is not bad input, and a fault in the rules.
func blame(key string, err error) error {
	if _, inRules := errors.AsType[*rule.Error](err); inRules || !errors.Is(err, game.ErrBadInput) {
		return err
	}
	return keyFault{key, err}
}

// A number is written as a heap is.
type number string

// read returns 0 for a number that is absent.
func (n number) read(key string) (*big.Int, error) {
	value, err := game.ParseNumber(cmp.Or(strings.TrimSpace(string(n)), "0"))
	if err != nil {
		return nil, blame(key, game.BadInput("%s: %w", key, err))
	}
	return value, nil
}

// limit reads a size that no work could reach the end of if it outgrew a word.
func (n number) limit(key string) (int64, error) {
	value, err := n.read(key)
	if err != nil || value.BitLen() > 62 {
		return 1 << 62, err
	}
	return value.Int64(), nil
}

// commonKeys are those that every route takes.
const commonKeys = "rules set misere conjecture"

// readRequest takes the common keys and the given ones.
func readRequest(w http.ResponseWriter, r *http.Request, keys string) (*request, error) {
	known, most := strings.Fields(keys+" "+commonKeys), int64(mostBytes)
	if slices.Contains(known, "input") || slices.Contains(known, "sample") {
		most = mostInput
	}
	body, err := io.ReadAll(userfile.Text(http.MaxBytesReader(w, r.Body, most)))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return nil, refusal{http.StatusRequestEntityTooLarge, "the request is larger than " + game.Bytes(float64(most))}
	} else if err != nil {
		return nil, game.BadInput("the request cannot be read: %w", err)
	}
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if err := decoder.Decode(&object); err != nil {
		return nil, game.BadInput("expected a JSON object with the keys of the route: %w", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, game.BadInput("expected one JSON object, and nothing after it")
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(known, key) {
			return nil, game.BadInput("this route has no key %s; expected %s", game.Quote(key), phrase.List(known, "or"))
		}
	}
	q := new(request)
	if body, err = json.Marshal(numbersAsText(object)); err == nil {
		err = json.Unmarshal(body, q)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kinds := map[reflect.Kind]string{reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Map: "an object"}
		return nil, game.BadInput("%s: expected %s", strings.TrimPrefix(wrong.Field, "Flags."), cmp.Or(kinds[wrong.Type.Kind()], "a string or a number"))
	}
	return q, err
}

// numbersAsText makes 5 and "5" the same wherever they stand.
func numbersAsText(value any) any {
	switch v := value.(type) {
	case json.Number:
		return v.String()
	case []any:
		for i, item := range v {
			v[i] = numbersAsText(item)
		}
	case map[string]any:
		for key, item := range v {
			v[key] = numbersAsText(item)
		}
	}
	return value
}

// readRules stands in for the file system.
func (q *request) readRules(path string) ([]byte, error) {
	switch {
	case path != ruleName && path != "rules.star": // as links may have it
		return nil, game.BadInput("the server opens no files, so not %s; send the text as rules, and call the game %s", game.Quote(path), ruleName)
	case q.Rules == "":
		return nil, game.BadInput("%s is empty; expected a function such as: def moves(n): return [n - 1, n - 2]", path)
	}
	return []byte(q.Rules), nil
}

// checkDigits bounds what a short text can cost: "9e999999" is a megabyte, and
// reading it cannot be interrupted.
func (q *request) checkDigits() error {
	texts := append([]string{q.Position, q.Game, string(q.From), string(q.To), string(q.Wrap), string(q.Heaps), q.Until}, q.Moves...)
	for _, value := range q.Set {
		texts = append(texts, value)
	}
	digits := 0.0
	for _, text := range texts {
		if digits += game.DigitsIn(text); digits > mostDigits {
			return refusal{http.StatusRequestEntityTooLarge,
				fmt.Sprintf("the numbers of the request have more than %d digits in all; the command line takes more", mostDigits)}
		}
	}
	return nil
}
