package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// Linear is the form that is a linear function on each residue class, in one or
// more dimensions. Each number of a part has an index and a quotient on its axis.
// The indices choose a class, and the value is its Base plus each of its Slopes
// times the quotient on that axis.
type Linear struct {
	Of      game.Of
	Axes    []Axis
	Classes []Class // in row-major order: the last axis runs fastest
}

// Kind implements game.Form.
func (Linear) Kind() string { return "linear" }

// Value implements Function.
func (f Linear) Value(_ context.Context, p game.Part) (*big.Int, error) {
	class, quotients := int64(0), make([]*big.Int, len(p))
	for i, a := range f.Axes {
		q, r := new(big.Int).QuoRem(p[i], big.NewInt(a.Period), new(big.Int))
		index := a.Preperiod + r.Int64()
		if p[i].Cmp(big.NewInt(a.Preperiod)) < 0 {
			index, q = p[i].Int64(), new(big.Int)
		}
		class, quotients[i] = class*a.Len()+index, q
	}
	c := f.Classes[class]
	if c.Slopes == nil {
		return nil, uncovered(p)
	}
	value := big.NewInt(c.Base)
	for i, q := range quotients {
		value.Add(value, q.Mul(q, big.NewInt(c.Slopes[i])))
	}
	return value, nil
}

// Explain implements game.Form.
func (f Linear) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	var lines []string
	for i, a := range f.Axes {
		q, r := new(big.Int).QuoRem(p[i], big.NewInt(a.Period), new(big.Int))
		line := fmt.Sprintf("%s = %d × %s + %s.", game.Brief(p[i]), a.Period, game.Brief(q), r)
		if p[i].Cmp(big.NewInt(a.Preperiod)) < 0 {
			line = fmt.Sprintf("%s comes before the repeats, which start at %d.", p[i], a.Preperiod)
		}
		lines = append(lines, line)
	}
	return conclude(ctx, f, of, p, lines...)
}

// Statement says the form in one sentence.
func (f Linear) Statement() string {
	const shortList = 8
	level := !slices.ContainsFunc(f.Classes, func(c Class) bool {
		return slices.ContainsFunc(c.Slopes, func(slope int64) bool { return slope != 0 })
	})
	var axes, lines []string
	for i, a := range f.Axes {
		text := fmt.Sprintf("%s mod %d", name(i, len(f.Axes)), a.Period)
		if a.Preperiod > 0 {
			text += fmt.Sprintf(" (from %d on)", a.Preperiod)
		}
		axes = append(axes, text)
	}
	text := "G is a linear function on each class of " + phrase.List(axes, "and")
	if level {
		text = fmt.Sprintf("The %s depend only on %s", f.Of, phrase.List(axes, "and"))
	}
	if a := f.Axes[0]; len(f.Axes) == 1 && a.Period <= shortList && f.Of == game.Values {
		for r, c := range f.Classes[a.Preperiod:] {
			if c.Slopes != nil {
				lines = append(lines, fmt.Sprintf("G(%s) = %s",
					sum(phrase.Times(a.Period, "q"), phrase.Times(int64(r), "")), sum(phrase.Times(c.Slopes[0], "q"), phrase.Times(c.Base, ""))))
			}
		}
		return text + ": " + phrase.List(lines, "and") + "."
	}
	if losing := f.losingResidues(); level && len(losing) > 0 && len(losing) <= shortList {
		text += ", and there the losing residues are " + phrase.List(losing, "and")
	}
	return text + "."
}

// losingResidues lists the repeating classes whose base is 0.
func (f Linear) losingResidues() (list []string) {
	for class, c := range f.Classes {
		residues, rest := make([]string, len(f.Axes)), int64(class)
		repeats := c.Slopes != nil && c.Base == 0
		for i, a := range slices.Backward(f.Axes) {
			r := rest%a.Len() - a.Preperiod
			residues[i], rest, repeats = fmt.Sprint(r), rest/a.Len(), repeats && r >= 0
		}
		if text := strings.Join(residues, ", "); repeats && len(f.Axes) > 1 {
			list = append(list, "("+text+")")
		} else if repeats {
			list = append(list, text)
		}
	}
	return list
}

// An Axis has Preperiod+Period indices. A number x below Preperiod has index x
// and quotient 0. Any other has index Preperiod + x mod Period and quotient
// x div Period.
type Axis struct{ Preperiod, Period int64 }

// Len returns how many indices the axis has.
func (a Axis) Len() int64 { return a.Preperiod + a.Period }

// Place returns the index and the quotient of a number.
func (a Axis) Place(x int64) (index, quotient int64) {
	if x < a.Preperiod {
		return x, 0
	}
	return a.Preperiod + x%a.Period, x / a.Period
}

// A Class is one linear function. Slopes is nil if the table had no position in it.
type Class struct {
	Base   int64
	Slopes []int64
}
