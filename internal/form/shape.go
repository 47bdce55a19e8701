package form

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// A Shape says how a pattern reads a position of any size: as some numbers, which
// are the variables of its expressions, and as lists, which are their inputs. It also
// says which positions the evidence covers. Of any other the pattern says nothing.
type Shape struct {
	// Opening is set if the position is what start is given, and not what moves is.
	Opening bool

	// Like is one position of the shape. Where some of the numbers are params, they are the
	// first, and a part is the tuple of their values and then the position.
	Like shape.Value

	Numbers []Slot
	Fixed   []Fixed // the members that are the same in every position, such as None

	Holds Collection
	Path  []int // the indices that lead from the position to its collection

	Least    int64  // no number of the collection is less
	Most     int64  // nor greater, unless this is 0
	Shortest int    // it has no fewer members
	Distinct bool   // they all differ
	Order    int    // 1 if they never fall, -1 if they never rise, else 0; in a Tree, 1 if each edge starts at the parent, -1 at the child
	Letters  []rune // of a text, or of a grid whose rows are texts; nil if any letter may come
	Width    int    // of each member of Records

	// Root is the variable that names the root of a Tree, or -1 if that is the
	// vertex Least. No expression uses that variable.
	Root int

	// The rule has a constant that the evidence did not pass. So the collection must have
	// fewer members than Longest, and all the numbers a sum below Largest. 0 is no bound.
	Longest, Largest int64
}

// A Slot is where one number is: in a param of the rule, or in the position.
type Slot struct {
	Param string // its name, or ""
	Path  []int  // the indices that lead to it; none if it is the whole position
	Least int64
}

// A Fixed member of a position is given as a Python literal.
type Fixed struct {
	Path    []int
	Literal string
}

// A Collection is the piece of a position that may have any size.
type Collection uint8

// The collections, with the lists that each supplies.
const (
	Nothing Collection = iota // no list: the position is its numbers
	Row                       // a tuple of numbers: 0 is itself
	Set                       // a set of numbers: 0 is its members in increasing order
	Text                      // a string: 0 has each letter's index in Letters, or its code if there are none
	Records                   // a tuple, or a set in increasing order, of tuples of Width numbers: list i has the i-th of each

	// Tree is a tuple or a set of edges, each a pair of vertices. List 0 has the sizes of the
	// root's subtrees, 1 the depths of all vertices from 0, 2 their numbers of children and
	// 3 their degrees. Each is in increasing order.
	Tree

	// Grid is a tuple of equally long rows, each a Row or a Text. List 0 has the cells, row by row,
	// 1 the sums of the rows, 2 those of the columns, and 3 at d the XOR of the cells with row + column = d.
	Grid

	Graph // like a tree, with any edges: 0 is the degrees in increasing order, 1 the sizes of the components likewise
	Bag   // a tuple or a set of anything: no list
)

// Shaped is a form whose positions have a shape.
type Shaped interface {
	game.Form
	Reads() *Shape
	Statement() string
}

// A Closed form gives the result of a position with no search.
type Closed interface {
	Shaped
	Function
	At(ctx context.Context, r *Reading) (*big.Int, error)
}

// Reads implements Shaped.
func (s *Shape) Reads() *Shape { return s }

// Params returns how many of the numbers are params.
func (s *Shape) Params() (count int) {
	for count < len(s.Numbers) && s.Numbers[count].Param != "" {
		count++
	}
	return count
}

// Member returns the member of a part at a path of the shape.
func (s *Shape) Member(part shape.Value, path []int) (member shape.Value, found bool) {
	for _, i := range s.inPart(path) {
		if part.Kind != shape.Tuple || i >= len(part.Members) {
			return member, false
		}
		part = part.Members[i]
	}
	return part, true
}

func (s *Shape) inPart(path []int) []int {
	if params := s.Params(); params > 0 {
		return append([]int{params}, path...)
	}
	return path
}

// Number returns the i-th of the numbers in a part.
func (s *Shape) Number(part shape.Value, i int) (n shape.Value, found bool) {
	if s.Numbers[i].Param == "" {
		return s.Member(part, s.Numbers[i].Path)
	} else if i < len(part.Members) {
		return part.Members[i], true
	}
	return n, false
}

// WithNumber returns a part that has the shape, with another i-th number.
func (s *Shape) WithNumber(part shape.Value, i int, n shape.Value) shape.Value {
	if s.Numbers[i].Param != "" {
		return replaced(part, []int{i}, n)
	}
	return replaced(part, s.inPart(s.Numbers[i].Path), n)
}

// WithCollection returns a part that has the shape, with another collection.
func (s *Shape) WithCollection(part, collection shape.Value) shape.Value {
	return replaced(part, s.inPart(s.Path), collection)
}

func replaced(v shape.Value, path []int, by shape.Value) shape.Value {
	if len(path) == 0 {
		return by
	}
	v.Members = slices.Clone(v.Members)
	v.Members[path[0]] = replaced(v.Members[path[0]], path[1:], by)
	return v
}
