//go:build !windows && (!unix || aix || solaris)

package atomicfile

import "os"

const noFollow = 0

func isLocked(*os.File) bool { return false }
