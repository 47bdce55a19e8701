package engine

import (
	"context"
	"errors"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/learn"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// longestProof bounds the prover where there is no deadline: it cannot tell a
// hard game from a hopeless one.
const longestProof = 30 * time.Second

func (l *ladder) prove(ctx context.Context, a attempt) (game.Pattern, error) {
	file, err := l.ruleFile(ctx)
	if file == nil {
		return nil, err
	}
	if a.width == game.AnyArity {
		if file == l.game {
			l.noProof = "the prover takes a fixed number of heaps; give it with --heaps"
		}
		return nil, &game.NoPattern{}
	}
	q := learn.Query{Rule: file, Play: l.play, Of: a.of, Width: a.width, To: a.to, Effort: learn.Quick}
	switch {
	case a.method == shortProof:
	case a.method == longProof || l.specialist != nil:
		// What a family's own method has missed is seldom found by waiting.
		q.Effort = learn.Thorough
	default:
		q.Effort = learn.Full
	}
	most := longestProof
	if _, bounded := ctx.Deadline(); bounded {
		most = 0
	}
	ctx, cancel := share(ctx, 0.85, most)
	defer cancel()
	p, err := learn.Find(ctx, l.env, q)
	outside, isOutside := errors.AsType[*clause.Outside](err)
	if isOutside && file == l.game {
		l.noProof = "the prover takes linear rules, and " + outside.Error()
	}
	if none, ok := errors.AsType[*game.NoPattern](err); ok && (isOutside || q.Effort != learn.Full) {
		err = &game.NoPattern{CheckedTo: none.CheckedTo} // no limit of the user's was met
	}
	return p, err
}

// suitsProverFirst reports whether the game splits, and so has a slow table, and
// has rules that the prover may settle at once.
func (l *ladder) suitsProverFirst() bool {
	statable, ok := l.game.(game.Statable)
	return ok && l.specialist != nil && l.info.Splits && statable.RuleText() != ""
}

// ruleFile returns the game as a rule file, or else why it is none.
func (l *ladder) ruleFile(ctx context.Context) (*rule.Game, error) {
	if file, ok := l.game.(*rule.Game); ok {
		return file, nil
	}
	statable, ok := l.game.(game.Statable)
	if !ok || statable.RuleText() == "" {
		return nil, &game.NoPattern{}
	}
	// The text is the project's own, so it runs in this process and needs no closing.
	file, err := rule.Load(ctx, rule.Source{Name: l.info.Name, Text: statable.RuleText()}, rule.Config{})
	if errors.Is(err, game.ErrBadInput) {
		return nil, &game.NoPattern{} // a set can be too long for a rule file
	}
	return file, err
}

// Twin returns the built-in game that a rule file turns out to be, whose faster
// solver it uses, or else g itself.
func Twin(g game.Game) game.Game {
	if file, ok := g.(*rule.Game); ok {
		if text, ok := file.Take(); ok {
			if twin, err := new(notation.Parser).Game(context.Background(), text); err == nil {
				return twin
			}
		}
	}
	return g
}

// WhyNoProof says what has put a rule file beyond the prover, or returns "".
func (e *Engine) WhyNoProof(g game.Game) string {
	if l := e.ladders[played{g, e.Play(g)}]; l != nil {
		return l.noProof
	}
	return ""
}
