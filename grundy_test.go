package grundy_test

import (
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/grundy/grundy"
)

func parse(t *testing.T, text string) *grundy.Game {
	t.Helper()
	g, err := grundy.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestOneSolverServesManyGoroutines(t *testing.T) {
	rules, err := grundy.ParseRules(t.Context(), "halve", []byte("def moves(n): return [m for m in range((n + 1) // 2, n)]"), nil)
	if err != nil {
		t.Fatal(err)
	}
	// Taking at most half loses at one less than a power of two.
	loses := map[*grundy.Game]func(int64) bool{
		parse(t, "take:1,3,4"): func(n int64) bool { return n%7 == 0 || n%7 == 2 },
		rules:                  func(n int64) bool { return n&(n+1) == 0 },
	}
	var solver grundy.Solver
	var group sync.WaitGroup
	for range 8 {
		for g, loses := range loses {
			group.Go(func() {
				for n := range int64(70) {
					if a, err := solver.Solve(t.Context(), g.Part(big.NewInt(n))); err != nil || (a.Winner == grundy.B) != loses(n) {
						t.Errorf("%s at %d: %v, %v", g, n, a, err)
					}
				}
			})
		}
	}
	group.Wait()
}

func TestAWinningMoveCanBePlayedOn(t *testing.T) {
	var solver grundy.Solver
	a, err := solver.Solve(t.Context(), parse(t, "fibonacci-nim").Part(big.NewInt(85)))
	if err != nil || a.Move.To[0].String() != "84,2" {
		t.Fatal(a, err)
	}
	if a, err = solver.Solve(t.Context(), a.Move.To...); err != nil || a.Winner != grundy.B || a.Move != nil {
		t.Fatal(a, err)
	}
}

func TestPartsOfAnyShapeCanBePlayedToTheEnd(t *testing.T) {
	for rules, first := range map[string]grundy.Part{
		"def moves(a): return [(x,) + a[1:] for x in range(1, a[0])] + [a[1:]] if a else []":                     {Numbers: []*big.Int{big.NewInt(3), big.NewInt(5), big.NewInt(2)}},
		"def moves(*a): return [a[1:], a[2:]] if a else []":                                                      {Text: "[1, 2, 3, 4]"},
		"def moves(s): return [parts(s[:i], s[i + 2:]) for i in range(len(s) - 1) if s[i] != s[i + 1]]":          {Text: "'010101'"},
		"def moves(s: str): return [s[1:], s[2:]] if s else []":                                                  {Text: "'+ 007+a'"},
		"def moves(s): return [s - {x} for x in s]":                                                              {Text: "{(0, 0), 'a', None}"},
		"def start(s): return s, None\ndef moves(s, last): return [(s[1:], c) for c in s[:1] if c != last]":      {Text: "abcc"},
		"def start(a): return a[1:]\ndef moves(a): return [a[1:]] if a else []":                                  {Text: "1,2,3,4"},
		"MISERE = True\ndef moves(t): return [t[:i] + (m,) + t[i + 1:] for i, c in enumerate(t) for m in c][:2]": {Text: "(((),), ((),))"},
	} {
		var solver grundy.Solver
		var err error
		if first.Game, err = solver.ParseRules(t.Context(), "a.py", []byte(rules), nil); err != nil {
			t.Fatal(err)
		}
		a, err := solver.Solve(t.Context(), first)
		if err != nil || a.Move == nil {
			t.Errorf("%s: got %v, %v", rules, a, err)
		} else if after, err := solver.Solve(t.Context(), a.Move.To...); err != nil || after.Winner != grundy.B {
			t.Errorf("%s: after the move to %q: got %v, %v", rules, a.Move.To, after, err)
		}
	}
}

func TestRulesNeedNotBeTrusted(t *testing.T) {
	solver, ctx := grundy.Solver{Memory: 8 << 20}, t.Context()
	brief, cancel := context.WithTimeout(ctx, time.Second/2)
	defer cancel()
	const hoard = "[0] * 10**7"
	if _, err := solver.ParseRules(ctx, "a.py", []byte("A = "+hoard), nil); !errors.Is(err, grundy.ErrOutOfReach) {
		t.Errorf("at the top level: got %v", err)
	}
	g, err := solver.ParseRules(ctx, "a.py", []byte("def moves(s): return "+hoard+" if s == 'hoard' else []\ndef main():\n    while True: pass"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := solver.Solve(ctx, g.Shape("hoard")); !errors.Is(err, grundy.ErrOutOfReach) || !strings.Contains(err.Error(), "Solver.Memory") {
		t.Errorf("in moves: got %v", err)
	}
	if _, err := solver.Run(brief, g, strings.NewReader(""), io.Discard); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("in main: got %v", err)
	}
	if a, err := solver.Solve(ctx, g.Shape("end")); err != nil || a.Winner != grundy.B {
		t.Errorf("afterwards: got %v, %v", a, err)
	}
}

func TestCallersMayChangeTheNumbersThatTheyGet(t *testing.T) {
	var solver grundy.Solver
	heap := parse(t, "nim").Part(big.NewInt(5))
	for range 2 {
		a, err := solver.Solve(t.Context(), heap)
		if err != nil || a.Value.Int64() != 5 || a.Move.To[0].String() != "0" {
			t.Fatal(a, err)
		}
		a.Value.SetInt64(9)
		a.Move.To[0].Numbers[0].SetInt64(9)
	}
}

func TestErrorsHaveTheirKinds(t *testing.T) {
	solver, ctx, nim := grundy.Solver{Memory: 1 << 20}, t.Context(), parse(t, "nim")
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	brief, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	errorOf := func(_ any, err error) error { return err }
	for name, c := range map[string]struct{ got, want error }{
		"deadline":      {errorOf(new(grundy.Solver).Solve(brief, parse(t, "take:40,320,1201,1481,1521").Part(huge))), context.DeadlineExceeded},
		"negative":      {errorOf(solver.Solve(ctx, nim.Part(big.NewInt(-1)))), grundy.ErrBadInput},
		"nil number":    {errorOf(solver.Solve(ctx, nim.Part(nil))), grundy.ErrBadInput},
		"no game":       {errorOf(solver.Solve(ctx, grundy.Part{Numbers: []*big.Int{huge}})), grundy.ErrBadInput},
		"zero game":     {errorOf(solver.Solve(ctx, new(grundy.Game).Part(huge))), grundy.ErrBadInput},
		"arity":         {errorOf(solver.Solve(ctx, nim.Part(huge, huge))), grundy.ErrBadInput},
		"pairs":         {errorOf(solver.Table(ctx, parse(t, "wythoff"), 0, 5)), grundy.ErrBadInput},
		"syntax":        {errorOf(grundy.ParseRules(ctx, "bad", []byte("def moves(n"), nil)), grundy.ErrBadInput},
		"endless table": {errorOf(solver.Table(ctx, nim, 0, math.MaxInt64)), grundy.ErrOutOfReach},
		"no period":     {errorOf(solver.Solve(ctx, parse(t, "grundys-game").Part(huge))), grundy.ErrOutOfReach},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
