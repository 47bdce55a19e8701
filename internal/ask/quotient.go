package ask

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// A Quotient is the result of quotient. Elements are spelt as products of generators.
type Quotient struct {
	Game           string    `json:"game"`
	Statement      string    `json:"statement"`
	Order          string    `json:"order"`
	Losing         string    `json:"losing"` // how many elements lose
	To             *string   `json:"to"`     // the last heap; null when all are covered
	Period         *string   `json:"period"`
	Preperiod      *string   `json:"preperiod"`
	Presentation   string    `json:"presentation"`
	LosingElements []string  `json:"losing_elements"`
	Images         []*string `json:"images"` // from heap 0 to the last, or to the end of the first period
	Basis          string    `json:"basis"`
	Note           string    `json:"note,omitempty"` // the limit that ended it

	Form *form.MisereQuotient `json:"-"`
	name string
}

// FindQuotient finds and reports the misère quotient of a game, up to a last heap unless
// that is nil. At a limit it returns the last that was verified, together with the error.
func FindQuotient(ctx context.Context, e *engine.Engine, g game.Game, last *big.Int) (*Quotient, error) {
	q, err := e.Quotient(ctx, g, last, game.Unlimited)
	if q == nil {
		return nil, err
	}
	r := &Quotient{
		Game: g.Info().Name, Statement: q.Statement(), Order: itoa(int64(q.Order())), Presentation: q.Presentation(),
		LosingElements: q.LosingNames(), To: new(itoa(q.Last())), Basis: q.Basis().String(), Form: q, name: GameText(g),
	}
	r.Losing = itoa(int64(len(r.LosingElements)))
	if q.Complete() {
		r.To, r.Period, r.Preperiod = nil, new(itoa(q.Period)), new(itoa(q.Preperiod))
	}
	names := make([]*string, q.Order())
	r.Images = make([]*string, len(q.Images))
	for heap, image := range q.Images {
		if image == form.NoImage {
			continue
		} else if names[image] == nil {
			names[image] = new(q.Name(image))
		}
		r.Images[heap] = names[image]
	}
	if err != nil {
		r.Note = e.Env().Advice.On(err).Error()
	}
	return r, err
}

// Text implements Result.
func (r *Quotient) Text() string {
	var f Fields
	f.WriteString(r.Statement + "\n")
	addLines := func(label string, lines []string) {
		for _, line := range lines {
			f.Add(label, "%s", line)
			label = ""
		}
	}
	addLines("monoid", wrapList(r.Presentation))
	losing := phrase.List(r.LosingElements, "and")
	if losing == "" {
		losing = "no element"
	}
	addLines("losing", wrapList(losing))
	addLines("images", r.imageLines())
	f.Add("basis", "%s", r.Basis)
	f.Add("game", "%s", r.name)
	return f.String()
}

// textWidth is what a line of Fields has room for, after its label.
const textWidth = 100 - 9

// wrapList breaks a text into lines after its commas.
func wrapList(text string) []string {
	lines := []string{""}
	for item := range strings.SplitAfterSeq(text, ", ") {
		if last := &lines[len(lines)-1]; *last != "" && utf8.RuneCountInString(*last+item) > textWidth {
			*last = strings.TrimSpace(*last)
			lines = append(lines, "")
		}
		lines[len(lines)-1] += item
	}
	return lines
}

// imageLines lays the images out in rows, each after its first heap. A row is a whole
// number of periods if they fit, so that what repeats stands in one column.
func (r *Quotient) imageLines() (lines []string) {
	const mostImages = 2400
	images := phrase.Cut(r.Images[:min(len(r.Images), mostImages)], mostImages, func(name *string) string {
		if name == nil {
			return "."
		}
		return *name
	}, "")
	width, margin := 0, len(itoa(int64(len(images))))
	for _, name := range images {
		width = max(width, utf8.RuneCountInString(name))
	}
	fits := max((textWidth-margin-1)/(width+1), 1)
	columns := min(fits, 10)
	if period := int(r.Form.Period); period > 0 && period <= fits {
		columns = period * max(columns/period, 1)
	}
	for first := 0; first < len(images); first += columns {
		line := fmt.Sprintf("%*d:", margin, first)
		for _, name := range images[first:min(first+columns, len(images))] {
			line += fmt.Sprintf(" %-*s", width, name)
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	if len(images) < len(r.Images) {
		lines = append(lines, "… the list is cut here; --json has it all")
	} else if r.Form.Complete() {
		lines = append(lines, fmt.Sprintf("and then heaps %d..%d again, for ever", r.Form.Preperiod, r.Form.Last()))
	}
	return lines
}
