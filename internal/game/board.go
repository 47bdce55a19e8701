package game

// A Board is a game that is played on cells or vertices. A player moves by picking
// one or two of them, by the names that the user's own position gives them.
type Board interface {
	// Verb is what a move does: "cover", "eat".
	Verb() string

	// Picks returns the names that make a legal move.
	Picks(from Part, to Option) []string

	// Pick returns the move that some names make, or else bad input that says why not.
	Pick(from Part, names []string) (Option, error)

	// Diagram returns nil for a part with more than MostSpots cells or vertices.
	Diagram(p Part) *Diagram
}

// A Joiner is a Board whose parts have pieces, such as rows or edges, that a user may
// have typed with spaces between them.
type Joiner interface {
	// Joined returns the ways to write two words as one part, or nil if they are surely two.
	Joined(first, second string) []string
}

// MostSpots bounds a diagram.
const MostSpots = 2500

// A Diagram is all that it takes to draw a part of a Board. A move leaves its spots
// where they are.
type Diagram struct {
	// Rows and Columns label a board of cells, whose spots go row by row. A graph has neither.
	Rows    []string `json:"rows,omitempty"`
	Columns []string `json:"columns,omitempty"`

	Spots []Spot   `json:"spots"`
	Edges [][2]int `json:"edges,omitempty"` // of a graph, between places in Spots; may repeat or loop
	Picks int      `json:"picks"`           // how many spots make a move: 1, or 2 that are adjacent
}

// A Spot is a cell or a vertex.
type Spot struct {
	Name string `json:"name"`

	// X and Y are a cell's column and row from 0. For a vertex they are a place to
	// draw it, from 0 to 1.
	X float64 `json:"x"`
	Y float64 `json:"y"`

	Gone bool   `json:"gone,omitempty"` // covered, eaten, removed or fallen
	Role string `json:"role,omitempty"` // "poison", "ground" or "head"
}
