// Package checkpoint keeps a long table in a file between runs.
//
// The file is a header and then blocks of values, which are only ever appended.
// A save writes the new blocks, syncs them, and then commits them by rewriting
// the header, which is smaller than a disk sector. So whenever a save is cut
// short, the header still describes the last one, and bytes past the committed
// size are a torn tail rather than damage. A save costs only what it adds.
package checkpoint

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"time"

	"github.com/grundy/grundy/internal/game"
)

const (
	// interval is the time between saves, while they are cheap.
	interval = 10 * time.Second
	// patience keeps saving to a twentieth of the run on a slow disk.
	patience = 20
)

// A File is an open checkpoint. It is not safe for concurrent use.
type File struct {
	file *Locked
	head header // what is committed
	next time.Time
}

// Open locks and checks the checkpoint at path, or starts one. The table names
// the game and what is stored of it, and must be the same on every run.
//
// A damaged file, another table's file and a file in use are bad input, and are
// left as they are.
func Open(path, table string) (*File, error) {
	file, err := Lock(path)
	if errors.Is(err, errInUse) {
		return nil, game.BadInput("%s %w, or by another game of this position: a checkpoint keeps one game's table; wait, or name another file", path, errInUse)
	} else if err != nil {
		return nil, err
	}
	f := &File{file: file, head: newHeader(table), next: time.Now().Add(interval)}
	if err := f.load(table); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return f, nil
}

func (f *File) load(table string) error {
	raw := make([]byte, headerSize)
	n, err := f.file.ReadAt(raw, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if n == 0 {
		if err := f.commit(f.head); err != nil {
			return errors.Join(err, f.file.Truncate(0))
		}
		return nil
	}
	head, err := parseHeader(raw[:n])
	if err != nil {
		return f.refuse(err)
	}
	if head.Table != f.head.Table {
		return f.refuse(fmt.Errorf("holds %q, not %s", head.label(), game.Quote(table)))
	}
	f.head = head
	sum := crc32.NewIEEE()
	switch size, err := io.Copy(sum, f.body()); {
	case err != nil:
		return err
	case size != head.Size:
		return f.refuse(damaged("it is cut short"))
	case sum.Sum32() != head.Sum:
		return f.refuse(damaged("its values do not match their checksum"))
	}
	return nil
}

func (f *File) body() io.Reader { return io.NewSectionReader(f.file, headerSize, f.head.Size) }

func (f *File) refuse(reason error) error {
	return game.BadInput("--checkpoint %s %w; it was left as it is, so name another file or remove it",
		f.file.Name(), reason)
}

// Len returns how many values are saved.
func (f *File) Len() int64 { return f.head.Count }

// Read yields the saved values in order. A block is valid only during the call.
func (f *File) Read(ctx context.Context, yield func(block []uint32) error) error {
	blocks := blockReader{from: bufio.NewReader(f.body())}
	for left := f.head.Count; left > 0; {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		block, err := blocks.next(left)
		if err != nil {
			return f.refuse(damaged(err.Error()))
		}
		if err := yield(block); err != nil {
			return err
		}
		left -= int64(len(block))
	}
	return nil
}

// Due reports whether it is time to save again.
func (f *File) Due() bool { return time.Now().After(f.next) }

// Save durably appends values[f.Len():]; values is the table from its start.
// After an error the file still holds the last save, and f stays usable.
func Save[T Value](f *File, values []T) error {
	return Append(f, values[min(f.Len(), int64(len(values))):])
}

// Append is Save for a caller that keeps only the values that follow the saved ones.
func Append[T Value](f *File, values []T) error {
	began := time.Now()
	defer func() { f.next = time.Now().Add(max(interval, patience*time.Since(began))) }()
	if len(values) == 0 {
		return nil
	}
	head := f.head
	var packed []byte
	for block := range slices.Chunk(values, blockLength) {
		packed = appendBlock(packed[:0], block)
		if _, err := f.file.WriteAt(packed, headerSize+head.Size); err != nil {
			// Give the space back, in case the disk is full.
			return errors.Join(unsaved(err), f.file.Truncate(headerSize+f.head.Size))
		}
		head.Size += int64(len(packed))
		head.Count += int64(len(block))
		head.Sum = crc32.Update(head.Sum, crc32.IEEETable, packed)
	}
	if err := errors.Join(f.file.Truncate(headerSize+head.Size), f.file.Sync()); err != nil {
		return unsaved(err)
	}
	return f.commit(head)
}

func (f *File) commit(head header) error {
	if _, err := f.file.WriteAt(head.bytes(), 0); err != nil {
		return unsaved(err)
	}
	f.head = head
	if err := f.file.Sync(); err != nil {
		return unsaved(err)
	}
	return nil
}

func unsaved(err error) error { return fmt.Errorf("the checkpoint could not be saved: %w", err) }

// Close releases the file. It saves nothing.
func (f *File) Close() error { return f.file.Close() }
