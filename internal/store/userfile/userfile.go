// Package userfile reads text as people save it, and writes files so that none of theirs is lost.
package userfile

import (
	"bufio"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/grundy/grundy/internal/game"
)

// Text returns r without its byte order mark, and as UTF-8 if the mark says UTF-16.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(transform.Nop))
}

// Read returns the text of a file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, game.BadInput("%w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(Text(file), limit+1))
	if err != nil {
		return nil, game.BadInput("%w", err)
	}
	if int64(len(text)) > limit {
		return nil, game.BadInput("%s is larger than %s", path, game.Bytes(float64(limit)))
	}
	return text, nil
}
