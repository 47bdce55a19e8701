// Package userfile reads text as people save it, and writes files atomically.
package userfile

import (
	"bufio"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/grundy/grundy/internal/game"
)

// Text returns r without its byte order mark, and as UTF-8 if the mark says UTF-16.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(transform.Nop))
}

// Read returns the text of a file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, game.BadInput("%w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(Text(file), limit+1))
	if err != nil {
		return nil, game.BadInput("%w", err)
	}
	if int64(len(text)) > limit {
		return nil, game.BadInput("%s is larger than %s", path, game.Bytes(float64(limit)))
	}
	return text, nil
}

// Write replaces the file at path with what write produces, or leaves it as it was.
func Write(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		// A device or a pipe is written to: renaming would replace it.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	// Not os.CreateTemp, whose files are private whatever the umask.
	draft := path + ".tmp" + strconv.FormatUint(rand.Uint64(), 36)
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return &os.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(draft)
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
