package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/phrase"
)

// This file says lists in words, as an editorial would.

// writer returns a writer that knows what the shape's numbers and lists are called.
func (s *Shape) writer() *writer {
	w := &writer{variables: []string{}, letters: s.Letters}
	for i, slot := range s.Numbers {
		letter := slot.Param
		if letter == "" {
			letter = name(i-s.Params(), len(s.Numbers)-s.Params())
		}
		if slices.Contains(w.variables, letter) {
			letter += "′"
		}
		w.variables = append(w.variables, letter)
	}
	w.lists = map[Collection][]string{
		Row:   {"the numbers"},
		Set:   {"the members"},
		Text:  {"the letters"},
		Tree:  {"the sizes of the root's subtrees", "the depths of the vertices", "the vertices' numbers of children", "the degrees"},
		Grid:  {"the cells", "the sums of the rows", "the sums of the columns", "the XORs along the rising diagonals"},
		Graph: {"the degrees", "the sizes of the components"},
	}[s.Holds]
	for i := range s.Width {
		w.lists = append(w.lists, fmt.Sprintf("the numbers at index %d of the members", i))
	}
	return w
}

// sentence puts what the shape covers before a statement, and its legend after.
func (s *Shape) sentence(w *writer, text string) string {
	if w.counted && len(w.letters) > 0 {
		w.define("the letters %s count from 0", string(w.letters))
	}
	return w.sentence("For " + s.domain(w) + ", " + text)
}

// Domain says which positions the shape covers.
func (s *Shape) Domain() string { return s.domain(s.writer()) }

func (s *Shape) domain(w *writer) string {
	var items, bounds []string
	for i, slot := range s.Numbers {
		if s.Holds != Tree || i != s.Root {
			items = append(items, fmt.Sprintf("%s ≥ %d", w.variables[i], slot.Least))
		}
	}
	if s.Holds != Nothing {
		items = append(items, s.collection())
	}
	if s.Shortest > 1 {
		bounds = append(bounds, fmt.Sprintf("at least %d members", s.Shortest))
	}
	if s.Longest > 0 {
		bounds = append(bounds, fmt.Sprintf("fewer than %d members", s.Longest))
	}
	if s.Largest > 0 {
		bounds = append(bounds, fmt.Sprintf("a total below %d", s.Largest))
	}
	return strings.TrimSuffix(phrase.List(items, "and")+" with "+strings.Join(bounds, " and "), " with ")
}

func (s *Shape) collection() string {
	const shownLetters = 4
	items := map[int64]string{0: "numbers", 1: "positive numbers"}[s.Least]
	switch {
	case len(s.Letters) > shownLetters:
		items = fmt.Sprintf("letters from %c to %c", s.Letters[0], s.Letters[len(s.Letters)-1])
	case s.Letters != nil:
		items = phrase.List(strings.Split(string(s.Letters), ""), "and")
	case s.Holds == Text:
		items = "letters"
	case s.Most > 0:
		items = fmt.Sprintf("numbers from %d to %d", s.Least, s.Most)
	case items == "":
		items = fmt.Sprintf("numbers from %d on", s.Least)
	}
	if s.Distinct {
		items = "different " + items
	}
	root := fmt.Sprint(s.Least)
	if s.Holds == Tree && s.Root >= 0 {
		root = "the given vertex"
	}
	return [...]string{
		Row:     [...]string{"a falling row of ", "a row of ", "a rising row of "}[s.Order+1] + items,
		Set:     "a set of " + items,
		Text:    "a string of " + items,
		Records: fmt.Sprintf("any tuples of %d %s", s.Width, items),
		Tree:    "a tree whose root is " + root,
		Grid:    "a grid of " + items,
		Graph:   "a simple graph",
		Bag:     "any members",
	}[s.Holds]
}

// quantity says a number that comes from a list. Inside arithmetic it gets a letter.
func (w *writer) quantity(e *expr.Expr, alone bool) string {
	list := e.Args[0]
	var text string
	switch {
	case e.Op == expr.Count:
		text = "how often " + w.write(e.Args[1], 1) + " is among " + w.list(list)
	case e.Op == expr.Len && list.Op == expr.Places:
		return w.quantity(expr.Len.Of(expr.Filter.Of(list.Args...)), alone)
	case e.Op == expr.MexOf && list.Op == expr.Places:
		return w.quantity(expr.Len.Of(expr.While.Of(list.Args...)), alone)
	case e.Op == expr.Len:
		text = "the count of " + w.list(list)
	case firstExtreme(e) != "":
		text = "the index, from 0, of the first " + firstExtreme(e) + " of " + w.list(list.Args[0])
	default:
		title := map[expr.Op]string{expr.Nth: "first", expr.Last: "last", expr.XorOf: "XOR", expr.MinOf: "least", expr.MaxOf: "largest"}[e.Op]
		if title == "" {
			title = e.Op.String()
		}
		text, w.counted = "the "+title+" of "+w.list(list), w.counted || keepsItems(list)
		if (e.Op == expr.Nth || e.Op == expr.Last || e.Op == expr.MinOf) && list.Contains(func(e *expr.Expr) bool { return e.Op > expr.Map }) {
			text += " (0 if there is none)"
		}
	}
	if alone {
		return text
	}
	if !slices.Contains(w.named, text) {
		w.named = append(w.named, text)
	}
	letter := string(rune('A' + slices.Index(w.named, text)))
	w.define("%s is %s", letter, text)
	return letter
}

// firstExtreme returns "least" or "largest" if a number is the first index at which a list has that.
func firstExtreme(e *expr.Expr) string {
	if e.Op != expr.Nth && e.Op != expr.MinOf || e.N != 0 {
		return ""
	} else if l := e.Args[0]; l.Op == expr.Places && len(l.Args) > 2 && l.Args[1].Op == expr.Equal {
		return map[expr.Op]string{expr.MinOf: "least", expr.MaxOf: "largest"}[l.Args[2].Op]
	}
	return ""
}

// keepsItems reports whether the items of a list come from those of the input, and are no counts or indices.
func keepsItems(list *expr.Expr) bool {
	return list.Op == expr.Input || list.Op != expr.Counts && list.Op != expr.Runs && list.Op != expr.Places && keepsItems(list.Args[0])
}

func (w *writer) list(e *expr.Expr) string {
	switch {
	case e.Op == expr.Input:
		return w.lists[e.N]
	case e.Op == expr.Reversed && e.Args[0].Op == expr.Sorted:
		return w.list(e.Args[0].Args[0]) + " in decreasing order"
	case e.Op == expr.Gaps && e.Args[0].Op == expr.Distinct:
		return "the gaps from 0 up through the distinct values of " + w.list(e.Args[0].Args[0])
	}
	from := w.list(e.Args[0])
	switch e.Op {
	case expr.Alternate:
		return fmt.Sprintf("the %s and every second one after it of %s", [...]string{"first", "second"}[e.N], from)
	case expr.Map:
		w.counted = w.counted || keepsItems(e)
		return w.inLoop(e, func() string { return "“" + w.write(e.Args[1], 1) + "”" }) + " for each x of " + from
	case expr.Filter:
		return "those of " + from + " that are " + w.property(e)
	case expr.Places:
		return "the indices, from 0, at which " + from + " are " + w.property(e)
	case expr.While:
		return from + " for as long as they are " + w.property(e)
	}
	return fmt.Sprintf(map[expr.Op]string{
		expr.Sorted:    "%s in increasing order",
		expr.Reversed:  "%s backwards",
		expr.Gaps:      "the steps from 0 through %s",
		expr.Distinct:  "the different ones of %s, in increasing order",
		expr.Counts:    "the multiplicities of %s",
		expr.Runs:      "the lengths of the runs in %s",
		expr.Totals:    "the running sums of %s",
		expr.Rest:      "%s after the first",
		expr.Front:     "%s before the last",
		expr.Conjugate: "the conjugate partition of %s (as long as that list)",
	}[e.Op], from)
}

// inLoop writes something in which the loop's own names have their meanings.
func (w *writer) inLoop(loop *expr.Expr, write func() string) string {
	if len(loop.Args) > 2 {
		w.given = w.write(loop.Args[2], 1)
	}
	if loop.Args[1].Contains(func(e *expr.Expr) bool { return e.Op == expr.Place }) {
		w.define("i is the index of x, from 0")
	}
	return write()
}

// property says which items pass the condition of a loop.
func (w *writer) property(loop *expr.Expr) string {
	test, negated := loop.Args[1], 0
	if test.Op == expr.Not {
		test, negated = test.Args[0], 1
	}
	if test.Op == expr.IsPrime {
		return [...]string{"prime", "not prime"}[negated]
	}
	a, b := test.Args[0], test.Args[1]
	if a.Op == expr.Residue {
		return [...]string{"even", "odd"}[int(b.Value.Int64())^negated]
	}
	relation := [...]string{"equal to ", "other than "}[negated]
	if test.Op == expr.Less {
		relation, b = [...]string{"above ", "at most "}[negated], a
	}
	switch lettered := w.letters != nil && keepsItems(loop.Args[0]); {
	case b.Op == expr.Given && loop.Args[2].Op >= expr.MinOf:
		return relation + map[expr.Op]string{expr.MinOf: "their least", expr.MaxOf: "their largest"}[loop.Args[2].Op]
	case lettered && b.Op == expr.Const && b.Value.Int64() < int64(len(w.letters)) && !loop.Args[0].Contains(func(e *expr.Expr) bool { return e.Op == expr.Map }):
		return relation + string(w.letters[b.Value.Int64()])
	}
	return relation + w.inLoop(loop, func() string { return w.write(b, 1) })
}

// idiom says a test in plainer words than its operators, or returns "".
func (w *writer) idiom(t Test) string {
	l, denied := t.Left, 0
	if t.Relation == Equal || t.Relation == AtMost {
		denied = 1
	}
	switch {
	case w.lists == nil || !t.Right.Is(0) && !t.Right.Is(1):
	case l.Op == expr.Quotient && t.Right.Is(1) && t.Relation == Equal:
		return fmt.Sprintf("%s ≤ %s < 2·%[1]s", w.write(l.Args[1], 4), w.write(l.Args[0], 1))
	case firstExtreme(l) != "" && t.Right.Is(0):
		return "the first of " + w.list(l.Args[0].Args[0]) + [...]string{" is not their ", " is their "}[denied] + firstExtreme(l)
	case l.Op == expr.Count && t.Right.Is(0):
		return w.write(l.Args[1], 0) + [...]string{" is one of ", " is none of "}[denied] + w.list(l.Args[0])
	case l.Op == expr.Residue && l.Args[1].Is(2) && l.Args[0].Op == expr.GCDOf:
		return [...]string{"some of ", "none of "}[denied^int(t.Right.Value.Int64())] + w.list(l.Args[0].Args[0]) + " are odd"
	case l.Op == expr.Len && l.Args[0].Op == expr.Filter && t.Right.Is(0):
		return [...]string{"some of ", "none of "}[denied] + w.list(l.Args[0].Args[0]) + " are " + w.property(l.Args[0])
	}
	return ""
}
