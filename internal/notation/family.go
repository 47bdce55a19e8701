package notation

import (
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Family is the notation of a built-in game in which {0}, {1} and so on stand for
// fields of the input, as far as that can be understood without the numbers.
type Family struct {
	Takes [][2]Operand // the ends of each range, if the game takes from a finite set
	K     *Operand     // of a game that one number makes, such as ratio:K
}

// An Operand is the field that has an index or, if that is negative, a constant.
type Operand struct {
	Index    int
	Constant uint64
}

// In returns the operand's value among the fields.
func (o Operand) In(numbers []uint64) uint64 {
	if o.Index < 0 {
		return o.Constant
	}
	return numbers[o.Index]
}

// ParseFamily returns the zero Family for any notation of another shape.
func ParseFamily(text string) (f Family) {
	name, argument, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(text, " ", "")), ":")
	ok := !IsRuleFile(text)
	operand := func(text string) Operand {
		if i, err := strconv.Atoi(strings.Trim(text, "{}")); err == nil && text == "{"+strconv.Itoa(i)+"}" {
			return Operand{Index: i}
		} else if n, err := game.ParseNumber(text); err == nil && n.Cmp(nat.Pow10(18)) <= 0 {
			return Operand{-1, n.Uint64()}
		}
		ok = false
		return Operand{}
	}
	if name != "take" {
		f.K = new(operand(argument))
	}
	for item := range strings.SplitSeq(argument, ",") {
		if low, high, isRange := strings.Cut(item, ".."); name == "take" && isRange {
			f.Takes = append(f.Takes, [2]Operand{operand(low), operand(high)})
		} else if name == "take" {
			f.Takes = append(f.Takes, [2]Operand{operand(low), operand(low)})
		}
	}
	if !ok {
		return Family{}
	}
	return f
}
