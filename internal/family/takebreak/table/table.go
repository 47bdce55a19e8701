// Package table computes the values of a take-and-break game, heap by heap.
//
// Finite octal codes and Grundy's game take the tuned path of octal.go, in 16
// bits a heap. Every other code, and an octal one that outgrows 16 bits, takes
// that of general.go, in 32. docs/take-and-break.md explains both.
package table

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"unsafe"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

// A Table holds the values of the heaps from 0 up. It stays usable after an error.
type Table struct {
	code   code.Code
	play   game.Play
	env    *game.Env
	memory game.Account
	file   *checkpoint.File

	// One of the two paths is in use at a time.
	octal   *octal
	narrow  []uint16
	general *general
	wide    []uint32
}

// New returns an empty table. Under misère play the code must not split.
func New(c code.Code, play game.Play, env *game.Env) *Table {
	t := &Table{code: c, play: play, env: env, memory: env.Memory.Account()}
	if c.Finite() && c.MaxHeaps() < 3 && play == game.Normal {
		t.octal = newOctal(c, bestISA(), env.Threads, t.reserve)
	} else {
		t.general = newGeneral(c, play, t.reserve)
	}
	return t
}

// Len returns how many heaps have their value.
func (t *Table) Len() int { return len(t.narrow) + len(t.wide) }

// At returns the value of a heap below Len.
func (t *Table) At(heap int) game.Cell {
	if t.octal != nil {
		return game.Cell(t.narrow[heap])
	}
	return t.wide[heap]
}

// Values returns the first size values, of which there must be that many.
func (t *Table) Values(size int) Values {
	if t.octal != nil {
		return values[uint16](t.narrow[:size])
	}
	return values[uint32](t.wide[:size])
}

// Work estimates how many splits it takes to reach size heaps.
func (t *Table) Work(size int) float64 {
	perHeap := 4 * size
	if t.octal != nil {
		perHeap = t.octal.work(size)
	}
	return float64(size-t.Len()) * float64(perHeap)
}

// Fits refuses a table of size heaps that plainly needs too much memory.
func (t *Table) Fits(size int) error {
	width := int64(4)
	if t.octal != nil {
		width = 2
	}
	if size <= cap(t.narrow)+cap(t.wide) {
		return nil
	}
	trial := t.env.Memory.Account()
	defer trial.Close()
	return trial.Take(int64(size), width, nameOf(size))
}

func nameOf(size int) string { return fmt.Sprintf("a table of %d heaps", size) }

// Extend computes the heaps below size. The goal is the size that the caller is
// heading for, or 0; it need not fit.
func (t *Table) Extend(ctx context.Context, size, goal int) error {
	if err := t.Open(ctx); err != nil || size <= t.Len() {
		return err
	}
	// Room for a goal that is in sight saves the copies on the way there.
	if goal > size && goal/256 < size && t.Fits(goal) == nil {
		if err := t.grow(goal); err != nil {
			return err
		}
	}
	for t.Len() < size {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		err := t.grow(size)
		switch {
		case err != nil:
		case t.octal != nil:
			if t.narrow, err = t.octal.extend(ctx, t.narrow, size); errors.Is(err, errTooWide) {
				err = t.widen()
			}
		default:
			t.wide, err = t.general.extend(t.wide, size)
		}
		if err == nil && t.file != nil && t.file.Due() {
			err = t.Save()
		}
		if err != nil {
			return err
		}
		t.env.Report("heaps", int64(t.Len()), int64(goal))
	}
	return nil
}

// grow makes room for size heaps.
func (t *Table) grow(size int) (err error) {
	if t.octal != nil {
		t.narrow, err = grown(t, t.narrow, size)
	} else {
		t.wide, err = grown(t, t.wide, size)
	}
	return err
}

// grown adds at least a quarter if that fits, so that copying stays linear.
func grown[T uint16 | uint32](t *Table, old []T, size int) ([]T, error) {
	if size <= cap(old) {
		return old, nil
	}
	width := int64(unsafe.Sizeof(T(0)))
	size = max(size, min(cap(old)+cap(old)/4, int(t.env.Memory.Free()/width)))
	if err := t.reserve(int64(size)*width, nameOf(size)); err != nil {
		return old, err
	}
	freed := int64(cap(old)) * width
	if freed > 16<<20 {
		debug.FreeOSMemory() // the copy before this one must not stay resident
	}
	return append(make([]T, 0, size), old...), t.reserve(-freed, "")
}

// widen moves the table to the general path.
func (t *Table) widen() error {
	wide, err := grown(t, t.wide, len(t.narrow)+1)
	if err != nil {
		return err
	}
	for _, value := range t.narrow {
		wide = append(wide, uint32(value))
	}
	freed := 2 * int64(cap(t.narrow))
	t.octal, t.narrow = nil, nil
	t.general, t.wide = newGeneral(t.code, t.play, t.reserve), wide
	return t.reserve(-freed, "")
}

// A reserver takes bytes from the memory budget until the table is closed, or
// gives them back if they are negative.
type reserver func(bytes int64, what string) error

func (t *Table) reserve(bytes int64, what string) error { return t.memory.Take(bytes, 1, what) }

// Close gives back the memory and the checkpoint. It saves nothing.
func (t *Table) Close() error {
	t.memory.Close()
	if file := t.file; file != nil {
		t.file = nil
		return file.Close()
	}
	return nil
}
