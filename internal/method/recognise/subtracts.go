package recognise

import (
	"github.com/grundy/grundy/internal/python/syntax"
	"github.com/grundy/grundy/internal/rule"
)

// Subtracts reports whether the text of a file makes it a subtraction game under any params, so
// that the options of one heap show the takes of every smaller one. If mustRise is set, that
// holds only where those options come with the takes in increasing order.
func Subtracts(file *rule.Game) (mustRise, ok bool) {
	moves := file.MovesAlone()
	if moves == nil {
		return false, false
	}
	order, ok := subtracts(moves)
	return order == rising, ok
}

// TakesParam reports whether a file is the subtraction game whose takes are the members of a param.
func TakesParam(file *rule.Game, param string) bool {
	if mustRise, ok := Subtracts(file); !ok || mustRise {
		return false
	}
	moves := file.MovesAlone()
	r := &loopReader{heap: moves.Params[0].Name.Binding}
	body := r.withoutCollector(moves.Body)
	loop, ok := r.asLoop(body[0]).(*syntax.For)
	if !ok || len(body) != 1 || len(loop.Body) != 1 || !r.offers(loop.Body[0]) || r.filtered {
		return false
	}
	take, list := syntax.BindingOf(loop.Target), syntax.BindingOf(loop.Iter)
	return take != nil && take == syntax.BindingOf(r.amount) && list != nil && list.Owner == nil && file.IsParam(list, param)
}
