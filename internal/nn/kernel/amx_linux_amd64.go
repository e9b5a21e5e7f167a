//go:build !purego

package kernel

import "syscall"

// mayUseTiles asks Linux to save AMX's tiles for this process, without which they fault.
func mayUseTiles() bool {
	const requestPermission, tileData = 0x1023, 18
	_, _, failure := syscall.RawSyscall(syscall.SYS_ARCH_PRCTL, requestPermission, tileData, 0)
	return failure == 0
}
