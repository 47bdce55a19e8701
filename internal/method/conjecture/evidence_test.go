package conjecture_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/conjecture"
)

// family returns a take: game, Grundy's game or a take-and-break code.
func family(t *testing.T, name string) game.Game {
	t.Helper()
	if name == "grundys-game" {
		return takebreak.Grundy()
	}
	if text, ok := strings.CutPrefix(name, "take:"); ok {
		set, err := amounts.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return subtract.Take(set)
	}
	code, err := code.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return takebreak.New(code)
}

// refuse fails the test unless a query finds no pattern, and returns why.
func refuse(t *testing.T, q conjecture.Query) string {
	t.Helper()
	p, err := conjecture.Find(t.Context(), game.NewEnv(), q)
	none, ok := errors.AsType[*game.NoPattern](err)
	if err == nil {
		t.Fatalf("%s to %d: conjectured %q", q.Game.Info().Name, q.To, p.Claim().Statement)
	} else if !ok {
		t.Fatal(err)
	}
	return none.Error()
}

func TestGamesWithNoKnownPatternGetNone(t *testing.T) {
	for _, name := range []string{"take:squares", "take:primes", "grundys-game", "0.6", "0.14"} {
		for _, of := range []game.Of{game.Values, game.Outcomes} {
			q := query(family(t, name), of)
			if !gametest.Long() {
				q.To = 200
				if q.Game.Info().Splits && of == game.Outcomes {
					q.To = 20_000 // well past the last losing heap of 0.6 and of Grundy's game
				}
			}
			refuse(t, q)
		}
	}
}

// Each table ends before the heap at which the period breaks: 25 for the squares,
// 1929 for 0.f6 and 4103 for 0.14.
func TestAFalsePeriodIsRefusedWhereverTheTableEnds(t *testing.T) {
	for name, to := range map[string]int64{"take:squares": 24, "0.f6": 1900, "0.14": 4100} {
		q := query(family(t, name), game.Values)
		q.To = to
		refuse(t, q)
	}
	refuse(t, query(family(t, "0.f6"), game.Values))
}

// No heap of 0.6 or of its cousin 0.37 past 408 is known to lose, so there a line
// about a smaller heap holds whichever heap it names.
func TestAFewEarlyLossesMakeNoRecurrence(t *testing.T) {
	for _, q := range []conjecture.Query{query(family(t, "0.6"), game.Outcomes), query(family(t, "0.37"), game.Outcomes)} {
		for _, q.To = range []int64{2500, 4500} {
			refuse(t, q)
		}
	}
}

func TestPublishedPeriodsAreConjectured(t *testing.T) {
	found := 0
	for _, row := range gametest.Rows(t, gametest.Reference(t, "periods.tsv")) {
		if row["saltus"] == "0" || !strings.HasPrefix(row["game"], "0.") || found > 0 && !gametest.Long() {
			continue
		}
		f, _ := find(t, query(family(t, row["game"]), game.Values)).Claim().Form.(form.Periodic)
		if got, want := fmt.Sprint(f.Preperiod, f.Period, f.Saltus), row["preperiod"]+" "+row["period"]+" "+row["saltus"]; got != want {
			t.Errorf("%s: got %s, want %s", row["game"], got, want)
		}
		found++
	}
	if found == 0 {
		t.Error("no row has a saltus")
	}
}

// The code 4.[3] is Lasker's Nim, in which G(n+4) = G(n)+4 from heap 1 on (Sprague).
func TestRepeatingDigitsGetTheirPeriod(t *testing.T) {
	f, _ := find(t, query(family(t, "4.[3]"), game.Values)).Claim().Form.(form.Periodic)
	if f.Preperiod != 1 || f.Period != 4 || f.Saltus != 4 {
		t.Errorf("got %+v", f)
	}
}

func TestNoPatternIsCarriedPastAConstantOfTheRule(t *testing.T) {
	for _, rule := range []string{
		"def moves(n):\n return [n - 1, n - 2, n - 999999999]",
		"def moves(n):\n return [] if n == pow(10, 12) else [n - 1]",
		"def moves(a, b):\n return [(a - 1, b), (a, b - 1), (a - 5000, b - 5000)]",
	} {
		if none := refuse(t, query(load(t, rule), game.Values)); !strings.Contains(none, "constant") {
			t.Errorf("the reason is %q", none)
		}
	}
}

// By the editorial of Codeforces 1194D, taking 1, 2 or k has period k+1 when 3 divides k.
func TestAConstantInReachIsPassed(t *testing.T) {
	g := load(t, "../../../examples/one-two-k-cf1194d.py", "k=6000")
	if f, _ := find(t, query(g, game.Outcomes)).Claim().Form.(form.Periodic); f.Period != 6001 {
		t.Errorf("period %d", f.Period)
	}
}

// The second move starts at 2^40, which no constant of the rule shows.
func TestProbesFindAChangeFarPastTheTable(t *testing.T) {
	q := query(load(t, "def moves(n):\n return [n - 1] + ([n - 2] if len(powers(2, n)) > 40 else [])"), game.Values)
	q.To = 1000
	refuse(t, q)
}

// A few heaps of 51 bits have a second move, too few for a probe to meet one.
func TestTheMexRuleIsCheckedWhereTheQuestionIs(t *testing.T) {
	g := load(t, "def moves(n):\n return [n - 1] + ([n - 2] if len(powers(2, n)) == 51 and n % 1021 == 1 and n % 1019 == 1 else [])")
	p, n := find(t, query(g, game.Outcomes)), int64(1)<<50/(2*1021*1019)*(2*1021*1019)+3*1021*1019+1
	if v, err := p.Evaluate(t.Context(), game.PartOf(n+2), game.WantBest); err != nil || v.Outcome != game.Lose {
		t.Errorf("an ordinary even heap: %v, %v", v, err)
	}
	if v, err := p.Evaluate(t.Context(), game.PartOf(n), game.WantBest); !errors.Is(err, game.ErrOutOfReach) {
		t.Errorf("the even heap with a move to an even heap: %v, %v", v, err)
	}
}

// In Codeforces 256C the heaps 82..6723 lose, so the next to lose is past 6723^4.
func TestALongConstantStretchIsNotTakenToLast(t *testing.T) {
	g := load(t, "def moves(n):\n return range(isqrt(isqrt(n - 1)) + 1, min(isqrt(n) + 1, n)) if n > 0 else []")
	refuse(t, query(g, game.Outcomes))
}

// The value rises at heap 256, so it rises again at the first heap of 257 bits.
func TestAChangeThatReturnsThroughALogarithmIsSeen(t *testing.T) {
	q := query(load(t, "def moves(n):\n return range(len(powers(2, n))) if n > 2 else []"), game.Values)
	q.To = 1 << 14
	refuse(t, q)
}

func TestAGameWithDrawsGetsNone(t *testing.T) {
	refuse(t, query(load(t, "def moves(n):\n return [n ^ 1]"), game.Outcomes))
}

func TestAFinishedContextEndsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cause := game.OutOfReach("time is up")
	cancel(cause)
	if _, err := conjecture.Find(ctx, game.NewEnv(), query(family(t, "take:1,2"), game.Values)); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}

func TestMemoryIsBoundedAndGivenBack(t *testing.T) {
	env := game.NewEnv()
	env.Memory = game.NewBudget(4000)
	_, err := conjecture.Find(t.Context(), env, query(family(t, "take:squares"), game.Values))
	if !errors.Is(err, game.MoreMemory) || env.Memory.Free() != 4000 {
		t.Errorf("got %v, with %d bytes free", err, env.Memory.Free())
	}
}

func TestANumberThatCannotBeFactoredIsRefused(t *testing.T) {
	q := query(load(t, "testdata/tower-breakers.py"), game.Values)
	q.To = 1024
	shape := find(t, q).Claim().Form
	const mersenne = 1<<61 - 1
	for _, c := range []struct {
		factors []uint64
		want    int64
	}{
		{[]uint64{4294967291, 4294967279}, 2}, // the two largest primes below 2^32
		{[]uint64{1031, 1031, 1031, 1033, 1033, 1039}, 6},
		{[]uint64{1 << 63, 1 << 63, 9, mersenne}, 129},
		{[]uint64{mersenne, mersenne}, -1},
	} {
		n := big.NewInt(1)
		for _, f := range c.factors {
			n.Mul(n, new(big.Int).SetUint64(f))
		}
		got, err := shape.(form.Function).Value(t.Context(), game.Part{n})
		if errors.Is(err, game.ErrOutOfReach) {
			got = big.NewInt(-1)
		}
		if got.Int64() != c.want {
			t.Errorf("%v has %v prime factors (error %v), want %d", c.factors, got, err, c.want)
		}
	}
}
