package classic

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
)

func TestPairGamesAgreeWithTheirRules(t *testing.T) {
	checkAgainstRules(t, Wythoff(), game.Normal, game.WantValue, box(2, 0, 20))
	checkAgainstRules(t, Euclid(), game.Normal, game.WantValue, box(2, 0, 75))
}

func TestWythoffValuesPastOneWordAndInThinTables(t *testing.T) {
	brute, s := gametest.NewBrute(t, Wythoff(), game.Normal), solverOf(t, Wythoff(), game.Normal)
	for _, p := range []game.Part{game.PartOf(2, 300), game.PartOf(50, 45), game.PartOf(299, 1), game.PartOf(30, 90)} {
		brute.Check(s, p, game.WantValue)
	}
}

func TestWythoffLosesOnAlternateFibonacciPairs(t *testing.T) {
	// 1,2 and 3,5 and 8,13 and so on lose. The pairs between them do not.
	s, a, b := solverOf(t, Wythoff(), game.Normal), big.NewInt(1), big.NewInt(2)
	for i := range 1500 {
		if got := must(s.Evaluate(t.Context(), game.Part{a, b}, game.WantOutcome)).Outcome; got != game.LoseIf(i%2 == 0) {
			t.Fatalf("%s,%s: got %s", a, b, got)
		}
		a, b = b, nat.Add(a, b)
	}
	for _, p := range []game.Part{game.PartOf(165580140, 267914295), game.PartOf(8944394323791464, 14472334024676221)} {
		if must(s.Evaluate(t.Context(), p, game.WantBest)).Outcome != game.Lose {
			t.Errorf("%s, which a floating-point golden ratio gets wrong, must lose", p)
		}
	}
}

func TestStaircaseAgreesWithItsRules(t *testing.T) {
	checkAgainstRules(t, Staircase(), game.Normal, game.WantValue, slices.Concat(box(1, 0, 2), box(3, 0, 5), box(4, 0, 3), box(5, 0, 2)))
}

func TestMooreAgreesWithItsRules(t *testing.T) {
	for _, c := range []struct {
		k     string
		want  game.Want
		parts []game.Part
	}{
		{"1", game.WantValue, box(3, 0, 4)},
		{"2", game.WantValue, slices.Concat(box(2, 0, 4), box(3, 0, 7), []game.Part{game.PartOf(9, 0, 11, 10)})},
		{"3", game.WantValue, box(4, 0, 3)},
		{"10^30", game.WantValue, box(3, 0, 2)},
		{"2", game.WantOutcome, slices.Concat(box(4, 0, 4), box(5, 1, 3))},
		{"3", game.WantOutcome, box(5, 1, 3)},
	} {
		checkAgainstRules(t, Moore(number(c.k)), game.Normal, c.want, c.parts)
	}
}

func TestMooreGivesNoValueWithoutATheorem(t *testing.T) {
	_, err := solverOf(t, Moore(big.NewInt(2)), game.Normal).Evaluate(t.Context(), game.PartOf(1, 2, 3, 4), game.WantValue)
	if !errors.Is(err, game.ErrOutOfReach) {
		t.Errorf("got %v", err)
	}
}

func TestCoinGamesAgreeWithTheirRules(t *testing.T) {
	for _, g := range []game.Game{MockTurtles(), Ruler()} {
		checkAgainstRules(t, g, game.Normal, game.WantValue, box(1, 1, 20))
		checkTable(t, g, game.Normal, game.Span{From: 1, To: 40})
		if err := g.Check(t.Context(), game.PartOf(0)); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%s at place 0: got %v", g.Info().Name, err)
		}
	}
}

func TestARulerMoveTooLongToListIsNamed(t *testing.T) {
	err := solverOf(t, Ruler(), game.Normal).Moves(t.Context(), game.PartOf(1<<41), big.NewInt(1<<39), func(game.Option) bool { return true })
	if !errors.Is(err, game.ErrOutOfReach) || !strings.Contains(err.Error(), "1099511627777 to 2199023255552") {
		t.Errorf("got %v", err)
	}
}

// A value promises a move to every smaller one. At sizes past any brute force,
// the moves must be legal, distinct, and of the value that was asked for.
func TestLongPositionsHaveMovesToSmallerValues(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, c := range []struct {
		game   game.Game
		length int
	}{
		{Wythoff(), 2}, {Euclid(), 2}, {Staircase(), 6}, {MockTurtles(), 1}, {Ruler(), 1},
		{Moore(big.NewInt(1)), 5}, {Moore(big.NewInt(2)), 3}, {Moore(big.NewInt(4)), 5}, {Moore(big.NewInt(3)), 9}, {Moore(big.NewInt(7)), 4},
	} {
		s := solverOf(t, c.game, game.Normal)
		for range 60 {
			p, base := make(game.Part, c.length), nat.Plus(randomNumber(random, 300), 1)
			spread := random.IntN(330)
			for i := range p {
				p[i] = nat.Add(base, randomNumber(random, spread))
			}
			verdict, want, target := must(s.Evaluate(t.Context(), p, game.WantBest)), game.WantOutcome, new(big.Int)
			if verdict.Outcome == game.Win && verdict.Value != nil {
				want, target = game.WantValue, nat.Rem(randomNumber(random, random.IntN(400)), verdict.Value)
			}
			moves, seen := movesTo(t, s, p, target, 20), map[string]bool{}
			if game.LoseIf(len(moves) == 0) != verdict.Outcome {
				t.Fatalf("%s at %s: %s, with %d moves to value %s", c.game.Info().Name, p, verdict.Outcome, len(moves), target)
			}
			for _, move := range moves {
				value := new(big.Int)
				for _, left := range move.Parts {
					value.Xor(value, must(s.Evaluate(t.Context(), left, want)).Value)
				}
				if !nat.Equal(value, target) || seen[move.Key()] || !must(game.Allows(t.Context(), c.game, p, move)) {
					t.Fatalf("%s: %s to %s has value %s, not %s, or repeats, or is illegal", c.game.Info().Name, p, move, value, target)
				}
				seen[move.Key()] = true
			}
		}
	}
}

func TestCountsAgreeWithListing(t *testing.T) {
	for _, c := range []struct {
		game    game.Game
		of      game.Of
		largest int64
	}{{Wythoff(), game.Outcomes, 0}, {MockTurtles(), game.Values, 20}, {Ruler(), game.Values, 20}} {
		info, brute := c.game.Info(), gametest.NewBrute(t, c.game, game.Normal)
		counter := must(solverOf(t, c.game, game.Normal).(game.Finder).Find(t.Context(), c.of, 0)).(game.Counter)
		for _, ends := range box(2, 0, 16) {
			parts, listed := box(info.Arity, max(ends[0].Int64(), info.First), ends[1].Int64()), map[int64]int64{}
			from, to := slices.Repeat(ends[:1], info.Arity), slices.Repeat(ends[1:], info.Arity)
			for _, p := range parts {
				listed[brute.Value(p)]++
			}
			if got := must(counter.Count(t.Context(), from, to, nil)); !nat.Is(got, int64(len(parts))) {
				t.Errorf("%s in %s: %s parts, want %d", info.Name, ends, got, len(parts))
			}
			for value := range c.largest + 1 {
				if got := must(counter.Count(t.Context(), from, to, big.NewInt(value))); !nat.Is(got, listed[value]) {
					t.Errorf("%s in %s: %s of value %d, want %d", info.Name, ends, got, value, listed[value])
				}
			}
		}
	}
}

func TestPublishedSequences(t *testing.T) {
	games := map[string]game.Game{"nim": Nim(), "wythoff": Wythoff(), "mock-turtles": MockTurtles(), "ruler": Ruler()}
	for _, row := range gametest.Rows(t, gametest.Reference(t, "sequences.tsv")) {
		g, ours := games[row["game"]]
		if !ours {
			continue
		}
		delete(games, row["game"])
		s := solverOf(t, g, map[string]game.Play{"misere-values": game.Misere}[row["kind"]])
		for i, term := range strings.Split(row["terms"], ",") {
			p := slices.Repeat(game.Part{nat.Plus(number(row["first"]), int64(i))}, g.Info().Arity)
			if got := must(s.Evaluate(t.Context(), p, game.WantValue)).Value; got.String() != term {
				t.Errorf("%s at %s: got %s, want %s", row["game"], p, got, term)
			}
		}
	}
	if len(games) > 0 {
		t.Errorf("no rows for %v", games)
	}
}

func TestFormsExplain(t *testing.T) {
	checkExplanation(t, Wythoff(), game.PartOf(5, 3), "That is this pair")
	checkExplanation(t, Wythoff(), game.PartOf(10, 12), "take 7 from both")
	checkExplanation(t, Wythoff(), game.PartOf(4, 20), "partner is 7", "take 13")
	checkExplanation(t, Euclid(), game.PartOf(25, 7), "25 = 3 × 7 + 4", "leave 7 and 11")
	checkExplanation(t, Euclid(), game.PartOf(15, 24), "between 1 and", "15 and 9")
	checkExplanation(t, Moore(big.NewInt(2)), game.PartOf(5, 6, 7, 3), "3, 3, 3", "multiple of 3")
	checkExplanation(t, Staircase(), game.PartOf(9, 1, 2, 3), "1 XOR 3 = 2")
	checkExplanation(t, MockTurtles(), game.PartOf(4), "Number 4 in that list is 7")
	checkExplanation(t, Ruler(), game.PartOf(12), "12 = 4 × 3")
	checkStory(t, MisereNim(), game.PartOf(1, 1, 1), "odd")
}
