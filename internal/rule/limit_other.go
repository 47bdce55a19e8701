//go:build !linux

package rule

// limitData does nothing: here the watchdog alone bounds a child.
func limitData(int64) error { return nil }
