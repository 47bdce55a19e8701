package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// Fold is the form of a recurrence along a list. It starts with g = Empty and goes
// from the last item to the first, replacing g by Step at each item x. The variables of
// Step are the position's numbers, then x, then g.
type Fold struct {
	Shape
	Over  *expr.Expr // a list
	Empty int64
	Step  Formula
}

// Kind implements game.Form.
func (*Fold) Kind() string { return "fold" }

// At implements Closed.
func (f *Fold) At(ctx context.Context, r *Reading) (*big.Int, error) {
	trail, err := f.trail(ctx, r)
	return trail[len(trail)-1], err
}

// trail returns g at the start, and after each item.
func (f *Fold) trail(ctx context.Context, r *Reading) ([]*big.Int, error) {
	v, x := r.scope(ctx), len(r.Numbers)
	items := v.List(f.Over)
	trail := append(make([]*big.Int, 0, len(items)+1), big.NewInt(f.Empty))
	v.Vars = append(slices.Clone(r.Numbers), nil, nil)
	for _, item := range slices.Backward(items) {
		v.Vars[x], v.Vars[x+1] = item, trail[len(trail)-1]
		trail = append(trail, v.Number(f.Step.Cases[f.Step.deciding(v)].Then))
	}
	return trail, v.Err
}

// Value implements Function.
func (f *Fold) Value(ctx context.Context, p game.Part) (*big.Int, error) { return valueOf(ctx, f, p) }

// Explain implements game.Form.
func (f *Fold) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	const shown = 24
	r, err := f.read(p)
	if err != nil {
		return nil, err
	}
	trail, _ := f.trail(ctx, r) // conclude meets the error again
	return conclude(ctx, f, of, p, "From the last item to the first, g is "+listed(trail, shown)+".")
}

// Statement implements Shaped.
func (f *Fold) Statement() string {
	w, step := f.writer(), f.Step
	w.variables, step.Of = append(w.variables, "x", "g"), game.Values
	over, way, end := f.Over, "from the last to the first", "the value is the final g"
	if over.Op == expr.Reversed {
		over, way = over.Args[0], "from the first to the last"
	}
	if f.Step.Of == game.Outcomes {
		end = "the player to move wins exactly when g ends as 1"
	}
	text := fmt.Sprintf("start with g = %d and go through %s, %s: at each x, %s; %s", f.Empty, w.list(over), way, step.say(w, "", "g becomes"), end)
	d := f.decider()
	if d == nil {
		return f.sentence(w, text)
	}
	winner := d.say(over != f.Over, f.Empty != 0)
	if over.Op != expr.Input {
		winner = "look at " + w.list(over) + ": " + winner
	}
	if f.Step.Of == game.Values {
		winner += ". For the value, " + strings.Replace(strings.TrimSuffix(text, "; "+end), w.list(over)+",", "them", 1)
	}
	return f.sentence(w, winner)
}

// TreeFold is the form of a recurrence up a rooted tree. Step gives the result of a
// vertex, with the results of its children, in increasing order, as list 0.
type TreeFold struct {
	Shape
	Step Formula
}

// Kind implements game.Form.
func (*TreeFold) Kind() string { return "tree" }

// At implements Closed.
func (f *TreeFold) At(ctx context.Context, r *Reading) (*big.Int, error) {
	return f.Step.in(f.atRoot(ctx, r))
}

// atRoot returns the scope of the last step.
func (f *TreeFold) atRoot(ctx context.Context, r *Reading) *expr.Scope {
	v, children := r.scope(ctx), make([][]*big.Int, len(r.Parents))
	for vertex, parent := range slices.Backward(r.Parents) {
		slices.SortFunc(children[vertex], (*big.Int).Cmp)
		if v.Lists = children[vertex : vertex+1]; parent >= 0 {
			result, _ := f.Step.in(v) // the scope keeps the error
			children[parent] = append(children[parent], result)
		}
	}
	return v
}

// Value implements Function.
func (f *TreeFold) Value(ctx context.Context, p game.Part) (*big.Int, error) {
	return valueOf(ctx, f, p)
}

// Explain implements game.Form.
func (f *TreeFold) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	const shown = 24
	r, err := f.read(p)
	if err != nil {
		return nil, err
	}
	return conclude(ctx, f, of, p, "The root's children have "+listed(f.atRoot(ctx, r).Lists[0], shown)+".")
}

// Statement implements Shaped.
func (f *TreeFold) Statement() string {
	w := f.writer()
	if w.lists = []string{"its children's values"}; f.Step.Of == game.Outcomes {
		w.lists[0] = "its children's results (1 for a win, 0 for a loss)"
	}
	return f.sentence(w, "from the leaves up to the root, "+f.Step.say(w, "a vertex", "the value of a vertex is"))
}
