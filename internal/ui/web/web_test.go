package web_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/ui/cli"
)

// patience is how long a test waits for what must happen, on a loaded machine.
const patience = 2 * time.Minute

// endless is a rule that the interpreter never finishes with.
const endless = "def moves(n):\n    text = ''\n    while True:\n        text = str(n)\n"

const takeOneOrTwo = "def moves(n):\n    return [n - 1, n - 2]\ndef main():\n    for _ in range(int(input())):\n        print(wins(int(input())))\n"

type (
	object = map[string]any
	server struct {
		*testing.T
		url string
	}
)

// serve runs the command on a free port of loopback, until the test ends.
func serve(t *testing.T, flags ...string) server {
	printed, out := io.Pipe()
	var errs bytes.Buffer
	exit := make(chan int)
	go func() {
		code := cli.Run(t.Context(), append([]string{"serve", "--addr", "127.0.0.1:0", "--timeout", patience.String()}, flags...), nil, out, &errs)
		out.Close()
		exit <- code
	}()
	t.Cleanup(func() {
		if code := <-exit; code != 0 {
			t.Errorf("serve ended with exit code %d: %s", code, &errs)
		}
	})
	url, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return server{t, strings.TrimSpace(url)}
}

func (s server) request(ctx context.Context, route string, body any) *http.Request {
	text, ok := body.(string)
	if !ok {
		data, _ := json.Marshal(body)
		text = string(data)
	}
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"api/"+route, strings.NewReader(text))
	if err != nil {
		s.Fatal(err)
	}
	r.Close = true
	return r
}

func (s server) do(r *http.Request) (status int, answer object) {
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, object{"error": err.Error()}
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return 0, object{"error": err.Error()}
	}
	return response.StatusCode, answer
}

func (s server) post(route string, body any) (int, object) {
	return s.do(s.request(s.Context(), route, body))
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened that", what)
		}
	}
}

// running counts the rules that the evaluator is at work on.
func running() int {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 2)
	return strings.Count(stacks.String(), "python.(*Thread).Call(")
}

func TestRoutesReturnTheObjectsOfTheCommands(t *testing.T) {
	s := serve(t)
	const rule = "K = param('k', 3)\ndef moves(n):\n    return [n - 1, n - K]\n"
	t.Chdir(t.TempDir())
	if err := os.WriteFile("rules.star", []byte(rule), 0o666); err != nil {
		t.Fatal(err)
	}
	for command, body := range map[string]object{
		"solve take:1,3,4 10^30 + nim 5":                 {"position": "take:1, 3, 4 10^30 + nim 5"},
		"solve kayles 9 --all-moves":                     {"position": "kayles 9", "all_moves": true},
		"solve nim 1 1 --misere":                         {"position": "nim 1 1", "misere": true},
		"solve rules.star 9 --set k=4":                   {"position": "rules.star 9", "rules": rule, "set": object{"k": "4"}},
		"solve rules.star 8 --set k=5":                   {"game": "rules.star", "position": 8, "rules": rule, "set": object{"k": 5}},
		"quotient 0.75":                                  {"game": 0.75},
		"explain fibonacci-nim 20":                       {"position": "fibonacci-nim 20"},
		"table kayles --from 3 --to 2^4":                 {"game": "kayles", "from": 3, "to": "2^4"},
		"table take:1,3 --to 4 --heaps 2":                {"game": "take:1,3", "to": 4, "heaps": 2},
		"table wythoff --to 9 --losing":                  {"game": "wythoff", "to": 9, "losing": true},
		"table officers --to 500 --summary":              {"game": "officers", "to": 500, "summary": true},
		"emit rules.star --lang java --counted --case n": {"game": "rules.star", "rules": rule, "lang": "java", "counted": true, "case": "n"},
		"pattern kayles":                                 {"game": "kayles"},
		"pattern take:2,5 --outcomes":                    {"game": "take:2,5", "outcomes": true},
		"plot kayles --to 99 -o picture.svg":             {"game": "kayles", "to": 99},
		"play nim 1 2 --first engine":                    {"position": "nim 1 2", "first": "engine"},
	} {
		var out bytes.Buffer
		var want object
		args := strings.Fields(command + " --json")
		cli.Run(t.Context(), args, strings.NewReader(""), &out, io.Discard)
		if err := json.Unmarshal(out.Bytes(), &want); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		status, got := s.post(args[0], body)
		if args[0] == "plot" || args[0] == "play" { // these routes add what the page draws
			delete(want, "file")
			maps.DeleteFunc(got, func(key string, _ any) bool { _, wanted := want[key]; return !wanted })
		}
		if status != http.StatusOK || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: status %d\n got %v\nwant %v", command, status, got, want)
		}
	}
}

func TestEveryGameOnOfferCanBeExplainedAndPlayed(t *testing.T) {
	s := serve(t)
	response, err := http.Get(s.url + "api/games")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var games []struct{ Game, Position string }
	if err := json.NewDecoder(response.Body).Decode(&games); err != nil || len(games) < 20 || games[4].Game != "fibonacci-nim" {
		t.Fatalf("%v, %v", games, err)
	}
	for _, g := range games {
		for _, route := range []string{"explain", "play"} {
			if status, got := s.post(route, object{"position": g.Game + " " + g.Position}); status != http.StatusOK {
				t.Errorf("%s %v: %v", route, g, got)
			}
		}
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	s := serve(t)
	dir := t.TempDir()
	t.Chdir(dir)
	for _, name := range []string{"rules.star", "other.star"} {
		if err := os.WriteFile(name, []byte("def moves(n): return [n - 1]"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		route  string
		body   any
		status int
		cause  string
	}{
		{"solve", object{"position": "other.star 3"}, 400, "opens no files"},
		{"solve", object{"position": "nim 3 + ./rules.star 3", "rules": "def moves(n): return []"}, 400, "opens no files"},
		{"pattern", object{"game": filepath.Join(dir, "other.star")}, 400, "opens no files"},
		{"emit", object{"game": "other.star"}, 400, "opens no files"},
		{"solve", object{"position": "rules.star 3"}, 400, "is empty"},
		{"solve", object{"position": "nim 3", "checkpoint": "file"}, 400, "checkpoint"},
		{"solve", object{"position": "nim 3", "to": 5}, 400, `no key "to"`},
		{"solve", object{"position": "nim 3", "misere": 1}, 400, "misere: expected true or false"},
		{"solve", object{"game": "take:1 3 4", "position": 7}, 400, "not a number"},
		{"solve", object{"position": "nimm 3"}, 400, "did you mean nim"},
		{"solve", object{}, 400, "expected a game"},
		{"solve", `{"position": "nim 3"} {}`, 400, "one JSON object"},
		{"solve", `position=nim`, 400, "JSON"},
		{"solve", object{"position": strings.Repeat("1 ", 270_000)}, 413, "512 KiB"},
		{"solve", object{"position": "nim" + strings.Repeat(" 9e99999", 5000)}, 413, "digits"},
		{"pattern", object{"game": "take:1..2^3000000"}, 413, "digits"},
		{"table", object{"game": "nim"}, 400, "last heap"},
		{"table", object{"game": "nim", "to": -1}, 400, "negative"},
		{"table", object{"game": "nim", "to": 1000, "heaps": 2}, 422, "cells"},
		{"table", object{"game": "officers", "to": "10^10", "summary": true}, 422, "256 MiB"},
		{"plot", object{"game": "nim", "to": 9, "format": "gif"}, 400, "svg or png"},
		{"play", object{"position": "take:1,3 5", "moves": []string{"2"}}, 400, "do not let you take 2"},
		{"play", object{"position": "nim 1", "moves": []int{1, 1}}, 400, "over before move 2"},
	} {
		status, got := s.post(c.route, c.body)
		if message, _ := got["error"].(string); status != c.status || !strings.Contains(message, c.cause) {
			t.Errorf("%s: got %d %v, want %d and %q", c.route, status, got, c.status, c.cause)
		}
	}
}

func TestOnlyItsOwnHostAndOriginAreServed(t *testing.T) {
	s := serve(t)
	own := strings.TrimSuffix(s.url, "/")
	for _, c := range []struct {
		host, origin string
		status       int
	}{
		{"", "", 200}, {"", own, 200}, {"LocalHost:9", "http://localhost:9", 200}, {"[::1]:9", "", 200},
		{"foreign.example", "", 403}, {"foreign.example", "http://foreign.example", 403},
		{"localhost.example", "", 403}, {"127.0.0.1.example", "", 403}, {"192.0.2.1", "", 403},
		{"", "http://foreign.example", 403}, {"", "null", 403}, {"", "http://127.0.0.1:1", 403},
	} {
		r := s.request(t.Context(), "solve", object{"position": "nim 1"})
		if r.Host = c.host; c.origin != "" { // only headers change: the request goes to s.url
			r.Header.Set("Origin", c.origin)
		}
		if status, got := s.do(r); status != c.status {
			t.Errorf("%+v: got %d %v", c, status, got)
		}
	}
}

func TestSmallPositionsAreAnsweredWhileRulesRunAway(t *testing.T) {
	s := serve(t)
	const seats = 4
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runAway := func() { s.do(s.request(ctx, "solve", object{"position": "rules.star 5", "rules": endless})) }
	small := func(body object) {
		t.Helper()
		if _, got := s.post("solve", body); got["winner"] != "B" {
			t.Errorf("%v: %v", body, got)
		}
	}
	go runAway()
	eventually(t, "the rule ran", func() bool { return running() == 1 })
	small(object{"position": "rules.star 6", "rules": "def moves(n):\n    return [n - int(t) for t in ['1', '2']]"})
	for range seats - 1 {
		go runAway()
	}
	eventually(t, "every seat was taken", func() bool { return running() == seats })
	small(object{"position": "take:1,3,4 7"})
	if status, got := s.post("solve", object{"position": "rules.star 5", "rules": endless}); status != http.StatusServiceUnavailable {
		t.Errorf("one rule too many: %d %v", status, got)
	}
	cancel()
	eventually(t, "the cancelled requests left no rule running", func() bool { return running() == 0 })
}

func TestRunawayRuleGetsAnErrorAndStops(t *testing.T) {
	for limit, c := range map[string]struct{ timeout, rule string }{
		"--timeout": {"500ms", endless},
		"--memory":  {"2m", "def moves(n):\n    rows = []\n    while True:\n        rows.append([n] * 10**6)\n"},
	} {
		s := serve(t, "--timeout", c.timeout)
		status, got := s.post("solve", object{"position": "rules.star 5", "rules": c.rule})
		if message, _ := got["error"].(string); status != http.StatusUnprocessableEntity || !strings.Contains(message, limit) || running() != 0 {
			t.Errorf("%s: got %d %v, and %d rules are running", limit, status, got, running())
		}
	}
}

func TestStoppingTheServerEndsItsWork(t *testing.T) {
	t.Run("serving", func(t *testing.T) {
		s := serve(t)
		go s.do(s.request(context.Background(), "solve", object{"position": "rules.star 5", "rules": endless}))
		eventually(t, "the rule ran", func() bool { return running() == 1 })
	})
	if running() != 0 {
		t.Error("a rule outlived the server")
	}
}

func TestAProblemIsRunOnItsInput(t *testing.T) {
	s := serve(t)
	const rules = takeOneOrTwo
	if _, got := s.post("run", object{"game": "rules.py", "rules": rules, "input": "2\r\n3\r\n1000000000000"}); got["output"] != "False\nTrue\n" || got["basis"] != "proved" {
		t.Error(got)
	}
	if status, got := s.post("run", object{"game": "rules.py", "rules": rules, "input": "2\n3"}); status != 400 || got["output"] != "False\n" || got["line"] != 5.0 {
		t.Errorf("a short input: %d %v", status, got)
	}
	const chatter = "def moves(n):\n    return []\ndef main():\n    while True:\n        print('stone' * 999)\n"
	if status, got := s.post("run", object{"game": "rules.py", "rules": chatter}); status != 422 {
		t.Errorf("endless output: %d %v", status, got["error"])
	}
}

func TestLongWorkReportsProgress(t *testing.T) {
	s := serve(t)
	r := s.request(t.Context(), "plot", object{"game": "moore:2", "heaps": 2, "to": 60_000})
	r.Header.Set("Accept", "application/x-ndjson")
	_, first := s.do(r)
	if progress, _ := first["progress"].(object); progress["unit"] != "positions" || progress["total"] != "3600120001" {
		t.Errorf("the first line is %v", first)
	}
}
