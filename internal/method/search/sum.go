package search

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A Sum searches whole positions, for where XOR does not hold: misère play, and
// parts that can cycle. It keeps what it computes, and Close releases that.
//
// Each distinct part gets a number, and a state is the sorted numbers of its
// parts that still have a move.
type Sum struct {
	graph *graph
	game.Account
	games   map[game.Game]int64
	numbers memo // 1 + the place in parts, by the game's number and the part's key
	parts   []sumPart
	options []int64 // for each option of a listed part, its length and then its state
	next    Run
	cancels bool // some part does
}

type sumPart struct {
	game.Component
	alive, listed bool
	cancels       bool // with its like
	from, to      int  // in options
}

// A move changes one part of a position.
type move struct {
	part int
	to   game.Option
}

// mostParts bounds the parts that the copies of one option may make.
const mostParts = 1 << 12

// NewSum returns a search of positions made of any games.
func NewSum(env *game.Env, play game.Play) *Sum {
	s := &Sum{graph: newGraph(env, play), Account: env.Memory.Account()}
	s.games, s.numbers = map[game.Game]int64{}, newMemo(env.Memory)
	s.next = Run{Parts: make([][]int64, 1), Count: 1, Copies: 1}
	s.graph.list = s.list
	return s
}

// Limit is [Solver.Limit].
func (s *Sum) Limit(steps game.Steps) { s.graph.limit(steps) }

// Close implements io.Closer.
func (s *Sum) Close() error {
	s.Account.Close()
	s.numbers.clear()
	s.parts, s.options = nil, nil
	s.graph.forget()
	return nil
}

// Evaluate returns the verdict on a whole position. Under misère play the value
// is the position's misère value.
func (s *Sum) Evaluate(ctx context.Context, position []game.Component, want game.Want) (game.Verdict, error) {
	c, err := s.decide(ctx, position, want)
	if err != nil {
		return game.Verdict{}, err
	}
	return c.verdict(want)
}

// Moves yields the winning moves, part by part, until yield returns false. Where
// play can cycle, one that makes progress comes first. A misère position with no
// move is won, and has no winning move.
func (s *Sum) Moves(ctx context.Context, position []game.Component, yield func(part int, to game.Option) bool) error {
	return s.moves(ctx, position, new(big.Int), func(m move) bool { return yield(m.part, m.to) })
}

func (s *Sum) decide(ctx context.Context, position []game.Component, want game.Want) (c cell, err error) {
	defer s.makeRoom(&err)
	root, err := s.root(ctx, position)
	if err != nil {
		return 0, err
	}
	return s.graph.decide(ctx, root, want)
}

// makeRoom forgets everything once memory has run out, for the next question's sake.
func (s *Sum) makeRoom(err *error) {
	if errors.Is(*err, errMemory) {
		s.Close()
	}
}

func (s *Sum) moves(ctx context.Context, position []game.Component, value *big.Int, yield func(move) bool) (err error) {
	defer s.makeRoom(&err)
	root, err := s.root(ctx, position)
	if err != nil {
		return err
	}
	return pick(ctx, s.graph, root, value, yield, func(visit func(move, *Run) bool) error {
		for i, c := range position {
			own, err := s.appendParts(ctx, nil, c.Game, game.To(c.Part))
			if err != nil {
				return err
			} else if len(own) == 0 || !slices.Contains(root, own[0]) {
				continue
			}
			var stopped error
			more, at := true, slices.Index(root, own[0])
			err = c.Game.Options(ctx, c.Part, func(o game.Option) bool {
				var left []int64
				left, stopped = s.appendParts(ctx, nil, c.Game, o)
				more = stopped == nil && visit(move{i, o}, &Run{Parts: [][]int64{s.cancel(replace(nil, root, at, left))}, Count: 1, Copies: 1})
				return more
			})
			if err != nil || !more {
				return cmp.Or(stopped, err)
			}
		}
		return nil
	})
}

func (s *Sum) root(ctx context.Context, position []game.Component) (state []int64, err error) {
	state = []int64{}
	for _, c := range position {
		s.graph.loopy = s.graph.loopy || c.Game.Info().Loopy
		if err := s.graph.probe(ctx, newLister(c.Game, &s.graph.meter), c.Part); err != nil {
			return nil, err
		}
		if state, err = s.appendParts(ctx, state, c.Game, game.To(c.Part)); err != nil {
			return nil, err
		}
	}
	slices.Sort(state)
	return s.cancel(state), nil
}

// cancel drops from a state the pairs of parts that vanish.
func (s *Sum) cancel(state []int64) []int64 {
	if !s.cancels {
		return state
	}
	kept := state[:0]
	for _, n := range state {
		if last := len(kept) - 1; last >= 0 && kept[last] == n && s.parts[n].cancels {
			kept = kept[:last]
		} else {
			kept = append(kept, n)
		}
	}
	return kept
}

// appendParts appends the sorted numbers of an option's parts that have a move.
func (s *Sum) appendParts(ctx context.Context, state []int64, g game.Game, o game.Option) ([]int64, error) {
	var once []int64
	for _, p := range o.Parts {
		number, err := s.number(ctx, game.Component{Game: g, Part: p})
		if err != nil {
			return nil, err
		} else if s.parts[number].alive {
			once = append(once, number)
		}
	}
	if o.Copies != nil && len(once) > 0 {
		if o.Copies.Cmp(big.NewInt(int64(mostParts/len(once)))) > 0 {
			return nil, game.OutOfReach("a move leaves %s, too many parts to search together", o.Brief())
		}
		once = slices.Repeat(once, int(o.Copies.Int64()))
	}
	slices.Sort(once)
	return append(state, once...), nil
}

func (s *Sum) number(ctx context.Context, c game.Component) (int64, error) {
	if _, known := s.games[c.Game]; !known {
		s.games[c.Game] = int64(len(s.games))
	}
	key := AppendKey([]int64{s.games[c.Game]}, c.Part)
	if number := s.numbers.get(key); number != 0 {
		return int64(number - 1), nil
	}
	part := sumPart{Component: c, cancels: c.Game.Info().Cancels}
	s.cancels = s.cancels || part.cancels
	if err := s.graph.weighed(ctx, c, func(game.Option) bool { part.alive = true; return false }); err != nil {
		return 0, err
	}
	const perWord = 56 // a big.Int, its word and a pointer to it
	err := cmp.Or(reserve(&s.Account, int64(len(key))*perWord), push(&s.Account, &s.parts, part))
	if err == nil {
		err = s.numbers.set(ctx, key, cell(len(s.parts)))
	}
	return int64(len(s.parts) - 1), cmp.Or(err, s.graph.spend(ctx, listingCost))
}

// optionsOf lists the options of a part once, and then remembers them.
func (s *Sum) optionsOf(ctx context.Context, number int64) ([]int64, error) {
	if part := s.parts[number]; !part.listed {
		var stopped error
		from := len(s.options)
		err := s.graph.weighed(ctx, part.Component, func(o game.Option) bool {
			var option []int64
			if option, stopped = s.appendParts(ctx, []int64{0}, part.Game, o); stopped == nil {
				option[0] = int64(len(option) - 1)
				stopped = cmp.Or(push(&s.Account, &s.options, option...), s.graph.spend(ctx, 4*optionCost(o)))
			}
			return stopped == nil
		})
		if err := cmp.Or(stopped, err); err != nil {
			s.options = s.options[:from]
			return nil, err
		}
		part.listed, part.from, part.to = true, from, len(s.options)
		s.parts[number] = part
	}
	return s.options[s.parts[number].from:s.parts[number].to], nil
}

func (s *Sum) list(ctx context.Context, state []int64, yield func(*Run) bool) error {
	for i, number := range state {
		if i > 0 && number == state[i-1] {
			continue
		}
		options, err := s.optionsOf(ctx, number)
		if err != nil {
			return err
		}
		for len(options) > 0 {
			left := options[1 : 1+options[0]]
			options = options[1+len(left):]
			s.next.Parts[0] = s.cancel(replace(s.next.Parts[0][:0], state, i, left))
			if s.graph.work += int64(2 * len(state)); !yield(&s.next) {
				return nil
			}
		}
	}
	return nil
}

// replace appends a sorted state in which other numbers stand for the one at a place.
func replace(result, state []int64, at int, others []int64) []int64 {
	for i, n := range state {
		for len(others) > 0 && others[0] < n {
			result, others = append(result, others[0]), others[1:]
		}
		if i != at {
			result = append(result, n)
		}
	}
	return append(result, others...)
}
