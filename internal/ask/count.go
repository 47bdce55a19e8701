package ask

import (
	"github.com/grundy/grundy/internal/ask/count"
	"github.com/grundy/grundy/internal/game"
)

// A Count is the result of count.
type Count struct {
	Losing  string `json:"losing"`
	Winning string `json:"winning"`
	Drawn   string `json:"drawn"`
	Basis   string `json:"basis"`

	basis game.Basis
}

// NewCount reports how many positions have each outcome.
func NewCount(r count.Result) *Count {
	return &Count{r.Losing.String(), r.Winning.String(), r.Drawn.String(), r.Basis.String(), r.Basis}
}

// Text implements Result.
func (r *Count) Text() string {
	var f Fields
	f.Add("losing", "%s", r.Losing)
	f.Add("winning", "%s", r.Winning)
	if r.Drawn != "0" {
		f.Add("drawn", "%s", r.Drawn)
	}
	f.Add("basis", "%s", BasisText(r.basis))
	return f.String()
}
