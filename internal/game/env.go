package game

import (
	"runtime"
)

// DefaultMemory is the memory limit unless the user sets another.
const DefaultMemory = 2 << 30

// An Env is what a solver may use. Time is the context's business.
type Env struct {
	Memory     *Budget
	Threads    int            // at least 1; never changes an answer
	Checkpoint string         // a file that keeps a long table between runs, or ""
	Progress   func(Progress) // may be nil; may be called from any goroutine
	Advice     Advice         // the front end's words, for limits that a result reports
}

// NewEnv returns an Env with the default limits.
func NewEnv() *Env {
	return &Env{Memory: NewBudget(DefaultMemory), Threads: runtime.GOMAXPROCS(0)}
}

// Progress is how far a piece of long work has come.
type Progress struct {
	Unit        string // what is counted: "heaps", "states"
	Done, Total int64  // Total is 0 when it is not known
}

// Report passes progress on. It is cheap, but not for an inner loop.
func (e *Env) Report(unit string, done, total int64) {
	if e.Progress != nil {
		e.Progress(Progress{unit, done, total})
	}
}
