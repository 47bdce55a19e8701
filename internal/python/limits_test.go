package python_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/python"
)

var (
	errSteps  = errors.New("out of steps")
	errMemory = errors.New("out of memory")
)

// bounded returns a thread with these limits, and the most that it has had reserved.
func bounded(steps, bytes int64) (*python.Thread, *int64) {
	thread, peak := &python.Thread{}, new(int64)
	thread.Check = func() error {
		if thread.Steps() > steps {
			return errSteps
		}
		return nil
	}
	thread.Reserve = func(total int64) error {
		if total > bytes {
			return errMemory
		}
		*peak = max(*peak, total)
		return nil
	}
	return thread, peak
}

// nested makes x a value that is 10^5 levels deep, and y another.
func nested(step string) string {
	return "x = y = ()\nfor _ in range(10**5): x = " + step + "; y = " + strings.ReplaceAll(step, "x", "y") + "\n"
}

// shared makes x and y small values that are huge trees.
const shared = "x = y = ()\nfor _ in range(99): x, y = (x, x), (y, y)\n"

func TestRunawaysEnd(t *testing.T) {
	endless := []string{
		"while True: pass", "for _ in range(10**30): pass", "sum(range(10**18))", "max(count())", "-1 in count()", "all(repeat(1))",
		"next(filter(None, repeat(0)))", "next(x for x in count() if x < 0)", "deque(count(), 1)", "set(repeat(1))", "Counter(cycle('ab'))",
		"next(islice(count(), 10**18, None))", "any(chain.from_iterable(repeat(())))", "list(groupby(repeat(1)))", "any(iter(int, 1))",
		"def g(n): return n and g(n - 1) + g(n - 1)\ng(99)", "while True:\n try: 1 // 0\n except: pass",
		"try:\n while True: pass\nexcept BaseException: pass", "try:\n while True: pass\nfinally: return",
		shared + "x == y", shared + "x < y", shared + "{x}", shared + "{x: 1}", shared + "repr(x)", shared + "isinstance(1, x)",
		"a = [0] * 10**5\nwhile True: a.count(1)", "s = 'a' * 10**6\nwhile True: 'b' in s", "n = 7**10**5\nwhile True: n * n",
		"pow(3, 7**2000, 11**2000)", "sum(1 for _ in permutations(range(99)))",
	}
	greedy := []string{
		"[0] * 10**8", "'a' * 10**8", "(0,) * 10**8", "list(range(10**8))", "format(1, '100000000')", "'%.99999999f' % 1", "'a'.center(10**8)",
		"s = 'a' * 10**5\ns.replace('a', s)", "s = 'a' * 10**4\ns.join(s)", "s = 'a'\nwhile True: s += s", "a = [0]\nwhile True: a += a",
		"list(product('ab', repeat=10**8))", "list('a' * 10**6 for _ in count())", "list(map(lambda _: [0] * 999, count()))",
		"def g(): return [0] * 10**5 + g()\ng()", "def g(): g()\ng()", "def g(): yield from g()\nlist(g())", "g = cache(lambda n: g(n + 1))\ng(0)",
		"def g(x): sorted([1], key=g)\ng(0)", "a = []\na.append(a)\nb = []\nb.append(b)\na == b", "a = [1 << 10**6 + i for i in range(10**5)]",
	}
	tooLarge := []string{
		"10**10**10", "1 << 10**12", "[0] * 10**12", "'ab' * 10**8", "list(range(10**18))", "math.factorial(10**9)", "math.comb(10**30, 10**20)",
		"n = 2\nwhile True: n *= n", "int('9' * 2 * 10**6)", "round(1, -10**9)", "pow(3, 1 << 10**6, (1 << 10**6) + 1)", "tee([], 10**12)",
	}
	if gametest.Long() {
		greedy = append(greedy,
			"a = []\nwhile True: a.append((len(a), 0))", "set(count())", "dict.fromkeys(count())", "deque(count())", "x = ()\nwhile True: x = (x,)",
			"f = int\nwhile True: f = partial(f)", "a = [(x for x in ()) for _ in count()]", "a = [{} for _ in count()]", "list(permutations(range(99)))",
			"a = []\nwhile True: a.append(str(len(a))); [0] * 999", nested("(x,)")+"x == y", nested("(x,)")+"{x}", nested("(x,)")+"str(x)",
			nested("map(abs, x)")+"next(x)", nested("(i for i in x)")+"next(x)", nested("frozenset([1, len(x)]), x")+"x < y")
	}
	for _, kind := range []struct {
		programs []string
		steps    int64
		want     error
	}{{endless, 1e7, errSteps}, {greedy, 1e11, errMemory}, {tooLarge, 1e11, python.ErrLimit}} {
		for _, program := range kind.programs {
			thread, _ := bounded(kind.steps, 16<<20)
			module, err := load(thread, strings.TrimSuffix(inFunction(program), callOfF), nil)
			if err != nil {
				t.Fatal(program, err)
			}
			f, _ := module.Global("f")
			mark := thread.Mark()
			_, err = thread.Call(f)
			thread.Release(mark)
			if e, ok := errors.AsType[*python.Error](err); !errors.Is(err, kind.want) || !ok || e.Line < 3 {
				t.Errorf("%s\nended with %v, want %v", program, err, kind.want)
			}
		}
	}
}

// The estimate of the stack must hold for the deepest frames, or Go would end the process.
func TestRecursionStopsWithinItsEstimateOfTheStack(t *testing.T) {
	for _, body := range []string{
		"return g(n + 1)", "return [g(n) for a in 'a' for b in 'b' for c in 'c']", "return max(map(g, [n]))", "sorted([n], key=g)",
		"try:\n  try: g(n)\n  finally: pass\n except KeyError as e: pass", "return f'{g(n)}'", "return any(x for x in (g(n) for _ in 'a'))",
		"return partial(g)(n=n)", "return 'a'.join(str(g(*[n])))", "for x in 'a':\n  while n:\n   if n: a = {1: (n, [0][g(n):])}",
		"return " + strings.Repeat("abs(", 200) + "g(n)" + strings.Repeat(")", 200),
		"return " + strings.Repeat("'a'.count(", 200) + "g(n)" + strings.Repeat(")", 200),
	} {
		const limit = 16 << 20
		var before, deepest runtime.MemStats
		done := make(chan error)
		go func() { // which starts with an empty stack
			thread := &python.Thread{Reserve: func(bytes int64) error {
				if bytes <= limit {
					return nil
				}
				runtime.ReadMemStats(&deepest)
				return errMemory
			}}
			runtime.ReadMemStats(&before)
			_, err := load(thread, prelude+"def g(n):\n "+body+"\ng(1)", nil)
			done <- err
		}()
		most := uint64(limit)
		if gametest.Racing() {
			most *= 2
		}
		if err := <-done; !errors.Is(err, errMemory) || deepest.StackInuse-before.StackInuse > most {
			t.Errorf("%.60s: %v, with a stack of %d bytes", body, err, deepest.StackInuse-before.StackInuse)
		}
	}
}

func TestRecursionGoesDeepButNotForEver(t *testing.T) {
	const source = "def depth(n):\n if n == 0: return 0\n return 1 + depth(n - 1)\n"
	if _, err := load(&python.Thread{}, source+"assert depth(200_000) == 200_000", nil); err != nil {
		t.Error(err)
	}
	if _, err := load(&python.Thread{}, source+"depth(-1)", nil); !errors.Is(err, python.ErrLimit) {
		t.Error(err)
	}
}

func TestOnlyLiveMemoryCounts(t *testing.T) {
	thread, peak := bounded(1e11, 100<<20)
	const garbage = "for i in range(300): a = 'a' * 10**6\n"
	if _, err := load(thread, garbage, nil); err != nil || *peak > 0 {
		t.Errorf("300 MB of garbage reserved %d bytes: %v", *peak, err)
	}
	module, err := load(thread, "kept = ['a' * 5000 for _ in range(10**4)]\n"+garbage, nil)
	if err != nil || *peak < 50e6 || *peak > 90e6 {
		t.Errorf("50 MB of strings reserved %d bytes: %v", *peak, err)
	}
	runtime.KeepAlive(module)
}
