package rule

import (
	"math"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A machine is a rule compiled to closures over machine words, for one goroutine.
// Whatever words cannot do exactly sets failed, and nothing is yielded after that.
type machine struct {
	vars    []int64
	clauses []action
	yield   func(*search.Run) bool
	turns   int64 // of loops
	yielded int64 // the turn of the last option
	failed  bool
	idle    search.Run
}

// An action reports whether to go on.
type action func() bool

// mostIdle is how many turns may pass with no option: a second or two.
const mostIdle = 1 << 28

func newMachine(rule *clause.Rule, plans []*clause.Plan) *machine {
	m := &machine{vars: make([]int64, rule.Vars)}
	for _, p := range plans {
		m.clauses = append(m.clauses, m.plan(p))
	}
	return m
}

// stream is a search.Stream.
func (m *machine) stream(state []int64, yield func(*search.Run) bool) bool {
	copy(m.vars, state)
	m.yield, m.failed, m.yielded = yield, false, m.turns
	for _, clause := range m.clauses {
		if !clause() {
			break
		}
	}
	return !m.failed
}

func (m *machine) fail() int64 {
	m.failed = true
	return 0
}

func (m *machine) plan(p *clause.Plan) action {
	var run action
	switch {
	case p.IsProgression():
		run = m.progression(p)
	case p.Loop != nil:
		run = m.loop(p.Loop, m.plan(p.Body))
	case p.Yield != nil:
		run = m.option(p.Yield)
	default:
		run = func() bool { return m.fail() != 0 }
	}
	if len(p.Guards) == 0 {
		return run
	}
	guards := make([]func() bool, len(p.Guards))
	for i, guard := range p.Guards {
		guards[i] = m.condition(guard)
	}
	return m.weighed(p.Guards, func() bool {
		for _, holds := range guards {
			if !holds() {
				return !m.failed
			}
		}
		return run()
	})
}

// weighed makes long guards count as some turns. Those of a rule of fifty heaps have hundreds of tests.
func (m *machine) weighed(guards []*expr.Expr, run action) action {
	const short, longest, perTurn = 64, 1 << 12, 4
	size := 0
	for _, guard := range guards {
		size += min(guard.Size, longest)
	}
	if size <= short {
		return run
	}
	return func() bool {
		for range size / perTurn {
			if !m.turn() {
				return false
			}
		}
		return run()
	}
}

// turn counts one turn of a loop.
func (m *machine) turn() bool {
	m.turns++
	return m.turns%search.Idle != 0 || m.pause()
}

func (m *machine) pause() bool {
	if m.turns-m.yielded > mostIdle {
		m.fail()
	}
	return !m.failed && m.yield(&m.idle)
}

// span compiles a range to its first member, its step and its length.
func (m *machine) span(s clause.Set) func() (first, step, count int64) {
	from, to, by := m.integer(s.From), m.integer(s.To), m.integer(s.Step)
	return func() (first, step, count int64) {
		first, end, step := from(), to(), by()
		var length uint64
		switch {
		case step == 1 && first < end:
			length = uint64(end - first)
		case step > 0 && first < end:
			length = (uint64(end-first)-1)/uint64(step) + 1
		case step < 0 && first > end:
			length = (uint64(first-end)-1)/uint64(-step) + 1
		}
		if step == 0 || length > math.MaxInt64 || m.failed {
			return 0, 0, m.fail()
		}
		return first, step, int64(length)
	}
}

func (m *machine) loop(loop *clause.For, body action) action {
	variable := &m.vars[loop.Var]
	if loop.Over.Kind == clause.Range {
		span := m.span(loop.Over)
		return func() bool {
			first, step, count := span()
			return m.repeat(variable, first, step, count, body)
		}
	}
	to, base := m.integer(loop.Over.To), m.integer(loop.Over.Step)
	var members []int64
	return func() bool {
		end, base := to(), base()
		switch members = members[:0]; {
		case m.failed || loop.Over.Kind == clause.Powers && base < 2:
			return m.fail() != 0
		case end < 1:
		case loop.Over.Kind == clause.Divisors:
			if members = nat.AppendDivisors(members, end); base < 0 {
				slices.Reverse(members)
			}
			// Factoring is worth so many idle runs: a microsecond for a small number, forty for a full word.
			for range max(1, 2*(bits.Len64(uint64(end))-24)) {
				if !m.yield(&m.idle) {
					return false
				}
			}
		default:
			for members = append(members, 1); members[len(members)-1] <= end/base; {
				members = append(members, members[len(members)-1]*base)
			}
		}
		for _, *variable = range members {
			if !m.turn() || !body() {
				return false
			}
		}
		return true
	}
}

func (m *machine) repeat(variable *int64, first, step, count int64, body action) bool {
	for *variable = first; count > 0; count, *variable = count-1, *variable+step {
		if !m.turn() || !body() {
			return false
		}
	}
	return !m.failed
}

// A template is a compiled Yield: the numbers of all its parts in a row, and a
// run that is a view of them.
type template struct {
	numbers      []func() int64
	first, steps []int64
	run          search.Run
}

func (m *machine) template(y *clause.Yield) *template {
	t := &template{run: search.Run{Count: 1, Copies: 1}}
	for _, part := range y.Parts {
		for _, e := range part {
			t.numbers = append(t.numbers, m.integer(e))
		}
	}
	t.first, t.steps = make([]int64, len(t.numbers)), make([]int64, len(t.numbers))
	for i, part := range y.Parts {
		from, to := i*len(part), (i+1)*len(part)
		t.run.Parts, t.run.Steps = append(t.run.Parts, t.first[from:to]), append(t.run.Steps, t.steps[from:to])
	}
	return t
}

// fill computes the numbers, and reports whether none is negative.
func (t *template) fill(into []int64) bool {
	var signs int64
	for i, number := range t.numbers {
		into[i] = number()
		signs |= into[i]
	}
	return signs >= 0
}

func (m *machine) emit(r *search.Run) bool {
	m.yielded = m.turns
	return !m.failed && m.yield(r)
}

func (m *machine) option(y *clause.Yield) action {
	t := m.template(y)
	if y.Copies == nil {
		return func() bool {
			if !t.fill(t.first) {
				return !m.failed
			}
			return m.emit(&t.run)
		}
	}
	copies, nothing := m.integer(y.Copies), &search.Run{Count: 1, Copies: 1}
	return func() bool {
		if t.run.Copies = copies(); !t.fill(t.first) || t.run.Copies < 0 {
			return !m.failed
		} else if t.run.Copies == 0 {
			return m.emit(nothing)
		}
		return m.emit(&t.run)
	}
}

// progression yields a whole loop as one run. Its numbers are affine in the
// loop's variable, so if both ends fit and are not negative, all between are too.
func (m *machine) progression(p *clause.Plan) action {
	variable, span := &m.vars[p.Loop.Var], m.span(p.Loop.Over)
	t, single := m.template(p.Body.Yield), m.option(p.Body.Yield)
	return func() bool {
		first, step, count := span()
		if count > 2 {
			*variable = first + (count-1)*step
			whole := t.fill(t.steps)
			if *variable = first; whole && t.fill(t.first) && !m.failed {
				*variable = first + step
				t.fill(t.steps)
				t.run.Count = 1 // unless the options differ
				for i, n := range t.first {
					if t.steps[i] -= n; t.steps[i] != 0 {
						t.run.Count = count
					}
				}
				return m.emit(&t.run)
			}
		}
		return m.repeat(variable, first, step, count, single)
	}
}
