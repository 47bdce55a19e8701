package expr

import "testing"

func TestDivisionRoundsDown(t *testing.T) {
	for _, c := range [][4]int64{{7, 2, 3, 1}, {-7, 2, -4, 1}, {7, -2, -4, -1}, {-7, -2, 3, -1}, {-6, 2, -3, 0}} {
		if quotient, rest := New(Div, 0, Int(c[0]), Int(c[1])), New(Mod, 0, Int(c[0]), Int(c[1])); !quotient.Is(c[2]) || !rest.Is(c[3]) {
			t.Errorf("%d by %d gives %s and %s", c[0], c[1], quotient, rest)
		}
	}
}
