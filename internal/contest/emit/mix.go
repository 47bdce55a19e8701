package emit

import "slices"

// This file packs a table that seldom repeats itself, at the entropy of its entries. The
// method is Duda's range variant of asymmetric numeral systems; unmix in library.txt reads it.

const (
	slots     = 1 << 16 // that the entries share, by how often each comes
	mixBase   = 86      // the characters from ( to ~, without the backslash
	leastMix  = slots << 16
	mostKinds = 1000 // of entries
)

// mix returns the packed entries and the slots of each kind, from the least. It gives up
// past the given number of bytes.
func mix(entries []int64, least int64, most int) (packed string, shares []int64, ok bool) {
	if slices.Max(entries)-least >= mostKinds {
		return "", nil, false
	}
	shares = make([]int64, slices.Max(entries)-least+1)
	for _, entry := range entries {
		shares[entry-least]++
	}
	starts := make([]int64, len(shares)+1)
	for i, count := range shares {
		shares[i] = min(count, 1) + count*(slots-int64(len(shares)))/int64(len(entries))
		starts[i+1] = starts[i] + shares[i]
	}
	var digits []byte // from the last
	x := int64(leastMix)
	shed := func(below int64) {
		for ; x >= below; x /= mixBase {
			digit := byte('(' + x%mixBase)
			if digit >= '\\' {
				digit++
			}
			digits = append(digits, digit)
		}
	}
	for i := len(entries) - 1; i >= 0 && len(digits) <= most; i-- {
		kind := entries[i] - least
		shed(leastMix / slots * mixBase * shares[kind])
		x = x/shares[kind]*slots + x%shares[kind] + starts[kind]
	}
	shed(1)
	slices.Reverse(digits)
	return string(digits), shares, len(digits) <= most
}
