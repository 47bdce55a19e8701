package emit

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/expr"
)

// A shapedCase is a form that no one game has, and a way to draw its positions.
type shapedCase struct {
	form   form.Closed
	layout string
	draw   func(*rand.Rand) (position shape.Value, input string)
}

func numbers(all ...int64) (values []shape.Value) {
	for _, n := range all {
		values = append(values, shape.Int(n))
	}
	return values
}

// digest returns a formula in which the first variable chooses a list, and every item of that counts.
// The weights are small, so that the sum fits 64 bits at any length.
func digest(lists ...*expr.Expr) form.Formula {
	var sums []*expr.Expr
	for _, list := range lists {
		sums = append(sums, node(expr.SumOf, 0, list, node(expr.Mul, 0, expr.Item.Of(), node(expr.Add, 0, node(expr.Residue, 0, expr.Place.Of(), expr.Int(16)), expr.Int(1)))))
	}
	return oneOf(1, sums...)
}

func shapedCases() map[string]shapedCase {
	k, item, input := expr.Int, expr.Item.Of(), func(n int64) *expr.Expr { return node(expr.Input, n) }
	all, odd := input(0), node(expr.Equal, 0, node(expr.Residue, 0, item, k(2)), k(1))
	of := func(op expr.Op, more ...*expr.Expr) *expr.Expr {
		return node(op, 0, append([]*expr.Expr{all}, more...)...)
	}
	like := func(collection shape.Value, holds form.Collection) form.Shape {
		return form.Shape{Like: shape.TupleOf(shape.Int(0), collection), Numbers: []form.Slot{{Path: []int{0}}}, Holds: holds, Path: []int{1}, Root: -1, Width: 2}
	}
	drawn := func(collect func(...shape.Value) shape.Value, width int, items func(*rand.Rand) []int64) func(*rand.Rand) (shape.Value, string) {
		return func(random *rand.Rand) (shape.Value, string) {
			choice, all := random.Int64N(99), items(random)
			members := numbers(all...)
			for i := 0; width > 1 && i < len(all); i += width {
				members = append(members[:i/width], shape.TupleOf(numbers(all[i:i+width]...)...))
			}
			return shape.TupleOf(shape.Int(choice), collect(members...)), fmt.Sprint(choice, " ", len(all), " ", strings.Trim(fmt.Sprint(all), "[]"))
		}
	}
	row := func(random *rand.Rand) (all []int64) {
		for range random.IntN(9) {
			all = append(all, random.Int64N(1<<random.IntN(6)))
		}
		return all
	}
	pairs := func(random *rand.Rand) []int64 {
		all := append(row(random), 3, 4, 5)
		return all[:len(all)/2*2]
	}
	edges := func(gaps int) func(random *rand.Rand) []int64 {
		return func(random *rand.Rand) (all []int64) {
			for _, v := range random.Perm(1 + random.IntN(12)) {
				if v == 0 || random.IntN(9) >= gaps {
					all = append(all, 3*int64(random.IntN(v+1)), 3*int64(v+1))
				}
			}
			return all
		}
	}
	tuple, set, pair := shape.TupleOf(), shape.SetOf(), shape.TupleOf(shape.TupleOf(numbers(0, 1)...))
	text := like(shape.Text("a"), form.Text)
	text.Letters = []rune("b+a")
	const listed = "case=k,n,a[n]"
	return map[string]shapedCase{
		"views": {&form.Listed{Shape: like(tuple, form.Row), Formula: digest(of(expr.Distinct), of(expr.Counts), of(expr.Runs), of(expr.Totals), of(expr.Rest),
			of(expr.Front), of(expr.Conjugate), of(expr.Filter, odd), of(expr.Places, odd), of(expr.While, node(expr.Not, 0, node(expr.IsPrime, 0, item))),
			of(expr.Map, node(expr.Sub, 0, item, expr.Given.Of()), of(expr.MinOf, item)))}, listed, drawn(shape.TupleOf, 1, row)},
		"folds": {&form.Listed{Shape: like(set, form.Set), Formula: oneOf(1, of(expr.Last), of(expr.MexOf), of(expr.GCDOf, item), of(expr.Len), of(expr.MaxOf, item),
			node(expr.XorBelow, 0, of(expr.XorOf, item)), node(expr.Popcount, 0, node(expr.Nth, 1, all)), node(expr.IsPrime, 0, of(expr.Last)))}, listed, drawn(shape.SetOf, 1, row)},
		"recurrence": {&form.Fold{Shape: like(tuple, form.Row), Over: of(expr.Rest), Empty: 2, Step: form.Plain(3,
			node(expr.Residue, 0, node(expr.Add, 0, node(expr.Mul, 0, expr.Variable(2), k(3)), expr.Variable(1)), k(1009)))}, listed, drawn(shape.TupleOf, 1, row)},
		"records": {&form.Listed{Shape: like(pair, form.Records), Formula: digest(input(0), input(1))}, listed, drawn(shape.TupleOf, 2, pairs)},
		"tree":    {&form.Listed{Shape: like(pair, form.Tree), Formula: digest(input(0), input(1), input(2), input(3))}, listed, drawn(shape.TupleOf, 2, edges(0))},
		"graph":   {&form.Listed{Shape: like(pair, form.Graph), Formula: digest(input(0), input(1))}, listed, drawn(shape.TupleOf, 2, edges(3))},
		"up a tree": {&form.TreeFold{Shape: like(pair, form.Tree), Step: form.Plain(1, node(expr.Add, 0, digest(all).Cases[0].Then, k(1)))},
			listed, drawn(shape.TupleOf, 2, edges(0))},
		"text": {&form.Listed{Shape: text, Formula: digest(all)}, "case=k,s", func(random *rand.Rand) (shape.Value, string) {
			letters := "ab+aab++b"[random.IntN(9):]
			return shape.TupleOf(shape.Int(7), shape.Text(letters)), "7 " + letters
		}},
	}
}

func TestFormsOfAnySizeMeanWhatTheirOwnEvaluatorSays(t *testing.T) {
	for name, c := range shapedCases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(5, 6))
			var input, want strings.Builder
			for range 300 {
				position, line := c.draw(random)
				value, err := c.form.Value(t.Context(), position.Part())
				if err != nil {
					t.Fatal(err)
				}
				fmt.Fprintln(&input, line)
				fmt.Fprintln(&want, value)
			}
			languages(t, false, func(t *testing.T, l Language) {
				p, err := newJob(t, parse(t, "nim print=value "+c.layout), Options{Language: l}).ofClaim(t.Context(), &game.Claim{Form: c.form})
				if err != nil {
					t.Fatal(err)
				}
				if got, stderr, _ := execute(t, compile(t, p), input.String()); got != want.String() {
					t.Errorf("got %.99q, want %.99q %s\n%s", got, want.String(), stderr, p.Source)
				}
			})
		})
	}
}

func TestAPositionOutsideTheShapeGetsNoAnswer(t *testing.T) {
	f := &form.Listed{Formula: form.Plain(0, expr.Int(5))}
	f.Shape = form.Shape{Like: shape.TupleOf(), Holds: form.Row, Least: 1, Most: 90, Shortest: 2, Distinct: true, Order: -1, Longest: 4}
	p, err := newJob(t, parse(t, "nim print=value"), Options{Language: Python}).ofClaim(t.Context(), &game.Claim{Form: f})
	if err != nil {
		t.Fatal(err)
	}
	command := compile(t, p)
	for _, outside := range []string{"3 0", "91 3", "3", "3 3", "3 4", "4 3 2 1"} {
		if got, stderr, _ := execute(t, command, "90 2 1\n"+outside); got != "5\n" || !strings.Contains(stderr, "does not cover") {
			t.Errorf("on %s got %q and %q", outside, got, stderr)
		}
	}
}
