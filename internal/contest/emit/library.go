package emit

import (
	"embed"
	"maps"
	"slices"
	"strings"
)

// The files under source are sections, each after a line "-- NAME KIND NEEDS… --".
//
// A section of forms.txt is included by the code of its form. Any other is included
// when a program mentions its name, from the language's own file if that has it and
// else from those that all share. KIND is what a function in C++ or Java returns. A line that
// ends in one of the remarks in switches is kept only where that switch is on. A
// section NAME.function replaces NAME where the code is pasted into another's program.
//
//go:embed source
var sources embed.FS

// A switchName says when a line of a section applies.
type switchName string

const (
	onOpenings switchName = "openings" // a case is a line, where a comma could join the numbers of a later state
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
				s.gives, s.needs = kind(s.needs[0]), s.needs[1:]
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
		for _, name := range []switchName{onOpenings, onBytes} {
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

// newLinker is told whether Big is a machine word, and whether the code is to be pasted.
func newLinker(l Language, words, pasted bool, on ...switchName) *linker {
	k := &linker{
		language: l, native: sections(string(l), on...), shared: sections("library"),
		translator: translator{java: l == Java, words: words, kinds: map[string]kind{}},
		included:   map[string]bool{"start": true, "end": true, "Big": true},
	}
	maps.Copy(k.shared, sections("lists"))
	maps.Copy(k.shared, sections("shapes"))
	for name, s := range maps.Clone(k.native) {
		if plain, ok := strings.CutSuffix(name, ".function"); ok && pasted {
			k.native[plain] = s
		}
	}
	return k
}

// body returns source, in the subset of Python, after the named sections and all that it needs.
func (k *linker) body(source string, first ...string) string {
	k.include(first)
	k.add(source)
	return strings.Join(k.pieces, "\n\n")
}

// program returns the whole program that has source as its own part.
func (k *linker) program(source string) string {
	body := k.body(source, "fail", "token") // the reader goes first, out of the way
	if k.language == Java {
		body = indented(body)
	}
	return k.frame(body)
}

// frame adds the start and the end of the file.
func (k *linker) frame(body string) string {
	start := k.native["start"].source
	if !strings.Contains(body, "BigInteger") {
		start = strings.Replace(start, "import java.math.BigInteger;\n", "", 1)
	}
	return strings.Trim(start+"\n\n"+body+"\n\n"+k.native["end"].source, "\n") + "\n"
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
