// Package ask turns the engine's results into the JSON objects and the text
// that the command prints. The web page receives the same objects.
//
// Heaps, values, periods and counts are decimal strings, because they outgrow
// what JSON readers hold exactly. What is unknown or absent is null.
package ask

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
)

// WriteJSON writes an object as one line.
func WriteJSON(w io.Writer, object any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}

// A Result is an object that can also be said to a person.
type Result interface {
	// Text returns whole lines.
	Text() string
}

// Write writes a result as JSON or as text.
func Write(w io.Writer, r Result, asJSON bool) error {
	if asJSON {
		return WriteJSON(w, r)
	}
	_, err := io.WriteString(w, r.Text())
	return err
}

// Decimal returns the JSON form of a number that may be unknown.
func Decimal(n *big.Int) *string {
	if n == nil {
		return nil
	}
	return new(n.String())
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }

// Fields builds text of the form "label: value", one to a line.
type Fields struct{ strings.Builder }

// Add adds a line. An empty label continues the one before.
func (f *Fields) Add(label, format string, args ...any) {
	if label != "" {
		label += ":"
	}
	fmt.Fprintf(f, "%-8s %s\n", label, fmt.Sprintf(format, args...))
}
