package phrase

import (
	"strconv"
	"strings"
)

// Printable escapes what would steer a terminal or start a line, so that text from a
// file stays text. The characters in keep are left as they are.
func Printable(text, keep string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) || strings.ContainsRune(keep, r) {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}
