package table

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

func parse(t testing.TB, text string) code.Code {
	t.Helper()
	if text == "grundys-game" {
		return code.Code{Digits: []code.Digit{code.Two}, Unequal: true}
	}
	c, err := code.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// plain is the table straight from the definition.
func plain(c code.Code, size int) []uint32 {
	values, seen := make([]uint32, size), make([]int, 1<<17)
	for n := 1; n < size; n++ {
		for take := 0; take <= n && (take <= c.Last() || !c.Finite()); take++ {
			d, rest := c.Digit(take), n-take
			if rest == 0 && d&code.None != 0 || rest > 0 && d&code.One != 0 {
				seen[values[rest]] = n
			}
			for a := 1; d&code.Two != 0 && (2*a < rest || 2*a == rest && !c.Unequal); a++ {
				seen[values[a]^values[rest-a]] = n
			}
			for a := 1; d&code.Three != 0 && 3*a <= rest; a++ {
				for b := a; a+2*b <= rest; b++ {
					seen[values[a]^values[b]^values[rest-a-b]] = n
				}
			}
		}
		for seen[values[n]] == n {
			values[n]++
		}
	}
	return values
}

func newTable(c code.Code, k isa, threads int) *Table {
	env := game.NewEnv()
	env.Threads = threads
	t := New(c, game.Normal, env)
	if t.octal != nil {
		t.octal.isa = k
	}
	return t
}

func expect(t *testing.T, table *Table, want []uint32) {
	t.Helper()
	if err := table.Extend(t.Context(), len(want), 0); err != nil {
		t.Fatal(err)
	}
	for n, value := range want {
		if got := table.At(n); got != value {
			t.Fatalf("%s: heap %d has value %d, want %d", table.code, n, got, value)
		}
	}
}

func TestEveryKernelGivesThePlainTable(t *testing.T) {
	names := []string{"grundys-game", "0.16", "0.56", "0.127", "0.106", "0.354", "0.007", "0.77", "0.0", "4.0"}
	count, size := 20, 2500
	if gametest.Long() {
		count, size = 150, 10000
	}
	r := rand.New(rand.NewPCG(5, 6))
	for range count {
		names = append(names, fmt.Sprintf("%d.%o", r.IntN(8)/7*4, r.IntN(1<<(3*(2+r.IntN(3))))))
	}
	for _, name := range names {
		c := parse(t, name)
		want := plain(c, size)
		for k := range bestISA() + 1 {
			table := newTable(c, k, 1+int(k))
			expect(t, table, want[:r.IntN(size)])
			expect(t, table, want)
		}
	}
}

// These tables are long enough for rounds, several tiles, late rare heaps and
// threads. The general path, which marks every split, is the judge.
func TestLongTablesAgreeWithTheGeneralPath(t *testing.T) {
	names, size := []string{"grundys-game", "0.64", "0.127", "0.007"}, 12000
	if gametest.Long() {
		names, size = append(names, "0.6", "0.14", "0.16", "0.376", "0.354", "0.104", "0.74", "0.76", "4.064"), 50000
	}
	for _, name := range names {
		c := parse(t, name)
		var want []uint32
		for g := newGeneral(c, game.Normal, func(int64, string) error { return nil }); len(want) < size; {
			want, _ = g.extend(want, size)
		}
		for k := range bestISA() + 1 {
			expect(t, newTable(c, k, 3), want)
		}
	}
}

func TestThreadsAndKernelsChangeNoValue(t *testing.T) {
	for name, size := range map[string]int{"0.16": 150000, "0.104": 150000, "0.36": 40000} {
		if gametest.Long() {
			size *= 20
		}
		c := parse(t, name)
		first, want := newTable(c, bestISA(), 1), make([]uint32, size)
		if err := first.Extend(t.Context(), size, 0); err != nil {
			t.Fatal(err)
		}
		first.Values(size).Copy(want, 0)
		for k := range bestISA() + 1 {
			expect(t, newTable(c, k, 2+3*int(k)), want)
		}
	}
}

func TestGeneralPathGivesThePlainTable(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for i := range 40 {
		name := fmt.Sprintf("%x.%x", r.IntN(4)*r.IntN(2)*4, r.IntN(1<<12))
		if i%2 == 0 {
			name += fmt.Sprintf("[%x]", r.IntN(1<<(4+4*r.IntN(3))))
		}
		c := parse(t, name)
		expect(t, newTable(c, portable, 1), plain(c, 260-110*(1-i%2)))
	}
}

// The code with n threes is Nim up to heap n.
func TestValuesWidenPast16Bits(t *testing.T) {
	const size = 1<<16 + 3
	c, want := parse(t, "0."+strings.Repeat("3", size)), make([]uint32, size)
	for n := range want {
		want[n] = uint32(n)
	}
	env := game.NewEnv()
	env.Checkpoint = filepath.Join(t.TempDir(), "table")
	table := New(c, game.Normal, env)
	if err := table.Open(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, value := range want[:size-6] { // known without the quadratic work
		table.narrow = append(table.narrow, uint16(value))
	}
	table.narrow = slices.Clip(table.narrow)
	expect(t, table, want)
	if err := errors.Join(table.Save(), table.Close()); err != nil {
		t.Fatal(err)
	}
	resumed := New(c, game.Normal, env)
	defer resumed.Close()
	expect(t, resumed, want)
}

func BenchmarkTable(b *testing.B) {
	for _, work := range []struct {
		code string
		size int
	}{{"0.16", 509700}, {"0.56", 653600}, {"0.6", 1 << 20}, {"0.354", 5000000}, {"0.007", 1 << 17}} {
		for k := range bestISA() + 1 {
			b.Run(work.code+"/"+[...]string{"portable", "avx2", "avx512"}[k], func(b *testing.B) {
				for b.Loop() {
					if err := newTable(parse(b, work.code), k, game.NewEnv().Threads).Extend(b.Context(), work.size, 0); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
