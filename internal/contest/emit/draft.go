package emit

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A draft is a program in the subset of Python. A form fills it with a function
// called value, which is 0 exactly on the parts that lose.
type draft struct {
	*job
	claim  game.Claim // what the first comment says; Of is what value returns
	blocks []string
	texts  *[]string // the string literals, which the source only numbers
	inner  int       // how many forms are nested in this one; -1 in a nested one

	arity    int         // the numbers that value takes, or AnyArity for one list
	takes    kind        // word, bigint or text
	gives    kind        // word or bigint
	draws    bool        // value returns drawn() for a draw
	prepare  []string    // lines that follow the reading of the game's numbers
	leading  []string    // arguments of value before the part, from the input
	given    []string    // more arguments of value, from the input
	ranged   bool        // those are the ends of the one range from which the game takes
	shape    *form.Shape // of a position, if the form has one
	cuts     bool        // the form is a law, some of whose pieces value leaves to a search
	onlyCuts bool        // it leaves all
	mover    []string    // the body of moves_to
	builds   bool        // a table is to be built, however well it packs

	// peak bounds every result and intermediate when no number is above n. It is
	// nil if they all fit a word.
	peak   bound
	limit  *big.Int // a bound on the numbers that holds in every language; may be nil
	limits []string // other limits, as sentences
}

var errTooLong = game.OutOfReach("judges allow 64 KiB")

func (j *job) newDraft(claim game.Claim) *draft {
	return &draft{job: j, claim: claim, texts: new([]string), arity: j.info.Width(), takes: word, gives: word}
}

// add appends a top-level block. Single lines stay together.
func (d *draft) add(lines ...string) {
	block := strings.Join(lines, "\n")
	if last := len(d.blocks) - 1; last >= 0 && !strings.Contains(d.blocks[last]+block, "def ") {
		d.blocks[last] += "\n" + block
	} else {
		d.blocks = append(d.blocks, block)
	}
}

func (d *draft) use(forms ...string) {
	for _, name := range forms {
		d.blocks = append(d.blocks, d.forms[name].source)
	}
}

func (d *draft) constant(name string, value any) { d.add(fmt.Sprint(name, " = ", value)) }

// function adds value, for parts of the draft's arity.
func (d *draft) function(body ...string) {
	parameters := []string{"heaps: List"}
	if d.arity != game.AnyArity {
		parameters = nil
		for i := range d.arity {
			parameters = append(parameters, d.parameter(i)+": "+string(d.takes))
		}
	}
	d.add(fmt.Sprintf("def value(%s) -> %s:\n%s", strings.Join(parameters, ", "), d.gives, indented(body...)))
}

// parameters names the numbers of a part of fixed arity.
func (d *draft) parameters() (names []string) {
	for i := range d.arity {
		names = append(names, d.parameter(i))
	}
	return names
}

// parameter names a number of a part, as the statements of patterns do.
func (d *draft) parameter(i int) string {
	switch {
	case d.arity == game.AnyArity:
		return fmt.Sprintf("nth(heaps, %d)", i)
	case d.arity == 1:
		return "n"
	case d.arity > 8:
		return fmt.Sprint("x", i+1)
	}
	return string(rune('a' + i))
}

func indented(lines ...string) string {
	return strings.ReplaceAll("    "+strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n    "), "\n    \n", "\n\n")
}

// text returns the stand-in for a string literal. Users' text is thus never parsed.
func (d *draft) text(s string) string {
	*d.texts = append(*d.texts, s)
	return fmt.Sprintf(`"@%d"`, len(*d.texts)-1)
}

// nest adds a form of one heap under names of its own, and returns the name of its
// function and the bound on its results.
func (d *draft) nest(define func(*draft) error) (string, bound, error) {
	d.inner++
	inner := d.newDraft(d.claim)
	inner.texts, inner.arity, inner.inner, inner.builds = d.texts, 1, -1, d.builds
	if err := define(inner); err != nil {
		return "", nil, err
	}
	source := strings.Join(inner.blocks, "\n\n")
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^(?:def )?(\w+)`).FindAllStringSubmatch(source, -1) {
		names = append(names, match[1])
	}
	suffix := strconv.Itoa(d.inner)
	d.blocks = append(d.blocks, regexp.MustCompile(`# .*|\b(`+strings.Join(names, "|")+`)\b`).ReplaceAllStringFunc(source, func(name string) string {
		if name[0] == '#' {
			return name
		}
		return name + suffix
	}))
	if d.limits = append(d.limits, inner.limits...); inner.limit != nil {
		d.limitTo(inner.limit)
	}
	if inner.peak == nil {
		inner.peak = func(n float64) float64 { return max(n, math.MaxInt32) }
	}
	return "value" + suffix, inner.peak, nil
}

func (d *draft) limitTo(limit *big.Int) {
	if d.limit == nil || limit.Cmp(d.limit) < 0 {
		d.limit = limit
	}
}

// wordDigits is the exponent of the largest number that a program reads as a word.
const wordDigits = 18

// room is what a word surely holds.
const room = 9e18

// widest returns the largest power of ten at which a peak fits a word, or 1.
func widest(peak bound) *big.Int {
	k := wordDigits
	for k > 0 && peak != nil && !(peak(math.Pow10(k)) < room) {
		k--
	}
	return nat.Pow10(k)
}

func (d *draft) fitsWords(n *big.Int) bool {
	return n.Cmp(nat.Pow10(wordDigits)) <= 0 && (d.peak == nil || d.peak(float64(n.Int64())) < room)
}

// settle chooses between words and numbers of any size, and sets the limit.
func (d *draft) settle() error {
	if d.takes == bigint && d.To != nil && d.fitsWords(d.To) {
		d.takes, d.gives = word, word
		d.limitTo(d.To)
	} else if d.takes == bigint && d.keepsHeaps() {
		d.takes, d.gives = word, word
	}
	if d.reads() == word && d.Language != Python && (d.limit == nil || !d.fitsWords(d.limit)) {
		if d.limitTo(widest(d.peak)); !d.fitsWords(d.limit) {
			return game.OutOfReach("the pattern has numbers of more than 64 bits, which in this layout only Python can hold")
		}
	}
	if d.To != nil && d.limit != nil && d.limit.Cmp(d.To) < 0 {
		return game.Limited(game.SmallerRange, "the program would stop at numbers above %s", spelt(d.limit))
	}
	return nil
}

// spelt writes a limit for a person.
func spelt(n *big.Int) string {
	text := n.String()
	if len(text) > 6 && strings.TrimRight(text, "0") == "1" {
		return fmt.Sprint("10^", len(text)-1)
	}
	return game.Brief(n)
}

// finish writes the program.
func (d *draft) finish(ctx context.Context) (*Program, error) {
	if d.problem != nil {
		return nil, d.finishShortcut(ctx)
	}
	if d.shape != nil {
		if err := d.fit(d.shape); err != nil {
			return nil, err
		}
	}
	if d.printsMoves() {
		if err := d.addMoves(ctx); err != nil {
			return nil, err
		}
	}
	if err := d.settle(); err != nil {
		return nil, err
	}
	add := d.addSolve
	if d.Function {
		add = d.addAnswer
	}
	if err := add(); err != nil {
		return nil, err
	}
	var on []switchName
	if d.Layout.ByLines() && d.info.Opening != 0 && d.info.Opening != d.info.Arity {
		on = append(on, onOpenings)
	}
	if strings.ContainsFunc(strings.Join(d.Layout.Words, ""), func(r rune) bool { return r > unicode.MaxASCII }) {
		on = append(on, onBytes)
	}
	k := newLinker(d.Language, d.takes != bigint, d.Function, on...)
	source := k.program
	if d.Function {
		source = func(own string) string { return k.frame(d.enclose(k.body(own, "listed"))) }
	}
	text := source(strings.Join(d.blocks, "\n\n"))
	if k.translator.err != nil {
		return nil, k.translator.err
	}
	p := &Program{Language: d.Language, Game: d.info.Name, Basis: d.claim.Basis.String(), Statement: d.claim.Statement, Limit: ask.Decimal(d.limit)}
	if p.Source = d.comment() + d.filled(text); len(p.Source) >= MaxSize {
		return nil, fmt.Errorf("the program would have %s even with its tables packed, and %w", game.Bytes(float64(len(p.Source))), errTooLong)
	}
	return p, nil
}

// filled wraps the long tables of source, and puts its string literals in.
func (d *draft) filled(source string) string {
	var lines strings.Builder
	literal := regexp.MustCompile(`"@\d+"`)
	for line := range strings.Lines(source) {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		if open := strings.LastIndexAny(line, "[{") + 1; len(line) > columns && strings.Trim(line[open:], "-0123456789, ]};\n") == "" && open > 0 && strings.Contains(line[open:], ",") {
			lines.WriteString(line[:open] + "\n")
			for line = indent + "    " + line[open:]; len(line) > columns; {
				end := strings.LastIndex(line[:columns], " ")
				lines.WriteString(line[:end] + "\n")
				line = indent + "   " + line[end:]
			}
		}
		lines.WriteString(strings.ReplaceAll(literal.ReplaceAllStringFunc(line, func(number string) string {
			i, _ := strconv.Atoi(strings.Trim(number, `"@`))
			return strings.ReplaceAll(d.Language.literal((*d.texts)[i]), "\n", "\n"+indent)
		}), " \n", "\n"))
	}
	return lines.String()
}

// comment returns the first comment. Its first two lines have no user's text,
// because Python looks there for the name of an encoding.
func (d *draft) comment() string {
	l := d.Language
	name, pattern := d.info.Name+".", d.claim.Statement
	if d.misere || d.tame {
		name = d.info.Name + ", under misere play: whoever moves last loses."
	}
	if d.tame {
		pattern = "As in misere Nim, a position loses when the XOR of its normal values is 0, or 1 if none is above 1. Under normal play: " + pattern
	}
	limits := "Heaps may have any length."
	if d.limit != nil {
		limits = "Each number of a position is at most " + spelt(d.limit) + "."
	}
	if d.limit != nil || len(d.limits) > 0 {
		limits += " " + strings.Join(d.limits, " ") + " Past a limit the program stops with an error."
	}
	input := l.comment("Input:", d.describeInput())
	if d.Function {
		input = l.comment("Use:", d.describeUse())
	}
	mark, _, _ := strings.Cut(l.comment("", ""), " ")
	return mark + signature + mark + "\n" +
		l.comment("Game:", name+" "+d.info.Rules) +
		l.comment("Pattern:", pattern) +
		l.comment("Basis:", d.claim.Basis.String()+". "+d.claim.Reason) +
		input +
		l.comment("Limits:", limits) + "\n"
}
