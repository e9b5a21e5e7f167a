package main

import (
	"limeric/internal/format"
)

// maxJobs is far above any machine's cores, and below what would exhaust its memory.
const maxJobs = 4096

// checkShared refuses a wrong --from or --jobs.
func checkShared(from string, jobs int) error {
	if err := format.CheckReadable(from); err != nil {
		return usageError{err}
	}
	if jobs < 0 || jobs > maxJobs {
		return usagef("--jobs must be between 1 and %d", maxJobs)
	}
	return nil
}
