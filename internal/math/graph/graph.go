// Package graph holds undirected graphs on the vertices 0..n-1: the named families,
// components, and symmetries.
package graph

import (
	"slices"
)

// An Edge joins two vertices, which are equal in a loop.
type Edge [2]int32

// Other returns the end of the edge that is not v.
func (e Edge) Other(v int32) int32 { return e[0] ^ e[1] ^ v }

// A Graph is never changed once it is made.
type Graph struct {
	Edges []Edge

	// Columns is positive if the graph is a grid of that width, numbered row by row.
	Columns int

	start      []int32 // of each vertex in the two lists below
	neighbours []int32
	incident   []int32
}

// New returns the graph with n vertices and the given edges, which may repeat.
func New(n int, edges []Edge) *Graph {
	g := &Graph{Edges: edges, start: make([]int32, n+1), neighbours: make([]int32, 2*len(edges)), incident: make([]int32, 2*len(edges))}
	for _, e := range edges {
		g.start[e[0]+1]++
		g.start[e[1]+1]++
	}
	for v := range n {
		g.start[v+1] += g.start[v]
	}
	unsorted, next := make([]int32, 2*len(edges)), slices.Clone(g.start)
	for i, e := range edges {
		for _, v := range e {
			unsorted[next[v]] = int32(i)
			next[v]++
		}
	}
	// To list each edge again from its other end sorts the neighbours, in linear time.
	copy(next, g.start)
	for v := range int32(n) {
		for _, i := range unsorted[g.start[v]:g.start[v+1]] {
			u := edges[i].Other(v)
			g.neighbours[next[u]], g.incident[next[u]] = v, i
			next[u]++
		}
	}
	return g
}

// Order returns the number of vertices.
func (g *Graph) Order() int { return len(g.start) - 1 }

// Neighbours returns those of v in rising order, once for each end of an edge at v.
func (g *Graph) Neighbours(v int32) []int32 { return g.neighbours[g.start[v]:g.start[v+1]] }

// Incident returns the places in Edges of the edges to v's Neighbours, in the same order.
func (g *Graph) Incident(v int32) []int32 { return g.incident[g.start[v]:g.start[v+1]] }

// Adjacent reports whether an edge joins two vertices.
func (g *Graph) Adjacent(u, v int32) bool {
	_, found := slices.BinarySearch(g.Neighbours(u), v)
	return found
}

// Components returns the vertices, in rising order, of each component that is left
// without some vertices.
func (g *Graph) Components(gone func(v int32) bool) (components [][]int32) {
	seen, queue := make([]bool, g.Order()), make([]int32, 0, g.Order())
	visit := func(v int32) {
		if !seen[v] && !gone(v) {
			seen[v], queue = true, append(queue, v)
		}
	}
	for root := range int32(g.Order()) {
		visit(root)
		for i := 0; i < len(queue); i++ { //nolint:intrange // visit makes the queue longer
			for _, v := range g.Neighbours(queue[i]) {
				visit(v)
			}
		}
		if len(queue) > 0 {
			slices.Sort(queue)
			components, queue = append(components, slices.Clip(queue)), queue[len(queue):]
		}
	}
	return components
}

// Induced returns the graph on some vertices, which are given in rising order and
// numbered again from 0. The graph must have no loop.
func (g *Graph) Induced(vertices []int32) *Graph {
	if len(vertices) == g.Order() {
		return g
	}
	var edges []Edge
	for i, u := range vertices {
		for _, v := range g.Neighbours(u) {
			if v > u {
				if j, found := slices.BinarySearch(vertices, v); found {
					edges = append(edges, Edge{int32(i), int32(j)})
				}
			}
		}
	}
	return New(len(vertices), edges)
}
