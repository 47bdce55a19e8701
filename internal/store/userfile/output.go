package userfile

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/grundy/grundy/internal/game"
)

// A Kind is a kind of file that the product writes.
type Kind struct {
	Name string                 // as in "a certificate"
	Is   func(head string) bool // judges a file by its first 64 KiB
}

// Check returns the error with which Write would refuse a path, so that a command can
// refuse it before the work starts. Only an empty file, or an earlier output of the same
// kind, may be replaced.
func Check(path string, kind Kind) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(linked(path))); err != nil || path == "" {
			return &os.PathError{Op: "write", Path: path, Err: syscall.ENOENT}
		}
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return game.BadInput("%s is a directory; expected the name of a file for %s", path, kind.Name)
	case isStream(path, info):
		return nil
	}
	// Renaming would replace a file that its owner has made read-only, so this asks to write.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(Text(file), 64<<10))
	if err == nil && info.Size() > 0 && !kind.Is(string(head)) {
		return game.BadInput("%s exists and is not %s that grundy wrote, so it is left as it is; name another file, or remove it", path, kind.Name)
	}
	return err
}

// Write replaces the file at path with what write produces, or leaves it as it was. The
// file keeps its mode. A device, a pipe or an open descriptor is written to instead.
func Write(path string, kind Kind, write func(io.Writer) error) error {
	if err := Check(path, kind); err != nil {
		return err
	}
	old, err := os.Stat(path)
	if err == nil && isStream(path, old) {
		return writeStream(path, old, write)
	}
	var whole bytes.Buffer // so that a draft is not left behind by work that is given up
	if err := write(&whole); err != nil {
		return err
	}
	path = linked(path)
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	// Not os.CreateTemp, whose files are private whatever the umask.
	draft := filepath.Join(filepath.Dir(path), ".grundy-"+strconv.FormatUint(rand.Uint64(), 36))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return &os.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(draft)
	if old != nil {
		err = file.Chmod(mode) // the umask may have narrowed it
	}
	_, written := whole.WriteTo(file)
	if err := errors.Join(err, written, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// isStream reports whether a file has a writer that replacing it would cut off, as the
// log has in "--certificate /dev/stdout >> log".
func isStream(path string, info fs.FileInfo) bool {
	return !info.Mode().IsRegular() || standardStream(info) != nil || isDescriptor(linked(path))
}

func isDescriptor(path string) bool {
	dir := filepath.Dir(path)
	inProc, _ := filepath.Match("/proc/*/fd", dir) // the pattern is well formed
	return inProc || dir == "/dev/fd"
}

func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if other, err := stream.Stat(); err == nil && os.SameFile(info, other) {
			return stream
		}
	}
	return nil
}

func writeStream(path string, info fs.FileInfo, write func(io.Writer) error) error {
	if stream := standardStream(info); stream != nil {
		return write(stream) // opening it again would not share its offset
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// linked follows symbolic links, even to a file that does not exist yet, but no further
// than an open descriptor.
func linked(path string) string {
	const mostLinks = 40
	for range mostLinks {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
			path = filepath.Join(resolved, name)
		}
		target, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}
