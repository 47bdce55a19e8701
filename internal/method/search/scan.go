package search

import (
	"cmp"
	"context"

	"github.com/grundy/grundy/internal/game"
)

// A scan is one pass over the options of a state.
type scan struct {
	game.Account
	graph *graph
	yield func(*Run) bool // visit, bound once

	// seen[v] == stamp when an option has value v. Its length is a power of two
	// above every value, so it holds every XOR too.
	seen   []uint32
	stamp  uint32
	cursor runCursor

	ctx     context.Context
	full    bool
	quota   int // of unsettled options to stack
	stacked int
	moves   bool // there is an option
	wins    bool // an option loses
	decided bool // the last option has an outcome, though no value
	keeping bool // the options that it lacks are waiting
	circle  bool // an option is on the path, or it matters that play from one can cycle
	err     error
}

// begin starts a pass, which may stack so many options.
func (s *scan) begin(ctx context.Context, full bool, quota int) {
	if s.stamp++; s.stamp == 0 {
		clear(s.seen)
		s.stamp = 1
	}
	s.ctx, s.full, s.quota = ctx, full, quota
	s.stacked, s.moves, s.wins, s.circle = 0, false, false, false
	s.keeping, s.err = false, s.graph.spend(ctx, stateCost)
}

// run returns the cell of a state. If it cannot tell, it returns 0, having
// stacked some options that it lacks, or none if a circle is in the way.
// Then s.keeping says whether its other options are waiting.
func (s *scan) run(ctx context.Context, key []int64, full bool, quota int) (cell, error) {
	if s.begin(ctx, full, quota); s.err != nil {
		return 0, s.err
	}
	if err := s.graph.options(ctx, key, s.yield); cmp.Or(s.err, err) != nil {
		return 0, cmp.Or(s.err, err)
	}
	if s.keeping && s.stacked > 0 && !s.wins {
		s.graph.waiting.top().circle = s.circle
	} else {
		s.keepNothing()
	}
	return s.conclude()
}

func (s *scan) keepNothing() {
	if s.keeping {
		s.graph.waiting.end()
	}
	s.keeping = false
}

func (s *scan) conclude() (cell, error) {
	switch {
	case s.wins:
		for range s.stacked {
			key, _ := s.graph.top()
			s.graph.stack.shrink(len(key) + 1)
		}
		return s.cutOff(cutWin)
	case s.stacked > 0 || s.circle:
		return 0, nil
	case !s.moves && s.graph.misere:
		return s.value(1)
	case !s.moves:
		return s.value(0)
	case !s.full:
		return s.cutOff(cutLoss)
	}
	mex := 0
	for mex < len(s.seen) && s.seen[mex] == s.stamp {
		mex++
	}
	return s.value(mex)
}

func (s *scan) cutOff(kind cell) (cell, error) {
	if s.graph.loopy {
		if s.graph.cutOff == numberMask {
			return 0, tooManyStates()
		}
		s.graph.cutOff++
	}
	return kind | s.graph.cutOff, nil
}

func (s *scan) value(v int) (cell, error) {
	if v > int(numberMask) {
		return 0, tooManyStates()
	}
	if v >= len(s.seen) {
		seen, err := resize(&s.Account, s.seen, max(64, 2*len(s.seen)))
		if err != nil {
			return 0, err
		}
		s.seen = seen[:cap(seen)]
	}
	return valued | cell(v), nil
}

func (s *scan) visit(r *Run) bool {
	if s.err = s.graph.spend(s.ctx, runCost(r)); s.err != nil || r.Count == 0 {
		return s.err == nil
	}
	if !s.moves && s.quota == 1 && s.graph.dear { // only the first scan tries
		s.keeping = s.graph.waiting.begin()
	}
	s.moves = true
	if r.Count == 1 {
		return s.option(r)
	}
	done := s.sweep(r)
	s.graph.work += done
	return !s.wins && s.cursor.each(r, done, func(o *Run) bool {
		s.err = s.graph.spend(s.ctx, hashCost)
		return s.err == nil && s.option(o)
	})
}

// sweep reads a run straight from the array for as long as its options are
// settled, and returns how many it has read. Tables spend their time here.
func (s *scan) sweep(r *Run) (done int64) {
	if len(r.Parts) == 0 || len(r.Parts) > 2 || r.Copies != 1 {
		return 0
	}
	array, seen, stamp := s.graph.memo.array, s.seen, s.stamp
	at, step, count := s.graph.memo.line(r.Parts[0], r.Steps[0], r.Count)
	switch {
	case len(r.Parts) == 2:
		other, otherStep, otherCount := s.graph.memo.line(r.Parts[1], r.Steps[1], r.Count)
		for count = min(count, otherCount); done < count; done, at, other = done+1, at+step, other+otherStep {
			a, b := uint(array[at]^valued), uint(array[other]^valued)
			if a|b >= uint(len(seen)) {
				break
			}
			seen[a^b] = stamp
		}
		s.wins = !s.full && done > 0 && seen[0] == stamp
	case s.full:
		for ; done < count; done, at = done+1, at+step {
			v := uint(array[at] ^ valued)
			if v >= uint(len(seen)) {
				break
			}
			seen[v] = stamp
		}
	default:
		for ; done < count; done, at = done+1, at+step {
			if c := array[at]; c&^numberMask != cutWin && (c&^numberMask != valued || c == valued) {
				break
			}
		}
	}
	return done
}

// option takes in one option, and reports whether the scan should go on.
func (s *scan) option(o *Run) bool {
	value, known := s.look(o)
	fits, w := true, &s.graph.waiting
	switch {
	case s.err != nil:
		return false
	case !known:
		fits = !s.keeping || s.decided || w.addOption(o)
	case !s.full:
		s.wins = value == 0
	case int(value) >= len(s.seen) || s.seen[value] != s.stamp:
		fits = s.see(value) && (!s.keeping || add(w, &w.values, uint32(value)))
	}
	if !fits {
		s.keepNothing()
	}
	// A search for the outcome reads on, since any later option may be known to lose.
	return s.err == nil && !s.wins && (!s.full || !s.circle && (s.keeping || s.stacked < s.quota))
}

// see notes that an option has a value.
func (s *scan) see(value cell) bool {
	if _, s.err = s.value(int(value)); s.err == nil {
		s.seen[value] = s.stamp
	}
	return s.err == nil
}

// look returns the value of an option, if that is known. Otherwise it notes what the
// option's outcome says, or stacks the parts that are not settled.
func (s *scan) look(o *Run) (value cell, known bool) {
	g := s.graph
	split := o.splits()
	if split && g.misere && len(o.Parts) > 0 {
		s.err = game.OutOfReach("a game that was not known to split has split under misère play")
		return 0, false
	}
	full := s.full || split
	known, s.decided = true, false
	for _, key := range o.Parts {
		var c cell
		if at := g.memo.offset(key); at >= 0 {
			c = g.memo.array[at]
		} else {
			c = g.memo.get(key)
			g.work += hashCost
		}
		switch {
		case c.kind() == valued:
			value ^= c.number()
			continue
		case c.settles(full) && !full && c.kind() != drawn:
			s.wins, s.decided = c.outcome() == game.Lose, true
		case c&onPath != 0 || c.settles(full):
			s.circle = true
		case s.stacked < s.quota:
			if s.err = g.stackUp(key, full); s.err != nil {
				return 0, false
			}
			s.stacked++
		}
		known = false
	}
	return g.total(o, value), known
}

// total returns the value of an option, given the XOR over its parts.
func (g *graph) total(o *Run, xor cell) cell {
	switch {
	case len(o.Parts) == 0 && g.misere:
		return 1
	case o.Copies&1 == 0:
		return 0
	}
	return xor
}

// line returns the places in the array of the first members of a progression
// of keys: where they start, how far apart they are and how many lie in the box.
func (m *memo) line(first, steps []int64, count int64) (at, step, inside int64) {
	if at = m.offset(first); at < 0 {
		return 0, 0, 0
	}
	for i, d := range steps {
		if room := m.sides[i] - 1 - first[i]; d > 0 && d*(count-1) > room {
			count = room/d + 1
		}
		step += d * m.strides[i]
	}
	return at, step, count
}

// A runCursor takes a run apart, in buffers that it uses again.
type runCursor struct {
	option  Run
	buffers [][]int64
}

// each visits the options of r from the given one on, until visit returns false.
func (c *runCursor) each(r *Run, from int64, visit func(*Run) bool) bool {
	if from >= r.Count {
		return true
	} else if r.Count == 1 {
		return visit(r)
	}
	for len(c.buffers) < len(r.Parts) {
		c.buffers = append(c.buffers, nil)
	}
	c.option = Run{Parts: c.buffers[:len(r.Parts)], Count: 1, Copies: r.Copies}
	for k := from; k < r.Count; k++ {
		for i, part := range r.Parts {
			key := c.buffers[i][:0]
			for j, n := range part {
				key = append(key, n+k*r.Steps[i][j])
			}
			c.buffers[i] = key
		}
		if !visit(&c.option) {
			return false
		}
	}
	return true
}
