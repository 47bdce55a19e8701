package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game/gametest"
)

func manualPages(t *testing.T) []string {
	root := gametest.Root(t)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	return append(pages, filepath.Join(root, "README.md"))
}

// A console block holds "$ COMMAND" lines, each followed by what it prints. A
// line "..." stands for any lines.
func TestExamplesInTheManualPrintWhatItShows(t *testing.T) {
	shell := gametest.Program(t, "sh")
	blocks := regexp.MustCompile("(?s)```console\n(.*?)```")
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			if strings.Contains(string(text), "$ python3") {
				gametest.Program(t, "python3")
			}
			// What the examples write goes to a copy of the repository's root.
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(gametest.Root(t), "examples"))); err != nil {
				t.Fatal(err)
			}
			for _, block := range blocks.FindAllStringSubmatch(string(text), -1) {
				for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
					line, want, _ := strings.Cut(example, "\n")
					cmd := exec.CommandContext(t.Context(), shell, "-c", strings.Replace(line, "go run ./cmd/grundy", "grundy", 1))
					cmd.Dir, cmd.Env = dir, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
					got, _ := cmd.CombinedOutput() // an error's message is part of the output
					if !matches(want, string(got)) {
						t.Errorf("$ %s\n%s\nthe manual shows:\n%s", line, got, want)
					}
				}
			}
		})
	}
}

func TestTheReadmeAndTheTutorialQuoteTheirFilesWhole(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(filepath.Join(gametest.Root(t), path))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for file, page := range map[string]string{"sequential-nim-cf1382b.py": "README.md", "everything-nim-cf1965a.py": "docs/tutorial.md", "halving.py": "docs/tutorial.md"} {
		if !strings.Contains(read(page), "```python\n"+read("examples/"+file)+"```") {
			t.Errorf("%s does not show %s as it is", page, file)
		}
	}
}

func matches(shown, output string) bool {
	pattern := ""
	for line := range strings.Lines(strings.TrimRight(shown, "\n")) {
		if line = strings.TrimRight(line, " \n"); line == "..." {
			pattern += `(.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + ` *\n`
		}
	}
	return regexp.MustCompile(`^` + pattern + `\n*$`).MatchString(output)
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
	for _, page := range manualPages(t) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range links.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			}
		}
	}
}
