package rule

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/python"
)

// A fingerprinter tells the keywords of questions apart by their contents.
//
// A program may pass the same graph to 10^5 questions. So a large value is read once, and
// then known by its digest for as long as main changes none of the containers in it.
type fingerprinter struct {
	thread  *python.Thread
	longest int // of the marks of one value
	marks   []byte
	digests map[python.Value]digest
	changes int // the thread's count when the digests were taken
}

type digest struct {
	sum  [sha256.Size]byte
	size int // of the marks that it stands for
}

// bytesForMark bounds the memory that a param takes for each byte of its marks, with its
// copy, its shape and its translation.
const bytesForMark = 64

func newFingerprinter(t *python.Thread, memory *game.Budget) fingerprinter {
	return fingerprinter{thread: t, longest: int(max(memory.Limit(), freeMemory) / bytesForMark), digests: map[python.Value]digest{}}
}

// of returns bytes that differ for any two dicts of keywords that a rule could tell apart, and
// are good until the next call. The size is what they would have with no digest.
func (f *fingerprinter) of(keywords python.Value) (fingerprint []byte, size int, err error) {
	const large, mostDigests = 256, 64
	if f.thread.Changes() != f.changes || len(f.digests) >= mostDigests {
		clear(f.digests)
		f.changes = f.thread.Changes()
	}
	f.marks = f.marks[:0]
	names, values, _ := keywords.Items()
	for i, v := range values {
		if err := f.mark(names[i], 0); err != nil {
			return nil, 0, err
		}
		d, known := f.digests[v]
		if start := len(f.marks); !known {
			if err := f.mark(v, 0); err != nil {
				return nil, 0, err
			} else if d.size = len(f.marks) - start; d.size < large {
				continue
			}
			d.sum = sha256.Sum256(f.marks[start:])
			f.marks, f.digests[v] = f.marks[:start], d
		}
		f.marks, size = append(append(f.marks, "digest\x00"...), d.sum[:]...), size+d.size
	}
	return f.marks, size + len(f.marks), nil
}

// mark appends the type and the contents of a value.
func (f *fingerprinter) mark(v python.Value, depth int) (err error) {
	const deepest = 1000
	if depth > deepest {
		return game.OutOfReach("a param nests more than %d deep, or holds itself", deepest)
	}
	kind := v.Type()
	f.marks = append(append(f.marks, kind...), 0)
	var members []python.Value
	switch kind {
	case "int":
		n, _ := v.Big()
		f.marks = append(n.Append(f.marks, 16), 0)
	case "str":
		text, _ := v.Text()
		f.marks = append(binary.AppendUvarint(f.marks, uint64(len(text))), text...)
	case "bool", "NoneType", "float":
		f.marks = append(append(f.marks, v.String()...), 0)
	default:
		if members, err = f.membersOf(v); err != nil {
			return err
		}
		f.marks = binary.AppendUvarint(f.marks, uint64(len(members)))
	}
	err = f.thread.Spend(int64(20 + 4*len(members)))
	for i := 0; i < len(members) && err == nil; i++ {
		if n, _ := members[i].Int(); members[i] == python.Int(n) {
			f.marks = binary.AppendVarint(append(f.marks, 0), n)
		} else {
			err = f.mark(members[i], depth+1)
		}
	}
	if err == nil && len(f.marks) > f.longest {
		return game.Limited(game.MoreMemory, "a param is too large for the memory limit")
	}
	return err
}

func (f *fingerprinter) membersOf(v python.Value) ([]python.Value, error) {
	v.Watch()
	if from, to, step, isRange := v.Range(); isRange {
		return []python.Value{from, to, step}, nil
	} else if keys, values, isDict := v.Items(); isDict {
		return append(keys, values...), nil
	} else if slices.Contains([]string{"list", "set", "frozenset", "deque", "bytes"}, v.Type()) || isTuple(v) {
		return f.thread.Members(v)
	}
	return nil, game.BadInput("a param is plain data, and cannot have the %s %s in it", v.Type(), v)
}

func isTuple(v python.Value) bool {
	_, is := v.Tuple()
	return is
}
