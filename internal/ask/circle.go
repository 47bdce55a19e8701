package ask

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
)

// Endless is what an answer says of play that need not end.
type Endless struct {
	Circle  []string `json:"circle,omitempty"`  // the positions of a draw's circle; the last is the first
	Warning string   `json:"warning,omitempty"` // of a part that is its own option

	circle [][]game.Component
}

// watchingCircles puts a question about a position, and finds what there is to say of
// endless play. A part that is its own option is looked for first, and if the position is
// huge the question then gets a short try: no pattern can be found for such a rule.
func watchingCircles(ctx context.Context, e *engine.Engine, position []game.Component, question func(*engine.Engine) (*engine.Answer, error)) (r Endless, err error) {
	const mostParts = 8
	asked := e
	for _, c := range position[:min(len(position), mostParts)] {
		if c.Part = e.OwnOption(ctx, c); c.Part != nil {
			r.Warning, asked = ownOptionText(c), e.Hurried(ctx, position)
			break
		}
	}
	a, err := question(asked)
	if errors.Is(err, game.ErrOutOfReach) && r.Warning != "" {
		return r, fmt.Errorf("%s. As the rule stands, %w", r.Warning, err)
	} else if err != nil || a.Outcome != game.Draw {
		return r, err
	}
	if r.circle, err = e.Circle(ctx, position); errors.Is(err, game.ErrOutOfReach) {
		return r, nil // the draw stands without it
	}
	for _, step := range r.circle {
		r.Circle = append(r.Circle, partsText(step, (*big.Int).String))
	}
	if len(r.circle) == 2 && len(position) == 1 && r.Warning == "" {
		r.Warning = ownOptionText(r.circle[0][0])
	}
	return r, err
}

func ownOptionText(c game.Component) string {
	c.Opening = nil
	return fmt.Sprintf("%[1]s is its own option (%[1]s → %[1]s), so a player may pass; if that is a slip, "+
		"see that the rule returns what each move leaves, and that no move takes nothing", notation.Format(c, game.Brief))
}

func partsText(position []game.Component, format func(*big.Int) string) string {
	texts := make([]string, len(position))
	for i, c := range position {
		c.Opening = nil // play comes back to a state, and not to the opening
		texts[i] = notation.Format(c, format)
	}
	return strings.Join(texts, " + ")
}

func (r Endless) addTo(f *Fields) {
	const mostShown = 8
	if last := len(r.circle) - 1; last > 0 {
		text := func(position []game.Component) string { return partsText(position, game.Brief) }
		f.Add("circle", "%s → %s", strings.Join(phrase.Cut(r.circle[:last], mostShown, text, "… (# more)"), " → "), text(r.circle[last]))
	}
	if r.Warning != "" {
		f.Add("warning", "%s", r.Warning)
	}
}
