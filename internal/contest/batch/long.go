package batch

import (
	"context"
	"math/big"
	"time"

	"github.com/grundy/grundy/internal/game"
)

// An allowance holds the long numbers of one case to the limits. Nine bytes such as
// 10^999999 take a tenth of a second to work out, and 400 KB to keep.
type allowance struct {
	ctx     context.Context
	timeout time.Duration // 0 is none
	memory  int64

	time  time.Duration // so far, without that of waiting for the input
	bytes int64
}

func (a *allowance) startCase() { a.time, a.bytes = 0, 0 }

func (a *allowance) parse(text []byte) (*big.Int, error) {
	const copies = 4 // that the engine makes of a position
	start := time.Now()
	n, err := game.ParseNumber(string(text))
	if err != nil {
		return nil, err
	}
	a.time, a.bytes = a.time+time.Since(start), a.bytes+int64(n.BitLen()/8)
	switch {
	case a.timeout > 0 && a.time > a.timeout:
		return nil, game.Limited(game.MoreTime, "the numbers of the case take more than %s to read", a.timeout)
	case a.bytes*copies > a.memory:
		return nil, game.Limited(game.MoreMemory, "the numbers of the case do not fit the memory limit")
	}
	return n, context.Cause(a.ctx)
}
