package extrapolate

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// A toy is a game of any shape, written as a contestant would.
type toy struct {
	moves     func(shape.Value, func(shape.Value) bool)
	start     func(shape.Value) []shape.Value
	constants []int64
	misere    bool
	pairs     bool // start takes two numbers
}

func (g *toy) Info() game.Info {
	return game.Info{Name: "toy", Arity: 1, Shaped: true, Loopy: true, Constants: game.PartOf(g.constants...)}
}

func (g *toy) Check(context.Context, game.Part) error { return nil }

func (g *toy) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	_, err := g.WeighedOptions(ctx, p, 0, yield)
	return err
}

func (g *toy) Stream(int) search.Stream { return nil }

// WeighedOptions counts the work of making each option, as a rule file does.
func (g *toy) WeighedOptions(_ context.Context, p game.Part, _ int64, yield func(game.Option) bool) (steps int64, err error) {
	if !p.Packed() && p.Bits() > 62 || p.Packed() && slices.ContainsFunc(shape.Of(p).Members, func(m shape.Value) bool { return m.Long != nil }) {
		return 0, game.OutOfReach("a toy takes machine words")
	}
	more := true
	g.moves(shape.Of(p), func(v shape.Value) bool {
		steps += 4 + 2*int64(weight(v))
		more = more && yield(game.To(v.Part()))
		return more
	})
	return steps, nil
}

func (g *toy) Open(_ context.Context, p game.Part) (o game.Option, _ error) {
	for _, v := range g.start(shape.Of(p)) {
		o.Parts = append(o.Parts, v.Part())
	}
	return o, nil
}

func ints(v shape.Value) (numbers []int64) {
	for _, m := range v.Members {
		numbers = append(numbers, m.Int)
	}
	return numbers
}

func row(numbers ...int64) shape.Value {
	members := make([]shape.Value, len(numbers))
	for i, n := range numbers {
		members[i] = shape.Int(n)
	}
	return shape.TupleOf(members...)
}

func set(numbers ...int64) shape.Value { return shape.SetOf(row(numbers...).Members...) }

type yielder = func(numbers ...int64) bool

func onRows(moves func(a []int64, to yielder), constants ...int64) *toy {
	return &toy{constants: constants, moves: func(v shape.Value, yield func(shape.Value) bool) {
		moves(ints(v), func(a ...int64) bool { return yield(shape.Value{Kind: v.Kind, Members: row(a...).Members}) })
	}}
}

func onText(moves func(s string, to func(string))) *toy {
	return &toy{moves: func(v shape.Value, yield func(shape.Value) bool) {
		if v.Kind == shape.String {
			moves(v.Text, func(s string) { yield(shape.Text(s)) })
		}
	}}
}

func with(a []int64, i int, x int64) []int64 { return slices.Replace(slices.Clone(a), i, i+1, x) }
func without(a []int64, i int) []int64       { return slices.Delete(slices.Clone(a), i, i+1) }

func lowered(a []int64, by int64) (left []int64) {
	for _, x := range a {
		if x > by {
			left = append(left, x-by)
		}
	}
	return left
}

func xorOf(a []int64) (total int64) {
	for _, x := range a {
		total ^= x
	}
	return total
}

func sumOf(a []int64) (total int64) {
	for _, x := range a {
		total += x
	}
	return total
}

// firstHeap is Nim in which only the first heap that is not empty may be touched.
func firstHeap(a []int64, to yielder) {
	if i := slices.IndexFunc(a, func(x int64) bool { return x > 0 }); i >= 0 {
		for x := int64(0); x < a[i] && to(with(a, i, x)...); x++ {
		}
	}
}

func everyHeap(a []int64, to yielder) {
	for k := int64(1); len(a) > 0 && k <= slices.Min(a) && to(lowered(a, k)...); k++ {
	}
}

func anyHeap(takes ...int64) func([]int64, yielder) {
	return func(a []int64, to yielder) {
		for i, x := range a {
			for _, k := range takes {
				if k <= x {
					to(with(a, i, x-k)...)
				}
			}
		}
	}
}

func roundTheCircle(a []int64, to yielder) {
	for x := int64(0); x < a[0] && to(append(slices.Clone(a[1:]), x)...); x++ {
	}
}

func differences(a []int64, to yielder) {
	for i, x := range a {
		for _, y := range a[:i] {
			if at, found := slices.BinarySearch(a, x-y); !found {
				to(slices.Insert(slices.Clone(a), at, x-y)...)
			}
		}
	}
}

func untilXorIsZero(a []int64, to yielder) {
	for i := 0; i < len(a) && xorOf(a) != 0; i++ {
		to(without(a, i)...)
	}
}

func candies(a []int64, to yielder) {
	if a = slices.Sorted(slices.Values(a)); len(a) > 0 {
		to(a[:len(a)-1]...)
		to(lowered(a, 1)...)
	}
}

func primesAndMultiples(a []int64, to yielder) {
	for _, p := range a {
		if nat.Prime(p) {
			to(slices.DeleteFunc(slices.Clone(a), func(x int64) bool { return x%p == 0 })...)
		}
	}
}

func flip(s string, to func(string)) {
	for i := range s {
		if strings.HasPrefix(s[i:], "++") {
			to(s[:i] + "--" + s[i+2:])
		}
	}
}

func unlikePair(s string, to func(string)) {
	for i := 1; i < len(s); i++ {
		if s[i] != s[i-1] {
			to(s[:i-1] + s[i+1:])
		}
	}
}

// cutEdge removes an edge, and all that is then apart from vertex 1.
func cutEdge(v shape.Value, yield func(shape.Value) bool) {
	for cut := range v.Members {
		seen, kept := map[int64]bool{1: true}, []shape.Value(nil)
		for grew := true; grew; {
			grew = false
			for i, e := range v.Members {
				if a, b := e.Members[0].Int, e.Members[1].Int; i != cut && seen[a] != seen[b] {
					seen[a], seen[b], kept, grew = true, true, append(kept, e), true
				}
			}
		}
		yield(shape.SetOf(kept...))
	}
}

// chooseInterval keeps the intervals that do not meet the chosen one.
func chooseInterval(v shape.Value, yield func(shape.Value) bool) {
	for _, chosen := range v.Members {
		c := ints(chosen)
		yield(shape.TupleOf(slices.DeleteFunc(slices.Clone(v.Members), func(m shape.Value) bool { return m.Members[1].Int > c[0] && m.Members[0].Int < c[1] })...))
	}
}

// notTwice takes one stone from any heap but the last one used, whose index leads the state.
func notTwice() *toy {
	g := onRows(func(a []int64, to yielder) {
		for i := 1; i < len(a); i++ {
			if a[i] > 0 && int64(i) != a[0] {
				to(with(with(a, i, a[i]-1), 0, int64(i))...)
			}
		}
	})
	g.start = func(v shape.Value) []shape.Value { return []shape.Value{row(append([]int64{0}, ints(v)...)...)} }
	return g
}

func upTo(from, to int64) (numbers []int64) {
	for n := from; n <= to; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}
