package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// A function is a def or a lambda.
type function struct {
	code     *syntax.Function
	frame    *frame
	defaults []value // for each parameter; nil where it has none
	cached   bool
}

func (t *translator) define(f *frame, code *syntax.Function) *function {
	fn := &function{code: code, frame: f, defaults: make([]value, len(code.Params))}
	for i, p := range code.Params {
		if p.Default != nil {
			fn.defaults[i] = t.eval(f, p.Default)
		}
	}
	return fn
}

func (t *translator) callExpr(f *frame, e *syntax.Call) value {
	callee := t.eval(f, e.Fn)
	args := t.listed(t.display(f, e.Args))
	named := map[string]value{}
	for _, k := range e.Keywords {
		if k.Name == "" {
			t.outside("a call with **")
		}
		named[k.Name] = t.eval(f, k.Value)
	}
	t.at(e)
	return t.call(callee, args, named)
}

func (t *translator) call(callee value, args []value, named map[string]value) value {
	switch callee := callee.(type) {
	case *function:
		return t.callFunction(callee, args, named)
	case builtin:
		if len(named) > 0 {
			return t.withKeywords(callee, args, named)
		}
		return t.builtin(callee, args)
	case method:
		if len(named) == 0 {
			return t.method(callee, args)
		}
	}
	return t.outside("a call that cannot be translated")
}

func (t *translator) callFunction(fn *function, args []value, named map[string]value) (result value) {
	const deepest = 48
	if t.depth++; t.depth > deepest {
		t.outside("recursion that depends on the position")
	}
	f := t.pass(fn, args, named)
	walruses := len(t.walruses)
	if fn.code.Generator {
		result = t.iterator(func(into *list) {
			f.yielded = into
			t.block(f, fn.code.Body)
		})
	} else {
		t.block(f, fn.code.Body)
		t.proceed(f, func() { f.result = none{} })
		if result = f.result; result == nil { // it always raises
			result = unknown{}
		}
	}
	t.depth--
	t.walruses, f.over = t.walruses[:walruses], true
	if fn.cached { // the arguments are its key, and every call gets the same result
		for _, v := range args {
			t.mustHash(v)
		}
		if len(named) > 0 || t.mayBe(result, anIterator) {
			t.outside("a cached generator, or a cached call with keywords")
		}
		t.freeze(result)
	}
	return result
}

// pass returns the frame of a call, with its parameters set.
func (t *translator) pass(fn *function, args []value, named map[string]value) *frame {
	f, used := newFrame(fn.frame, fn.code), 0
	for i, p := range fn.code.Params {
		v, given := named[p.Name.ID]
		switch {
		case p.Kind == syntax.KeywordRest:
			t.outside("a parameter with **")
		case p.Kind == syntax.Rest:
			v = &tuple{slices.Clip(args)}
			if len(args) == 1 {
				if all, ok := args[0].(spliced); ok {
					v = all.row
				}
			}
			args = nil
		case p.Kind != syntax.KeywordOnly && len(args) > 0:
			v, args = args[0], args[1:]
		case p.Kind != syntax.PositionalOnly && given:
			used++
		case fn.defaults[i] != nil:
			v = fn.defaults[i]
		default:
			t.outside("a call with too few arguments")
		}
		f.vars[p.Name.Binding] = v
	}
	if used < len(named) || len(args) > 0 {
		t.outside("a call with too many arguments")
	}
	return f
}

// importInto runs an import inside a function. Only the builtins that are translated
// can be called, so an import of any other is refused here.
func (t *translator) importInto(f *frame, s *syntax.Import) {
	name := builtin(s.Module)
	if s.Member != "" {
		name += "." + builtin(s.Member)
	}
	if !slices.Contains([]builtin{"math", "math.isqrt", "math.gcd", "math.sqrt", "math.floor", "math.ceil", "itertools", "functools", "functools.reduce"}, name) {
		t.outside("an import inside a function")
	}
	t.assign(f, s.Target, name)
}
