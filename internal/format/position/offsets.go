// Package position converts offsets in a text between bytes, code points and UTF-16 units.
package position

import (
	"fmt"
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"limeric/internal/doc"
)

// Unit is what an offset counts. The zero value counts code points.
type Unit = doc.Unit

// The units.
const (
	CodePoints Unit = "codepoints"
	Bytes      Unit = "bytes"
	UTF16      Unit = "utf16"
)

// Units lists every unit.
var Units = [...]Unit{CodePoints, Bytes, UTF16}

// Offsets converts between the bytes of a text and another unit. It stores only
// the characters that are not ASCII.
type Offsets struct {
	text string
	wide []wideChar
}

// wideChar is where a character of several bytes ends.
type wideChar struct{ byteEnd, unitEnd int }

// NewOffsets indexes text, which must be valid UTF-8.
func NewOffsets(text string, unit Unit) Offsets {
	o := Offsets{text: text}
	if unit == Bytes {
		return o
	}
	wide := 0
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf && utf8.RuneStart(text[i]) {
			wide++
		}
	}
	o.wide = slices.Grow(o.wide, wide)
	units := 0
	for i, r := range text {
		units++
		if r < utf8.RuneSelf {
			continue
		}
		if unit == UTF16 {
			units += utf16.RuneLen(r) - 1
		}
		o.wide = append(o.wide, wideChar{i + utf8.RuneLen(r), units})
	}
	return o
}

// FromByte converts a byte offset that lies between characters.
func (o Offsets) FromByte(offset int) int {
	i := sort.Search(len(o.wide), func(i int) bool { return o.wide[i].byteEnd > offset })
	if i == 0 {
		return offset
	}
	return o.wide[i-1].unitEnd + offset - o.wide[i-1].byteEnd
}

func (o Offsets) toByte(offset int) int {
	i := sort.Search(len(o.wide), func(i int) bool { return o.wide[i].unitEnd > offset })
	if i == 0 {
		return offset
	}
	return o.wide[i-1].byteEnd + offset - o.wide[i-1].unitEnd
}

// Span converts [start, end) to bytes. It refuses a span that is empty, lies
// outside the text or cuts a character in two.
func (o Offsets) Span(start, end int) (doc.Span, error) {
	if length := o.FromByte(len(o.text)); start < 0 || end > length {
		return doc.Span{}, fmt.Errorf("span %d-%d is outside the text, whose length is %d", start, end, length)
	}
	if end <= start {
		return doc.Span{}, fmt.Errorf("span %d-%d does not end after its start", start, end)
	}
	s := doc.Span{Start: o.toByte(start), End: o.toByte(end)}
	if !utf8.RuneStart(o.text[s.Start]) || s.End < len(o.text) && !utf8.RuneStart(o.text[s.End]) {
		return doc.Span{}, fmt.Errorf("span %d-%d cuts a character in two", start, end)
	}
	return s, nil
}
