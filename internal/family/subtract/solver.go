package subtract

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

// A solver answers in normal play from the values or, where they cost too much
// and the winner is enough, from the outcomes.
type solver struct {
	rules            rules
	env              *game.Env
	values, outcomes *sequence

	file *checkpoint.File // nil until the first question, and without a checkpoint
	kept *sequence        // the one that is in the file

	simpler    *simpler // of the last heap that had one
	simplified int      // how often a heap has needed another
}

// quickSize is the heaps that are searched for a period before any answer.
const quickSize = 1 << 12

func newSolver(r rules, env *game.Env) *solver {
	s := &solver{rules: r, env: env}
	s.values, s.outcomes = s.newSequence(game.Values), s.newSequence(game.Outcomes)
	return s
}

func (s *solver) newSequence(of game.Of) *sequence {
	return &sequence{rules: s.rules, of: of, env: s.env, table: newTable(s.rules, of, s.env)}
}

func (s *solver) sequence(of game.Of) *sequence {
	if of == game.Values {
		return s.values
	}
	return s.outcomes
}

// open opens the checkpoint, once. A new file will hold the given kind of cell.
// One of values serves for outcomes too, and with strict unset so does the reverse.
func (s *solver) open(ctx context.Context, of game.Of, strict bool) error {
	if s.env.Checkpoint == "" || s.file != nil && (!strict || of == game.Outcomes || s.kept == s.values) {
		return nil
	}
	if s.file != nil {
		return game.BadInput("the checkpoint %s holds outcomes, and this needs values; name another file", s.env.Checkpoint)
	}
	file, err := checkpoint.Open(s.env.Checkpoint, s.rules.name()+" "+of.String())
	if err != nil && (!strict || of == game.Outcomes) {
		of = game.Values + game.Outcomes - of
		if other, failed := checkpoint.Open(s.env.Checkpoint, s.rules.name()+" "+of.String()); failed == nil {
			file, err = other, nil
		}
	}
	if err != nil {
		return err
	}
	q := s.newSequence(of)
	if err := q.table.resume(ctx, file); err != nil {
		q.table.release()
		file.Close()
		return err
	}
	s.file, s.kept = file, s.sequence(of)
	s.kept.table.release()
	s.kept.table = q.table
	return nil
}

// save ends a question: what it computed is kept, whether or not it finished.
func (s *solver) save(err error) error {
	if s.kept == nil {
		return err
	}
	return cmp.Or(s.kept.table.save(), err)
}

func (s *solver) Close() error {
	var err error
	if s.file != nil {
		err = cmp.Or(s.save(nil), s.file.Close())
	}
	s.values.table.release()
	s.outcomes.table.release()
	s.simpler.close()
	*s = *newSolver(s.rules, s.env)
	return err
}

// pick returns what answers for heap n.
func (s *solver) pick(ctx context.Context, n *big.Int, want game.Want) (game.Solver, error) {
	if s.values.claim != nil {
		return s.values, nil
	}
	values, cheap := s.values, func() bool { return nat.AtMost(n, unlimited) && s.values.cheap(n.Int64()+1) }
	if s.env.Checkpoint != "" {
		of := game.Outcomes
		if want == game.WantValue || want == game.WantBest && s.file == nil && cheap() {
			of = game.Values
		}
		if err := s.open(ctx, of, want == game.WantValue); err != nil {
			return nil, err
		}
	}
	if err := values.search(ctx, quickSize); fatal(ctx, err) || values.claim != nil {
		return values, err
	}
	if simpler := s.simplify(n); simpler != nil {
		return simpler, nil
	}
	useValues := want == game.WantValue || s.kept == values || nat.AtMost(n, values.table.known()-1)
	if !useValues && want == game.WantBest {
		if useValues = cheap(); !useValues {
			if err := values.search(ctx, values.cheapSize()); fatal(ctx, err) {
				return nil, err
			}
			useValues = values.claim != nil
		}
	}
	if useValues {
		return values, values.reach(ctx, n)
	}
	if err := s.outcomes.search(ctx, quickSize); fatal(ctx, err) {
		return nil, err
	}
	return s.outcomes, s.outcomes.reach(ctx, n)
}

// fatal reports whether an error of a search must end the question too. Running
// out of memory need not.
func fatal(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || !errors.Is(err, game.ErrOutOfReach))
}

func (s *solver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	var v game.Verdict
	source, err := s.pick(ctx, p[0], want)
	if err == nil {
		v, err = source.Evaluate(ctx, p, want)
	}
	return v, s.save(err)
}

func (s *solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	want := game.WantValue
	if value.Sign() == 0 {
		want = game.WantOutcome
	}
	source, err := s.pick(ctx, p[0], want)
	if err == nil {
		err = source.Moves(ctx, p, value, yield)
	}
	return s.save(err)
}

// span returns the sequence to read a span from, made readable.
func (s *solver) span(ctx context.Context, of game.Of, span game.Span) (*sequence, error) {
	if err := s.open(ctx, of, true); err != nil {
		return nil, err
	}
	q := s.sequence(of)
	if s.kept == s.values {
		q = s.values
	}
	if err := q.search(ctx, quickSize); fatal(ctx, err) {
		return nil, err
	}
	return q, q.reach(ctx, big.NewInt(span.To))
}

func (s *solver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	q, err := s.span(ctx, of, span)
	if err == nil && q.form.Saltus > 0 {
		// Values that will outgrow a cell are refused before any is given.
		_, err = summarizeByScan(ctx, game.Span{From: max(span.From, span.To-q.form.Period), To: span.To}, q.read)
	}
	if err != nil {
		return s.save(err)
	}
	return s.save(game.Blocks(ctx, span, q.read, func(block []game.Cell) error {
		for i := 0; q.of != of && i < len(block); i++ {
			block[i] = min(block[i], 1)
		}
		return yield(block)
	}))
}

func (s *solver) Summarize(ctx context.Context, of game.Of, span game.Span) (game.Summary, error) {
	var sum game.Summary
	q, err := s.span(ctx, of, span)
	if err == nil {
		sum, err = q.summarize(ctx, span)
	}
	if of == game.Outcomes {
		sum = game.Summary{Losing: sum.Losing}
	}
	return sum, s.save(err)
}

func (s *solver) Find(ctx context.Context, of game.Of, to int64) (game.Pattern, error) {
	if err := s.open(ctx, of, true); err != nil {
		return nil, err
	}
	q, limit := s.sequence(of), int64(unlimited)
	if to > 0 {
		limit = min(to, limit) + 1
	}
	limited := q.search(ctx, limit)
	if err := s.save(nil); err != nil {
		return nil, err
	}
	switch {
	case q.claim != nil:
		return game.PatternOf(q, q.claim), nil
	case fatal(ctx, limited) && ctx.Err() == nil:
		return nil, limited
	}
	if !s.rules.set.MayRepeat() && !s.rules.except {
		limited = game.OutOfReach("no period can exist, because the amounts include a multiple of every number")
	}
	return nil, &game.NoPattern{CheckedTo: max(q.searched-1, 0), Limit: limited}
}
