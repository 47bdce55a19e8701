package search

import (
	"context"

	"github.com/grundy/grundy/internal/game"
)

// waiting spares a second listing of options that are dear to list. For each state on
// the path it holds the options that are not yet settled, and the values of those that are.
// It has room for few; past that a state is listed again, as one from a Stream always is.
type waiting struct {
	game.Account
	lists   []waitingList
	options []int64 // for each, its number of parts and of copies, and each part's length and key
	values  []uint32
	run     Run
}

type waitingList struct {
	first, next int // in options; the list runs to the end
	firstValue  int
	circle      bool // as in scan
}

// mostWaiting bounds the words of the options and the values, and the lists, each by itself.
const mostWaiting = 1 << 19

// add appends to one of the stacks, if there is room.
func add[T any](w *waiting, stack *[]T, elements ...T) bool {
	if need := len(*stack) + len(elements); need > cap(*stack) &&
		(need > mostWaiting || w.Held()+sizeOf[T](2*need) > w.Budget().Free()/16) {
		return false
	}
	return push(&w.Account, stack, elements...) == nil
}

func (w *waiting) begin() bool {
	return add(w, &w.lists, waitingList{first: len(w.options), next: len(w.options), firstValue: len(w.values)})
}

func (w *waiting) top() *waitingList { return &w.lists[len(w.lists)-1] }

func (w *waiting) end() {
	w.options, w.values = w.options[:w.top().first], w.values[:w.top().firstValue]
	w.lists = w.lists[:len(w.lists)-1]
}

func (w *waiting) clear() {
	w.Close()
	w.lists, w.options, w.values = nil, nil, nil
}

func (w *waiting) addOption(o *Run) bool {
	fits := add(w, &w.options, int64(len(o.Parts))<<2|min(o.Copies, 2+o.Copies&1))
	for _, key := range o.Parts {
		fits = fits && add(w, &w.options, int64(len(key))) && add(w, &w.options, key...)
	}
	return fits
}

// option returns the option at a place, and the place of the next.
func (w *waiting) option(at int) (*Run, int) {
	head := w.options[at]
	w.run = Run{Parts: w.run.Parts[:0], Count: 1, Copies: head & 3}
	at++
	for range head >> 2 {
		end := at + 1 + int(w.options[at])
		w.run.Parts, at = append(w.run.Parts, w.options[at+1:end]), end
	}
	return &w.run, at
}

// resume is run for a state whose options are waiting. It goes on from the option that it
// last stacked, and stops at the next that is not settled.
func (s *scan) resume(ctx context.Context, full bool) (cell, error) {
	if s.begin(ctx, full, 0); s.err != nil {
		return 0, s.err
	}
	w := &s.graph.waiting
	list := w.top()
	s.moves, s.circle = true, list.circle
	for list.next < len(w.options) {
		o, next := w.option(list.next)
		s.quota = len(o.Parts)
		value, known := s.look(o)
		if list.circle = s.circle; s.err != nil || s.stacked > 0 || s.circle && s.full {
			return 0, s.err
		} else if known && !s.full && value == 0 || s.wins {
			return s.cutOff(cutWin)
		} else if known && s.full {
			if err := push(&w.Account, &w.values, uint32(value)); err != nil {
				return 0, err
			}
		}
		list.next = next
	}
	for _, value := range w.values[list.firstValue:] {
		if !s.see(cell(value)) {
			return 0, s.err
		}
	}
	return s.conclude()
}
