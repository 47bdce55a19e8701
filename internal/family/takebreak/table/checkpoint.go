package table

import (
	"context"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

// Open loads the checkpoint, if there is one and it is not yet loaded. It holds
// the values alone: each path rebuilds the rest of its state from them.
func (t *Table) Open(ctx context.Context) error {
	if t.env.Checkpoint == "" || t.file != nil {
		return nil
	}
	name := t.code.String() + " values"
	if t.play == game.Misere {
		name = t.code.String() + " misere values"
	}
	file, err := checkpoint.Open(t.env.Checkpoint, name)
	if err != nil {
		return err
	}
	if err := t.load(ctx, file); err != nil {
		t.narrow, t.wide = t.narrow[:0], t.wide[:0]
		file.Close()
		return err
	}
	t.file = file
	return nil
}

func (t *Table) load(ctx context.Context, file *checkpoint.File) error {
	return file.Read(ctx, func(block []uint32) error {
		if t.octal != nil && len(block) > 0 && slices.Max(block) > math.MaxUint16 {
			if err := t.widen(); err != nil {
				return err
			}
		}
		if err := t.grow(int(file.Len())); err != nil {
			return err
		}
		if t.octal == nil {
			t.wide = append(t.wide, block...)
			return nil
		}
		for _, value := range block {
			t.narrow = append(t.narrow, uint16(value))
		}
		return nil
	})
}

// Save adds to the checkpoint, if there is one, the heaps that it lacks.
func (t *Table) Save() error {
	switch {
	case t.file == nil || t.file.Len() == int64(t.Len()):
		return nil
	case t.octal != nil:
		return checkpoint.Save(t.file, t.narrow)
	}
	return checkpoint.Save(t.file, t.wide)
}
