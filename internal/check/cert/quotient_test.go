package cert

import (
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/quotient"
)

func issueQuotient(t *testing.T, name string, last *big.Int) *Certificate {
	t.Helper()
	return issueQuotientOf(t, game.Outcomes, name, last)
}

func issueQuotientOf(t *testing.T, of game.Of, name string, last *big.Int) *Certificate {
	t.Helper()
	g := parseGame(t, name)
	q, err := quotient.New(game.NewEnv(), of).Reach(t.Context(), g, last, game.Unlimited)
	if err != nil {
		t.Fatal(err)
	}
	c, err := OfQuotient(quotient.AsCode(g), q)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSamplesOfQuotientsVerify(t *testing.T) {
	for _, name := range []string{"quotient", "quotient-partial", "quotient-rules", "quotient-values"} {
		text, err := os.ReadFile(filepath.Join("testdata", "v2", name+".json"))
		if err = errors.Join(err, verifyText(t, text)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNewCertificatesOfQuotientsVerify(t *testing.T) {
	for name, last := range map[string]*big.Int{
		"kayles": nil, "0.152": nil, "0.b": nil, "0.0": nil, "take:2,3,7": nil,
		"0.07": big.NewInt(25), "grundys-game": big.NewInt(17), "nim": big.NewInt(9), "laskers-nim": big.NewInt(0),
	} {
		if err := verifyText(t, issueQuotient(t, name, last).encode()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// The quotient is unique and reduced, so no one entry can change and leave it true.
func TestEveryChangeToAQuotientIsRefuted(t *testing.T) {
	for c, order := range map[*Certificate]int{issueQuotient(t, "0.123", nil): 20, issueQuotientOf(t, game.Values, "0.34", nil): 12} {
		for _, list := range append(slices.Clone(c.Generators), c.Images, c.Losing, c.Values) {
			for i, was := range list {
				for list[i] = range order {
					if err := verifyText(t, c.encode()); errors.Is(err, game.ErrRefuted) != (list[i] != was) || list[i] == was && err != nil {
						t.Fatalf("entry %d of %v was %d: got %v", i, list, was, err)
					}
				}
				list[i] = was
			}
		}
	}
}

func TestFalseQuotientsAreRefutedForTheirFault(t *testing.T) {
	for fault, forge := range map[string]func() *Certificate{
		"both said to lose": func() *Certificate {
			c := issueQuotient(t, "0.123", nil)
			c.Losing = append(c.Losing, 2)
			return c
		},
		"none of its options": func() *Certificate { // Nim's rule for Kayles
			c := issueQuotient(t, "nim", big.NewInt(4))
			c.Game, c.Images = "0.77", []int{0, 1, 2, 3, 1, c.Images[4], 3, 2, 1, c.Images[4]}
			c.Losing = c.Losing[:1]
			return c
		},
		"heap 70": func() *Certificate { // a period that holds for a whole lap
			c := issueQuotient(t, "kayles", nil)
			c.Preperiod, c.Images = "58", c.Images[:70]
			return c
		},
		"which is less": func() *Certificate {
			c := issueQuotient(t, "0.123", nil)
			c.Period, c.Images = "10", append(c.Images, c.Images[5:]...)
			return c
		},
		"no theorem": func() *Certificate {
			c := issueQuotient(t, "0.123", nil)
			c.Game = "0.123[0001]"
			return c
		},
		"image of no sum": func() *Certificate {
			c := issueQuotient(t, "0.07", big.NewInt(10))
			c.Images = c.Images[:5]
			return c
		},
		"not the least": func() *Certificate { // counting heaps of 1 modulo 4
			c := issueQuotient(t, "nim", big.NewInt(1))
			c.Order, c.Generators, c.Losing = "4", [][]int{{1, 2, 3, 0}}, []int{1, 3}
			return c
		},
		"both said to have the value 1": func() *Certificate { // outcomes, passed off as values
			c := issueQuotientOf(t, game.Values, "0.34", nil)
			for x, value := range c.Values {
				c.Values[x] = min(value, 1)
			}
			return c
		},
		"identity is said to lose": func() *Certificate { // normal play
			c := issueQuotient(t, "nim", big.NewInt(1))
			c.Losing = []int{0}
			return c
		},
	} {
		if err := verifyText(t, forge().encode()); !errors.Is(err, game.ErrRefuted) || !strings.Contains(err.Error(), fault) {
			t.Errorf("got %v, want %q", err, fault)
		}
	}
}

func TestAHugeOrMalformedMonoidIsBadInput(t *testing.T) {
	for name, spoil := range map[string]func(*Certificate){
		"huge order":      func(c *Certificate) { c.Order = "1000000000000000000000" },
		"large order":     func(c *Certificate) { c.Order, c.Generators = "8193", [][]int{make([]int, 8193)} },
		"no order":        func(c *Certificate) { c.Order = "" },
		"many generators": func(c *Certificate) { c.Generators = slices.Repeat(c.Generators, 100) },
		"short action":    func(c *Certificate) { c.Generators[1] = c.Generators[1][1:] },
		"no element":      func(c *Certificate) { c.Generators[0][3] = 20 },
		"negative":        func(c *Certificate) { c.Losing[0] = -1 },
		"few values":      func(c *Certificate) { c.Values = []int{1} },
		"no images":       func(c *Certificate) { c.Images = nil },
	} {
		c := issueQuotient(t, "0.123", nil)
		spoil(c)
		if err := verifyText(t, c.encode()); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
