package ask

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// An Explanation is the result of explain: the answer, and why.
type Explanation struct {
	*Answer
	Take       *string  `json:"take,omitempty"` // what the winning move takes, in a game of takes
	Options    []Option `json:"options"`
	OptionsCut bool     `json:"options_truncated"`
	Lines      []string `json:"explanation"`
}

// An Option is a move from the position, and what comes of it.
type Option struct {
	Move
	Wins  *bool   `json:"wins"`  // for the player who makes it; null for a draw
	Value *string `json:"value"` // of what replaces the part
	Reply *Move   `json:"reply"` // in a lost position; its part counts after the move
}

// Explain answers a position and gives the reasoning.
func Explain(ctx context.Context, e *engine.Engine, position []game.Component) (*Explanation, error) {
	var x *engine.Explanation
	endless, err := watchingCircles(ctx, e, position, func(e *engine.Engine) (_ *engine.Answer, err error) {
		if x, err = e.Explain(ctx, position); err != nil {
			return nil, err
		}
		return x.Answer, nil
	})
	if err != nil {
		return nil, err
	}
	r := &Explanation{Answer: NewAnswer(x.Answer, e.Env().Advice), Options: []Option{}, OptionsCut: len(x.Details) < len(position)}
	r.Endless = endless
	if len(x.Moves) > 0 {
		r.Take = Decimal(Taken(position[x.Moves[0].Part], x.Moves[0].To))
	}
	t := teller{Explanation: x}
	for _, d := range x.Details {
		r.OptionsCut = r.OptionsCut || d.Cut
		for _, line := range d.Options {
			r.Options = append(r.Options, newOption(position, d.Part, r.Parts[d.Part].Position, line))
		}
		t.part(d)
	}
	t.conclude()
	r.Lines = t.lines
	return r, nil
}

func newOption(position []game.Component, part int, from string, line engine.Line) Option {
	o := Option{Move: newMove(position, engine.Move{Part: part, To: line.To}, from), Value: Decimal(line.Value)}
	if line.After.Outcome != game.Draw {
		o.Wins = new(line.After.Outcome == game.Lose)
	}
	if len(line.After.Moves) > 0 {
		o.Reply = new(NewMove(line.After.Position, line.After.Moves[0]))
	}
	return o
}

// Text implements Result.
func (r *Explanation) Text() string { return strings.Join(r.Lines, "\n") + "\n\n" + r.Answer.Text() }

// A teller writes an explanation line by line.
type teller struct {
	*engine.Explanation
	lines []string
	told  []string // rules and claims, which are said once
}

func (t *teller) say(format string, args ...any) {
	t.lines = append(t.lines, fmt.Sprintf(format, args...))
}

func (t *teller) sayOnce(sentence string) {
	if sentence != "" && !slices.Contains(t.told, sentence) {
		t.told = append(t.told, sentence)
		t.say("  %s", sentence)
	}
}

func (t *teller) part(d engine.Detail) {
	c := t.Position[d.Part]
	info := c.Game.Info()
	title := GameText(c.Game) + " at " + notation.Brief(c)
	if len(t.Position) > 1 {
		title = fmt.Sprintf("Part %d: %s", d.Part+1, title)
	}
	t.say("%s", title)
	t.sayOnce(info.Rules)
	for _, line := range Drawing(c) {
		t.say("    %s", line)
	}
	const fewOptions = 8 // more would bury the theorem
	steps := []func(engine.Detail){t.options, t.mex, t.claim}
	if d.Cut || len(d.Options) > fewOptions {
		steps = []func(engine.Detail){t.claim, t.options, t.mex}
	}
	for _, step := range steps {
		step(d)
	}
	t.say("")
}

func (t *teller) claim(d engine.Detail) {
	if verdict := t.Parts[d.Part]; verdict != nil && verdict.Claim != nil {
		t.sayOnce(verdict.Claim.Statement)
		t.sayOnce(verdict.Claim.Reason)
		for _, sentence := range d.Applied {
			t.say("  %s", sentence)
		}
	}
}

func (t *teller) options(d engine.Detail) {
	if len(d.Options) == 0 && d.Cut {
		t.say("  Its moves are too many to list.")
		return
	} else if len(d.Options) == 0 {
		t.say("  It has no moves.")
		return
	}
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, line := range d.Options {
		fmt.Fprintf(columns, "    %s\t", MoveText(t.Position[d.Part:d.Part+1], engine.Move{To: line.To}, game.Brief))
		if line.Value != nil {
			fmt.Fprintf(columns, "value %s\t", game.Brief(line.Value))
		}
		fmt.Fprint(columns, [...]string{game.Lose: "wins", game.Win: "loses", game.Draw: "draws"}[line.After.Outcome])
		if after := line.After; len(after.Moves) > 0 {
			fmt.Fprint(columns, " to the reply ", MoveText(after.Position, after.Moves[0], game.Brief))
		}
		fmt.Fprintln(columns)
	}
	columns.Flush()
	t.say("  The moves:")
	t.lines = append(t.lines, strings.Split(strings.TrimSuffix(table.String(), "\n"), "\n")...)
	if d.Cut {
		t.say("    … the list is cut here; there are more moves.")
	}
}

func (t *teller) mex(d engine.Detail) {
	value := partValue(t.Answer, d.Part)
	if value == nil {
		return
	}
	var values []*big.Int
	for _, line := range d.Options {
		values = append(values, line.Value)
	}
	if d.Cut || slices.Contains(values, nil) {
		t.say("  Its value is %s: the mex of all its moves, the least value that none of them has.", game.Brief(value))
		return
	}
	slices.SortFunc(values, (*big.Int).Cmp)
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = game.Brief(v)
	}
	t.say("  Its value is mex{%s} = %s, the least value that no move has.", strings.Join(slices.Compact(texts), ", "), game.Brief(value))
}

func (t *teller) conclude() {
	if hidden := len(t.Position) - len(t.Details); hidden > 0 {
		t.say("The list is cut here; there are %d more parts.", hidden)
	}
	if t.Play == game.Misere {
		t.say("Under misère play whoever moves last loses, so a position with no move is a win.")
	}
	t.lines = append(t.lines, t.Reasons...)
	xor := xorText(t.Answer, "")
	if xor != "" && t.Value != nil {
		t.say("A sum has the XOR of its parts' values (Sprague–Grundy): %s = %s.", xor, game.Brief(t.Value))
	}
	switch {
	case t.Outcome == game.Draw:
		t.say("No move wins, but some move does not lose: with best play the game goes on for ever.")
	case t.Outcome == game.Lose:
		t.say("No move leaves the opponent a lost position, so the player to move loses.")
	case len(t.Moves) > 0 && xor != "" && t.Value != nil:
		m := t.Moves[0]
		value := t.Parts[m.Part].Value
		t.say("That is not 0, so the player to move wins: change part %d from value %s to value %s, which makes the XOR 0.",
			m.Part+1, game.Brief(value), game.Brief(new(big.Int).Xor(value, t.Value)))
	case len(t.Moves) > 0:
		t.say("The move %s leaves the opponent a lost position, so the player to move wins.", MoveText(t.Position, t.Moves[0], game.Brief))
	default:
		t.say("The player to move wins.")
	}
}
