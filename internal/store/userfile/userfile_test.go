package userfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
)

func TestByteOrderMarksAreDecoded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for _, saved := range []string{"12", "\xef\xbb\xbf12", "\xff\xfe1\x002\x00", "\xfe\xff\x001\x002"} {
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if text, err := userfile.Read(path, 2); err != nil || string(text) != "12" {
			t.Errorf("%q: got %q, %v", saved, text, err)
		}
		if _, err := userfile.Read(path, 1); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("%q past the limit: %v", saved, err)
		}
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	dir, full := t.TempDir(), errors.New("the disk is full")
	path := filepath.Join(dir, "file")
	for _, c := range []struct {
		text    string
		failure error
	}{{"old", nil}, {"new", full}} {
		err := userfile.Write(path, userfile.Kind{Is: func(head string) bool { return head == "old" }}, func(w io.Writer) error {
			_, err := io.WriteString(w, c.text)
			return errors.Join(err, c.failure)
		})
		text, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); !errors.Is(err, c.failure) || string(text) != "old" || len(files) != 1 {
			t.Errorf("after writing %q: %v, with %q in one of %d files", c.text, err, text, len(files))
		}
	}
}
