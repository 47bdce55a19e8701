package ask

import (
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// mostListed is the longest cycle or list of residues that is printed.
const mostListed = 256

// A Pattern is the result of pattern.
type Pattern struct {
	Game      string  `json:"game"`
	Of        string  `json:"of"`
	Misere    bool    `json:"misere"`
	Kind      string  `json:"kind"`
	Basis     *string `json:"basis"`
	Statement string  `json:"statement"`
	Reason    *string `json:"reason"`
	CheckedTo string  `json:"checked_to"`
	*Periodic
	Note string `json:"note,omitempty"` // why no proof was tried

	title string
}

// Periodic holds the keys of a periodic pattern.
type Periodic struct {
	Period         string   `json:"period"`
	Preperiod      string   `json:"preperiod"`
	Saltus         string   `json:"saltus"`
	Cycle          []string `json:"cycle"` // from heap Preperiod on
	LosingResidues []string `json:"losing_residues"`
}

// FindPattern finds and reports a game's pattern. When there is none it returns
// a report of kind "none", together with the error.
func FindPattern(ctx context.Context, e *engine.Engine, q engine.PatternQuery) (*Pattern, game.Pattern, error) {
	r := &Pattern{Game: q.Game.Info().Name, Of: q.Of.String(), Misere: e.Play(q.Game) == game.Misere, Kind: "none", title: GameText(q.Game)}
	own := game.Component{Game: q.Game, Part: e.SmallOwnOption(ctx, q.Game, q.Width)}
	if own.Part != nil {
		q.Effort = engine.Brief // the prover needs play to end
	}
	found, err := e.Pattern(ctx, q)
	if none, ok := errors.AsType[*game.NoPattern](err); ok {
		r.Statement = "N" + strings.TrimPrefix(e.Env().Advice.On(none).Error(), "n") + "."
		r.CheckedTo, r.Note = itoa(none.CheckedTo), e.WhyNoProof(q.Game)
		if own.Part != nil {
			r.Note = ownOptionText(own)
		}
		return r, nil, err
	} else if err != nil {
		return nil, nil, err
	}
	claim := found.Claim()
	r.Kind, r.Basis, r.Statement = claim.Form.Kind(), new(claim.Basis.String()), claim.Statement
	r.Reason, r.CheckedTo, r.Periodic = &claim.Reason, itoa(claim.CheckedTo), periodOf(claim)
	if claim.Of != q.Of {
		r.Of, r.Statement = claim.Of.String(), "No pattern was found in the values, only in win and lose: "+claim.Statement
	}
	if claim.Basis != game.Proved {
		r.Note = e.WhyNoProof(q.Game)
	}
	return r, found, nil
}

func periodOf(claim *game.Claim) *Periodic {
	preperiod, period, saltus := form.RepeatOf(claim.Form)
	if period == nil {
		return nil
	}
	r := &Periodic{Period: period.String(), Preperiod: preperiod.String(), Saltus: saltus.String()}
	f := claim.Form.(interface {
		At(*big.Int) *big.Int
		LosingResidues(most int) ([]int64, bool)
	})
	residues, known := f.LosingResidues(mostListed)
	if known {
		r.LosingResidues = append([]string{}, phrase.Cut(residues, mostListed, itoa, "")...)
	}
	if cycle, ok := f.(form.Periodic); nat.AtMost(period, mostListed) && (!ok || cycle.Cells != nil) {
		for n := range period.Int64() {
			r.Cycle = append(r.Cycle, string(appendCell(nil, game.Cell(f.At(nat.Plus(preperiod, n)).Int64()), claim.Of)))
		}
	}
	return r
}

// Text implements Result.
func (r *Pattern) Text() string {
	var f Fields
	f.WriteString(r.Statement + "\n")
	if r.Periodic != nil && r.Cycle != nil {
		f.Add("cycle", "%s (from heap %s)", strings.Join(r.Cycle, " "), r.Preperiod)
	}
	if r.Basis != nil {
		f.Add("basis", "%s", *r.Basis)
		f.Add("reason", "%s", *r.Reason)
	}
	if r.Note != "" {
		f.Add("note", "%s", r.Note)
	}
	if r.Misere {
		f.Add("game", "%s, under misère play", r.title)
	} else {
		f.Add("game", "%s", r.title)
	}
	return f.String()
}
