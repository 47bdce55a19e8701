package quotient

// A lack is the values below a bound that no option has yet been seen to have.
type lack struct {
	bound, count index
	seen         *marks
}

func lacking(bound index, seen *marks) lack {
	seen.reset()
	return lack{bound, bound, seen}
}

func (l *lack) strike(value index) {
	if value < l.bound && l.seen.add(int(value)) {
		l.count--
	}
}

// least returns the mex of the options' values, or the bound.
func (l *lack) least() (value index) {
	for value < l.bound && l.seen.has(int(value)) {
		value++
	}
	return value
}

// marks is a set of small numbers that is emptied in constant time.
type marks struct {
	stamps []uint32
	now    uint32
}

func newMarks(size int) marks { return marks{make([]uint32, size), 1} }

func (m *marks) has(x int) bool { return m.stamps[x] == m.now }

// add reports whether x is new.
func (m *marks) add(x int) bool {
	fresh := m.stamps[x] != m.now
	m.stamps[x] = m.now
	return fresh
}

func (m *marks) reset() {
	if m.now++; m.now == 0 {
		clear(m.stamps)
		m.now = 1
	}
}
