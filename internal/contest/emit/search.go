package emit

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule/clause"
)

// This file has the table that a program fills from the rules as it needs it. The
// states whose numbers are at most To have an array, and any others a hash table.

// mostOutliers bounds the hash table, at about the memory of the longest array.
const mostOutliers = 4_000_000

// ofRule makes a program that has the rules in it, for parts of so many numbers.
func (j *job) ofRule(ctx context.Context, of game.Of, width int) (*Program, error) {
	r, err := j.rule(ctx, width)
	if err != nil {
		return nil, err
	}
	if r.Splits() && (j.misere || j.Layout.Print == layout.BestPlay) {
		return nil, game.OutOfReach("a move can split a part, and what is asked does not follow from the pieces")
	} else if r.Splits() {
		of = game.Values
	}
	d := j.newDraft(j.tableClaim(of, "The program has the rules, and evaluates each position that it needs once."))
	d.arity, d.limit = r.Arity-len(j.params()), j.To
	w := d.newWriter()
	s := searchWriter{w, r, d.parameters()}
	settle := s.settle(ctx)
	enter := s.enter(ctx)
	for i := range j.params() {
		d.add(paramName(i) + " = -1")
	}
	fills := r.Opening == 0 && s.fillsUpwards()
	if fills || j.params() != nil {
		d.add("filled = 0  # the heaps below this have been solved")
	}
	d.use("search")
	if err := s.addMemory(); err != nil {
		return nil, err
	}
	s.add(s.define("option", "int", "cell = stored(@)", "if cell == 1:", `    fail("play can go round in a circle")`, "if cell == 0:",
		indented(s.each("pending.append(%s)")...), "    return "+map[game.Of]string{game.Values: "0", game.Outcomes: "1"}[of], "return cell - 2"))
	s.add("# Returns -1 if it has put options on the stack, which must be solved first.\n" + s.define("settle", "int", settle...))
	s.addSolved()
	if d.arity = width; fills {
		legal := w.term(ctx, r.Legal.Replace(0, expr.Variable(r.Vars)))
		enter = slices.Insert(enter, len(enter)-1, "while filled < n:", indented(append(provided(unless(r.Legal, legal), []string{"solved(filled)"}), "filled += 1")...))
		enter = slices.Insert(enter, 0, "global filled")
	}
	d.function(enter...)
	if w.err != nil {
		return nil, w.err
	}
	return d.finish(ctx)
}

// unless returns a condition as a test, unless it always holds.
func unless(e *expr.Expr, t term) []string {
	if e.Op == expr.True {
		return nil
	}
	return []string{t.code}
}

type searchWriter struct {
	*writer
	rule  *clause.Rule
	state []string // the names of its numbers
}

func (s searchWriter) each(format string) (texts []string) {
	for _, name := range s.state {
		texts = append(texts, fmt.Sprintf(format, name))
	}
	return texts
}

// define returns a function of a state. In its body, @ stands for the state's numbers.
func (s searchWriter) define(name, gives string, body ...string) string {
	head := fmt.Sprintf("def %s(%s) -> %s:\n", name, strings.Join(s.each("%s: int"), ", "), gives)
	if gives == "" {
		head = fmt.Sprintf("def %s(%s, cell: int):\n", name, strings.Join(s.each("%s: int"), ", "))
	}
	return head + strings.ReplaceAll(indented(body...), "(@", "("+strings.Join(s.state, ", "))
}

func (s searchWriter) settle(ctx context.Context) []string {
	result := func(numbers ...string) string { return "option(" + strings.Join(numbers, ", ") + ")" }
	lines := []string{"waiting = len(pending)"}
	if s.claim.Of == game.Values {
		s.use("mex")
		lines = append(lines, "forget_values()")
		lines = append(lines, s.options(ctx, s.rule, func(o option) []string { return []string{"see(" + o.value(result) + ")"} })...)
		return append(lines, "return -1 if len(pending) > waiting else least_unseen()")
	}
	if s.Layout.Print == layout.BestPlay {
		// The parity of a length tells who wins.
		lines = append(lines, "hurried = 0", "delayed = 0")
		lines = append(lines, s.options(ctx, s.rule, func(o option) []string {
			return []string{"then = 1 + " + o.value(result), "delayed = max(delayed, then)",
				"if then % 2 == " + map[bool]string{false: "1", true: "0"}[s.misere] + " and (hurried == 0 or then < hurried):", "    hurried = then"}
		})...)
		return append(lines, "return -1 if len(pending) > waiting else hurried if hurried > 0 else delayed")
	}
	last, moved := "0", []string(nil)
	if s.misere {
		lines, last, moved = append(lines, "ended = 1"), "ended", []string{"ended = 0"}
	}
	lines = append(lines, s.options(ctx, s.rule, func(o option) []string {
		return append(slices.Clone(moved), "if "+o.value(result)+" == 0:", "    return 1")
	})...)
	return append(lines, "return -1 if len(pending) > waiting else "+last)
}

// enter returns the body of value, which takes an opening if the game has them.
func (s searchWriter) enter(ctx context.Context) (lines []string) {
	r, numbers := s.rule, s.state
	s.variables[r.Vars] = term{"filled", false, true, itself}
	legal, refusal := r.Legal, []string{`fail("no such position")`}
	if r.Opening != 0 {
		s.arity, numbers = r.Opening-len(s.params()), nil
		clear(s.variables) // those of the moves' loops
		s.nameParams(s.arity)
		for i, e := range r.Start[:len(s.state)] {
			t := s.term(ctx, e)
			numbers, lines = append(numbers, fmt.Sprint("first", i+1)), append(lines, fmt.Sprintf("first%d = %s", i+1, t.code))
			if !t.natural {
				lines = append(lines, provided([]string{numbers[i] + " < 0"}, refusal)...)
			}
		}
		legal = legal.Substitute(func(i int) *expr.Expr { return r.Start[i] })
	}
	if legal.Op != expr.True {
		lines = append(lines, provided([]string{"not " + s.term(ctx, legal).operand()}, refusal)...)
	}
	return append(lines, "return solved("+strings.Join(numbers, ", ")+")")
}

// addMemory adds stored and store.
func (s searchWriter) addMemory() error {
	// A state outside the array is spelt as one word, and no rule may overflow at it.
	side := nat.Min(widest(s.highest), nat.Pow10(wordDigits/len(s.state)))
	if side.Cmp(s.To) < 0 {
		return game.Limited(game.SmallerRange, "the rule could overflow 64 bits at numbers above %s", spelt(side))
	}
	inside, cells := nat.Plus(s.To, 1), math.Pow(float64(s.To.Int64()+1), float64(len(s.state)))
	if cells > mostCells {
		inside, cells = big.NewInt(1), 1
	}
	s.limits = append(s.limits, fmt.Sprintf("Play must end, and reach no number above %s, and at most %d positions outside the table.", spelt(side), mostOutliers))
	s.constant("MOST_OUTLIERS", mostOutliers)
	s.add(fmt.Sprintf("cells = [0] * %d  # 0 is not known, 1 is being solved, and any other is 2 more than the result", int64(cells)))
	s.add("used = 0  # no cell from here on is known")
	within := "if " + strings.Join(s.each("%s < "+inside.String()), " and ") + ":"
	index, key := spelling(s.state, inside), spelling(s.state, nat.Plus(side, 1))
	s.add(s.define("stored", "int", within, "    return cells["+index+"]",
		"if "+strings.Join(s.each("%s > "+side.String()), " or ")+":", `    fail("play reaches too large a number")`, "return recall("+key+")"))
	s.add(s.define("store", "", "global used", within, "    cells["+index+"] = cell", "    used = max(used, "+index+" + 1)",
		"elif remember("+key+", cell) > MOST_OUTLIERS:", `    fail("play reaches too many positions")`))
	s.addParams(side)
	return nil
}

// spelling returns the number that has some digits in a base.
func spelling(digits []string, base *big.Int) string {
	text := digits[0]
	for i, digit := range digits[1:] {
		if i > 0 {
			text = parenthesised(text)
		}
		text = fmt.Sprintf("%s * %d + %s", text, base, digit)
	}
	return text
}

func (s searchWriter) addSolved() {
	lines := []string{fmt.Sprint("top = len(pending) - ", len(s.state))}
	var names []string
	for i := range s.state {
		names = append(names, fmt.Sprint("top", i+1))
		lines = append(lines, strings.Replace(fmt.Sprintf("%s = pending[top + %d]", names[i], i), " + 0", "", 1))
	}
	top := strings.Join(names, ", ")
	lines = append(lines, "if stored("+top+") < 2:", indented("store("+top+", 1)", "result = settle("+top+")", "if result < 0:", "    continue", "store("+top+", result + 2)"),
		"while len(pending) > top:", "    pending.pop()")
	s.add(s.define("solved", "int", "option(@)", "while len(pending) > 0:", indented(lines...), "return stored(@) - 2"))
}

// fillsUpwards reports whether the heaps below one are better solved first, which keeps
// the stack short. That is so where moves take a little, and the rule fails nowhere.
func (s searchWriter) fillsUpwards() bool {
	takes := func(c clause.Clause) bool {
		return slices.ContainsFunc(c.Yield.Parts, func(part []*expr.Expr) bool {
			slope := part[0].Slope(0)
			return slope != nil && nat.Is(slope, 1)
		})
	}
	moves := s.rule.Moves
	return len(s.state) == 1 && !slices.ContainsFunc(moves, func(c clause.Clause) bool { return c.Yield == nil }) && slices.ContainsFunc(moves, takes)
}
