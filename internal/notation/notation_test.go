package notation_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// read returns a position as "game position=state" for each part.
func read(t *testing.T, params map[string]string, args ...string) (string, error) {
	files := map[string]string{
		"my games/k.star": "K = param('k', 1)\ndef start(n): return n * K\ndef moves(n): return [n - 1]",
		"m.star":          "M = param('m', 1)\ndef start(n): return n + M\ndef moves(n): return [n - 1]",
	}
	p := notation.Parser{Params: params, Read: func(path string) ([]byte, error) {
		if text, ok := files[path]; ok {
			return []byte(text), nil
		}
		return nil, game.BadInput("%w", os.ErrNotExist)
	}}
	defer p.Close()
	position, err := p.Position(t.Context(), args)
	var parts []string
	for _, c := range position {
		parts = append(parts, c.Game.Info().Name+" "+notation.Text(c)+"→"+c.Part.String())
	}
	return strings.Join(parts, "; "), err
}

func TestPositionsAreReadAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][][]string{
		"nim 5→5; kayles 10→10; kayles 12→12": {
			{"nim", "5", "+", "kayles", "10", "12"}, {"NIM 5 + Kayles 1e1 12"}, {"nim", "5+kayles", "10", "12"}, {"nim\u00a05 + kayles [10, 12]"},
		},
		"wythoff 3,5→3,5; wythoff 1,2→1,2": {
			{"wythoff", "3", "5", "1", "2"}, {"wythoff", "3,5", "1,", "2"}, {"wythoff 3 5 1 , 2"},
			{"wythoff [(3, 5), (1, 2)]"}, {"wythoff", "(3,", "5)", "[1 2]"}, {"wythoff 3,5 + 1,2"},
		},
		"moore:2 1,2,3→1,2,3":                           {{"moore:2", "1", "2", "3"}, {"moore:2", "1,2,3"}},
		"ratio:2 9→9,8; ratio:2 9,3→9,3":                {{"fibonacci-nim", "9", "9,3"}},
		"ratio:2 =10,946→10,946":                        {{"fibonacci-nim =10,946"}, {"fibonacci-nim 10, 946"}},
		"take:1..3,100 1000000007→1000000007; 0.77 1→1": {{"take:1..3, 100 10^9+7+0.77 1"}, {"take:{100,1,2,3} 1E+09+7 + .77 1"}},
		"0.77 1→1; 4.3 2→2":                             {{".77", "1", "+", "4.3", "2"}},
		"m.star 4→5; m.star =4→4":                       {{"m.star", "4", "=4"}},
		"my games/k.star 4→4; nim 1→1":                  {{"my games/k.star", "4", "+", "nim", "1"}},
	} {
		for _, args := range spellings {
			if got, err := read(t, nil, args...); got != want || err != nil {
				t.Errorf("%q: got %q (%v), want %q", args, got, err, want)
			}
		}
	}
}

func TestEachRuleFileOfASumTakesItsOwnParams(t *testing.T) {
	args := []string{"my games/k.star", "4", "+", "m.star", "4"}
	if got, err := read(t, map[string]string{"k": "3", "m": "2"}, args...); got != "my games/k.star 4→12; m.star 4→6" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := read(t, map[string]string{"k": "3", "z": "2"}, args...); !errors.Is(err, game.ErrBadInput) {
		t.Errorf("an unknown param: %v", err)
	}
}

func TestBadPositionsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "expected a game",
		"+ nim 1":               "expected a game",
		"5 7":                   "name the game first",
		"nim 3,5":               `"3,5" is not a part of nim`,
		"wythoff 3,":            "lacks a number",
		"wythoff 3 1,2 5":       "3 is left over",
		"moore:2 1,2 3":         "all of them by commas, or none",
		"moore:0 1":             "from 1 up",
		"ratio:x 1":             `"x" is not a number`,
		"fibonacci 5":           "did you mean fibonacci-nim",
		"take 5":                "did you mean take:1,3,4",
		"ruler 0":               "place",
		"absent.star 1":         "does not exist",
		"nim 10^9 + 7":          `"10^9+7" for the one, or "10^9 7"`,
		"nim 10^9 +7":           `"10^9+7"`,
		"nim 3 + 5":             `"8" for the one, or "3 5"`,
		"nim 3+5":               "could be the number 8",
		"nim 1 000 000":         `"1000000"`,
		"nim 10,946":            `"10946" for one heap`,
		"nim [3, 4":             "not a list",
		"nim [3,,4]":            "not a list",
		"nim [3] 4":             "not a list",
		"ratio:2 10,946":        "opening 10946, or a later state, which is written =10,946",
		"ratio:2 (9, 3)":        "openings 9 3, or the state =9,3",
		"ratio:1,500 7":         `"1500"`,
		"take:1..1,500 7":       `"take:1..1500"`,
		"take:1,2,048 7":        `"take:1,2048"`,
		"all-but:1,500..2000 7": `"all-but:1500..2000"`,
		"take:1-100 7":          "not a range",
		"bash 7":                "take:1..K",
		"v2 7":                  "take:1,3,4",
		"Wythoff's-game 7":      "did you mean wythoff",
		"nim 1 kayles 2":        `"kayles" is not a number`,
	} {
		if _, err := read(t, nil, text); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
