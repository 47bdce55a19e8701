//go:build !linux

package nimber

func useHugePages[T any]([]T) {}
