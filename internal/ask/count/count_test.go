package count

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/rule"
)

func parse(t *testing.T, name string) game.Game {
	t.Helper()
	g, err := new(notation.Parser).Game(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// newEngine returns an engine that must give back all its memory when the test ends.
func newEngine(t *testing.T, misere bool) *engine.Engine {
	e := engine.New(game.NewEnv(), engine.Options{Misere: misere})
	t.Cleanup(func() {
		if err, memory := e.Close(), e.Env().Memory; err != nil || memory.Free() != memory.Limit() {
			t.Errorf("closed with error %v and %d bytes reserved", err, memory.Limit()-memory.Free())
		}
	})
	return e
}

// A player solves whole positions by plain recursion, with no values and no XOR.
type player struct {
	*gametest.Brute
	misere bool
	known  map[string]bool
}

func (p player) loses(parts []game.Part) bool {
	key := game.To(parts...).Key()
	loses, known := p.known[key]
	if known {
		return loses
	}
	loses, stuck := true, true
	for i, part := range parts {
		for _, o := range p.Options(part) {
			stuck = false
			loses = loses && !p.loses(slices.Concat(parts[:i], o.Parts, parts[i+1:]))
		}
	}
	p.known[key] = loses && (!stuck || !p.misere)
	return p.known[key]
}

// each calls f on every list of numbers in from..to.
func each(from, to int64, length int, f func([]int64), numbers ...int64) {
	if len(numbers) == length {
		f(numbers)
		return
	}
	for n := from; n <= to; n++ {
		each(from, to, length, f, append(numbers, n)...)
	}
}

func TestARuleFileThatOnlyTakesIsCountedAsItsSubtractionGame(t *testing.T) {
	const text = "def moves(n):\n    return [n - 1, n - 3, n - 4]\n"
	for text, misere := range map[string]bool{text: true, "MISERE = True\n" + text: false} {
		file, err := rule.Load(t.Context(), rule.Source{Name: "rule.star", Text: text}, rule.Config{})
		if err != nil {
			t.Fatal(err)
		}
		q := Query{Game: parse(t, "take:1,3,4"), From: game.PartOf(2), To: game.PartOf(1e18), Heaps: 3}
		want, errWant := Positions(t.Context(), newEngine(t, true), q)
		q.Game = file
		got, err := Positions(t.Context(), newEngine(t, misere), q)
		if errors.Join(err, errWant) != nil || got.Losing.Cmp(want.Losing) != 0 || got.Basis != game.Proved {
			t.Errorf("%s: got %v, %v; want %v, %v", text, got, err, want, errWant)
		}
	}
}

func TestCountsAgreeWithPlayingEveryPosition(t *testing.T) {
	for _, name := range []string{"take:1,3,4", "take:2..5", "take:squares", "all-but:2", "nim", "kayles", "fibonacci-nim", "wythoff", "moore:2"} {
		for _, misere := range []bool{false, true} {
			g, e := parse(t, name), newEngine(t, misere)
			if misere && g.Info().NormalOnly {
				continue
			}
			p := player{gametest.NewBrute(t, g, game.Normal), misere, map[string]bool{}}
			for heaps := 1; heaps <= 3; heaps++ {
				width := g.Info().Width()
				if width == game.AnyArity {
					width = heaps
				}
				for i := 0; i < 4 && heaps%width == 0; i++ {
					from, to, unordered := int64(i/2*2), int64(9-heaps), i%2 == 1
					var counts [2]int64
					each(max(from, g.Info().First), to, heaps, func(numbers []int64) {
						var parts []game.Part
						for part := range slices.Chunk(numbers, width) {
							c, err := game.Start(t.Context(), g, game.PartOf(part...))
							if err != nil {
								t.Fatal(err)
							}
							parts = append(parts, c.Part)
						}
						if !unordered || slices.IsSorted(numbers) {
							counts[bit(p.loses(parts))]++
						}
					})
					q := Query{g, game.PartOf(from), game.PartOf(to), heaps, unordered}
					r, err := Positions(t.Context(), e, q)
					if err != nil || r.Losing.Int64() != counts[1] || r.Winning.Int64() != counts[0] {
						t.Errorf("%s, misère %t, %d heaps in %d..%d, unordered %t: %+v (error %v), want %d losing and %d winning",
							name, misere, heaps, from, to, unordered, r, err, counts[1], counts[0])
					}
				}
			}
		}
	}
}

func TestClosedFormsAgreeWithTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"take:2,4,7", "take:3..11", "take:7..40", "take:5..10^30", "all-but:2,3,7", "all-but:1,5,6", "nim", "kayles", "laskers-nim"} {
		for _, misere := range []bool{false, true} {
			g, e := parse(t, name), newEngine(t, misere)
			if misere && g.Info().Splits {
				continue
			}
			p, err := e.Pattern(t.Context(), engine.PatternQuery{Game: g, Proved: true})
			if err != nil {
				t.Fatal(err)
			}
			for range 40 {
				from := random.Int64N(1 + random.Int64N(200))
				c := counter{Query{g, game.PartOf(from), game.PartOf(from + random.Int64N(1+random.Int64N(300))), 1, false}, e, g.Info(), 1, 1}
				got, err := c.byClaim(t.Context(), p, game.Values)
				if misere && name == "take:5..10^30" && errors.Is(err, game.ErrOutOfReach) {
					break // its claim has no data
				}
				want, tableErr := c.byTable(t.Context(), game.Values, 1)
				if err != nil || tableErr != nil {
					t.Fatal(name, err, tableErr)
				}
				for value := range int64(600) {
					if got.at(value).Cmp(want.at(value)) != 0 {
						t.Fatalf("%s, misère %t, %d..%d: %d heaps of value %d, want %d", name, misere, c.From, c.To, got.at(value), value, want.at(value))
					}
				}
			}
		}
	}
}

func TestTransformAgreesWithConvolution(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var h histogram
		for range 1 + random.IntN(4) {
			p := piece{length: big.NewInt(1 + random.Int64N(16))}
			for range 1 + random.Int64N(p.length.Int64()) {
				p.cycle = append(p.cycle, big.NewInt(random.Int64N(4)))
			}
			h = append(h, p)
		}
		ways := [64]int64{1}
		for parts := 1; parts <= 5; parts++ {
			var next [64]int64
			for value := range 64 {
				count := h.at(int64(value)).Int64()
				for xor, n := range ways {
					next[xor^value] += n * count
				}
			}
			ways = next
			got, err := sums{parts: parts}.zero(t.Context(), []histogram{h}, game.NewBudget(game.DefaultMemory))
			if err != nil || got.Int64() != ways[0] {
				t.Fatalf("%v, %d parts: %v (error %v), want %d", h, parts, got, err, ways[0])
			}
		}
	}
}

func number(t *testing.T, text string) *big.Int {
	t.Helper()
	n, err := game.ParseNumber(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestKnownCounts(t *testing.T) {
	last := func(bits uint) string { return fmt.Sprint(nat.Plus(new(big.Int).Lsh(big.NewInt(1), bits), -1)) }
	for _, c := range []struct {
		name, from, to    string
		heaps             int
		unordered, misere bool
		losing            string
		basis             game.Basis
	}{
		{"take:squares", "0", "29", 3, true, false, "1160", game.Computed},
		{"0.07", "1", "50", 1, false, false, "10", game.Computed},
		{"ruler", "0", "8", 2, false, false, "22", game.Computed}, // places from 1: 4² + 2² + 1 + 1
		{"take:1,3,4", "1", "7e50", 1, false, false, "2e50", game.Proved},
		{"take:1,3,4", "1", "7e50", 1, false, true, "2e50", game.Proved},
		{"take:1..999999999999", "1", "10^30", 1, false, true, "10^18", game.Proved},
		{"take:1..99999999999999999999", "1", "10^30", 1, false, true, "10^10", game.Proved},
		{"take:1..7", "1", "8e30", 3, false, false, "64e90", game.Proved}, // one XOR in 8 is 0
		{"nim", "0", last(200), 4, false, false, "2^600", game.Proved},    // the last heap is forced
		{"nim", "0", last(200), 4, false, true, "2^600", game.Proved},     // as many sums of 0s and 1s are odd as even
		{"nim", "0", "10^30", 1, false, true, "1", game.Proved},
		{"nim", "1", "10^30", 2, true, false, "10^30", game.Proved},
		{"fibonacci-nim", "1", "10^18", 1, false, false, "86", game.Proved}, // F(87) < 10^18 < F(88), and F(1) = F(2)
	} {
		r, err := Positions(t.Context(), newEngine(t, c.misere), Query{parse(t, c.name), game.Part{number(t, c.from)}, game.Part{number(t, c.to)}, c.heaps, c.unordered})
		if err != nil || r.Losing.Cmp(number(t, c.losing)) != 0 || r.Basis != c.basis {
			t.Errorf("%+v: got %+v (error %v)", c, r, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name, from, to string
		heaps          int
		misere         bool
		want           error
	}{
		{"nim", "5", "4", 1, false, game.ErrBadInput},
		{"wythoff", "0", "4", 3, false, game.ErrBadInput},
		{"nim", "0", "4", mostHeaps + 1, false, game.ErrBadInput},
		{"take:squares", "0", "10^30", 1, false, game.ErrOutOfReach},
		{"take:squares", "0", "10^30", 3, true, game.ErrOutOfReach},
		{"take:1,2", "0", "10^1000", mostHeaps, false, game.ErrOutOfReach},
	} {
		r, err := Positions(t.Context(), newEngine(t, c.misere), Query{parse(t, c.name), game.Part{number(t, c.from)}, game.Part{number(t, c.to)}, c.heaps, false})
		if !errors.Is(err, c.want) {
			t.Errorf("%+v: got %+v and error %v", c, r, err)
		}
	}
}
