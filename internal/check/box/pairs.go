package box

import "github.com/grundy/grundy/internal/math/automaton"

// ShiftedPairs returns (0, 0) and the pairs in which one number ends in an even
// number of zeros and the other is the same digits with one more 0. In some
// system these lose Wythoff's game and many of its relatives (Fraenkel).
func ShiftedPairs(e *automaton.Engine, s automaton.System) (*automaton.DFA, error) {
	// The state is the last digit of the larger number, which the smaller must show
	// next; whether the smaller ends in an odd number of zeros; and whether it has begun.
	const owed, odd, begun = 0, 1, 2
	set, err := e.Explore(s, 2, make([]int32, 3), func(state []int32, digits []byte) bool {
		if int32(digits[0]) != state[owed] {
			return false
		}
		state[owed], state[odd] = int32(digits[1]), state[begun]-state[odd]
		if digits[0] != 0 {
			state[odd], state[begun] = 0, 1
		}
		return true
	}, func(state []int32) bool { return state[owed] == 0 && state[odd] == 0 })
	if err != nil {
		return nil, err
	}
	return e.Compile(s, automaton.Any(set.On(0, 1), set.On(1, 0)), 0, 1)
}
