package chart

import (
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/grundy/grundy/internal/game"
)

// A Shelf puts charts in the parts of a game, as the number whose bytes are their
// text, and keeps the last few so as not to read them again.
type Shelf struct {
	Simple bool // the game has no loops or repeated edges

	lock   sync.Mutex
	recent []shelved
}

type shelved struct {
	number *big.Int
	chart  *Chart
}

// Read reads a graph, with its number, and the list after a slash of what is gone from it.
func (s *Shelf) Read(word string) (number *big.Int, c *Chart, gone []string, err error) {
	text, list, cut := strings.Cut(strings.ReplaceAll(word, ", ", ","), "/")
	if cut {
		gone = strings.Split(list, ",")
	}
	number, c, err = s.parse(text)
	return number, c, gone, err
}

// Joined implements game.Joiner, for two graphs of one edge each.
func (*Shelf) Joined(first, second string) []string {
	isEdge := func(word string) bool { return strings.Count(word, "-") == 1 && !strings.ContainsAny(word, ",:^(") }
	if !isEdge(first) || !isEdge(second) {
		return nil
	}
	return []string{first + "," + second}
}

func (s *Shelf) parse(text string) (*big.Int, *Chart, error) {
	c, err := Parse(text, s.Simple)
	if err != nil {
		return nil, nil, err
	}
	const most = 16
	number := new(big.Int).SetBytes([]byte(c.Text))
	s.lock.Lock()
	defer s.lock.Unlock()
	if old := s.find(number); old != nil {
		return number, old, nil // for which a solver may have a table
	}
	if c.Edges > MostEdges/most {
		s.recent = nil
	}
	s.recent = slices.Insert(s.recent[:min(len(s.recent), most-1)], 0, shelved{number, c})
	return number, c, nil
}

func (s *Shelf) find(number *big.Int) *Chart {
	for _, r := range s.recent {
		if r.number.Cmp(number) == 0 {
			return r.chart
		}
	}
	return nil
}

// Lookup returns the graph of a part, whose first number is that of Read.
func (s *Shelf) Lookup(p game.Part) (c *Chart, err error) {
	s.lock.Lock()
	c = s.find(p[0])
	s.lock.Unlock()
	if c == nil {
		_, c, err = s.parse(string(p[0].Bytes()))
	}
	return c, err
}

// Checked is Lookup for a part that it has accepted before.
func (s *Shelf) Checked(p game.Part) *Chart {
	c, _ := s.Lookup(p)
	return c
}

// With returns a set of vertices or edges, one to a bit, with more members.
func With(set *big.Int, members []int32) *big.Int {
	words := slices.Clone(set.Bits())
	for _, m := range members {
		at := int(m) / bits.UintSize
		if at >= len(words) {
			words = append(words, make([]big.Word, at+1-len(words))...)
		}
		words[at] |= 1 << (m % bits.UintSize)
	}
	return new(big.Int).SetBits(words)
}
