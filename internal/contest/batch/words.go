package batch

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/notation"
)

// This file reads the lines that are not bare numbers: strings, boards, graphs,
// pasted lists and marked states. They mean what they do as arguments of solve.

// readWords reads the rest of the line into s.worded, if it is such a line.
func (s *scanner) readWords() error {
	_, hasOwn := s.sample.(game.Notation)
	marked := strings.IndexByte("[({=", s.buf[s.pos]) >= 0
	if !hasOwn && !marked {
		return nil
	}
	line, err := s.restOfLine(s.most)
	if err != nil {
		return err
	}
	fields := strings.FieldsFunc(line, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if s.marker == 0 && slices.Equal(fields[:min(len(fields), len(s.layout.Until))], s.layout.Marker()) {
		return errEnd
	}
	switch {
	case !hasOwn:
		s.worded = notation.Words([]string{line})
	case s.sample.Info().Shaped || slices.ContainsFunc(fields, isWord):
		s.worded = shape.Fields(line)
	default:
		return nil
	}
	s.pos, s.midLine, s.afterCR = s.pos+len(line), true, false
	return nil
}

// isWord reports whether a field is for the game to read. Leading zeros may be those of a string of digits.
func isWord(field string) bool { return !game.IsNumber(field) || len(field) > 1 && field[0] == '0' }

// inWords reports whether a field's parts are read as words, as all of a case's are once one is.
func (s *scanner) inWords(f layout.Field) bool {
	if _, hasOwn := s.sample.(game.Notation); !hasOwn || f.Role != layout.Position || f.Span == layout.Line {
		return false
	} else if s.worded != nil {
		return true
	} else if line := s.line; !s.more() {
		s.line = line
		return false
	}
	text, _ := s.token()
	s.pos -= len(text)
	_, isBoard := s.sample.(game.Board)
	switch info := s.sample.Info(); {
	case len(text) == 0, s.marker >= 0 && string(text) == s.layout.Marker()[s.marker]:
		return false
	case info.Shaped && (!isBoard || info.Opening == 0): // a board's sides may be numbers
		return true
	}
	return (text[0] == '0' || len(bytes.Trim(text, "0123456789")) > 0) && isWord(string(text))
}

// addWord reads one part into s.worded.
func (s *scanner) addWord(what string) error {
	if line := s.line; !s.more() {
		s.line = line
		return cmp.Or(s.failure(), game.BadInput("the input ends; expected %s", what))
	}
	// A line may hold many words, so it is looked at in windows that double.
	for window := 64; window <= s.most*wordDigits; window *= 2 {
		for more := true; more && len(s.buf)-s.pos < window && !bytes.ContainsAny(s.buf[s.pos:], "\r\n"); {
			more = s.fill()
		}
		text := s.buf[s.pos:min(len(s.buf), s.pos+window)]
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			text = text[:end]
		}
		if words := shape.Fields(string(text)); len(words) > 1 || len(text) < window {
			s.worded, s.marker = append(s.worded, words[0]), -1
			s.pos, s.midLine, s.afterComma, s.afterCR, s.gap = s.pos+len(words[0]), true, false, false, 0
			return s.failure()
		}
	}
	return game.Limited(game.MoreMemory, "a part does not fit the memory limit")
}

// restOfLine returns the line from where the reader stands, and reads nothing.
func (r *reader) restOfLine(most int) (string, error) {
	for seen := 0; ; {
		rest := r.buf[r.pos:]
		if end := bytes.IndexAny(rest[seen:], "\r\n"); end >= 0 {
			return string(rest[:seen+end]), nil
		}
		if seen = len(rest); seen > most*wordDigits {
			return "", game.Limited(game.MoreMemory, "a line of more than %s does not fit the memory limit", game.Bytes(float64(seen)))
		}
		if !r.fill() {
			return string(r.buf[r.pos:]), r.failure()
		}
	}
}

// wordedPosition returns the parts in the header, and then those of the line.
func (r *run) wordedPosition(ctx context.Context, g game.Game, header game.Part) ([]game.Component, error) {
	position, err := notation.Group(ctx, g, header)
	if err != nil {
		return nil, err
	}
	parts, err := notation.Parts(ctx, g, r.worded)
	return append(position, parts...), err
}
