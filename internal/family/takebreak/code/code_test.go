package code

import (
	"errors"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

func TestEqualRulesHaveOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		".77": "0.77", "0.7700": "0.77", "0.3F": "0.3f", "C.A": "c.a", "4.000": "4.0", "0.0": "0.0",
		"0.33[33]": "0.[3]", "0.3[73]": "0.[37]", "0.7[00]": "0.7", "4.1[0707]": "4.1[07]",
	} {
		if c, err := Parse(text); err != nil || c.String() != want {
			t.Errorf("%q: got %s (error %v), want %s", text, c, err, want)
		}
	}
}

func TestMalformedCodeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"0.g7": `digit 1 after the point is "g"`, "0.7[3x]": `digit 3 after the point is "x"`, "0.7é": `"é"`,
		"0.7.7": `digit 2 after the point is "."`, "0.3]": `"]"`, "0.[[3]": `"["`,
		"1.7": `before the point is "1"`, "6.7": `"6"`, "48.7": `"48"`, "-0.7": `"-0"`,
		"0.": "digits", "77": "point", "": "point", "0.[]": "brackets", "0.[3": "brackets", "0.[3]7": "brackets",
	} {
		if _, err := Parse(text); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want bad input that says %s", text, err, want)
		}
	}
}
