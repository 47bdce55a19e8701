package stress

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/game"
)

// A Result is the object that stress prints. The counts go as far as the first failure.
type Result struct {
	Passed  *bool    `json:"passed"` // nil if no command was run
	Seed    string   `json:"seed"`
	Inputs  int      `json:"inputs,string"`
	Cases   int      `json:"cases,string"`
	Losing  int      `json:"losing,string"`
	Basis   string   `json:"basis"` // the weakest among the engine's answers
	Written *string  `json:"written"`
	Failure *Failure `json:"failure"`

	saved int // inputs
}

// A Failure is the smallest input that was found to break the program.
type Failure struct {
	Kind     Fault  `json:"kind"`
	Detail   string `json:"detail"`
	Input    string `json:"input"`
	Expected string `json:"expected"`
	Got      string `json:"got"`    // cut if it is long
	Stderr   string `json:"stderr"` // likewise
	Explain  string `json:"explain"`
}

func (r *Result) count(in input) {
	r.Inputs, r.Cases = r.Inputs+1, r.Cases+len(in)
	for _, e := range in {
		if e.outcome == game.Lose {
			r.Losing++
		}
	}
}

func (o *oracle) failure(ctx context.Context, t *trial) (*Failure, error) {
	const spare = 80
	f := &Failure{Kind: t.fault, Detail: t.detail + ".", Stderr: t.errors}
	f.Input, f.Expected = o.texts(t.input)
	if f.Got = t.output; len(f.Got) > len(f.Expected)+spare {
		f.Got = f.Got[:len(f.Expected)+spare] + "…"
	}
	if t.fault == Wrong && len(t.input) > 1 && t.at == 1 && len(strings.Fields(t.output)) == len(strings.Fields(t.input[0].answer)) {
		f.Detail = "It answers only the first case. If it is meant to read one, add --cases 1."
	}
	var err error
	f.Explain, err = o.explainCommand(ctx, t.input[min(t.at, len(t.input)-1)].row)
	return f, err
}

// explainCommand returns the command that explains a case, as a shell takes it.
func (o *oracle) explainCommand(ctx context.Context, r row) (string, error) {
	record := o.record(r, o.step())
	_, heaps, err := o.binding.Case(ctx, record)
	if err != nil {
		return "", err
	}
	text, set := o.binding.Spell(record)
	words := []string{"grundy", "explain", text}
	for part := range slices.Chunk(heaps, max(1, o.width)) {
		words = append(words, row(part).String())
	}
	params := map[string]string{}
	maps.Copy(params, o.Parser.Params)
	maps.Copy(params, set)
	for _, param := range slices.Sorted(maps.Keys(params)) {
		words = append(words, "--set", param+"="+params[param])
	}
	if o.Engine.Options().Misere {
		words = append(words, "--misere")
	}
	if o.Engine.Options().Conjecture {
		words = append(words, "--conjecture")
	}
	for i, word := range words {
		if strings.ContainsFunc(word, func(c rune) bool {
			return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_.,:/=", c)
		}) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " "), nil
}

// Text implements ask.Result.
func (r *Result) Text() string {
	var text strings.Builder
	if r.Written != nil {
		fmt.Fprintf(&text, "Wrote %d inputs with their answers to %s.\n", r.saved, *r.Written)
	}
	if f := r.Failure; f != nil {
		headline := map[Fault]string{Wrong: "Wrong answer", Crash: "The program crashed", Hang: "The program hangs", Flood: "The program floods its output"}
		fmt.Fprintf(&text, "%s. %s\n", headline[f.Kind], f.Detail)
		text.WriteString(block("input", f.Input) + block("expected", f.Expected) + block("got", f.Got))
		if f.Stderr != "" {
			text.WriteString(block("its standard error", f.Stderr))
		}
		fmt.Fprintf(&text, "why:  %s\nseed: %s\n", f.Explain, r.Seed)
		return text.String()
	}
	if r.Passed != nil {
		text.WriteString("Passed ")
	}
	fmt.Fprintf(&text, "%d cases in %d inputs; %d of them lose. Basis: %s. Seed: %s.\n", r.Cases, r.Inputs, r.Losing, r.Basis, r.Seed)
	return text.String()
}

// block indents text under a label. Control characters are shown, so that a
// program's output cannot steer the terminal.
func block(label, text string) string {
	if text == "" {
		return label + ": nothing\n"
	}
	var shown strings.Builder
	for _, c := range strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		switch {
		case c == '\n':
			shown.WriteString("\n  ")
		case unicode.IsControl(c) && c != '\t':
			fmt.Fprintf(&shown, `\x%02x`, c)
		default:
			shown.WriteRune(c)
		}
	}
	return label + ":\n  " + shown.String() + "\n"
}
