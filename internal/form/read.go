package form

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Reading is a position as its shape sees it.
type Reading struct {
	Numbers []*big.Int
	Lists   [][]*big.Int
	Size    int        // how many members the collection has, or a grid cells
	Sizes   []*big.Int // the numbers that measure something, as a letter or a vertex does not
	Parents []int      // of a tree's vertices, in an order that has the root first and parents before children
}

func (r *Reading) scope(ctx context.Context) *expr.Scope {
	return &expr.Scope{Ctx: ctx, Vars: r.Numbers, Lists: r.Lists}
}

// Read returns nil for a position that the shape does not cover.
func (s *Shape) Read(part shape.Value) *Reading {
	r, frame := &Reading{}, part
	for i, slot := range s.Numbers {
		n, found := s.Number(part, i)
		if !found || !n.IsNumber() || n.Number().Cmp(big.NewInt(slot.Least)) < 0 {
			return nil
		}
		like, _ := s.Number(s.Like, i)
		r.Numbers, frame = append(r.Numbers, n.Number()), s.WithNumber(frame, i, like)
		if s.Holds != Tree || i != s.Root {
			r.Sizes = append(r.Sizes, n.Number())
		}
	}
	like := s.Like
	if s.Holds != Nothing {
		collection, found := s.Member(part, s.Path)
		model, _ := s.Member(like, s.Path)
		if !found || collection.Kind != model.Kind || !s.readCollection(r, collection) || r.Size < s.Shortest {
			return nil
		}
		frame, like = s.WithCollection(frame, shape.Value{}), s.WithCollection(like, shape.Value{})
	}
	if !shape.Equal(frame, like) || s.Longest > 0 && int64(r.Size) >= s.Longest || s.Largest > 0 && !nat.AtMost(nat.Sum(r.Sizes), s.Largest-1) {
		return nil
	}
	return r
}

// read is Read for a form that is asked about a part.
func (s *Shape) read(p game.Part) (*Reading, error) {
	if r := s.Read(shape.Of(p)); r != nil {
		return r, nil
	} else if r = s.Read(shape.TupleOf(shape.Of(p))); r != nil && len(p) == 1 { // a row of one heap
		return r, nil
	}
	return nil, uncovered(p)
}

func (s *Shape) readCollection(r *Reading, c shape.Value) (covered bool) {
	switch r.Size = len(c.Members); s.Holds {
	case Bag:
		return true
	case Tree, Graph:
		return s.readEdges(r, c.Members)
	case Records, Grid:
		return s.readTable(r, c.Members)
	}
	items, covered := s.readRow(r, c)
	r.Lists, r.Size = [][]*big.Int{items}, len(items)
	return covered && s.arranged(items)
}

// readRow reads the letters of a string, or the numbers of a tuple or a set.
func (s *Shape) readRow(r *Reading, row shape.Value) (items []*big.Int, covered bool) {
	items = make([]*big.Int, 0, len(row.Members)+len(row.Text))
	for _, letter := range row.Text {
		code := int(letter)
		if s.Letters != nil {
			code = slices.Index(s.Letters, letter)
		}
		if code < 0 {
			return nil, false
		}
		items = append(items, big.NewInt(int64(code)))
	}
	for _, m := range row.Members {
		if !m.IsNumber() || s.Letters != nil || shape.Compare(m, shape.Int(s.Least)) < 0 || s.Most > 0 && shape.Compare(m, shape.Int(s.Most)) > 0 {
			return nil, false
		}
		items = append(items, m.Number())
	}
	if row.Kind != shape.String && s.Most == 0 {
		r.Sizes = append(r.Sizes, items...)
	}
	return items, row.Kind >= shape.String && (row.Kind != shape.String || s.Letters != nil || s.Holds == Text)
}

func (s *Shape) arranged(items []*big.Int) bool {
	if s.Order != 0 && !slices.IsSortedFunc(items, func(a, b *big.Int) int { return s.Order * a.Cmp(b) }) {
		return false
	}
	return !s.Distinct || len(slices.CompactFunc(slices.SortedFunc(slices.Values(items), (*big.Int).Cmp), nat.Equal)) == len(items)
}

// readTable reads records, or a grid.
func (s *Shape) readTable(r *Reading, members []shape.Value) bool {
	var rows [][]*big.Int
	for _, m := range members {
		row, covered := s.readRow(r, m)
		if rows = append(rows, row); !covered || m.Kind == shape.Set || len(row) != len(rows[0]) || len(row) == 0 {
			return false
		}
	}
	if len(rows) == 0 || s.Holds == Records && len(rows[0]) != s.Width {
		return false
	}
	columns := make([][]*big.Int, len(rows[0]))
	diagonals := slices.Repeat([]*big.Int{new(big.Int)}, len(rows)+len(columns)-1)
	for i, row := range rows {
		for j, cell := range row {
			columns[j], diagonals[i+j] = append(columns[j], cell), nat.Xor(diagonals[i+j], cell)
		}
	}
	if r.Lists = columns; s.Holds == Grid {
		r.Lists, r.Size = [][]*big.Int{slices.Concat(rows...), sums(rows), sums(columns), diagonals}, len(rows)*len(columns)
	}
	return true
}

func sums(lines [][]*big.Int) (totals []*big.Int) {
	for _, line := range lines {
		totals = append(totals, nat.Sum(line))
	}
	return totals
}
