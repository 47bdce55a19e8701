package emit

import (
	"fmt"
	"maps"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/python/syntax"
)

func (t *translator) statements(block []syntax.Stmt) {
	for _, s := range block {
		t.copyComments()
		line := s.Start().Line
		switch s := s.(type) {
		case *syntax.Global:
			t.done = line
		case *syntax.Def:
			t.gives = t.annotation(s.Returns)
			t.kinds[s.Name] = t.gives
			t.block(line, s.Body, func() string { return t.signature(s.Function) })
		case *syntax.If:
			t.conditional("if", s)
		case *syntax.While:
			t.block(line, s.Body, func() string { return "while (" + t.expression(s.Cond).code + ")" })
		case *syntax.For:
			t.block(line, s.Body, func() string { return "for (" + t.loop(s) + ")" })
		default:
			t.write(t.simple(s)+";", line)
		}
	}
}

// block writes a head and its body, whose variables end with it.
func (t *translator) block(line int, body []syntax.Stmt, head func() string) {
	outer := t.kinds
	t.kinds = maps.Clone(outer)
	t.write(head()+" {", line)
	t.depth++
	t.statements(body)
	t.depth--
	t.kinds, t.out = outer, append(t.out, t.indent()+"}")
}

func (t *translator) conditional(keyword string, s *syntax.If) {
	t.block(s.Line, s.Body, func() string { return keyword + " (" + t.expression(s.Cond).code + ")" })
	if len(s.Else) == 0 {
		return
	}
	t.out = t.out[:len(t.out)-1] // the brace moves to the line of the else
	t.copyComments()
	if elif, ok := s.Else[0].(*syntax.If); ok && elif.Col == s.Col {
		t.conditional("} else if", elif)
	} else {
		t.block(t.done+1, s.Else, func() string { return "} else" })
	}
}

func (t *translator) signature(fn *syntax.Function) string {
	var declared []string
	for _, p := range fn.Params {
		name, k := p.Name.ID, t.annotation(p.Hint)
		t.kinds[name] = k
		typeName := t.typeName(k)
		if !t.java && (k == text || k == list || k == array) {
			typeName = "const " + typeName + "&"
		}
		if t.java || mentions(fn.Body, name) { // C++ warns of a named parameter that is not used
			typeName += " " + name
		}
		declared = append(declared, typeName)
	}
	return fmt.Sprintf("%s%s %s(%s)", t.either("", "static "), t.typeName(t.gives), fn.Name, strings.Join(declared, ", "))
}

func mentions(body []syntax.Stmt, id string) (found bool) {
	syntax.Walk(&syntax.File{Body: body}, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		found = found || ok && name.ID == id
		return !found
	})
	return found
}

func (t *translator) loop(s *syntax.For) string {
	name := s.Target.(*syntax.Name).ID
	t.kinds[name] = word
	start := t.typeName(word) + " " + name
	call, ok := s.Iter.(*syntax.Call)
	if !ok || call.Fn.(*syntax.Name).ID != "range" {
		return start + " : " + t.expression(s.Iter).code
	}
	args := t.each(call.Args)
	end := args[min(1, len(args)-1)].operand(additive)
	switch {
	case name == "_": // the count is evaluated once, as it may be read from the input
		if name = "left"; t.depth > 1 {
			name += fmt.Sprint(t.depth)
		}
		return fmt.Sprintf("%s %s = %s; %[2]s > 0; %[2]s--", t.typeName(word), name, args[0].code)
	case len(args) == 1:
		return fmt.Sprintf("%s = 0; %s < %s; %[2]s++", start, name, end)
	case len(args) == 2:
		return fmt.Sprintf("%s = %s; %s < %s; %[3]s++", start, args[0].code, name, end)
	case args[2].code == "-1":
		return fmt.Sprintf("%s = %s; %s > %s; %[3]s--", start, args[0].code, name, end)
	}
	return fmt.Sprintf("%s = %s; %s < %s; %[3]s += %[5]s", start, args[0].code, name, end, args[2].code)
}

// simple translates a statement that has no block.
func (t *translator) simple(s syntax.Stmt) string {
	switch s := s.(type) {
	case *syntax.Return:
		if s.X == nil {
			return "return"
		}
		return "return " + t.convert(t.expression(s.X), t.gives).code
	case *syntax.Break:
		return "break"
	case *syntax.Continue:
		return "continue"
	case *syntax.ExprStmt:
		return t.expression(s.X).code
	case *syntax.AugAssign:
		return t.assign(t.expression(s.Target), string(s.Op), t.expression(s.Value))
	case *syntax.Assign:
		if name, ok := s.Targets[0].(*syntax.Name); ok {
			if _, known := t.kinds[name.ID]; !known {
				return t.declare(name.ID, t.annotation(s.Hint), t.expression(s.Value))
			}
		}
		return t.assign(t.expression(s.Targets[0]), "", t.expression(s.Value))
	}
	t.fail("%T is outside the subset", s)
	return ""
}

// assign translates left = right, or left += right and the like.
func (t *translator) assign(left value, operator string, right value) string {
	if operator != "" && (left.kind == bigint || left.kind == item) {
		right, operator = t.binary(operator, left, right), ""
	}
	if left.kind == item {
		return strings.Replace(strings.TrimSuffix(left.code, ")"), ".get(", ".set(", 1) + ", " + t.boxed(right) + ")"
	}
	return left.code + " " + strings.Replace(operator, "//", "/", 1) + "= " + t.convert(right, left.kind).code
}

func (t *translator) declare(name string, k kind, v value) string {
	if k == none {
		if k = v.kind; k == small || k == item {
			k = word
		}
	}
	t.kinds[name] = k
	var prefix string
	if t.depth == 0 {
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
