package recognise

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// Every heap up to allTo is compared, and then some up to sampleTo.
const (
	allTo    = 128
	sampleTo = 1 << 22
)

// A Guessed twin has the options of a rule file at every heap where they were compared.
// It is a game.Pattern and a game.Tabler, and is to be closed.
type Guessed struct {
	Solvers
	Twin  *Twin
	inner game.Solver
	claim game.Claim
	bound *big.Int // the least of the rule's constants that was too large to compare at; may be nil
}

// Guess returns the twin that a game of one heap seems to be, or *game.NoPattern.
func Guess(ctx context.Context, env *game.Env, file game.Game, play game.Play) (*Guessed, error) {
	if info := file.Info(); info.Arity != 1 || info.Opening != 0 || info.Shaped {
		return nil, &game.NoPattern{}
	}
	short, end := game.WithSteps(ctx, game.Moment)
	defer end()
	l := newListing(short, file)
	for _, c := range candidates(l) {
		if !l.agrees(c.like, upTo(allTo)) {
			continue
		}
		reach, bound, ok := compare(ctx, file, c.like)
		if inner := c.twin.Game.Solver(env, play); ok && inner != nil && ctx.Err() == nil {
			claim := game.Claim{
				Basis: game.Conjectured, CheckedTo: reach, Form: sameRules{}, Statement: "The rules are those of " + c.name + ".",
				Reason: fmt.Sprintf("The options agree at every heap up to %d, and at some up to %d, those beside the rule's constants among them.", allTo, reach),
			}
			return &Guessed{c.twin.Adapt(inner), c.twin, inner, claim, bound}, nil
		}
	}
	return nil, &game.NoPattern{Limit: context.Cause(ctx)}
}

// A candidate is a twin, and a game that should have the file's options.
type candidate struct {
	name string
	like game.Game
	twin *Twin
}

func candidates(l *listing) (all []candidate) {
	add := func(g game.Game) { all = append(all, candidate{g.Info().Name, g, heapTwin(g, l, true)}) }
	if !l.looksCoded() {
		return divisorGames(l)
	}
	add(classic.Nim())
	for _, name := range []string{"squares", "cubes", "primes", "1,primes", "fibonacci", "factorials", "palindromes"} {
		set, _ := amounts.Parse(name)
		add(subtract.Take(set))
	}
	for base := range int64(15) {
		add(subtract.Take(amounts.Union(nil, []amounts.Family{amounts.Powers(big.NewInt(base + 2))})))
	}
	if c, ok := continued(digitsOf(allTo-mostHeaps, l.allows)); ok && gameOf(c) != nil {
		add(gameOf(c))
	}
	own := listed{file: l.game, trusts: func(ctx context.Context, set amounts.Set, top int64) bool {
		return newListing(ctx, l.game).agrees(subtract.Take(set), []int64{top / 3, top - 1})
	}}
	if set, ok, _ := own.takes(l.ctx, allTo); ok {
		all = append(all, candidate{"a subtraction game", &ownSet{own, set, allTo}, &Twin{Game: own}})
	}
	return all
}

// ownSet is the subtraction game of the amounts that the largest heap so far allows,
// for as long as those leave the smaller heaps as they were.
type ownSet struct {
	listed
	set amounts.Set
	top int64
}

func (g *ownSet) Info() game.Info                        { return g.file.Info() }
func (g *ownSet) Check(context.Context, game.Part) error { return nil }

func (g *ownSet) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	if heap := p[0].Int64(); heap > g.top {
		set, ok, err := g.takes(ctx, 2*heap)
		if err != nil {
			return err
		} else if !ok || amounts.Of(slices.Collect(set.UpTo(big.NewInt(g.top)))...).String() != g.set.String() {
			return nil
		}
		g.set, g.top = set, 2*heap
	}
	return subtract.Take(g.set).Options(ctx, p, yield)
}

// compare tries heaps beside the constants and at random, from the least up, for as
// long as its steps last. It returns the last, and the first constant that is beyond it.
func compare(ctx context.Context, file, like game.Game) (reach int64, bound *big.Int, agree bool) {
	var heaps []int64
	random := rand.New(rand.NewPCG(1, 1))
	for size := int64(allTo); size < sampleTo; size += size / 4 {
		heaps = append(heaps, size+random.Int64N(size/4))
	}
	constants := file.Info().Constants
	for _, c := range constants {
		if nat.AtMost(c, sampleTo) && c.Int64() > allTo/2 {
			heaps = append(heaps, c.Int64()-1, c.Int64(), c.Int64()+1, 2*c.Int64()+1)
		}
	}
	slices.Sort(heaps)
	ctx, end := game.WithSteps(ctx, game.Moment)
	defer end()
	reach = allTo
	for _, heap := range slices.Compact(heaps) {
		ours, theirs := newListing(ctx, file), newListing(ctx, like)
		agree := ours.same(theirs, heap)
		if ctx.Err() != nil {
			break
		} else if !agree {
			return 0, nil, false
		}
		reach = max(reach, heap)
	}
	if i := slices.IndexFunc(constants, func(c *big.Int) bool { return !nat.AtMost(c, reach-1) }); i >= 0 {
		bound = constants[i]
	}
	return reach, bound, true
}

// sameRules is the form of the claim that a game is another.
type sameRules struct{}

func (sameRules) Kind() string { return "rules" }

func (sameRules) Explain(context.Context, game.Of, game.Part) ([]string, error) { return nil, nil }

// Claim implements game.Pattern.
func (g *Guessed) Claim() *game.Claim { return &g.claim }

// Covers returns an error for a part of which the comparison says nothing.
func (g *Guessed) Covers(p game.Part) error {
	if len(p) != 1 || p.Packed() {
		return errOtherShape
	} else if g.bound != nil && !nat.Less(p[0], g.bound) {
		return game.OutOfReach("the rule has the constant %s, which is too large to compare options at", game.Brief(g.bound))
	}
	return nil
}

// Evaluate implements game.Solver.
func (g *Guessed) Evaluate(ctx context.Context, p game.Part, want game.Want) (v game.Verdict, err error) {
	if err = g.Covers(p); err == nil {
		v, err = g.Solver.Evaluate(ctx, p, want)
	}
	v.Basis, v.Claim = game.Conjectured, &g.claim
	return v, err
}

// Moves implements game.Solver.
func (g *Guessed) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if err := g.Covers(p); err != nil {
		return err
	}
	return g.Solver.Moves(ctx, p, value, yield)
}

// Limit bounds the further work of a twin that is searched, since a search counts its own steps.
func (g *Guessed) Limit(steps game.Steps) {
	if s, searches := g.inner.(*search.Solver); searches {
		s.Limit(steps)
	}
}

// Close implements io.Closer.
func (g *Guessed) Close() error {
	if closer, ok := g.inner.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
