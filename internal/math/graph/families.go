package graph

// Path returns the path 0-1-…-(n-1).
func Path(n int) *Graph { return Grid(1, n) }

// Cycle returns the path on n ≥ 3 vertices with its ends joined.
func Cycle(n int) *Graph { return New(n, ring(nil, 0, n, 1)) }

// ring joins each of n vertices from first on to the one that is step further round.
func ring(edges []Edge, first, n, step int) []Edge {
	for i := range n {
		edges = append(edges, Edge{int32(first + i), int32(first + (i+step)%n)})
	}
	return edges
}

// Complete returns the graph in which every two of n vertices are joined.
func Complete(n int) *Graph { return where(n, func(_, _ int) bool { return true }) }

// Queens returns the cells of an n×n board, row by row, joined where a queen can move.
func Queens(n int) *Graph {
	return where(n*n, func(u, v int) bool {
		down, across := v/n-u/n, v%n-u%n
		return down == 0 || across == 0 || down == across || down == -across
	})
}

func where(n int, joined func(u, v int) bool) *Graph {
	var edges []Edge
	for u := range n {
		for v := u + 1; v < n; v++ {
			if joined(u, v) {
				edges = append(edges, Edge{int32(u), int32(v)})
			}
		}
	}
	return New(n, edges)
}

// Grid returns the cells of a board, row by row, joined where they share a side.
func Grid(rows, columns int) *Graph {
	edges := make([]Edge, 0, max(0, 2*rows*columns-rows-columns))
	for v := range rows * columns {
		if (v+1)%columns != 0 {
			edges = append(edges, Edge{int32(v), int32(v + 1)})
		}
		if v+columns < rows*columns {
			edges = append(edges, Edge{int32(v), int32(v + columns)})
		}
	}
	g := New(rows*columns, edges)
	g.Columns = columns
	return g
}

// Petersen returns the generalised Petersen graph, for 0 < 2k < n: the cycle 0..n-1,
// a spoke from each i to n+i, and an edge from each inner vertex to the k-th after it.
func Petersen(n, k int) *Graph {
	edges := ring(nil, 0, n, 1)
	for i := range n {
		edges = append(edges, Edge{int32(i), int32(n + i)})
	}
	return New(2*n, ring(edges, n, n, k))
}
