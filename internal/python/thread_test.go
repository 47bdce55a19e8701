package python_test

import (
	"bytes"
	"errors"
	"math/big"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/python"
)

func TestWhatIsOutsideTheSubsetIsNamed(t *testing.T) {
	for source, want := range map[string]string{
		"import os":        "line 1: the module os is not supported",
		"import threading": "call main() directly",
		"d = {1: 1}\nfor k in d: d[k + 1] = d.pop(k)":                       "loop over list(…)",
		"try: list(map(next, [iter(())]))\nexcept StopIteration: pass":      "give next() a default",
		"try: sum(next(i) for i in [iter(())])\nexcept StopIteration: pass": "give next() a default",
		"from math import erf":                      "math.erf is not supported",
		"import sys\ndef g(): return sys.modules":   "line 2: sys.modules is not supported",
		"try: open('f')\nexcept: pass":              "open is supported only for the input",
		"eval('1')":                                 "eval is not supported",
		"def g(heap): return haep":                  "did you mean heap?",
		"Counter('a')":                              "import it from collections",
		"math.isqrt(4)":                             "import it",
		"def g(): x = yield 1":                      "the value of a yield",
		"try: (1).to_bytes(1)\nexcept: pass":        "no attribute to_bytes",
		"(1, 2).append(3)":                          "list(…)",
		"print(x for x in 'a')":                     "make it a list",
		"a = (2, 1)\na == sorted(a)":                "line 2: a tuple never equals a list",
		"[1, 2] in [(1, 2)]":                        "a tuple never equals a list",
		"n = 1000\nn is 10**3":                      "write ==",
		"{len}":                                     "a set cannot hold",
		"(-8) ** (1 / 3)":                           "complex",
		"'ß'.upper()":                               "not supported",
		"input()":                                   "main()",
		"n = 0\ndef g(): n += 1\ng()":               "declares the name global",
		"x = {}\ntry: x[1]\nfinally: pass":          "line 2: KeyError: 1",
		"def g(n):\n return [1][n / 1]\nx = [g(0)]": "line 2: TypeError",
	} {
		if _, err := load(&python.Thread{}, source, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestARuleCannotChangeWhatOutlivesIt(t *testing.T) {
	const globals = prelude + `L, S, D, Q, N, I = [[1]], {1}, {1: 2}, deque([1]), 0, iter("ab")
G, LISTS = (x for x in "ab"), defaultdict(list)
def counter():
 n = 0
 def step():
  nonlocal n
  n += 1
 return step
step = counter()
def shared(seen=[]): seen.append(1)
@cache
def kept(n):
 L.append([n])
 return [n]
`
	for _, change := range []string{
		"L.append(1)", "L[0][0] = 2", "a = L; a += [1]", "a = L; a *= 2", "L[:] = []", "del L[0]", "L.sort()", "L.pop()", "heapq.heapify(L)",
		"insort(L[0], 1)", "S.add(2)", "a = S; a &= {2}", "S.pop()", "S.clear()", "D[1] = 3", "D.update(a=1)", "D.setdefault(5)", "D.popitem()",
		"Q.append(1)", "Q.rotate()", "global N; N = 1", "next(I)", "list(zip(G, 'a'))", "step()", "shared()", "kept(1).append(2)",
		"kept(2); L[-1].append(1)", "LISTS[1].append(1)",
	} {
		err := asRule(&python.Thread{}, globals+"def f():\n try: "+change+"\n except: pass", func() {})
		if err == nil || !strings.Contains(err.Error(), "frozen") && !strings.Contains(err.Error(), "use it up") {
			t.Errorf("%s: %v", change, err)
		}
		module, err := load(&python.Thread{}, globals+"def f():\n "+change, nil)
		if err == nil {
			f, _ := module.Global("f")
			err = new(python.Thread).Main(f)
		}
		if err != nil {
			t.Errorf("%s in main: %v", change, err)
		}
	}
}

func TestMainCannotChangeWhatIsPinned(t *testing.T) {
	const globals = prelude + shared + `DEFAULT, BOUND = [], {}
def counter(n):
 def step(kept=DEFAULT):
  nonlocal n
  n += 1
 return step
step = counter(0)
P = ([[1], {2}], {3: deque([[4]])}, cache(step), BOUND.get, x)
P[0].append(P)
FREE = [P]
`
	for change, pinned := range map[string]bool{
		"P[0].pop()": true, "P[0][0][0] = 1": true, "P[0][1].add(1)": true, "del P[1][3]": true, "P[1][3].clear()": true,
		"P[1][3][0].append(1)": true, "FREE[0][0].sort()": true, "FREE.append(1)": false, "list(P[0]).pop()": false,
		"step()": true, "DEFAULT.append(1)": true, "BOUND[1] = 1": true, "counter(0)()": false,
	} {
		thread := &python.Thread{}
		module, err := load(thread, globals+"def f(): "+change, nil)
		if err != nil {
			t.Fatal(err)
		}
		p, _ := module.Global("P")
		f, _ := module.Global("f")
		p.Pin()
		if err := thread.Main(f); (err != nil) != pinned || pinned && !strings.Contains(err.Error(), "frozen") {
			t.Errorf("%s: %v", change, err)
		}
	}
}

// Each call uses the slab again, so anything of an earlier call that a cache had not copied would be overwritten.
func TestACacheKeepsItsValuesFromCallToCall(t *testing.T) {
	const source = prelude + `SEEN = {}
@cache
def note(n, key, through=None):
 SEEN[n] = [key, {key: str(key)}]
 return key
@lru_cache(3)
def recent(n): return deque([{(n, n): n << 70}]), {(i, n) for i in range(99)}
def key(n): return (str(n) * 2, frozenset([(n, n), -n]), range(n), n << 70, (n, (n,)))
def f(n):
 assert all(recent(m) == (deque([{(m, m): m << 70}]), {(i, m) for i in range(99)}) for m in (n, n - 1, n - 2, n - 1))
 assert note(n, key(n)) == key(n) and list(SEEN) == list(range(n + 1))
 assert all(SEEN[m] == [key(m), {key(m): str(key(m))}] and note(m, key(m)) == key(m) for m in SEEN)
`
	thread := &python.Thread{}
	module, err := load(thread, source, nil)
	for n := int64(0); n < 30 && err == nil; n++ {
		f, _ := module.Global("f")
		mark := thread.Mark()
		_, err = thread.Call(f, python.Int(n))
		thread.Release(mark)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestAHostsErrorCannotBeCaught(t *testing.T) {
	stop := errors.New("stop")
	var got string
	host := map[string]python.Value{"ask": python.Func("ask(a, b=, /, *rest, **named)", func(_ *python.Thread, args []python.Value) (python.Value, error) {
		got = args[0].String() + args[1].Type() + args[2].String() + args[3].String()
		return python.None(), stop
	})}
	_, err := load(&python.Thread{}, "try:\n ask(1, a=[2])\nexcept BaseException: pass", host)
	if e, ok := errors.AsType[*python.Error](err); !ok || e.Line != 2 || !errors.Is(err, stop) || got != "1missing argument(){'a': [2]}" {
		t.Error(got, err)
	}
}

func TestInputFromWindowsReadsLikeAnyOther(t *testing.T) {
	var output strings.Builder
	thread := &python.Thread{Stdin: iotest.OneByteReader(strings.NewReader("\uFEFFab\r\ncd\ref\r\ngh")), Stdout: &output}
	_, err := load(thread, "import sys\nprint([input(), sys.stdin.readline(), sys.stdin.buffer.read()])", nil)
	if want := `['ab', 'cd\n', b'ef\ngh']` + "\n"; err != nil || output.String() != want {
		t.Error(output.String(), err)
	}
}

// Package shape sorts and encodes by itself, so the two must agree.
func TestACodeIsThatOfTheShape(t *testing.T) {
	number := func(text string) (*big.Int, error) {
		n, _ := new(big.Int).SetString(text, 10)
		return n, nil
	}
	for _, literal := range []string{
		"(5)", "(-5)", "(100000000000000000000)", "'é+'", "(None, True, [1, 200], ())", "{3, 1, 63}", "{64, 1}", "{True, 2}", "frozenset()",
		"{(1, 2), (0, 7), (1,), 'b', 'ab', None, -1}", "{frozenset({1, 2}), frozenset({3}), frozenset({70})}", "{(0, 0), (7, 7), (2, 5)}",
	} {
		thread := &python.Thread{}
		module, err := load(thread, "x = "+literal, nil)
		value, fault := shape.Read(literal, number)
		if err != nil || fault != nil {
			t.Fatal(literal, err, fault)
		}
		x, _ := module.Global("x")
		code, _ := thread.AppendCode(nil, x, false)
		decoded, rest, _ := thread.Decode(code)
		again, _ := thread.AppendCode(nil, decoded, false)
		if want := shape.Append(nil, value); !bytes.Equal(code, want) || !bytes.Equal(again, want) || len(rest) > 0 {
			t.Errorf("%s has the code %x and then %x, want %x", literal, code, again, want)
		}
	}
}
