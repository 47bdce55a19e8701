package emit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// This file writes the function solve, which reads the layout and prints the answers.

// variable names a field. A user's name stands only if it is sure to be no keyword,
// and no name of the program's own.
func (j *job) variable(i int) string {
	switch f := j.Layout.Fields[i]; {
	case f.Name == "" && f.Role == layout.Length:
		return "size"
	case f.Name == "":
		return "numbers"
	case regexp.MustCompile(`^[a-z][0-9]*$`).MatchString(f.Name):
		return f.Name
	case regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9]*$`).MatchString(f.Name):
		return f.Name + "_"
	}
	return fmt.Sprint("field", i+1)
}

func (d *draft) addSolve() error {
	l, checked := d.Layout, d.addChecks()
	read := checked(map[kind]string{word: "number()", bigint: "big(token())", text: "token()"}[d.reads()])
	if d.printsMoves() {
		d.addMover(checked)
	}
	header, each := d.readFields(0, l.Header, read), d.readFields(l.Header, len(l.Fields), read)
	if l.FixedGame() {
		header = append(header, d.prepare...)
	} else {
		each = append(each, d.prepare...)
	}
	if l.ByLines() && l.Counted {
		each = slices.Insert(each, 0, "if not more():", `    fail("a case is missing")`)
	}
	if d.isNumbered() {
		header, each = append(header, "cases = 0"), append(each, "cases += 1")
	}
	lines, result, err := d.evaluate(read)
	if err != nil {
		return err
	}
	loop := "while more():"
	if l.Counted {
		loop = "for _ in range(number()):"
	} else if l.Until != nil {
		marker := strings.Join(l.Marker(), " ")
		loop = fmt.Sprintf("while more() and not is_next(%s, %s):", d.text(marker), truth(!l.ByLines()))
	}
	d.add("def solve():", indented(append(header, loop, indented(slices.Concat(each, lines, d.print(result))...))...))
	return nil
}

func truth(holds bool) string { return map[bool]string{false: "False", true: "True"}[holds] }

// reads returns the kind in which the numbers of a position are held.
func (d *draft) reads() kind {
	if d.keepsHeaps() {
		return word
	}
	return d.takes
}

// addChecks adds the checks on a number of a position, and returns how one goes through them.
func (d *draft) addChecks() func(number string) string {
	var checks []string
	if d.info.First > 0 {
		checks = append(checks, fmt.Sprint("if n < ", d.info.First, ":"), fmt.Sprintf(`    fail("places count from %d")`, d.info.First))
	} else if d.Function {
		checks = append(checks, "if n < 0:", `    fail("a number is negative")`)
	}
	if d.limit != nil && (d.Language == Python || d.Function || d.limit.Cmp(nat.Pow10(wordDigits)) < 0) {
		checks = append(checks, fmt.Sprint("if n > ", d.limit, ":"), fmt.Sprintf(`    fail("a number is above %s")`, spelt(d.limit)))
	}
	if len(checks) == 0 || d.reads() == text {
		return func(number string) string { return number }
	}
	d.add(fmt.Sprintf("def checked(n: %s) -> %[1]s:", d.reads()), indented(append(checks, "return n")...))
	return func(number string) string { return "checked(" + number + ")" }
}

// readFields reads each field into its variable. The heaps that end a case are left,
// if they can be evaluated as they come.
func (d *draft) readFields(from, to int, heap string) (lines []string) {
	for i := from; i < to; i++ {
		f, name := d.Layout.Fields[i], d.variable(i)
		read := map[layout.Role]string{layout.Position: heap, layout.Rule: "number()", layout.Length: "number()"}[f.Role]
		switch {
		case f.Span == layout.One && f.Role == layout.Skipped:
			lines = append(lines, "token()")
		case f.Span == layout.One:
			lines = append(lines, name+" = "+read)
		case f.Role == layout.Skipped:
			lines = append(lines, d.loopOver(f, 1), "    token()")
		case f.Role != layout.Position || d.keepsHeaps():
			lines = append(lines, name+": List = []", d.loopOver(f, 1), "    "+name+".append("+read+")")
		}
	}
	return lines
}

// loopOver starts a loop that reads a run of numbers, so many at a turn.
func (d *draft) loopOver(f layout.Field, step int) string {
	times := f.Times
	switch {
	case f.Span == layout.Line:
		return "while more_on_line():"
	case f.Span == layout.Parts:
		times = max(1, d.info.Width())
	case f.Count == layout.Constant:
		return fmt.Sprintf("for _ in range(%d):", times/step)
	}
	return "for _ in range(" + sum(phrase.Times(int64(times/step), d.variable(f.Count)), phrase.Times(int64(-f.Less*times/step), "")) + "):"
}

func (d *draft) isNumbered() bool {
	return d.Layout.Print == layout.Winner && strings.Contains(strings.Join(d.Layout.Words, ","), layout.CaseMark)
}

func (d *draft) print(result string) []string {
	switch {
	case d.printsMoves():
		return d.printMoves()
	case d.Layout.Print == layout.BestPlay && d.draws:
		return []string{"result = " + result, fmt.Sprint("if result == ", d.drawn(), ":"), "    print(" + d.text(d.Layout.Word(game.Draw)) + ")", "else:", "    print(result)"}
	case d.Layout.Print != layout.Winner:
		return []string{"print(" + result + ")"}
	}
	says := func(o game.Outcome) string { return d.text(d.Layout.Word(o)) }
	var lines []string
	answer := ""
	if d.draws {
		lines = []string{"result = " + result}
		result, answer = "result", fmt.Sprintf("%s if result == %d else ", says(game.Draw), d.drawn())
	}
	answer += fmt.Sprintf("%s if %s else %s", says(game.Win), d.wins(result), says(game.Lose))
	if d.isNumbered() {
		answer = fmt.Sprintf("replaced(%s, %s, cases)", answer, d.text(layout.CaseMark))
	}
	return append(lines, "print("+answer+")")
}

func (d *draft) describeInput() string {
	l, text := d.Layout, ""
	names := func(fields []layout.Field) (names []string) {
		for _, f := range fields {
			name := l.Spelt(f)
			switch whole := d.info.Width() == game.AnyArity; {
			case f.Span == layout.Parts:
				name = map[bool]string{false: "the parts", true: "those numbers"}[whole]
			case name == "":
				name = map[bool]string{false: "the number of parts", true: "how many numbers it has"}[whole]
			}
			names = append(names, name)
		}
		return names
	}
	if l.Header > 0 {
		text = strings.Join(names(l.Fields[:l.Header]), " ") + "; then "
	}
	if l.Counted {
		text += "the number of cases; then "
	}
	if l.ByLines() {
		text += "one position to a line"
	} else {
		text += "for each case, " + phrase.List(names(l.Case()), "and")
	}
	if l.Until != nil {
		text += "; until " + strings.Join(l.Marker(), " ")
	}
	return text + "."
}
