package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/phrase"
)

// A writer turns expressions into text, and collects the meanings of the names
// that a reader may not know.
type writer struct {
	width   int
	legend  []string
	applied []string // the statements of the forms that have been given a letter

	// Of a position that has a shape.
	variables []string
	lists     []string // what each input is called
	letters   []rune   // for which the items of the first stand
	counted   bool     // the statement takes those letters as numbers
	named     []string // the phrases that have been given a letter
	given     string   // the z of the loop at hand
}

func (w *writer) define(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(w.legend, text) {
		w.legend = append(w.legend, text)
	}
}

// sentence ends a statement with its legend.
func (w *writer) sentence(text string) string {
	if len(w.legend) > 0 {
		text += "; here " + strings.Join(w.legend, ", and ")
	}
	return text + "."
}

func (w *writer) tests(tests []Test) string {
	signs := map[Relation]string{Equal: "=", Unequal: "≠", AtMost: "≤", Above: ">"}
	var texts []string
	for _, t := range tests {
		if text := w.idiom(t); text != "" {
			texts = append(texts, text)
			continue
		}
		if l := t.Left; l.Op == expr.Residue && l.Args[1].Is(2) && t.Right.Op == expr.Const && (t.Relation == Equal || t.Relation == Unequal) {
			parity := " is even"
			if t.Right.Is(1) == (t.Relation == Equal) {
				parity = " is odd"
			}
			texts = append(texts, w.write(l.Args[0], 0)+parity)
			continue
		}
		texts = append(texts, w.write(t.Left, 0)+" "+signs[t.Relation]+" "+w.write(t.Right, 0))
	}
	return strings.Join(texts, " and ")
}

// write returns an expression, in brackets unless it binds as tightly as asked.
func (w *writer) write(e *expr.Expr, binding int) string {
	const loose, additive, tight = 1, 2, 3
	if w.lists != nil && e.Op >= expr.Nth {
		return w.quantity(e, binding == 0)
	}
	text, binds := "", tight
	switch e.Op {
	case expr.Add, expr.Sub:
		text, binds = fmt.Sprint(w.write(e.Args[0], additive), " ", e.Op, " ", w.write(e.Args[1], tight)), additive
	case expr.Mul:
		if text = w.write(e.Args[1], tight+1) + "·" + w.write(e.Args[0], tight+1); e.Args[0] == e.Args[1] {
			text = w.write(e.Args[0], tight+1) + "²"
		}
	case expr.BitXor, expr.BitAnd, expr.BitOr, expr.Quotient, expr.Residue:
		left := tight
		if e.Op == expr.BitXor && e.Args[0].Op == expr.BitXor {
			left = loose
		}
		sign := strings.Replace(e.Op.String(), "^", "xor", 1)
		text, binds = w.write(e.Args[0], left)+" "+sign+" "+w.write(e.Args[1], tight), loose
	default:
		return w.call(e)
	}
	if binds < binding {
		return "(" + text + ")"
	}
	return text
}

// call writes an operator that needs no brackets round it.
func (w *writer) call(e *expr.Expr) string {
	var args []string
	for _, arg := range e.Args {
		args = append(args, w.write(arg, 1))
	}
	title := e.Op.String()
	switch e.Op {
	case expr.Const:
		return e.Value.String()
	case expr.Var:
		if w.variables != nil {
			return w.variables[e.Index]
		}
		return name(e.Index, w.width)
	case expr.Given:
		return w.given
	case expr.Place:
		return "i"
	case expr.Item:
		return "x"
	case expr.Heaps:
		if w.width > 0 {
			return "[" + names(w.width) + "]"
		}
		return "heaps"
	case expr.Abs:
		return "|" + args[0] + "|"
	case expr.Root:
		return "⌊√" + w.write(e.Args[0], 4) + "⌋"
	case expr.Surd:
		return "⌊" + w.write(e.Args[0], 4) + "·" + surdText(e.Args[1].Value.Int64(), e.Args[2].Value.Int64(), e.Args[3].Value.Int64()) + "⌋"
	case expr.Gaps:
		args = args[:1]
	case expr.Nth:
		return fmt.Sprintf("%s[%d]", args[0], e.N)
	case expr.Alternate:
		return fmt.Sprintf("%s[%d::2]", args[0], e.N)
	case expr.XorOf, expr.SumOf, expr.MinOf, expr.MaxOf, expr.ColumnsOf:
		if e.Args[1].Op != expr.Item {
			args[0] = args[1] + " for x in " + args[0]
		}
		args = args[:1]
	}
	return w.gloss(e, title) + "(" + strings.Join(args, ", ") + ")"
}

// gloss returns a function's name, and defines it if it is not common.
func (w *writer) gloss(e *expr.Expr, title string) string {
	switch e.Op {
	case expr.Digits:
		title = fmt.Sprint("digits", e.N)
		w.define("%s counts the digits in base %d", title, e.N)
	case expr.DigitSum:
		title = fmt.Sprint("digitsum", e.N)
		w.define("%s adds the digits in base %d", title, e.N)
	case expr.Valuation:
		title = fmt.Sprint("v", e.N)
		w.define("%s counts the factors %d", title, e.N)
	case expr.Strip:
		title = fmt.Sprint("strip", e.N)
		w.define("%s divides out every factor %d", title, e.N)
	case expr.PrimeRank:
		title = "π"
		w.define("π counts the primes up to a number")
	case expr.XorBelow:
		w.define("xor_below(n) is 0 xor 1 xor … xor n-1")
	case expr.Primes:
		w.define("primes lists the prime factors")
	case expr.Exponents:
		w.define("exponents lists the exponents of the prime factors")
	case expr.ColumnsOf:
		w.define("columns adds each binary digit modulo %d", e.N)
	case expr.Gaps:
		w.define("gaps lists the %s between neighbours, with %d before the first", [...]string{"differences", "empty places"}[e.N], e.Args[1].Value)
	case expr.LeastTerm:
		w.define("least is the least term of the greedy sum over %s", e.Fn.(LeastTerm).Terms)
	case expr.Apply:
		if !slices.Contains(w.applied, e.Says) {
			w.applied = append(w.applied, e.Says)
		}
		title = string(rune('f' + slices.Index(w.applied, e.Says)))
		w.define("%s follows the pattern “%s”", title, strings.TrimSuffix(e.Says, "."))
	}
	return title
}

// surdText writes (plus + √radicand)/over.
func surdText(plus, radicand, over int64) string {
	text := fmt.Sprintf("√%d", radicand)
	if plus != 0 {
		text = "(" + sum(phrase.Times(1, text), phrase.Times(plus, "")) + ")"
	}
	if over != 1 {
		text += fmt.Sprint("/", over)
	}
	return text
}
