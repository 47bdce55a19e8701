package emit

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/python/syntax"
)

// This file, statement.go and expression.go turn a small typed subset of Python into C++ and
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
	gives kind            // what the current function returns
	err   error

	lines []string // of the source, for its comments
	done  int      // how many of them have been translated
	out   []string
	depth int // of blocks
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

// annotation returns the kind that a type hint names. The hint may be nil.
func (t *translator) annotation(hint syntax.Expr) kind {
	name, ok := hint.(*syntax.Name)
	switch {
	case !ok:
		return none
	case kind(name.ID) == bigint && t.words:
		return word
	}
	return kind(name.ID)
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

// translate returns source in the translator's language, with its comments and its blank lines.
func (t *translator) translate(source string) string {
	file, err := syntax.Parse(source)
	if err != nil {
		t.fail("%w", err)
		return ""
	}
	t.lines, t.done, t.out = strings.Split(strings.TrimSuffix(source, "\n"), "\n"), 0, nil
	t.statements(file.Body)
	t.copyComments()
	return strings.Join(t.out, "\n")
}

// copyComments copies the comments and blank lines that come next in the source.
func (t *translator) copyComments() {
	for t.done < len(t.lines) {
		if code, _, _ := strings.Cut(t.lines[t.done], "#"); strings.TrimSpace(code) != "" {
			return
		}
		t.write("", t.done+1)
	}
}

// write adds a line of code, with the comment of the source's line that it stands for.
func (t *translator) write(code string, line int) {
	if _, remark, ok := strings.Cut(t.lines[line-1], "#"); ok {
		code = strings.TrimSpace(code + "  //" + remark)
	}
	t.done = line
	t.out = append(t.out, strings.TrimRight(t.indent()+code, " "))
}

func (t *translator) indent() string { return strings.Repeat("    ", t.depth) }

func parenthesised(source string) string { return "(" + source + ")" }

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

// untyped returns source as plain Python.
func untyped(source string) string {
	return regexp.MustCompile(`(:| ->) (bool|int|Big|Text|Array|List)\b`).ReplaceAllString(source, "")
}
