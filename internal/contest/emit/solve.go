package emit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// This file writes the function solve, which reads the layout and prints the answers.

// byLines reports whether a case is a line of any number of parts.
func (j *job) byLines() bool { return !j.Layout.Sized && len(j.Layout.Case) == 0 }

// isFixed reports whether the named numbers are the whole position.
func (j *job) isFixed() bool { return !j.Layout.Sized && len(j.Layout.Case) > 0 }

// hasSums reports whether the layout plainly calls for positions of several parts.
func (j *job) hasSums() bool {
	width := j.info.Width()
	return width != game.AnyArity && (j.Layout.Sized || len(j.heaps) > width || j.byLines() && len(j.heaps) > 0)
}

func (j *job) findHeaps() error {
	for i, name := range j.Layout.Named() {
		if name != batch.Skipped && !slices.Contains(j.rules, i) {
			j.heaps = append(j.heaps, i)
		}
	}
	if width := j.info.Width(); width > 1 && len(j.heaps)%width != 0 {
		return game.BadInput("a part of %s has %d numbers, and --header and --case name %d", j.info.Name, width, len(j.heaps))
	}
	if j.isFixed() && len(j.heaps) == 0 {
		return game.BadInput("a case has no position; every name in --case fills the game")
	}
	return nil
}

// variable names the i-th named number. A user's name stands only if it is sure
// to be no keyword, and no name of the program's own.
func (j *job) variable(i int) string {
	name := j.Layout.Named()[i]
	switch {
	case regexp.MustCompile(`^[a-z][0-9]*$`).MatchString(name):
		return name
	case regexp.MustCompile(`^[a-z][a-z0-9]*$`).MatchString(name):
		return name + "_"
	}
	return fmt.Sprint("field", i+1)
}

func (d *draft) addSolve() error {
	read := d.addReader()
	header, each := d.readNamed(0, len(d.Layout.Header), read), d.readNamed(len(d.Layout.Header), len(d.Layout.Named()), read)
	if d.prepare != "" && slices.Max(d.rules) < len(d.Layout.Header) {
		header = append(header, d.prepare)
	} else if d.prepare != "" {
		each = append(each, d.prepare)
	}
	if d.Layout.Sized {
		each = slices.Insert(each, 0, "size = number()")
	}
	if d.byLines() && d.Layout.Counted {
		each = append(each, "if not more():", `    fail("a case is missing")`)
	}
	lines, result, err := d.evaluate(read)
	if err != nil {
		return err
	}
	loop := "while more():"
	if d.Layout.Counted {
		loop = "for _ in range(number()):"
	}
	d.add("def solve():", indented(append(header, loop, indented(slices.Concat(each, lines, d.print(result))...))...))
	return nil
}

// addReader returns the call that reads a number of a position.
func (d *draft) addReader() string {
	read := map[kind]string{word: "number()", bigint: "big(token())", text: "token()"}[d.takes]
	var checks []string
	if d.info.First > 0 {
		checks = append(checks, fmt.Sprint("if n < ", d.info.First, ":"), fmt.Sprintf(`    fail("places count from %d")`, d.info.First))
	}
	if d.limit != nil && (d.Language == Python || d.limit.Cmp(nat.Pow10(wordDigits)) < 0) {
		checks = append(checks, fmt.Sprint("if n > ", d.limit, ":"), fmt.Sprintf(`    fail("a number is above %s")`, spelt(d.limit)))
	}
	if len(checks) == 0 || d.takes == text {
		return read
	}
	d.add("def next_heap() -> "+string(d.takes)+":", indented(slices.Concat([]string{"n = " + read}, checks, []string{"return n"})...))
	return "next_heap()"
}

func (d *draft) readNamed(from, to int, read string) (lines []string) {
	for i := from; i < to; i++ {
		switch {
		case slices.Contains(d.heaps, i):
			lines = append(lines, d.variable(i)+" = "+read)
		case slices.Contains(d.rules, i):
			lines = append(lines, d.variable(i)+" = number()")
		default:
			lines = append(lines, "token()")
		}
	}
	return lines
}

// evaluate returns the lines that read the rest of a case, and the expression of its result.
func (d *draft) evaluate(read string) (lines []string, result string, err error) {
	var named []string
	for _, i := range d.heaps {
		named = append(named, d.variable(i))
	}
	call := func(numbers ...string) string {
		return "value(" + strings.Join(slices.Concat(numbers, d.given), ", ") + ")"
	}
	loop := "while more_on_line():"
	if d.Layout.Sized {
		loop = "for _ in range(size):"
	}
	if d.arity == game.AnyArity {
		lines = []string{"heaps: List = []"}
		for _, name := range named {
			lines = append(lines, "heaps.append("+name+")")
		}
		if !d.isFixed() {
			lines = append(lines, loop, "    heaps.append("+read+")")
		}
		return lines, call("heaps"), nil
	}
	if d.info.Width() == game.AnyArity && (!d.isFixed() || len(named) != d.arity) {
		return nil, "", game.OutOfReach("the pattern covers only parts of %d numbers, which the layout would have to name", d.arity)
	}
	var terms []string
	for part := range slices.Chunk(named, d.arity) {
		terms = append(terms, call(part...))
	}
	sums := d.claim.Of == game.Values && !d.misere
	if !sums && (len(terms) > 1 || !d.isFixed() && d.hasSums()) {
		return nil, "", game.OutOfReach("only win and lose are known of a part, and they do not decide a sum")
	}
	if d.isFixed() && (len(terms) == 1 || len(terms) == 2 && !d.tame) {
		return nil, strings.Join(terms, " ^ "), nil
	}
	part, next := d.readPart(read)
	if !sums {
		d.limits = append(d.limits, "A line has one part, since the values that decide a sum are not known.")
		if len(part) == 0 {
			part, next = []string{"heap = " + read}, []string{"heap"}
		}
		return append(part, "if more_on_line():", `    fail("a line has more than one part")`), call(next...), nil
	}
	lines = []string{"total: " + string(d.gives) + " = 0"}
	add := func(term string) string { return "total ^= " + term }
	if d.tame {
		lines = append(lines, "losing = 1", "part: "+string(d.gives)+" = 0")
		add = func(term string) string { return "part = " + term + "\ntotal ^= part\nif part > 1:\n    losing = 0" }
	}
	for _, term := range terms {
		lines = append(lines, add(term))
	}
	if !d.isFixed() {
		lines = append(lines, loop, indented(append(part, add(call(next...)))...))
	}
	return lines, "total", nil
}

// readPart returns the lines that read one part, and its numbers. Several are read
// into variables, because C++ evaluates arguments in any order.
func (d *draft) readPart(read string) (lines, numbers []string) {
	if d.arity == 1 {
		return nil, []string{read}
	}
	for i := range d.arity {
		if i > 0 && d.byLines() {
			lines = append(lines, "if not more_on_line():", `    fail("a number is missing")`)
		}
		numbers = append(numbers, fmt.Sprint("heap", i+1))
		lines = append(lines, numbers[i]+" = "+read)
	}
	return lines, numbers
}

func (d *draft) print(result string) []string {
	if d.Layout.Print == batch.PrintValue {
		return []string{"print(" + result + ")"}
	}
	says := func(o game.Outcome) string { return d.text(d.Layout.Word(o)) }
	if d.draws {
		return []string{"result = " + result,
			fmt.Sprintf("print(%s if result == %d else %s if result != 0 else %s)", says(game.Draw), drawn, says(game.Win), says(game.Lose))}
	}
	losing := "0"
	switch {
	case d.tame && result == "total":
		losing = "losing"
	case d.tame:
		losing = "1"
	case strings.Contains(result, " ^ "):
		result = parenthesised(result)
	}
	return []string{fmt.Sprintf("print(%s if %s != %s else %s)", says(game.Win), result, losing, says(game.Lose))}
}

func (d *draft) describeInput() string {
	l, text := d.Layout, ""
	if len(l.Header) > 0 {
		text = strings.Join(l.Header, " ") + "; then "
	}
	if l.Counted {
		text += "the number of cases; then "
	}
	each := l.Case
	switch {
	case d.byLines():
		return text + "one position to a line."
	case l.Sized && d.info.Width() == game.AnyArity:
		each = slices.Concat([]string{"how many numbers it has"}, each, []string{"those numbers"})
	case l.Sized:
		each = slices.Concat([]string{"the number of parts"}, each, []string{"the parts"})
	}
	return text + "for each case, " + phrase.List(each, "and") + "."
}
