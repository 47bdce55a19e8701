package rule

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A listing is one call of a rule's functions, with buffers that the next will use again.
// It defines what the rules mean.
type listing struct {
	coder
	game  *Game
	yield func(*search.Run) bool
	err   error

	run    search.Run // the option at hand
	copies *big.Int   // its whole count, of which a Run has less; nil means once
	keys   []int64
	ends   []int // of its parts in keys

	visitOption func(python.Value) bool // these are bound once
	visitPiece  func(piece) error
}

// The steps that an option and a call take beyond what the thread counts.
const stepsForOption, stepsForCall = 30, 100

// interpret does some work on a function's result for the part that has a key.
func (g *Game) interpret(e *entry, key []int64, spend func(game.Steps) error, use func(*listing, python.Value) error) (game.Steps, error) {
	l := g.takeListing()
	outer, mark := g.enter(spend), g.thread.Mark()
	g.call.owed = stepsForCall
	result, err := l.apply(e, key)
	if err == nil {
		err = use(l, result)
	}
	if err != nil {
		err = g.explain(err, e, key)
	}
	g.thread.Release(mark)
	g.idle = append(g.idle, l)
	return g.leave(outer), err
}

func (g *Game) takeListing() (l *listing) {
	if last := len(g.idle) - 1; last >= 0 {
		l, g.idle = g.idle[last], g.idle[:last]
	} else {
		l = &listing{coder: g.newCoder(g.thread)}
		l.visitOption, l.visitPiece = l.option, l.piece
	}
	l.game, l.foldsTruth, l.err = g, g.foldsTruth, nil
	return l
}

func (l *listing) apply(e *entry, key []int64) (python.Value, error) {
	arguments, err := l.arguments(key, e)
	if err != nil {
		return python.None(), err
	}
	return l.thread.Call(e.value, arguments...)
}

// A wrongResult is a fault in what a function has returned.
type wrongResult struct {
	error
	line int // that the thread had reached: in a generator, that of the yield
}

func (w wrongResult) Unwrap() error { return w.error }

func (l *listing) wrong(format string, args ...any) error {
	return wrongResult{game.BadInput(format, args...), l.thread.Pos().Line}
}

// options yields those that are not dropped.
func (l *listing) options(options python.Value, yield func(*search.Run) bool) error {
	switch options.Type() {
	case "NoneType", "int", "bool", "float", "str", "parts", "copies":
		return l.wrong("moves returned %s; expected a list of options, which is [] where there is no move", options)
	}
	l.yield = yield
	if err := l.thread.Each(options, l.visitOption); err != nil {
		return err
	}
	return l.err
}

func (l *listing) option(v python.Value) bool {
	l.game.call.owed += stepsForOption
	kept, err := true, l.read(v)
	if errors.Is(err, errNegative) {
		return true
	}
	for i := 0; i < len(l.run.Parts) && err == nil && kept && l.game.legal.defined(); i++ {
		var legal python.Value
		legal, err = l.apply(&l.game.legal, l.run.Parts[i])
		kept = legal.Truth()
	}
	l.err = err
	return err == nil && (!kept || l.yield(&l.run))
}

// read makes a value the option at hand.
func (l *listing) read(v python.Value) (err error) {
	l.keys, l.ends, l.copies, l.run.Parts = l.keys[:0], l.ends[:0], nil, l.run.Parts[:0]
	if _, _, splits := v.Tagged(); splits {
		v, l.copies = l.game.tags.outerCopies(v)
		err = l.game.tags.eachPiece(l.thread, piece{value: v}, 0, l.visitPiece)
	} else {
		err = l.part(v)
	}
	start := 0
	for _, end := range l.ends {
		l.run.Parts, start = append(l.run.Parts, l.keys[start:end:end]), end
	}
	if l.run.Count, l.run.Copies = 1, 1; l.copies != nil {
		l.run.Repeat(l.copies)
	}
	return err
}

func (l *listing) piece(p piece) error {
	const mostCopies, bytesForOne = 1 << 16, 200
	count := int64(1)
	if p.copies != nil && !nat.AtMost(p.copies, mostCopies) {
		return game.OutOfReach("more than %d copies can only be an option of their own", mostCopies)
	} else if p.copies != nil {
		count = p.copies.Int64()
	}
	for range count {
		if n := len(l.ends); n == game.MostParts {
			return game.OutOfReach("a position has more than %d parts", n)
		} else if n%mostCopies == mostCopies-1 || len(l.keys) > mostCopies {
			if err := l.thread.Room(int64(bytesForOne*n + 2*8*len(l.keys))); err != nil {
				return err
			}
		}
		if err := l.part(p.value); err != nil {
			return err
		}
	}
	return nil
}

// part adds one to the option at hand.
func (l *listing) part(v python.Value) (err error) {
	moves, start := &l.game.moves, len(l.keys)
	l.keys, err = l.appendKey(l.keys, v, moves)
	switch {
	case err != nil:
		return l.refuse(v, err)
	case moves.least > 1 && (len(l.keys)-start != moves.least || l.keys[start] < 0) && !l.fits(v):
		return l.wrong("%s is no position, since moves takes %d members; a split is written parts(a, b)", v, moves.least)
	}
	l.game.call.owed += game.Steps(len(l.keys) - start)
	l.ends = append(l.ends, len(l.keys))
	return nil
}

// fits reports whether moves can be called on a part.
func (l *listing) fits(v python.Value) bool {
	if kind := v.Type(); l.game.moves.whole && (kind == "str" || kind == "set" || kind == "frozenset") {
		return true
	}
	members, err := l.thread.Members(v)
	return err == nil && v.Type() != "str" && l.game.moves.takes(len(members))
}

// refuse returns the error of a value that has no key: errNegative if it is only to be dropped.
func (l *listing) refuse(v python.Value, err error) error {
	if fault, ok := errors.AsType[*python.Error](err); ok && fault.Err == nil {
		return l.wrong("%s is no position: %s", v, fault.Reason())
	} else if drops := l.game.shape.Drops; drops != nil && errors.Is(err, errNegative) {
		dropped, _ := shape.Decode(l.packet[1:])
		if slip := drops.Explain(numbersOf(dropped)); slip != nil {
			return slip
		}
	}
	return err
}

// held returns the option at hand.
func (l *listing) held() game.Option {
	parts := make([]game.Part, len(l.run.Parts))
	for i, key := range l.run.Parts {
		parts[i] = search.PartOf(key)
	}
	if l.copies == nil {
		return game.To(parts...)
	}
	return clause.Repeat(parts, l.copies)
}

// Expand implements search.Expander.
func (g *Game) Expand(key []int64, spend func(game.Steps) error, yield func(*search.Run) bool) (bool, error) {
	if !shape.IsKey(key) && g.compile(search.Width(key)).err == nil {
		return false, nil
	}
	_, err := g.interpret(&g.moves, key, spend, func(l *listing, options python.Value) error { return l.options(options, yield) })
	return true, err
}

// Interpret is Options, with no help from the translation.
func (g *Game) Interpret(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	_, err := g.interpretMoves(ctx, p, unlimited, yield)
	return err
}

// unlimited is no limit on the steps of a call. One that meets its limit ends with errWeighed.
const unlimited game.Steps = 0

func (g *Game) interpretPart(ctx context.Context, e *entry, p game.Part, limit game.Steps, use func(*listing, python.Value) error) (game.Steps, error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	return g.interpret(e, search.AppendKey(nil, p), g.budgetOf(ctx, limit), use)
}

func (g *Game) interpretMoves(ctx context.Context, p game.Part, limit game.Steps, yield func(game.Option) bool) (game.Steps, error) {
	const stepsForPart = 100
	return g.interpretPart(ctx, &g.moves, p, limit, func(l *listing, options python.Value) error {
		return l.options(options, func(r *search.Run) bool {
			g.call.owed += stepsForPart * game.Steps(len(r.Parts))
			return yield(l.held())
		})
	})
}

func (g *Game) interpretLegal(ctx context.Context, p game.Part, limit game.Steps) (legal bool, err error) {
	_, err = g.interpretPart(ctx, &g.legal, p, limit, func(_ *listing, result python.Value) error {
		legal = result.Truth()
		return nil
	})
	return legal, err
}

// interpretStart returns errNegative if start gives a negative number.
func (g *Game) interpretStart(ctx context.Context, p game.Part, limit game.Steps) (first game.Option, err error) {
	_, err = g.interpretPart(ctx, &g.start, p, limit, func(l *listing, result python.Value) error {
		err := l.read(result)
		if err == nil {
			err = l.thread.Room(64 * int64(len(l.keys)))
		}
		if err == nil {
			first = l.held()
		}
		return err
	})
	return first, err
}
