package recognise

import (
	"context"

	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/game"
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

// TakesUpTo returns the takes of a file that [Subtracts], as far as a heap can use them.
func TakesUpTo(file *rule.Game, heap int64) (set amounts.Set, ok bool) {
	mustRise, ok := Subtracts(file)
	if !ok || file.Info().Opening != 0 {
		return set, false
	}
	ctx, end := game.WithSteps(context.Background(), game.Second)
	defer end()
	g := listed{file: file, order: map[bool]order{true: rising}[mustRise]}
	set, ok, err := g.takes(ctx, heap)
	return set, ok && err == nil
}
