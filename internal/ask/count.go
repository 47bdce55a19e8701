package ask

import (
	"github.com/grundy/grundy/internal/ask/count"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// A Count is the result of count.
type Count struct {
	Losing  string `json:"losing"`
	Winning string `json:"winning"`
	Drawn   string `json:"drawn"`
	Basis   string `json:"basis"`

	basis game.Basis
	query count.Query
}

// NewCount reports how many positions have each outcome.
func NewCount(q count.Query, r count.Result) *Count {
	return &Count{r.Losing.String(), r.Winning.String(), r.Drawn.String(), r.Basis.String(), r.Basis, q}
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
	if from, to := r.query.From, r.query.To; len(from) > 1 || len(to) > 1 {
		var ranges []string
		for i := range max(len(from), len(to)) {
			ranges = append(ranges, game.Brief(from[i%len(from)])+".."+game.Brief(to[i%len(to)]))
		}
		f.Add("ranges", "%s", phrase.List(ranges, "and"))
	}
	return f.String()
}
