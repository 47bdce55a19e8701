package emit

import (
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
)

func TestProgramsForMisereSumsAgreeWithBatch(t *testing.T) {
	const usual = 3
	for i, c := range []struct{ request, mentions string }{
		{"kayles sized print=move", "code_moves("},
		{"0.123 max=10^40", "fold("},
		{"halve.py sized to=12 print=move-count", "tries"},

		{"0.152 sized print=move-count max=400", "code_moves("},
		{"0.b sized print=move", "code_moves("},
		{"0.b case=a,b print=move-count max=90", "code_moves("},
		{"4.56 case=n print=move", "code_moves("},
		{"rows.py sized print=move", "code_moves("},
		{"rows.py case=a,b print=move-count max=200", "tries"},
		{"0.644 counted case=a,b,c", "unpack("},
		{"0.07 sized to=33", "ORDER = 638"},
		{"grundys-game case=a,b print=move to=15", "tries"},
		{"0.0 sized", "ORDER = 1"},
	} {
		if i >= usual && !gametest.Long() {
			break
		}
		t.Run(c.request, func(t *testing.T) {
			t.Parallel()
			r := parse(t, c.request+" misere")
			languages(t, false, func(t *testing.T, l Language) {
				p := r.write(t, l)
				if !strings.Contains(p.Source, c.mentions) || !strings.Contains(p.Source, "product(") {
					t.Fatalf("%q is missing from\n%s", c.mentions, p.Source)
				}
				r.agrees(t, compile(t, p), p.Limit)
			})
		})
	}
}
