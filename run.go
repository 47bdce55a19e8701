package grundy

import (
	"context"
	"io"

	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/store/userfile"
)

// Run solves a whole problem, as "grundy run" does: it calls the main of a rule file, which
// reads a judge's input from in and prints to out. It returns the weakest basis of the answers
// that main was given. What main has printed is written even if there is an error.
//
// The context bounds the whole run, but does not end a read or a write that is waiting.
func (s *Solver) Run(ctx context.Context, g *Game, in io.Reader, out io.Writer) (basis Basis, err error) {
	err = s.work(ctx, func(w *worker) error {
		loaded, err := w.load(ctx, g)
		if err != nil {
			return err
		}
		file, err := run.Program(loaded[0])
		if err != nil {
			return err
		}
		weakest, err := (&run.Runner{Engine: w.engine}).Run(ctx, file, userfile.Text(in), out)
		basis = Basis(weakest.String())
		return err
	})
	return basis, err
}
