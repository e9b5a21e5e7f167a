//go:build !purego && !linux

package kernel

func mayUseTiles() bool { return false }
