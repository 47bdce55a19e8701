package batch

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
)

// This file is the fast path, for cases as judges write them: one to a line, with
// one space between numbers. It reads a block of them, then evaluates the block,
// then prints it. It stops before any line that is in the least unusual.

const blockCases = 256

// A plainBlock is the scratch space of the fast path.
type plainBlock struct {
	starts []int               // of the fields of a case
	words  []uint64            // the numbers of each case, the header's included
	ends   [blockCases + 1]int // where the reader stands after so many cases
	values [blockCases]uint64
}

func (r *run) answerPlainLines() {
	const widest = 1024 // each case of a block has a copy of the header
	header, block := r.starts[r.Layout.Header], &r.plain
	if block.starts == nil {
		block.starts = slices.Clone(r.starts[:r.Layout.Header+1])
		for i, f := range r.Layout.Case() {
			size, _ := f.Size()
			block.starts = append(block.starts, block.starts[r.Layout.Header+i]+max(1, size))
		}
		if width := slices.Max(block.starts); width <= widest && r.wordsOf(r.numbers[:header]) {
			block.words = slices.Repeat(append(r.words, make([]uint64, width-header)...), blockCases)
		}
	}
	if block.words == nil {
		return
	}
	width, heaps := len(block.words)/blockCases, r.findHeaps(block.starts)
	for r.suits(len(heaps)) && r.cases < r.total {
		read := r.plainLines(block, int(min(r.total-r.cases, blockCases)), header, width)
		if read == 0 && r.lineIsCut() && r.fill() {
			continue
		}
		answered := block.evaluate(r.shortcut.value, r.beforeMarker(read, header, width), width, heaps)
		r.printAll(block.values[:answered])
		if answered == 0 {
			return
		}
		r.pos, r.line, r.cases = block.ends[answered], r.line+answered, r.cases+uint64(answered)
	}
}

// beforeMarker returns how many of the lines that were read come before one that
// could be the end marker.
func (r *run) beforeMarker(read, header, width int) int {
	if r.Layout.Until == nil || r.Layout.Until[0].Sign() < 0 {
		return read
	}
	for i := range read {
		if first := r.Layout.Until[0]; !first.IsUint64() || r.plain.words[i*width+header] == first.Uint64() {
			return i
		}
	}
	return read
}

// plainLines converts at most count lines, which follow the line end at which the
// reader stands, and says how many. It does not move the reader.
func (r *reader) plainLines(block *plainBlock, count, header, width int) int {
	text, pos := r.buf[:cap(r.buf)], r.pos
	for i := range count {
		if text[pos] == '\r' {
			pos++
		}
		separator := byte('\n')
		for at := i*width + header; at < (i+1)*width; at++ {
			if text[pos] != separator {
				return i
			}
			pos, separator = pos+1, ' '
			rest := (*[wordReach]byte)(text[pos:])
			var word uint64
			var length int
			if first, second := load(rest[:]), load(rest[8:]); nonDigits(first) == 0 && nonDigits(second) != 0 {
				// leadingWord, written out for the lengths that most limits give.
				n := uint(bits.TrailingZeros64(nonDigits(second))) / 8 % 8
				word, length = eightDigits(first)*powersOfTen[n]+eightDigits(second<<8<<(56-8*n)), 8+int(n)
			} else if word, length = leadingWord(rest); length == 0 || length > wordDigits {
				if word, length = r.foldLine(r.buf[pos:]); length == 0 {
					return i
				}
			}
			if rest[0] == '0' && length > 1 {
				return i // a game may read such digits as a string
			}
			block.words[at], pos = word, pos+length
		}
		if text[pos] != '\n' && text[pos] != '\r' {
			return i
		}
		block.ends[i+1] = pos
	}
	return count
}

// foldLine folds the rest of a line, if that is one long number.
func (r *reader) foldLine(rest []byte) (word uint64, length int) {
	if r.folder == nil {
		return 0, 0
	}
	if length = bytes.IndexByte(rest, '\n'); length <= 0 {
		return 0, 0
	}
	if rest[length-1] == '\r' {
		length--
	}
	word, ok := r.folder.fold(rest[:length])
	if !ok {
		return 0, 0
	}
	return word, length
}

// lineIsCut reports whether the next line is short so far, and has not ended.
func (r *reader) lineIsCut() bool {
	rest := bytes.TrimLeft(r.buf[r.pos:], "\r\n")
	return len(rest) < bufferSize/4 && bytes.IndexByte(rest, '\n') < 0 && bytes.IndexByte(rest, '\r') < 0 && len(r.buf)-r.pos < bufferSize/2
}

// evaluate returns how many of the cases come before one that is declined.
func (b *plainBlock) evaluate(value func(uint64, []uint64) uint64, count, width int, heaps []int) int {
	values := b.values[:count]
	clear(values)
	for _, heap := range heaps {
		for i := range values {
			numbers := b.words[i*width:]
			v := value(numbers[heap], numbers)
			if values[i] ^= v; v == declined {
				values = values[:i]
				break
			}
		}
	}
	return len(values)
}

func (r *run) printAll(values []uint64) {
	if lose, win := r.lines[game.Lose], r.lines[game.Win]; r.Layout.Print != layout.Value && len(lose) == 2 && len(win) == 2 {
		text, letters := r.out.text, [2]byte{lose[0], win[0]}
		for _, v := range values {
			text = append(text, letters[min(v, 1)], '\n')
		}
		r.out.text = text
	} else {
		for i, v := range values {
			r.print(v, r.cases+uint64(i)+1)
		}
	}
	if len(values) > 0 {
		r.out.commit()
	}
}
