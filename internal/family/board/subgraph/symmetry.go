package subgraph

import (
	"slices"

	"github.com/grundy/grundy/internal/math/graph"
	"github.com/grundy/grundy/internal/math/nimber"
)

// A symmetry gives one key to sets that are the same graph in different places.
type symmetry[K nimber.Key] struct {
	// images[(256*i+b)*others+j] is the image under the j-th automorphism of the vertices
	// that byte i of a set has when it is b. The identity is left out.
	images []K
	others int
	slides []slide[K]
	twins  [][]K // for each class of twins, the sets of its first 0, 1, 2, … members
}

type slide[K nimber.Key] struct {
	by     uint
	domain K
}

const (
	// A smaller graph is solved in the time that its symmetries would take to find.
	fewestVertices = 17

	mostImages = 128
	tableBytes = 4 << 20
)

func symmetryOf[K nimber.Key](g *graph.Graph) (y symmetry[K]) {
	if g.Order() < fewestVertices {
		return y
	}
	var none K
	bytes := (g.Order() + 7) / 8
	group := g.Automorphisms(min(mostImages, tableBytes/(bytes*256*8*len(none))))
	group = slices.DeleteFunc(group, movesFew)
	y.others, y.images = len(group), make([]K, bytes*256*len(group))
	for v := range g.Order() {
		table, bit := y.images[256*(v/8)*y.others:], 1<<(v%8)
		for b := range bit {
			for j, image := range group {
				table[(b|bit)*y.others+j] = table[b*y.others+j]
				add(&table[(b|bit)*y.others+j], int(image[v]))
			}
		}
	}
	for _, class := range g.Twins() {
		first := make([]K, len(class)+1)
		for i, v := range class {
			first[i+1] = first[i]
			add(&first[i+1], int(v))
		}
		y.twins = append(y.twins, first)
	}
	for _, s := range g.Slides() {
		domain := none
		for v, moves := range s.Domain {
			if moves {
				add(&domain, v)
			}
		}
		if s.By < 64 {
			y.slides = append(y.slides, slide[K]{uint(s.By), domain})
		}
	}
	return y
}

// movesFew reports whether a symmetry fixes most vertices, as one that exchanges two twigs
// does. It would then cost more than it saves.
func movesFew(image []int32) bool {
	fixed := 0
	for v, u := range image {
		if int(u) == v {
			fixed++
		}
	}
	return 3*fixed > 2*len(image)
}

// canonical returns the least image of a set that is not empty. It may change the set to another image.
func (y *symmetry[K]) canonical(s *K) K {
	for _, first := range y.twins {
		class := &first[len(first)-1]
		count := common(s, class)
		difference(s, s, class)
		unite(s, &first[count])
	}
	var starts [MostVertices / 8]int32
	rows := starts[:0]
	for i := 0; i < len(*s) && y.others > 0; i++ {
		for at, word := 8*i, (*s)[i]; word != 0; at, word = at+1, word>>8 {
			starts[len(rows)] = int32((256*at + int(uint8(word))) * y.others)
			rows = starts[:len(rows)+int(min(uint8(word), 1))]
		}
	}
	y.slide(s)
	for j := range y.others {
		var image K
		images := y.images[j:]
		for _, row := range rows {
			unite(&image, &images[row])
		}
		if y.slides != nil {
			y.slide(&image)
		}
		keepLess(s, &image)
	}
	return *s
}

func (y *symmetry[K]) slide(s *K) {
	for i := range y.slides {
		for slide := &y.slides[i]; inside(s, &slide.domain); {
			lower(s, slide.by)
		}
	}
}
