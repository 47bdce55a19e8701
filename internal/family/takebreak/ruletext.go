package takebreak

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/family/takebreak/code"
)

// RuleText implements game.Statable for hexadecimal and repeating codes, whose
// patterns the theorems on periods may miss.
func (g *Game) RuleText() string {
	if g.code.Finite() && g.code.MaxHeaps() < 3 {
		return ""
	}
	return g.MovesText()
}

// MovesText returns the rules of any code as a rule file.
func (g *Game) MovesText() string {
	c, amounts, sides := g.code, "range(n + 1)", ""
	if c.Unequal {
		sides = " if 2 * a != n - k"
	}
	if c.Finite() {
		amounts = fmt.Sprintf("range(%d)", c.Last()+1)
	}
	var lists []string
	for heaps, list := range []string{
		"[0 for k in %s if (%s) and k == n]",
		"[n - k for k in %s if (%s) and k < n]",
		"[parts(a, n - k - a) for k in %s if %s for a in range(1, n - k)" + sides + "]",
		"[parts(a, b, n - k - a - b) for k in %s if %s for a in range(1, n - k) for b in range(1, n - k - a)]",
	} {
		if guard := guard(c, code.None<<heaps); guard != "" {
			lists = append(lists, fmt.Sprintf(list, amounts, guard))
		}
	}
	return "def moves(n):\n    return (" + cmp.Or(strings.Join(lists, " +\n            "), "[]") + ")\n"
}

// guard returns the condition on k under which the digit for k has the bit.
func guard(c code.Code, bit code.Digit) string {
	var cases []string
	for _, take := range c.Takes(bit) {
		switch step := len(c.Cycle); {
		case take < len(c.Digits):
			cases = append(cases, fmt.Sprintf("k == %d", take))
		case step == 1:
			cases = append(cases, fmt.Sprintf("k >= %d", take))
		default:
			cases = append(cases, fmt.Sprintf("(k >= %d and k %% %d == %d)", take, step, take%step))
		}
	}
	return strings.Join(cases, " or ")
}
