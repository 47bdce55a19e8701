package syntax_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/python/syntax"
)

func TestAFaultIsReportedOnItsOwnLine(t *testing.T) {
	for _, c := range []struct {
		source string
		line   int
		words  string
	}{
		{"def f(n)\n    return n", 1, "colon"},
		{"x = 1\nif x\n\n# comment\n    pass", 2, "colon"},
		{"if x = 1:\n    pass", 1, "=="},
		{"x = [1, 2\ny = 3\nz = 4", 1, "[ is never closed"},
		{"x = f(1,\n      2]", 2, "( on line 1"},
		{"x = 1)", 1, "closes nothing"},
		{"x = (1\n     2)", 2, "comma"},
		{"x = 'a\ny = 'b'", 1, "never closed"},
		{"x = 1\ny = '''a\n\n", 2, "never closed"},
		{"def f():\nreturn 1", 2, "indented block after the def on line 1"},
		{"x = 1\n  y = 2", 2, "indented"},
		{"if x:\n    a\n  b", 3, "matches no line"},
		{"if x:\n        a\n\tb", 3, "tabs and spaces"},
		{"if x:\n    a\n    if y:\n\tb", 4, "tabs and spaces"},
		{"if a && b: pass", 1, "write and"},
		{"if !a: pass", 1, "write not"},
		{"i++\n", 1, "+= 1"},
		{"if a: pass\nelse if b: pass", 2, "elif"},
		{"// comment", 1, "#"},
		{"print 'a'", 1, "print(…)"},
		{"x = n – 1", 1, "write -"},
		{"x = “a”", 1, `write "`},
		{"x = 2n", 1, "needs a *"},
		{"x = 007", 1, "start with 0"},
		{"x = 1__0", 1, "not a number"},
		{"x = '\xe9'", 1, "UTF-8"},
		{"x = [a for a in b if c else d]", 1, "before the for"},
		{"x = 1\nreturn x", 2, "outside a function"},
		{"for x in y:\n    def f(): break", 2, "outside a loop"},
		{"f(a=1, 2)", 1, "cannot follow"},
		{"def f(a=1, b): pass", 1, "needs a default"},
		{"f(x for x in y, 1)", 1, "parentheses"},
		{"f() = 1", 1, "cannot be assigned"},
		{"x = f'''\n{a b}'''", 2, "expected"},
		{"x = f'{a'", 1, "never closed"},
		{"x = 1 +\ny = 'never closed", 1, "expected an expression"},

		{"class A: pass", 1, "class is not supported"},
		{"@d\nclass A: pass", 2, "class is not supported"},
		{"with f() as g: pass", 1, "with is not supported"},
		{"match x:\n    case 1: pass", 1, "match is not supported"},
		{"async def f(): pass", 1, "async is not supported"},
		{"f.calls += 1", 1, "attribute is not supported"},
		{"x = 1j", 1, "complex"},
		{"x = a @ b", 1, "@ is not supported"},

		{"x = " + strings.Repeat("(", 1e5), 1, "nested"},
		{"x = " + strings.Repeat("-", 1e5) + "1", 1, "nested"},
		{"x = a" + strings.Repeat("[:]", 8e4), 1, "nested"},
		{"x = 1" + strings.Repeat("+1", 1e5), 1, "nested"},
		{"x = " + strings.Repeat("9", 1e6), 1, "digits"},
		{strings.Repeat("\n", syntax.MaxSource+1), 1, "larger"},
	} {
		_, err := syntax.Parse(c.source)
		if e, ok := errors.AsType[*syntax.Error](err); !ok || e.Line != c.line || !strings.Contains(e.Error(), c.words) {
			t.Errorf("%.60q: got %v, want line %d and %q", c.source, err, c.line, c.words)
		}
	}
}

// outline lists a tree's nodes with their lines.
func outline(t *testing.T, source string) (text string) {
	t.Helper()
	file, err := syntax.Parse(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		text += fmt.Sprintf("%T@%d ", n, n.Start().Line)
		if s, ok := n.(*syntax.String); ok {
			text += s.Value
		}
		return true
	})
	return text
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "# café\ndef f(n):\n    '''a\n'''\n\n    match = n + \\\n 1\n    if n:\n        return [n,\n1]\n"
	for name, source := range map[string]string{
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"a BOM":             "\uFEFF" + clean,
		"no-break spaces":   strings.ReplaceAll(clean, " ", "\u00A0"),
		"tabs":              strings.ReplaceAll(clean, "    ", "\t"),
		"no last line end":  strings.TrimSpace(clean),
		"blanks at the end": strings.NewReplacer(":\n", ": \t\n", "\n\n", "\n\t \n", "\\\n", "\\ \n").Replace(clean) + "   ",
		"Latin-1 comment":   strings.ReplaceAll(clean, "é", "\xe9"),
	} {
		if got, want := outline(t, source), outline(t, clean); got != want {
			t.Errorf("with %s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestAStoredRuleMayMixTabsAndSpaces(t *testing.T) {
	file, err := syntax.ParseMixedTabs("if x:\n        a\n\tb")
	if err != nil || len(file.Body[0].(*syntax.If).Body) != 2 {
		t.Error(file, err)
	}
}

func TestAnOperatorKnowsTheTokensThatTouchIt(t *testing.T) {
	for source, want := range map[string]string{"n - 2^k": "2 k", "a ^10": " 10", "(2)^ k": ") "} {
		x, err := syntax.ParseExpr(source)
		if b, ok := x.(*syntax.Binary); !ok || b.Op != syntax.BitXor || b.Before+" "+b.After != want {
			t.Errorf("%s: %+v, %v", source, x, err)
		}
	}
}
