package game

// A Notation is a game that reads and writes parts of its own: strings, trees, boards
// or graphs. Whatever it declines is numbers, as in any other game.
type Notation interface {
	// ReadPart reads one word, which has no space outside brackets and quotes. It reads
	// openings and states alike. An error is bad input.
	ReadPart(word string) (p Part, own bool, err error)

	// WritePart returns a word that ReadPart reads as p.
	WritePart(p Part) (word string, own bool)
}

// Sized reports whether a part of g is numbers that can be read as sizes. The methods
// that lay positions out by their numbers take no other.
func Sized(g Game, p Part) bool { return !p.Packed() && !g.Info().Shaped }

// NeedsNumbers returns the bad input of laying out a game that has no sized parts, or nil.
// A board is laid out by its openings, which are its sides.
func NeedsNumbers(g Game) error {
	_, isBoard := g.(Board)
	if info := g.Info(); info.Shaped && (!isBoard || info.Opening == 0) {
		return BadInput("the positions of %s are not numbers, and this command needs numbers; solve, explain, batch and play take any position, and so does pattern with --like or --sample", info.Name)
	}
	return nil
}
