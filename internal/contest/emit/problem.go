package emit

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// This file writes a whole problem as one Python program: the user's file, and below it what
// answers the questions of its main. That is a search of the user's own rules, which is right
// for any position, with shortcuts for the positions that a pattern or a table covers.

// WriteProblem returns a Python program that prints what a run of a rule file does. The sample
// shows the shape and the size of main's questions. To, which may be nil, sets the size of a table.
// The runner's timeout bounds each step: the run on the sample, and each search for a shortcut.
func WriteProblem(ctx context.Context, r *run.Runner, file *rule.Game, sample []byte, to *big.Int) (*Program, error) {
	p := &problem{Runner: r, file: file, to: to}
	if err := p.read(ctx, sample); err != nil {
		return nil, err
	}
	if err := p.plan(ctx); err != nil {
		return nil, err
	}
	return p.write(ctx)
}

// A problem is the making of the program for a rule file with a main.
type problem struct {
	*run.Runner
	file      *rule.Game
	to        *big.Int
	questions []*rule.Question

	shortcut *shortcut // nil if the program has no pattern and carries no table
	takes    *takes    // nil unless the program builds the table of a subtraction game
	tame     bool      // play is misère, and values decide a sum by Bouton's rule
	hurried  bool      // time ran out in the search for a pattern
}

// The names that a rule file has besides Python's own, and param.
func ruleNames() []string {
	return strings.Fields("parts copies state powers divisors gcd isqrt is_prime popcount fail")
}

func questionNames() []string { return strings.Fields("wins outcome value length winning_moves") }

func (p *problem) write(ctx context.Context) (*Program, error) {
	settings, err := p.file.Settings(ctx)
	if err != nil {
		return nil, err
	}
	k := newLinker(Python, false, false)
	k.native, k.shared = sections("problem"), nil
	maps.Copy(k.native, sections("shortcuts"))
	k.pieces = []string{k.native["core"].source}
	k.include(p.mentioned(questionNames()))
	if p.shortcut != nil {
		k.include(identifiers(p.shortcut.reader, Python))
		k.pieces = append(k.pieces, p.shortcut.function, p.shortcut.reader)
	}
	k.add(p.constants())
	k.pieces = append(k.pieces, "def settings():\n    return "+settings)
	k.add(p.ending())

	claim := p.claim()
	program := &Program{Language: Python, Game: p.file.Info().Name, Basis: claim.Basis.String(), Statement: claim.Statement}
	if p.shortcut != nil {
		program.Limit = ask.Decimal(p.shortcut.limit)
	}
	program.Source = p.comment(claim) + "PROBLEM = " + quotedFile(p.file.Source().Text) + "\n\n" + k.frame(strings.Join(k.pieces, "\n\n"))
	if len(program.Source) >= MaxSize {
		return nil, fmt.Errorf("the program would have %s, and %w", game.Bytes(float64(len(program.Source))), errTooLong)
	}
	return program, nil
}

// mentioned returns those of some names that the file may use.
func (p *problem) mentioned(names []string) []string {
	code := regexp.MustCompile(`(?m)^([^'"#\r\n]*)#[^\r\n]*`).ReplaceAllString(p.file.Source().Text, "$1")
	words := regexp.MustCompile(`\w+`).FindAllString(code, -1)
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(words, name) })
}

// quotedFile returns a string literal that starts a new line, and then shows a file as it is if it can.
func quotedFile(text string) string {
	text = "\n" + strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") + "\n"
	for _, quotes := range []string{`'''`, `"""`} {
		if !strings.Contains(text, quotes) {
			return "r" + quotes + text + quotes
		}
	}
	return `'''` + strings.NewReplacer(`\`, `\\`, `'''`, `\'\'\'`).Replace(text) + `'''`
}

// constants returns the lines that tell the search what is known of the game.
func (p *problem) constants() string {
	lists, s, misere := map[string][]string{}, p.shortcut, p.Engine.Play(p.file) == game.Misere
	if s != nil {
		_, isQuotient := s.claim.Form.(*form.MisereQuotient)
		prefix, pattern := map[bool]string{true: "OPENING_"}[s.opens], []string{"by_pattern"}
		switch {
		case isQuotient:
			lists["SUMS"] = []string{"by_quotient"}
		case !s.isClosed:
		case s.claim.Of == game.Outcomes:
			lists[prefix+"OUTCOMES"] = pattern
		case p.tame:
			lists[prefix+"VALUES"] = pattern
		default:
			lists[prefix+"VALUES"], lists[prefix+"OUTCOMES"] = pattern, pattern
		}
	}
	if s != nil && s.isLaw {
		lists["LAWS"] = []string{"by_law"}
	}
	var lines []string
	if p.takes != nil {
		lists["VALUES"], lists["OUTCOMES"] = append(lists["VALUES"], "take_value"), append(lists["OUTCOMES"], "take_outcome")
		lines = append(lines, "TAKES_MUST_RISE = "+truth(p.takes.mustRise))
	}
	for _, name := range strings.Fields("OPENING_VALUES OPENING_OUTCOMES VALUES OUTCOMES LAWS SUMS") {
		lines = append(lines, name+" = ["+strings.Join(lists[name], ", ")+"]")
	}
	byValues := p.isNim() || s != nil && (s.isLaw || p.tame) || p.splits() && !misere
	return strings.Join(append(lines,
		"BY_VALUES = "+truth(byValues)+"  # even one part is better searched for its value",
		"MISERE = "+truth(p.Engine.Options().Misere)+"  # whatever the file says",
		"TAME = "+truth(p.tame)+"  # under misere play, values decide a sum as they do in Nim",
		"NIM = "+truth(p.isNim())+"  # the options of a heap are all the smaller ones"), "\n")
}

func (p *problem) splits() bool {
	return slices.ContainsFunc(p.questions, func(q *rule.Question) bool { return q.Game.Info().Splits })
}

func (p *problem) isNim() bool { return p.file.Takes() != nil && p.file.Takes().Any }

// ending returns the lines that run the file.
func (p *problem) ending() string {
	dict := func(names []string) string {
		for i, name := range names {
			names[i] = name + "=" + name
		}
		return "dict(" + strings.Join(names, ", ") + ")"
	}
	hasMain, callsMain := p.file.Main()
	tree := "ast.parse(PROBLEM[1:])"
	if len(p.mentioned([]string{"elems"})) > 0 {
		tree = "Elems().visit(" + tree + ")"
	}
	return strings.Join([]string{
		"NAMES = " + dict(p.mentioned(ruleNames())),
		"SCRIPT_LINES = " + strings.ReplaceAll(fmt.Sprint(p.file.ScriptLines()), " ", ", "),
		"TREE = " + tree,
		"TOP_LEVEL, SCRIPT = compiled(TREE, False), compiled(TREE, True)",
		fmt.Sprintf("run(%s, has_main=%s, calls_main=%s)", dict(p.mentioned(questionNames())), truth(hasMain), truth(callsMain)),
	}, "\n")
}

// claim says on what the program rests.
func (p *problem) claim() game.Claim {
	switch {
	case p.shortcut != nil:
		return p.shortcut.claim
	case p.takes != nil:
		return game.Claim{Basis: game.Computed, Statement: "A subtraction game, whose table the program builds as far as a heap needs, or until it repeats.",
			Reason: "The text of moves shows that a heap has no part in choosing the takes."}
	}
	return game.Claim{Basis: game.Computed, Statement: "None. The program searches the rules, and remembers what it has solved.", Reason: "Every answer follows from the definition."}
}

func (p *problem) comment(claim game.Claim) string {
	name := p.file.Info().Name
	if p.Engine.Play(p.file) == game.Misere {
		name += ", under misere play: whoever moves last loses"
	}
	limits := "Time and memory grow with the number of positions that play can reach."
	if p.hurried {
		limits += " The search for a pattern ran out of time, so a longer timeout may give a faster program."
	}
	if p.shortcut != nil {
		limits = p.shortcut.covers + " Any other position is searched, which is exact but may take too long."
	} else if p.takes != nil {
		limits = "Until the table repeats, the time is the largest heap times the number of takes."
	}
	if p.shortcut != nil && len(p.mentioned([]string{"length"})) > 0 {
		limits += " The length of best play is always searched."
	}
	if p.shortcut != nil && len(p.mentioned([]string{"winning_moves"})) > 0 && !p.isNim() {
		limits += " To find winning moves, it tries every option."
	}
	return "#" + signature + "#\n" +
		Python.comment("Game:", name+". The file is PROBLEM, and the rest answers the questions of its main.") +
		Python.comment("Pattern:", claim.Statement) +
		Python.comment("Basis:", claim.Basis.String()+". "+claim.Reason) +
		Python.comment("Limits:", limits) + "\n"
}
