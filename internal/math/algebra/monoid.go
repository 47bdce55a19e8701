package algebra

import "math/big"

// An Index numbers an element of a [Monoid]. The identity is 0.
type Index = uint16

// MaxOrder is the most elements that a Monoid may have.
const MaxOrder = 1 << 13

// A Monoid is a finite commutative monoid in which some elements lose. As in the
// theory of misère quotients, it is written as a product. It is an [Algebra] in which a
// part is known by the index of its image.
//
// It keeps the rows of its table that are asked for, and is not safe for concurrent use.
// Callers must not change the slices that it returns.
type Monoid struct {
	actions [][]Index
	losing  []bool
	words   []word // of each element
	rows    [][]Index
	filled  int // of the rows
}

// A word spells an element as its last generator, times the rest.
type word struct{ rest, generator Index }

// NewMonoid returns the monoid in which a generator takes x to action[x]. The actions
// must commute, and must lead from 0 to every element. A generator that is a product
// of earlier ones is left out.
func NewMonoid(actions [][]Index, losing []bool) *Monoid {
	n := len(losing)
	m := &Monoid{losing: losing, words: make([]word, n), rows: make([][]Index, n)}
	m.rows[0] = make([]Index, n)
	for x := range n {
		m.rows[0][x] = Index(x)
	}
	reached, known := append(make([]Index, 0, n), 0), make([]bool, n)
	known[0] = true
	for _, action := range actions {
		if known[action[0]] {
			continue
		}
		// Each element gets the word with the fewest of the last generator, and so on back.
		for i := 0; i < len(reached); i++ {
			if x := action[reached[i]]; !known[x] {
				known[x], m.words[x], reached = true, word{reached[i], Index(len(m.actions))}, append(reached, x)
			}
		}
		m.actions, m.rows[action[0]] = append(m.actions, action), action
	}
	m.filled = 1 + len(m.actions)
	return m
}

// Order returns the number of elements.
func (m *Monoid) Order() int { return len(m.losing) }

// Losing says of each element whether it loses.
func (m *Monoid) Losing() []bool { return m.losing }

// Actions returns the row of each generator.
func (m *Monoid) Actions() [][]Index { return m.actions }

// Word returns the last generator in the name of x, and the element that the others make.
func (m *Monoid) Word(x Index) (rest, generator Index) { return m.words[x].rest, m.words[x].generator }

// Bytes returns about how much memory the monoid holds now.
func (m *Monoid) Bytes() int { return m.Order() * (32 + 2*m.filled) }

// Row returns the product of x with each element.
func (m *Monoid) Row(x Index) []Index {
	if m.rows[x] == nil {
		row, action := make([]Index, m.Order()), m.actions[m.words[x].generator]
		for y, product := range m.Row(m.words[x].rest) {
			row[y] = action[product]
		}
		m.rows[x] = row
		m.filled++
	}
	return m.rows[x]
}

// Times returns the product of two elements, and adds no row.
func (m *Monoid) Times(x, y Index) Index {
	for ; m.rows[x] == nil; x = m.words[x].rest {
		y = m.actions[m.words[x].generator][y]
	}
	return m.rows[x][y]
}

func (*Monoid) Zero() Element              { return Element{} }
func (*Monoid) Of(image *big.Int) Element  { return Element{index: Index(image.Uint64())} }
func (m *Monoid) Add(a, b Element) Element { return Element{index: m.Times(b.index, a.index)} }
func (m *Monoid) Loses(sum Element) bool   { return m.losing[sum.index] }

// Index returns the number of an element of a Monoid.
func (e Element) Index() Index { return e.index }
