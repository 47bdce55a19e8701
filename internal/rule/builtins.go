package rule

import (
	"cmp"
	"math/big"
	"math/bits"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/rule/clause"
)

type builtin = func(t *python.Thread, args []python.Value) (python.Value, error)

// builtins returns the names that a rule file has besides Python's own.
func (p *program) builtins() map[string]python.Value {
	p.tags = tags{python.Text("parts"), python.Text("copies"), python.Text("state")}
	all := map[string]python.Value{"__name__": python.Text("__main__")}
	define := func(signature string, f builtin) {
		name, _, _ := strings.Cut(signature, "(")
		all[name] = python.Func(signature, f)
	}
	define("param(name, default)", p.param)
	define("parts(*parts)", func(t *python.Thread, args []python.Value) (python.Value, error) {
		members, _ := args[0].Tuple()
		if len(members) == 1 && members[0].IsIterator() {
			return python.None(), game.BadInput("parts takes each part as an argument of its own; write parts(*(…))")
		}
		return t.Tagged(p.tags.parts, members...), t.Room(16 * int64(len(members)))
	})
	define("copies(k, p, /)", func(t *python.Thread, args []python.Value) (python.Value, error) {
		_, err := integers("copies", args[:1])
		return t.Tagged(p.tags.copies, args...), err
	})
	define("state(p, /)", func(t *python.Thread, args []python.Value) (python.Value, error) {
		return t.Tagged(p.tags.state, args...), nil
	})
	define("powers(base, at_most, /)", powers)
	define("divisors(n, /)", divisors)
	define("is_prime(n, /)", isPrime)
	define("popcount(n, /)", popcount)
	define("fail(*words, sep=)", fail)
	all["gcd"], _ = python.Builtin("math.gcd")
	all["isqrt"], _ = python.Builtin("math.isqrt")
	for kind := range kinds {
		define(kind.String()+"(position, /, *more, **params)", func(t *python.Thread, args []python.Value) (python.Value, error) {
			if p.asker == nil || t != p.asker.thread {
				return python.None(), game.BadInput("only main can call %s, and only under grundy run", kind)
			} else if args[1].Truth() {
				return python.None(), game.BadInput("%s takes one position; write %[1]s((a, b)) for one part of two numbers, %[1]s(parts(a, b)) for two parts, or %[1]s(a, k=b) to set a param", kind)
			}
			return p.asker.ask(kind, args[0], args[2])
		})
	}
	return all
}

func integers(function string, args []python.Value) ([]*big.Int, error) {
	numbers := make([]*big.Int, len(args))
	for i, arg := range args {
		var ok bool
		if numbers[i], ok = arg.Big(); !ok {
			return nil, game.BadInput("%s takes whole numbers, and got the %s %s", function, arg.Type(), arg)
		}
	}
	return numbers, nil
}

func powers(t *python.Thread, args []python.Value) (python.Value, error) {
	n, err := integers("powers", args)
	if err != nil {
		return python.None(), err
	} else if n[0].Cmp(big.NewInt(2)) < 0 {
		return python.None(), game.BadInput("the base of powers is %s, and must be at least 2", game.Brief(n[0]))
	}
	count, bytes := int64(n[1].BitLen()/(n[0].BitLen()-1)+1), int64(n[1].BitLen()/16+80)
	if err := cmp.Or(t.Room(count*bytes), t.Spend(count*bytes*int64(len(n[0].Bits())))); err != nil {
		return python.None(), err
	}
	var list []python.Value
	err = clause.Set{Kind: clause.Powers, From: expr.Int(1), To: expr.Number(n[1]), Step: expr.Number(n[0])}.Each(nil, func(power *big.Int) bool {
		list = append(list, python.Big(power))
		return true
	})
	if err != nil {
		return python.None(), err
	}
	return t.Copy(t.List(list...))
}

func divisors(t *python.Thread, args []python.Value) (python.Value, error) {
	n, err := integers("divisors", args)
	switch {
	case err != nil || n[0].Sign() <= 0:
		return t.List(), err
	case !n[0].IsInt64():
		return python.None(), game.OutOfReach("divisors takes numbers below 2^63")
	}
	all := nat.AppendDivisors(nil, n[0].Int64())
	list := make([]python.Value, len(all))
	for i, d := range all {
		list[i] = python.Int(d)
	}
	factoring := int64(200) << (n[0].BitLen() / 5)
	return t.List(list...), cmp.Or(t.Spend(factoring+40*int64(len(all))), t.Room(16*int64(len(all))))
}

func isPrime(t *python.Thread, args []python.Value) (python.Value, error) {
	if n, ok := args[0].Int(); ok {
		return python.Bool(nat.Prime(n)), t.Spend(150)
	}
	n, err := integers("is_prime", args)
	if err != nil {
		return python.None(), err
	}
	prime, err := (&expr.Expr{Op: expr.IsPrime, Args: []*expr.Expr{expr.Number(n[0])}}).Eval(nil)
	if err != nil {
		return python.None(), err
	}
	words := int64(len(n[0].Bits()))
	return python.Bool(prime.Sign() != 0), t.Spend(1000 * words * words * words)
}

func popcount(t *python.Thread, args []python.Value) (python.Value, error) {
	if n, ok := args[0].Int(); ok && n >= 0 {
		return python.Int(int64(bits.OnesCount64(uint64(n)))), nil
	}
	n, err := integers("popcount", args)
	if err != nil {
		return python.None(), err
	}
	return python.Int(int64(nat.OnesCount(n[0]))), t.Spend(int64(len(n[0].Bits())))
}

func fail(_ *python.Thread, args []python.Value) (python.Value, error) {
	const most = 20
	members, _ := args[0].Tuple()
	words := make([]string, min(len(members), most))
	for i := range words {
		var isText bool
		if words[i], isText = members[i].Text(); !isText {
			words[i] = members[i].String()
		}
	}
	between, given := args[1].Text()
	if !given {
		between = " "
	}
	return python.None(), game.BadInput("fail: %.500s", strings.Join(words, between))
}
