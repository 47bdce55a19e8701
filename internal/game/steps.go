package game

import (
	"context"
	"math"
)

// Steps measure work by counting it, so that no answer depends on how fast or how
// busy the machine is. A step takes about a nanosecond.
type Steps int64

// Some amounts of work, named for how long they take.
const (
	Instant   Steps = 4e7
	Moment    Steps = 2.5e8
	Second    Steps = 1.3e9
	Unlimited Steps = math.MaxInt64
)

// ErrSteps ends work that has used its steps. It is out of reach.
var ErrSteps = OutOfReach("the work has used its steps")

type allowance struct {
	left float64
	end  context.CancelCauseFunc
}

// WithSteps returns a context that ends with ErrSteps when [Spend] asks for more than so many.
func WithSteps(ctx context.Context, steps Steps) (context.Context, func()) {
	if steps == Unlimited {
		return ctx, func() {}
	}
	ctx, end := context.WithCancelCause(ctx)
	return context.WithValue(ctx, ErrSteps, &allowance{float64(steps), end}), func() { end(nil) }
}

// Spend pays for work before it is done, and returns the cause if the context has
// ended. Only the goroutine that was given the question may call it.
func Spend(ctx context.Context, steps float64) error {
	if a, ok := ctx.Value(ErrSteps).(*allowance); ok {
		if a.left -= max(steps, 0); a.left < 0 {
			a.end(ErrSteps)
		}
	}
	return context.Cause(ctx)
}
