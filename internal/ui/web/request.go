package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
)

// A request has the arguments and the flags of a command, under their names.
type request struct {
	Position string `json:"position"` // GAME PART… [+ GAME PART…]…
	Game     string `json:"game"`

	Rules      string            `json:"rules"` // the text of rules.py
	Set        map[string]string `json:"set"`
	Misere     bool              `json:"misere"`
	Conjecture bool              `json:"conjecture"`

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

	Lang     string `json:"lang"`
	Function bool   `json:"function"`
	layout.Flags
}

// A number is written as a heap is, in a string or as a JSON number.
type number string

func (n *number) UnmarshalJSON(data []byte) error {
	if data[0] != '"' && string(data) != "null" {
		*n = number(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(n))
}

// read returns 0 for a number that is absent.
func (n number) read(key string) (*big.Int, error) {
	value, err := game.ParseNumber(cmp.Or(strings.TrimSpace(string(n)), "0"))
	if err != nil {
		return nil, game.BadInput("%s: %w", key, err)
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

func readRequest(w http.ResponseWriter, r *http.Request) (*request, error) {
	body, err := io.ReadAll(userfile.Text(http.MaxBytesReader(w, r.Body, mostBytes)))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return nil, refusal{http.StatusRequestEntityTooLarge, "the request is larger than " + game.Bytes(mostBytes)}
	} else if err != nil {
		return nil, game.BadInput("the request cannot be read: %w", err)
	}
	q, decoder := new(request), json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(q); err != nil {
		return nil, game.BadInput("expected a JSON object with the keys of the route: %w", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, game.BadInput("expected one JSON object, and nothing after it")
	}
	return q, nil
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
	texts := append([]string{q.Position, q.Game, string(q.From), string(q.To), string(q.Wrap), string(q.Heaps)}, q.Moves...)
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
