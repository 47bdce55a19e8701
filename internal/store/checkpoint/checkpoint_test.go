package checkpoint

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game"
)

const kayles = "the values of 0.77"

// kaylesValues are those of the sample, which was saved at 8 values and at 12.
func kaylesValues() []uint32 { return []uint32{0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	raw, err := os.ReadFile(path)
	must(t, err)
	return raw
}

func fileOf(t *testing.T, raw []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table")
	must(t, os.WriteFile(path, raw, 0o666))
	return path
}

func save(t *testing.T, path string, values []uint32) {
	t.Helper()
	f, err := Open(path, kayles)
	must(t, err)
	must(t, errors.Join(Save(f, values), f.Close()))
}

func load(t *testing.T, path string) ([]uint32, error) {
	f, err := Open(path, kayles)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var values []uint32
	err = f.Read(t.Context(), func(block []uint32) error {
		values = append(values, block...)
		return nil
	})
	return values, err
}

func wantValues(t *testing.T, path string, want []uint32) {
	t.Helper()
	if got, err := load(t, path); err != nil || !slices.Equal(got, want) {
		t.Fatalf("read %d values (error %v), want the %d that were saved", len(got), err, len(want))
	}
}

func wantRefusal(t *testing.T, raw []byte, cause string) {
	t.Helper()
	path := fileOf(t, raw)
	if _, err := load(t, path); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), cause) {
		t.Fatalf("got error %v, want bad input that says %q", err, cause)
	}
	if !bytes.Equal(contents(t, path), raw) {
		t.Fatal("the refused file was changed")
	}
}

func TestValuesOfEveryWidthComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	path := filepath.Join(t.TempDir(), "table")
	var values []uint32
	for width := range 33 {
		length := 1 + random.IntN(100)
		if width == 9 {
			length += 2 * blockLength
		}
		for range length {
			values = append(values, uint32(random.Uint64N(1<<width)))
		}
		save(t, path, values)
	}
	save(t, path, values[:5]) // a shorter run takes nothing away
	wantValues(t, path, values)
}

func TestAnOutcomeTakesOneBit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table")
	f, err := Open(path, kayles)
	must(t, err)
	must(t, errors.Join(Save(f, bytes.Repeat([]byte{0, 1}, 400_000)), f.Close()))
	if size := len(contents(t, path)); size > 101_000 {
		t.Errorf("800,000 outcomes take %d bytes", size)
	}
}

func TestVersion1IsReadAndWrittenAsItWas(t *testing.T) {
	sample := contents(t, "testdata/v1.checkpoint")
	wantValues(t, fileOf(t, sample), kaylesValues())
	path := fileOf(t, nil)
	save(t, path, kaylesValues()[:8])
	save(t, path, kaylesValues())
	if !bytes.Equal(contents(t, path), sample) {
		t.Error("the format changed without a new version")
	}
}

func TestASaveCutShortLeavesTheLastOne(t *testing.T) {
	path, values := fileOf(t, nil), kaylesValues()
	save(t, path, values[:3])
	before := contents(t, path)
	save(t, path, values)
	after := contents(t, path)
	for cut := len(before); cut <= len(after); cut++ {
		torn := fileOf(t, slices.Concat(before, after[len(before):cut]))
		wantValues(t, torn, values[:3])
		save(t, torn, values[:4])
		wantValues(t, torn, values[:4])
	}
}

func TestAnyChangedByteOrLostEndIsRefused(t *testing.T) {
	sample := contents(t, "testdata/v1.checkpoint")
	for i := range sample {
		changed := slices.Clone(sample)
		changed[i] ^= 1 << (i % 8)
		wantRefusal(t, changed, "damaged")
		if i > 0 {
			wantRefusal(t, sample[:i], "damaged")
		}
	}
}

func TestForeignFilesAreRefused(t *testing.T) {
	wantRefusal(t, []byte("my thesis\n"), "not a grundy checkpoint")
	wantRefusal(t, newHeader("the values of 0.6").bytes(), `holds "the values of 0.6"`)
	later := newHeader(kayles)
	later.Version++
	wantRefusal(t, later.bytes(), "version 2")
	boastful := newHeader(kayles)
	boastful.Count = 1 << 60
	wantRefusal(t, boastful.bytes(), "damaged")
	boastful.Count = 3
	wantRefusal(t, boastful.bytes(), "damaged")
	if _, err := Open(t.TempDir(), kayles); !errors.Is(err, game.ErrBadInput) {
		t.Errorf("a directory gives %v", err)
	}
}

func TestASecondWriterIsRefusedUntilTheFirstCloses(t *testing.T) {
	path := fileOf(t, nil)
	first, err := Open(path, kayles)
	must(t, err)
	if _, err := Open(path, kayles); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), "in use by another run, or by another game") {
		t.Errorf("the second writer got %v", err)
	}
	must(t, errors.Join(Save(first, kaylesValues()), first.Close()))
	wantValues(t, path, kaylesValues())
}

func TestAFailedSaveIsAPlainErrorAndKeepsTheLastOne(t *testing.T) {
	path := fileOf(t, nil)
	f, err := Open(path, kayles)
	must(t, err)
	must(t, errors.Join(Save(f, kaylesValues()[:5]), f.Close()))
	if err := Save(f, kaylesValues()); err == nil || errors.Is(err, game.ErrBadInput) || f.Len() != 5 {
		t.Errorf("saving to a closed file gives %v and length %d", err, f.Len())
	}
	wantValues(t, path, kaylesValues()[:5])
}

func TestASaveIsDueOnlyAfterTheInterval(t *testing.T) {
	f, err := Open(fileOf(t, nil), kayles)
	must(t, err)
	defer f.Close()
	f.next = f.next.Add(-interval - time.Second)
	if !f.Due() {
		t.Error("not due after the interval")
	}
	must(t, Save(f, kaylesValues()))
	if f.Due() {
		t.Error("due right after a save")
	}
}
