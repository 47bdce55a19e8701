package emit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// This file writes one function to paste into a program, in place of a whole program.
// Its arguments are the fields of the layout, and all else is hidden from the caller.

// An argument is one of the function's.
type argument struct {
	name string
	kind kind // word, list or text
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

func (d *draft) arguments() (all []argument) {
	for i, f := range d.Layout.Fields {
		if f.Role == layout.Position || f.Role == layout.Rule {
			a := argument{d.variable(i), word}
			if f.Span == layout.Line && d.readsText() {
				a.kind = text
			} else if f.Span != layout.One {
				a.kind = list
			}
			all = append(all, a)
		}
	}
	return all
}

// spell writes the arguments, each by the format for a number, a list or a text.
func spell(arguments []argument, formats ...string) string {
	var texts []string
	for _, a := range arguments {
		texts = append(texts, fmt.Sprintf(formats[slices.Index([]kind{word, list, text}, a.kind)], a.name))
	}
	return strings.Join(texts, ", ")
}

// addAnswer adds the function answer, which enclose passes the caller's arguments to.
func (d *draft) addAnswer() error {
	var body []string
	d.addChecks()
	for i, f := range d.Layout.Fields {
		if f.Span == layout.One && f.Role == layout.Position {
			body = append(body, "checked("+d.variable(i)+")")
		} else if f.Span == layout.One && f.Role == layout.Rule {
			body = append(body, "if "+d.variable(i)+" < 0 or "+d.variable(i)+" > "+nat.Pow10(wordDigits).String()+":", `    fail("a number of the game is negative, or above 10^18")`)
		}
	}
	lines, result, err := d.evaluate("")
	if err != nil {
		return err
	}
	body, gives := slices.Concat(body, d.prepare, lines), word
	if d.draws {
		body = append(body, fmt.Sprint("if ", result, " == ", d.drawn(), ":"), `    fail("the position is a draw")`)
	}
	if d.Layout.Print == layout.Winner {
		result, gives = d.wins(result), boolean
	}
	d.add(fmt.Sprintf("def answer(%s) -> %s:", spell(d.arguments(), "%s: int", "%s: List", "%s: Text"), gives), indented(append(body, "return "+result)...))
	return nil
}

// enclose hides a linked body, and adds the function that the caller sees.
func (d *draft) enclose(body string) string {
	name, arguments := d.functionName(), d.arguments()
	call := "answer(" + spell(arguments, "%s", "%s", "%s") + ")"
	switch d.Language {
	case CPP:
		gives := map[string]string{"wins": "bool", "value": "long long"}[name]
		return fmt.Sprintf("namespace emitted {\nusing namespace std;\nusing ll = long long;\n\n%s\n}  // namespace emitted\n\n%s %s(%s) { return emitted::%s; }",
			body, gives, name, spell(arguments, "long long %s", "const std::vector<long long>& %s", "const std::string& %s"), call)
	case Java:
		// Code that is pasted into a class can import nothing.
		body = regexp.MustCompile(`\b(ArrayList|Arrays|Collections|HashMap|HashSet)\b`).ReplaceAllString(body, "java.util.$1")
		gives := map[string]string{"wins": "boolean", "value": "long"}[name]
		return fmt.Sprintf("static class Emitted {\n%s\n}\n\nstatic %s %s(%s) {\n    return Emitted.answer(%s);\n}", indented(body),
			gives, name, spell(arguments, "long %s", "long[] %s", "String %s"), spell(arguments, "%s", "Emitted.listed(%s)", "%s"))
	}
	return fmt.Sprintf("%s\n\n%s = emitted()", closure("emitted", body, "answer"), name)
}

// closure puts Python's top-level code into a function, so that its names are its own.
func closure(name, body, result string) string {
	body = regexp.MustCompile(`(?m)^( +)global `).ReplaceAllString(body, "${1}nonlocal ")
	return "def " + name + "():\n" + indented(body, "", "return "+result)
}

func (d *draft) describeUse() string {
	text := d.functionName() + "(" + spell(d.arguments(), "%s", "%s[]", "%s") + ") "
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
