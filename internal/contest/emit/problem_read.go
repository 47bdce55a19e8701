package emit

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// This file joins a form's function value to the program of a whole problem, where a part
// is any Python value and may be one that the form does not cover.

// A shortcut is a pattern or a table in such a program.
type shortcut struct {
	claim    game.Claim
	function string // defines pattern, which is value with its names hidden
	reader   string // gives it the numbers of a part
	opens    bool   // the parts are those that start is given
	isClosed bool   // by_pattern is there
	isLaw    bool   // by_law is, which returns the function that cuts a part into pieces
	limit    *big.Int
	covers   string // which positions, as sentences
}

// finishShortcut is finish for the draft of a whole problem. The result is in the problem.
func (d *draft) finishShortcut(ctx context.Context) error {
	k := newLinker(Python, false, true)
	s := &shortcut{claim: d.claim, opens: d.info.Opening != 0, limit: d.limit, covers: "The pattern covers numbers of any size."}
	more := map[bool]string{true: ", product, LOSES"}[d.quotient() != nil]
	s.function = d.filled(closure("make_pattern", k.body(strings.Join(d.blocks, "\n\n")), "value"+more)) + "\n\npattern" + more + " = make_pattern()"
	r := &reader{}
	if d.shape == nil {
		r.numbers(d)
	} else {
		r.shaped(d)
		s.opens, s.covers = d.shape.Opening, "The pattern covers "+d.shape.Domain()+"."
	}
	if d.limit != nil {
		r.decline("max(%s, default=0) > %d", r.all, d.limit)
		s.covers = strings.TrimSuffix(strings.Replace(s.covers, " of any size", "", 1), ".") + " up to " + spelt(d.limit) + "."
	}
	call, result := "result = pattern("+strings.Join(r.arguments, ", ")+")", "result if result >= 0 else None"
	if d.draws {
		result = fmt.Sprint("result if result != ", d.drawn(), " else None")
	}
	define := func(name, result string) string {
		return "def " + name + "(game, part):\n" + indented("try:", indented(append(r.lines, call)...), "except ValueError:  # it does not cover the part", "    return None", "return "+result)
	}
	var readers []string
	if s.isClosed = !d.onlyCuts; s.isClosed {
		readers = append(readers, define("by_pattern", result))
	}
	if law, ok := d.claim.Form.(*form.Independent); ok && d.cuts {
		cut := "partial(cut_by, " + [...]string{"by_member", "at_letter", "round_ring", "by_interaction"}[law.Law] + ")"
		s.isLaw, readers = true, append(readers, lawConstants(law), define("by_law", cut))
		s.covers += " Pieces with no formula are searched."
	}
	s.reader = strings.Join(readers, "\n\n")
	trial := *d.problem
	trial.shortcut = s
	if _, err := trial.write(ctx); err != nil { // it is too long
		return err
	}
	d.problem.shortcut = s
	return nil
}

func lawConstants(law *form.Independent) string {
	model, letter := collection(&law.Shape), fmt.Sprint(law.Letter)
	if model.Kind == shape.String {
		letter = strconv.QuoteToASCII(string(rune(law.Letter)))
	}
	return fmt.Sprintf("PATH, KIND, LETTER = %s, %s, %s", listLiteral(law.Path), typeName(model), letter)
}

func listLiteral[T int | int64 | rune](items []T) string {
	return strings.ReplaceAll(fmt.Sprint(items), " ", ", ")
}

func typeName(v shape.Value) string {
	return map[shape.Kind]string{shape.String: "str", shape.Tuple: "tuple", shape.Set: "frozenset"}[v.Kind]
}

// literal writes a part as Python.
func literal(v shape.Value) string {
	var members []string
	for _, m := range v.Members {
		members = append(members, literal(m)+",")
	}
	switch v.Kind {
	case shape.String:
		return strconv.QuoteToASCII(v.Text)
	case shape.Tuple:
		return "(" + strings.Join(members, " ") + ")"
	case shape.Set:
		return "frozenset([" + strings.Join(members, " ") + "])"
	}
	return v.Literal()
}

// A reader writes the lines that take a part apart, and give up on one of another shape.
type reader struct {
	lines     []string
	arguments []string // of the function value
	all       string   // a sequence of all its numbers
}

func (r *reader) decline(format string, args ...any) {
	r.lines = append(r.lines, "if "+fmt.Sprintf(format, args...)+":", "    return None")
}

// numbers reads a part for a form that has no shape.
func (r *reader) numbers(d *draft) {
	r.decline("game.params")
	if d.info.Width() == 1 {
		r.decline("type(part) is not int or part < 0")
		r.arguments, r.all = []string{"part"}, "[part]"
		return
	}
	r.lines, r.arguments, r.all = append(r.lines, "part = as_tuple(part)"), []string{"*part"}, "part"
	size := fmt.Sprint("len(part) != ", d.arity)
	if d.arity == game.AnyArity {
		size, r.arguments = "not part", []string{"list(part)"}
	}
	r.decline("%s or not are_numbers(part) or min(part) < 0", size)
}

// shaped does what form.Shape.Read does, as far as the function value leaves it.
func (r *reader) shaped(d *draft) {
	s, like, width := d.shape, d.shape.Like, d.info.Arity
	var params []string
	for _, slot := range s.Numbers {
		if slot.Param == "" {
			r.arguments = append(r.arguments, memberAt(slot.Path))
		} else {
			params = append(params, strconv.QuoteToASCII(slot.Param))
			r.arguments = append(r.arguments, "game.params["+params[len(params)-1]+"]")
		}
	}
	if params == nil {
		r.decline("game.params")
	} else {
		like = like.Members[len(params)]
		r.decline("game.params.keys() != {%s} or game.misere != %s", strings.Join(params, ", "), truth(d.misere))
	}
	if s.Opening {
		width = d.info.Opening
	}
	if width == game.AnyArity {
		r.lines = append(r.lines, "part = as_tuple(part)")
	}
	r.frame(s, like, nil)
	if r.all = "[" + strings.Join(r.arguments, ", ") + "]"; len(r.arguments) > 0 {
		r.decline("not are_numbers(%s)", r.all)
	}
	if s.Holds != form.Nothing {
		r.collection(s)
	}
}

func memberAt(path []int) string {
	code := "part"
	for _, i := range path {
		code += fmt.Sprint("[", i, "]")
	}
	return code
}

// frame requires the member at a path to be as in the model, but for the shape's numbers and its collection.
func (r *reader) frame(s *form.Shape, model shape.Value, path []int) {
	var varying [][]int
	for _, slot := range s.Numbers[s.Params():] {
		varying = append(varying, slot.Path)
	}
	if s.Holds != form.Nothing {
		varying = append(varying, s.Path)
	}
	i := slices.IndexFunc(varying, func(to []int) bool { return len(to) >= len(path) && slices.Equal(to[:len(path)], path) })
	switch {
	case i < 0:
		r.decline("%s != %s", memberAt(path), literal(model))
	case len(varying[i]) > len(path):
		r.decline("type(%s) is not tuple or len(%[1]s) != %d", memberAt(path), len(model.Members))
		for i, member := range model.Members {
			r.frame(s, member, append(slices.Clip(path), i))
		}
	}
}

func (r *reader) collection(s *form.Shape) {
	members, model := memberAt(s.Path), collection(s)
	r.decline("type(%s) is not %s", members, typeName(model))
	read, row := "row_of("+members+")", "tuple"
	if len(model.Members) > 0 {
		row = typeName(model.Members[0])
	}
	switch r.arguments = append(r.arguments, "heaps"); s.Holds {
	case form.Bag:
		read = "[0] * len(" + members + ")"
	case form.Records:
		read = fmt.Sprintf("cells_of(%s, tuple, %d)", members, s.Width)
	case form.Tree, form.Graph:
		read = fmt.Sprintf("cells_of(%s, %s, 2)", members, row)
	case form.Grid:
		r.decline("not %s or type(%[1]s[0]) is not %s or not %[1]s[0]", members, row)
		r.arguments = append(r.arguments, "len("+members+"[0])")
		read = fmt.Sprintf("cells_of(%s, %s, len(%[1]s[0]))", members, row)
	}
	r.lines, r.all = append(r.lines, "heaps = "+read), r.all+" + heaps"
}
