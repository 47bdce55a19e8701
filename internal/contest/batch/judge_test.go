package batch_test

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

func run(t testing.TB, problem batch.Problem, options engine.Options, in io.Reader) (string, error) {
	var out strings.Builder
	b := batch.Batch{Problem: problem, Parser: &notation.Parser{}, Engine: engine.New(game.NewEnv(), options)}
	_, err := b.Run(t.Context(), "input", in, &out)
	return strings.Join(strings.Fields(out.String()), " "), errors.Join(err, b.Engine.Close(), b.Parser.Close())
}

func named(t testing.TB, name string) batch.Problem {
	problem, err := batch.Lookup(name, layout.Flags{})
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

func problem(t testing.TB, text string, flags layout.Flags) batch.Problem {
	p, err := batch.NewProblem(text, flags)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func randomNumber(random *rand.Rand) *big.Int {
	digits := []byte{'0'}
	for range []int{0, 1, 2, 8, 9, 16, 19, 20, 21, 64, 65, 200}[random.IntN(12)] {
		digits = append(digits, '0'+byte(random.IntN(10)))
	}
	n, _ := new(big.Int).SetString(string(digits), 10)
	if random.IntN(10) == 0 {
		n.Sub(n.Lsh(big.NewInt(1), 64), big.NewInt(random.Int64N(4)))
	}
	return n
}

func mod(n, m *big.Int) int64 { return new(big.Int).Mod(n, m).Int64() }

// The expected answers are the judges' well-known solutions.
func TestJudgesStayRightPastTheirLimits(t *testing.T) {
	fibonacci := []*big.Int{big.NewInt(0), big.NewInt(1)}
	for i := range 1000 {
		fibonacci = append(fibonacci, new(big.Int).Add(fibonacci[i], fibonacci[i+1]))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func(n *big.Int) (line string, loses bool){
		"51nod-1066": func(n *big.Int) (string, bool) {
			period := new(big.Int).Add(randomNumber(random), big.NewInt(2))
			if random.IntN(2) == 0 {
				n.Mul(n, period)
			}
			return fmt.Sprint(n, new(big.Int).Sub(period, big.NewInt(1))), new(big.Int).Mod(n, period).Sign() == 0
		},
		"51nod-1067": func(n *big.Int) (string, bool) { return n.String(), mod(n, big.NewInt(7))&^2 == 0 },
		"51nod-1068": func(n *big.Int) (string, bool) { return n.String(), mod(n, big.NewInt(3)) == 0 },
		"51nod-1070": func(*big.Int) (string, bool) {
			i, offset := 5+random.IntN(150), random.Int64N(2)
			return new(big.Int).Add(fibonacci[i], big.NewInt(offset)).String(), offset == 0
		},
	} {
		const cases = 3000
		input, want := fmt.Sprintln(cases), []string{}
		for range cases {
			line, loses := draw(randomNumber(random))
			input, want = input+line+"\n", append(want, game.LoseIf(loses).Winner())
		}
		for variant, in := range savedVariously(t, input) {
			if got, err := run(t, named(t, name), engine.Options{}, in); err != nil || got != strings.Join(want, " ") {
				t.Errorf("%s, %s: the answers differ (%v)", name, variant, err)
			}
		}
	}
}

func savedVariously(t *testing.T, text string) map[string]io.Reader {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	replaced := func(pairs ...string) io.Reader { return strings.NewReader(strings.NewReplacer(pairs...).Replace(text)) }
	return map[string]io.Reader{
		"plain":             strings.NewReader(text),
		"byte by byte":      iotest.OneByteReader(strings.NewReader(text)),
		"byte order mark":   strings.NewReader("\ufeff" + strings.TrimSpace(text)),
		"UTF-16":            strings.NewReader(utf16),
		"CR":                replaced("\n", "\r"),
		"tabs, blank lines": replaced(" ", "\t", "\n", " \n\n"),
		"commas":            replaced(" ", ", "),
		"no-break spaces":   iotest.HalfReader(replaced(" ", "\u00a0", "\n", "\u3000\n")),
		"one line":          replaced("\n", " "),
		"a number a line":   replaced(" ", "\n"),
	}
}

func TestLayouts(t *testing.T) {
	type flags = layout.Flags
	// Enough lines for the fast path to take over before the last ones.
	padding := strings.Repeat("\n", 40)
	for _, c := range []struct {
		game        string
		flags       flags
		misere      bool
		input, want string
	}{
		{"nim", flags{}, false, "1 2 3\n4\n\n5,5\n0\n10^30 10^30", "B A B B B"},
		{"nim", flags{}, true, "1\n2\n1 1\n1 1 1\n2 2\n0", "B A A B B A"},
		{"take:1,3,4", flags{}, true, "1\n2\n3\n1 1\n10^30\n1" + strings.Repeat("0", 30) + " 1", "B A B A B A"},
		{"nim", flags{Counted: true, Sized: true, Words: "yes,no"}, false, "3 2 1\n1 0 1\n7", "no no yes"},
		{"nim", flags{Print: "value"}, false, "1 2\n18446744073709551615\n18446744073709551616 1", "3 18446744073709551615 18446744073709551617"},
		{"nim", flags{Print: "move"}, false, "3 4 5\n1 1", "1 4 5 none"},
		{"nim", flags{Print: "move-count"}, false, "3 5 7\n1 1", "3 0"},
		{"wythoff", flags{Sized: true}, false, "1 1 2\n2 1,2 3,5\n1\n100,162", "B B B"},
		{"nim", flags{}, false, "100, 100\n1000,100\n1,2,300", "B A A"},
		{"wythoff", flags{}, false, "100,162\n1 2 0 1", "B A"},
		{"staircase", flags{Sized: true}, false, "3 0 2 1\n4 1 1 1 1", "A B"},
		{"fibonacci-nim", flags{}, false, "8\n8,8\n8,7\n4\n8 8", "B A B A B"},
		{"take:{L}..{r}", flags{Case: "l _ R n"}, false, "2 99 5 7\n2 99 5 9\n", "B A"},
		{"take:1..{k}", flags{Header: "k", Sized: true}, false, "3\n3 5 7 2\n1 5", "B A"},
		{"take:1..{k}", flags{Case: "n k"}, true, "4 3\n5 3", "A B"},
		{"take:1..{k}", flags{Case: "n k"}, false, "101,100", "B"},
		{"ratio:{k}", flags{Case: "n k"}, false, "64 1\n64 2\n55 2", "B A B"},
		{"take:2,3,7", flags{Case: "x y", Until: "0 0"}, false, "4 9\n6 6\n11 3\n0 2\n0 0\nrest", "B B A A"},
		{"take:1", flags{Until: "4"}, false, "1\n2\n3\n5\n6\n4\n1", "A B A A B"},
		{"nim", flags{Case: "x y", Until: "0 0"}, false, "0 1 0\n0\n1 2", "A"},
		{"nim", flags{Sized: true, Until: "-1 -1"}, false, "1 1\n0\n-1 -1", "A B"},
		{"take:{s}", flags{Case: "n m s[m]"}, false, "17 2 2 5\n30 4 1 4 6 9\n12 1 3", "A B B"},
		{"take:{s}", flags{Header: "k s[k]", Case: "n"}, false, "3 1 3 4\n7\n8\n9\n10^30\n14", "B A B A B"},
		{"take:1..{k}", flags{Case: "m h[m] k"}, false, "2 4 8 3\n1 3 3", "B A"},
		{"wythoff", flags{Case: "n p[2*n] _[n]"}, false, "1 3 5 9\n2 1 2 0 1 9 9", "B A"},
		{"nim", flags{Case: "h[3]", Words: "{case}:yes,{case}:no"}, false, "1 2 3\n1 1 1\n2 2 0\n5 0 0", "1:no 2:yes 3:no 4:yes"},
		{"take:1..{k}", flags{Case: "k K"}, false, "3 4\n4 3", "B A"},
		{"bash-v2", flags{}, false, "2\u00a0\n\u30007\u20038", "B A"},
		{"bash-v2", flags{Sized: true}, false, "2 8 8", "B"},
		{"nim", flags{Print: "value"}, false, "10^9+7\n10**18\n2*10^5\n1E+09\n1_000_000", "1000000007 1000000000000000000 200000 1000000000 1000000"},
		{"moore:{k}", flags{Sized: true, Case: "k"}, false, "3 2 1 1 1\n3 1 1 1 1", "B A"},
	} {
		got, err := run(t, problem(t, c.game, c.flags), engine.Options{Misere: c.misere}, strings.NewReader(c.input+padding))
		if err != nil || got != c.want {
			t.Errorf("%s on %q: got %q (%v), want %q", c.game, c.input, got, err, c.want)
		}
	}
}

func TestBadInputIsNamedAndSpoilsNoAnswer(t *testing.T) {
	nim := problem(t, "nim", layout.Flags{})
	sized := problem(t, "nim", layout.Flags{Sized: true})
	pairs, single := named(t, "51nod-1066"), named(t, "51nod-1067")
	for _, c := range []struct {
		problem                 batch.Problem
		input, printed, message string
	}{
		{single, "", "", "line 1: the input ends; expected the number of cases"},
		{single, "3\n7\n8\n", "B A", "line 3: the input ends after 2 of the 3 cases"},
		{single, "2\n7\n8\n9\n", "B A", "line 4: there are more cases than the 2"},
		{single, "3\r\n7\r\n\r\n-8\r\n9\r\n", "B", `line 4: "-8" is negative`},
		{single, "3\n7\n7\n8x\n", "B B", `line 4: "8x" is not a number`},
		{single, "3\n7\n7\n" + strings.Repeat("1", 99) + "x\n", "B B", "line 4: "},
		{single, "2\n7\n" + strings.Repeat("1", game.MaxDigits+1) + "\n", "B", "more than 1000000 digits"},
		{single, "2\n1,500\n", "", "thousands separator"},
		{single, "1,000\n7\n", "", "thousands separator"},
		{pairs, "3\n4 3\n4\n7 3\n", "B", "line 3: a number is missing or surplus"},
		{pairs, "3\n4 3\n4 3 9\n7 3\n", "B", "line 3: a number is missing or surplus"},
		{pairs, "2\n4 3\n4\n", "B", "line 3: the input ends; expected k"},
		{pairs, "3\n4 3\n4 3\n4 0\n", "B B", "line 4: "},
		{pairs, "1\n1,500 3\n", "", "thousands separator"},
		{named(t, "baekjoon-2600"), "0 1 2\n", "", "line 1: "},
		{nim, "1\n1,500\n", "A", `line 2: the comma in "1,500"`},
		{nim, "5,1,000\n", "", "thousands separator"},
		{sized, "3\n1 2\n", "", "part 3 of the 3 that line 1 announces"},
		{sized, "10^18\n1 2\n", "", "the input ends"},
		{problem(t, "wythoff", layout.Flags{}), "1 2 3", "", "3 is left over"},
		{problem(t, "take:1..{k}", layout.Flags{}), "", "", "{k}"},
	} {
		got, err := run(t, c.problem, engine.Options{}, strings.NewReader(c.input+strings.Repeat("\n", 40)))
		if !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), c.message) || got != c.printed {
			t.Errorf("%.40q: printed %q with the error %v; want %q and %q", c.input, got, err, c.printed, c.message)
		}
	}
}

func TestAFailedReadIsNotTheEndOfANumber(t *testing.T) {
	broken := errors.New("broken")
	got, err := run(t, problem(t, "take:1", layout.Flags{}), engine.Options{}, io.MultiReader(strings.NewReader("10\n11"), iotest.ErrReader(broken)))
	if got != "B" || !errors.Is(err, broken) {
		t.Errorf("printed %q with the error %v", got, err)
	}
}
