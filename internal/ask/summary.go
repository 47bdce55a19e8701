package ask

import (
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// A Summary is the result of table --summary.
type Summary struct {
	Game  string `json:"game"`
	Of    string `json:"of"`
	From  string `json:"from"`
	To    string `json:"to"`
	Basis string `json:"basis"`
	Totals
}

// Totals are the keys of a summary that a survey line has too.
type Totals struct {
	*Peak
	LosingCount string `json:"losing_count"`
	*Sparse
}

// Peak is absent from a summary of outcomes.
type Peak struct {
	Largest   *string `json:"largest"`
	LargestAt *string `json:"largest_at"`
}

// Sparse is present for a game that has a sparse space.
type Sparse struct {
	Mask       string `json:"mask"`
	MaskParity bool   `json:"mask_parity"`
	RareCount  string `json:"rare_count"`
	LastRare   string `json:"last_rare"`

	mask game.Cell
}

// NewSummary reports the summary of a box.
func NewSummary(box engine.Box, s engine.Summary) *Summary {
	r := &Summary{Game: box.Game.Info().Name, Of: box.Of.String(), From: box.From.String(), To: box.To.String(), Basis: s.Basis.String()}
	r.LosingCount = itoa(s.Losing)
	if box.Of == game.Outcomes {
		return r
	}
	if r.Peak = new(Peak); s.Largest != nil {
		r.Peak = &Peak{Decimal(s.Largest), new(s.LargestAt.String())}
	}
	if sparse := s.Sparse; sparse != nil {
		r.Sparse = &Sparse{itoa(int64(sparse.Mask)), sparse.Parity, itoa(sparse.RareCount), itoa(sparse.LastRare), sparse.Mask}
	}
	return r
}

// Text implements Result.
func (r *Summary) Text() string {
	var f Fields
	if r.Peak != nil && r.Largest != nil {
		f.Add("largest", "%s, first at %s", *r.Largest, *r.LargestAt)
	}
	f.Add("losing", "%s of the positions in %s..%s", r.LosingCount, r.From, r.To)
	if r.Sparse != nil {
		parity := ""
		if r.MaskParity {
			parity = " and the heap's parity"
		}
		f.Add("rare", "%s heaps, the last at %s, under the mask %#x%s", r.RareCount, r.LastRare, r.mask, parity)
	}
	f.Add("basis", "%s", r.Basis)
	return f.String()
}
