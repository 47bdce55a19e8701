package emit

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
)

// hole is the entry of a table where there is no position.
const hole = -1

// longestLiteral is the most entries that are written out as numbers. A Java class
// has 64 KiB of code to set up all its arrays, at about 8 bytes an entry.
const longestLiteral = 1500

// table adds a constant array.
func (d *draft) table(name string, entries []int64) error {
	least := slices.Min(entries)
	if least <= math.MinInt32 || slices.Max(entries) >= math.MaxInt32 {
		return game.OutOfReach("a table in a program holds numbers of at most 31 bits")
	}
	if len(entries) <= longestLiteral {
		d.constant(name, strings.ReplaceAll(fmt.Sprint(entries), " ", ", "))
		return nil
	}
	packed, ok := pack(entries, least, MaxSize)
	if mixed, shares, fits := mix(entries, least, MaxSize); fits && len(mixed)+MaxSize/16 < len(packed) {
		d.constant(name+"_SHARES", strings.ReplaceAll(fmt.Sprint(shares), " ", ", "))
		d.constant(name, fmt.Sprintf("unmix(%s, %d, %d, %s_SHARES)", d.text(mixed), len(entries), least, name))
		return nil
	}
	if !ok {
		return fmt.Errorf("a table of %d entries cannot be packed small enough, and %w", len(entries), errTooLong)
	}
	d.constant(name, fmt.Sprintf("unpack(%s, %d, %d)", d.text(packed), len(entries), least))
	return nil
}

func (d *draft) tables(names []string, tables ...[]int64) error {
	for i, name := range names {
		if err := d.table(name, tables[i]); err != nil {
			return err
		}
	}
	return nil
}

// cells adds a table of a game, and returns the format of an expression that
// reads it at an index.
func (d *draft) cells(name string, cells []game.Cell) (string, error) {
	entries, format := make([]int64, len(cells)), name+"[%s]"
	for i, cell := range cells {
		switch entries[i] = int64(cell); cell {
		case game.Illegal:
			entries[i], format = hole, "covered("+name+"[%s])"
		case game.Drawn:
			entries[i], d.draws = d.drawn(), true
		}
	}
	return format, d.table(name, entries)
}

// drawn returns the cell of a draw, which no outcome or length has.
func (d *draft) drawn() int64 {
	if d.Layout.Print == layout.BestPlay {
		return math.MaxInt32 / 4
	}
	return 2
}

func largestCell(cells []game.Cell) (largest game.Cell) {
	for _, cell := range cells {
		if cell < game.MaxValue {
			largest = max(largest, cell)
		}
	}
	return largest
}

// pack compresses entries as unpack in library.txt reads them, by Lempel and Ziv's
// method. It gives up past the given number of bytes.
func pack(entries []int64, least int64, most int) (string, bool) {
	var packed []byte
	// Long contexts find the far repeats in a table that has few distinct entries.
	finders := []*finder{{context: 4}, {context: 12}, {context: 48}, {context: 400}}
	for _, f := range finders {
		f.index(entries)
	}
	for at := 0; at < len(entries) && len(packed) <= most; {
		length, back, gain := 0, 0, 0
		for _, f := range finders {
			for from := range f.earlier(at) {
				n := 0
				for at+n < len(entries) && entries[from+n] == entries[at+n] {
					n++
				}
				if saved := n - codeLength(2*n+1) - codeLength(at-from); saved > gain {
					length, back, gain = n, at-from, saved
				}
			}
		}
		if length == 0 {
			packed, at = appendCode(packed, 2*int(entries[at]-least)), at+1
		} else {
			packed, at = appendCode(appendCode(packed, 2*length+1), back), at+length
		}
	}
	return string(packed), len(packed) <= most
}

// The last digit of a code is one of the characters below the backslash, and the
// others are above it. None is a quote.
const (
	lastDigits, firstLast    = 52, '('
	leadingDigits, firstLead = 34, ']'
)

func appendCode(packed []byte, code int) []byte {
	start := len(packed)
	packed = append(packed, byte(firstLast+code%lastDigits))
	for code /= lastDigits; code > 0; code /= leadingDigits {
		packed = append(packed, byte(firstLead+code%leadingDigits))
	}
	slices.Reverse(packed[start:])
	return packed
}

func codeLength(code int) int { return len(appendCode(make([]byte, 0, 16), code)) }

// A finder links each place of a table to the last one before it at which the same
// run of context entries seems to start.
type finder struct {
	context  int
	previous []int32 // 1 + that place, or 0
}

func (f *finder) index(entries []int64) {
	const bits, multiplier = 18, 0x9e3779b97f4a7c15
	last := make([]int32, 1<<bits)
	f.previous = make([]int32, len(entries))
	hash, weight := uint64(0), uint64(1)
	for i, entry := range entries {
		hash = hash*multiplier + uint64(entry)
		if i < f.context {
			weight *= multiplier
		} else {
			hash -= weight * uint64(entries[i-f.context])
		}
		if start := i + 1 - f.context; start >= 0 {
			slot := &last[hash*multiplier>>(64-bits)]
			f.previous[start], *slot = *slot, int32(start+1)
		}
	}
}

// earlier yields a few of the places that may repeat what starts at one.
func (f *finder) earlier(at int) iter.Seq[int] {
	const tries = 16
	return func(yield func(int) bool) {
		for range tries {
			if at = int(f.previous[at]) - 1; at < 0 || !yield(at) {
				return
			}
		}
	}
}
