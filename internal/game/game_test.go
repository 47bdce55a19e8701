package game_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

func TestNumbersAreReadInEveryNotation(t *testing.T) {
	long := strings.Repeat("1234567890", 1001)
	for text, want := range map[string]string{
		"0": "0", "007": "7", "2^10": "1024", "7e3": "7000", "7E0": "7", "0^0": "1", "0e99999999": "0", "1^99999999999": "1",
		"10^9+7": "1000000007", "2^31-1": "2147483647", "2*10^5": "200000", "2·10^5": "200000", "10**18": "1000000000000000000",
		"1E+09": "1000000000", "1e9+7": "1000000007", "1_000_000": "1000000", "010": "10", "7+10^3": "1007", "2^4−2^2": "12",
		"10^1000000-1": strings.Repeat("9", 1000000),
		"2^64":         "18446744073709551616", long: long, "10^999999": "1" + strings.Repeat("0", 999999),
	} {
		if n, err := game.ParseNumber(text); err != nil || n.String() != want {
			t.Errorf("%.20s: got %.20v, %v", text, n, err)
		}
	}
}

func TestWhatIsNoNumberIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "-1", "+1", "1.5", "1.5e3", "1e-3", "0x10", "1__0", "_1", "1_", "3+5", "9-1", "1-10^9", "1,000", "10^9+", "2***3", "2^3*", "9^999999*9^999999", "e3", "2^", "10^10^10", "٣",
		"10^1000000", "1e1000000", "9^99999999999999999999", "2^3321929",
	} {
		if n, err := game.ParseNumber(text); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%q: got %.20v, %v", text, n, err)
		}
	}
}

func TestLongNumbersAreCutInTheMiddle(t *testing.T) {
	for _, zeros := range []int{30, 2000} {
		n, _ := new(big.Int).SetString("987654321"+strings.Repeat("0", zeros)+"42", 10)
		if got, want := game.Brief(n), fmt.Sprintf("98765432…00000042 (%d digits)", zeros+11); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPeriodicFormExtendsItsCells(t *testing.T) {
	// 9, 9, then 0, 5, 0 for ever.
	f := form.Periodic{Preperiod: 2, Period: 3, Cells: []game.Cell{9, 9, 0, 5, 0}}
	if residues, ok := f.LosingResidues(100); !ok || !slices.Equal(residues, []int64{1, 2}) {
		t.Errorf("got the losing residues %v", residues)
	}
	f.Saltus = 10
	for n, want := range []int64{9, 9, 0, 5, 0, 10, 15, 10, 20} {
		if got := f.At(big.NewInt(int64(n))); got.Int64() != want {
			t.Errorf("G(%d) = %s, want %d", n, got, want)
		}
	}
}

func TestABudgetRefusesWithoutOverflow(t *testing.T) {
	b := game.NewBudget(100)
	account := b.Account()
	if err := account.Take(10, 10, "all of it"); err != nil || b.Refused() {
		t.Fatal(err)
	}
	account.Give(40)
	for _, count := range []int64{6, math.MaxInt64} {
		if err := account.Take(count, 8, "more"); !errors.Is(err, game.ErrOutOfReach) || b.Free() != 40 || !b.Refused() {
			t.Errorf("reserving %d: %v, with %d bytes free", count, err, b.Free())
		}
	}
}
