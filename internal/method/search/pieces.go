package search

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/nimber"
)

// A pieces puts a game that splits to package nimber, which asks whether a value is n, and so
// lists few of the states that a mex needs. That pays on boards and graphs, where every move
// leaves parts with fewer members. It does not on heaps, so it gives up at any other move.
//
// What it finds is a finite proof that the part loses beside a heap of n. That is all that XOR
// needs, even if play could cycle among the states that it has not listed.
type pieces struct {
	game.Account
	graph  *graph
	search *nimber.Search[number]
	ctx    context.Context // of the question

	numbers  memo    // 1 + the place in states, by key
	states   []piece // so each is listed once
	keys     []int64
	options  []uint32 // for each option its count of parts, and then their numbers
	packet   []byte
	unsuited bool
}

type number = [1]uint64

type piece struct {
	key, keyEnd         int
	options, optionsEnd int
	size                int32
	listed              bool
}

var errUnsuited = errors.New("a move leaves a part that is no smaller")

// largestPiece bounds the depth of the search.
const largestPiece = 1 << 12

func newPieces(g *graph, env *game.Env) *pieces {
	p := &pieces{Account: env.Memory.Account(), graph: g, numbers: newMemo(env.Memory)}
	p.search = nimber.New[number](p, env, 1) // a rule runs on one thread
	return p
}

func (p *pieces) forget() {
	p.Close()
	p.numbers.clear()
	p.search.Close()
	p.states, p.keys, p.options = nil, nil, nil
}

// byPieces reports whether to use the pieces on a part: once a moment of the plain search
// has not been enough for some part, and for as long as they suit the game.
func (s *Solver) byPieces(ctx context.Context, p game.Part) bool {
	if s.pieces == nil || s.pieces.unsuited {
		return false
	}
	g, key := s.graph, AppendKey(nil, p)
	switch {
	case g.memo.get(key).settles(true) || s.pieces.sizeOf(key) > largestPiece:
		return false
	case len(s.pieces.states) > 0:
		return true
	case g.probe(ctx, s.lister, p) != nil:
		return false
	}
	g.valueEnd, g.extended = g.work+int64(game.Instant), true
	_, err := g.solve(ctx, key, true)
	g.valueEnd = never
	return errors.Is(err, errAllowance)
}

// sizeOf counts the members and letters of a shape, or the bits of numbers, which may be masks.
func (p *pieces) sizeOf(key []int64) (size int) {
	if !shape.IsKey(key) {
		for _, n := range key {
			size += bits.OnesCount64(uint64(n))
		}
		return size + 1
	}
	p.packet = shape.PacketOf(p.packet[:0], key)
	for code, pending := p.packet[1:], int64(1); pending > 0; pending-- {
		var t shape.Token
		if code = t.Next(code); t.Kind == shape.Tuple || t.Kind == shape.Set {
			pending += t.Int
		}
		size += 1 + len(t.Bytes) + bits.OnesCount64(t.Bits)
	}
	return size
}

func (p *pieces) number(key []int64) (uint32, error) {
	if n := p.numbers.get(key); n != 0 {
		return uint32(n - 1), nil
	} else if len(p.states) == int(numberMask) {
		return 0, tooManyStates()
	}
	p.graph.work += missCost
	state := piece{key: len(p.keys), keyEnd: len(p.keys) + len(key), size: int32(min(p.sizeOf(key), largestPiece+1))}
	if err := cmp.Or(push(&p.Account, &p.keys, key...), push(&p.Account, &p.states, state)); err != nil {
		return 0, err
	}
	return uint32(len(p.states) - 1), p.numbers.set(p.ctx, key, cell(len(p.states)))
}

// add appends one option of a state of some size.
func (p *pieces) add(o *Run, size int32) error {
	parts := o.Parts[:len(o.Parts)*int(o.Copies&1)]
	err := cmp.Or(push(&p.Account, &p.options, uint32(len(parts))), p.graph.spend(p.ctx, hashCost*int64(1+len(parts))))
	for i := 0; i < len(parts) && err == nil; i++ {
		var n uint32
		if n, err = p.number(parts[i]); err == nil && p.states[n].size >= size {
			return errUnsuited
		}
		err = cmp.Or(err, push(&p.Account, &p.options, n))
	}
	return err
}

func (p *pieces) list(n uint64) error {
	state := p.states[n]
	if state.listed {
		return p.graph.spend(p.ctx, streamCost*int64(state.optionsEnd-state.options))
	}
	var stopped error
	var cursor runCursor
	state.options = len(p.options)
	err := p.graph.options(p.ctx, slices.Clip(p.keys[state.key:state.keyEnd]), func(r *Run) bool {
		stopped = p.graph.spend(p.ctx, runCost(r))
		return stopped == nil && cursor.each(r, 0, func(o *Run) bool {
			stopped = p.add(o, state.size)
			return stopped == nil
		})
	})
	if err = cmp.Or(stopped, err); err != nil {
		p.options = p.options[:state.options]
		return err
	}
	state.optionsEnd, state.listed = len(p.options), true
	p.states[n] = state
	return nil
}

// Options implements nimber.Rules.
func (p *pieces) Options(n number, to *nimber.List[number]) {
	if to.Err = p.list(n[0]); to.Err == nil {
		p.lay(p.options[p.states[n[0]].options:p.states[n[0]].optionsEnd], to)
	}
}

func (p *pieces) lay(options []uint32, to *nimber.List[number]) {
	for len(options) > 0 {
		parts := options[1 : 1+options[0]]
		for _, n := range parts {
			to.Add(number{uint64(n)}, int(p.states[n].size))
		}
		to.End(0)
		options = options[1+len(parts):]
	}
}

// Rank implements nimber.Rules. A rule most likely lists its moves across the board, so the
// middle of the list is the centre, where they split most.
func (p *pieces) Rank(_ number, ranks []uint32) {
	for i := range ranks {
		ranks[i] = uint32(min(max(2*i+1-len(ranks), len(ranks)-2*i-1), 1<<12))
	}
}

// sum returns an option as package nimber takes it.
func (p *pieces) sum(o *Run, size int32) (func(*nimber.List[number]), error) {
	first := len(p.options)
	err := p.add(o, size)
	option := slices.Clone(p.options[first:])
	p.options = p.options[:first]
	return func(to *nimber.List[number]) { p.lay(option, to) }, err
}

// finish gives up for good on a game that is unsuited, and makes room if the memory has run out.
func (p *pieces) finish(err *error) {
	if p.unsuited = errors.Is(*err, errUnsuited); p.unsuited || errors.Is(*err, errMemory) {
		p.forget()
	}
}

func (p *pieces) evaluate(ctx context.Context, part game.Part, want game.Want) (v game.Verdict, err error) {
	defer p.finish(&err)
	p.ctx = ctx
	var keys optionKeys
	sum, err := p.sum(keys.of(game.To(part)), largestPiece+1)
	if err != nil {
		return v, err
	}
	loses, err := p.search.Is(ctx, sum, 0)
	if v = (game.Verdict{Outcome: game.LoseIf(loses), Basis: game.Computed}); err != nil || !loses && want == game.WantOutcome {
		return v, err
	}
	if g := p.graph; want == game.WantBest {
		g.valueEnd, g.extended, g.nextCheck = g.work+4*allowance, true, 0
		defer func() { g.valueEnd = never }()
	}
	value, err := p.search.Value(ctx, sum)
	if errors.Is(err, errAllowance) {
		v.Unvalued = err
		return v, nil
	}
	return game.Valued(big.NewInt(int64(value)), game.Computed), err
}

// moves yields the moves to a value in the order of the rule, as the plain search does.
func (p *pieces) moves(ctx context.Context, g game.Game, part game.Part, value *big.Int, yield func(game.Option) bool) (err error) {
	defer p.finish(&err)
	p.ctx = ctx
	if !nat.AtMost(value, int64(nimber.MaxValue)) {
		return nil
	}
	var keys optionKeys
	var stopped error
	size := int32(p.sizeOf(AppendKey(nil, part)))
	err = g.Options(ctx, part, func(o game.Option) bool {
		var sum func(*nimber.List[number])
		var found bool
		if sum, stopped = p.sum(keys.of(o), size); stopped == nil {
			found, stopped = p.search.Is(ctx, sum, uint32(value.Int64()))
		}
		return stopped == nil && (!found || yield(o))
	})
	return cmp.Or(stopped, err)
}
