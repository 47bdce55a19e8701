package cert

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
)

// The limits of a certificate's file.
const (
	maxBytes = 16 << 20
	maxDepth = 16
)

// File is the kind of file that a certificate may replace.
func File() userfile.Kind {
	start := regexp.MustCompile(`^\s*\{\s*"format"\s*:\s*"` + Format + `"`)
	return userfile.Kind{Name: "a certificate", Is: start.MatchString}
}

// Save writes c to a file, or leaves the file as it was.
func (c *Certificate) Save(path string) error {
	text := c.encode()
	if len(text) > maxBytes {
		return game.OutOfReach("the certificate would be larger than %s, which is the most that verify reads", game.Bytes(maxBytes))
	}
	return userfile.Write(path, File(), func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// A field is one key of a certificate, with its value as compact JSON.
type field struct{ key, value string }

func (c *Certificate) fields() (fields []field) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(c) // plain data, which cannot fail to encode or to be read back
	decoder := json.NewDecoder(&text)
	for _, _ = decoder.Token(); decoder.More(); {
		key, _ := decoder.Token()
		var value json.RawMessage
		_ = decoder.Decode(&value)
		fields = append(fields, field{key.(string), string(value)})
	}
	return fields
}

// encode puts each field on a line of its own.
func (c *Certificate) encode() []byte {
	var lines []string
	for _, f := range c.fields() {
		lines = append(lines, `  "`+f.key+`": `+f.value)
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}

// match reports the first field in which c is not what its proof has shown.
func (c *Certificate) match(want *Certificate) error {
	got := map[string]string{}
	for _, f := range c.fields() {
		got[f.key] = f.value
	}
	for _, f := range want.fields() {
		value, present := got[f.key]
		if !present {
			return game.BadInput("%q is missing", f.key)
		} else if value != f.value {
			return doesNotFollow("%q is %s, but the proof gives %s", f.key, excerpt(value), excerpt(f.value))
		}
		delete(got, f.key)
	}
	if len(got) > 0 {
		return doesNotFollow("the proof says nothing of %q", slices.Min(slices.Collect(maps.Keys(got))))
	}
	return nil
}

func excerpt(value string) string {
	const longest = 400
	if len(value) > longest {
		return strings.ToValidUTF8(value[:longest], "") + "…"
	}
	return value
}

// Read reads a certificate. Every error is bad input.
func Read(r io.Reader) (*Certificate, error) {
	text, err := io.ReadAll(io.LimitReader(userfile.Text(r), maxBytes+1))
	if err != nil {
		return nil, game.BadInput("%w", err)
	} else if len(text) > maxBytes {
		return nil, game.BadInput("the file is larger than %s, which no certificate is", game.Bytes(maxBytes))
	}
	// The version comes first, because another may have other fields.
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, malformed(text, err)
	} else if head.Format != Format {
		return nil, game.BadInput(`this is not a certificate: expected "format": %q, as pattern --certificate writes`, Format)
	} else if head.Version < 1 || head.Version > Version {
		return nil, game.BadInput("the certificate has version %d, and this grundy reads versions 1 to %d", head.Version, Version)
	}
	if err := checkShape(json.NewDecoder(bytes.NewReader(text)), 1); err != nil {
		return nil, err
	}
	c, decoder := new(Certificate), json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(c); err != nil {
		return nil, malformed(text, err)
	}
	for _, f := range c.fields() {
		if f.value == `""` {
			return nil, game.BadInput("%q is missing", f.key)
		}
	}
	return c, nil
}

func malformed(text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return game.BadInput("line %d: expected a certificate in JSON: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return game.BadInput("line %d: %q has a JSON %s; expected a value of type %s", line(wrong.Offset), wrong.Field, wrong.Value, wrong.Type.Kind())
	} else if ok {
		return game.BadInput("this is not a certificate: expected a JSON object")
	}
	return game.BadInput("%s", excerpt(strings.TrimPrefix(err.Error(), "json: ")))
}

// checkShape refuses valid JSON that nests too deeply or repeats a key. Of two
// equal keys the decoder would take the last, and a person might read the first.
func checkShape(decoder *json.Decoder, depth int) error {
	decoder.UseNumber()
	open, _ := decoder.Token() // the text is valid
	if _, nests := open.(json.Delim); !nests {
		return nil
	} else if depth > maxDepth {
		return game.BadInput("the JSON nests more than %d deep, which no certificate does", maxDepth)
	}
	for keys := map[string]bool{}; decoder.More(); {
		if open == json.Delim('{') {
			token, _ := decoder.Token()
			key, _ := token.(string)
			if depth <= 2 { // the decoder matches the certificate's own keys in any letter case
				key = strings.ToLower(strings.ToUpper(key))
			}
			if keys[key] {
				return game.BadInput("the key %s appears twice", game.Quote(key))
			}
			keys[key] = true
		}
		if err := checkShape(decoder, depth+1); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}
