package emit

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
)

// A Language is one in which programs are written.
type Language string

// The languages.
const (
	CPP    Language = "cpp"
	Python Language = "python"
	Java   Language = "java"
)

// ParseLanguage reads the name of a language, or a usual other name for it.
func ParseLanguage(name string) (Language, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "cpp", "c++":
		return CPP, nil
	case "python", "python3", "py":
		return Python, nil
	case "java":
		return Java, nil
	}
	return "", game.BadInput("unknown language %s; expected cpp, python or java", game.Quote(name))
}

// LanguageOf returns the language that the suffix of a file stands for, or else "".
func LanguageOf(path string) Language {
	l, _ := ParseLanguage(strings.TrimPrefix(filepath.Ext(path), "."))
	return l
}

// signature is the first line of every program, after the mark of a comment.
const signature = " Written by grundy emit.\n"

// File returns the kind of file that a program is.
func File() userfile.Kind {
	return userfile.Kind{Name: "a program from emit", Is: func(head string) bool {
		return strings.HasPrefix(strings.TrimLeft(strings.ReplaceAll(head, "\r", ""), "#/"), signature)
	}}
}

// columns is the width at which comments, tables and long strings are wrapped.
const columns = 100

// literal returns a string literal for the bytes of text. Octal escapes mean the
// same in all three languages, and every program writes one byte for a character.
func (l Language) literal(text string) string {
	var pieces []string
	var piece strings.Builder
	for i := range len(text) {
		if piece.Len() >= columns-12 {
			pieces = append(pieces, `"`+piece.String()+`"`)
			piece.Reset()
		}
		switch c := text[i]; {
		case c == '"' || c == '\\':
			piece.WriteString(`\` + string(c))
		case c < ' ' || c > '~' || l == CPP && strings.HasSuffix(text[:i+1], "??"): // ?? starts a trigraph
			fmt.Fprintf(&piece, `\%03o`, c)
		default:
			piece.WriteByte(c)
		}
	}
	if pieces = append(pieces, `"`+piece.String()+`"`); len(pieces) == 1 {
		return pieces[0]
	}
	if l == Java {
		return "\n    " + strings.Join(pieces, " +\n    ")
	}
	return "\n    " + strings.Join(pieces, "\n    ")
}

// comment returns a labelled paragraph as comment lines.
func (l Language) comment(label, text string) string {
	const indent = 9
	mark, lines := "//", ""
	if l == Python {
		mark = "#"
	}
	line := fmt.Sprintf("%s %-*s", mark, indent-1, label)
	for i, word := range strings.Fields(l.plain(text)) {
		if i > 0 && utf8.RuneCountInString(line+word) >= columns {
			lines, line = lines+l.ended(line), mark+strings.Repeat(" ", indent)
		}
		line += " " + word
	}
	return lines + l.ended(line)
}

// ended ends a line of a comment. A C++ compiler that reads UTF-8 as a Korean or Chinese
// code page can take the line break for half a character, so ASCII comes before it.
func (l Language) ended(line string) string {
	if l == CPP && line[len(line)-1] >= utf8.RuneSelf {
		line += " //"
	}
	return line + "\n"
}

// plain spells text so that it cannot leave a comment: Java reads \u000a there as a
// line break, and C++ joins a line that ends in \ or ??/ to the next. Letters of any script
// stay. In Java they are escaped, since javac before 18 refuses what its locale cannot read.
func (l Language) plain(text string) string {
	text = strings.NewReplacer("?/", "? /", `?\`, "? /", `\`, "/", "≤", "<=", "≥", ">=", "≠", "!=", "φ", "phi", "·", "*", "×", "*",
		"…", "...", "−", "-", "–", "-", "⌊", "floor(", "⌋", ")", "√", "sqrt ", "²", "^2", "⊕", "XOR", "’", "'").Replace(text)
	var safe strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			safe.WriteByte(' ')
		case !unicode.IsPrint(r):
			fmt.Fprintf(&safe, "<U+%04X>", r)
		case l == Java && r > unicode.MaxASCII:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&safe, `\u%04x`, unit)
			}
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
