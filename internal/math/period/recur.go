package period

// backwards reads a table from its end: its values, or the steps between them.
type backwards[T Value] struct {
	values []T
	steps  bool
}

func (b backwards[T]) at(i int) int64 {
	n := len(b.values) - 1 - i
	if !b.steps {
		return int64(b.values[n])
	}
	return int64(b.values[n]) - int64(b.values[n-1])
}

// probe is how many values skip compares at once.
const probe = 8

// skip returns the first shift from the given one at which the values at a place
// recur, or else the last shift. It spares a branch that no processor predicts.
func (b backwards[T]) skip(place, shift, last int) int {
	values := b.values[:len(b.values)-place]
	want := [probe]T(values[len(values)-probe:])
	for shift < last && [probe]T(values[len(values)-shift-probe:]) != want {
		shift++
	}
	return shift
}

// recur returns the least shift at which the first window of text's size
// entries occurs again, or 0.
//
// It is the two-way search of Crochemore and Perrin, which needs no table. The
// window is cut at a critical point: a mismatch to the right of it rules out
// every shift up to the mismatch, and one to the left every shift below the
// window's period.
func recur[T Value](text backwards[T], size, window int) int {
	if window < 1 || window >= size {
		return 0
	}
	// Mostly not even the start of the window recurs, and then it need not be cut.
	shift := 1
	if start := window / 16; start >= probe {
		if shift = recur(text, size-window+start, start); shift == 0 {
			return 0
		}
	}
	cut, period := greatestSuffix(text, window, false)
	if c, p := greatestSuffix(text, window, true); c > cut {
		cut, period = c, p
	}
	if mismatch(text, 0, cut, period) < cut {
		period = max(cut, window-cut) + 1
	}
	for shift+window <= size {
		if !text.steps && window >= probe {
			shift = text.skip(min(cut, window-probe), shift, size-window)
		}
		switch i := mismatch(text, cut, window, shift); {
		case i < window:
			shift += i - cut + 1
		case mismatch(text, 0, cut, shift) < cut:
			shift += period
		default:
			return shift
		}
	}
	return 0
}

// mismatch returns the first index in from..to-1 that differs from the entry
// shift further on, or to.
func mismatch[T Value](text backwards[T], from, to, shift int) int {
	for from < to && text.at(from) == text.at(from+shift) {
		from++
	}
	return from
}

// greatestSuffix returns where the lexicographically greatest suffix of the
// window starts, under the usual order or its reverse, and that suffix's period.
func greatestSuffix[T Value](text backwards[T], window int, reverse bool) (start, period int) {
	period = 1
	for rival, matched := 1, 0; rival+matched < window; {
		switch a, b := text.at(rival+matched), text.at(start+matched); {
		case a == b:
			if matched++; matched == period {
				rival, matched = rival+period, 0
			}
		case (a < b) != reverse:
			rival, matched = rival+matched+1, 0
			period = rival - start
		default:
			start, rival, matched, period = rival, rival+1, 0, 1
		}
	}
	return start, period
}
