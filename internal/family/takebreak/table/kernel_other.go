//go:build !amd64 || purego

package table

// bestISA returns the fastest kernels that this machine runs.
func bestISA() isa { return portable }

func (isa) search(low, high []uint16, value uint16) int { return searchPortable(low, high, value) }

func (isa) sift(seen *valueSet, low, high []uint16, _ *sieve) { siftPortable(seen, low, high) }

func (isa) chain(values *[blockSize]uint16, m *marks, pushes *[ranks]marks) int {
	return chainPortable(values, m, pushes)
}

func (isa) mark(out []marks, m marking, sides []side, t *thread) { markPortable(out, m, sides, t) }
