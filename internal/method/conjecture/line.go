package conjecture

import (
	"context"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// OfSequence returns the simplest pattern of the cells at 0, 1, 2… as a function of x, or nil.
// It is for a table that cannot be probed, so it takes no pattern that would need probes.
func OfSequence(ctx context.Context, of game.Of, cells []game.Cell, x *expr.Expr) *expr.Expr {
	const shortStart = 8 // see doubtful
	e := applied(ctx, heapSample(of, cells), x)
	if e == nil {
		return nil
	}
	if preperiod, constant := tail(e.Fn.(form.Function)); preperiod > shortStart && (constant || of == game.Outcomes) {
		return nil
	}
	return e
}
