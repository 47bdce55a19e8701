package plot

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/notation"
)

func made(t *testing.T, name string, to int64, q Query) *Picture {
	t.Helper()
	parser := notation.Parser{Read: func(string) ([]byte, error) {
		// 0 to 2 go round in a circle, 3 is over, 4 wins, and the rest are no positions.
		return []byte("def legal(n): return n < 5\ndef moves(n): return [(n + 1) % 3] if n < 3 else [0, 3] if n == 4 else []"), nil
	}}
	g, err := parser.Game(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	e := engine.New(game.NewEnv(), engine.Options{})
	defer parser.Close()
	defer e.Close()
	q.Game, q.From, q.To = g, cmp.Or(q.From, new(big.Int)), big.NewInt(to)
	p, err := Make(t.Context(), e, q)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func written(t *testing.T, p *Picture, format Format) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := p.Write(&file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// labels returns the texts of the SVG, which must be well formed.
func labels(t *testing.T, p *Picture) (texts []string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(written(t, p, SVG))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			texts = append(texts, string(text))
		}
	}
}

// redAt returns a test of whether the PNG shows a loss at a pair of slots.
func redAt(t *testing.T, p *Picture) func(x, y int64) bool {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(written(t, p, PNG)))
	if err != nil {
		t.Fatal(err)
	}
	c, err := newCanvas(p.chart.frame(), SVG)
	if err != nil {
		t.Fatal(err)
	}
	return func(x, y int64) bool {
		across, up := c.leftMargin+c.xAt(float64(x)+0.5), bottomMargin+c.yAt(float64(y)+0.5)
		r, _, b, _ := picture.At(int(across*pixels), picture.Bounds().Dy()-1-int(up*pixels)).RGBA()
		return r > b+0x6000
	}
}

func outcomes() Query { return Query{Box: engine.Box{Of: game.Outcomes}} }

func TestWythoffsRaysFollowTheGoldenRatio(t *testing.T) {
	const to = 60
	red := redAt(t, made(t, "wythoff", to, outcomes()))
	for x := range int64(to + 1) {
		for y := range int64(to + 1) {
			if want := min(x, y) == int64(math.Abs(float64(x-y))*math.Phi); red(x, y) != want {
				t.Errorf("%d,%d: red is %v", x, y, !want)
			}
		}
	}
}

func TestLosingHeapsAreRedInEveryKindOfPlot(t *testing.T) {
	loses := func(n int64) bool { return n%7 == 0 || n%7 == 2 } // in take:1,3,4
	q := outcomes()
	q.From = big.NewInt(3)
	dots := redAt(t, made(t, "take:1,3,4", 72, q))
	q.Wrap = 10
	rows := redAt(t, made(t, "take:1,3,4", 72, q))
	for i := range int64(70) {
		if dots(i, 0) != loses(3+i) || dots(i, 1) || rows(i%10, i/10) != loses(3+i) {
			t.Errorf("heap %d has the wrong colour", 3+i)
		}
	}
}

func TestBinningHidesNoLoss(t *testing.T) {
	// Taking 1..99999 loses at the multiples of 100000 alone.
	q := outcomes()
	dense := redAt(t, made(t, "take:1..99999", 999_999, q))
	q.Wrap = 1000
	rows := redAt(t, made(t, "take:1..99999", 999_999, q))
	for n := int64(100_000); n < 1e6; n += 100_000 {
		if !dense(n, 0) && !dense(n-700, 0) || dense(n+50_000, 0) || !rows(1, n/1000) || rows(1, n/1000+50) {
			t.Errorf("the loss at %d is not shown, or has spread", n)
		}
	}
}

// Two heaps of take:1,2 lose when they are equal modulo 3: a third of the grid.
func TestAGridShowsTheTrueShareOfLosses(t *testing.T) {
	q := outcomes()
	q.Heaps = 2
	red, count := redAt(t, made(t, "take:1,2", 500, q)), 0
	for cell := range int64(501 * 501) {
		if red(cell%501, cell/501) {
			count++
		}
	}
	if count != 501*501/3 {
		t.Errorf("%d of the cells are red, want %d", count, 501*501/3)
	}
	texts := strings.Join(labels(t, made(t, "take:1,2", 1499, q)), "|")
	if !strings.Contains(texts, "in all, 33.3% lose") || !strings.Contains(texts, "up to 33.3%") {
		t.Errorf("a grid of bins is labelled %s", texts)
	}
}

// A letter that no font has is drawn as an empty box, the same for all.
func TestAPNGTellsKoreanAndChineseNamesApart(t *testing.T) {
	for _, names := range [][2]string{{"돌.py", "물.py"}, {"石.py", "子.py"}} {
		if bytes.Equal(written(t, made(t, names[0], 3, Query{}), PNG), written(t, made(t, names[1], 3, Query{}), PNG)) {
			t.Errorf("%s is drawn as %s is", names[0], names[1])
		}
	}
	face, err := newTypeface()
	if got := face.borrow("a\U000F1234"); err != nil || got != `a\U000f1234` {
		t.Errorf("a letter that no font has became %q, %v", got, err)
	}
}

func TestPicturesAreLabelled(t *testing.T) {
	for _, c := range []struct {
		picture *Picture
		want    []string
	}{
		// Guy and Smith's period.
		{made(t, "kayles", 150, Query{}), []string{"kayles: Grundy values", "period 12 from heap 71 on, proved", "preperiod", "period", "heap", "value", "140"}},
		{made(t, "nim", 0, Query{}), []string{"0"}},
		{made(t, "take:1,2", 9, Query{Box: engine.Box{Heaps: 2}}), []string{"first heap", "second heap", "1 to 3"}},
		{made(t, "take:1,2", 1e18+5, Query{Box: engine.Box{From: big.NewInt(1e18)}}), []string{"heap − 1000000000000000000"}},
		{made(t, "</text><b>&\x00\".star", 9, Query{}), []string{`</text><b>&\x00".star: Grundy values`, "draw", "win"}},
		{made(t, "돌게임 取石子.py", 9, Query{}), []string{"돌게임 取石子.py: Grundy values"}},
		{made(t, "ring.star", 9, outcomes()), []string{"draw", "lose", "win"}},
		{made(t, "ring.star", 9, Query{Wrap: 3}), []string{"draw", "wins, with no value"}},
	} {
		texts := labels(t, c.picture)
		for _, want := range c.want {
			if !slices.Contains(texts, want) {
				t.Errorf("no label %q among %s", want, strings.Join(texts, " | "))
			}
		}
	}
}

// Noise is what compresses worst.
func TestFilesStayUnderAMegabyte(t *testing.T) {
	side := func(n int64) axis { return axis{count: n, step: 1} }
	rows := axis{count: mostSquares, step: mostSquares, reversed: true}
	formats := []Format{SVG}
	if gametest.Long() {
		formats = append(formats, PNG)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for cells, c := range map[int]chart{
		1e6: newScatter(game.Values, side(1e6)), 1000*1000 - 1: newGrid(game.Values, side(1000), side(1000)),
		mostSquares * mostSquares: newGrid(game.Values, side(mostSquares), rows),
	} {
		for range cells {
			c.add([]game.Cell{random.Uint32N(500)})
		}
		for _, format := range formats {
			if size := len(written(t, &Picture{chart: c}, format)); size >= 1e6 {
				t.Errorf("%d cells make %d bytes of %s", cells, size, format)
			}
		}
	}
}
