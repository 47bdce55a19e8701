package recognise

import "github.com/grundy/grundy/internal/rule"

// Subtracts reports whether the text of a file makes it a subtraction game under any params, so
// that the options of one heap show the takes of every smaller one. If mustRise is set, that
// holds only where those options come with the takes in increasing order.
func Subtracts(file *rule.Game) (mustRise, ok bool) {
	moves := file.MovesAlone()
	if moves == nil {
		return false, false
	}
	order, ok := subtracts(moves)
	return order == rising, ok
}
