package quotient

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A Playout finds genera from the definition. They do not add, so it visits whole sums.
type Playout struct {
	lister *Finder // numbers the parts, and finds no quotient
	genera []Exponents
	byText map[string]int32
	ofSum  map[string]int32 // by the sorted numbers of the parts that have a move
	key    []byte
}

// NewPlayout returns one that has done no work yet.
func NewPlayout(env *game.Env) *Playout {
	return &Playout{lister: New(env, game.Values), byText: map[string]int32{}, ofSum: map[string]int32{}}
}

// Close implements io.Closer.
func (p *Playout) Close() error {
	p.lister.Close()
	*p = *NewPlayout(p.lister.env)
	return nil
}

// Genus returns the exponents of a position, within so many more steps.
func (p *Playout) Genus(ctx context.Context, position []game.Component, steps game.Steps) (Exponents, error) {
	p.lister.work, p.lister.limit = 0, steps
	var parts []int32
	for _, c := range position {
		part, err := p.lister.list(ctx, p.lister.row(c.Game), c.Part)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	genus, err := p.visit(ctx, p.replace(nil, nil, -1, parts))
	if err != nil {
		return nil, err
	}
	return p.genera[genus], nil
}

// replace appends a sorted sum in which other parts stand for the one at a place.
func (p *Playout) replace(result, parts []int32, at int, others []int32) []int32 {
	for i, part := range parts {
		if i != at {
			result = append(result, part)
		}
	}
	for _, part := range others {
		if len(p.lister.parts[part].listed) > 0 {
			place, _ := slices.BinarySearch(result, part)
			result = slices.Insert(result, place, part)
		}
	}
	return result
}

func (p *Playout) keyOf(parts []int32) []byte {
	p.key = p.key[:0]
	for _, part := range parts {
		p.key = binary.AppendUvarint(p.key, uint64(part))
	}
	return p.key
}

func (p *Playout) visit(ctx context.Context, parts []int32) (int32, error) {
	p.lister.work += game.Steps(100 + 8*len(parts))
	if genus, known := p.ofSum[string(p.keyOf(parts))]; known {
		return genus, nil
	} else if err := p.lister.spent(ctx); err != nil {
		return 0, err
	}
	var genera, option []int32
	for i, part := range parts {
		if i > 0 && part == parts[i-1] {
			continue
		}
		for left := range p.lister.parts[part].eachOption {
			option = p.replace(option[:0], parts, i, left)
			genus, err := p.visit(ctx, option)
			if err != nil {
				return 0, err
			}
			genera = append(genera, genus)
		}
	}
	slices.Sort(genera)
	genus, key := p.after(slices.Compact(genera)), string(p.keyOf(parts))
	if err := p.lister.kept.Take(1, int64(80+len(key)), "the table of genera"); err != nil {
		return 0, err
	}
	p.ofSum[key] = genus
	return genus, nil
}

// after returns the genus of a position from those of its options. With a heap of 2 added
// there are two more options: to take that heap, and to leave 1 of it, which changes the
// last bit of a misère value.
func (p *Playout) after(options []int32) int32 {
	var e Exponents
	longest, seen := 2, newMarks(len(options)+4)
	for twos := 0; twos <= longest || e[twos-1] != e[twos-3]; twos++ {
		seen.reset()
		strike := func(value int64) { seen.add(int(min(value, int64(len(options)+3)))) }
		for _, option := range options {
			strike(p.genera[option].At(twos))
			longest = max(longest, len(p.genera[option]))
		}
		if twos > 0 {
			strike(e[twos-1])
			strike(e[twos-1] ^ 1)
		} else if len(options) == 0 {
			strike(0)
		}
		mex := 0
		for seen.has(mex) {
			mex++
		}
		e = append(e, int64(mex))
	}
	e = e.shortest()
	genus, known := p.byText[e.String()]
	if !known {
		genus = int32(len(p.genera))
		p.byText[e.String()], p.genera = genus, append(p.genera, e)
	}
	return genus
}
