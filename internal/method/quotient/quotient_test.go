package quotient_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/check/monoid"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/quotient"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/notation"
)

func parse(t testing.TB, text string) game.Game {
	t.Helper()
	g, err := new(notation.Parser).Game(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func heaps(g game.Game, sizes ...int64) (position []game.Component) {
	for _, size := range sizes {
		position = append(position, game.Component{Game: g, Part: game.PartOf(size)})
	}
	return position
}

func randomCode(random *rand.Rand) string {
	digits := []int{8, 8, 8, 16}[random.IntN(4)]
	text := []string{"0.", "0.", "0.", "4."}[random.IntN(4)]
	for range 1 + random.IntN(4) {
		text += fmt.Sprintf("%x", random.IntN(digits))
	}
	return text + []string{"", "", "", "", "", "[3]", "[07]"}[random.IntN(7)]
}

func TestQuotientsAreThePublishedOnes(t *testing.T) {
	for _, row := range gametest.Rows(t, gametest.Reference(t, "misere.tsv")) {
		last, _ := new(big.Int).SetString(row["to"], 10)
		q, err := quotient.New(game.NewEnv(), game.Outcomes).Reach(t.Context(), parse(t, row["game"]), last, game.Unlimited)
		got := fmt.Sprint(q.Order(), len(q.LosingNames()), " - -")
		if q.Complete() {
			got = fmt.Sprint(q.Order(), len(q.LosingNames()), q.Period, q.Preperiod)
		}
		if want := row["order"] + " " + row["losing"] + " " + row["period"] + " " + row["preperiod"]; err != nil || got != want {
			t.Errorf("%s to %s: got %s (%v), want %s", row["game"], row["to"], got, err, want)
		}
	}
}

// agree compares the winner, the misère value and all the winning moves with a search.
func agree(t *testing.T, s quotient.Sum, whole *search.Sum, position []game.Component, want game.Want) {
	t.Helper()
	got, err := s.Evaluate(t.Context(), position, want)
	if errors.Is(err, game.ErrOutOfReach) {
		return
	}
	truth, failure := whole.Evaluate(t.Context(), position, want)
	var moves [2][]string
	list := func(i int) func(int, game.Option) bool {
		return func(part int, o game.Option) bool {
			moves[i] = append(moves[i], fmt.Sprint(part, ":", o))
			return true
		}
	}
	err = errors.Join(err, failure, s.Moves(t.Context(), position, list(0)), whole.Moves(t.Context(), position, list(1)))
	if err != nil || got.Outcome != truth.Outcome || want == game.WantValue && !nat.Equal(got.Value, truth.Value) || !slices.Equal(moves[0], moves[1]) {
		t.Fatalf("%s %v: got %v with %q (%v), want %v with %q", position[0].Game.Info().Name, position, got, moves[0], err, truth, moves[1])
	}
}

func TestRandomCodesAgreeWithPlayingTheSumsOut(t *testing.T) {
	random, codes, complete := rand.New(rand.NewPCG(1, 2)), 40, 0
	if gametest.Long() {
		codes = 300
	}
	for i := range codes {
		env, g := game.NewEnv(), parse(t, randomCode(random))
		of, want := game.Outcomes, game.WantOutcome
		if i%3 == 2 {
			of, want = game.Values, game.WantValue
		}
		s, whole := quotient.Sum{Finder: quotient.New(env, of), Steps: game.Instant / 2}, search.NewSum(env, game.Misere)
		q, _ := s.Reach(t.Context(), g, nil, s.Steps)
		if q.Complete() {
			complete++
		}
		for range 30 {
			var sizes []int64
			for left := int64(22); left > 0 && len(sizes) < 8; left -= sizes[len(sizes)-1] {
				sizes = append(sizes, random.Int64N(min(left, q.Last())+1))
			}
			if position := heaps(g, sizes...); !s.Covers(position) {
				t.Fatalf("%s: %v is not covered", g.Info().Name, sizes)
			} else {
				agree(t, s, whole, position, want)
			}
		}
		checkFromTheDefinition(t, g, q)
		if s.Close(); whole.Close() != nil || env.Memory.Free() != env.Memory.Limit() {
			t.Fatalf("%s: memory is still held", g.Info().Name)
		}
	}
	if complete < codes/5 {
		t.Errorf("only %d of %d quotients are complete", complete, codes)
	}
}

// checkFromTheDefinition has the independent checker follow a period well past its proof.
func checkFromTheDefinition(t *testing.T, g game.Game, q *form.MisereQuotient) {
	t.Helper()
	bound := len(q.Images)
	if q.Complete() {
		bound = 4*bound + 20
	}
	images := make([]int, bound)
	for heap := range images {
		images[heap] = int(q.At(int64(heap)))
	}
	values := make([]uint16, q.Order())
	for x := range values {
		values[x] = uint16(q.Cell(uint16(x)))
	}
	table, err := monoid.Generate(t.Context(), game.NewEnv().Memory, q.Actions(), q.Of(), values)
	if err == nil {
		image, listed := func(heap int) int { return images[heap] }, struct{ game.Game }{g} // which hides the code
		err = errors.Join(table.Sums(t.Context(), g, bound, image), table.Sums(t.Context(), listed, min(bound, 50), image), table.Least(images))
	}
	if err != nil {
		t.Fatalf("%s: %v", g.Info().Name, err)
	}
}

func TestSumsOfSeveralGamesAndTheirValuesAgreeWithASearch(t *testing.T) {
	random, env := rand.New(rand.NewPCG(3, 4)), game.NewEnv()
	whole := search.NewSum(env, game.Misere)
	for range 30 {
		s := quotient.Sum{Finder: quotient.New(env, game.Values), Steps: game.Instant}
		position := slices.Concat(heaps(parse(t, randomCode(random)), random.Int64N(9), random.Int64N(6)), heaps(parse(t, "grundys-game"), random.Int64N(9)))
		position = append(position, game.Component{Game: parse(t, "euclid"), Part: game.PartOf(random.Int64N(8), random.Int64N(8))})
		agree(t, s, whole, position, game.WantValue)
		if !s.Covers(position) {
			t.Errorf("%v is not covered", position)
		}
	}
}

// Far out no search can follow. Each move must be legal and leave a loss, and there must
// be one from every win: that is the induction, on positions that no table reached.
func TestHugeHeapsHaveLegalWinningMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, name := range []string{"kayles", "0.123", "0.152", "4.56", "0.b", "0.75", "take:2,3,7"} {
		g := parse(t, name)
		s, losses := quotient.Sum{Finder: quotient.New(game.NewEnv(), game.Outcomes), Steps: game.Second}, 0
		for range 60 {
			position := heaps(g, 0, 0, random.Int64N(10))
			position[0].Part[0] = nat.Plus(nat.Pow10(17+random.IntN(20)), random.Int64N(1000))
			position[1].Part[0] = nat.Plus(nat.Pow10(18), random.Int64N(1000))
			v, err := s.Evaluate(t.Context(), position, game.WantOutcome)
			if err != nil || v.Basis != game.Proved {
				t.Fatalf("%s: %v, %v", name, v, err)
			}
			moves := 0
			err = s.Moves(t.Context(), position, func(part int, o game.Option) bool {
				after := slices.Delete(slices.Clone(position), part, part+1)
				for _, p := range o.Parts {
					after = append(after, game.Component{Game: g, Part: p})
				}
				if legal, _ := game.Allows(t.Context(), g, position[part].Part, o); !legal || !s.Monoid().Losing()[s.Product(after)] {
					t.Fatalf("%s %v: %s is no winning move", name, position, o)
				}
				moves++
				return moves < 20
			})
			if err != nil || (moves > 0) != (v.Outcome == game.Win) {
				t.Fatalf("%s %v: %s with %d moves (%v)", name, position, v.Outcome, moves, err)
			}
			losses += 1 - min(moves, 1)
		}
		if losses == 0 {
			t.Errorf("%s: no position lost", name)
		}
	}
}

// The images of Kayles repeat with period 12 through heaps 58..69, and 70 breaks that.
func TestAPeriodIsClaimedOnlyOnceTheTheoremHasItsHeaps(t *testing.T) {
	for last, complete := range map[int64]bool{69: false, 2*(71+12) + 2 - 2: false, 2*(71+12) + 2 - 1: true} {
		q, err := quotient.New(game.NewEnv(), game.Outcomes).Reach(t.Context(), parse(t, "kayles"), big.NewInt(last), game.Unlimited)
		if err != nil || q.Complete() != complete || !complete && q.Last() != last {
			t.Errorf("to %d: %s (%v)", last, q.Statement(), err)
		}
	}
}

func TestAQuotientThatDoesNotCloseClaimsNothingPastItsLastHeap(t *testing.T) {
	small := game.NewEnv()
	small.Memory = game.NewBudget(1 << 20)
	for limit, env := range map[error]*game.Env{game.ErrSteps: game.NewEnv(), game.MoreMemory: small} {
		f, g := quotient.New(env, game.Outcomes), parse(t, "4.7")
		q, err := f.Reach(t.Context(), g, nil, game.Moment)
		if !errors.Is(err, limit) || q.Complete() || q.Last() < 8 || f.Covers(heaps(g, q.Last()+1)) {
			t.Fatalf("%s (%v)", q.Statement(), err)
		}
		checkFromTheDefinition(t, g, q)
		if again, _ := f.Reach(t.Context(), g, nil, game.Moment); again.Last() != q.Last() {
			t.Errorf("asked again, it went from heap %d to %d", q.Last(), again.Last())
		}
	}
}

// Nim with heaps below 2^k has Conway's tame quotient, of order 2^k+2.
func TestNimHasItsKnownPresentation(t *testing.T) {
	for last, want := range []string{"⟨1⟩", "⟨a | a² = 1⟩", "⟨a, b | a² = 1, b³ = b⟩", "⟨a, b | a² = 1, b³ = b⟩", "⟨a, b, c | a² = 1, b³ = b, b²c = c, c² = b²⟩"} {
		q, err := quotient.New(game.NewEnv(), game.Outcomes).Reach(t.Context(), parse(t, "nim"), big.NewInt(int64(last)), game.Unlimited)
		if err != nil || q.Presentation() != want {
			t.Errorf("to %d: got %s (%v), want %s", last, q.Presentation(), err, want)
		}
	}
}
