package grundy_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"testing"

	"github.com/grundy/grundy"
)

func ExampleSolver_Quotient() {
	kayles, err := grundy.Parse("kayles")
	if err != nil {
		log.Fatal(err)
	}
	q, err := new(grundy.Solver).Quotient(context.Background(), kayles, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("order", len(q.Names), "period", q.Period, "from heap", q.Preperiod, q.Basis)
	sum := q.Product(big.NewInt(1e18), big.NewInt(200), big.NewInt(30))
	fmt.Println(q.Names[sum], "loses:", q.Losing[sum])
	// Output:
	// order 40 period 12 from heap 71 proved
	// abc loses: false
}

func TestAQuotientThatDoesNotCloseComesWithItsError(t *testing.T) {
	g, err := grundy.Parse("0.3122")
	if err != nil {
		t.Fatal(err)
	}
	q, err := new(grundy.Solver).Quotient(t.Context(), g, nil)
	if !errors.Is(err, grundy.ErrOutOfReach) || q == nil || q.Basis != grundy.Computed {
		t.Fatalf("got %v, %v", q, err)
	}
	last := big.NewInt(int64(len(q.Images) - 1))
	if q.Product(last, last) == grundy.NoValue || q.Product(big.NewInt(int64(len(q.Images)))) != grundy.NoValue {
		t.Errorf("it does not end at heap %s", last)
	}
	if _, err := new(grundy.Solver).Quotient(t.Context(), g, big.NewInt(-1)); !errors.Is(err, grundy.ErrBadInput) {
		t.Errorf("to heap -1: got %v", err)
	}
}
