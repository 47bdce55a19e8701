// Package subtract solves subtraction games: a move takes from one heap an
// amount that is in a set, or one that is not.
//
// A single range has a formula. Every other game has a table, filled by the
// method that suits its set, and a period when one of the three conditions in
// package amounts holds. Misère play is derived from normal play.
package subtract

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Take returns the game in which a move takes an amount that is in the set.
func Take(set amounts.Set) game.Game { return newGame(rules{set: set}) }

// AllBut returns the game in which a move takes any positive amount that is not
// in the set.
func AllBut(set amounts.Set) game.Game { return newGame(rules{set: set, except: true}) }

// A subtraction is rules that keep their Info, because an amount can be slow to write out.
type subtraction struct {
	rules
	info func() game.Info
}

func newGame(r rules) *subtraction { return &subtraction{r, sync.OnceValue(r.Info)} }

func (g *subtraction) Info() game.Info { return g.info() }

// As returns the same game with an alias.
func (g *subtraction) As(alias string) game.Game {
	info := g.Info()
	info.Alias = alias
	return &subtraction{g.rules, func() game.Info { return info }}
}

// SetOf returns the set that a game was made from by [Take], if it was.
func SetOf(g game.Game) (set amounts.Set, ok bool) {
	if r, ok := g.(*subtraction); ok && !r.except {
		return r.set, true
	}
	return set, false
}

type rules struct {
	set    amounts.Set
	except bool // the set holds the amounts that may not be taken
}

func (r rules) name() string {
	if r.except {
		return "all-but:" + r.set.String()
	}
	return "take:" + r.set.String()
}

func (r rules) Info() game.Info {
	text := "Take " + r.set.Phrase() + " from one heap."
	if r.except && len(r.set.Ranges()) == 0 && r.set.Finite() {
		text = "Take any positive amount from one heap."
	} else if r.except {
		text = "Take from one heap any positive amount except " + r.set.Phrase() + "."
	}
	return game.Info{Name: r.name(), Rules: text, Arity: 1, Takes: true, Tame: true, Constants: r.set.Constants()}
}

// mayRepeat reports whether a period of the game could be proved.
func (r rules) mayRepeat() bool { return r.set.Finite() || !r.except && r.set.MayRepeat() }

func (rules) Check(context.Context, game.Part) error { return nil }

// ranges yields, in ascending order, the amounts that can be taken from heap n.
func (r rules) ranges(n *big.Int) iter.Seq[amounts.Range] {
	if !r.except {
		return r.set.UpTo(n)
	}
	return func(yield func(amounts.Range) bool) {
		low := big.NewInt(1)
		for barred := range r.set.UpTo(n) {
			if low.Cmp(barred.Low) < 0 && !yield(amounts.Range{Low: low, High: nat.Plus(barred.Low, -1)}) {
				return
			}
			low = nat.Plus(barred.High, 1)
		}
		if low.Cmp(n) <= 0 {
			yield(amounts.Range{Low: low, High: n})
		}
	}
}

// eachAmount calls yield on each amount that can be taken from heap n, smallest
// first, until it returns false.
func (r rules) eachAmount(ctx context.Context, n *big.Int, yield func(amount *big.Int) bool) error {
	for span := range r.ranges(n) {
		if more, err := each(ctx, span, yield); !more {
			return err
		}
	}
	return nil
}

// each calls yield on the amounts in order, and reports whether it took them all.
func each(ctx context.Context, r amounts.Range, yield func(*big.Int) bool) (bool, error) {
	for n := r.Low; n.Cmp(r.High) <= 0; n = nat.Plus(n, 1) {
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		if !yield(n) {
			return false, nil
		}
	}
	return true, nil
}

func (r rules) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	return r.eachAmount(ctx, p[0], func(amount *big.Int) bool { return yield(taking(p[0], amount)) })
}

func taking(heap, amount *big.Int) game.Option { return game.To(game.Part{nat.Sub(heap, amount)}) }

func (r rules) allows(amount *big.Int) bool {
	return amount.Sign() > 0 && r.set.Has(amount) != r.except
}

// Allows implements game.Referee.
func (r rules) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	if len(to.Parts) != 1 || len(to.Parts[0]) != 1 || to.Copies != nil || to.Parts[0][0].Sign() < 0 {
		return false, nil
	}
	amount := nat.Sub(from[0], to.Parts[0][0])
	if err := r.set.CanJudge(amount); err != nil && amount.Sign() > 0 {
		return false, err
	}
	return r.allows(amount), nil
}

// RuleText implements game.Statable.
func (r rules) RuleText() string {
	var singles, lists []string
	ranges := r.set.Ranges()
	if r.except {
		if !r.set.Finite() {
			return ""
		}
		ranges = slices.Collect(r.ranges(r.set.Largest()))
		lists = append(lists, fmt.Sprintf("[n - t for t in range(%d, n + 1)]", nat.Plus(r.set.Largest(), 1)))
	}
	for _, span := range ranges {
		if span.Low.Cmp(span.High) == 0 {
			singles = append(singles, "n - "+span.Low.String())
		} else {
			lists = append(lists, fmt.Sprintf("[n - t for t in range(%d, min(n, %d) + 1)]", span.Low, span.High))
		}
	}
	bases, only := r.set.Bases()
	if !only {
		return ""
	}
	for _, base := range bases {
		lists = append(lists, fmt.Sprintf("[n - t for t in powers(%d, n)]", base))
	}
	if singles != nil {
		lists = append(lists, "["+strings.Join(singles, ", ")+"]")
	}
	return "def moves(n):\n    return " + strings.Join(lists, " + ") + "\n"
}

// Solver implements game.Specialist.
func (r rules) Solver(env *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return newMisere(r, r.solver(env))
	}
	return r.solver(env)
}

// A specialist is all that a solver of this package can do.
type specialist interface {
	game.Solver
	game.Tabler
	game.Summarizer
	game.Finder
	game.Keeper
	io.Closer
}

// Keeps implements game.Keeper. An interval has a formula, and no table.
func (*solver) Keeps() bool  { return true }
func (interval) Keeps() bool { return false }

func (r rules) solver(env *game.Env) specialist {
	if !r.except && r.set.Finite() && len(r.set.Ranges()) == 1 {
		return interval{form.Interval(r.set.Ranges()[0])}
	}
	return newSolver(r, env)
}
