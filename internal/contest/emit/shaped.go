package emit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check/local"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// This file writes the forms of positions of any size. Their function value takes the
// shape's numbers, and then its collection as the flat list heaps: the codes of a text,
// the numbers of one record or edge after another, or a grid's cells and then its width.

func (d *draft) shaped(ctx context.Context, f form.Shaped) error {
	s, w := f.Reads(), d.newWriter()
	d.shape, d.arity = s, len(s.Numbers)
	if s.Holds == form.Bag && d.problem == nil {
		return game.OutOfReach("the pattern is of a collection of anything, which only a Python program with the rules in it can read")
	}
	parameters := typed(d.parameters())
	body := w.readShape(s)
	switch f := f.(type) {
	case *form.Listed:
		lines := w.cases(ctx, f.Formula)
		body = append(body, lines...)
	case *form.Fold:
		body = append(body, w.listFold(ctx, f)...)
	case *form.TreeFold:
		body = append(body, w.treeFold(ctx, f)...)
	case *form.Independent:
		lines, err := w.pieces(ctx, f)
		if err != nil {
			return err
		}
		body = append(body, lines...)
	}
	if s.Holds != form.Nothing {
		parameters = append(parameters, "heaps: List")
	}
	if s.Holds == form.Grid {
		parameters = append(parameters, "width: int")
	}
	d.peak = w.highest
	d.limits = append(d.limits, "The pattern covers "+s.Domain()+".")
	d.add("def value("+strings.Join(parameters, ", ")+") -> int:", indented(slices.Concat(w.guards, body)...))
	return w.err
}

// pieces returns the lines that add up the pieces of a law, where each is one heap: a member, or a run of
// one letter. A whole problem searches any others, and value gives it -1 for those.
func (w *writer) pieces(ctx context.Context, law *form.Independent) ([]string, error) {
	each, run := law.Each, int64(-1)
	if proof, ok := w.claim.Proof.(*local.Proof); ok && law.Law == form.AtLetter && proof.Piece != nil && proof.Piece.Of == game.Values {
		each, run = proof.Piece.Form, proof.Run
	}
	heap, size, err := "", bound(nil), game.OutOfReach("the pattern leaves its pieces to a search, which only a Python program from --sample can do")
	if each != nil {
		heap, size, err = w.nest(func(inner *draft) error { return inner.form(ctx, each) })
	}
	if w.cuts, w.onlyCuts = err != nil || run >= 0, err != nil; err != nil && w.problem != nil {
		return []string{"return -1"}, nil
	} else if err != nil {
		return nil, err
	}
	w.sizes = append(w.sizes, func(n float64) float64 { return 2 * size(max(n, math.MaxInt32)) })
	if run < 0 {
		return []string{"total = 0", "for item in " + w.input(0).code + ":", "    total ^= " + heap + "(item)", "return total"}, nil
	}
	other := map[bool]string{false: `fail("a stretch has more than one kind of member")`, true: "return -1"}[w.problem != nil]
	return []string{"total = 0", "run = 0", "for item in heaps:", indented(
		fmt.Sprint("if item == ", run, ":"), "    run += 1", fmt.Sprint("elif item != ", law.Letter, ":"), "    "+other,
		"elif run > 0:", "    total ^= "+heap+"(run)", "    run = 0"), "return total ^ " + heap + "(run) if run > 0 else total"}, nil
}

func typed(names []string) (parameters []string) {
	for _, name := range names {
		parameters = append(parameters, name+": int")
	}
	return parameters
}

// readShape returns the lines that stop at a position outside the shape, and sets the writer's inputs.
func (w *writer) readShape(s *form.Shape) (lines []string) {
	require := func(needed bool, format string, args ...any) {
		if needed {
			lines = append(lines, "require("+fmt.Sprintf(format, args...)+")")
		}
	}
	room, natural := fmt.Sprint(s.Largest), s.Least >= 0
	for i, slot := range s.Numbers {
		require(true, "%s >= %d", w.parameter(i), slot.Least)
		if w.variables[i] = (term{w.parameter(i), false, slot.Least >= 0, itself}); s.Holds != form.Tree || i != s.Root {
			room += " - " + w.parameter(i)
		}
	}
	hasEdges, hasLetters := s.Holds == form.Tree || s.Holds == form.Graph, s.Holds == form.Text || s.Holds == form.Bag || s.Letters != nil
	if s.Holds == form.Nothing || hasEdges || hasLetters || s.Most > 0 {
		require(s.Largest > 0, "%s > 0", room)
	} else {
		require(s.Largest > 0, "is_below(heaps, %s)", room)
	}
	if s.Holds == form.Nothing {
		return lines
	}
	items, each := "heaps", 1 // numbers to a member
	switch {
	case s.Letters != nil:
		w.constant("ALPHABET", strings.ReplaceAll(fmt.Sprint(s.Letters), " ", ", "))
		items, lines = "members", append(lines, "members = places_in(heaps, ALPHABET)")
	case s.Holds == form.Set:
		items, lines = "members", append(lines, "members = distinct_of(heaps)")
	case s.Holds == form.Records:
		each = s.Width
	case hasEdges:
		each = 2
	}
	require(each > 1, "len(heaps) %% %d == 0", each)
	require(s.Shortest > 0 || each > 1, "len(%s) >= %d", items, max(s.Shortest, min(1, each-1))*each)
	require(s.Longest > 0, "len(%s) < %d", items, s.Longest*int64(each))
	require(!hasLetters, "len(heaps) == 0 or least_of(heaps) >= %d", s.Least)
	require(!hasLetters && !hasEdges && s.Most > 0, "greatest_of(heaps) <= %d", s.Most)
	isRow := s.Holds == form.Row || s.Holds == form.Text
	require(isRow && s.Distinct, "length_of(distinct_of(%s)) == len(%[1]s)", items)
	require(isRow && s.Order != 0, "is_ordered(%s, %d)", items, s.Order)

	lists, size := []string{items}, bound(itself)
	switch s.Holds {
	case form.Text:
		size, natural = atMost(math.MaxInt32), true
	case form.Records:
		lists = nil
		for i := range s.Width {
			lists = append(lists, fmt.Sprintf("column_of(heaps, %d, %d)", i, s.Width))
		}
	case form.Grid:
		lists = append(lists, "row_sums("+items+", width)", "column_sums("+items+", width)", "diagonal_xors("+items+", width)")
	case form.Tree:
		root := fmt.Sprint(s.Least)
		if s.Root >= 0 {
			root = w.parameter(s.Root)
		}
		lines = append(lines, fmt.Sprintf("read_tree(heaps, %s, %d)", root, s.Order))
		lists, size, natural = []string{"subtree_sizes()", "depths_of()", "child_counts()", "ascending(degrees)"}, atMost(math.MaxInt32), true
	case form.Graph:
		lines = append(lines, "components = read_graph(heaps)")
		lists, size, natural = []string{"ascending(degrees)", "components"}, atMost(math.MaxInt32), true
	}
	w.input = func(n int64) term { return term{lists[n], false, natural, size} }
	return lines
}

// carried is a result that one step of a fold hands to the next.
func carried(code string) term {
	return term{code, false, false, func(n float64) float64 { return 2*n + math.MaxInt32 }}
}

// addStep adds the function step of a fold, and returns a call of it that keeps its result in bounds.
func (w *writer) addStep(ctx context.Context, f form.Formula, parameters []string, arguments ...string) string {
	lines := w.cases(ctx, f)
	w.add("def step("+strings.Join(append(typed(w.parameters()), parameters...), ", ")+") -> int:", indented(lines...))
	call := "step(" + strings.Join(append(w.parameters(), arguments...), ", ") + ")"
	if w.Language == Python {
		return call
	}
	limit := widest(w.highest)
	w.limitTo(limit)
	w.add("def bounded(g: int) -> int:", indented(fmt.Sprint("if abs(g) > ", 2*limit.Int64()+math.MaxInt32, ":"), `    fail("a value is too large")`, "return g"))
	return "bounded(" + call + ")"
}

func (w *writer) listFold(ctx context.Context, f *form.Fold) []string {
	items := w.term(ctx, f.Over)
	lines := w.flush()
	w.variables[w.arity], w.variables[w.arity+1] = term{"item", false, items.natural, items.size}, carried("so_far")
	step := w.addStep(ctx, f.Step, []string{"item: int", "so_far: int"}, "item", "so_far")
	return append(lines, fmt.Sprint("so_far = ", f.Empty), "for item in backwards("+items.code+"):", "    so_far = "+step, "return so_far")
}

// treeFold relies on the order of a walk breadth first, in which the children of a vertex come together.
func (w *writer) treeFold(ctx context.Context, f *form.TreeFold) []string {
	w.input = func(int64) term { return carried("children") }
	step := w.addStep(ctx, f.Step, []string{"children: List"}, "sorted(stretch(results, taken, until))")
	return []string{
		"results: List = []  # from the last vertex backwards", "taken = 0  # by the parents so far", "for place in range(len(parents) - 1, -1, -1):",
		indented("until = taken", "while until < len(results) and parents[len(parents) - 1 - until] == place:", "    until += 1", "results.append("+step+")", "taken = until"),
		"return results[-1]",
	}
}

// collection returns the kind of value that holds the members of a shape.
func collection(s *form.Shape) shape.Value {
	model, _ := s.Member(s.Like, s.Path)
	return model
}
