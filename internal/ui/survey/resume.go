package survey

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

// Resume is Write to a file, from the first game that the file lacks.
//
// A line is written whole and in order, so whatever ends a run leaves the first
// lines of the survey and at most one torn line, which is dropped. A file that
// holds anything else is refused, and left as it is.
func (s *Survey) Resume(ctx context.Context, path string) (err error) {
	file, err := checkpoint.Lock(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Sync(), file.Close()) }()
	done, size, err := s.finished(file)
	if err != nil {
		return fmt.Errorf("%s, %w; the file is left as it is, so remove it or name another", path, err)
	}
	if err := file.Truncate(size); err != nil {
		return err
	}
	if _, err := file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	return s.write(ctx, file, done)
}

// finished counts the whole lines of an earlier run, and their bytes.
func (s *Survey) finished(r io.Reader) (done tally, size int64, err error) {
	const longestLine = 32 * mostListBytes // a line repeats its input, escaped
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, longestLine)
	lines.Split(linesWithEnds)
	number := 1
	for ; lines.Scan(); number++ {
		text := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		whole, next := bytes.HasSuffix(lines.Bytes(), []byte("\n")), done
		if len(text) > 0 && (whole || !s.isTorn(text, done.lines)) {
			if err := s.count(text, &next); err != nil {
				return done, 0, game.BadInput("line %d: %w", number, err)
			}
		}
		if whole {
			done, size = next, size+int64(len(lines.Bytes()))
		}
	}
	if err := lines.Err(); err != nil {
		return done, 0, game.BadInput("line %d: %w", number, err)
	}
	return done, size, nil
}

func linesWithEnds(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if advance = bytes.IndexByte(data, '\n') + 1; advance == 0 && atEOF {
		advance = len(data)
	}
	if advance > 0 {
		line = data[:advance]
	}
	return advance, line, nil
}

// isTorn reports whether text, which has no line end, may be the beginning of
// line i. After a power cut, bytes that were never stored can read as zeros.
func (s *Survey) isTorn(text []byte, i int64) bool {
	if i > 0 {
		text = bytes.TrimRight(text, "\x00")
	}
	var start bytes.Buffer
	if i < s.Games.len {
		_ = ask.WriteJSON(&start, s.head(s.Games.at(i))) // plain data, written to memory
	}
	known := bytes.TrimSuffix(start.Bytes(), []byte("}\n"))
	return bytes.HasPrefix(known, text) || len(known) > 0 && bytes.HasPrefix(text, known)
}

// count adds a line to the tally, if it is the next of this survey.
func (s *Survey) count(text []byte, done *tally) error {
	var got struct {
		head
		Kind string `json:"kind"`
	}
	switch err := json.Unmarshal(text, &got); {
	case err != nil || got.Survey == 0:
		return errors.New("expected a line of a survey")
	case got.Survey != version:
		return fmt.Errorf("the line has version %d, and this grundy writes version %d", got.Survey, version)
	case done.lines == s.Games.len:
		return fmt.Errorf("this survey has only %d games", s.Games.len)
	}
	switch want := s.head(s.Games.at(done.lines)); {
	case got.Options != want.Options:
		return fmt.Errorf("it was written with %s, and this run has %s", game.Quote(got.Options), game.Quote(want.Options))
	case got.head != want:
		return fmt.Errorf("it is about game %d, %s, where this survey has game %d, %s", got.Index, game.Quote(got.Input), want.Index, game.Quote(want.Input))
	case got.Kind == kindError:
		done.bad++
	}
	done.lines++
	return nil
}
