package induction_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/rule"
)

// check puts to the checker the claim that the heaps which lose are those of a residue.
func check(t *testing.T, options string, play game.Play, modulus int64, residue int, ranks ...induction.Rank) error {
	t.Helper()
	file, err := rule.Load(t.Context(), rule.Source{Name: "a.star", Text: "def moves(n):\n    return " + options}, rule.Config{})
	if err != nil {
		t.Fatal(err)
	}
	translated, err := file.Rule(1)
	if err != nil {
		t.Fatal(err)
	}
	rules, err := induction.Translate(translated, play)
	if err != nil {
		return err
	}
	e, n := automaton.NewEngine(t.Context(), game.NewEnv().Memory, automaton.Unlimited), automaton.Var(0)
	model, err := rules.In(e, automaton.Base(2))
	if err != nil {
		t.Fatal(err)
	}
	set, err := e.Compile(model.System, automaton.Divides(big.NewInt(modulus), n.Linear().Minus(automaton.Int(residue))), n)
	if err != nil {
		t.Fatal(err)
	}
	_, err = model.Check(e, set, ranks)
	return err
}

func TestTheCheckerTakesATrueClaimAndNoNearMiss(t *testing.T) {
	falls, rises := induction.Rank{Weights: []int{1}, Constant: new(big.Int)}, induction.Rank{Weights: []int{-1}, Constant: new(big.Int)}
	const oneOrTwo = "[n - 1, n - 2]"
	for i, c := range []struct {
		err  error
		want string
	}{
		{check(t, oneOrTwo, game.Normal, 3, 0, falls), "<nil>"},
		{check(t, oneOrTwo, game.Misere, 3, 1, falls), "<nil>"},
		{check(t, oneOrTwo, game.Misere, 3, 0, falls), "0 is said to lose, but has no move"},
		{check(t, oneOrTwo, game.Normal, 2, 0, falls), "2 is said to lose, but has a move"},
		{check(t, oneOrTwo, game.Normal, 6, 0, falls), "3 is said to win"},
		{check(t, oneOrTwo, game.Normal, 3, 0), "lowers no rank"},
		{check(t, oneOrTwo, game.Normal, 3, 0, rises, falls), "raises rank 1"},
		{check(t, oneOrTwo+" + ([n - 3] if n == 3000000000000 else [])", game.Normal, 3, 0, falls), "3000000000000 is said to lose"},
		{check(t, oneOrTwo+" + ([n + 3] if n % 3 == 1 else [])", game.Normal, 3, 0, falls), "raises rank 1"},
		{check(t, "[n - 1, n - 2, parts(n - 1, 0)]", game.Normal, 3, 0, falls), "follow only from its values"},
		{check(t, "[n - n * n]", game.Normal, 3, 0, falls), "a product of two numbers"},
	} {
		if !strings.Contains(fmt.Sprint(c.err), c.want) {
			t.Errorf("case %d: got %v, want %q", i, c.err, c.want)
		}
	}
}
