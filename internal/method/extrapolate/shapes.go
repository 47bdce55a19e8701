package extrapolate

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

const (
	mostNumbers = 5 // beside the collection
	mostLetters = 64
)

// shapesOf returns the ways to read some positions, the likeliest first. It takes the frame
// from the largest, and the domain from all.
func (f *Finder) shapesOf(ctx context.Context, examples []shape.Value) (shapes []*form.Shape) {
	like := slices.MaxFunc(examples, func(a, b shape.Value) int { return weight(a) - weight(b) })
	for _, rowsAreNumbers := range []bool{false, true} {
		s := f.frame(like, rowsAreNumbers)
		if s == nil || rowsAreNumbers && slices.ContainsFunc(shapes, func(t *form.Shape) bool { return len(t.Numbers) == len(s.Numbers) }) {
			continue
		}
		var collections []shape.Value
		for _, example := range examples {
			for i := range s.Numbers {
				if n, _ := s.Number(example, i); n.IsNumber() && n.Number().Sign() == 0 {
					s.Numbers[i].Least = 0
				}
			}
			if c, found := s.Member(example, s.Path); found && s.Holds != form.Nothing {
				collections = append(collections, c)
			}
		}
		shapes = append(shapes, f.readings(ctx, s, collections)...)
	}
	return slices.DeleteFunc(shapes, func(s *form.Shape) bool { return s.Read(like) == nil })
}

func weight(v shape.Value) int {
	total := 1 + len(v.Text)
	for _, m := range v.Members {
		total += weight(m)
	}
	return total
}

// frame finds the numbers of a position and its largest collection, which it calls a Bag.
// A short tuple of numbers may be either.
func (f *Finder) frame(like shape.Value, rowsAreNumbers bool) *form.Shape {
	s := &form.Shape{Opening: f.opens, Like: like, Root: -1}
	position := like
	for _, name := range f.params {
		s.Numbers, position = append(s.Numbers, form.Slot{Param: name, Least: 1}), like.Members[len(f.params)]
	}
	var largest shape.Value
	fix := func(v shape.Value, path []int) {
		s.Fixed = append(s.Fixed, form.Fixed{Path: path, Literal: v.Literal()})
	}
	var walk func(v shape.Value, path []int)
	walk = func(v shape.Value, path []int) {
		switch {
		case v.Kind == shape.Number:
			s.Numbers = append(s.Numbers, form.Slot{Path: path, Least: 1})
		case v.Kind == shape.Tuple && len(v.Members) > 0 && (len(path) == 0 && f.spread(v) || isFrame(v, rowsAreNumbers)):
			for i, m := range v.Members[:min(len(v.Members), 2*mostNumbers)] {
				walk(m, append(slices.Clip(path), i))
			}
		case weight(v) <= weight(largest):
			fix(v, path)
		default:
			if s.Holds == form.Bag {
				fix(largest, s.Path)
			}
			s.Holds, s.Path, largest = form.Bag, path, v
		}
	}
	if walk(position, nil); len(s.Numbers) > mostNumbers || len(s.Numbers) == 0 && s.Holds == form.Nothing {
		return nil
	}
	return s
}

// spread reports whether the rule takes each member of a tuple as an argument of its own.
func (f *Finder) spread(v shape.Value) bool { return f.width > 1 && f.width == len(v.Members) }

// isFrame reports whether a tuple's members have each their own meaning.
func isFrame(v shape.Value, rowsAreNumbers bool) bool {
	first := v.Members[0]
	return len(v.Members) <= 2*mostNumbers && slices.ContainsFunc(v.Members, func(m shape.Value) bool { return m.Kind != first.Kind }) ||
		rowsAreNumbers && len(v.Members) < mostNumbers && first.Kind == shape.Number
}

// readings returns a frame with each thing that its collections may be.
func (f *Finder) readings(ctx context.Context, frame *form.Shape, collections []shape.Value) (shapes []*form.Shape) {
	if frame.Holds == form.Nothing {
		return []*form.Shape{frame}
	}
	as := func(holds form.Collection) *form.Shape {
		s := *frame
		s.Holds, s.Shortest = holds, 1
		return &s
	}
	c, _ := frame.Member(frame.Like, frame.Path)
	seen := survey(collections)
	switch {
	case c.Kind == shape.String:
		return f.lettered(ctx, as(form.Text), seen.letters)
	case c.Members[0].IsNumber() && c.Kind == shape.Set:
		return seen.domains(as(form.Set))
	case c.Members[0].IsNumber():
		return seen.domains(as(form.Row))
	case c.Members[0].Kind == shape.String && c.Kind == shape.Tuple:
		return append(f.lettered(ctx, as(form.Grid), seen.letters), as(form.Bag))
	}
	const widestRecord = 3
	width := len(c.Members[0].Members)
	if c.Kind == shape.Tuple && (width > widestRecord || width >= len(c.Members)) {
		return append(seen.domains(as(form.Grid)), as(form.Bag))
	}
	if width == 2 {
		shapes = trees(as(form.Tree), seen.least)
	}
	if shapes = append(shapes, as(form.Bag)); width == 2 && seen.most <= 2*int64(len(c.Members)) {
		graph := as(form.Graph)
		graph.Least = min(seen.least, 1)
		shapes = append(shapes, graph)
	}
	records := as(form.Records)
	if records.Width = width; width > 0 && width <= widestRecord {
		shapes = append(shapes, seen.domains(records)...)
	}
	if c.Kind == shape.Tuple && width > 0 {
		shapes = append(shapes, seen.domains(as(form.Grid))...)
	}
	return shapes
}

// trees returns the ways to root some edges: at a number of the position, or at the least vertex.
// If every edge points one way, the rule may rely on that.
func trees(s *form.Shape, least int64) (shapes []*form.Shape) {
	s.Least = min(least, 1)
	for root := len(s.Numbers) - 1; root >= -1; root-- {
		for _, order := range []int{1, -1, 0} {
			t := *s
			if t.Root, t.Order, t.Numbers = root, order, slices.Clone(s.Numbers); root >= 0 {
				t.Numbers[root].Least = t.Least
			}
			if t.Read(t.Like) != nil {
				shapes = append(shapes, &t)
				break
			}
		}
	}
	return shapes
}

// lettered gives a shape its alphabet: the letters that were seen and those that moves bring
// in. A handful of small letters, capitals or digits stands for them all.
func (f *Finder) lettered(ctx context.Context, s *form.Shape, letters []rune) []*form.Shape {
	const handful, tries, length = 4, 24, 6
	alphabet := func(letters []rune) []rune { return slices.Compact(slices.Sorted(slices.Values(letters))) }
	if s.Letters = alphabet(letters); len(s.Letters) > mostLetters {
		return nil
	}
	d := newDrawer(s)
	for range tries {
		options, _ := f.lister.List(ctx, f.partOf(d.draw(length, mostLetters)), game.Instant/tries) // a fault only brings no letters
		for _, o := range options {
			for _, p := range o.Parts {
				if c, found := s.Member(f.valueOf(p), s.Path); found && !s.Opening {
					s.Letters = alphabet(append(s.Letters, survey([]shape.Value{c}).letters...))
				}
			}
		}
	}
	for _, all := range []string{"01", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"} {
		whole := []rune(all)
		if len(alphabet(slices.Concat(whole, s.Letters))) == len(whole) && (len(s.Letters) >= handful || len(whole) < handful) {
			s.Letters = whole
		}
	}
	return []*form.Shape{s}
}
