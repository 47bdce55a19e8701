package survey

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/store/userfile"
)

// A List is the games of a survey, in order.
type List struct {
	len int64
	at  func(i int64) entry
}

// An entry is one game as the user wrote it.
type entry struct {
	index int64  // in the whole list, from 1
	text  string // the notation
	where string // for a message
}

const mostListBytes = 16 << 20

// ReadList reads one game a line, and skips blank lines and # comments. The
// name is for messages.
func ReadList(r io.Reader, name string) (List, error) {
	data, err := io.ReadAll(io.LimitReader(userfile.Text(r), mostListBytes+1))
	if err != nil {
		return List{}, game.BadInput("%w", err)
	} else if len(data) > mostListBytes {
		return List{}, game.BadInput("%s is larger than %s; split the list, or use --codes", name, game.Bytes(mostListBytes))
	}
	type line struct{ number, start, end int32 }
	var lines []line
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	var next line
	for raw := range strings.Lines(text) {
		next = line{next.number + 1, next.end, next.end + int32(len(raw))}
		if raw = strings.TrimSpace(raw); raw != "" && raw[0] != '#' {
			lines = append(lines, next)
		}
	}
	if len(lines) == 0 {
		return List{}, game.BadInput("%s has no games; expected one a line, or --codes", name)
	}
	return List{int64(len(lines)), func(i int64) entry {
		l := lines[i]
		notation := strings.ToValidUTF8(strings.TrimSpace(text[l.start:l.end]), "\uFFFD")
		return entry{i + 1, notation, fmt.Sprintf("%s, line %d", name, l.number)}
	}}, nil
}

// Codes returns every code that fits a pattern such as "0.??7", in ascending
// order. A ? is an octal digit, and before the point 0 or 4.
func Codes(pattern string) (List, error) {
	const mostBlanks = 20 // 8^20 fits an int64
	pattern = strings.TrimSpace(pattern)
	if _, err := code.Parse(strings.ReplaceAll(pattern, "?", "0")); err != nil {
		return List{}, game.BadInput("--codes %s: expected a code with ? for any digit, as in '0.??7' (%w)", game.Quote(pattern), err)
	} else if strings.Count(pattern, "?") > mostBlanks {
		return List{}, game.BadInput("--codes %s: expected at most %d of ?", game.Quote(pattern), mostBlanks)
	}
	choices := func(place int) string {
		switch {
		case pattern[place] != '?':
			return pattern[place:][:1]
		case place == 0:
			return "04"
		}
		return "01234567"
	}
	count := int64(1)
	for place := range len(pattern) {
		count *= int64(len(choices(place)))
	}
	return List{count, func(i int64) entry {
		text, rest := make([]byte, len(pattern)), i
		for place := len(text) - 1; place >= 0; place-- {
			digits := choices(place)
			text[place], rest = digits[rest%int64(len(digits))], rest/int64(len(digits))
		}
		return entry{i + 1, string(text), "--codes"}
	}}, nil
}

// Shard returns part I of N, given as "I/N": games I, I+N, I+2N and so on.
func (l List) Shard(shard string) (List, error) {
	left, right, _ := strings.Cut(shard, "/")
	i, err1 := game.ParseNumber(strings.TrimSpace(left))
	n, err2 := game.ParseNumber(strings.TrimSpace(right))
	if err1 != nil || err2 != nil || i.Sign() == 0 || nat.Less(n, i) || !nat.AtMost(n, math.MaxInt32) {
		return List{}, game.BadInput("--shard %s: expected I/N with I from 1 to N, as in 3/8", game.Quote(shard))
	}
	first, stride := i.Int64(), n.Int64()
	return List{(l.len - first + stride) / stride, func(i int64) entry { return l.at(first - 1 + i*stride) }}, nil
}
