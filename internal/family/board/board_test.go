package board_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/family/board"
	"github.com/grundy/grundy/internal/family/board/chomp"
	"github.com/grundy/grundy/internal/family/board/corners"
	"github.com/grundy/grundy/internal/family/board/hackenbush"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

func read(t testing.TB, g game.Game, word string) game.Part {
	t.Helper()
	p, _, err := g.(game.Notation).ReadPart(word)
	if err == nil {
		err = g.Check(t.Context(), p)
	}
	if err != nil {
		t.Fatalf("%s %s: %v", g.Info().Name, word, err)
	}
	return p
}

func solverOf(t testing.TB, g game.Game, env *game.Env, play game.Play) game.Solver {
	s := g.(game.Specialist).Solver(env, play)
	if closer, ok := s.(io.Closer); ok {
		t.Cleanup(func() { closer.Close() })
	}
	return s
}

// rounds is how many random cases a test takes.
func rounds(quick int) int {
	if gametest.Long() {
		return 12 * quick
	}
	return quick
}

// agree checks a game's solver against brute force, and its notation against its moves.
func agree(t *testing.T, g game.Game, play game.Play, words []string) {
	t.Helper()
	s := solverOf(t, g, game.NewEnv(), play)
	for _, word := range words {
		p, brute := read(t, g, word), gametest.NewBrute(t, g, play)
		t.Log(word)
		brute.Check(s, p, game.WantOutcome)
		brute.Check(s, p, game.WantBest)
		brute.Check(s, p, game.WantValue)
		for _, o := range brute.Options(p) {
			checkMove(t, g, p, o)
			if text, _ := g.(game.Notation).WritePart(o.Parts[0]); read(t, g, text).Compare(o.Parts[0]) != 0 {
				t.Fatalf("%s leaves %s, which reads back as something else", word, text)
			}
		}
	}
}

func checkMove(t *testing.T, g game.Game, p game.Part, o game.Option) {
	t.Helper()
	picks := g.(game.Board).Picks(p, o)
	if picked, err := g.(game.Board).Pick(p, picks); err != nil || picked.Key() != o.Key() {
		t.Fatalf("to pick %q is another move (%v)", picks, err)
	}
	forward, _ := game.Allows(t.Context(), g, p, o)
	backward, _ := game.Allows(t.Context(), g, o.Parts[0], game.To(p))
	if idle, _ := game.Allows(t.Context(), g, p, game.To(p)); !forward || backward || idle {
		t.Fatalf("%q is allowed: %v, backwards: %v, no move at all: %v", picks, forward, backward, idle)
	}
}

// randomBoard has at most so many free cells. One in four is its own half turn.
func randomBoard(r *rand.Rand, free int) string {
	rows, columns := 1+r.IntN(5), 1+r.IntN(7)
	cells, symmetric := []byte(strings.Repeat("#", rows*columns)), r.IntN(4) == 0
	for i := 0; i < free; i++ {
		at := r.IntN(len(cells))
		if cells[at] = '.'; symmetric {
			cells[len(cells)-1-at] = '.'
			i++
		}
	}
	var lines []string
	for row := range slices.Chunk(cells, columns) {
		lines = append(lines, string(row))
	}
	return strings.Join(lines, "/")
}

// randomGraph has at most so many edges. One in four is symmetric.
func randomGraph(r *rand.Rand, vertices, edges int, simple bool) string {
	n, symmetric, items := 2+r.IntN(vertices-1), r.IntN(4) == 0, []string{"0-1"}
	add := func(u, v int) {
		if item := fmt.Sprintf("%d-%d", min(u, v), max(u, v)); !simple || u != v && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	if symmetric && n > 2 {
		add(n-2, n-1)
	}
	for i := r.IntN(edges); i > 0; i-- {
		u, v := r.IntN(n), r.IntN(n)
		if add(u, v); symmetric {
			add(n-1-u, n-1-v)
			i--
		}
	}
	return strings.Join(items, ",")
}

func several(count int, word func() string) (words []string) {
	for range count {
		words = append(words, word())
	}
	return words
}

func TestCramAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, play := range []game.Play{game.Normal, game.Misere} {
		agree(t, board.Cram(), play, append(several(rounds(40), func() string { return randomBoard(r, 20) }), "0x0", "1x1", "3x4", "2x5"))
	}
}

func TestKaylesOnGraphsAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, play := range []game.Play{game.Normal, game.Misere} {
		for _, g := range []game.Game{board.NodeKayles(), board.ArcKayles()} {
			agree(t, g, play, append(several(rounds(40), func() string { return randomGraph(r, 12, 24, true) }),
				"complete:6", "complete:7", "petersen:5,2", "queens:3", "path:0", "g6:?", "a,b,c-d"))
		}
	}
}

// These are large enough for the theorems and the symmetries.
func TestLargerGraphsAgreeWithBruteForce(t *testing.T) {
	agree(t, board.NodeKayles(), game.Normal, []string{"path:17", "path:19/9", "cycle:17", "cycle:18", "grid:3x6", "petersen:9,2", "petersen:10,3", "queens:5", "queens:6/7"})
	agree(t, board.ArcKayles(), game.Normal, []string{"path:17", "cycle:17"})
	agree(t, board.NodeKayles(), game.Misere, []string{"grid:3x6", "queens:5"})
}

func TestHackenbushAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	agree(t, hackenbush.New(), game.Normal, append(several(rounds(150), func() string { return randomGraph(r, 9, 11, false) }), "cycle:9", "grid:2x4", "complete:4", "path:1", "path:0"))
}

// A graph that is too large for brute force has each of its cuts evaluated afresh.
func TestHackenbushFindsEveryCut(t *testing.T) {
	r, g := rand.New(rand.NewPCG(4, 4)), hackenbush.New()
	s := solverOf(t, g, game.NewEnv(), game.Normal)
	for range rounds(20) {
		var edges []string
		for v := 1; v < 60; v++ {
			if edges = append(edges, fmt.Sprintf("%d-%d", v, max(0, v-1-r.IntN(2)*r.IntN(3)))); r.IntN(12) == 0 {
				edges = append(edges, fmt.Sprintf("%d-%d", v, r.IntN(v+1)))
			}
		}
		p, byValue := read(t, g, strings.Join(edges, ",")), map[int64][]string{}
		for _, o := range gametest.NewBrute(t, g, game.Normal).Options(p) {
			v, _ := s.Evaluate(t.Context(), o.Parts[0], game.WantValue)
			byValue[v.Value.Int64()] = append(byValue[v.Value.Int64()], o.Key())
		}
		for value := range int64(40) {
			if got := movesTo(t, s, p, value, 1000); !slices.Equal(got, byValue[value]) {
				t.Fatalf("%s: %d cuts to value %d, want %d", edges, len(got), value, len(byValue[value]))
			}
		}
	}
}

func movesTo(t testing.TB, s game.Solver, p game.Part, value int64, most int) (keys []string) {
	t.Helper()
	if err := s.Moves(t.Context(), p, big.NewInt(value), func(o game.Option) bool {
		keys = append(keys, o.Key())
		return len(keys) < most
	}); err != nil {
		t.Fatal(err)
	}
	return keys
}

func TestChompAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for _, play := range []game.Play{game.Normal, game.Misere} {
		agree(t, chomp.New(), play, append(several(rounds(50), func() string {
			rows := several(1+r.IntN(5), func() string { return fmt.Sprint(1 + r.IntN(1+r.IntN(7))) })
			slices.Sort(rows)
			slices.Reverse(rows)
			return strings.Join(rows, ",")
		}), "1", "2x2", "4x4", "2x7", "7x2", "6,5", "2,2,2,1", "3x5"))
	}
}

func TestTurningCornersAgreesWithBruteForce(t *testing.T) {
	g := corners.New()
	s, brute := solverOf(t, g, game.NewEnv(), game.Normal), gametest.NewBrute(t, g, game.Normal)
	for i := range int64(7 * 9) {
		p := game.PartOf(i/9, i%9)
		brute.Check(s, p, game.WantValue)
		for _, o := range brute.Options(p) {
			checkMove(t, g, p, o)
		}
	}
}

func TestNearMissesOfTheMirrorAreNotProved(t *testing.T) {
	for _, c := range []struct {
		game   game.Game
		word   string
		proved bool
	}{
		{board.Cram(), "4x6", true}, {board.Cram(), "4x5", true}, {board.Cram(), ".../.#./...", true},
		{board.Cram(), "3x5", false}, {board.Cram(), "#.../..../..../...#", true}, {board.Cram(), "#..#/..../..../....", false},
		{board.NodeKayles(), "queens:5", true}, {board.NodeKayles(), "queens:6", false}, {board.NodeKayles(), "grid:4x5", false},
		{board.NodeKayles(), "petersen:40,2", true}, {board.NodeKayles(), "petersen:11,2", false},
	} {
		v, err := solverOf(t, c.game, game.NewEnv(), game.Normal).Evaluate(t.Context(), read(t, c.game, c.word), game.WantOutcome)
		if err != nil || v.Basis == game.Proved != c.proved {
			t.Errorf("%s %s is %s (%v)", c.game.Info().Name, c.word, v.Basis, err)
		}
	}
}

// The smallest table is thinned again and again.
func TestThreadsAndMemoryChangeNoMove(t *testing.T) {
	for _, c := range []struct {
		game game.Game
		word string
	}{{board.Cram(), "...../...../...../...../....#"}, {board.NodeKayles(), "queens:8"}} {
		var want string
		for _, env := range []*game.Env{{Memory: game.NewBudget(1 << 30), Threads: 1}, {Memory: game.NewBudget(1 << 30), Threads: 4}, {Memory: game.NewBudget(112 << 10), Threads: 3}} {
			s, p := solverOf(t, c.game, env, game.Normal), read(t, c.game, c.word)
			v, err := s.Evaluate(t.Context(), p, game.WantValue)
			got := fmt.Sprint(v.Value, err, movesTo(t, s, p, 0, 100), movesTo(t, s, p, 1, 2))
			if want == "" {
				want = got
			} else if got != want || err != nil {
				t.Errorf("%s on %d threads: %s, want %s", c.word, env.Threads, got, want)
			}
		}
	}
}

func TestAProvedWinHasItsValueOnlyIfTheSearchIsShort(t *testing.T) {
	g := board.Cram()
	s := solverOf(t, g, game.NewEnv(), game.Normal)
	if v, err := s.Evaluate(t.Context(), read(t, g, "10x11"), game.WantBest); err != nil || v.Outcome != game.Win || v.Value != nil || v.Unvalued == nil {
		t.Errorf("10x11: %+v, %v", v, err)
	}
	// A board of 2xn has the value n mod 2.
	if v, err := s.Evaluate(t.Context(), read(t, g, "2x21"), game.WantBest); err != nil || v.Value == nil || v.Value.Int64() != 1 {
		t.Errorf("2x21: %+v, %v", v, err)
	}
}

func TestSearchEndsWithItsContextAndGoesOnAfterwards(t *testing.T) {
	g, stopped := board.Cram(), errors.New("stopped")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	env := game.NewEnv()
	env.Progress = func(game.Progress) { cancel(stopped) }
	s := solverOf(t, g, env, game.Normal)
	if _, err := s.Evaluate(ctx, read(t, g, "7x7"), game.WantValue); !errors.Is(err, stopped) {
		t.Fatal(err)
	}
	gametest.NewBrute(t, g, game.Normal).Check(s, read(t, g, "3x4"), game.WantValue)
}
