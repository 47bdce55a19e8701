package plot

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/flopp/go-findfont"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A typeface draws text in the built-in font, and in one of the machine's where that
// lacks a letter: a rule file may have a Korean or a Chinese name.
type typeface struct {
	own, borrowed *sfnt.Font
}

// A run is a stretch of text in one font.
type run struct {
	text  string
	face  font.Face
	width vg.Length
}

func newTypeface() (typeface, error) {
	own, err := sfnt.Parse(liberationsansregular.TTF)
	return typeface{own: own}, err
}

func has(f *sfnt.Font, letter rune) bool {
	if f == nil {
		return false
	}
	glyph, err := f.GlyphIndex(nil, letter)
	return err == nil && glyph != 0
}

// borrow finds the font that has most of the letters which the built-in one lacks, and
// returns the text with escapes for those that no font has. An SVG needs none of this,
// since its reader has the fonts.
func (t *typeface) borrow(text string) string {
	lacking := slices.DeleteFunc([]rune(text), func(r rune) bool { return has(t.own, r) })
	if len(lacking) == 0 {
		return text
	}
	most := 0
	for _, path := range findfont.List() {
		data, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		// A file that is not a font is no fault of the plot's.
		if collection, err := sfnt.ParseCollection(data); err == nil {
			f, _ := collection.Font(0)
			if found := slices.DeleteFunc(slices.Clone(lacking), func(r rune) bool { return !has(f, r) }); len(found) > most {
				t.borrowed, most = f, len(found)
			}
		}
		if most == len(lacking) {
			break
		}
	}
	var drawable strings.Builder
	for _, r := range text {
		if has(t.own, r) || has(t.borrowed, r) {
			drawable.WriteRune(r)
		} else {
			drawable.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return drawable.String()
}

// runs cuts a text where the font changes, and returns its width.
func (t typeface) runs(text string, size vg.Length) (runs []run, width vg.Length) {
	for _, r := range text {
		face := font.Face{Font: font.Font{Variant: "Sans", Size: size}, Face: t.own}
		if !has(t.own, r) && t.borrowed != nil {
			face.Face = t.borrowed
		}
		if len(runs) == 0 || runs[len(runs)-1].face.Face != face.Face {
			runs = append(runs, run{face: face})
		}
		// Letters are measured singly, which leaves out kerning and errs on the wide side.
		advance := size // of an East Asian letter, whatever font the reader has
		if has(face.Face, r) {
			advance = face.Width(string(r))
		}
		last := &runs[len(runs)-1]
		last.text, last.width, width = last.text+string(r), last.width+advance, width+advance
	}
	return runs, width
}

func (t typeface) width(text string, size vg.Length) vg.Length {
	_, width := t.runs(text, size)
	return width
}
