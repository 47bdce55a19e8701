package notation

import (
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/family/board"
	"github.com/grundy/grundy/internal/family/board/chomp"
	"github.com/grundy/grundy/internal/family/board/corners"
	"github.com/grundy/grundy/internal/family/board/hackenbush"
	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
)

// An Entry is a built-in game, or a family of them.
type Entry struct {
	Name    string // a family's ends in a colon
	Example string // notation that Parser.Game accepts
	About   string
	build   func(argument string) (game.Game, error)
}

// codes stands for the family whose notation is a code alone.
const codes = "0."

// Catalogue lists the built-in games.
func Catalogue() []Entry {
	named := func(name, about string, g func() game.Game) Entry {
		return Entry{name, name, about, func(string) (game.Game, error) { return g(), nil }}
	}
	coded := func(name, text string) Entry {
		return Entry{name, name, "The code " + text, func(string) (game.Game, error) {
			code, err := code.Parse(text)
			if err != nil {
				return nil, err
			}
			return takebreak.Named(name, code), nil
		}}
	}
	return []Entry{
		{"take:", "take:1,3,4", "Take one of these amounts; also 1..100, powers-of-2, squares, primes…", ofSet(subtract.Take)},
		{"all-but:", "all-but:2,3,7", "Take any positive amount except these", ofSet(subtract.AllBut)},
		named("nim", "Take any positive amount", classic.Nim),
		{"ratio:", "ratio:3", "Take at most this many times the previous take", ofCount(classic.Ratio)},
		named("fibonacci-nim", "The game ratio:2", classic.FibonacciNim),
		{codes, "0.137", "A take-and-break code, octal or hexadecimal; 0.[3] repeats", ofCode},
		coded("kayles", "0.77"),
		coded("dawsons-kayles", "0.07"),
		coded("dawsons-chess", "0.137"),
		coded("officers", "0.6"),
		named("treblecross", "Mark a cell of a strip; three in a row win", func() game.Game { return takebreak.Treblecross() }),
		named("grundys-game", "Split a heap into two unequal heaps", func() game.Game { return takebreak.Grundy() }),
		named("laskers-nim", "Take any amount, or split a heap in two", func() game.Game { return takebreak.Lasker() }),
		named("wythoff", "Take from one of two heaps, or equally from both", classic.Wythoff),
		named("euclid", "Take a multiple of the smaller number from the larger", classic.Euclid),
		{"moore:", "moore:2", "Take from at most this many heaps", ofCount(classic.Moore)},
		named("staircase", "Move stones one stair down; the first number is the bottom", classic.Staircase),
		named("mock-turtles", "Turn up to three coins; each part is the place of a head", classic.MockTurtles),
		named("ruler", "Turn a run of coins; each part is the place of a head", classic.Ruler),
		named("turning-corners", "Turn the corners of a rectangle; each part is a head, such as 3,5", corners.New),
		named("cram", "Cover two adjacent free cells of a board: 5x7, or ..#/...", board.Cram),
		named("chomp", "Eat a cell, with all to its right and below: 8x10, or 5,5,3", chomp.New),
		named("node-kayles", "Remove a vertex with its neighbours: grid:3x9, 0-1,1-2 or g6:Dhc", board.NodeKayles),
		named("arc-kayles", "Remove both ends of an edge of a graph", board.ArcKayles),
		named("hackenbush", "Cut an edge of a graph, and drop what no longer stands", hackenbush.New),
	}
}

func ofSet(build func(amounts.Set) game.Game) func(string) (game.Game, error) {
	return func(text string) (game.Game, error) {
		if lists, ok := unbracket(strings.TrimSpace(text)); ok && len(lists) == 1 {
			text = strings.Join(lists[0], ",")
		}
		set, err := amounts.Parse(text)
		if err != nil {
			return nil, err
		}
		return build(set), nil
	}
}

func ofCount(build func(*big.Int) game.Game) func(string) (game.Game, error) {
	return func(text string) (game.Game, error) {
		k, err := game.ParseNumber(strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		if k.Sign() == 0 {
			return nil, game.BadInput("expected a number from 1 up")
		}
		return build(k), nil
	}
}

func ofCode(text string) (game.Game, error) {
	code, err := code.Parse(text)
	if err != nil {
		return nil, err
	}
	return takebreak.New(code), nil
}

// Builtin reads the notation of a built-in game that a program wrote, so that no comma is in doubt.
func Builtin(text string) (game.Game, error) {
	name, argument, isFamily := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	if isFamily {
		name += ":"
	} else if isCode(name) {
		return ofCode(name)
	} else if problem, ok := ProblemNamed(name); ok {
		return problem.game(name)
	}
	for _, entry := range Catalogue() {
		if entry.Name == name {
			g, err := entry.build(argument)
			if err != nil {
				return nil, game.BadInput("%s: %w", game.Quote(text), err)
			}
			return g, nil
		}
	}
	if name != "" && isPart(name) {
		return nil, game.BadInput("%s is not a game; name the game first, as in: nim 3 5", game.Quote(text))
	}
	return nil, unknown(text, name)
}

func isCode(text string) bool {
	whole, _, hasPoint := strings.Cut(text, ".")
	return hasPoint && (len(whole) <= 1 || isPart(whole)) && !strings.ContainsAny(text, `/\`)
}
