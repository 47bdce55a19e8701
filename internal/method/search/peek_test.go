package search

import (
	"testing"

	"github.com/grundy/grundy/internal/game/shape"
)

func TestAStateOutgrowsItsRootInMembersLettersOrNumbers(t *testing.T) {
	text := func(s string) shape.Value { return shape.Value{Kind: shape.String, Text: s} }
	root := shape.TupleOf(text("++"), shape.Int(5))
	for _, c := range []struct {
		state shape.Value
		want  bool
	}{
		{shape.TupleOf(text("--"), shape.Int(5)), false},
		{shape.TupleOf(text("z"), shape.Int(4)), false},
		{shape.TupleOf(text("+++"), shape.Int(0)), true},
		{shape.TupleOf(text("++"), shape.Int(6)), true},
		{shape.TupleOf(text("++"), shape.Int(0), shape.Int(0)), true},
	} {
		if got := outgrows(AppendKey(nil, c.state.Part()), AppendKey(nil, root.Part())); got != c.want {
			t.Errorf("%v: %v", c.state, got)
		}
	}
}
