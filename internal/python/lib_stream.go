package python

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"
)

// The streams. The flag marks sys.stdin.buffer and its like.
const (
	stdin = iota
	stdout
	stderr
	binaryStream = 4
)

func streamBuiltins() []native {
	return []native{
		{"print(*args, sep=, end=, file=, flush=)", does(printValues)},
		{"input(prompt=)", func(t *Thread, a []Value) Value {
			if !a[0].Missing() {
				t.write(Value{&streamObject, stdout}, t.str(a[0]).bytes())
				t.flush(Value{&streamObject, stdout})
			}
			line := t.readLine(Value{&streamObject, stdin}, true)
			if line.size() == 0 {
				panic(t.exception("EOFError", "EOF when reading a line").hint("the input is shorter than this line expects"))
			}
			return line.part(0, len(bytes.TrimSuffix(line.bytes(), []byte("\n"))))
		}},
		{"open(file, mode=)", openInput},
		{"exit(code=)", exit},
		{"quit(code=)", exit},
	}
}

// openInput is open, for the one file that a program has.
func openInput(t *Thread, a []Value) Value {
	mode, _ := a[1].or(Text("r")).Text()
	if path, _ := a[0].Text(); a[0] != Int(0) && path != "/dev/stdin" || mode != "r" && mode != "rt" && mode != "rb" {
		panic(t.refusal("open is supported only for the input, as open(0)").hint("give grundy run the name of the input's file"))
	} else if mode == "rb" {
		return Value{&streamObject, stdin | binaryStream}
	}
	return Value{&streamObject, stdin}
}

func sysModule() []native {
	ignore := does(func(t *Thread, a []Value) { t.whole(a[0]) }) // the limits on digits and on depth are the package's own
	return []native{
		{"exit(code=)", exit},
		{"setrecursionlimit(limit)", ignore},
		{"set_int_max_str_digits(maxdigits)", ignore},
	}
}

func exit(t *Thread, a []Value) Value {
	e := t.exception("SystemExit", "")
	if a[0].given() {
		e.Msg, e.args = t.briefStr(a[0]), []Value{a[0]}
	}
	panic(e)
}

func streamMethods() []native {
	return []native{
		{"read(stream)", func(t *Thread, a []Value) Value { return t.readLine(a[0], false) }},
		{"readline(stream)", func(t *Thread, a []Value) Value { return t.readLine(a[0], true) }},
		{"readlines(stream)", func(t *Thread, a []Value) Value { return t.list(t.extend(nil, a[0])) }},
		{"__next__(stream)", func(t *Thread, a []Value) Value { return t.nextOr(a[0], absent()) }},
		{"write(stream, text)", func(t *Thread, a []Value) Value { return t.writeText(a[0], a[1]) }},
		{"writelines(stream, lines)", does(func(t *Thread, a []Value) {
			for line := range t.all(a[1]) {
				t.writeText(a[0], line)
			}
		})},
		{"flush(stream)", does(func(t *Thread, a []Value) { t.flush(a[0]) })},
	}
}

func textKindOf(stream Value) kind {
	if stream.n&binaryStream != 0 {
		return bytesKind
	}
	return strKind
}

// readLine reads a line with its end, or else all the rest. A file that was saved on Windows reads like any other.
func (t *Thread) readLine(stream Value, oneLine bool) Value {
	if stream.n&^binaryStream != stdin {
		panic(t.refusal("only sys.stdin can be read"))
	} else if t.Stdin == nil {
		panic(t.refusal("there is no input here").hint("read it in main()"))
	}
	first := t.input == nil
	if first {
		t.input = bufio.NewReaderSize(&newlines{Reader: t.Stdin}, 1<<16)
	}
	p := t.printer()
	for more := true; more; {
		piece, err := t.input.ReadSlice('\n')
		if first {
			piece, first = bytes.TrimPrefix(piece, []byte("\uFEFF")), false
		}
		p.write(piece)
		if more = err == nil && !oneLine || errors.Is(err, bufio.ErrBufferFull); !more && !errors.Is(err, io.EOF) {
			t.must(err)
		}
	}
	k := textKindOf(stream)
	if k == strKind && !utf8.Valid(p.text) {
		panic(t.refusal("the input is not text in UTF-8"))
	}
	return p.value(k)
}

// newlines reads \r\n and a lone \r as \n, as Python does in a text file.
type newlines struct {
	io.Reader
	afterReturn bool
}

func (r *newlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if !r.afterReturn && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !r.afterReturn {
			kept = append(kept, c)
		}
		r.afterReturn = c == '\r'
	}
	return len(kept), err
}

func (t *Thread) writer(stream Value) io.Writer {
	switch stream.n &^ binaryStream {
	case stdout:
		return t.Stdout
	case stderr:
		return t.Stderr
	}
	panic(t.refusal("sys.stdin cannot be written to"))
}

func (t *Thread) write(stream Value, text []byte) {
	t.spend(30 + len(text))
	if w := t.writer(stream); w != nil {
		_, err := w.Write(text)
		t.must(err)
	}
}

func (t *Thread) writeText(stream, text Value) Value {
	if k := textKindOf(stream); !text.is(k) {
		panic(t.typeError("write() argument must be %s, not %s", kindNames[k], text.Type()))
	}
	t.write(stream, text.bytes())
	return t.len(text)
}

func (t *Thread) flush(stream Value) {
	if w, ok := t.writer(stream).(interface{ Flush() error }); ok {
		t.spend(1000)
		t.must(w.Flush())
	}
}

func printValues(t *Thread, a []Value) {
	stream := Value{&streamObject, stdout}
	if a[3].given() {
		if stream = a[3]; !stream.is(streamKind) || textKindOf(stream) != strKind {
			panic(t.refusal("print() can write only to sys.stdout and sys.stderr"))
		}
	}
	p := t.printer()
	punctuate := func(given Value, usual string) {
		if given.given() {
			p.str(t.strArg(given))
		} else {
			p.add(usual)
		}
	}
	for i, x := range a[0].elems() {
		if i > 0 {
			punctuate(a[1], " ")
		}
		p.str(x)
	}
	punctuate(a[2], "\n")
	t.write(stream, p.text)
	if p.done(); a[4].given() && a[4].Truth() {
		t.flush(stream)
	}
}
