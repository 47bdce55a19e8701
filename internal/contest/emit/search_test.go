package emit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// newJob returns the job of a request, as Write has it before it chooses a method.
func newJob(t *testing.T, r request, options Options) *job {
	t.Helper()
	j := &job{Batch: r.Batch, Options: options, forms: sections("forms")}
	g, err := r.Parser.Game(t.Context(), r.Game)
	if err == nil {
		err = j.setGame(t.Context(), g)
	}
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestTablesFromTheRulesAgreeWithBatch(t *testing.T) {
	for i, request := range []string{
		"operators.py sized print=value to=300",
		"cutting-poj2311.py case=w,h to=30",
		"ratio-hdu2486.py case=n to=60",
		"knights-hackerrank.py sized print=move-count to=15",
		"take:1,3,4 misere case=n to=3000",
		"nim case=a,b print=value to=200",
		"grundys-game case=n print=value to=200",
		"halves-cf603c.py k=3 sized print=value to=1000",
		"halving.py case=n to=20",
		"halving.py print=length to=80",
		"take:1,3,4 misere print=length to=80",
	} {
		if i > 0 && !gametest.Long() {
			break
		}
		t.Run(request, func(t *testing.T) {
			t.Parallel()
			r := parse(t, request)
			languages(t, false, func(t *testing.T, l Language) {
				j, of := newJob(t, r, Options{Language: l, To: r.to}), game.Outcomes
				if j.hasSums() || j.Layout.Print == layout.Value {
					of = game.Values
				}
				p, err := j.ofRule(t.Context(), of, j.info.Width())
				if err != nil {
					t.Fatal(err)
				}
				r.agrees(t, compile(t, p), p.Limit)
			})
		})
	}
}

func TestATableFromTheRulesStopsAtACircle(t *testing.T) {
	r := parse(t, "circle.star case=n to=3")
	p, err := newJob(t, r, Options{Language: Python, To: r.to}).ofRule(t.Context(), game.Outcomes, 1)
	if err != nil {
		t.Fatal(err)
	}
	if got, stderr, _ := execute(t, compile(t, p), "0 1 2"); got != "B\nA\n" || !strings.Contains(stderr, "circle") {
		t.Errorf("got %q and %q", got, stderr)
	}
}

// Each caller uses names that the function has inside it too.
func TestFunctionsCanBePasted(t *testing.T) {
	callers := map[Language]string{
		Python: "fail = checked = CELLS = None\n%s\nprint(str(%s).lower())\n",
		CPP:    "#include <iostream>\nint fail, checked, CELLS;\n%s\nint main() { std::cout << std::boolalpha << %s << '\\n'; }\n",
		Java:   "public class Main {\nstatic int fail, checked, CELLS;\n%s\npublic static void main(String[] a) { System.out.println(%s); }\n}\n",
	}
	for i, c := range []struct{ request, call, want string }{
		{"take:{s} case=m,s[m] sized print=value", "value([1, 3, 4], [5, 1000000000, 1])", "0"}, // 3 XOR 2 XOR 1
		{"take:1,3,4", "wins(700000002)", "false"},
		{"wythoff", "wins(100, 161)", "true"},
		{"staircase", "wins([9, 2, 9, 2])", "false"},
		{"nim misere sized", "wins([1, 1])", "true"},
		{"ratio:{k} case=n,k", "wins(89, 2)", "false"},
	} {
		if i > 0 && !gametest.Long() {
			break
		}
		languages(t, false, func(t *testing.T, l Language) {
			r := parse(t, c.request)
			p, err := Write(t.Context(), r.Batch, Options{Language: l, Function: true})
			if err != nil {
				t.Fatal(err)
			}
			call := strings.NewReplacer(map[Language][]string{CPP: {"[", "{", "]", "}"}, Java: {"[", "new long[] {", "]", "}"}}[l]...).Replace(c.call)
			p.Source = fmt.Sprintf(callers[l], p.Source, call)
			if got, stderr, _ := execute(t, compile(t, p), ""); got != c.want+"\n" {
				t.Errorf("%s: %s is %q, want %s %s", c.request, c.call, got, c.want, stderr)
			}
		})
	}
}
