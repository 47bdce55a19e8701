package emit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
)

// This file writes one function to paste into a program, in place of a whole program.
// Its arguments are the fields of the layout, and all else is hidden from the caller.

// An argument is one of the function's.
type argument struct {
	name   string
	isList bool
}

// asFunction replaces a line of the layout by the numbers of one part.
func (j *job) asFunction() error {
	if l := j.Layout; l.Print != layout.Winner && l.Print != layout.Value || l.Words != nil {
		return game.BadInput("--function writes wins, or with --print value the function value; it prints nothing")
	}
	width := j.info.Width()
	if !j.Layout.ByLines() || width == game.AnyArity {
		return nil
	}
	fields := slices.Clone(j.Layout.Fields[:j.Layout.Header])
	for i := range width {
		name := (&draft{arity: width}).parameter(i)
		for j.Layout.Index(name) >= 0 {
			name += "1"
		}
		fields = append(fields, layout.Field{Name: name})
	}
	j.Layout.Fields = fields
	return nil
}

func (j *job) functionName() string {
	return map[layout.Print]string{layout.Winner: "wins", layout.Value: "value"}[j.Layout.Print]
}

func (j *job) arguments() (all []argument) {
	for i, f := range j.Layout.Fields {
		if f.Role == layout.Position || f.Role == layout.Rule {
			all = append(all, argument{j.variable(i), f.Span != layout.One})
		}
	}
	return all
}

// spell writes the arguments, each by the format for a number or for a list.
func spell(arguments []argument, number, list string) string {
	var texts []string
	for _, a := range arguments {
		texts = append(texts, fmt.Sprintf(map[bool]string{false: number, true: list}[a.isList], a.name))
	}
	return strings.Join(texts, ", ")
}

// addAnswer adds the function answer, which enclose passes the caller's arguments to.
func (d *draft) addAnswer() error {
	var body []string
	d.checked("")
	for i, f := range d.Layout.Fields {
		if f.Span == layout.One && f.Role == layout.Position {
			body = append(body, "checked("+d.variable(i)+")")
		}
	}
	lines, result, err := d.evaluate("")
	if err != nil {
		return err
	}
	body, gives := slices.Concat(body, d.prepare, lines), word
	if d.draws {
		body = append(body, fmt.Sprint("if ", result, " == ", drawn, ":"), `    fail("the position is a draw")`)
	}
	if d.Layout.Print == layout.Winner {
		result, gives = d.wins(result), boolean
	}
	d.add(fmt.Sprintf("def answer(%s) -> %s:", spell(d.arguments(), "%s: int", "%s: List"), gives), indented(append(body, "return "+result)...))
	return nil
}

// enclose hides a linked body, and adds the function that the caller sees.
func (d *draft) enclose(body string) string {
	name, arguments := d.functionName(), d.arguments()
	call := "answer(" + spell(arguments, "%s", "%s") + ")"
	switch d.Language {
	case CPP:
		gives := map[string]string{"wins": "bool", "value": "long long"}[name]
		return fmt.Sprintf("namespace grundy {\nusing namespace std;\nusing ll = long long;\n\n%s\n}  // namespace grundy\n\n%s %s(%s) { return grundy::%s; }",
			body, gives, name, spell(arguments, "long long %s", "const std::vector<long long>& %s"), call)
	case Java:
		// Code that is pasted into a class can import nothing.
		body = regexp.MustCompile(`\b(ArrayList|Arrays|Collections|HashMap|HashSet)\b`).ReplaceAllString(body, "java.util.$1")
		gives := map[string]string{"wins": "boolean", "value": "long"}[name]
		return fmt.Sprintf("static class Grundy {\n%s\n}\n\nstatic %s %s(%s) {\n    return Grundy.answer(%s);\n}", indented(body),
			gives, name, spell(arguments, "long %s", "long[] %s"), spell(arguments, "%s", "Grundy.listed(%s)"))
	}
	return fmt.Sprintf("%s\n\n%s = grundy()", closure("grundy", body, "answer"), name)
}

// closure puts Python's top-level code into a function, so that its names are its own.
func closure(name, body, result string) string {
	body = regexp.MustCompile(`(?m)^( +)global `).ReplaceAllString(body, "${1}nonlocal ")
	return "def " + name + "():\n" + indented(body, "", "return "+result)
}

func (d *draft) describeUse() string {
	text := d.functionName() + "(" + spell(d.arguments(), "%s", "%s[]") + ") "
	if d.Layout.Print == layout.Winner {
		text += "tells whether the player to move wins."
	} else {
		text += "is the Grundy value."
	}
	if d.Language == Java {
		text += " Paste it inside your class."
	}
	return text
}
