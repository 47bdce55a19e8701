package loopy

import (
	"cmp"
	"context"
	"slices"
)

// A labelling gives values to new nodes, one value after another (Fraenkel and Yesha, 1975).
//
// At value m a node is hit once an option of it is labelled m. An option blocks a node
// while it has no value below m and is not hit. A node that nothing blocks is labelled m,
// and one that ends up neither labelled nor hit is infinite.
type labelling struct {
	*Graph
	value   int64
	first   int32     // of the new nodes
	rest    [][]int32 // of each new node, the options that may yet block it
	cursor  []int32   // how many of those are hit at this value
	queue   []int32   // new nodes that have this value, by depth
	watched []int32
}

// label labels the nodes from first on. Those before it keep their labels, and take
// part at the value and depth that they have.
func (g *Graph) label(ctx context.Context, first int32) error {
	l := labelling{Graph: g, first: first, cursor: make([]int32, len(g.nodes)-int(first))}
	var open []int32
	for at := first; int(at) < len(g.nodes); at++ {
		if l.rest = append(l.rest, slices.Clone(g.nodes[at].options)); !g.nodes[at].split {
			open = append(open, at)
		}
	}
	linked := l.link(open)
	defer func() {
		for _, at := range linked {
			g.nodes[at].parents, g.nodes[at].hit = nil, 0
		}
	}()
	given := slices.DeleteFunc(slices.Clone(linked), func(at int32) bool { return g.nodes[at].Value == Infinite })
	slices.SortFunc(given, func(a, b int32) int {
		return cmp.Or(cmp.Compare(g.nodes[a].Value, g.nodes[b].Value), cmp.Compare(g.nodes[a].Depth, g.nodes[b].Depth))
	})
	for ; len(open) > 0; l.value++ {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		count := 0
		for count < len(given) && g.nodes[given[count]].Value == l.value {
			count++
		}
		l.run(open, given[:count])
		given, open = given[count:], slices.DeleteFunc(open, func(at int32) bool { return !l.isHit(at) })
	}
	return nil
}

// link records the moves backwards, from the new nodes and from the old ones that they
// lead to. It returns every node that takes part.
func (l *labelling) link(open []int32) (linked []int32) {
	from := func(at int32) {
		for _, option := range l.nodes[at].options {
			if l.nodes[option].parents == nil {
				linked = append(linked, option)
			}
			l.nodes[option].parents = append(l.nodes[option].parents, at)
		}
	}
	for _, at := range open {
		from(at)
	}
	for _, at := range slices.Clone(linked) {
		if at < l.first {
			from(at)
		}
	}
	if l.nodes[l.first].parents == nil {
		linked = append(linked, l.first)
	}
	return linked
}

func (l *labelling) isHit(at int32) bool { return l.nodes[at].hit == l.value+1 }

// run labels the nodes of one value in the order of their depth, beside those that have it already.
func (l *labelling) run(open, given []int32) {
	for _, at := range open {
		l.cursor[at-l.first] = 0
		l.advance(at, 0)
	}
	for len(l.queue)+len(given) > 0 {
		next := &l.queue
		if len(l.queue) == 0 || len(given) > 0 && l.nodes[given[0]].Depth < l.nodes[l.queue[0]].Depth {
			next = &given
		}
		labelled := &l.nodes[(*next)[0]]
		*next = (*next)[1:]
		for _, parent := range labelled.parents {
			if !l.isHit(parent) {
				l.nodes[parent].hit = l.value + 1
				for _, watcher := range l.nodes[parent].watchers {
					l.advance(watcher, labelled.Depth+1)
				}
			}
		}
	}
	for _, at := range l.watched {
		l.nodes[at].watchers = nil
	}
	l.watched = l.watched[:0]
}

// advance makes a node watch the next option that blocks it, or else labels it.
func (l *labelling) advance(at, depth int32) {
	rest, cursor := &l.rest[at-l.first], &l.cursor[at-l.first]
	for !l.isHit(at) && int(*cursor) < len(*rest) {
		switch option := (*rest)[*cursor]; {
		case l.nodes[option].Value < l.value: // and so it never blocks again
			last := len(*rest) - 1
			(*rest)[*cursor], *rest = (*rest)[last], (*rest)[:last]
		case l.isHit(option) || l.nodes[option].split && l.nodes[option].Value > l.value:
			*cursor++
		default:
			if l.nodes[option].watchers == nil {
				l.watched = append(l.watched, option)
			}
			l.nodes[option].watchers = append(l.nodes[option].watchers, at)
			return
		}
	}
	if !l.isHit(at) {
		l.nodes[at].Label, l.queue = Label{l.value, depth}, append(l.queue, at)
	}
}
