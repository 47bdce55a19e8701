package emit

import (
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/game"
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
	for i, word := range strings.Fields(plain(text)) {
		if i > 0 && len(line)+1+len(word) > columns {
			lines, line = lines+line+"\n", mark+strings.Repeat(" ", indent)
		}
		line += " " + word
	}
	return lines + line + "\n"
}

// plain spells text in printable ASCII that cannot leave a comment: Java reads
// \u000a there as a line break, and C++ joins a line that ends in \ or ??/ to the next.
func plain(text string) string {
	text = strings.NewReplacer(`\`, "/", "?", "<U+003F>", "≤", "<=", "≥", ">=", "≠", "!=", "φ", "phi", "·", "*", "×", "*",
		"…", "...", "−", "-", "–", "-", "⌊", "floor(", "⌋", ")", "√", "sqrt ", "²", "^2", "⊕", "XOR", "è", "e", "’", "'").Replace(text)
	var ascii strings.Builder
	for _, r := range text {
		if r < ' ' || r > '~' {
			fmt.Fprintf(&ascii, "<U+%04X>", r)
		} else {
			ascii.WriteRune(r)
		}
	}
	return ascii.String()
}
