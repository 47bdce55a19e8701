package form

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game/shape"
)

// A network is a graph whose vertices are numbered as they first come.
type network struct {
	index      map[int64]int
	ends       [][2]int
	neighbours [][]int
}

func (s *Shape) network(edges []shape.Value) *network {
	g := &network{index: make(map[int64]int, len(edges)+1)}
	for _, edge := range edges {
		if len(edge.Members) != 2 {
			return nil
		}
		var ends [2]int
		for i, v := range edge.Members {
			if v.Kind != shape.Number || v.Long != nil || v.Int < s.Least {
				return nil
			}
			if _, known := g.index[v.Int]; !known {
				g.index[v.Int], g.neighbours = len(g.neighbours), append(g.neighbours, nil)
			}
			ends[i] = g.index[v.Int]
		}
		a, b := ends[0], ends[1]
		g.ends, g.neighbours[a], g.neighbours[b] = append(g.ends, ends), append(g.neighbours[a], b), append(g.neighbours[b], a)
	}
	return g
}

// spread lists what a vertex reaches, breadth first, and notes the rank of each from 1.
// The parents are places in that list.
func (g *network) spread(from int, rank []int) (order, parents []int) {
	order, parents, rank[from] = []int{from}, []int{-1}, 1
	for i := 0; i < len(order); i++ {
		for _, v := range g.neighbours[order[i]] {
			if rank[v] == 0 {
				order, parents = append(order, v), append(parents, i)
				rank[v] = len(order)
			}
		}
	}
	return order, parents
}

// simple reports whether no edge is a loop or a repeat.
func (g *network) simple() bool {
	return !slices.ContainsFunc(g.neighbours, func(near []int) bool {
		return len(slices.Compact(slices.Sorted(slices.Values(near)))) < len(near)
	})
}

func (s *Shape) readEdges(r *Reading, edges []shape.Value) bool {
	g := s.network(edges)
	if g == nil {
		return false
	}
	rank, degrees := make([]int, len(g.neighbours)), make([]int, len(g.neighbours))
	for v, near := range g.neighbours {
		degrees[v] = len(near)
	}
	if s.Holds == Graph {
		var components []int
		for v := range rank {
			if rank[v] == 0 {
				order, _ := g.spread(v, rank)
				components = append(components, len(order))
			}
		}
		r.Lists = [][]*big.Int{ascending(degrees), ascending(components)}
		return g.simple()
	}
	label := big.NewInt(s.Least)
	if s.Root >= 0 {
		label = r.Numbers[s.Root]
	}
	root, found := g.index[label.Int64()]
	if !found || !label.IsInt64() || len(rank) != len(edges)+1 {
		return false
	}
	if _, r.Parents = g.spread(root, rank); len(r.Parents) < len(rank) {
		return false
	}
	r.Lists = append(treeLists(r.Parents), ascending(degrees))
	return !slices.ContainsFunc(g.ends, func(e [2]int) bool { return s.Order*(rank[e[1]]-rank[e[0]]) < 0 })
}

// treeLists returns the sizes of the root's subtrees, the depths and the numbers of children.
func treeLists(parents []int) [][]*big.Int {
	below, depths, children := make([]int, len(parents)), make([]int, len(parents)), make([]int, len(parents))
	var subtrees []int
	for v := len(parents) - 1; v > 0; v-- {
		below[parents[v]] += below[v] + 1
		children[parents[v]]++
		if parents[v] == 0 {
			subtrees = append(subtrees, below[v]+1)
		}
	}
	for v := 1; v < len(parents); v++ {
		depths[v] = depths[parents[v]] + 1
	}
	return [][]*big.Int{ascending(subtrees), ascending(depths), ascending(children)}
}

func ascending(numbers []int) []*big.Int {
	slices.Sort(numbers)
	list := make([]*big.Int, len(numbers))
	for i, n := range numbers {
		list[i] = big.NewInt(int64(n))
	}
	return list
}
