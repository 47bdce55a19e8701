package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/python/resolve"
	"github.com/grundy/grundy/internal/python/syntax"
)

// Each case lists, for every x in the order of the walk, the line of its owner, or 0 for a global.
func TestANameBelongsToTheNearestScopeThatBindsIt(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1\ndef f():\n return x":                           "[0 0]",
		"def f():\n print(x)\n x = 1":                          "[1 1]",
		"def f(x):\n def g(): return x\n def h(x=x): return x": "[1 1 1 3 3]",
		"def f(x):\n def g():\n  nonlocal x\n  x = 1":          "[1 1 1]",
		"def f(x):\n def g():\n  global x\n  return lambda: x": "[1 0 0]",
		"def f(x):\n return [x for x in x]":                    "[1 1 2 2]",
		"def f():\n [x := y for y in ()]\n return x":           "[1 1]",
		"def f():\n a[x] = 1":                                  "[0]",
	} {
		file, err := resolve.Parse(source)
		if err != nil {
			t.Fatal(source, err)
		}
		var owners []int
		syntax.Walk(file, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Name); ok && name.ID == "x" {
				if owners = append(owners, 0); name.Binding.Owner != nil {
					owners[len(owners)-1] = name.Binding.Owner.Start().Line
				}
			}
			return true
		})
		if got := fmt.Sprint(owners); got != want {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func TestFaultsOfScope(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1\ndef f():\n nonlocal x":       "line 3: no function",
		"nonlocal x":                         "line 1: nonlocal",
		"def f():\n x = 1\n global x":        "line 3: x is a variable",
		"def f(a, a): pass":                  "line 1: two parameters",
		"[x := 1 for x in ()]":               "line 1: :=",
		"def f():\n [(yield x) for x in ()]": "line 2: yield",
	} {
		if _, err := resolve.Parse(source); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}
