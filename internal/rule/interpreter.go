package rule

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule/clause"
)

// An interpreter runs a rule with Starlark itself. It defines what a rule means.
type interpreter struct {
	source       Source
	print        func(line string)
	longestReply int

	spent   uint64 // the steps of the last call
	params  map[string]any
	file    *syntax.File
	globals starlark.StringDict // nil until the top level has run
	shape   clause.Shape
	entries [askStart + 1]*starlark.Function // by request
}

func entryName(ask byte) string {
	return [...]string{askMoves: "moves", askLegal: "legal", askStart: "start"}[ask]
}

// callName says what a request evaluates, for a message.
func callName(request reader) string {
	ask := byte(request.count())
	if request.count(); ask == askDescription {
		return ""
	}
	return entryName(ask) + "(" + request.part().Brief() + ")"
}

// answer serves one request. An error is an *Error.
func (in *interpreter) answer(ctx context.Context, request []byte) (reply []byte, err error) {
	rest := reader(request)
	ask, steps, line := byte(rest.count()), rest.count(), 0
	thread := &starlark.Thread{Print: func(_ *starlark.Thread, text string) { in.print(text + "\n") }}
	defer context.AfterFunc(ctx, func() { thread.Cancel("stopped") })()
	defer func() {
		in.spent = thread.Steps
		if r := recover(); r != nil { // as Starlark does on list(range(1 << 62))
			err = game.OutOfReach("the rule builds something too large (%v)", r)
		}
		if err != nil {
			reply = nil
		}
		if fault := (*Error)(nil); err != nil && !errors.As(err, &fault) {
			fault = runError(in.source.Name, line, err)
			if in.globals != nil {
				fault.Call = callName(request)
			}
			err = fault
		}
	}()
	if in.globals == nil {
		if err := in.load(thread); err != nil {
			return nil, err
		}
	}
	if ask == askDescription {
		reply, err = json.Marshal(description{in.shape, constantsOf(in.file, in.globals)})
		return append([]byte{0}, reply...), err
	}
	if thread.Steps, line = 0, int(in.entries[ask].Position().Line); steps != unlimited {
		thread.SetMaxExecutionSteps(steps)
	}
	var args starlark.Tuple
	for _, n := range rest.part() {
		args = append(args, starlark.MakeBigInt(n))
	}
	result, err := starlark.Call(thread, in.entries[ask], args, nil)
	if err != nil {
		return nil, err
	}
	switch {
	case ask == askLegal && result.Truth() == starlark.True:
		reply = []byte{1}
	case ask == askMoves:
		reply, err = in.options(ctx, thread, result)
	case ask == askStart:
		var state starlark.Tuple
		if state, err = in.state(result); err != nil {
			err = fmt.Errorf("the first state is wrong: %w", err)
		} else {
			reply = appendTuple(nil, state)
		}
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, game.ErrOutOfReach) {
		line = in.returnLine(thread, ask, args)
	}
	return append(binary.AppendUvarint(make([]byte, 0, 10+len(reply)), thread.Steps), reply...), err
}

func (in *interpreter) load(thread *starlark.Thread) (err error) {
	if in.params, err = parseParams(in.source); err == nil {
		in.file, err = parse(in.source)
	}
	if err != nil {
		return err
	}
	guardEqualities(in.file)
	program, err := starlark.FileProgram(in.file, func(name string) bool { return name == equalName || isBuiltin(name) })
	if err != nil {
		return syntaxError(in.source, err)
	}
	in.shape = clause.Shape{}
	globals, err := program.Init(thread, builtins(func(args starlark.Tuple) (starlark.Value, error) {
		name, ok := args[0].(starlark.String)
		if !ok {
			return nil, fmt.Errorf("the name is a %s, and must be a string", args[0].Type())
		} else if in.globals != nil {
			return nil, errors.New(`it belongs at the top level, as in K = param("k", 3)`)
		}
		in.shape.Params = append(in.shape.Params, string(name))
		return in.param(args), nil
	}))
	if err == nil {
		err = in.declare(globals)
	}
	if err == nil {
		globals.Freeze()
		in.globals = globals
	}
	return err
}

// param returns the value of param(name, default), whose name is a string.
func (in *interpreter) param(args starlark.Tuple) starlark.Value {
	if data, given := in.params[string(args[0].(starlark.String))]; given {
		return toStarlark(data)
	}
	return args[1]
}

// declare finds the functions and the convention.
func (in *interpreter) declare(globals starlark.StringDict) error {
	fault := func(name, format string, args ...any) error {
		return &Error{File: in.source.Name, Line: lineOf(in.file, name), Message: fmt.Sprintf(format, args...)}
	}
	if globals["moves"] == nil {
		return fault("moves", "there is no function moves; expected def moves(n), which returns a list of options")
	}
	var arities [askStart + 1]int
	for ask := askMoves; ask <= askStart; ask++ {
		name := entryName(ask)
		fn, ok := globals[name].(*starlark.Function)
		if ok {
			in.entries[ask], arities[ask] = fn, arityOf(fn)
		}
		if globals[name] != nil && arities[ask] == 0 {
			return fault(name, "%s must be a function of the numbers of a position, as in def %s(n)", name, name)
		}
	}
	if v := globals["MISERE"]; v != nil && v != starlark.True && v != starlark.False {
		return fault("MISERE", "MISERE is a %s; expected True or False", v.Type())
	}
	in.shape.Arity, in.shape.Opening = arities[askMoves], arities[askStart]
	in.shape.HasLegal, in.shape.Misere = arities[askLegal] != 0, globals["MISERE"] == starlark.True
	return nil
}

// arityOf counts the parameters that have no default.
func arityOf(fn *starlark.Function) (arity int) {
	if fn.HasVarargs() {
		return game.AnyArity
	}
	plain := fn.NumParams() - fn.NumKwonlyParams()
	if fn.HasKwargs() {
		plain--
	}
	for arity < plain && fn.ParamDefault(arity) == nil {
		arity++
	}
	return arity
}

// options checks what moves returned, and encodes the options that are not dropped.
func (in *interpreter) options(ctx context.Context, thread *starlark.Thread, result starlark.Value) (reply []byte, err error) {
	list, ok := result.(starlark.Iterable)
	if !ok {
		return nil, fmt.Errorf("moves returned %s; expected a list of options, which is [] where there is no move", result)
	}
	once := big.NewInt(1)
	for option := range starlark.Elements(list) {
		s, ok := option.(*split)
		if !ok {
			s = &split{parts: []starlark.Value{option}}
		}
		start, copies := len(reply), s.copies
		if copies == nil {
			copies = once
		}
		reply = binary.AppendUvarint(appendNumber(reply, copies), uint64(len(s.parts)))
		kept := copies.Sign() >= 0
		for _, part := range s.parts {
			numbers, err := in.state(part)
			if err != nil {
				return nil, fmt.Errorf("an option is wrong: %w", err)
			}
			if kept {
				if kept, err = in.isPosition(thread, numbers); err != nil {
					return nil, err
				}
			}
			reply = appendTuple(reply, numbers)
		}
		if !kept {
			reply = reply[:start]
		}
		if len(reply) > in.longestReply {
			return nil, game.Limited(game.MoreMemory, "the options take more than %s", game.Bytes(float64(in.longestReply)))
		} else if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return reply, nil
}

// state checks the type and the length of a part.
func (in *interpreter) state(v starlark.Value) (starlark.Tuple, error) {
	numbers, err := numbersOf(v)
	if err == nil && in.shape.Arity != game.AnyArity && len(numbers) != in.shape.Arity {
		return nil, fmt.Errorf("%s has length %d and moves takes %d; a split is written parts(a, b)", v, len(numbers), in.shape.Arity)
	}
	for _, v := range numbers {
		if _, small := v.(starlark.Int).Int64(); !small && v.(starlark.Int).BigInt().BitLen() > clause.LongestNumber {
			return nil, game.OutOfReach("a number has more than %d digits", game.MaxDigits)
		}
	}
	return numbers, err
}

func (in *interpreter) isPosition(thread *starlark.Thread, numbers starlark.Tuple) (bool, error) {
	for _, n := range numbers {
		if n.(starlark.Int).Sign() < 0 {
			return false, nil
		}
	}
	if !in.shape.HasLegal {
		return true, nil
	}
	legal, err := starlark.Call(thread, in.entries[askLegal], numbers, nil)
	return err == nil && legal.Truth() == starlark.True, err
}
