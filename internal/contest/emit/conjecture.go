package emit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

func sum(addends ...phrase.Addend) string {
	return phrase.Style{Minus: "-", Times: " * "}.Sum(addends...)
}

func size(n int64) float64 { return math.Abs(float64(n)) }

// mostTerms bounds the memory of a sequence that grows slowly.
const mostTerms = 10_000_000

// sequence adds terms, and terms_up_to.
func (d *draft) sequence(s *form.Sequence) error {
	d.constant("MOST_TERMS", mostTerms)
	if err := d.table("FIRST", s.First); err != nil {
		return err
	}
	if s.Ratio != nil {
		if !d.fitsWords(s.Ratio) {
			return game.OutOfReach("a program holds a ratio of at most 10^%d", wordDigits)
		} else if !nat.AtMost(s.Ratio, mostTerms/100) {
			d.limits = append(d.limits, fmt.Sprintf("Fewer than %d terms of the sequence are below a heap.", mostTerms))
		}
		d.constant("ratio", s.Ratio)
		d.use("terms", "ratio terms", "count terms")
		return nil
	}
	var addends []phrase.Addend
	growth := 0.0
	for _, lag := range s.Lags {
		addends, growth = append(addends, phrase.Times(lag.Times, fmt.Sprintf("terms[k - %d]", lag.Back))), growth+size(lag.Times)
	}
	plus := phrase.Times(s.Plus[0], "")
	if len(s.Plus) > 1 {
		if err := d.table("PLUS", s.Plus); err != nil {
			return err
		}
		plus = phrase.Times(1, "PLUS[k % len(PLUS)]")
	}
	next := sum(append(addends, plus)...)
	if s.Over != 1 {
		next = fmt.Sprintf("(%s) // %d", next, s.Over)
	}
	d.peak = func(n float64) float64 { return growth*n + math.MaxInt32 }
	d.use("terms")
	d.add("def next_term() -> int:", indented("k = len(terms)", "return "+next))
	d.use("count terms")
	return nil
}

func (d *draft) numeration(terms *form.Sequence) error {
	err := d.sequence(terms)
	d.use("terms lose")
	return err
}

func (d *draft) intervals(ctx context.Context, f form.Intervals) error {
	label, _, err := d.nest(func(inner *draft) error { return inner.periodic(ctx, f.Labels) })
	if err != nil {
		return err
	}
	err = d.sequence(f.Starts)
	d.function("return " + label + "(covered(terms_up_to(n) - 1))")
	return err
}

func (d *draft) linear(f form.Linear) error {
	d.arity = len(f.Axes)
	column := func(entry func(form.Class) int64) (entries []int64, largest float64) {
		entries = make([]int64, len(f.Classes))
		for i, c := range f.Classes {
			if c.Slopes != nil {
				entries[i] = entry(c)
				largest = max(largest, size(entries[i]))
			}
		}
		return entries, largest
	}
	bases, _ := column(func(c form.Class) int64 { return c.Base })
	names, columns := []string{"BASE"}, [][]int64{bases}
	var body []string
	result, growth := "BASE[index]", 0.0
	for i, axis := range f.Axes {
		x := d.parameter(i)
		index, laps := fmt.Sprint(x, " % ", axis.Period), fmt.Sprint(x, " // ", axis.Period)
		if axis.Preperiod > 0 {
			index = fmt.Sprintf("%s if %[1]s < %d else %[2]d + %s", x, axis.Preperiod, index)
			laps = fmt.Sprintf("0 if %s < %d else %s", x, axis.Preperiod, laps)
		}
		if i > 0 {
			index = fmt.Sprintf("index * %d + (%s)", axis.Preperiod+axis.Period, index)
		}
		body = append(body, "index = "+index)
		if slopes, largest := column(func(c form.Class) int64 { return c.Slopes[i] }); largest > 0 {
			name := "SLOPE_" + strings.ToUpper(x)
			names, columns, growth = append(names, name), append(columns, slopes), growth+largest/float64(axis.Period)
			result += fmt.Sprintf(" + %s[index] * (%s)", name, laps)
		}
	}
	if known, _ := column(func(form.Class) int64 { return 1 }); slices.Contains(known, 0) {
		names, columns = append(names, "KNOWN"), append(columns, known)
		body = append(body, "covered(KNOWN[index] - 1)")
	}
	d.peak = func(n float64) float64 { return growth*n + math.MaxInt32 }
	err := d.tables(names, columns...)
	d.function(append(body, "return "+result)...)
	return err
}

func (d *draft) recurrence(f form.Recurrence) error {
	first, err := d.cells("FIRST", f.First)
	if err != nil {
		return err
	}
	body := []string{"if n < len(FIRST):", "    return " + fmt.Sprintf(first, "n"), fmt.Sprint("q = n // ", f.Base)}
	var most struct{ scale, slope, plus, times float64 }
	for r, digit := range f.Digits {
		smaller := "value(" + sum(phrase.Times(digit.Scale, "q"), phrase.Times(digit.Shift, "")) + ")"
		result := sum(phrase.Times(digit.Slope, "q"), phrase.Times(digit.Times*min(digit.Scale, 1), smaller), phrase.Times(digit.Plus, ""))
		if digit.Map != nil {
			if _, err := d.cells(fmt.Sprint("MAP", r), digit.Map); err != nil {
				return err
			}
			result = fmt.Sprintf("lookup(MAP%d, %s)", r, smaller)
		}
		if r < len(f.Digits)-1 {
			body = append(body, fmt.Sprintf("if n %% %d == %d:", f.Base, r), "    return "+result)
		} else {
			body = append(body, "return "+result)
		}
		most.scale, most.slope = max(most.scale, size(digit.Scale)), max(most.slope, size(digit.Slope))
		most.plus, most.times = max(most.plus, size(digit.Plus)+float64(largestCell(digit.Map))), max(most.times, size(digit.Times))
	}
	d.peak = func(n float64) float64 {
		// No shift is more than 2 above its scale, so a few steps follow the last of these.
		steps, total, weight := 4, 0.0, 1.0
		for ; steps > 0; weight *= max(most.times, 1) {
			total += weight * (most.slope*(n/float64(f.Base)+most.scale+2) + most.plus)
			if n *= most.scale / float64(f.Base); n < float64(len(f.First)) {
				steps--
			}
		}
		return total + weight*float64(largestCell(f.First))
	}
	if d.Language == Python {
		const calls = 900 // its stack holds a thousand
		d.limitTo(nat.Pow10(int(calls * math.Log10(float64(f.Base)/max(most.scale, 1)))))
	}
	d.function(body...)
	return nil
}

func (d *draft) bounded(f form.Bounded) error {
	first, err := d.cells("FIRST", f.First)
	if err != nil {
		return err
	}
	addends, growth := []phrase.Addend{phrase.Times(f.Times-1+f.Powers[0], "")}, size(f.Times)+size(f.Powers[0])
	for i, c := range f.Powers[1:] {
		addends, growth = slices.Insert(addends, 0, phrase.Times(c, "t"+strings.Repeat(" * t", i))), growth+size(c)
	}
	d.add("# Returns the least heap that allows a take.\ndef start_of(t: int) -> int:", indented(fmt.Sprintf("return quotient(%s, %d)", sum(addends...), f.Times)))
	d.use("bound")
	// The search for the bound passes it by at most a factor of 2, and no power is above the third.
	d.peak = func(n float64) float64 { return 8 * growth * (size(f.Times)*n + growth) }
	d.function("t = 1", "while start_of(t) <= n:", "    t *= 2", "while n >= len(FIRST):", indented(
		"t = bound_below(n, t)", "if n == start_of(t):", "    return "+map[game.Of]string{game.Values: "t", game.Outcomes: "1"}[f.Of],
		"floor = max(start_of(t) + 1, len(FIRST))", "n = floor + (n - floor) % (t + 1) - (t + 1)"), "return "+fmt.Sprintf(first, "n"))
	return nil
}
