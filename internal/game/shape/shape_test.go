package shape

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func decimal(text string) (*big.Int, error) {
	if n, ok := new(big.Int).SetString(text, 10); ok {
		return n, nil
	}
	return nil, errors.New("no number")
}

func random(r *rand.Rand, depth int) Value {
	switch kind := r.IntN(5 + 3*min(depth, 1)); kind {
	case 0:
		return []Value{{}, Bool(true), Bool(false)}[r.IntN(3)]
	case 1, 2:
		return Int(r.Int64N(1<<r.IntN(10)) - int64(r.IntN(2)))
	case 3:
		return Big(new(big.Int).Lsh(big.NewInt(r.Int64N(7)-3), r.UintN(130)))
	case 4:
		return Text(strings.Repeat([]string{"a", "+", "-", "7", "'", `\`, " ", "é", "\x00", "\x1b[", "None", `"`}[r.IntN(12)], r.IntN(1<<r.IntN(7))))
	default:
		members := make([]Value, r.IntN(1<<r.IntN(6)))
		for i := range members {
			members[i] = random(r, r.IntN(depth))
		}
		if kind == 5 {
			return SetOf(members...)
		}
		return TupleOf(members...)
	}
}

func TestEveryFormOfAValueReadsBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		v := random(r, 3)
		if back := Of(v.Part()); back.Literal() != v.Literal() {
			t.Fatalf("%s comes out of its part as %s", v, back)
		}
		key := AppendKey(nil, Append(Begin(nil), v))
		if back, _ := Decode(PacketOf(nil, key)[1:]); !IsKey(key) || back.Literal() != v.Literal() {
			t.Fatalf("%s comes out of its key as %s", v, back)
		}
		if back, err := Read(v.String(), decimal); v.Kind != Number && (err != nil || back.Literal() != v.Literal()) {
			t.Fatalf("%s is read as %s (%v)", v, back, err)
		}
		if words := Fields(v.String() + " " + v.String()); len(words) != 2 {
			t.Fatalf("%s is not one word", v)
		}
	}
}

func TestLiteralsAreReadAsPythonReadsThem(t *testing.T) {
	for text, want := range map[string]string{
		"[1, 2, [3]]": "(1,2,(3,))", "(5)": "5", "( 5, )": "(5,)", "{3, 1, 3, True}": "{1,3}", `"a'b\n"`: `'a\'b\x0a'`,
		"frozenset([2, 1])": "{1,2}", "(set(), None, -4)": "({},None,-4)", "'ab', 3": "('ab',3)", "++-+": "'++-+'",
		"{'b', (0,), 2, None}": "{2,None,'b',(0,)}",
	} {
		if v, err := Read(text, decimal); err != nil || v.Literal() != want {
			t.Errorf("%s is read as %s (%v), and is %s", text, v.Literal(), err, want)
		}
	}
	for _, text := range []string{"(1 2)", "(1,", "[1)", "{1: 2}", "'a", "(1.5, 2)", "(a, b)", "(1)x", "(,)", strings.Repeat("(", 1e6)} {
		if v, err := Read(text, decimal); err == nil {
			t.Errorf("%.20s is read as %s", text, v)
		}
	}
}

func TestOnlyNumbersMakeAPartNegative(t *testing.T) {
	for text, want := range map[string]bool{"(-1)": true, "(3, -1)": true, "(None, True, -1)": true, "(3, 0)": false, "('a', -1)": false, "{-1}": false, "((-1, 0), 2)": false} {
		if v, _ := Read(text, decimal); v.Negative() != want {
			t.Errorf("%s: negative is %v", text, !want)
		}
	}
}

func TestALiteralKeepsItsSpaces(t *testing.T) {
	if got := Fields(` a(b  =[1, 2] ') (' 3 `); !slices.Equal(got, []string{"a(b", "=[1, 2]", "') ('", "3"}) {
		t.Errorf("got %q", got)
	}
}
