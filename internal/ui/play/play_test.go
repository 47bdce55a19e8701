package play_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/ui/play"
)

// start begins a match. A rule file's name is that of an example, or of one here.
func start(t *testing.T, text string, first play.Player) play.Match {
	t.Helper()
	own := map[string]string{
		"thirds.star": "def moves(n): return [copies(3, n // 3), n - 1] if n > 2 else [n - 1]",
		"stall.star":  "def moves(n): return [n, n + 1, n - 1] if n == 2 else [n + 1] if n < 2 else [2, 4] if n == 3 else []",
		"circle.star": "def moves(n): return [(n + 1) % 3, 3] if n < 3 else [4] if n == 3 else []",
	}
	parser := &notation.Parser{Read: func(name string) ([]byte, error) {
		if rule, ok := own[name]; ok {
			return []byte(rule), nil
		}
		return os.ReadFile(filepath.Join(gametest.Root(t), "examples", name))
	}}
	text, misere := strings.CutSuffix(text, " --misere")
	e := engine.New(game.NewEnv(), engine.Options{Misere: misere})
	t.Cleanup(func() { _ = errors.Join(e.Close(), parser.Close()) })
	position, err := parser.Position(t.Context(), strings.Fields(text))
	if err != nil {
		t.Fatal(err)
	}
	m, err := play.Start(t.Context(), e, position, first)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func moves(t *testing.T, m play.Match) (all []engine.Move) {
	for i, c := range m.Position {
		for _, o := range gametest.NewBrute(t, c.Game, game.Normal).Options(c.Part) {
			all = append(all, engine.Move{Part: i, To: o})
		}
	}
	return all
}

func key(m play.Match) string {
	var parts []string
	for _, c := range m.Position {
		parts = append(parts, c.Game.Info().Name+" "+c.Part.String())
	}
	slices.Sort(parts)
	return fmt.Sprint(m.ToMove, parts)
}

// endings plays the engine against every line of play, and returns how the lines
// end: with a winner, or "" for going round in a circle. On the way it checks that
// every move is read back from its own words.
func endings(t *testing.T, m play.Match) map[play.Player]bool {
	ends, open := map[play.Player]bool{}, map[string]bool{}
	var visit func(play.Match)
	visit = func(m play.Match) {
		if onPath, seen := open[key(m)]; seen || m.Winner != "" {
			if onPath || m.Winner != "" {
				ends[m.Winner] = true
			}
			return
		}
		open[key(m)] = true
		defer func() { open[key(m)] = false }()
		tried := moves(t, m)
		if m.ToMove == play.Engine {
			advice, err := m.Best(t.Context())
			if err != nil {
				t.Fatal(key(m), err)
			}
			tried = []engine.Move{advice.Move}
		}
		for _, move := range tried {
			read, err := m.Read(t.Context(), m.Type(move))
			if err != nil || read.Part != move.Part || read.To.Key() != move.To.Key() {
				t.Fatalf("at %s, %q is read as %v, %v", key(m), m.Type(move), read, err)
			}
			next, err := m.After(t.Context(), move)
			if err != nil {
				t.Fatal(err)
			}
			visit(next)
		}
	}
	visit(m)
	return ends
}

// One of the two players wins each of these, so the engine, given the choice of
// who starts, must win against every line of play.
func TestEngineWinsEveryWonPosition(t *testing.T) {
	for _, text := range []string{
		"take:1,3,4 10 13", "take:powers-of-2 21", "all-but:2,3 9 4", "nim 3 4 5", "fibonacci-nim 20", "ratio:3 7 9",
		"kayles 9", "grundys-game 13", "laskers-nim 6 3", "treblecross 11", "0.3f 8", "wythoff 7 10", "euclid 25 7",
		"moore:2 2 3 4", "staircase 1 2 0 3", "mock-turtles 5 3", "ruler 6 4", "nim 3 + kayles 5 + wythoff 2 3",
		"nim 1 2 4 --misere", "nim 1 1 --misere", "kayles 7 --misere", "take:1,2 5 + wythoff 2 2 --misere",
		"misere-134-boj9658.py 9 4", "ratio-hdu2486.py 12", "once-each-cf768e.py 7 5", "cutting-poj2311.py 6 5",
		"stairs-cses1099.py 1 2 2", "thirds.star 10", "stall.star 3",
	} {
		first, second := endings(t, start(t, text, play.Engine)), endings(t, start(t, text, play.You))
		wins := map[play.Player]bool{play.Engine: true}
		if maps.Equal(first, wins) == maps.Equal(second, wins) {
			t.Errorf("%s: the games end in %v when the engine starts, and in %v when it does not", text, first, second)
		}
	}
}

// On the ring of 5, a player one step from cell 0 wins. From 4,0 and from 1,1 each
// can keep the other out of reach of it.
func TestEngineNeitherCirclesInAWinNorLosesADraw(t *testing.T) {
	for text, want := range map[string]game.Outcome{
		"ring-cf786a.py 2,0": game.Win, "ring-cf786a.py 3,0": game.Win, "ring-cf786a.py 4,0": game.Draw,
		"ring-cf786a.py 1,1": game.Draw, "ring-cf786a.py 2,1": game.Win, "ring-cf786a.py 4,1": game.Win,
		"circle.star 0": game.Draw, "circle.star 0 + nim 0": game.Draw, "stall.star 2": game.Draw,
	} {
		ends := endings(t, start(t, text, play.Engine))
		if ends[play.You] || ends[""] != (want == game.Draw) {
			t.Errorf("%s should be a %s, and the games end in %v", text, want, ends)
		}
	}
}

func TestMovesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ position, typed, want string }{
		{"take:1,3,4 10", "3", "10 → 7 (take 3)"},
		{"take:1,3,4 10", "  Take 3 stones.", "10 → 7 (take 3)"},
		{"take:1,3,4 10", "leave 6", "10 → 6 (take 4)"},
		{"take:1,3,4 10", "10->9", "10 → 9 (take 1)"},
		{"nim 3 5", "take 4", "5 → 1 (take 4) in part 2"},
		{"nim 3 5", "remove 2 from the heap 1", "3 → 1 (take 2) in part 1"},
		{"nim 3 5", "2: take all", "5 → 0 (take 5) in part 2"},
		{"nim 3 5", "1 from 2", "5 → 4 (take 1) in part 2"},
		{"nim 3 5", "5 to 2", "5 → 2 (take 3) in part 2"},
		{"nim 5 5", "2", "5 → 3 (take 2) in part 1"},
		{"kayles 10", "take 2", "10 → 8 (take 2)"},
		{"kayles 10", "3 5", "10 → 3 + 5 (take 2)"},
		{"grundys-game 10", "split 10 into 7 and 3", "10 → 7 + 3"},
		{"wythoff 7 10", "take 2 from both", "7,10 → 5,8"},
		{"wythoff 7 10", "take 9", "7,10 → 7,1"},
		{"wythoff 7 10", "(4, 7)", "7,10 → 4,7"},
		{"staircase 1 2 3", "take 2 from stair 3", "1,2,3 → 1,4,1"},
		{"ruler 4", "nothing", "4 → nothing"},
		{"fibonacci-nim 20", "leave 18", "20 → 18,4 (take 2)"},
		{"fibonacci-nim 10^12", "take 10^11", "1000000000000 → 900000000000,200000000000 (take 100000000000)"},
		{"divide-fdivgame.py 20", "take 15", "20 → 5"},
		{"divide-fdivgame.py 20", "4", "20 → 4"},
	} {
		m := start(t, c.position, play.You)
		if move, err := m.Read(t.Context(), c.typed); err != nil || m.Say(move) != c.want {
			t.Errorf("%q at %s: got %v, %v; want %s", c.typed, c.position, move, err, c.want)
		}
	}
}

func TestIllegalMovesAreExplained(t *testing.T) {
	for _, c := range []struct{ position, typed, want string }{
		{"take:1,3,4 10", "2", "Take 1, 3 or 4"},
		{"take:1,3,4 10", "0", "do not let you take 0"},
		{"take:1,3,4 10", "11", "cannot take 11 from a heap of 10"},
		{"take:1,3,4 10", "take -1", "negative"},
		{"take:1,3,4 10", "pass", "not a move"},
		{"take:1,3,4 10", "leave", "does not say what is left"},
		{"take:1,3,4 10", "9 -> 8", "No part is 9"},
		{"take:1,3,4 10", "leave 11", "do not allow"},
		{"nim 3 5", "1", `could be "3 → 2 (take 1) in part 1" or "5 → 4 (take 1) in part 2"`},
		{"nim 3 5", "take 1 from 5", "no part 5"},
		{"nim 0 5", "take 1 from 1", "no moves left"},
		{"fibonacci-nim 20", "all", "do not allow"},
		{"fibonacci-nim 20", "leave 25", "do not allow"},
		{"grundys-game 10", "5 5", "do not allow"},
		{"wythoff 7 10", "3", "do not allow"},
		{"wythoff 7 10", "take 1 from 3", "do not let you"},
		{"moore:2 1 2 3", "leave + 1", "do not allow"},
		{"even-or-all-boj11871.py 6", "2", `could be "6 → 4" or "6 → 2"`},
	} {
		_, err := start(t, c.position, play.You).Read(t.Context(), c.typed)
		if !errors.Is(err, play.ErrIllegal) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q at %s: got %v, want %q", c.typed, c.position, err, c.want)
		}
	}
}

// Whatever is typed, the answer is a legal move or a refusal.
func TestAnyWordsGiveALegalMoveOrARefusal(t *testing.T) {
	words := strings.Fields("take leave split all from both to -> in part : + , 0 1 2 3 5 7 2,3 =1 copies of nothing ( ) (take -1 é 1e30")
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{"nim 3 5", "kayles 7", "wythoff 3 5", "ratio:2 7", "staircase 1 2 3", "ruler 3 + moore:1 2", "thirds.star 7"} {
		m := start(t, text, play.You)
		legal := moves(t, m)
		for range 5000 {
			var typed []string
			for range random.IntN(6) {
				typed = append(typed, words[random.IntN(len(words))])
			}
			move, err := m.Read(t.Context(), strings.Join(typed, " "))
			if !errors.Is(err, play.ErrIllegal) && (err != nil || !slices.ContainsFunc(legal, func(l engine.Move) bool {
				return l.Part == move.Part && l.To.Key() == move.To.Key()
			})) {
				t.Fatalf("%q at %s: %v, %v", typed, text, move, err)
			}
		}
	}
}

func TestEveryKindOfLineEndSeparatesMoves(t *testing.T) {
	for _, input := range []string{"2\n3\n", "2\r\n\r\n3", "2\r3\r"} {
		terminal := play.Terminal{In: strings.NewReader(input), Out: io.Discard}
		record, err := terminal.Run(t.Context(), start(t, "take:1..3 6", play.You))
		if err != nil || record.Winner == nil || *record.Winner != play.You {
			t.Errorf("%q: %v, %v", input, record, err)
		}
	}
}

func TestSentencesWrapAtWordsAndAStateIsExplained(t *testing.T) {
	var out strings.Builder
	terminal := play.Terminal{In: strings.NewReader("take 25\n"), Out: &out, Width: 40}
	if _, err := terminal.Run(t.Context(), start(t, "fibonacci-nim 17,2", play.You)); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if line = strings.TrimPrefix(line, "Your move: "); len([]rune(line)) > 41 {
			t.Errorf("this line is too long: %s", line)
		}
	}
	if text := strings.Join(strings.Fields(out.String()), " "); !strings.Contains(text, "17,2 is a heap of 17, from which the next move may take at most 2.") {
		t.Errorf("the state is not explained in: %s", text)
	}
}

// A gesture is offered exactly if the words that the page writes for it are a legal move.
func TestGesturesAreTheLegalMoves(t *testing.T) {
	for _, text := range []string{
		"take:1,3,4 10", "take:squares 10^4", "nim 7", "nim 10^30", "fibonacci-nim 17,4", "fibonacci-nim 10^20,6", "kayles 10", "kayles 10^20", "kayles 2",
		"grundys-game 8", "grundys-game 200", "laskers-nim 6", "laskers-nim 10^9", "treblecross 9", "wythoff 4 6", "wythoff 5 10^9", "euclid 3 10",
	} {
		m := start(t, text, play.You)
		heaps := play.Heaps(m.Position[0])
		g, err := play.LegalGestures(t.Context(), m.Position[0])
		if err != nil {
			t.Fatal(err)
		}
		check := func(offered bool, format string, args ...any) {
			if _, err := m.Read(t.Context(), fmt.Sprintf(format, args...)); offered != (err == nil) {
				t.Errorf("%s: %q is offered: %v; read: %v", text, fmt.Sprintf(format, args...), offered, err)
			}
		}
		takes := func(counts ...int) bool {
			return slices.ContainsFunc(g.Takes, func(take []int) bool { return slices.Equal(take, counts) })
		}
		shown := play.Shown(heaps[0])
		for count := range shown + 1 {
			left := nat.Plus(heaps[0], -int64(count))
			switch {
			case len(heaps) == 2:
				for other := range play.Shown(heaps[1]) + 1 {
					check(takes(count, other), "leave %s,%s", left, nat.Plus(heaps[1], -int64(other)))
				}
			case m.Position[0].Game.Info().Splits:
				for after := 1; after < shown-count; after++ {
					check(slices.Contains(g.Cuts, [2]int{shown - count - after, count}), "leave %s + %d", nat.Plus(left, -int64(after)), after)
				}
				check(slices.Contains(g.Cuts, [2]int{shown - count, count}), "leave %s", left)
			default:
				check(takes(count), "take %d", count)
			}
		}
	}
}
