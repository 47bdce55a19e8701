package stress

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
)

// A Fault is a way in which a program fails.
type Fault string

// The faults.
const (
	Wrong Fault = "wrong"
	Crash Fault = "crash"
	Hang  Fault = "hang"
	Flood Fault = "flood"
)

// A trial is one run of the program.
type trial struct {
	input
	run
	at int // the first case that has no right answer; len(input) if all have
}

// try runs the program on an input, and judges its output.
func (o *oracle) try(ctx context.Context, in input) (*trial, error) {
	const spare = 1 << 20
	question, answers := o.texts(in)
	r, err := execute(ctx, o.Command, question, o.TimeLimit, 2*len(answers)+spare)
	if err != nil {
		return nil, err
	}
	t := &trial{input: in, run: r}
	right, surplus, err := o.rightAnswers(ctx, o.padded(in), strings.TrimPrefix(r.output, "\ufeff"))
	if t.at = min(right, len(in)); t.fault == "" && (right < len(o.padded(in)) || surplus) {
		t.fault = Wrong
		t.detail = fmt.Sprintf("Its answer to case %d differs", right+1)
		if surplus {
			t.detail = "It printed more than the answers"
		}
	}
	return t, err
}

// rightAnswers counts the cases that are answered rightly, from the first. As at a
// judge, white space only separates, and any winning move will do.
func (o *oracle) rightAnswers(ctx context.Context, in input, output string) (right int, surplus bool, err error) {
	split := strings.Fields
	if o.Print == layout.Move {
		split = func(text string) (lines []string) {
			for line := range strings.Lines(text) {
				if words := strings.Fields(line); len(words) > 0 {
					lines = append(lines, strings.Join(words, " "))
				}
			}
			return lines
		}
	}
	got := split(output)
	for i, e := range in {
		want := split(layout.Numbered(e.answer, uint64(i+1)))
		if len(got) < len(want) {
			return i, false, nil
		}
		same := slices.Equal(got[:len(want)], want)
		if !same && o.Print == layout.Move {
			same, err = o.accepts(ctx, e.row, got[0])
		}
		if !same {
			return i, false, err
		}
		got = got[len(want):]
	}
	return len(in), len(got) > 0, nil
}
