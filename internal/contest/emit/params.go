package emit

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/recognise"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/rule"
)

// This file has the programs of a rule file whose params come from the input.

func (j *job) ofParams(ctx context.Context, unbound batch.Batch) (*Program, error) {
	fields := j.Layout.With(layout.Rule)
	if first := j.Layout.Fields[fields[0]]; len(fields) == 1 && first.Span == layout.List && recognise.TakesParam(j.game.(*rule.Game), first.Param) {
		return j.ofListedTakes(ctx, unbound, first.Name)
	}
	if slices.ContainsFunc(fields, func(i int) bool { return j.Layout.Fields[i].Span != layout.One }) {
		return nil, game.OutOfReach("a program takes a list from its input only as the takes of a subtraction game; a Python program from --sample takes any param")
	}
	wanted, err := j.wanted()
	if err != nil {
		return nil, err
	}
	if err = game.UpperBound.To(game.OutOfReach("with its params from the input, %s needs a table or a conjecture", j.info.Name)); j.To != nil {
		var p *Program
		if p, err = j.ofOpenRule(ctx, wanted[0]); !engine.MayGoOn(ctx, err) {
			return p, err
		}
	}
	if j.Layout.Print == layout.BestPlay {
		return nil, err
	} else if !j.Engine.Options().Conjecture {
		return nil, game.Conjecture.To(err)
	}
	p, failure := j.ofPatterns(ctx, wanted, nil)
	if _, none := errors.AsType[*game.NoPattern](failure); none {
		failure = fmt.Errorf("no pattern covers every value of %s; %w", strings.Join(j.params(), " and "), err)
	}
	return p, failure
}

func (j *job) ofOpenRule(ctx context.Context, of game.Of) (*Program, error) {
	width := j.info.Width()
	if width == game.AnyArity {
		width = j.fixed
	}
	switch {
	case j.info.Width() == game.AnyArity && j.open:
		return nil, game.OutOfReach("a table of %s needs a fixed number of heaps; name them in the layout", j.info.Name)
	case j.Layout.Print == layout.BestPlay && j.hasSums():
		return nil, game.OutOfReach("the length of best play in a sum does not follow from its parts")
	case j.Layout.Print == layout.BestPlay:
		of = game.Outcomes
	}
	return j.ofRule(ctx, of, width)
}

// ofListedTakes writes the program of take:{name}, which the file is.
func (j *job) ofListedTakes(ctx context.Context, b batch.Batch, name string) (*Program, error) {
	options := j.Engine.Options()
	options.Misere = j.misere
	b.Game, b.Engine = "take:{"+name+"}", engine.New(j.Engine.Env(), options)
	b.Parser = &notation.Parser{}
	p, err := Write(ctx, b, j.Options)
	return p, errors.Join(err, b.Engine.Close(), b.Parser.Close())
}

// addParams adds a variable for each param of an open rule, and the function that sets them.
// What is known is forgotten when they change.
func (s searchWriter) addParams(most *big.Int) {
	var names, typed, same, sets, given []string
	for i, field := range s.Layout.With(layout.Rule) {
		name, wanted := paramName(i), fmt.Sprint("wanted", i+1)
		names, typed, given = append(names, name), append(typed, wanted+": int"), append(given, s.variable(field))
		same = append(same, name+" == "+wanted)
		sets = append(sets, "if "+wanted+" > "+most.String()+":", `    fail("a param is too large")`, name+" = "+wanted)
	}
	if names == nil {
		return
	}
	forget := []string{"for i in range(used):", "    cells[i] = 0", "used = 0", "filled = 0", "forget_outliers()", "pending.clear()"}
	s.add("def use_params("+strings.Join(typed, ", ")+"):", indented(slices.Concat(
		[]string{"global used, filled, " + strings.Join(names, ", "), "if " + strings.Join(same, " and ") + ":", "    return"}, sets, forget)...))
	s.prepare = []string{"use_params(" + strings.Join(given, ", ") + ")"}
	s.limits = append(s.limits, fmt.Sprintf("A param is at most %s. The table starts afresh whenever one changes.", spelt(most)))
}

func paramName(i int) string { return fmt.Sprint("param", i+1) }

// nameParams makes the variables from the given one on stand for the open params.
func (w *writer) nameParams(first int) {
	for i := range w.params() {
		w.variables[first+i] = term{paramName(i), false, true, itself}
	}
}
