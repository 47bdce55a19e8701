package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/store/userfile"
)

// A Batch answers the cases of a problem.
type Batch struct {
	Problem
	Parser  *notation.Parser
	Engine  *engine.Engine
	Timeout time.Duration // for each case; 0 is none
	JSON    bool          // print solve's object for each case
}

// Run reads cases from in, which errors call name, and writes one answer to a
// line. What it has written stays valid after an error. It returns the weakest
// basis of the answers.
func (b Batch) Run(ctx context.Context, name string, in io.Reader, out io.Writer) (game.Basis, error) {
	r := &run{Batch: b, out: output{to: out}, basis: game.Proved}
	var err error
	if r.games, err = b.Bind(ctx); err != nil {
		return r.basis, err
	}
	// Whoever is typing sees each answer before the next case is awaited.
	in = userfile.Text(hooked{in, func() error { return errors.Join(r.out.flush(), context.Cause(ctx)) }})
	r.scanner = scanner{reader: newReader(in), layout: b.Layout, most: int(b.Engine.Env().Memory.Limit() / bytesPerNumber)}
	for o := range r.lines {
		r.lines[o] = b.Layout.Word(game.Outcome(o)) + "\n"
	}
	if err = r.start(); err == nil {
		err = r.answerAll(ctx)
	}
	if errors.Is(err, game.ErrOutOfReach) {
		r.out.commit() // the line was sound as far as it was read
	}
	if flushed := r.out.flush(); flushed != nil {
		return r.basis, flushed
	}
	if errors.Is(err, game.ErrBadInput) || errors.Is(err, game.ErrOutOfReach) {
		err = fmt.Errorf("%s, line %d: %w", name, r.line, err)
	}
	return r.basis, err
}

type run struct {
	Batch
	scanner
	games    *Binding
	shortcut *shortcut
	learnt   *game.Claim // the last claim that was tried for a shortcut
	words    []uint64    // the numbers of a case, for the shortcut
	lines    [3]string   // by game.Outcome
	plain    plainBlock
	out      output
	basis    game.Basis
}

func (r *run) answerAll(ctx context.Context) error {
	perPart, err := r.games.perPart(ctx, r.numbers)
	if err != nil {
		return err
	}
	if r.wantsShortcut() && !r.Engine.Options().Misere {
		r.shortcut = rangeShortcut(r.games.Family())
	}
	for {
		if r.shortcut != nil && !r.Layout.Sized {
			r.answerPlainLines()
		}
		if err := r.next(); errors.Is(err, io.EOF) {
			r.out.commit()
			return nil
		} else if err != nil {
			return err
		}
		if r.Layout.Sized || len(r.Layout.Case) > 0 {
			if err := r.readFixed(perPart); err != nil {
				return err
			}
		}
		if err := r.answer(ctx); err != nil {
			return err
		}
		if r.Layout.Sized || r.atLineEnd() {
			r.out.commit()
		}
		if len(r.out.text) > bufferSize*16 {
			r.out.commit() // no mistyped line is this long
			if err := r.out.flush(); err != nil {
				return err
			}
		}
	}
}

func (r *run) wantsShortcut() bool {
	return !r.JSON && r.Layout.Print != PrintMove && r.Layout.Print != PrintMoveCount
}

func (r *run) wordsOf(numbers []number) bool {
	r.words = r.words[:0]
	for _, n := range numbers {
		if n.big != nil {
			return false
		}
		r.words = append(r.words, n.word)
	}
	return true
}

// suits reports whether the shortcut can answer a case of so many heaps.
func (r *run) suits(heaps int) bool {
	return heaps > 0 && (r.shortcut.valued || heaps == 1 && r.Layout.Print != PrintValue)
}

func (r *run) print(value uint64) {
	if r.Layout.Print == PrintValue {
		r.out.text = append(strconv.AppendUint(r.out.text, value, 10), '\n')
	} else {
		r.out.text = append(r.out.text, r.lines[min(value, 1)]...)
	}
}

// byShortcut answers the case that has been read, if the shortcut takes it.
func (r *run) byShortcut() bool {
	heaps := r.games.heaps(len(r.numbers))
	if r.shortcut == nil || !r.suits(len(heaps)) || !r.wordsOf(r.numbers) {
		return false
	}
	total := uint64(0)
	for _, i := range heaps {
		v := r.shortcut.value(r.words[i], r.words)
		if total ^= v; v == declined {
			return false
		}
	}
	r.print(total)
	return true
}

// output holds answers back until their line is known to be sound.
type output struct {
	to    io.Writer
	text  []byte
	sound int
	err   error
}

func (o *output) commit() { o.sound = len(o.text) }

func (o *output) flush() error {
	if o.err == nil && o.sound > 0 {
		_, o.err = o.to.Write(o.text[:o.sound])
	}
	o.text, o.sound = o.text[:copy(o.text, o.text[o.sound:])], 0
	return o.err
}

// A hooked reader calls a function before each read.
type hooked struct {
	io.Reader
	before func() error
}

func (h hooked) Read(p []byte) (int, error) {
	if err := h.before(); err != nil {
		return 0, err
	}
	return h.Reader.Read(p)
}
