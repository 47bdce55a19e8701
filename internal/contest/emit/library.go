package emit

import (
	"embed"
	"slices"
	"strings"
)

// The files under source are sections, each after a line "-- NAME KIND NEEDS… --".
//
// A section of forms.txt is included by the code of its form. Any other is included
// when a program mentions its name, from the language's own file if that has it and
// else from library.txt. KIND is what a function in C++ or Java returns. A line that
// ends in one of the remarks in switches is kept only where that switch is on.
//
//go:embed source
var sources embed.FS

// A switchName says when a line of a section applies.
type switchName string

const (
	onLines    switchName = "lines"    // a case is a line, where 1,000 could be one number or two
	onOpenings switchName = "openings" // and a comma could also join the numbers of a later state
	onBytes    switchName = "bytes"    // a word that is printed is not ASCII
)

type section struct {
	source string
	gives  kind
	needs  []string
}

func sections(file string, on ...switchName) map[string]section {
	data, _ := sources.ReadFile("source/" + file + ".txt") // the files are part of the binary
	all := map[string]section{}
	for _, piece := range strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n-- ")[1:] {
		name, source, _ := strings.Cut(piece, " --\n")
		s := section{source: strings.TrimRight(switched(source, on), "\n")}
		if file != "forms" {
			fields := strings.Fields(name)
			if name, s.needs = fields[0], fields[1:]; len(s.needs) > 0 && !strings.HasPrefix(name, "Big") {
				s.gives, s.needs = kind(s.needs[0]), nil
			}
		}
		all[name] = s
	}
	return all
}

func switched(source string, on []switchName) string {
	var kept strings.Builder
next:
	for line := range strings.Lines(source) {
		for _, name := range []switchName{onLines, onOpenings, onBytes} {
			for _, mark := range []string{"  # ", "  // "} {
				if code, marked := strings.CutSuffix(line, mark+string(name)+"\n"); marked && slices.Contains(on, name) {
					line = code + "\n"
				} else if marked {
					continue next
				}
			}
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// A linker puts a program together, with each section before its first use.
type linker struct {
	language       Language
	native, shared map[string]section
	translator     translator
	included       map[string]bool
	pieces         []string
}

// link returns the program whose own part, in the subset of Python, is source.
func link(l Language, source string, words bool, on ...switchName) (string, error) {
	k := &linker{
		language: l, native: sections(string(l), on...), shared: sections("library"),
		translator: translator{java: l == Java, words: words, kinds: map[string]kind{}},
		included:   map[string]bool{"start": true, "end": true, "Big": true},
	}
	k.include([]string{"fail", "token"}) // the reader goes first, out of the way
	k.add(source)
	body := strings.Join(k.pieces, "\n\n")
	start := k.native["start"].source
	if l == Java {
		body = strings.ReplaceAll("    "+strings.ReplaceAll(body, "\n", "\n    "), "\n    \n", "\n\n")
		if !strings.Contains(body, "BigInteger") {
			start = strings.Replace(start, "import java.math.BigInteger;\n", "", 1)
		}
	}
	return start + "\n\n" + body + "\n\n" + k.native["end"].source + "\n", k.translator.err
}

// add appends source in the subset of Python, after what it needs.
func (k *linker) add(source string) {
	k.include(identifiers(source, Python))
	if k.language == Python {
		k.pieces = append(k.pieces, untyped(source))
		return
	}
	source = k.translator.translate(source)
	if needs := k.translator.needs; len(needs) > 0 {
		k.includeBig()
		k.include(needs)
	}
	k.pieces = append(k.pieces, source)
}

// includeBig includes the type Big, which a mere annotation does not call for.
func (k *linker) includeBig() {
	if s, ok := k.native["Big"]; ok {
		delete(k.native, "Big")
		k.pieces = append(k.pieces, s.source)
	}
}

func (k *linker) include(names []string) {
	for _, name := range names {
		if k.included[name] {
			continue
		}
		if s, ok := k.native[name]; ok {
			k.included[name], k.translator.kinds[name] = true, s.gives
			if k.include(append(identifiers(s.source, k.language), s.needs...)); s.gives == bigint {
				k.includeBig()
			}
			if s.source != "" {
				k.pieces = append(k.pieces, s.source)
			}
		} else if s, ok := k.shared[name]; ok {
			k.included[name] = true
			k.add(s.source)
		}
	}
}
