package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
)

// This file adds up the parts of a position.

// hasSums reports whether the layout plainly calls for positions of several parts.
func (j *job) hasSums() bool {
	width := j.info.Width()
	return width != game.AnyArity && (j.fixed > width || j.open && (j.fixed > 0 || !j.Layout.ByLines() || len(j.Layout.With(layout.Position)) > 1))
}

func (j *job) printsMoves() bool {
	return j.Layout.Print == layout.Move || j.Layout.Print == layout.MoveCount
}

// keepsHeaps reports whether a position is held in lists of words. Otherwise each
// heap has a variable, or is evaluated as soon as it is read, and can be of any length.
func (j *job) keepsHeaps() bool {
	return j.Function || j.printsMoves() || slices.ContainsFunc(j.Layout.With(layout.Position), func(i int) bool {
		f := j.Layout.Fields[i]
		return f.Span == layout.List && (i < len(j.Layout.Fields)-1 || f.Count == layout.Constant || f.Times%max(1, j.info.Width()) != 0)
	})
}

// call returns the value of one part.
func (d *draft) call(numbers ...string) string {
	if d.takes == text && d.reads() == word {
		numbers = []string{"digits_of(" + numbers[0] + ")"}
	}
	return "value(" + strings.Join(slices.Concat(d.leading, numbers, d.given), ", ") + ")"
}

// addsUp reports whether the results of parts decide their sum.
func (d *draft) addsUp() bool {
	return d.claim.Of == game.Values && !d.misere || d.quotient() != nil
}

// evaluate returns the lines that read the rest of a case, and the expression of its result.
func (d *draft) evaluate(read string) (lines []string, result string, err error) {
	switch {
	case d.info.Width() == game.AnyArity && d.arity != game.AnyArity && (d.open || d.fixed != d.arity):
		return nil, "", game.OutOfReach("the pattern covers only parts of %d numbers, which the layout would have to name", d.arity)
	case d.arity != game.AnyArity && !d.addsUp() && d.hasSums() && (d.open || d.fixed > d.arity):
		return nil, "", game.OutOfReach("only win and lose are known of a part, and they do not decide a sum")
	case d.arity != game.AnyArity && !d.addsUp() && d.open && !d.Function:
		d.limits = append(d.limits, "A line has one part, since the values that decide a sum are not known.")
	}
	var named []string
	for _, i := range d.Layout.With(layout.Position) {
		if d.Layout.Fields[i].Span == layout.One {
			named = append(named, d.variable(i))
		}
	}
	if d.arity == game.AnyArity || d.printsMoves() || d.keepsHeaps() && len(named) < len(d.Layout.With(layout.Position)) {
		return d.evaluateList(read)
	}
	var terms []string
	for part := range slices.Chunk(named, d.arity) {
		terms = append(terms, d.call(part...))
	}
	if !d.open && (len(terms) == 1 || len(terms) == 2 && !d.tame && d.quotient() == nil) {
		return nil, strings.Join(terms, " ^ "), nil
	}
	part, next := d.readPart(read)
	if !d.addsUp() {
		if len(part) == 0 {
			part, next = []string{"heap = " + read}, []string{"heap"}
		}
		return append(part, "if more_on_line():", `    fail("a line has more than one part")`), d.call(next...), nil
	}
	lines = d.startSum()
	for _, term := range terms {
		lines = append(lines, d.addTerm(term))
	}
	if d.open {
		lines = append(lines, d.loopOver(d.Layout.Last(), d.arity), indented(append(part, d.addTerm(d.call(next...)))...))
	}
	return lines, "total", nil
}

// evaluateList is evaluate by way of the list heaps, which has the whole position.
func (d *draft) evaluateList(read string) (lines []string, result string, err error) {
	lines = []string{"heaps: List = []"}
	for _, i := range d.Layout.With(layout.Position) {
		switch f := d.Layout.Fields[i]; {
		case f.Span == layout.One:
			lines = append(lines, "heaps.append("+d.variable(i)+")")
		case d.readsText():
			word := map[bool]string{false: "next_word()", true: d.variable(i)}[d.Function]
			lines = append(lines, "for code in codes_of("+word+"):", "    heaps.append(code)")
		case d.Function:
			lines = append(lines, "for heap in "+d.variable(i)+":", "    heaps.append(checked(heap))")
		case d.keepsHeaps():
			lines = append(lines, "for heap in "+d.variable(i)+":", "    heaps.append(heap)")
		default:
			lines = append(lines, d.loopOver(f, 1), "    heaps.append("+read+")")
		}
	}
	if d.arity == game.AnyArity {
		return lines, d.callOnList(), nil
	}
	if d.open && !d.addsUp() {
		lines = append(lines, fmt.Sprint("if len(heaps) > ", d.arity, ":"), `    fail("a line has more than one part")`)
	}
	if d.open && d.arity > 1 {
		lines = append(lines, fmt.Sprint("if len(heaps) % ", d.arity, " != 0:"), `    fail("a number is missing")`)
	}
	lines = slices.Concat(lines, d.startSum(), []string{d.eachPart(), indented(d.addTerm(d.call(d.partAt()...)))})
	return lines, "total", nil
}

// eachPart starts a loop over the list heaps, in which partAt gives the numbers of a part.
func (d *draft) eachPart() string {
	if d.arity == 1 {
		return "for place in range(len(heaps)):"
	}
	return fmt.Sprintf("for place in range(0, len(heaps), %d):", d.arity)
}

func (d *draft) partAt() []string {
	numbers := []string{"heaps[place]"}
	for i := 1; i < d.arity; i++ {
		numbers = append(numbers, fmt.Sprintf("heaps[place + %d]", i))
	}
	return numbers
}

func (d *draft) startSum() []string {
	lines := []string{"total: " + string(d.gives) + " = 0"}
	if d.tame {
		lines = append(lines, "large = 0  # how many parts have a value above 1", "part: "+string(d.gives)+" = 0")
	}
	return lines
}

func (d *draft) addTerm(term string) string {
	if d.tame {
		return "part = " + term + "\ntotal ^= part\nif part > 1:\n    large += 1"
	} else if d.quotient() != nil {
		return "total = " + productOf("total", term)
	}
	return "total ^= " + term
}

// wins returns the condition under which the result of evaluate is a win.
func (d *draft) wins(result string) string {
	switch {
	case d.quotient() != nil:
		return "LOSES[" + result + "] == 0"
	case d.tame && result == "total":
		return "total != (0 if large > 0 else 1)"
	case d.tame:
		return result + " != 1"
	case strings.Contains(result, " ^ "):
		result = parenthesised(result)
	}
	return result + " != 0"
}

// readPart returns the lines that read one part, and its numbers. Several are read
// into variables, because C++ evaluates arguments in any order.
func (d *draft) readPart(read string) (lines, numbers []string) {
	if d.arity == 1 {
		return nil, []string{read}
	}
	for i := range d.arity {
		if i > 0 && d.Layout.ByLines() {
			lines = append(lines, "if not more_on_line():", `    fail("a number is missing")`)
		}
		numbers = append(numbers, fmt.Sprint("heap", i+1))
		lines = append(lines, numbers[i]+" = "+read)
	}
	return lines, numbers
}
