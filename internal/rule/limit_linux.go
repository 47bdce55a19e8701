package rule

import (
	"fmt"
	"os"
	"syscall"
)

// limitData has the kernel refuse memory that the watchdog is too slow to see.
// It limits data and not addresses, of which Starlark reserves 4 GB. The runtime
// keeps what it has mapped even after giving it back, hence the factor.
func limitData(bytes int64) error {
	statm, err := os.ReadFile("/proc/self/statm")
	var other, dataPages uint64
	if err == nil {
		_, _ = fmt.Sscan(string(statm), &other, &other, &other, &other, &other, &dataPages)
	}
	const threads = 128 << 20 // their stacks count as data
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, dataPages*uint64(os.Getpagesize())+threads+2*uint64(bytes))
	return syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
}
