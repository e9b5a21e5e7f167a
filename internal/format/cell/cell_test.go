package cell

import "testing"

func TestTextComesBack(t *testing.T) {
	for text, want := range map[string]string{
		"Ana": "Ana", "May": "May", "Chapter 1": "Chapter 1", "O'Hara": "O'Hara",
		"=1+1": "'=1+1", "a; @b": "a; '@b", "-1": "'-1", "1.": "'1.", "3 May": "'3 May", "1e5": "'1e5", "True": "'True",
		"'Tis": "''Tis", "'1": "''1", "'=a": "''=a",
	} {
		if got := Text(text); got != want || Unguard(got) != text {
			t.Errorf("%q: got %q, and back %q", text, got, Unguard(got))
		}
	}
	if got := Unguard("'Tis"); got != "'Tis" {
		t.Errorf("got %q", got)
	}
}
