package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/grundy/grundy/internal/game"
)

// quietTime is how long work runs, with nothing printed, before it gets a bar.
const quietTime = 500 * time.Millisecond

// A progress draws a bar, with the rate and the time left, for long work.
type progress struct {
	out io.Writer

	mu    sync.Mutex
	since time.Time
	bar   *progressbar.ProgressBar // nil while none is shown
	first game.Progress            // where the bar starts, so that a resumed run has a true rate
}

// newProgress returns nil unless out is a terminal.
func newProgress(out io.Writer) *progress {
	if file, ok := out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return &progress{out: out, since: time.Now()}
}

// report ignores the errors of drawing: a bar that cannot be drawn harms no answer.
func (p *progress) report(now game.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.since) < quietTime {
		return
	}
	if p.bar == nil || now.Unit != p.first.Unit || now.Total != p.first.Total || now.Done < p.first.Done {
		p.clear()
		left := now.Total - now.Done
		if left <= 0 {
			left = -1 // a spinner
		}
		p.first, p.bar = now, progressbar.NewOptions64(left,
			progressbar.OptionSetWriter(p.out), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionShowIts(), progressbar.OptionSetItsString(now.Unit),
			progressbar.OptionSetWidth(20), progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionClearOnFinish())
		return // a rate needs a second report
	}
	p.bar.Describe(fmt.Sprint(now.Done, " ", now.Unit))
	_ = p.bar.Set64(now.Done - p.first.Done)
}

// hide removes the bar, before anything else is printed.
func (p *progress) hide() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	p.since = time.Now()
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
