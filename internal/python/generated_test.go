package python_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
)

// A grammar makes random programs. In a rule, $ and a letter stands for a random expansion of that letter: an int, a
// small int, a float, a bool, a str, a tuple, a list, a set (z) or a dict, any of them, a statement or a block.
// The rules before the first "" have no $, and end the recursion.
var grammar = map[byte][]string{
	'i': {
		"i", "j", "0", "1", "-1", "2", "7", "63", "64", "-100", "True", "2**31", "2**32", "2**62", "(2**63-1)", "(-2**63)", "10**25", "",
		"($i + $i)", "($i - $i)", "($i * $i % 10**30)", "($i // ($i or 3))", "($i % ($i or 3))", "($i // 7)", "($i % 8)", "($i & $i)",
		"($i | $i)", "($i ^ $i)", "($i << $n % 70)", "($i >> $n % 70)", "(-$i)", "(~$i)", "abs($i)", "min($i, $i)", "max($l, default=$i)",
		"len($s)", "len($t)", "len($z)", "len($d)", "sum($l)", "sum($i for j in $t if $b)", "($i if $b else $i)", "$b", "($i and $i)",
		"($t + (1, 2, 3))[$n % 5 - 2]", "$d.get($i, $i)", "$s.find($s)", "$s.count($s, $n)", "$l.count($i)", "($i).bit_length()",
		"pow($i, $n % 9, $i or 5)", "math.gcd($i, $i)", "math.isqrt(abs($i))", "round($i, -2)", "int($f)", "round($f)", "int(str($i + 0))",
		"(lambda j, i=i: $i)($i)", "cached($t, $s)[0]", "max($i for i in [0, *$z])", "bisect_left(sorted($l), $i)",
	},
	'n': {"0", "1", "2", "3", "-1", "-2", "5", "", "($i % 9 - 3)"},
	'f': {"0.5", "-2.5", "0.1", "1e17", "3.0", "", "($i / ($i or 3))", "($f + $i)", "($f * $f % 1e9)", "($f // ($f or 1))", "round($f, $n)", "abs($f)"},
	'b': {
		"True", "False", "i < j", "", "($i < $i)", "($i == $i)", "($i <= $i < $i)", "($f >= $i)", "($s < $s)", "($s == $s)", "($t <= $t)",
		"($l != $l)", "($z <= $z)", "($z == $z)", "($z > $z)", "($d == $d)", "($i in $z)", "($i not in $t)", "($s in $s)", "($i in $d)",
		"(not $a)", "($b and $b)", "($b or $b)", "any($b for i in $l)", "all($b for j in $z)", "($a == $a)", "($i in range($i, $i, $n or 1))",
		"($t in {$t, $t})", "$s.startswith($s, $n)", "$z.isdisjoint($l)", "(frozenset($l) in {frozenset($t): 0})",
	},
	's': {
		"s", "''", "'a'", "'ab ba'", "'+-+'", "'é●a'", "", "($s + $s)[:40]", "($s * $n)[:40]", "$s[$n:$n]", "$s[::$n or 1]", "$s[$n:]", "str($i)",
		"repr($a)[:40]", "$s.join(map(str, $t))[:40]", "$s.replace($s, $s, $n)[:40]", "$s.strip($s)", "$s.center($n + 5, '.')", "$s.upper()",
		"'|'.join($s.split($s or None, $n))", "'|'.join($s.rsplit($s or None, $n))", "''.join(sorted($s))", "cached($t, $s)[1]",
		"format($i, '$p$v')", "format($f, '$p$w')", "('%$q' % $i)", "'{}{:>4}'.format($i, $s)",
	},
	'p': {"", "5", "<7", "+", "08", "*^9", " 012_", "=+6", "#", "#010"},
	'v': {"", "d", "x", "b", "o", "X", ".2f", "e"},
	'w': {"", "f", ".0f", ".3e", "g", ".3g", ".4", ".1%", "G"},
	'q': {"d", "5d", "-5d", "05d", "+.3d", "#x", "s", "6.2s", ".3f", "g"},
	't': {
		"t", "()", "(1, 2)", "(5, 0, 5)", "", "($i,)", "($i, $i)", "($t + $t)[:9]", "($t[:$n] + ($i,) + $t[$n:])[:9]", "tuple($l)",
		"tuple(sorted($z))", "$t[$n:$n:$n or 1]", "(*$l, $i)[:9]", "tuple($i for i in $t)", "divmod($i, $i or 2)", "cached($t, $s)[2]",
	},
	'l': {
		"l[:9]", "[]", "[3, 1, 2]", "", "[$i, $i]", "($l + $l)[:9]", "($l * $n)[:9]", "$l[$n:$n]", "$l[$n::$n or 1]", "sorted($t, reverse=$b)",
		"sorted($l, key=lambda i: $i)", "[$i for i in $l if $b]", "[$i for i in $t for j in range($n)][:9]", "list(range($n, $n, $n or 2))",
		"list($d)[:9]", "list($d.values())[:9]", "list(map(lambda i, j: $i, $l, $t))", "list(islice(each($t), 3))", "list(accumulate($t))",
		"[$i for i, j in enumerate($t)]", "[$i for i, j in zip($l, each($t))]", "list(reversed($t))", "[$i for i, j in combinations($t, 2)][:9]",
	},
	// CPython's order within a set is not ours, so a set's members are plain ints, and nothing shows their order.
	'z': {
		"set(z)", "set()", "frozenset()", "frozenset(range(60))", "set(range(-20, 80, 2))", "{1, 70}", "", "{+$i, +$i}",
		"frozenset(+i for i in $t)", "{+$i for i in $l}", "($z | $z)", "($z & $z)", "($z - $z)", "($z ^ $z)", "frozenset($z)",
	},
	'd': {"dict(d)", "{}", "{1: 2, 0: 5}", "", "{$i: $i, $i: $i}", "{$i: $i for i in $l}", "($d | $d)", "dict(Counter($t))", "dict(zip($t, $l))"},
	'a': {"None", "", "$i", "$f", "$b", "$s", "$t", "$l", "$d", "sorted($z)", "($a, $a)"},
	'S': {
		"pass", "", "i = $i", "j += $i", "s += $s; s = s[-30:]", "t = $t", "i, j = $i, $i", "i, *l = (0, *$t)", "l.append($i)", "l[$n:$n] = $t",
		"l += $t", "del l[$n::$n or 1]", "l.sort()", "z.add(+$i)", "z.discard($i)", "z ^= $z", "z |= $z", "z -= $z", "z &= $z", "d[$i] = $i",
		"d.pop($i, 0)", "d.update($d)", "print($a)", "print($a)", "yield $a", "yield from $t",
		"if $b:$B", "if $b:$B\nelif $b:$B\nelse:$B", "for i in $t:$B", "for j in range($n):$B\n if $b: break\nelse:$B",
		"for i in sorted($z)[:3]:\n if $b: continue$B", "try:$B\n l[$n] //= $n\nexcept IndexError:$B\nexcept ArithmeticError as e:\n print(e)",
	},
}

const generatedFrame = `@cache
def cached(t, s): return len(t), s + "!", t[1:] + (len(s),)
def each(t): yield from t
def g():
 i, j, s, t, l, z, d = 3, -4, "xy", (2, 9), [4, 4, 1], {2, 5}, {7: 1}%s
 yield i, j, s, t, l, sorted(z), d
def f():
 for x in g(): print(x)` + callOfF

func expand(random *rand.Rand, symbol byte, depth int) string {
	if symbol == 'B' {
		return strings.ReplaceAll("\n"+expand(random, 'S', depth)+"\n"+expand(random, 'S', depth), "\n", "\n ")
	}
	rules := grammar[symbol]
	rule := rules[random.IntN(len(rules))]
	for depth <= 0 && strings.Contains(rule, "$") || rule == "" && strings.Contains(rules[len(rules)-1], "$") {
		rule = rules[random.IntN(len(rules))]
	}
	pieces := strings.Split(rule, "$")
	for i, piece := range pieces[1:] {
		pieces[i+1] = expand(random, piece[0], depth-1) + piece[1:]
	}
	return strings.Join(pieces, "")
}

func TestGeneratedProgramsMeanWhatTheyDoInCPython(t *testing.T) {
	programs := make([]string, 250)
	if gametest.Long() {
		programs = make([]string, 6000)
	}
	for i := range programs {
		random, body := rand.New(rand.NewPCG(12, uint64(i))), ""
		for range 3 {
			body += expand(random, 'B', 2+i%3)
		}
		programs[i] = prelude + fmt.Sprintf(generatedFrame, body)
	}
	compare(t, programs, false)
}

// Arguments that are wrong in two ways may give either error, so the kind of error is not compared.
const libraryFrame = `def show(v):
 if isinstance(v, (set, frozenset)): return type(v), sorted(map(repr, v))
 return v if isinstance(v, (int, float, str, dict, range, list, tuple, deque)) or v is None else list(v)
x = %s
try:
 %s
 print(show(y), show(x))
except Exception: print("fails")`

// Every function and method gets arguments of every type. It must do as CPython does, or refuse.
func TestTheLibraryOnAnyArguments(t *testing.T) {
	values := strings.Fields(`None True 0 -1 3 10**20 2.5 "" "a" "ab,a" b"a" () (1,2) [2,1] [] ["a"] {1} frozenset([1,2]) {1:2} range(3)
		iter([1,2]) Counter("aab") deque([1,2]) abs {1:2}.keys() [(1,2)]`)
	functions := strings.Fields(`abs all any bin bool bytes chr dict divmod enumerate filter float format frozenset hex int isinstance iter
		len list map max min next ord pow range repr reversed round set sorted str sum tuple zip math.gcd math.lcm math.isqrt math.comb
		math.floor math.log math.sqrt math.pow math.prod Counter deque defaultdict OrderedDict reduce accumulate chain combinations
		permutations product islice pairwise zip_longest compress starmap bisect insort heapq.heappush heapq.heappop heapq.nlargest`)
	methods := strings.Fields(`append extend insert pop remove index count sort copy clear add discard update union intersection
		difference issubset isdisjoint get setdefault popitem items split rsplit strip join find startswith replace partition zfill
		center format most_common subtract rotate appendleft bit_length decode encode`)
	operators := strings.Fields("+ - * / // % & | ^ >> < <= == != in is += -= *= |= &= ^=")
	random := rand.New(rand.NewPCG(12, 0))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	programs := make([]string, 1500)
	if gametest.Long() {
		programs = make([]string, 30000)
	}
	for i := range programs {
		args := strings.Join([]string{pick(values), pick(values), pick(values)}[:random.IntN(4)], ", ")
		op := pick(operators)
		line := [...]string{
			"y = " + pick(functions) + "(" + args + ")", "y = " + pick(functions) + "(x, " + args + ")",
			"y = x." + pick(methods) + "(" + args + ")", "y = x " + op + " " + pick(values), "y = x[" + pick(values) + "]",
		}[i%5]
		if i%5 == 3 && strings.HasSuffix(op, "=") && !strings.ContainsAny(op[:1], "<=!") {
			line = "y = x; y " + op + " " + pick(values)
		}
		programs[i] = prelude + fmt.Sprintf(libraryFrame, pick(values), line)
	}
	if refused := compare(t, programs, true); refused > len(programs)*2/3 {
		t.Errorf("%d of %d programs were refused", refused, len(programs))
	}
}
