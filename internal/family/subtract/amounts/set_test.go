package amounts

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

func parse(t *testing.T, text string) Set {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestCanonicalNames(t *testing.T) {
	for text, want := range map[string]string{
		"4,1,3,3":                 "1,3,4",
		" 3, 2 ,1":                "1..3",
		"5..9,2,7..12,13":         "2,5..13",
		"3 .. 10^3":               "3..1000",
		"Squares,1,PRIMES,primes": "1,primes,squares",
		"powers-of-2^2":           "powers-of-4",
	} {
		if got := parse(t, text).String(); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestBadSetsNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		"": "missing", "1,,2": "missing", "0,1": "from 1 up", "0..3": "from 1 up", "-1": "negative", "5..2": "5..2 is empty",
		"1..": "two ends", "1-5": "1..100", "1.5": "not a number", "1..2..3": "not a number", "10^10^10": "not a number",
		"sqares": "did you mean squares", "Fibonaci": "did you mean fibonacci", "powers-of-1": "from 2 up", "powers-of-": "from 2 up",
	} {
		if _, err := Parse(text); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want one with %q", text, err, want)
		}
	}
}

func families() map[string]string {
	return map[string]string{
		"squares":     "1 4 9 16 25",
		"cubes":       "1 8 27 64 125",
		"primes":      "2 3 5 7 11 13",
		"fibonacci":   "1 2 3 5 8 13",
		"factorials":  "1 2 6 24 120",
		"palindromes": "1 2 3 4 5 6 7 8 9 11 22",
		"powers-of-3": "1 3 9 27 81",
	}
}

// Members are listed and tested by different methods, so each checks the other.
func TestMembersAreThoseThatPassTheTest(t *testing.T) {
	const limit = 12_000
	for name, first := range families() {
		s := parse(t, name)
		var listed, tested []string
		for r := range s.UpTo(big.NewInt(limit)) {
			listed = append(listed, r.Low.String())
		}
		for n := int64(1); n <= limit; n++ {
			if s.Has(big.NewInt(n)) {
				tested = append(tested, fmt.Sprint(n))
			}
		}
		if !slices.Equal(listed, tested) || !strings.HasPrefix(strings.Join(listed, " "), first+" ") {
			t.Errorf("%s: %d are listed and %d pass the test", name, len(listed), len(tested))
		}
		next := s.families[0].members()
		for i := range 300 {
			if n := next(); i > 20 && (!s.Has(n) || s.Has(nat.Plus(n, 1))) {
				t.Errorf("%s: wrong test of %d or the number after it", name, n)
			}
		}
	}
}

func TestResiduesMissNoMember(t *testing.T) {
	for _, text := range []string{"primes", "palindromes", "powers-of-2", "powers-of-6", "3,40..45,powers-of-10"} {
		s := parse(t, text)
		for modulus := 1; modulus <= 60; modulus++ {
			bound := int64(modulus * 7 % 50)
			short, long, _ := s.Residues(bound, modulus)
			for r := range s.UpTo(big.NewInt(5000)) {
				for n := r.Low.Int64(); n <= r.High.Int64(); n++ {
					if residue := int(n) % modulus; n <= bound && !slices.Contains(short, residue) || n > bound && !slices.Contains(long, residue) {
						t.Fatalf("%s: %d is missed modulo %d with bound %d", text, n, modulus, bound)
					}
				}
			}
		}
	}
}
