// Package takebreak solves the games in which a move takes counters from a heap
// and may break what is left: octal and hexadecimal codes, Grundy's game,
// Lasker's Nim and Treblecross.
//
// Package code has the rules and the theorems on periods, and package table
// computes values. This package chooses between a period and a table, and finds
// the moves.
package takebreak

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// A Game is a take-and-break game.
type Game struct {
	code       code.Code
	name       string
	rules      string
	reach      int
	normalOnly bool
}

// New returns the game of a code.
func New(c code.Code) *Game { return Named(c.String(), c) }

// Named returns the game of a code under a name of its own, such as "kayles".
func Named(name string, c code.Code) *Game {
	return &Game{code: c, name: name, rules: describe(c)}
}

// Grundy returns Grundy's game.
func Grundy() *Game {
	c := code.Code{Digits: []code.Digit{code.Two}, Unequal: true}
	return &Game{code: c, name: c.String(), rules: "Split one heap into two heaps of different sizes."}
}

// Lasker returns Lasker's Nim, which is the code 4.[3].
func Lasker() *Game {
	return &Game{
		code:  code.Code{Digits: []code.Digit{code.Two}, Cycle: []code.Digit{code.None | code.One}},
		name:  "laskers-nim",
		rules: "Take any positive amount from one heap, or split one heap in two.",
	}
}

// Treblecross returns the game whose parts are strips of empty cells.
//
// Whoever marks within two cells of a cross lets the other player make three in
// a row. So a cross uses up five cells, or fewer at an end, and the strips are
// the heaps of 0.11337. A strip of n cells has the value of heap n+2 of 0.007.
func Treblecross() *Game {
	return &Game{
		code:       code.Code{Digits: []code.Digit{0, 1, 1, 3, 3, 7}},
		name:       "treblecross",
		rules:      "Mark a cell of a strip with a cross, which uses up the two cells on either side; three crosses in a row win.",
		normalOnly: true,
		reach:      2,
	}
}

// Reach is how many cells on either side a move uses up with the one that it marks.
// It is 0 in a game of taking stones.
func (g *Game) Reach() int { return g.reach }

// Code returns the rules, in terms of the game's own parts.
func (g *Game) Code() code.Code { return g.code }

// Info implements game.Game.
func (g *Game) Info() game.Info {
	return game.Info{
		Name: g.name, Rules: g.rules, Arity: 1,
		Takes: true, Splits: g.code.MaxHeaps() > 1, NormalOnly: g.normalOnly,
		Constants: []*big.Int{big.NewInt(int64(g.code.Last()))},
	}
}

// Check implements game.Game. Every heap is a position.
func (g *Game) Check(context.Context, game.Part) error { return nil }

// Options implements game.Game. For each take, fewer heaps come first, and then
// smaller ones.
func (g *Game) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for take, rest := range takes(g.code, p[0]) {
		for heaps := range 4 {
			if g.code.Digit(take).Leaves(heaps) && !g.breakUp(rest, heaps, 1, nil, yield) {
				return nil
			}
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// breakUp yields each way to add to chosen so many heaps, in rising order from
// least, that hold rest counters in all. It reports whether to go on.
func (g *Game) breakUp(rest *big.Int, heaps int, least int64, chosen []*big.Int, yield func(game.Option) bool) bool {
	switch heaps {
	case 0:
		return rest.Sign() != 0 || yield(leaving())
	case 1:
		return rest.Sign() == 0 || yield(leaving(append(chosen, rest)...))
	}
	for heap, most := least, largestFirst(g.code, rest, heaps); heap <= most; heap++ {
		if !g.breakUp(nat.Plus(rest, -heap), heaps-1, heap, append(chosen, big.NewInt(heap)), yield) {
			return false
		}
	}
	return true
}

// Allows implements game.Referee.
func (g *Game) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	copies := int64(1)
	if to.Copies != nil {
		copies = clamp(to.Copies)
	}
	if copies < 1 || copies > 3 || len(to.Parts) == 0 {
		return false, nil
	}
	take, heaps := new(big.Int).Set(from[0]), 0
	for range copies {
		for _, p := range to.Parts {
			if len(p) != 1 || p[0].Sign() < 0 || p[0].Sign() == 0 && copies*int64(len(to.Parts)) > 1 {
				return false, nil
			}
			take.Sub(take, p[0])
			heaps += p[0].Sign()
		}
	}
	if take.Sign() < 0 || g.code.Unequal && to.Parts[0].Compare(to.Parts[len(to.Parts)-1]) == 0 {
		return false, nil
	}
	if written := int64(len(g.code.Digits)); clamp(take) >= written {
		if g.code.Finite() {
			return false, nil
		}
		take.Mod(nat.Plus(take, -written), big.NewInt(int64(len(g.code.Cycle)))).Add(take, big.NewInt(written))
	}
	return g.code.Digit(int(take.Int64())).Leaves(heaps), nil
}

// describe says the rules of a code in one sentence.
func describe(c code.Code) string {
	const longest = 6
	var clauses []string
	for take := range c.Last() + 1 {
		var counts []string
		for heaps := range 4 {
			if c.Digit(take).Leaves(heaps) {
				counts = append(counts, fmt.Sprint(heaps))
			}
		}
		amount, noun := fmt.Sprint(take), "heaps"
		if step := len(c.Cycle); take >= len(c.Digits) {
			amount = fmt.Sprintf("any of %d, %d, %d, …", take, take+step, take+2*step)
		}
		if c.Digit(take)&^code.None == code.One {
			noun = "heap"
		}
		if len(counts) > 0 {
			clauses = append(clauses, fmt.Sprintf("take %s and leave %s %s", amount, phrase.List(counts, "or"), noun))
		}
	}
	switch {
	case len(clauses) == 0:
		return "There is no move."
	case len(clauses) > longest:
		return "Take k counters from one heap and leave 0, 1, 2 or 3 heaps, if digit k of the code contains 1, 2, 4 or 8."
	}
	return "From one heap, " + strings.Join(clauses, "; or ") + "."
}
