package extrapolate

import (
	"math"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game/shape"
)

// A sighting is what some collections have in common.
type sighting struct {
	least, most     int64
	letters         []rune
	longest         int
	rising, falling bool
	distinct        bool
	pairs           float64 // of members of one collection
}

func survey(collections []shape.Value) sighting {
	s := sighting{least: math.MaxInt64, rising: true, falling: true, distinct: true}
	for _, c := range collections {
		s.note(c)
		s.pairs += float64(len(c.Members)) * float64(len(c.Members)-1) / 2
		s.longest = max(s.longest, len(c.Members))
		s.rising = s.rising && slices.IsSortedFunc(c.Members, shape.Compare)
		s.falling = s.falling && slices.IsSortedFunc(c.Members, func(a, b shape.Value) int { return shape.Compare(b, a) })
		s.distinct = s.distinct && len(shape.SetOf(slices.Clone(c.Members)...).Members) == len(c.Members)
	}
	return s
}

func (s *sighting) note(v shape.Value) {
	if v.Long != nil {
		s.most = math.MaxInt64
	} else if v.IsNumber() {
		s.least, s.most = min(s.least, v.Int), max(s.most, v.Int)
	}
	for _, letter := range v.Text {
		if len(s.letters) <= mostLetters && !slices.Contains(s.letters, letter) {
			s.letters = append(s.letters, letter)
		}
	}
	for _, m := range v.Members {
		s.note(m)
	}
}

// domains returns a shape of numbers with a wide domain, and with the narrow one that was
// seen. A large random row is distinct by chance, so the wide one comes first, unless the
// rows are of bits, or too long to be in order or distinct by chance.
func (s sighting) domains(wide *form.Shape) []*form.Shape {
	const tooLongForChance, smallRange = 6, 9
	wide.Least = max(min(s.least, 1), 0)
	narrow := *wide
	bits := s.most <= 1 && wide.Holds != form.Set
	if bits {
		narrow.Least, narrow.Most = 0, 1
	} else if s.most <= smallRange && s.longest >= 4*int(s.most) {
		narrow.Most = s.most
	}
	if wide.Holds == form.Row && !bits {
		if narrow.Distinct = s.distinct && s.longest > 1; s.rising != s.falling && s.longest > 2 {
			narrow.Order = map[bool]int{true: 1, false: -1}[s.rising]
		}
	}
	c, _ := wide.Member(wide.Like, wide.Path)
	switch {
	case bits && (c.Members[0].Kind == shape.Truth || wide.Holds != form.Row):
		return []*form.Shape{&narrow}
	case narrow.Most == 0 && !narrow.Distinct && narrow.Order == 0:
		return []*form.Shape{wide}
	case narrow.Order != 0 && s.longest >= tooLongForChance && narrow.Distinct:
		ordered := narrow
		ordered.Distinct = false
		return []*form.Shape{&ordered, &narrow}
	case bits || narrow.Order != 0 && s.longest >= tooLongForChance || narrow.Distinct && s.pairs > 4*float64(s.most):
		return []*form.Shape{&narrow, wide}
	}
	return []*form.Shape{wide, &narrow}
}
