package form

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
)

// Listed is the form of a formula in the numbers and the lists of a position.
type Listed struct {
	Shape
	Formula Formula
}

// Kind implements game.Form.
func (f *Listed) Kind() string {
	if f.Holds == Nothing {
		return "formula"
	}
	return "lists"
}

// At implements Closed.
func (f *Listed) At(ctx context.Context, r *Reading) (*big.Int, error) {
	return f.Formula.in(r.scope(ctx))
}

// Value implements Function.
func (f *Listed) Value(ctx context.Context, p game.Part) (*big.Int, error) { return valueOf(ctx, f, p) }

func valueOf(ctx context.Context, f Closed, p game.Part) (*big.Int, error) {
	r, err := f.Reads().read(p)
	if err != nil {
		return nil, err
	}
	return f.At(ctx, r)
}

// Explain implements game.Form.
func (f *Listed) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	r, err := f.read(p)
	if err != nil {
		return nil, err
	}
	return conclude(ctx, f, of, p, f.Formula.facts(r.scope(ctx), f.writer())...)
}

// Statement implements Shaped.
func (f *Listed) Statement() string {
	w := f.writer()
	return f.sentence(w, f.Formula.say(w, "the player to move", "the value is"))
}
