package extrapolate

import (
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game/shape"
)

// parents returns a tree of so many edges, as the parent of each vertex after the root, 0.
// It is bushy or deep, a star, or two equal trees with one root.
func (d *drawer) parents(edges int) []int {
	parents, back, kind := make([]int, edges), [...]int{1, 2, 3, edges, edges}[d.IntN(5)], d.IntN(8)
	half := edges / 2
	for i := range parents {
		switch {
		case kind == 0 && d.IntN(4) > 0:
		case kind <= 2 && i >= half && i < 2*half:
			if twin := parents[i-half]; twin > 0 {
				parents[i] = twin + half
			}
		case d.IntN(8) == 0:
			parents[i] = d.IntN(i + 1)
		default:
			parents[i] = i - d.IntN(min(back, i+1))
		}
	}
	return parents
}

// tree fills a position with a tree. Half the time the vertices are named in order, so that the
// searches of many trees meet. The rest have any names, which shows whether the names matter.
func (d *drawer) tree(position shape.Value, edges int) shape.Value {
	names, plain := d.Perm(edges+1), d.IntN(2) == 0
	if plain {
		slices.Sort(names)
	} else if d.Root < 0 {
		names[slices.Index(names, 0)], names[0] = names[0], 0
	}
	if d.Root >= 0 {
		position = d.WithNumber(position, d.Root, shape.Int(d.Least+int64(names[0])))
	}
	var members []shape.Value
	for i, parent := range d.parents(edges) {
		a, b := names[parent], names[i+1]
		if d.Order < 0 || d.Order == 0 && !plain && d.IntN(2) == 0 {
			a, b = b, a
		}
		members = append(members, d.edge(a, b))
	}
	if !plain {
		d.Shuffle(edges, func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return d.WithCollection(position, form.Holding(d.model, members))
}

func (d *drawer) edge(a, b int) shape.Value {
	return d.collect(d.model.Members[0], []int64{d.Least + int64(a), d.Least + int64(b)})
}

// graph returns so many edges among few vertices or many.
func (d *drawer) graph(edges int) shape.Value {
	fewest := 2
	for fewest*(fewest-1)/2 < edges {
		fewest++
	}
	vertices, taken := fewest+d.IntN(edges+1), map[[2]int]bool{}
	var members []shape.Value
	for len(members) < edges {
		a, b := d.IntN(vertices), d.IntN(vertices)
		if key := [2]int{min(a, b), max(a, b)}; a != b && !taken[key] {
			taken[key], members = true, append(members, d.edge(a, b))
		}
	}
	return form.Holding(d.model, members)
}
