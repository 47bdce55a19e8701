package batch

import (
	"errors"
	"io"
	"math/big"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/grundy/grundy/internal/game"
)

const (
	bufferSize   = 64 << 10
	longestToken = game.MaxDigits + 64
)

// A number is a machine word where it fits one.
type number struct {
	word   uint64
	big    *big.Int // nil if word holds the number
	joined bool     // a comma joins it to the one before
	tight  bool     // and nothing but that comma
	spaced bool     // one space, and nothing else, stands before it
	digits int32    // the length of its text
}

func (n number) toBig() *big.Int {
	if n.big != nil {
		return n.big
	}
	return new(big.Int).SetUint64(n.word)
}

// A reader splits input into numbers and lines, in memory for one number.
type reader struct {
	in   io.Reader
	buf  []byte
	pos  int
	err  error // what ended the input
	line int   // from 1

	midLine    bool // a number has been read on this line
	afterComma bool // a comma follows that number
	gap        int  // separators that follow it
	afterCR    bool
	folder     *folder // shortens long numbers, if it is set
	long       allowance
}

func newReader(in io.Reader, long allowance) *reader {
	return &reader{in: in, buf: make([]byte, 0, bufferSize+wordReach), line: 1, long: long}
}

// fill moves the unread bytes to the front and adds more, if there are any. Past
// them it leaves a zero byte and some room, so that whole words can be loaded.
func (r *reader) fill() bool {
	r.buf, r.pos = r.buf[:copy(r.buf, r.buf[r.pos:])], 0
	r.buf = append(slices.Grow(r.buf, bufferSize/2), 0)[:len(r.buf)]
	for n := 0; r.err == nil; {
		n, r.err = r.in.Read(r.buf[len(r.buf) : cap(r.buf)-wordReach-2])
		r.buf = r.buf[:len(r.buf)+n]
		if r.buf[:len(r.buf)+1][len(r.buf)] = 0; n > 0 {
			return true
		}
	}
	return false
}

// failure returns the error that cut the input short, if any did.
func (r *reader) failure() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// atLineEnd skips separators, and reports whether the line has no more numbers.
func (r *reader) atLineEnd() bool {
	for ; r.pos < len(r.buf) || r.fill(); r.pos++ {
		switch r.buf[r.pos] {
		case '\n', '\r':
			return true
		case ',':
			r.afterComma = r.midLine
		case ' ', '\t':
		default:
			width := r.spaceAt(0)
			if width == 0 {
				return false
			}
			r.pos += width - 1
		}
		r.gap++
	}
	return true
}

// spaceAt returns the length in bytes of the rarer kind of space that stands so far
// ahead, such as a no-break space from a web page, or 0 if none does.
func (r *reader) spaceAt(ahead int) int {
	if c := r.buf[r.pos+ahead]; c > ' ' && c < utf8.RuneSelf {
		return 0
	}
	for more := true; more && !utf8.FullRune(r.buf[r.pos+ahead:]); {
		more = r.fill()
	}
	if c, width := utf8.DecodeRune(r.buf[r.pos+ahead:]); unicode.IsSpace(c) {
		return width
	}
	return 0
}

// nextIs reports whether the next word is the given one, and reads nothing.
func (r *reader) nextIs(word string) bool {
	text, err := r.token()
	r.pos -= len(text)
	return err == nil && string(text) == word
}

// more moves to the next number, and reports whether there is one.
func (r *reader) more() bool {
	for r.atLineEnd() {
		if r.pos == len(r.buf) {
			return false
		}
		if r.buf[r.pos] == '\r' || !r.afterCR {
			r.line++
		}
		r.afterCR, r.midLine, r.afterComma = r.buf[r.pos] == '\r', false, false
		r.pos++
	}
	return true
}

// number reads the number that more has found.
func (r *reader) number() (number, error) {
	n := number{joined: r.afterComma, tight: r.afterComma && r.gap == 1, spaced: r.midLine && !r.afterComma && r.gap == 1}
	r.midLine, r.afterComma, r.afterCR, r.gap = true, false, false, 0
	padded := r.buf[r.pos:cap(r.buf)]
	if word, length := leadingWord((*[wordReach]byte)(padded)); length <= wordDigits && isSeparator(padded[length]) {
		r.pos += length
		n.word, n.digits = word, int32(length)
		return n, nil
	}
	text, err := r.token()
	if err != nil {
		return n, err
	}
	n.digits = int32(len(text))
	if r.folder != nil {
		if word, ok := r.folder.fold(text); ok {
			n.word = word
			return n, nil
		}
	}
	if n.big, err = r.long.parse(text); err == nil && n.big.IsUint64() {
		n.word, n.big = n.big.Uint64(), nil
	}
	return n, err
}

// groupAhead returns the next number, after its comma or space, if it could be a group of
// thousands. After a space that takes a leading zero.
func (r *reader) groupAhead() string {
	if r.atLineEnd() || r.gap != 1 || !r.afterComma && r.buf[r.pos] != '0' {
		return ""
	}
	for more := true; more && len(r.buf)-r.pos <= 3 && !slices.ContainsFunc(r.buf[r.pos:], isSeparator); {
		more = r.fill()
	}
	if _, length := leadingWord((*[wordReach]byte)(r.buf[r.pos:cap(r.buf)])); length == 3 {
		return map[bool]string{false: " ", true: ","}[r.afterComma] + string(r.buf[r.pos:][:3])
	}
	return ""
}

// token returns the bytes up to the next separator.
func (r *reader) token() ([]byte, error) {
	length := 0
	for {
		for r.pos+length < len(r.buf) && !isSeparator(r.buf[r.pos+length]) && r.spaceAt(length) == 0 {
			length++
		}
		if length > longestToken {
			return nil, game.BadInput("%s has more than %d digits", game.Quote(string(r.buf[r.pos:][:99])), game.MaxDigits)
		}
		if r.pos+length < len(r.buf) {
			break
		}
		if !r.fill() {
			// A number that a failed read cut short is not the user's number.
			if err := r.failure(); err != nil {
				return nil, err
			}
			break
		}
	}
	r.pos += length
	return r.buf[r.pos-length : r.pos], nil
}

func isSeparator(c byte) bool {
	const separators = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\r' | 1<<','
	return c < 64 && uint64(separators)>>c&1 != 0
}
