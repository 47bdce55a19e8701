package count

import (
	"iter"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// spread gives From and To a number for each place, and checks them.
func (c *counter) spread() error {
	numbers, length := c.parts*c.width, c.width
	for _, ends := range []game.Part{c.From, c.To} {
		if len(ends) != 1 && len(ends) != c.width && len(ends) != numbers {
			return game.BadInput("%s has %d numbers, and a position has %d; expected one for all, or one for each", ends.Brief(), len(ends), numbers)
		}
		length = max(length, len(ends))
	}
	c.From, c.To = slices.Repeat(c.From, length/len(c.From)), slices.Repeat(c.To, length/len(c.To))
	for i := range c.From {
		if nat.Less(c.To[i], c.From[i]) {
			return game.BadInput("--from %s is past --to %s", game.Brief(c.From[i]), game.Brief(c.To[i]))
		}
	}
	if repeats(c.From, c.width) && repeats(c.To, c.width) {
		c.From, c.To = c.From[:c.width], c.To[:c.width]
	}
	return nil
}

// repeats reports whether the numbers are their first few over and over.
func repeats(numbers game.Part, few int) bool {
	return numbers[few:].Compare(numbers[:len(numbers)-few]) == 0
}

// isCube reports whether all the numbers have the same range.
func (c counter) isCube() bool { return repeats(c.From, 1) && repeats(c.To, 1) }

// largest returns the largest number of any position.
func (c counter) largest() *big.Int { return slices.MaxFunc(c.To, (*big.Int).Cmp) }

// kinds yields a counter for each part, or one for all if their ranges are the same.
func (c counter) kinds() iter.Seq[counter] {
	return func(yield func(counter) bool) {
		part := c
		for i := 0; i < len(c.From); i += c.width {
			if part.From, part.To = c.From[i:i+c.width], c.To[i:i+c.width]; !yield(part) {
				return
			}
		}
	}
}
