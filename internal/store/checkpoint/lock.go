package checkpoint

import (
	"errors"
	"os"
	"runtime"

	"github.com/gofrs/flock"

	"github.com/grundy/grundy/internal/game"
)

// Locked is a file that no other run can write. The lock belongs to the
// process, so none is left behind by a crash.
type Locked struct {
	*os.File
	lock *flock.Flock
}

var errInUse = errors.New("is in use by another run")

// Lock opens or creates a file that a run resumes from and adds to.
func Lock(path string) (*Locked, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, game.BadInput("%s is not a regular file, so a run cannot resume from it", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	target := path
	if runtime.GOOS == "windows" {
		target += ".lock" // a lock there bars even this process's other handles
	}
	// NFS gives an exclusive lock only on a file that is open for writing.
	lock := flock.New(target, flock.SetFlag(os.O_RDWR|os.O_CREATE))
	held, err := lock.TryLock()
	if err == nil && !held {
		err = game.BadInput("%s %w; wait for it to end, or name another file", path, errInUse)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Locked{file, lock}, nil
}

// Close closes the file and releases the lock.
func (l *Locked) Close() error { return errors.Join(l.File.Close(), l.lock.Close()) }
