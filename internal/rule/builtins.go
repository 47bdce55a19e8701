package rule

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

const builtinNames = "param parts copies powers divisors gcd pow sum isqrt is_prime popcount"

func isBuiltin(name string) bool { return slices.Contains(strings.Fields(builtinNames), name) }

type builtin func(args starlark.Tuple) (starlark.Value, error)

// builtins returns the functions that a rule has besides Starlark's own.
func builtins(param builtin) starlark.StringDict {
	const many = 1 << 30
	all := starlark.StringDict{equalName: starlark.NewBuiltin(equalName, equal)}
	define := func(name string, least, most int, call builtin) {
		all[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			if len(named) > 0 {
				return nil, fmt.Errorf("%s takes no arguments by name", name)
			} else if len(args) < least || len(args) > most {
				return nil, fmt.Errorf("%s: got %d arguments, want %d", name, len(args), min(max(len(args), least), most))
			}
			result, err := call(args)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return result, nil
		})
	}
	define("param", 2, 2, param)
	define("parts", 0, many, parts)
	define("copies", 2, 2, copies)
	define("sum", 1, 2, sum)
	define("powers", 2, 2, members(clause.Powers))
	define("divisors", 1, 1, members(clause.Divisors))
	define("gcd", 2, many, operator(expr.GCD))
	define("pow", 2, 3, pow)
	define("isqrt", 1, 1, operator(expr.Isqrt))
	define("is_prime", 1, 1, operator(expr.IsPrime))
	define("popcount", 1, 1, operator(expr.Popcount))
	return all
}

func constants(args starlark.Tuple) ([]*expr.Expr, error) {
	all := make([]*expr.Expr, len(args))
	for i, arg := range args {
		n, ok := arg.(starlark.Int)
		if !ok {
			return nil, fmt.Errorf("got %s, want int", arg.Type())
		}
		all[i] = expr.Number(n.BigInt())
	}
	return all, nil
}

// operator shares its arithmetic with translated rules.
func operator(op expr.Op) builtin {
	return func(args starlark.Tuple) (starlark.Value, error) {
		numbers, err := constants(args)
		if err != nil {
			return nil, err
		}
		e := &expr.Expr{Op: op, Args: numbers[:min(2, len(numbers))]}
		for _, next := range numbers[len(e.Args):] {
			e = &expr.Expr{Op: op, Args: []*expr.Expr{e, next}}
		}
		value, err := e.Eval(nil)
		switch {
		case errors.Is(err, expr.ErrUndefined):
			return nil, fmt.Errorf("%s is negative", game.Brief(numbers[len(numbers)-1].Value))
		case err != nil:
			return nil, err
		case e.IsCondition():
			return starlark.Bool(value.Sign() != 0), nil
		}
		return starlark.MakeBigInt(value), nil
	}
}

func pow(args starlark.Tuple) (starlark.Value, error) {
	if len(args) == 2 {
		return operator(expr.Pow)(args)
	}
	n, err := constants(args)
	if err != nil {
		return nil, err
	} else if n[1].Value.Sign() < 0 || n[2].Value.Sign() <= 0 {
		return nil, errors.New("the exponent may not be negative, and the modulus must be positive")
	}
	power := new(big.Int).Exp(n[0].Value, n[1].Value, n[2].Value)
	return starlark.MakeBigInt(power.Mod(power, n[2].Value)), nil
}

func members(kind clause.SetKind) builtin {
	return func(args starlark.Tuple) (starlark.Value, error) {
		n, err := constants(args)
		if err != nil {
			return nil, err
		}
		var list []starlark.Value
		err = clause.Set{Kind: kind, From: n[0], To: n[len(n)-1], Step: n[0]}.Each(nil, func(member *big.Int) bool {
			list = append(list, starlark.MakeBigInt(member))
			return true
		})
		if errors.Is(err, expr.ErrUndefined) {
			err = fmt.Errorf("the base is %s, and must be at least 2", game.Brief(n[0].Value))
		}
		return starlark.NewList(list), err
	}
}

func sum(args starlark.Tuple) (total starlark.Value, err error) {
	terms, ok := args[0].(starlark.Iterable)
	if !ok {
		return nil, fmt.Errorf("got %s, want a list", args[0].Type())
	}
	if total = starlark.MakeInt(0); len(args) == 2 {
		total = args[1]
	}
	for term := range starlark.Elements(terms) {
		if total, err = starlark.Binary(syntax.PLUS, total, term); err != nil {
			break
		}
	}
	return total, err
}

// A split is the value of parts or copies.
type split struct {
	parts  []starlark.Value
	copies *big.Int // nil means once
}

func (s *split) String() string {
	text := "parts" + starlark.Tuple(s.parts).String()
	if s.copies != nil {
		return fmt.Sprintf("copies(%d, %s)", s.copies, text)
	}
	return text
}

func (*split) Type() string         { return "parts" }
func (*split) Freeze()              {}
func (*split) Truth() starlark.Bool { return true }

func (s *split) Hash() (uint32, error) { return starlark.Tuple(s.parts).Hash() }

// CompareSameType lets a rule sort its splits or remove repeats.
func (s *split) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	key := func(s *split) starlark.Tuple {
		count := starlark.MakeInt(1)
		if s.copies != nil {
			count = starlark.MakeBigInt(s.copies)
		}
		return append(starlark.Tuple{count}, s.parts...)
	}
	return starlark.CompareDepth(op, key(s), key(other.(*split)), depth)
}

func parts(args starlark.Tuple) (starlark.Value, error) {
	const mostCopies = 1 << 16
	s := &split{}
	for _, arg := range args {
		inner, nested := arg.(*split)
		switch {
		case !nested:
			if _, err := numbersOf(arg); err != nil {
				return nil, err
			}
			s.parts = append(s.parts, arg)
		case inner.copies == nil:
			s.parts = append(s.parts, inner.parts...)
		case inner.copies.Sign() < 0:
			return inner, nil // the whole option is dropped
		case inner.copies.Cmp(big.NewInt(mostCopies)) > 0:
			return nil, game.OutOfReach("more than %d copies can only be an option of their own", mostCopies)
		default:
			s.parts = append(s.parts, slices.Repeat(inner.parts, int(inner.copies.Int64()))...)
		}
	}
	return s, nil
}

func copies(args starlark.Tuple) (starlark.Value, error) {
	count, err := constants(args[:1])
	if err != nil {
		return nil, err
	}
	s, err := parts(args[1:])
	if err == nil && s.(*split).copies == nil {
		s.(*split).copies = count[0].Value
	}
	return s, err
}

// numbersOf returns the integers of a part: one, or a tuple of them.
func numbersOf(v starlark.Value) (starlark.Tuple, error) {
	numbers, isTuple := v.(starlark.Tuple)
	if !isTuple {
		numbers = starlark.Tuple{v}
	}
	for _, n := range numbers {
		if _, ok := n.(starlark.Int); !ok && isTuple {
			return nil, fmt.Errorf("got a tuple with the %s %s in it, want whole numbers", n.Type(), n)
		} else if !ok {
			return nil, fmt.Errorf("got the %s %s, want a whole number or a tuple", n.Type(), n)
		}
	}
	return numbers, nil
}
