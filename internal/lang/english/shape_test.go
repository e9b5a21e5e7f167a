package english_test

import (
	"testing"

	"limeric/internal/lang/english"
)

func TestShapeIgnoresTypography(t *testing.T) {
	for typeset, plain := range map[string]string{"’s": "'s", "non‑profit": "non-profit", "e\u0301s": "és"} {
		if got, want := english.Shape(typeset), english.Shape(plain); got != want {
			t.Errorf("%s has the shape %d, and %s has %d", typeset, got, plain, want)
		}
	}
}
