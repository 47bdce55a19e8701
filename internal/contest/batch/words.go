package batch

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode"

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
	// Leading zeros may be those of a string of digits, which is for the game to say.
	isWord := func(field string) bool { return !game.IsNumber(field) || len(field) > 1 && field[0] == '0' }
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
