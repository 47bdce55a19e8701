// Package batch answers many positions that are read in a judge's input layout.
//
// Every case can go through the engine. Once an answer has come from a proved
// pattern, later cases are answered from that pattern in machine words.
package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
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
	long := allowance{ctx: ctx, timeout: b.Timeout, memory: b.Engine.Env().Memory.Limit()}
	r.scanner = scanner{reader: newReader(in, long), layout: r.games.Layout, most: int(long.memory / bytesPerNumber)}
	for o := range r.lines {
		r.lines[o] = b.Layout.Word(game.Outcome(o)) + "\n"
		r.numbered = r.numbered || strings.Contains(r.lines[o], layout.CaseMark)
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
	numbered bool        // a line has the number of its case
	heaps    []int       // the places of a position among the numbers
	plain    plainBlock
	out      output
	basis    game.Basis

	quotient    *form.MisereQuotient
	quotientDue uint64 // the case from which it may be asked for again
}

func (r *run) answerAll(ctx context.Context) error {
	var err error
	if r.sample, err = r.games.sample(ctx, r.record()); err != nil {
		return err
	}
	if r.wantsShortcut() && !r.Engine.Options().Misere {
		r.shortcut = rangeShortcut(r.games)
	}
	isFree := hasLists(r.Layout.Case()) && !r.Layout.ByLines() // line breaks do not matter
	for {
		if r.shortcut != nil && !isFree {
			r.answerPlainLines()
		}
		r.long.startCase()
		if err := r.next(); errors.Is(err, io.EOF) {
			r.out.commit()
			return nil
		} else if err != nil {
			return err
		}
		if err := r.answer(ctx); err != nil {
			return err
		}
		if isFree || r.atLineEnd() {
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
	return !r.JSON && (r.Layout.Print == layout.Winner || r.Layout.Print == layout.Value)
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
	return heaps > 0 && (r.shortcut.valued || heaps == 1 && r.Layout.Print != layout.Value)
}

func (r *run) print(value, number uint64) {
	switch {
	case r.Layout.Print == layout.Value:
		r.out.text = append(strconv.AppendUint(r.out.text, value, 10), '\n')
	case r.numbered:
		r.out.text = append(r.out.text, layout.Numbered(r.lines[min(value, 1)], number)...)
	default:
		r.out.text = append(r.out.text, r.lines[min(value, 1)]...)
	}
}

// findHeaps returns the places of a position among numbers whose fields start so.
func (r *run) findHeaps(starts []int) []int {
	r.heaps = r.heaps[:0]
	for i := range r.games.Fields {
		for at := starts[i]; at < starts[i+1] && r.games.Fields[i].Role == layout.Position; at++ {
			r.heaps = append(r.heaps, at)
		}
	}
	return r.heaps
}

// byShortcut answers the case that has been read, if the shortcut takes it.
func (r *run) byShortcut() bool {
	heaps := r.findHeaps(r.starts)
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
	r.print(total, r.cases)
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
