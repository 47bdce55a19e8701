package emit

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/contest/stress"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/notation"
)

// A request is "GAME FLAG…", with flags as in "counted case=n,k to=100". The flag max
// bounds the numbers that a test draws, and set gives a param.
type request struct {
	batch.Batch
	to, max *big.Int
}

func parse(t *testing.T, text string) request {
	t.Helper()
	fields := strings.Fields(text)
	r := request{max: nat.Pow10(18)}
	r.Game, r.Parser, r.Timeout = fields[0], &notation.Parser{Params: map[string]string{}}, time.Minute
	var flags layout.Flags
	if _, ok := notation.ProblemNamed(r.Game); ok {
		r.max = nil
	} else if _, err := os.Stat("testdata/" + r.Game); err == nil {
		r.Game = "testdata/" + r.Game
	} else if notation.IsRuleFile(r.Game) {
		r.Game = filepath.Join(gametest.Root(t), "examples", r.Game)
	}
	var options engine.Options
	for _, flag := range fields[1:] {
		name, value, _ := strings.Cut(flag, "=")
		number, _ := game.ParseNumber(value)
		switch name {
		case "counted", "sized":
			flags.Counted, flags.Sized = flags.Counted || name == "counted", flags.Sized || name == "sized"
		case "misere", "conjecture":
			options.Misere, options.Conjecture = options.Misere || name == "misere", options.Conjecture || name == "conjecture"
		case "header":
			flags.Header = value
		case "case":
			flags.Case = value
		case "until":
			flags.Until = value
		case "words":
			flags.Words = value
		case "print":
			flags.Print = value
		case "to":
			r.to, r.max = number, number
		case "max":
			r.max = number
		default:
			r.Parser.Params[name] = value
		}
	}
	var err error
	if r.Problem, err = batch.NewProblem(r.Game, flags); err != nil {
		t.Fatal(err)
	}
	r.Engine = engine.New(game.NewEnv(), options)
	t.Cleanup(func() {
		if err := errors.Join(r.Engine.Close(), r.Parser.Close()); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r request) write(t *testing.T, l Language) *Program {
	t.Helper()
	p, err := Write(t.Context(), r.Batch, Options{Language: l, To: r.to})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// compile returns the command that runs a program, which must give no warning.
func compile(t *testing.T, p *Program) []string {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "Main."+string(p.Language))
	if err := os.WriteFile(path, []byte(p.Source), 0o600); err != nil {
		t.Fatal(err)
	}
	var build, run []string
	switch p.Language {
	case Python:
		return []string{gametest.Program(t, "python3"), "-I", "-S", "-W", "error", path}
	case CPP:
		run = []string{filepath.Join(dir, "main")}
		build = []string{gametest.Program(t, "g++"), "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-ftrapv", "-D_GLIBCXX_ASSERTIONS", "-o", run[0], path}
	case Java:
		run = []string{gametest.Program(t, "java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", dir, "Main"}
		build = []string{gametest.Program(t, "javac"), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "ASCII", "-Xlint:all", path}
	}
	if output, err := exec.CommandContext(t.Context(), build[0], build[1:]...).CombinedOutput(); err != nil || len(output) > 0 {
		t.Fatalf("%s: %v\n%s\n%s", build[0], err, output, p.Source)
	}
	return run
}

func execute(t *testing.T, command []string, input string) (stdout, stderr string, ok bool) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	err := cmd.Run()
	return out.String(), errs.String(), err == nil
}

// languages runs a test in Python, and in the compiled languages too if it is one of
// the few that always are, or the long tests are asked for.
func languages(t *testing.T, always bool, test func(*testing.T, Language)) {
	t.Helper()
	for _, l := range []Language{Python, CPP, Java} {
		if l == Python || always || gametest.Long() {
			t.Run(string(l), func(t *testing.T) { test(t, l) })
		}
	}
}

// agrees checks a program against batch, on the inputs that stress writes.
func (r request) agrees(t *testing.T, command []string, limit *string) {
	t.Helper()
	test := stress.Test{Batch: r.Batch, Limits: stress.LimitsOf(r.Problem), Seed: 1, Count: 400, Dir: t.TempDir(), TimeLimit: time.Minute}
	if r.Cases == 0 {
		test.Cases = 200
	} else {
		test.Count = 20
	}
	if r.max != nil {
		test.Heaps.Max = r.max
	}
	if limit != nil {
		stated, _ := new(big.Int).SetString(*limit, 10)
		test.Heaps.Max = slices.MinFunc([]*big.Int{test.Heaps.Max, stated}, (*big.Int).Cmp)
	}
	if _, err := test.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	inputs, _ := filepath.Glob(filepath.Join(test.Dir, "*.in"))
	for _, path := range inputs {
		input, _ := os.ReadFile(path)
		var want strings.Builder
		if _, err := r.Run(t.Context(), path, bytes.NewReader(input), &want); err != nil {
			t.Fatal(err)
		}
		got, stderr, ok := execute(t, command, string(input))
		gots, wants := strings.Split(got, "\n"), strings.Split(want.String(), "\n")
		for i := range wants {
			if i >= len(gots) || gots[i] != wants[i] || !ok && stderr == "" {
				t.Fatalf("case %d of\n%.600s\ngot %.60q, want %.60q %s", i+1, input, gots[min(i, len(gots)-1)], wants[i], stderr)
			}
		}
	}
}

func TestProgramsAgreeWithBatch(t *testing.T) {
	// The first few are the default tests, and the very first is compiled too.
	const usual = 8
	for i, c := range []struct{ request, mentions string }{
		{"laskers-nim counted sized print=value max=10^60", "SALTUS"},
		{"baekjoon-2600", "repeats("},
		{"wythoff-51nod-1185.py case=a,b max=10^60", "spell("},
		{"take:squares to=3000 case=x,y", "build("},
		{"nim misere sized", "large"},
		{"one-two-k-cf1194d.py case=n,k to=200 print=value", "use_params("},
		{"growing-takes.py case=a,b,n to=60", "use_params("},
		{"listed-takes.py case=n,m,s[m] max=10^30", "repeats("},

		{"fibonacci-takes.py sized to=3000", "MOVES"},
		{"halves-cf603c.py header=k sized to=300", "use_params("},
		{"one-two-k-cf1194d.py case=n,k to=50 print=move-count", "use_params("},
		{"one-two-k-cf1194d.py case=n,k to=50 print=length", "use_params("},
		{"listed-takes.py header=m,s[m] sized misere", "large"},
		{"divisors-cf1537d.py conjecture case=n max=10^12", "conjectured"},
		{"take:{s} case=n,m,s[m] until=-1 words=#{case}:{case}A,#{case}:B max=10^30", "is_next("},
		{"take:1,{s} header=k,s[k] case=m,h[m] until=0 print=value max=10^30", "is_next("},
		{"euclid case=n,k[n-1],j[n-1] print=value", "n - 1"},
		{"euclid case=n,p[2*(n-1)] print=value", "n - 1"},
		{"wythoff case=p[2] until=0,0", "is_next("},
		{"kayles header=h,a[h] case=n,m,b[n],_[m],c[2*m] print=value", "digits_of("},
		{"euclid case=n,p[2*n] print=value", "quotients"},
		{"moore:2 case=n,a[n],b[n]", "columns("},
		{"nim sized print=move", "values_between("},
		{"nim sized misere print=move-count", "values_between("},
		{"take:3..10^9 sized print=move", "values_between("},
		{"take:{l}..{r} case=l,r sized print=move-count max=300", "values_between("},
		{"take:{s} case=m,s[m],x,y print=move-count", "is_enough("},
		{"take:1,3,4 misere sized print=move-count", "tries"},
		{"take:powers-of-2 case=n print=move", "powers_of("},
		{"take:squares case=a,b to=2000 print=move", "TAKES"},
		{"kayles sized print=move-count max=300", "tries"},
		{"grundys-game case=n to=500 print=move-count", "tries"},
		{"wythoff case=a,b print=move-count", "golden_moves("},
		{"cutting-poj2311.py case=w,h to=40 print=move-count", "tries"},
		{"race.py print=length to=80", "lengths"},
		{"kayles case=a,b print=length to=9", "lengths"},
		{"circle.star case=n print=length to=3", "lengths"},
		{"51nod-1066", "residue("},
		{"51nod-1067", "residue("},
		{"51nod-1068", "residue("},
		{"51nod-1070", "next_term("},
		{"kayles counted sized max=10^40", "fold("},
		{"take:2,4,7 header=_,h case=n,_ print=value", "fold("},
		{"take:1,3,4 misere case=n", "CELLS"},
		{"take:1,3,4 misere counted", "large"},
		{"take:3..10^18 print=value max=10^45", "residue("},
		{"take:5..999999990 print=value max=10^45", "residue("},
		{"take:7..10^15 misere case=n max=10^30", "residue("},
		{"take:10^20..10^30 sized print=value max=10^70", "LOW"},
		{"take:{l}..{r} counted case=l,r sized print=value", "residue("},
		{"take:1,{a}..{b},{class} case=n,a,b,class misere max=10^30", "repeats("},
		{"nim sized print=value to=10^9", "checked("},
		{"all-but:2,3,7 print=value max=10^30", "SALTUS"},
		{"0.127 case=n max=10^30", "unpack("},
		{"treblecross to=2000 sized", "unpack("},
		{"ratio:7 counted", "next_term("},
		{"ratio:{k} case=n,k", "prepare("},
		{"wythoff counted", "below_golden("},
		{"wythoff sized to=40", "unpack("},
		{"euclid case=a,b", "below_golden("},
		{"euclid sized print=value", "quotients"},
		{"moore:2 sized", "columns("},
		{"moore:{k} case=k sized", "columns("},
		{"staircase counted sized print=value", "stairs"},
		{"mock-turtles sized print=value", "digit_sum("},
		{"ruler case=a,b,c print=value", "n & (0 - n)"},
		{"ratio-hdu2486.py case=n max=10^40", "next_term("},
		{"wythoff-51nod-1185.py case=a,b to=10^18", "spell("},
		{"halves-cf603c.py k=3 sized print=value max=10^40", "word_value("},
		{"misere-134-boj9658.py counted case=n", "CELLS"},
		{"three-heaps.star case=a,b,c max=10^30", "CHUNK"},
		{"fenced.star case=a,b max=10^30", "covered("},
		{"grundys-game counted case=n to=10^5", "unpack("},
		{"take:squares case=n to=10^4", "build("},
		{"wythoff misere case=a,b,c,d to=5", "CELLS"},
		{"fibonacci-nim sized to=300", "CELLS"},
		{"ring-cf786a.py s0=[1,4] s1=[3,4] n=8 case=cell,player to=1", "CELLS"},
		{"knights-hackerrank.py sized to=15", "covered("},
		{"cutting-poj2311.py case=w,h to=60", "unpack("},
		{"divide-fdivgame.py print=value", "word_value("},
		{"euclid-hdu1525.py conjecture case=a,b", ""},
		{"stairs-cses1099.py conjecture sized", "every_second("},
	} {
		if i >= usual && !gametest.Long() {
			break
		}
		t.Run(c.request, func(t *testing.T) {
			t.Parallel()
			r := parse(t, c.request)
			languages(t, i == 0, func(t *testing.T, l Language) {
				p := r.write(t, l)
				if !strings.Contains(p.Source, c.mentions) {
					t.Errorf("the program does not use %s\n%.3000s", c.mentions, p.Source)
				}
				r.agrees(t, compile(t, p), p.Limit)
			})
		})
	}
}

func TestJudgesSamplesPass(t *testing.T) {
	for _, problem := range notation.Problems() {
		sample := gametest.Reference(t, "samples/"+problem.Name)
		input, _ := os.ReadFile(sample + ".in")
		want, _ := os.ReadFile(sample + ".ans")
		t.Run(problem.Name, func(t *testing.T) {
			languages(t, false, func(t *testing.T, l Language) {
				if got, stderr, ok := execute(t, compile(t, parse(t, problem.Name).write(t, l)), string(input)); got != string(want) || !ok {
					t.Errorf("got %q, want %q %s", got, want, stderr)
				}
			})
		})
	}
}

func TestInputIsReadAsPeopleSaveItOrRefused(t *testing.T) {
	type run struct{ input, output, complaint string }
	for request, runs := range map[string][]run{
		"take:1,3,4": {
			{"\ufeff7\r\n\r\n4\t1 \r\n 4, 4\r3,3\n007", "B\nA\nB\nB\nB\n", ""},
			{"", "", ""},
			{"7" + strings.Repeat("0", 50_000), "B\n", ""},
			{"7\n1,000\n", "B\n", "commas"},
			{"7\n1\u202f000\n", "B\n", "thousands"},
			{"7\n-7\n", "B\n", "decimal"},
			{"2^3\n", "", "decimal"},
		},
		"fibonacci-nim counted": {
			{"2\n89\n90", "B\nA\n", ""},
			{"2\n89\n", "B\n", "missing"},
			{"1\n5 5\n", "", "more than one part"},
			{"1\n5,3\n", "", "commas"},
		},
		"take:1,3,4 counted case=n":      {{"2\n1,000\n7\n", "", "commas"}, {"2\u00a07\u3000\u20038\u202f\n", "B\nA\n", ""}, {"1\n7é", "", "decimal"}},
		"nim until=0,0":                  {{"0\n0\n0 1\n00 0\nrest", "B\nB\nA\n", ""}, {"1", "A\n", ""}},
		"nim case=a,b until=0,0":         {{"0 1 0\n0\n1 1", "A\n", ""}, {"1 1\n0", "B\n", "missing"}, {strings.Repeat("0\n10\n", 50_000) + "0\n0\n1", strings.Repeat("A\n", 50_000), ""}},
		"nim sized until=-1,-1":          {{"1 1\n-1 -1", "A\n", ""}, {"1 1\n-2", "A\n", "decimal"}},
		"wythoff":                        {{"3,5\n3\n5\n", "B\n", "missing"}},
		"take:squares to=100 case=n":     {{"100 101", "A\n", "above 100"}},
		"ruler":                          {{"1 3\n0", "B\n", "from 1"}},
		"take:{a},{b} case=a,b,n":        {{"1 1000000000000 5 1 0 5", "A\n", "takes 0"}},
		"knights-hackerrank.py to=15":    {{"1 1\n0 3", "B\n", "no such position"}},
		"nim misere sized":               {{"0 1 1 2 1 1", "A\nB\nA\n", ""}},
		"take:{a}..{b} case=a,b,n":       {{"1000000000000000000 1000000000000000000 3" + strings.Repeat("0", 18) + " 5 2 9", "A\n", "backwards"}},
		"circle.star to=3":               {{"0\n1\n2\n3\n", "B\nA\ndraw\ndraw\n", ""}},
		"staircase case=a sized counted": {{"2 0 5 1 5 2", "B\nA\n", ""}},
	} {
		t.Run(request, func(t *testing.T) {
			t.Parallel()
			r := parse(t, request)
			languages(t, false, func(t *testing.T, l Language) {
				command := compile(t, r.write(t, l))
				for _, run := range runs {
					got, stderr, ok := execute(t, command, run.input)
					if got != run.output || ok != (run.complaint == "") || !strings.Contains(stderr, run.complaint) {
						t.Errorf("on %.40q got %q and %q, want %q and %q", run.input, got, stderr, run.output, run.complaint)
					}
				}
			})
		})
	}
}

func TestWordsStopPastTheStatedLimit(t *testing.T) {
	languages(t, false, func(t *testing.T, l Language) {
		p := parse(t, "ruler print=value").write(t, l)
		got, stderr, ok := execute(t, compile(t, p), "1000000000000000000\n18446744073709551617\n")
		if l == Python && (got != "262144\n1\n" || p.Limit != nil) {
			t.Errorf("Python has no limit, but got %q %s", got, stderr)
		}
		if l != Python && (ok || got != "262144\n" || !strings.Contains(p.Source, "at most 10^18")) {
			t.Errorf("got %q %s", got, stderr)
		}
	})
}

func TestUsersTextStaysText(t *testing.T) {
	words := []string{`"\ \u000a ??/ %s {x} # "@1" */ value(: int` + "\n\t\r'", "先手 é " + strings.Repeat(`long"\`, 40)}
	name := "coding: rot13 \\u000a ??/\nexit(1) 돌 石子 \u202e é \\.star"
	languages(t, false, func(t *testing.T, l Language) {
		r := parse(t, "nim case=int,é")
		r.Game, r.Layout.Words = name, words
		r.Parser.Read = func(string) ([]byte, error) { return []byte("def moves(n):\n    return [n - 1]\n"), nil }
		if got, stderr, _ := execute(t, compile(t, r.write(t, l)), "1 2 2 2"); got != words[0]+"\n"+words[1]+"\n" {
			t.Errorf("got %q %s", got, stderr)
		}
		want := map[bool]string{false: "돌 石子", true: `\ub3cc \u77f3\u5b50`}[l == Java]
		if source := r.write(t, l).Source; !strings.Contains(source, want) {
			t.Errorf("the comment lacks %s:\n%s", want, source)
		}
	})
}

func TestWhatWouldBeWrongOrTooLargeIsRefused(t *testing.T) {
	for _, c := range []struct {
		request string
		kind    error
		says    string
	}{
		{"take:squares sized", game.UpperBound, "no proved pattern"},
		{"moore:2 print=value", game.ErrOutOfReach, "needs values"},
		{"grundys-game misere sized", game.ErrOutOfReach, "do not decide"},
		{"0.3122 misere sized", game.ErrOutOfReach, "verified only up to heap 6"},
		{"wythoff misere sized to=5", game.ErrOutOfReach, "a name for each heap"},
		{"circle.star sized to=3", game.ErrOutOfReach, "circle"},
		{"one-two-k-cf1194d.py case=n,k", game.UpperBound, "a table or a conjecture"},
		{"changed-param.py case=n,k to=50", game.ErrOutOfReach, "changed-param.py:3 has a use of a param"},
		{"scaled-takes.py case=n,m,s[m] to=50", game.ErrOutOfReach, "only as the takes"},
		{"ratio:{k} case=k sized", game.ErrOutOfReach, "needs values"},
		{"take:{k},primes case=n,k", game.ErrOutOfReach, "only the moves"},
		{"take:primes case=n print=value to=10^6", game.ErrOutOfReach, "64 KiB"},
		{"moore:2 case=a,b print=value to=10^9", game.SmallerRange, "a table up to"},
		{"nim misere print=value", game.ErrBadInput, "no Grundy value"},
		{"fibonacci-nim print=move", game.ErrOutOfReach, "batch prints"},
		{"wythoff case=a,b,c", game.ErrBadInput, "2 numbers"},
		{"take:{k} case=k", game.ErrBadInput, "no position"},
		{"fibonacci-nim sized", game.ErrOutOfReach, "needs values"}, // the prover tries first, so this is a long test
	} {
		if c.request == "fibonacci-nim sized" && !gametest.Long() {
			continue
		}
		r := parse(t, c.request)
		if _, err := Write(t.Context(), r.Batch, Options{Language: CPP, To: r.to}); !errors.Is(err, c.kind) || !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%s: got %v, want %v that says %q", c.request, err, c.kind, c.says)
		}
	}
}
