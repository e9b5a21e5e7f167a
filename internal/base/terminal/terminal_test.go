package terminal

import "testing"

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë 👩‍👧\tstays\n":     "Zoë 👩‍👧\tstays\n",
		"a\r\nb\rc":            "a\nb\nc",
		"\x1b[2J\a":            "␛[2J␇",
		"\u009b\u202e\x7f\xff": "\ufffd\ufffd\ufffd\ufffd",
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
}
