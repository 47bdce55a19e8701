package emit

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

func node(op expr.Op, n int64, args ...*expr.Expr) *expr.Expr {
	return &expr.Expr{Op: op, N: n, Args: args}
}

// oneOf returns a formula in which the first number chooses an expression.
func oneOf(width int, expressions ...*expr.Expr) form.Formula {
	f := form.Formula{Width: width}
	chosen := node(expr.Residue, 0, expr.Variable(0), expr.Int(int64(len(expressions))))
	for i, e := range expressions {
		c := form.Case{Then: e}
		if i < len(expressions)-1 {
			c.When = []form.Test{{Left: chosen, Relation: form.AtMost, Right: expr.Int(int64(i))}}
		}
		f.Cases = append(f.Cases, c)
	}
	return f
}

// conjectures returns forms that no one game has, with every operator among them.
func conjectures() map[string]form.Function {
	k := expr.Int
	a, b, item, heaps := expr.Variable(1), expr.Variable(2), node(expr.Item, 0), node(expr.Heaps, 0)
	gap := node(expr.Sub, 0, a, b)
	pell := &form.Sequence{First: []int64{1, 2, 5}, Lags: []form.Lag{{Back: 1, Times: 6}, {Back: 2, Times: -2}}, Plus: []int64{2, 0, 4}, Over: 2}
	period := form.Periodic{Preperiod: 2, Period: 3, Cells: []game.Cell{4, 0, 1, 2, 0}}
	saltus := form.Periodic{Preperiod: 1, Period: 2, Saltus: 3, Cells: []game.Cell{0, 1, 5}}
	intervals := form.Intervals{Starts: &form.Sequence{First: []int64{0, 1}, Ratio: big.NewInt(3)}, Labels: saltus}
	recurrence := form.Recurrence{Base: 3, First: []game.Cell{0, 1, 2, 0, 1}, Digits: []form.Digit{
		{Scale: 2, Shift: -1, Slope: 1, Plus: 2, Times: 1}, {Plus: 7, Slope: 2}, {Scale: 1, Shift: 1, Times: 2},
	}}
	apply := func(op expr.Op, shape expr.Function) *expr.Expr {
		return &expr.Expr{Op: op, Args: []*expr.Expr{gap}, Fn: shape}
	}
	return map[string]form.Function{
		"numeration": form.Numeration{Terms: pell},
		"intervals":  intervals,
		"recurrence": recurrence,
		"bounded":    form.Bounded{First: []game.Cell{0, 0, 1, 0}, Powers: []int64{-1, 7}, Times: 2},
		"mapped": form.Recurrence{Base: 2, First: []game.Cell{0, 1, 2}, Digits: []form.Digit{
			{Scale: 1, Map: []game.Cell{1, 2, 0}}, {Scale: 1, Map: []game.Cell{2, 2, 1}},
		}},
		"linear": form.Linear{Axes: []form.Axis{{Preperiod: 1, Period: 2}, {Period: 2}}, Classes: []form.Class{
			{Base: 1, Slopes: []int64{9, 1}}, {Base: 0, Slopes: []int64{0, 2}}, {Base: 4, Slopes: []int64{3, 0}},
			{Base: 2, Slopes: []int64{1, 1}}, {Base: -1, Slopes: []int64{0, 0}}, {Base: 3, Slopes: []int64{2, -1}},
		}},
		"arithmetic": oneOf(3, node(expr.Add, 0, a, k(-3)), node(expr.Mul, 0, gap, k(3)), node(expr.Quotient, 0, a, b), node(expr.Quotient, 0, a, k(7)),
			node(expr.Residue, 0, gap, k(5)), node(expr.Residue, 0, a, b), node(expr.BitXor, 0, gap, node(expr.BitAnd, 0, a, b)), node(expr.BitOr, 0, a, b),
			node(expr.Min, 0, a, k(9)), node(expr.Max, 0, gap, b), node(expr.GCD, 0, gap, a), node(expr.Abs, 0, gap), node(expr.Root, 0, gap),
			node(expr.Digits, 3, gap), node(expr.DigitSum, 10, a), node(expr.Valuation, 2, gap), node(expr.Strip, 3, gap),
			node(expr.Surd, 0, a, k(1), k(5), k(2)), node(expr.Surd, 0, a, k(-1), k(13), k(6)), node(expr.SumOf, 0, heaps, item)),
		"nested": oneOf(3, apply(expr.Apply, period), apply(expr.Apply, saltus), apply(expr.Apply, intervals), apply(expr.Apply, recurrence),
			apply(expr.LeastTerm, form.LeastTerm{Terms: pell}), node(expr.BitXor, 0, apply(expr.Apply, period), b)),
		"factors": oneOf(3, node(expr.PrimeRank, 0, node(expr.MinOf, 0, node(expr.Primes, 0, a), item)), node(expr.Len, 0, node(expr.Primes, 0, a)),
			node(expr.SumOf, 0, node(expr.Exponents, 0, a), item), node(expr.ColumnsOf, 3, node(expr.Exponents, 0, b), item)),
		"rows": oneOf(game.AnyArity, node(expr.XorOf, 0, node(expr.Alternate, 1, node(expr.Gaps, 1, node(expr.Sorted, 0, heaps), k(-1))), item),
			node(expr.MaxOf, 0, node(expr.Reversed, 0, heaps), node(expr.Residue, 0, item, k(4))), node(expr.Nth, 2, node(expr.Reversed, 0, heaps)),
			node(expr.Count, 0, heaps, node(expr.MinOf, 0, heaps, item)), node(expr.SumOf, 0, heaps, node(expr.Valuation, 2, item))),
	}
}

// checkForm compares the program of a form with another evaluation of it.
func checkForm(t *testing.T, shape game.Form, width int, options Options, at func(game.Part) (*big.Int, error)) {
	t.Helper()
	r := parse(t, "nim print=value")
	j := &job{Batch: r.Batch, Options: options, open: true, info: game.Info{Arity: width}, forms: sections("forms")}
	j.game, _ = r.Parser.Game(t.Context(), "nim")
	p, err := j.ofClaim(t.Context(), &game.Claim{Form: shape})
	if err != nil {
		t.Fatal(err)
	}
	top := nat.Pow10(25)
	if p.Limit != nil {
		top.SetString(*p.Limit, 10)
	}
	var input, want []string
	for _, part := range randomParts(width, top) {
		value, err := at(part)
		if err != nil {
			t.Fatal(err)
		}
		input, want = append(input, strings.ReplaceAll(part.String(), ",", " ")), append(want, value.String())
	}
	output, stderr, _ := execute(t, compile(t, p), strings.Join(input, "\n"))
	got := append(strings.Fields(output), make([]string, len(want))...)
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("on %s got %q, want %s %s\n%s", input[i], got[i], want[i], stderr, p.Source)
		}
	}
}

func TestConjecturesMeanWhatTheirOwnEvaluatorSays(t *testing.T) {
	for name, shape := range conjectures() {
		if name == "factors" && !gametest.Long() {
			continue // Python takes seconds over the sieve
		}
		width := 1
		switch f := shape.(type) {
		case form.Formula:
			width = f.Width
		case form.Linear:
			width = len(f.Axes)
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			languages(t, false, func(t *testing.T, l Language) {
				shape := conjectures()[name] // a form is not for concurrent use
				checkForm(t, shape, width, Options{Language: l}, func(p game.Part) (*big.Int, error) { return shape.Value(t.Context(), p) })
			})
		})
	}
}

func TestAutomataGiveValuesThatAreLongerThanTheirHeaps(t *testing.T) {
	for i, c := range []struct {
		system automaton.System
		to     *big.Int
	}{
		{automaton.Zeckendorf(), nil}, {automaton.Base(3), nil}, {automaton.System{A: 3, B: 2}, nil},
		{automaton.Zeckendorf(), nat.Pow10(16)}, {automaton.Base(2), nat.Pow10(17)},
	} {
		if i > 0 && !gametest.Long() {
			break
		}
		e, vars := automaton.NewEngine(t.Context(), game.NewBudget(game.DefaultMemory), 1<<40), automaton.Vars(2)
		values, err := e.Compile(c.system, automaton.Equal(automaton.Sum([]int{5, -1}, vars), automaton.Int(-3)), vars...)
		if err != nil {
			t.Fatal(err)
		}
		shape := &induction.Proof{Given: values, Domain: &automaton.DFA{Tracks: 1}}
		languages(t, false, func(t *testing.T, l Language) {
			checkForm(t, shape, 1, Options{Language: l, To: c.to}, func(p game.Part) (*big.Int, error) {
				value := big.NewInt(5)
				return value.Add(value.Mul(value, p[0]), big.NewInt(3)), nil
			})
		})
	}
}

// randomParts returns parts with numbers of every size, and many that are close to top.
func randomParts(width int, top *big.Int) (parts []game.Part) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		part := make(game.Part, map[bool]int{true: 1 + random.IntN(5), false: width}[width == game.AnyArity])
		for i := range part {
			part[i] = new(big.Int).Sub(top, big.NewInt(random.Int64N(1000)))
			if random.IntN(4) > 0 {
				part[i].Div(part[i], new(big.Int).Lsh(big.NewInt(1+random.Int64N(9)), uint(random.IntN(top.BitLen()))))
			}
		}
		parts = append(parts, part)
	}
	return parts
}

func TestPackedTablesUnpackToThemselves(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var entries []int64
	for len(entries) < 30_000 {
		switch from := random.IntN(len(entries) + 1); random.IntN(4) {
		case 0:
			entries = append(entries, entries[from:min(len(entries), from+random.IntN(600))]...)
		case 1:
			entries = append(entries, slices.Repeat([]int64{random.Int64N(3)}, random.IntN(99))...)
		default:
			entries = append(entries, random.Int64N(1<<random.IntN(30))-2)
		}
	}
	checkPacked(t, entries, "unpack(", len(entries)/2)
	for i := range entries {
		entries[i] = int64(bits.TrailingZeros64(random.Uint64())) - 1 // two bits of entropy
	}
	checkPacked(t, entries, "unmix(", len(entries)*2/3)
}

func checkPacked(t *testing.T, entries []int64, method string, most int) {
	t.Helper()
	languages(t, false, func(t *testing.T, l Language) {
		j := &job{Batch: parse(t, "nim print=value").Batch, Options: Options{Language: l}, open: true, info: game.Info{Arity: 1}}
		d := j.newDraft(game.Claim{})
		if err := d.table("CELLS", entries); err != nil {
			t.Fatal(err)
		}
		d.function("return CELLS[n]")
		p, err := d.finish(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var input, want strings.Builder
		for i, entry := range entries {
			fmt.Fprintln(&input, i)
			fmt.Fprintln(&want, entry)
		}
		if got, stderr, _ := execute(t, compile(t, p), input.String()); got != want.String() || len(p.Source) > most || !strings.Contains(p.Source, method) {
			t.Errorf("%d bytes give other entries, or are too many %s", len(p.Source), stderr)
		}
	})
}

func TestTablesThatProgramsBuildAreTheGames(t *testing.T) {
	const size = 1500
	for _, name := range []string{"0.16", "grundys-game", "0.007", "4.3045", "officers"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			languages(t, false, func(t *testing.T, l Language) {
				r := parse(t, name+" print=value")
				j := &job{Batch: r.Batch, Options: Options{Language: l}, forms: sections("forms")}
				g, _ := r.Parser.Game(t.Context(), name)
				if err := j.setGame(t.Context(), g); err != nil {
					t.Fatal(err)
				}
				d := j.newDraft(game.Claim{})
				if built, err := d.buildSplits(t.Context(), size, g.(*takebreak.Game).Code()); !built || err != nil {
					t.Fatal(built, err)
				}
				d.function("return CELLS[n]")
				p, err := d.finish(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				var input, want strings.Builder
				for n := range size {
					fmt.Fprintln(&input, n)
				}
				if _, err := r.Run(t.Context(), name, strings.NewReader(input.String()), &want); err != nil {
					t.Fatal(err)
				}
				if got, stderr, _ := execute(t, compile(t, p), input.String()); got != want.String() {
					t.Errorf("the tables differ %s\n%s", stderr, p.Source)
				}
			})
		})
		if !gametest.Long() {
			break
		}
	}
}
