package form

import "github.com/grundy/grundy/internal/game"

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
