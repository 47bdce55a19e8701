package game

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Part is one independent piece of a position: a heap, or several numbers
// that a move changes together. Its numbers are shared, and never changed.
//
// A part of any other shape is packed into one negative number, by package shape.
type Part []*big.Int

// Packed reports whether p holds a shape, and not numbers.
func (p Part) Packed() bool { return shape.IsPacked(p) }

// PartOf returns the part that has the given numbers.
func PartOf(numbers ...int64) Part {
	p := make(Part, len(numbers))
	for i, n := range numbers {
		p[i] = big.NewInt(n)
	}
	return p
}

// Small returns the numbers of p, if they all fit a machine word.
func (p Part) Small() ([]int64, bool) {
	numbers := make([]int64, len(p))
	for i, n := range p {
		if !n.IsInt64() || n.Sign() < 0 {
			return nil, false
		}
		numbers[i] = n.Int64()
	}
	return numbers, true
}

// Compare orders parts lexicographically.
func (p Part) Compare(q Part) int { return slices.CompareFunc(p, q, (*big.Int).Cmp) }

// String returns the part as a user types it: "7", "3,5" or "++-+".
func (p Part) String() string { return p.Format((*big.Int).String) }

// Brief is String for a sentence: long numbers and long parts are cut.
func (p Part) Brief() string { return BriefText(p.Format(Brief)) }

// BriefText cuts the middle out of the text of a long part.
func BriefText(text string) string {
	const longest = 200
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest*3/4], "") + "…" + strings.ToValidUTF8(text[len(text)-longest/10:], "")
	}
	return text
}

// Format is String with a choice of how numbers are written.
func (p Part) Format(format func(*big.Int) string) string {
	if p.Packed() || len(p) == 0 {
		return shape.Of(p).String()
	}
	return p.join(format)
}

func (p Part) join(format func(*big.Int) string) string {
	texts := make([]string, len(p))
	for i, n := range p {
		texts[i] = format(n)
	}
	return strings.Join(texts, ",")
}

// An Option is what one move leaves in place of a part: one part, or several
// after a split. An emptied heap is the part 0, and a split has no empty side.
type Option struct {
	Parts  []Part
	Copies *big.Int // how many times Parts is repeated; nil means once
}

// To returns the option that leaves the given parts.
func To(parts ...Part) Option { return Option{Parts: parts} }

// Key is equal for two options that leave the same parts as often, however they are
// ordered and whichever are written as copies.
func (o Option) Key() string {
	sorted := slices.SortedFunc(slices.Values(o.Parts), Part.Compare)
	var texts []string
	for len(sorted) > 0 && (o.Copies == nil || o.Copies.Sign() > 0) {
		count := 1
		for count < len(sorted) && sorted[count].Compare(sorted[0]) == 0 {
			count++
		}
		text := sorted[0].join(keyOf)
		if o.Copies != nil && (count > 1 || !nat.Is(o.Copies, 1)) {
			text += "×" + keyOf(nat.Affine(o.Copies, int64(count), 0))
		} else if count > 1 {
			text += "×" + strconv.Itoa(count)
		}
		texts, sorted = append(texts, text), sorted[count:]
	}
	if texts == nil {
		return "nothing"
	}
	return strings.Join(texts, " + ")
}

func keyOf(n *big.Int) string {
	if n.BitLen() > 1000 || n.Sign() < 0 {
		return "0x" + n.Text(16) // in linear time, unlike decimal
	}
	return n.String()
}

// String returns the option for a person: "4", "2 + 5" or "3 copies of 8".
func (o Option) String() string { return o.join(Part.String) }

// Brief is String for a sentence: long numbers are cut.
func (o Option) Brief() string { return o.join(Part.Brief) }

func (o Option) join(format func(Part) string) string {
	if len(o.Parts) == 0 {
		return "nothing"
	}
	texts := make([]string, len(o.Parts))
	for i, p := range o.Parts {
		texts[i] = format(p)
	}
	if o.Copies != nil {
		return o.Copies.String() + " copies of " + strings.Join(texts, " + ")
	}
	return strings.Join(texts, " + ")
}

// Bits returns the length in bits of the part's largest number.
func (p Part) Bits() (longest int) {
	for _, n := range p {
		longest = max(longest, n.BitLen())
	}
	return longest
}

// Below returns about how many parts have no number above that of p in its place.
func (p Part) Below() float64 {
	count := 1.0
	for _, n := range p {
		count *= nat.Float(n) + 1
	}
	return count
}
