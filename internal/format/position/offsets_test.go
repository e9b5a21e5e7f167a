package position_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"limeric/internal/format/position"
)

func TestOffsetsAgreeWithCounting(t *testing.T) {
	const text = "aé€😀b😀😀c"
	for unit, count := range map[position.Unit]func(string) int{
		position.Bytes:      func(s string) int { return len(s) },
		position.CodePoints: func(s string) int { return len([]rune(s)) },
		position.UTF16:      func(s string) int { return len(utf16.Encode([]rune(s))) },
	} {
		offsets := position.NewOffsets(text, unit)
		between := map[int]int{}
		for i := range text {
			between[count(text[:i])] = i
			if got := offsets.FromByte(i); got != count(text[:i]) {
				t.Errorf("byte %d is %s %d, want %d", i, unit, got, count(text[:i]))
			}
		}
		for start := range count(text) {
			span, err := offsets.Span(start, count(text))
			if want, ok := between[start]; ok && (err != nil || span.Start != want || span.End != len(text)) {
				t.Errorf("%s %d gives %v, %v; want byte %d", unit, start, span, err, want)
			} else if !ok && (err == nil || !strings.Contains(err.Error(), "cuts a character")) {
				t.Errorf("%s %d is inside a character, but gives %v, %v", unit, start, span, err)
			}
		}
	}
}
