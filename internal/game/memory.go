package game

import (
	"fmt"
	"math"
	"sync/atomic"
)

// A Budget is the memory that the solvers of one command share. A solver
// reserves before it allocates anything that grows with the question.
type Budget struct {
	limit int64
	used  atomic.Int64
	short atomic.Bool
}

// NewBudget returns a budget of the given number of bytes.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// Limit returns the size of the whole budget.
func (b *Budget) Limit() int64 { return b.limit }

// Free returns how many bytes are not reserved.
func (b *Budget) Free() int64 { return b.limit - b.used.Load() }

// Refused reports whether a reservation has ever failed.
func (b *Budget) Refused() bool { return b.short.Load() }

// Account opens an account that holds nothing yet.
func (b *Budget) Account() Account { return Account{budget: b} }

// An Account is what one structure has reserved from a budget, for one goroutine.
type Account struct {
	budget *Budget
	held   int64
}

// Budget returns the budget that the account draws on.
func (a *Account) Budget() *Budget { return a.budget }

// Held returns how many bytes the account has.
func (a *Account) Held() int64 { return a.held }

// Take reserves count × size bytes more, or says that what ("a table of 10 heaps")
// is out of reach.
func (a *Account) Take(count, size int64, what string) error {
	return a.Resize(float64(a.held)+float64(count)*float64(size), what)
}

// Resize makes the account hold so many bytes, or fails as Take does and leaves it as it is.
func (a *Account) Resize(bytes float64, what string) error {
	for b := a.budget; ; {
		used := b.used.Load()
		need, limit := float64(used-a.held)+bytes, float64(b.limit)
		if need > limit {
			b.short.Store(true)
			if Bytes(need) == Bytes(limit) || need > 1<<62 {
				return Limited(MoreMemory, "%s needs more than the %s of memory that is the limit", what, Bytes(limit))
			}
			return Limited(MoreMemory, "%s needs about %s of memory and the limit is %s", what, Bytes(need), Bytes(limit))
		}
		if b.used.CompareAndSwap(used, used-a.held+int64(bytes)) {
			a.held = int64(bytes)
			return nil
		}
	}
}

// Give returns some bytes to the budget.
func (a *Account) Give(bytes int64) {
	a.budget.used.Add(-bytes)
	a.held -= bytes
}

// Close returns all the bytes. The account can be used again.
func (a *Account) Close() { a.Give(a.held) }

// Bytes formats an amount of memory.
func Bytes(n float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for ; n >= 1024 && len(units) > 1; units = units[1:] {
		n /= 1024
	}
	return fmt.Sprintf("%g %s", math.Round(n*10)/10, units[0])
}
