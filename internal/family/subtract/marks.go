package subtract

import (
	"bytes"
	"context"
	"slices"

	"github.com/grundy/grundy/internal/store/checkpoint"
)

// A mark is the window before a chunk.
type mark struct {
	chunk  int64
	window []byte
}

// Bounds on the marks that are kept in memory.
const markBytes, mostMarks = 1 << 23, 1 << 11

// mark keeps the window that is in the buffer. When there is no room, every
// other mark goes and the spacing doubles.
func (t *lanes) mark() {
	count := int64(len(t.marks))
	if count < mostMarks && count*t.window <= markBytes && t.memory.Take(t.window, 1, "") == nil {
		t.marks = append(t.marks, mark{t.chunk, bytes.Clone(t.buffer[:t.window])})
		return
	}
	kept := (count + 1) / 2
	for i := range kept {
		t.marks[i] = t.marks[2*i]
	}
	t.marks = slices.Delete(t.marks, int(kept), int(count))
	t.memory.Give((count - kept) * t.window)
	t.spacing *= 2
}

// The checkpoint is a list of marks: the chunk in 8 bytes, and then its window.

func (t *lanes) save() error {
	if t.file == nil || t.chunk <= t.saved {
		return nil
	}
	record := append(make([]byte, 8, 8+t.window), t.buffer[:t.window]...)
	store(record, 0, uint64(t.chunk))
	err := checkpoint.Append(t.file, record)
	if err == nil {
		t.saved = t.chunk
	}
	return err
}

func (t *lanes) resume(ctx context.Context, file *checkpoint.File) error {
	if file.Len()%(8+t.window) != 0 {
		return errForeign(t.env)
	}
	if err := t.expect(ctx, 0); err != nil {
		return err
	}
	t.file = file
	var record []byte
	return file.Read(ctx, func(block []uint32) error {
		for _, b := range block {
			if record = append(record, byte(b)); int64(len(record)) < 8+t.window {
				continue
			}
			if t.chunk = int64(load(record, 0)); t.chunk <= t.saved {
				return errForeign(t.env)
			}
			copy(t.buffer, record[8:])
			t.mark()
			t.saved, record = t.chunk, record[:0]
		}
		return nil
	})
}
