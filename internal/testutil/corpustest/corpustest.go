// Package corpustest finds the public corpora for the tests that need them.
package corpustest

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a corpus file under $LIMERIC_DATA. It skips the test
// where the variable is unset or the file is missing. Under CI, which has every
// file, a missing one fails the test.
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	root := os.Getenv("LIMERIC_DATA")
	if root == "" {
		tb.Skip("needs a corpus: set LIMERIC_DATA to the folder that docs/research/data.md describes")
	}
	path := filepath.Join(root, filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "" {
			tb.Skipf("needs a file that docs/research/data.md describes: %v", err)
		}
		tb.Fatalf("LIMERIC_DATA is set, but %v", err)
	}
	return path
}
