package source_test

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"limeric/internal/format/source"
)

// FuzzDecode wants the same UTF-8 of a file whether it is read whole or as a slow stream.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		"Zoë", "Zo\xeb\xe2\x80\x99\xe9", "\xff\xfeZ\x00\x3d\xd8", "Z\x00o\x00e\x00", "<meta charset=koi8-r>\xf0", "%PDF-",
		"PK\x03\x04", "\x1f\x8b",
	} {
		f.Add(seed)
	}
	marks := []string{"\xff\xfe", "\xfe\xff", "\x00\x00\xfe\xff"}
	f.Fuzz(func(t *testing.T, saved string) {
		whole, err := source.Options{}.New("a", strings.NewReader(saved))
		if err != nil {
			return
		}
		text, err := whole.Text()
		if err != nil {
			return
		}
		var streamed strings.Builder
		slow, err := source.Options{}.New("a", iotest.OneByteReader(strings.NewReader(saved)))
		if err == nil {
			_, err = io.Copy(&streamed, slow.Checked())
		}
		// A stream never waits for more to guess from, so UTF-16 with no mark may be refused. It is never misread.
		unmarked := strings.Contains(saved, "\x00") &&
			!slices.ContainsFunc(marks, func(m string) bool { return strings.HasPrefix(saved, m) })
		if unmarked && err != nil {
			return
		}
		if err != nil || streamed.String() != text || !utf8.ValidString(text) {
			t.Errorf("got %q and %v, want %q", &streamed, err, text)
		}
	})
}
