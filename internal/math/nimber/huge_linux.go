package nimber

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// useHugePages asks for pages of 2 MiB. A table is read at random, so with small pages
// most reads would first miss the processor's cache of addresses.
func useHugePages[T any](table []T) {
	const huge = 2 << 20
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), uintptr(len(table))*unsafe.Sizeof(table[0]))
	if skip := -uintptr(unsafe.Pointer(&table[0])) % uintptr(os.Getpagesize()); len(bytes) >= 2*huge {
		_ = unix.Madvise(bytes[skip:], unix.MADV_HUGEPAGE) // a refusal costs only time
	}
}
