package plot

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/store/userfile"
)

// The marks by which a picture of ours is told from the user's own.
const (
	svgMark = "<!-- Drawn by grundy -->\n"
	pngMark = "tEXtSoftware\x00grundy"
)

// File is the kind of file that a picture may replace.
func File() userfile.Kind {
	return userfile.Kind{Name: "a picture", Is: func(head string) bool {
		_, svg, _ := strings.Cut(head, "\n")
		return strings.HasPrefix(svg, svgMark) || strings.Index(head, pngMark) == pngHeader+4
	}}
}

// pngHeader is the length of a PNG's signature and of its first chunk.
const pngHeader = 33

// marked returns an encoded picture with its mark.
func marked(picture []byte, format Format) []byte {
	if format != PNG {
		return slices.Insert(picture, bytes.IndexByte(picture, '\n')+1, []byte(svgMark)...)
	}
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(pngMark)-len("tEXt")))
	chunk = binary.BigEndian.AppendUint32(append(chunk, pngMark...), crc32.ChecksumIEEE([]byte(pngMark)))
	return slices.Insert(picture, pngHeader, chunk...)
}
