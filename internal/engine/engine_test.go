package engine_test

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/notation"
)

// A table holds an engine and its parser, and plays whole positions out by the
// definition: no values, and no XOR.
type table struct {
	*testing.T
	*engine.Engine
	parser *notation.Parser
	wins   map[string]bool
}

func newTable(t *testing.T, options engine.Options) *table {
	b := &table{t, engine.New(game.NewEnv(), options), &notation.Parser{}, map[string]bool{}}
	t.Cleanup(func() {
		if err := errors.Join(b.Close(), b.parser.Close()); err != nil {
			t.Error(err)
		}
		if memory := b.Env().Memory; memory.Free() != memory.Limit() {
			t.Errorf("%d bytes are still reserved", memory.Limit()-memory.Free())
		}
	})
	return b
}

func (b *table) position(text string) []game.Component {
	b.Helper()
	position, err := b.parser.Position(b.Context(), strings.Fields(text))
	if err != nil {
		b.Fatal(err)
	}
	return position
}

func (b *table) solve(text string, q engine.Question) *engine.Answer {
	b.Helper()
	answer, err := b.Solve(b.Context(), b.position(text), q)
	if err != nil {
		b.Fatalf("%s: %v", text, err)
	}
	return answer
}

func (b *table) moves(position []game.Component) (moves []engine.Move) {
	for i, c := range position {
		for _, o := range gametest.NewBrute(b, c.Game, game.Normal).Options(c.Part) {
			moves = append(moves, engine.Move{Part: i, To: o})
		}
	}
	return moves
}

func (b *table) winsAfter(position []game.Component, m engine.Move) bool {
	after, err := engine.After(position, m)
	if err != nil {
		b.Fatal(err)
	}
	return b.moverWins(after)
}

func (b *table) moverWins(position []game.Component) bool {
	var names []string
	for _, c := range position {
		names = append(names, c.Game.Info().Name+" "+c.Part.String())
	}
	slices.Sort(names)
	key := strings.Join(names, "+")
	wins, known := b.wins[key]
	if !known {
		moves := b.moves(position)
		wins = len(moves) == 0 && b.Options().Misere || slices.ContainsFunc(moves, func(m engine.Move) bool { return !b.winsAfter(position, m) })
		b.wins[key] = wins
	}
	return wins
}

func (b *table) check(text string) {
	b.Helper()
	answer := b.solve(text, engine.Question{Want: game.WantBest, Moves: 1000})
	if (answer.Outcome == game.Win) != b.moverWins(answer.Position) || answer.Unfinished != nil {
		b.Fatalf("%s: got %s (%v)", text, answer.Outcome, answer.Unfinished)
	}
	name := func(m engine.Move) string { return fmt.Sprint(m.Part, ":", m.To.Key()) }
	want, got := map[string]bool{}, []string{}
	for _, m := range b.moves(answer.Position) {
		if !b.winsAfter(answer.Position, m) {
			want[name(m)] = true
		}
	}
	for _, m := range answer.Moves {
		got = append(got, name(m))
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(maps.Keys(want))) {
		b.Fatalf("%s: got the moves %q, want %v", text, got, want)
	}
	if first := b.solve(text, engine.Question{Want: game.WantBest, Moves: 1}).Moves; len(got) > 0 && name(first[0]) != got[0] {
		b.Fatalf("%s: the move is %s, and the first of all moves is %s", text, name(first[0]), got[0])
	}
}

func randomSum(random *rand.Rand, games []string) string {
	var terms []string
	for range 1 + random.IntN(3) {
		term := games[random.IntN(len(games))]
		for strings.Contains(term, "_") {
			most := 9 / strings.Count(games[slices.IndexFunc(games, func(g string) bool { return g[:3] == term[:3] })], "_")
			term = strings.Replace(term, "_", fmt.Sprint(random.IntN(most+1)), 1)
		}
		terms = append(terms, term)
	}
	return strings.Join(terms, " + ")
}

func TestSumsAgreeWithPlayingThemOut(t *testing.T) {
	games := []string{
		"nim _", "take:1,3,4 _", "take:2..4 _", "take:squares _", "all-but:1,2 _", "fibonacci-nim _", "kayles _", "0.3f _",
		"grundys-game _", "laskers-nim _", "wythoff _,_", "euclid _,_", "moore:2 _,_,_", "staircase _,_,_",
	}
	for _, misere := range []bool{false, true} {
		b, random := newTable(t, engine.Options{Misere: misere}), rand.New(rand.NewPCG(1, 2))
		for range 120 {
			b.check(randomSum(random, games))
		}
	}
}

func TestTameSumsAgreeWithPlayingThemOut(t *testing.T) {
	games := []string{"nim _", "take:1,3,4 _", "take:2,5 _", "take:3..4 _", "take:primes _", "all-but:1 _", "all-but:2,3 _"}
	b, random := newTable(t, engine.Options{Misere: true}), rand.New(rand.NewPCG(3, 4))
	for range 300 {
		b.check(randomSum(random, games))
	}
	// 10^30 is 1 modulo 7, so the values are 1, 1 and 1.
	if a := b.solve("take:1,3,4 10^30 10^30 + nim 1", engine.Question{}); a.Outcome != game.Lose || a.Basis != game.Proved || a.Value != nil {
		t.Errorf("got %s, %s, value %v", a.Outcome, a.Basis, a.Value)
	}
}

func TestLosingPartsNeedNoValuesBesideOthers(t *testing.T) {
	b := newTable(t, engine.Options{})
	// Consecutive Fibonacci numbers of this parity are a losing pair.
	a := b.solve("wythoff 8944394323791464,14472334024676221 10^20,10^20", engine.Question{Want: game.WantBest, Moves: 1})
	if a.Outcome != game.Win || a.Value != nil || len(a.Moves) != 1 || a.Moves[0].Part != 1 {
		t.Errorf("got %s, value %v, moves %v", a.Outcome, a.Value, a.Moves)
	}
}

func TestEveryBuiltInGameHasATableThatAgreesWithSolve(t *testing.T) {
	b := newTable(t, engine.Options{})
	for _, entry := range notation.Catalogue() {
		g, err := b.parser.Game(t.Context(), entry.Example)
		if err != nil {
			t.Fatal(err)
		}
		side := 9
		if game.NeedsNumbers(g) != nil {
			continue // graphs have no table
		} else if g.Info().Shaped {
			side = 3 // of a board
		}
		box, brute, cells := engine.Box{Game: g, From: big.NewInt(1), To: big.NewInt(int64(side))}, gametest.NewBrute(t, g, game.Normal), 0
		_, err = b.Table(t.Context(), box, func(block engine.Block) error {
			for i, cell := range block.Cells {
				c, err := game.Start(t.Context(), g, block.At(i))
				if cells++; err != nil || int64(cell) != brute.Value(c.Part) {
					return fmt.Errorf("%s has cell %d (%w)", block.At(i), cell, err)
				}
			}
			return nil
		})
		if want := map[int]int{1: side, 2: side * side}[box.Numbers()]; err != nil || cells != want {
			t.Errorf("%s: %d cells, want %d: %v", entry.Example, cells, want, err)
		}
	}
}
