// Package limittest lets a test reach a limit with a small input.
package limittest

import (
	"testing"

	"limeric/internal/base/limit"
)

// Lower sets a limit until the test ends. The test must not be parallel.
func Lower(tb testing.TB, l *limit.Limit, to int) {
	was := l.Max
	l.Max = to
	tb.Cleanup(func() { l.Max = was })
}
