package cli

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestWorkThatIgnoresItsDeadlineIsGivenUpAndPrintsNoMore(t *testing.T) {
	var out strings.Builder
	a, late := &app{stdout: &watchedWriter{Writer: &out}}, errors.New("late")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(late)
	release, ended := make(chan bool), make(chan bool)
	err := a.await(ctx, func() error {
		defer close(ended)
		<-release
		_, err := a.stdout.Write([]byte("an answer"))
		return err
	})
	close(release)
	if <-ended; !errors.Is(err, late) || out.Len() > 0 {
		t.Errorf("got %v, and the output %q", err, &out)
	}
}
