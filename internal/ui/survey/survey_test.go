package survey

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

func surveyOf(t testing.TB, games string) *Survey {
	t.Helper()
	list, err := ReadList(strings.NewReader(games), "games.txt")
	if strings.Contains(games, "?") {
		list, err = Codes(games)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &Survey{
		Games: list, To: 200, Env: &game.Env{Memory: game.NewBudget(game.DefaultMemory), Threads: 4},
		Parser: func(*game.Env) *notation.Parser { return new(notation.Parser) }, Warn: func(string) {},
	}
}

func output(t testing.TB, s *Survey) string {
	t.Helper()
	var out strings.Builder
	if err := s.Write(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// column returns one key of every line.
func column(t testing.TB, text, key string) string {
	t.Helper()
	var values []string
	for line := range strings.Lines(text) {
		var object map[string]any
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		values = append(values, fmt.Sprint(object[key]))
	}
	return strings.Join(values, " ")
}

func texts(l List) (texts []string) {
	for i := range l.len {
		texts = append(texts, l.at(i).text)
	}
	return texts
}

func TestCodesAscend(t *testing.T) {
	got := texts(surveyOf(t, "?.7?").Games)
	if want := "0.70 0.71 0.72 0.73 0.74 0.75 0.76 0.77 4.70"; len(got) != 16 || strings.Join(got[:9], " ") != want {
		t.Errorf("got %v", got)
	}
	for _, pattern := range []string{"", "???", "0.?g", "1.?", "0.*", "0." + strings.Repeat("?", 21)} {
		if _, err := Codes(pattern); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%q: got %v", pattern, err)
		}
	}
}

func TestListsAreReadAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{"nim\n0.77\n", "\uFEFFnim\r\n\r\n\t0.77 ", "# two\rnim\r0.77\r", "\xff\xfen\x00i\x00m\x00\n\x000\x00.\x007\x007\x00"} {
		if got := texts(surveyOf(t, text).Games); !slices.Equal(got, []string{"nim", "0.77"}) {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for _, text := range []string{"", "# nothing\n", strings.Repeat("nim\n", mostListBytes/4+1)} {
		if _, err := ReadList(strings.NewReader(text), "games.txt"); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
}

func TestThreadsAndShardsChangeNoLine(t *testing.T) {
	alone := surveyOf(t, "0.??")
	alone.Env.Threads = 1
	want := slices.Collect(strings.Lines(output(t, alone)))
	for _, shards := range []int{1, 3, 100} {
		got := make([]string, 64)
		for shard := range shards {
			s := surveyOf(t, "0.??")
			s.Games, _ = s.Games.Shard(fmt.Sprintf("%d/%d", shard+1, shards))
			for i, line := range slices.Collect(strings.Lines(output(t, s))) {
				got[shard+i*shards] += line
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d shards give other lines than one thread does", shards)
		}
	}
	for _, shard := range []string{"0/2", "3/2", "1", "1/0", "-1/2", "a/b", "1/2/3"} {
		if _, err := alone.Games.Shard(shard); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%q: got %v", shard, err)
		}
	}
}

func TestABadLineOrAHardGameDoesNotEndTheRun(t *testing.T) {
	s, warnings := surveyOf(t, "0.6\n\n0.g7\nnim\n"), ""
	s.To, s.Warn = 1e12, func(message string) { warnings += message }
	s.Timeout = 50 * time.Millisecond
	var out strings.Builder
	err := s.Write(t.Context(), &out)
	if !errors.Is(err, game.ErrBadInput) || !strings.Contains(warnings, "games.txt, line 3") {
		t.Errorf("got %v and %q", err, warnings)
	}
	if got := column(t, out.String(), "kind"); got != "none error periodic" {
		t.Errorf("the kinds are %s", got)
	}
}

func TestAGameTooLargeForAShareGetsAllTheMemory(t *testing.T) {
	s := surveyOf(t, "all-but:1000000\nnim\nnim\nnim\n")
	s.To = 1 << 22
	s.Env.Memory, s.Env.Advice = game.NewBudget(64<<20), game.Advice{game.MoreMemory: "raise --memory"}
	if r := s.examine(t.Context(), &game.Env{Memory: game.NewBudget(16 << 20), Threads: 1, Advice: s.Env.Advice}, s.Games.at(0)); !bytes.Contains(r.text, []byte("--memory")) {
		t.Fatalf("a quarter of the memory is enough, so this tests nothing: %s", r.text)
	}
	got := output(t, s)
	if s.Env.Threads = 1; got != output(t, s) || strings.Contains(got, "--memory") {
		t.Errorf("four threads give\n%sand one gives\n%s", got, output(t, s))
	}
}

const sampleGames = "take:1,3,4\n0.6\nchess\nkayles\n"

func writeFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "out.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestARunResumesFromAnyCut(t *testing.T) {
	const games = "take:1,3,4\nnim\n0.7\n"
	want := output(t, surveyOf(t, games))
	starts := []string{want, want[:strings.Index(want, "\n")+9] + "\x00\x00\x00"}
	for cut := range len(want) {
		if cut < 12 || cut%37 == 0 || strings.Contains(want[cut-1:min(cut+2, len(want))], "\n") {
			starts = append(starts, want[:cut])
		}
	}
	for _, start := range starts {
		path := writeFile(t, start)
		if err := surveyOf(t, games).Resume(t.Context(), path); err != nil || readFile(t, path) != want {
			t.Fatalf("from %q: error %v, and the file holds\n%s", start, err, readFile(t, path))
		}
	}
}

func TestAVersion1FileIsExtendedAndNotRecomputed(t *testing.T) {
	sample := readFile(t, "testdata/v1.jsonl")
	for _, saved := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n") + "\r\n"} {
		path, s, parsed := writeFile(t, saved), surveyOf(t, sampleGames+"nim\n"), 0
		s.Parser = func(*game.Env) *notation.Parser { parsed++; return new(notation.Parser) }
		err := s.Resume(t.Context(), path)
		added, kept := strings.CutPrefix(readFile(t, path), saved)
		if !errors.Is(err, game.ErrBadInput) || !kept || parsed != 1 || column(t, added, "input") != "nim" {
			t.Errorf("error %v, %d games, and the file holds\n%s", err, parsed, readFile(t, path))
		}
	}
}

func TestLinesKeepTheKeysOfVersion1(t *testing.T) {
	var out strings.Builder
	if err := surveyOf(t, sampleGames).Write(t.Context(), &out); !errors.Is(err, game.ErrBadInput) {
		t.Fatal(err)
	}
	for _, key := range strings.Fields("survey index input options game of misere kind basis period preperiod saltus cycle largest largest_at losing_count") {
		if got, want := column(t, out.String(), key), column(t, readFile(t, "testdata/v1.jsonl"), key); got != want {
			t.Errorf("%s: got %s, want %s", key, got, want)
		}
	}
}

func TestAForeignFileIsRefusedAndLeftAlone(t *testing.T) {
	sample := readFile(t, "testdata/v1.jsonl")
	for text, want := range map[string]string{
		"my notes":              "line 1: expected a line of a survey",
		"\x00\x00\x00":          "line 1: expected",
		`{"game":"nim"}` + "\n": "line 1: expected",
		sample + "my notes":     "line 5: expected",
		sample + sample:         "only 4 games",

		strings.Replace(sample, `"survey":1`, `"survey":2`, 1): "version 2",
		strings.Replace(sample, "--to 200", "--to 100", 1):     `written with "--to 100"`,
		strings.Replace(sample, `"0.6"`, `"0.7"`, 1):           `line 2: it is about game 2, "0.7"`,
		sample[:30] + "\n" + sample[30:]:                       "line 1: expected",
	} {
		path := writeFile(t, text)
		err := surveyOf(t, sampleGames).Resume(t.Context(), path)
		if !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), want) || readFile(t, path) != text {
			t.Errorf("%.40q: got %v, want %q and the file unchanged", text, err, want)
		}
	}
}

func TestASecondWriterIsRefused(t *testing.T) {
	path := writeFile(t, "")
	first, err := checkpoint.Lock(path)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if err := surveyOf(t, "nim").Resume(t.Context(), path); !errors.Is(err, game.ErrBadInput) || readFile(t, path) != "" {
		t.Errorf("got %v", err)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAnInterruptOrAFailedWriteEndsTheRunWithNoFurtherLine(t *testing.T) {
	for _, want := range []error{context.Canceled, io.ErrShortWrite} {
		ctx, cancel := context.WithCancel(t.Context())
		lines := 0
		err := surveyOf(t, "0.??????????").Write(ctx, writerFunc(func(p []byte) (int, error) {
			if lines++; errors.Is(want, io.ErrShortWrite) {
				return 0, want
			}
			cancel()
			return len(p), nil
		}))
		if cancel(); !errors.Is(err, want) || lines != 1 {
			t.Errorf("got %v after %d lines, want %v after 1", err, lines, want)
		}
	}
}

func BenchmarkThreeDigitCodes(b *testing.B) {
	s := surveyOf(b, "0.???")
	for s.To = 10000; b.Loop(); {
		output(b, s)
	}
}
