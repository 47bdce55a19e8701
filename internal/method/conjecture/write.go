package conjecture

import (
	"fmt"
	"slices"
	"strings"
)

// A writer turns expressions into text, and collects the meanings of the names
// that a reader may not know.
type writer struct {
	width   int
	legend  []string
	applied []string // the statements of the forms that have been given a letter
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
		if l := t.Left; l.Op == Mod && l.Args[1].N == 2 && t.Right.Op == Const && (t.Relation == Equal || t.Relation == Unequal) {
			parity := " is even"
			if (t.Right.N == 1) == (t.Relation == Equal) {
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
func (w *writer) write(e *Expr, binding int) string {
	const loose, additive, tight = 1, 2, 3
	text, binds := "", tight
	switch e.Op {
	case Add, Sub:
		text, binds = fmt.Sprint(w.write(e.Args[0], additive), " ", e.Op, " ", w.write(e.Args[1], tight)), additive
	case Mul:
		text = w.write(e.Args[1], tight+1) + "·" + w.write(e.Args[0], tight+1)
	case Xor, And, Or, Div, Mod:
		left := tight
		if e.Op == Xor && e.Args[0].Op == Xor {
			left = loose
		}
		sign := strings.NewReplacer("and", "&", "xor", "xor", "or", "|").Replace(string(e.Op))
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
func (w *writer) call(e *Expr) string {
	var args []string
	for _, arg := range e.Args {
		args = append(args, w.write(arg, 0))
	}
	title := string(e.Op)
	switch e.Op {
	case Const:
		return fmt.Sprint(e.N)
	case Var:
		return name(int(e.N), w.width)
	case Item:
		return "x"
	case Heaps:
		if w.width > 0 {
			return "[" + names(w.width) + "]"
		}
		return "heaps"
	case Abs:
		return "|" + args[0] + "|"
	case Isqrt:
		return "⌊√" + w.write(e.Args[0], 4) + "⌋"
	case Surd:
		return "⌊" + w.write(e.Args[0], 4) + "·" + surdText(e.Args[1].N, e.Args[2].N, e.Args[3].N) + "⌋"
	case Gaps:
		args = args[:1]
	case Nth:
		return fmt.Sprintf("%s[%d]", args[0], e.N)
	case Alternate:
		return fmt.Sprintf("%s[%d::2]", args[0], e.N)
	case XorOf, SumOf, MinOf, MaxOf, ColumnsOf:
		if title = strings.TrimSuffix(title, "_of"); e.Args[1].Op != Item {
			args[0] = args[1] + " for x in " + args[0]
		}
		args = args[:1]
	}
	return w.gloss(e, title) + "(" + strings.Join(args, ", ") + ")"
}

// gloss returns a function's name, and defines it if it is not common.
func (w *writer) gloss(e *Expr, title string) string {
	switch e.Op {
	case Digits:
		title = fmt.Sprint("digits", e.N)
		w.define("%s counts the digits in base %d", title, e.N)
	case DigitSum:
		title = fmt.Sprint("digitsum", e.N)
		w.define("%s adds the digits in base %d", title, e.N)
	case Valuation:
		title = fmt.Sprint("v", e.N)
		w.define("%s counts the factors %d", title, e.N)
	case Strip:
		title = fmt.Sprint("strip", e.N)
		w.define("%s divides out every factor %d", title, e.N)
	case PrimeRank:
		title = "π"
		w.define("π counts the primes up to a number")
	case Primes:
		w.define("primes lists the prime factors")
	case Exponents:
		w.define("exponents lists the exponents of the prime factors")
	case ColumnsOf:
		w.define("columns adds each binary digit modulo %d", e.N)
	case Gaps:
		w.define("gaps lists the %s between neighbours, with %d before the first", [...]string{"differences", "empty places"}[e.N], e.Args[1].N)
	case LeastTerm:
		w.define("least is the least term of the greedy sum over %s", e.Form.(Numeration).Terms)
	case Apply:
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
		text = "(" + sum(addend{1, text}, addend{plus, ""}) + ")"
	}
	if over != 1 {
		text += fmt.Sprint("/", over)
	}
	return text
}
