package subtract

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

// checkMethod reads a table with no period to help: in order, and then here and there.
func checkMethod(t *testing.T, name string, size int64, threads int, random *rand.Rand) {
	t.Helper()
	want := naive(parse(t, name), game.Normal, game.Values, int(size))
	for _, of := range []game.Of{game.Values, game.Outcomes} {
		env := game.NewEnv()
		env.Threads = threads
		table := newTable(parse(t, name), of, env)
		for n := 0; of == game.Outcomes && n < len(want); n++ {
			want[n] = min(want[n], 1)
		}
		spans := []game.Span{{To: size / 7}, {To: size - 1}}
		for range 10 {
			from := random.Int64N(size)
			spans = append(spans, game.Span{From: from, To: min(from+random.Int64N(3000), size-1)})
		}
		for _, span := range spans {
			got, want := make([]game.Cell, span.To-span.From+1), want[span.From:span.To+1]
			err := cmp.Or(table.expect(t.Context(), span.To+1), table.read(t.Context(), span.From, got))
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s: the %s of %v differ from the definition (error %v)", name, of, span, err)
			}
			sum, err := table.summarize(t.Context(), span)
			losing := len(slices.DeleteFunc(got, func(c game.Cell) bool { return c != 0 }))
			if err != nil || sum.Losing != int64(losing) ||
				of == game.Values && (sum.Largest != slices.Max(want) || sum.LargestAt != span.From+int64(slices.Index(want, sum.Largest))) {
				t.Fatalf("%s: wrong summary %+v of the %s of %v (error %v)", name, sum, of, span, err)
			}
		}
	}
}

// The smallest move picks the kernel, and the number of moves the width of a lane.
func TestLanesOfEveryWidthAndRow(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, count := range []int{0, 1, 6, 7, 14, 15, 31, 62} {
		for _, least := range []int{1, 2, 5, 8, 9, 17, 32, 33, 64, 65, 128, 129} {
			name := fmt.Sprintf("take:%d,%d..%d", least, least, least+count) // reaches the largest value that a lane holds
			checkMethod(t, name, 3000, 1, random)
			checkMethod(t, fmt.Sprintf("take:%d,%s", least, randomAmounts(random, max(count, 1), least, 20*least+200)), 17_000, 1, random)
		}
	}
	checkMethod(t, "take:3,20000,50001", 400_000, 1, random)
}

func TestLanesThinTheirMarks(t *testing.T) {
	const name, size = "take:40,320,1201,1481,1521", 1 << 20
	env := game.NewEnv()
	env.Memory = game.NewBudget(24 << 10) // a buffer, and three windows
	table, want := newTable(parse(t, name), game.Values, env), naive(parse(t, name), game.Normal, game.Values, size)
	if err := table.expect(t.Context(), size); err != nil {
		t.Fatal(err)
	}
	for from := int64(size - 100); from >= 0; from -= 50_001 {
		got := make([]game.Cell, 100)
		if err := table.read(t.Context(), from, got); err != nil || !slices.Equal(got, want[from:from+100]) {
			t.Fatalf("wrong cells from %d (error %v)", from, err)
		}
	}
}

func TestSieveAcrossBlocksAndThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	checkMethod(t, "take:squares", 150_000, 3, random)
	checkMethod(t, "take:cubes", 150_000, 1, random)
	checkMethod(t, "take:fibonacci", 300_000, 4, random)
	checkMethod(t, "take:primes", 20_000, 2, random)
	checkMethod(t, "take:"+randomAmounts(random, 200, 1, 90_000), 200_000, 2, random)
	checkMethod(t, "take:63,64,65,1983,1984,1985,32703,32704,32705,10^9", 200_000, 2, random)
}

func TestTallyOfLongRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for _, name := range []string{"take:1..100,201..300", "take:7..4200,5000..10^30", "take:30..99,squares", "all-but:4,9,26,30", "all-but:primes"} {
		checkMethod(t, name, 6000, 1, random)
	}
}

func TestKernelsAgreeWithTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	words := func(n int) []uint64 {
		list := make([]uint64, n)
		for i := range list {
			list[i] = random.Uint64() & random.Uint64() & random.Uint64()
		}
		return list
	}
	for range 300 {
		data, _ := binary.Append(nil, binary.LittleEndian, words(400))
		row := data[random.IntN(100):][:random.IntN(1000)]
		losing, seen := countLanes(row, 0x0001000100010001)
		if wantLosing, wantSeen := countLanesGo(row, 0x0001000100010001); losing != wantLosing || seen != wantSeen {
			t.Fatalf("countLanes differs on %d bytes", len(row))
		}

		rows := words(stripWords * (1 + random.IntN(3)))
		want, back := slices.Clone(rows), []int64{random.Int64N(1000), random.Int64N(1000), random.Int64N(1000)}[:1+random.IntN(3)]
		orRows(rows, data, 1000, back)
		if orRowsGo(want, data, 1000, back); !slices.Equal(rows, want) {
			t.Fatalf("orRows differs on %v", back)
		}

		free, shift := words(1+random.IntN(len(rows)-1)), random.UintN(8)
		want = slices.Clone(free)
		strikeRows(free, rows, shift)
		if strikeRowsGo(want, rows, shift); !slices.Equal(free, want) {
			t.Fatalf("strikeRows differs on %d words and shift %d", len(free), shift)
		}

		least := 1 + random.Int64N(200)
		r := &recipe{[]int64{least, least + random.Int64N(100), 300 + random.Int64N(100)}, 0x0101010101010101, math.MaxUint64}
		got, wanted := make([]byte, 2000+overshoot), make([]byte, 2000+overshoot)
		fillLanes(got, 400, 2000, r)
		if fillLanesGo(wanted, 400, 2000, r); !bytes.Equal(got[:2000], wanted[:2000]) {
			t.Fatalf("fillLanes differs on %v", r.back)
		}
	}
}
