package python_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/syntax"
)

// Any text either runs or fails with an error that names one of its lines. It never faults the parser or the evaluator.
func FuzzAnyText(f *testing.F) {
	for script := range strings.SplitSeq(read(f, "scripts.txt"), "\n\n") {
		f.Add(script)
	}
	for line := range strings.Lines(read(f, "expressions.txt")) {
		if len(line) > 100 {
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		source := strings.TrimSuffix(inFunction(text), callOfF)
		thread, _ := bounded(1e6, 0)
		thread.Stdin = strings.NewReader(sampleInput)
		err := asRule(thread, source, func() {})
		line := 1
		if e, ok := errors.AsType[*syntax.Error](err); ok {
			line = e.Line
		} else if e, ok := errors.AsType[*python.Error](err); ok {
			line = e.Line
		}
		if lines := 2 + strings.Count(source, "\n") + strings.Count(source, "\r"); isFault(err) || line < 1 || line > lines {
			t.Fatal(err)
		}
	})
}
