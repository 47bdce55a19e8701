package stress

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// save writes each input and its answers as 001.in and 001.ans, 002.in and so on.
// After an error none of them is left.
func (t Test) save(ctx context.Context, o *oracle, r *Result) error {
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return game.BadInput("--write: %w", err)
	}
	entries, err := os.ReadDir(t.Dir)
	if err != nil {
		return game.BadInput("--write: %w", err)
	}
	for _, entry := range entries {
		if rest := strings.ToLower(strings.TrimLeft(entry.Name(), "0123456789")); len(rest) < len(entry.Name()) && (rest == ".in" || rest == ".ans") {
			return game.BadInput("--write: %s exists, and nothing is overwritten; name a directory that has no numbered tests", filepath.Join(t.Dir, entry.Name()))
		}
	}
	var written []string
	create := func(extension, text string) error {
		path := filepath.Join(t.Dir, fmt.Sprintf("%03d.%s", r.Inputs, extension))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		written = append(written, path)
		_, err = file.WriteString(text)
		return errors.Join(err, file.Close())
	}
	err = t.inputs(ctx, o, r, func(in input) error {
		question, answers := o.texts(in)
		return errors.Join(create("in", question), create("ans", answers))
	})
	for i := 0; i < len(written) && err != nil; i++ {
		err = errors.Join(err, os.Remove(written[i]))
	}
	r.Written, r.saved = &t.Dir, r.Inputs
	return err
}
