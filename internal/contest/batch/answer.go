package batch

import (
	"bytes"
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// answer answers the case that has been read.
func (r *run) answer(ctx context.Context) error {
	hasCommas := r.Layout.ByLines() && slices.ContainsFunc(r.own(), func(n number) bool { return n.joined })
	if !hasCommas && r.worded == nil && (r.byShortcut() || r.byQuotient()) {
		return nil
	}
	ctx, cancel := engine.WithTimeout(ctx, r.Timeout)
	defer cancel()
	g, heaps, err := r.games.Case(ctx, r.record())
	if err != nil {
		return err
	}
	var position []game.Component
	switch {
	case r.worded != nil:
		position, err = r.wordedPosition(ctx, g, heaps)
	case hasCommas:
		position, err = r.joinedPosition(ctx, g, heaps)
	default:
		position, err = notation.Group(ctx, g, heaps)
	}
	if err != nil {
		return err
	}
	q := r.Question()
	if q.Play = r.Engine.Play(g); r.JSON {
		q.Want, q.Moves = max(q.Want, game.WantBest), max(q.Moves, 1)
	}
	a, err := r.Engine.Solve(ctx, position, q)
	if err != nil {
		return err
	}
	r.basis = min(r.basis, a.Basis)
	r.learn(a)
	r.learnQuotient(a)
	return r.printAnswer(ctx, a)
}

// joinedPosition reads a line that has commas. They separate numbers, except that
// in a game with openings they join those of a later state, as they do for solve.
func (r *run) joinedPosition(ctx context.Context, g game.Game, heaps []*big.Int) ([]game.Component, error) {
	info, line := g.Info(), r.own()
	if err := checkCommas(line, func(commas int) bool { return (len(heaps)-commas)%max(1, info.Width()) == 0 }); err != nil {
		return nil, err
	}
	if info.Opening == 0 || info.Opening == info.Arity || len(heaps) != len(line) {
		return notation.Group(ctx, g, heaps)
	}
	var words []string
	for run := range runs(line) {
		words = append(words, runText(run))
	}
	return notation.Parts(ctx, g, words)
}

// learn takes a shortcut from an answer that rests on a pattern of single heaps.
func (r *run) learn(a *engine.Answer) {
	if r.shortcut != nil && r.shortcut.valued || !r.wantsShortcut() || !r.games.FixedGame() || len(a.Parts) == 0 || a.Parts[0] == nil {
		return
	}
	c, claim := a.Position[0], a.Parts[0].Claim
	info := c.Game.Info()
	if claim == r.learnt || info.Width() != 1 || info.First != 0 || info.Opening != 0 && c.Opening == nil {
		return
	}
	r.learnt = claim
	if s := shortcutOf(claim, a.Play); s != nil {
		// A long heap may be replaced by its residue only if nothing else is asked of it:
		// it opens no state, and either it is alone or the pattern is one of values.
		size, open := r.games.Size()
		alone := size == 1 && !open
		r.shortcut, r.folder = s, nil
		if info.Opening == 0 && (s.valued || alone && r.suits(1)) {
			r.folder = s.folder
		}
	}
}

func (r *run) printAnswer(ctx context.Context, a *engine.Answer) error {
	text, err := r.Text(ctx, a)
	if err != nil {
		return err
	}
	if !r.JSON {
		r.out.text = append(append(r.out.text, layout.Numbered(text, r.cases)...), '\n')
		return nil
	}
	object := struct {
		*ask.Answer
		MoveCount *string `json:"move_count,omitempty"`
	}{Answer: ask.NewAnswer(a, r.Engine.Env().Advice)}
	switch r.Layout.Print {
	case layout.MoveCount:
		object.MoveCount = &text
	case layout.BestPlay:
		if err := object.AddLength(ctx, r.Engine); err != nil {
			return err
		}
	}
	line := bytes.NewBuffer(r.out.text)
	err = ask.WriteJSON(line, object)
	r.out.text = line.Bytes()
	return err
}
