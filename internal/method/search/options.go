package search

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// A Run is Count options in arithmetic progression: the first leaves Parts, and
// each adds Steps to the one before. No number in it is negative, and its
// options differ.
type Run struct {
	Parts  [][]int64
	Steps  [][]int64 // not read when Count is 1
	Count  int64
	Copies int64 // how many times Parts is repeated, at least 1
}

// Repeat gives a run of one copy a count of any size, of which XOR sees only the parity.
func (r *Run) Repeat(copies *big.Int) {
	if copies.Sign() == 0 {
		r.Parts = r.Parts[:0]
	} else if copies.BitLen() > 1 {
		r.Copies = 2 + int64(copies.Bit(0))
	}
}

func (r *Run) splits() bool { return len(r.Parts) != 1 || r.Copies != 1 }

// A Stream yields the options of a state without allocating, until yield returns
// false. A run is valid only during the call. After every [Idle] turns of its
// loops it yields a run with Count 0, so that the work is counted and can be ended.
//
// It returns false if machine words do not suffice. Game.Options then has the answer.
type Stream func(state []int64, yield func(*Run) bool) bool

// Idle is how many turns a Stream may take without yielding.
const Idle = 64

// A Streamer is a game whose options may be far cheaper to list than most, or far dearer.
type Streamer interface {
	// Stream returns a stream for one goroutine, or nil if there is none for
	// states of this many numbers.
	Stream(width int) Stream

	// WeighedOptions is Options, and also returns the steps that it took beyond
	// one for each option. If they reach a positive limit, it has stopped there.
	WeighedOptions(ctx context.Context, p game.Part, limit int64, yield func(game.Option) bool) (steps int64, err error)
}

// OptionSteps is the unit of WeighedOptions.
const OptionSteps = stepCost

// An Expander is a game that can go from a state's key to its options' keys, making no parts.
type Expander interface {
	// Expand yields runs of one option, each valid only during the call. It tells spend of
	// its steps as it goes, and ends with any error of that. It reports false, having done
	// nothing, for a state whose options are better had from Game.Options.
	Expand(key []int64, spend func(game.Steps) error, yield func(*Run) bool) (done bool, err error)
}

// AppendKey appends the key of a part. A number that fits a machine word is
// itself, and a longer one is minus its length and then its words. Package shape
// has the key of a packed part.
func AppendKey(key []int64, p game.Part) []int64 {
	if p.Packed() {
		return shape.AppendKey(key, shape.Unpack(p))
	}
	for _, n := range p {
		if n.IsInt64() {
			key = append(key, n.Int64())
		} else {
			key = AppendLong(key, n.Bits())
		}
	}
	return key
}

// AppendLong appends to a key a number that does not fit a machine word.
func AppendLong(key []int64, words []big.Word) []int64 {
	key = append(key, -int64(len(words)))
	for _, word := range words {
		key = append(key, int64(word))
	}
	return key
}

// PartOf is the inverse of [AppendKey].
func PartOf(key []int64) game.Part {
	if shape.IsKey(key) {
		return shape.Pack(shape.PacketOf(nil, key))
	}
	p := make(game.Part, 0, len(key))
	for len(key) > 0 {
		first := key[0]
		key = key[1:]
		if first >= 0 {
			p = append(p, big.NewInt(first))
			continue
		}
		words := make([]big.Word, -first)
		for i := range words {
			words[i] = big.Word(key[i])
		}
		p, key = append(p, new(big.Int).SetBits(words)), key[len(words):]
	}
	return p
}

// Width returns how many numbers the key of a part that is not packed has.
func Width(key []int64) (width int) {
	for i := 0; i < len(key); i, width = i+1, width+1 {
		i -= int(min(key[i], 0))
	}
	return width
}

func isSmall(key []int64) bool {
	var all int64
	for _, n := range key {
		all |= n
	}
	return all >= 0
}

// optionKeys turns options into runs, in buffers that it uses again.
type optionKeys struct {
	run     Run
	buffers [][]int64
}

func (k *optionKeys) of(o game.Option) *Run {
	for len(k.buffers) < len(o.Parts) {
		k.buffers = append(k.buffers, nil)
	}
	for i, p := range o.Parts {
		k.buffers[i] = AppendKey(k.buffers[i][:0], p)
	}
	k.run = Run{Parts: k.buffers[:len(o.Parts)], Count: 1, Copies: 1}
	if o.Copies != nil {
		k.run.Repeat(o.Copies)
	}
	return &k.run
}

// A lister lists the options of a game's states by the fastest way that it has.
type lister struct {
	game     game.Game
	expander Expander // or nil
	meter    *meter
	keys     optionKeys
	streams  map[int]Stream
	width    int // of the last state, whose stream is at hand
	stream   Stream

	ctx   context.Context        // of the listing in progress
	spend func(game.Steps) error // on the meter, under that context
}

func newLister(g game.Game, m *meter) *lister {
	l := &lister{game: g, meter: m, streams: map[int]Stream{}, width: -1}
	l.expander, _ = g.(Expander)
	l.spend = func(steps game.Steps) error { return m.spend(l.ctx, int64(steps)) }
	return l
}

func (l *lister) list(ctx context.Context, key []int64, yield func(*Run) bool) error {
	if isSmall(key) {
		if stream := l.streamFor(len(key)); stream != nil && stream(key, yield) {
			return nil
		}
	}
	l.meter.dear, l.ctx = true, ctx
	if l.expander != nil {
		if done, err := l.expander.Expand(key, l.spend, yield); done {
			return err
		}
	}
	l.meter.work += listingCost
	return l.meter.weighed(ctx, game.Component{Game: l.game, Part: PartOf(key)}, func(o game.Option) bool {
		l.meter.work += optionCost(o)
		return yield(l.keys.of(o))
	})
}

// weighed is Game.Options, with the steps inside a rule counted.
func (m *meter) weighed(ctx context.Context, c game.Component, yield func(game.Option) bool) error {
	s, ok := c.Game.(Streamer)
	if !ok {
		return c.Game.Options(ctx, c.Part, yield)
	}
	limit := max(0, min(m.stepsEnd, m.listEnd)-m.work)/stepCost + 1
	steps, err := s.WeighedOptions(ctx, c.Part, limit, yield)
	if steps >= limit {
		steps = limit // and so the meter says which of its ends was met
		m.nextCheck = 0
	}
	return cmp.Or(err, m.spend(ctx, steps*stepCost))
}

func (l *lister) streamFor(width int) Stream {
	if width != l.width {
		stream, known := l.streams[width]
		if s, ok := l.game.(Streamer); ok && !known {
			stream = s.Stream(width)
			l.streams[width] = stream
		}
		l.width, l.stream = width, stream
	}
	return l.stream
}

func optionCost(o game.Option) int64 {
	cost := int64(stepCost - numberCost)
	for _, p := range o.Parts {
		for _, n := range p {
			cost += numberCost + int64(n.BitLen()/bits.UintSize*4)
		}
	}
	return cost
}

// probe refuses a part that has too many options to list them even once in a
// moment. Each is a state to evaluate, most likely with as many of its own.
func (g *graph) probe(ctx context.Context, l *lister, p game.Part) error {
	const (
		harmless    = 1 << 20
		mostOptions = 1 << 26
		mostSteps   = 1 << 30 // of a rule
		mostWork    = 1 << 28
	)
	large := false
	for _, n := range p {
		large = large || !n.IsInt64() || n.Int64() > harmless+2*int64(g.memo.count)
	}
	if !large || !game.Sized(l.game, p) {
		return nil
	}
	var stopped error
	options, start := int64(0), g.work
	tooMany := func() error { return game.OutOfReach("%s has too many options to search", p.Brief()) }
	g.listEnd = g.work + mostSteps
	err := l.list(ctx, AppendKey(nil, p), func(r *Run) bool {
		if options == 0 && r.Count > 0 {
			start = g.work // an interpreter has done its work by now, within its own limit
		}
		options += min(r.Count, mostOptions+1)
		if stopped = g.spend(ctx, runCost(r)); stopped == nil && (options > mostOptions || g.work-start > mostWork) {
			stopped = tooMany()
		}
		return stopped == nil
	})
	if g.listEnd = never; errors.Is(err, errLongList) {
		return tooMany()
	}
	return cmp.Or(stopped, err)
}
