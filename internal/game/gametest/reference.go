package gametest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// Root returns the directory of the module.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatalf("no go.mod above the working directory (%v)", err)
	return ""
}

// Reference returns the path of a file of published data, and skips the test
// when that data is absent. It belongs to other people, so it is kept outside.
func Reference(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("GRUNDY_REFERENCE")
	if dir == "" {
		dir = filepath.Join(Root(t), "..", "shared", "reference")
	}
	if _, err := os.Stat(dir); err != nil && os.Getenv("GRUNDY_REFERENCE") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("no reference data: set GRUNDY_REFERENCE (%v)", err)
	}
	return filepath.Join(dir, name)
}

// Rows reads a tab-separated file with a header, skipping # comments.
func Rows(t testing.TB, path string) []map[string]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var header []string
	var rows []map[string]string
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		switch {
		case strings.HasPrefix(line, "#"):
		case header == nil:
			header = fields
		default:
			row := map[string]string{}
			for i, field := range fields {
				row[header[i]] = field
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// Long reports whether the long runs are asked for, by GRUNDY_LONG=1.
func Long() bool { return os.Getenv("GRUNDY_LONG") == "1" }

// Program returns the path of an outside program. Without it the test is
// skipped, or fails when CI=true.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}

// Racing reports whether the race detector is on. It makes frames larger, and takes memory of its own.
func Racing() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
