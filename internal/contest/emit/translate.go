package emit

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"unicode"
)

// This file and expression.go turn a small typed subset of Python into C++ and
// Java, so that each form is written once. The subset has one statement to a
// line, and a variable belongs to the block that first assigns it. // and % take
// no negative operand, because the languages disagree on those.

// A kind is the type of an expression, named as in an annotation.
type kind string

const (
	none    kind = ""
	boolean kind = "bool"
	small   kind = "small" // 32 bits: a short literal, a length, a cell
	word    kind = "int"   // 64 bits
	item    kind = "item"  // a word in a Java list, which is boxed
	bigint  kind = "Big"   // a natural number of any size
	text    kind = "Text"
	array   kind = "Array" // of cells, with a fixed length
	list    kind = "List"  // of words, which can grow
)

// A translator writes C++ or Java.
type translator struct {
	java  bool
	words bool            // Big is a machine word
	kinds map[string]kind // of the variables in scope, and of what functions return
	needs []string        // the sections that the C++ operators on Big come from
	outer []map[string]kind
	gives kind // what the current function returns
	err   error
}

func (t *translator) fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("internal error in emit: "+format, args...)
	}
}

// either returns the text for the language.
func (t *translator) either(cpp, java string) string {
	if t.java {
		return java
	}
	return cpp
}

func (t *translator) annotation(name string) kind {
	if kind(name) == bigint && t.words {
		return word
	}
	return kind(name)
}

func (t *translator) typeName(k kind) string {
	switch k {
	case boolean:
		return t.either("bool", "boolean")
	case word:
		return t.either("ll", "long")
	case bigint:
		t.needs = append(t.needs, "Big")
		return t.either("Big", "BigInteger")
	case text:
		return t.either("string", "String")
	case array:
		return t.either("vector<int>", "int[]")
	case list:
		return t.either("vector<ll>", "ArrayList<Long>")
	}
	return "void"
}

// translate returns source in the translator's language.
func (t *translator) translate(source string) string {
	const step = "    "
	var out []string
	closeTo := func(depth int) {
		for len(t.outer) > depth {
			t.kinds, t.outer = t.outer[len(t.outer)-1], t.outer[:len(t.outer)-1]
			out = append(out, strings.Repeat(step, len(t.outer))+"}")
		}
	}
	for rest := source; rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		statement, remark, remarked := strings.Cut(strings.TrimSpace(line), "#")
		statement, depth := strings.TrimSpace(statement), (len(line)-len(strings.TrimLeft(line, " ")))/len(step)
		closeTo(depth)
		switch {
		case strings.HasPrefix(statement, "global "):
			continue
		case strings.HasPrefix(statement, "def "):
			body, _, _ := strings.Cut(rest, "\n\n")
			line = t.function(statement, body)
		case strings.HasSuffix(statement, ":"):
			if line = t.block(strings.TrimSuffix(statement, ":")); strings.HasPrefix(line, "else") {
				line, out = "} "+line, out[:len(out)-1]
			}
		case statement != "":
			line = t.statement(statement) + ";"
		default:
			line = ""
		}
		if remarked {
			line = strings.TrimSpace(line + "  //" + remark)
		}
		out = append(out, strings.Repeat(step, depth)+line)
	}
	closeTo(0)
	return strings.Join(out, "\n")
}

func (t *translator) open() { t.outer, t.kinds = append(t.outer, t.kinds), maps.Clone(t.kinds) }

func (t *translator) function(line, body string) string {
	name, rest, _ := strings.Cut(strings.TrimPrefix(line, "def "), "(")
	parameters, result, _ := strings.Cut(rest, ")")
	t.gives = t.annotation(strings.Trim(result, " ->:"))
	t.kinds[name] = t.gives
	t.open()
	var declared []string
	for parameter := range strings.SplitSeq(parameters, ", ") {
		name, annotation, ok := strings.Cut(parameter, ": ")
		if !ok {
			continue
		}
		t.kinds[name] = t.annotation(annotation)
		typeName := t.typeName(t.kinds[name])
		if k := t.kinds[name]; !t.java && (k == text || k == list || k == array) {
			typeName = "const " + typeName + "&"
		}
		if t.java || mentions(body, name) { // C++ warns of a named parameter that is not used
			typeName += " " + name
		}
		declared = append(declared, typeName)
	}
	return fmt.Sprintf("%s%s %s(%s) {", t.either("", "static "), t.typeName(t.gives), name, strings.Join(declared, ", "))
}

func (t *translator) block(line string) string {
	t.open()
	keyword, rest, _ := strings.Cut(line, " ")
	switch keyword {
	case "else":
		return "else {"
	case "elif":
		return "else if (" + t.parse(rest).code + ") {"
	case "for":
		name, over, _ := strings.Cut(rest, " in ")
		return "for (" + t.loop(name, over) + ") {"
	}
	return keyword + " (" + t.parse(rest).code + ") {"
}

func (t *translator) loop(name, over string) string {
	t.kinds[name] = word
	start := t.typeName(word) + " " + name
	bounds, isRange := strings.CutPrefix(over, "range")
	if !isRange {
		return start + " : " + t.parse(over).code
	}
	args := t.arguments(bounds)
	switch {
	case name == "_": // the count is evaluated once, as it may be read from the input
		name = "left" + strings.TrimPrefix(fmt.Sprint(len(t.outer)-1), "1")
		return fmt.Sprintf("%s %s = %s; %[2]s > 0; %[2]s--", t.typeName(word), name, args[0].code)
	case len(args) == 1:
		return fmt.Sprintf("%s = 0; %s < %s; %[2]s++", start, name, args[0].code)
	case len(args) == 2:
		return fmt.Sprintf("%s = %s; %s < %s; %[3]s++", start, args[0].code, name, args[1].code)
	case args[2].code == "-1":
		return fmt.Sprintf("%s = %s; %s > %s; %[3]s--", start, args[0].code, name, args[1].code)
	}
	return fmt.Sprintf("%s = %s; %s < %s; %[3]s += %[5]s", start, args[0].code, name, args[1].code, args[2].code)
}

func (t *translator) statement(line string) string {
	if result, ok := strings.CutPrefix(line, "return "); ok {
		return "return " + t.convert(t.parse(result), t.gives).code
	}
	for _, operator := range []string{"", "+", "-", "*", "//", "%", "^", "|"} {
		if target, source, ok := strings.Cut(line, " "+operator+"= "); ok {
			return t.assign(target, operator, source)
		}
	}
	if line == "break" || line == "continue" {
		return line
	}
	return t.parse(line).code
}

func (t *translator) assign(target, operator, source string) string {
	name, annotation, _ := strings.Cut(target, ": ")
	if _, known := t.kinds[name]; !known && !strings.Contains(name, "[") {
		return t.declare(name, t.annotation(annotation), t.parse(source))
	}
	left, right := t.parse(target), t.parse(source)
	if operator != "" && left.kind == bigint {
		right, operator = t.parse(target+" "+operator+" "+parenthesised(source)), ""
	}
	operator = strings.Replace(operator, "//", "/", 1)
	if left.kind == item {
		if operator != "" {
			right = t.parse(target + " " + operator + " " + parenthesised(source))
		}
		return strings.Replace(strings.TrimSuffix(left.code, ")"), ".get(", ".set(", 1) + ", " + t.boxed(right) + ")"
	}
	return left.code + " " + operator + "= " + t.convert(right, left.kind).code
}

func parenthesised(source string) string { return "(" + source + ")" }

func (t *translator) declare(name string, k kind, v value) string {
	if k == none {
		if k = v.kind; k == small || k == item {
			k = word
		}
	}
	t.kinds[name] = k
	var prefix string
	if len(t.outer) == 0 {
		if prefix = t.either("", "static "); !strings.ContainsFunc(name, unicode.IsLower) {
			prefix += t.either("const ", "final ")
		}
	}
	declaration := prefix + t.typeName(k) + " " + name
	if v.code == "{}" {
		return declaration
	}
	return declaration + " = " + t.convert(v, k).code
}

// identifiers returns the names that source has outside its comments.
func identifiers(source string, l Language) []string {
	var names []string
	mark := map[bool]string{true: "# ", false: "// "}[l == Python]
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(line, mark)
		for i, piece := range strings.Split(line, `"`) {
			if i%2 == 0 { // the others are in quotes
				names = append(names, strings.FieldsFunc(piece, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
			}
		}
	}
	return names
}

func mentions(source, name string) bool {
	return strings.Contains(" "+strings.Join(identifiers(source, Python), " ")+" ", " "+name+" ")
}

// untyped returns source as plain Python.
func untyped(source string) string {
	return regexp.MustCompile(`(:| ->) (bool|int|Big|Text|Array|List)\b`).ReplaceAllString(source, "")
}
