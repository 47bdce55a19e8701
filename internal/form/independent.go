package form

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// Independent is the form of a law that a position falls into pieces, whose values
// are to be XORed. A piece is the position with only some members of its collection.
// Its value comes from Each, or else from a search that applies the law to every option.
type Independent struct {
	Shape
	Law    Law
	Letter int64     // for AtLetter and RoundRing: a number of a Row, or the code of a Text's letter
	Each   game.Form // for ByMember on numbers: the values of one member, as a form of one heap; may be nil
}

// A Law says what the pieces are.
type Law uint8

// The laws.
const (
	ByMember  Law = iota // each member by itself
	AtLetter             // each stretch between the places that hold Letter; empty ones are left out
	RoundRing            // likewise, but the last stretch runs on into the first, and a piece ends in one Letter; with no Letter there is one piece

	// ByInteraction joins two members when the options of the pair, as multisets of members, are
	// not those of either alone with the other added. The pieces are the connected components.
	ByInteraction
)

// Kind implements game.Form.
func (*Independent) Kind() string { return "independent" }

// Cut returns the pieces of a collection, under any law but ByInteraction, which needs the rule.
func (f *Independent) Cut(c shape.Value) (pieces []shape.Value) {
	members := MembersOf(c)
	cuts := func(m shape.Value) bool {
		return m.Kind == shape.String && m.Text == string(rune(f.Letter)) || shape.Equal(m, shape.Int(f.Letter))
	}
	if f.Law == RoundRing {
		first := slices.IndexFunc(members, cuts)
		if first < 0 {
			return []shape.Value{c}
		}
		members = slices.Concat(members[first+1:], members[:first+1])
	}
	for len(members) > 0 {
		end, next := 1, 1
		if f.Law != ByMember {
			if end = slices.IndexFunc(members, cuts); end < 0 {
				end = len(members)
			}
			next = min(end+1, len(members))
		}
		if end > 0 && f.Law == RoundRing {
			end = next
		}
		if end > 0 {
			pieces = append(pieces, Holding(c, members[:end]))
		}
		members = members[next:]
	}
	return pieces
}

// MembersOf returns the members of a collection. Those of a string are its letters.
func MembersOf(c shape.Value) []shape.Value {
	if c.Kind != shape.String {
		return c.Members
	}
	letters := make([]shape.Value, 0, len(c.Text))
	for letter := range strings.SplitSeq(c.Text, "") {
		letters = append(letters, shape.Text(letter))
	}
	return letters
}

// Holding returns a collection of the same kind as another. It may keep the slice, and sorts that of a set.
func Holding(like shape.Value, members []shape.Value) shape.Value {
	switch like.Kind {
	case shape.Set:
		return shape.SetOf(members...)
	case shape.Tuple:
		return shape.TupleOf(members...)
	}
	var text strings.Builder
	for _, m := range members {
		text.WriteString(m.Text)
	}
	return shape.Text(text.String())
}

// Explain implements game.Form. The values of the pieces take a search, so a claim of this form has a story.
func (*Independent) Explain(context.Context, game.Of, game.Part) ([]string, error) { return nil, nil }

// Statement implements Shaped.
func (f *Independent) Statement() string {
	w, letter := f.writer(), fmt.Sprint(f.Letter)
	if w.letters = nil; f.Holds == Text {
		letter = shape.Text(string(rune(f.Letter))).Literal()
	}
	text := [...]string{
		ByMember:      "each member is a game by itself",
		AtLetter:      "each stretch between one " + letter + " and the next is a game by itself",
		RoundRing:     "each stretch of the ring between one " + letter + " and the next is a game by itself",
		ByInteraction: "two members interact if a move in one can depend on the other or change it, and each connected group is a game by itself",
	}[f.Law] + ", so the value is the XOR of their values"
	if each, ok := f.Each.(interface{ Statement() string }); ok {
		w.define("one member follows the pattern “%s”", strings.TrimSuffix(each.Statement(), "."))
	} else if each, ok := f.Each.(Periodic); ok {
		w.define("one member follows the pattern “%s”", strings.TrimSuffix(each.Statement(game.Values), "."))
	}
	return f.sentence(w, text)
}
