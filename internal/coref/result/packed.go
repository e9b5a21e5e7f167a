package result

import (
	"encoding/binary"
	"math"
	"slices"

	"limeric/internal/doc"
)

// packed is values as varints. Results wait in this form for the end of a text, in a tenth of the
// memory and with no pointer for the collector to follow. They are read in the order of their writing.
type packed []byte

func (p *packed) putInt(n int) { *p = binary.AppendVarint(*p, int64(n)) }

func (p *packed) int() int {
	n, size := binary.Varint(*p)
	*p = (*p)[size:]
	return int(n)
}

// putFloat is shortest for a number that has two decimals.
func (p *packed) putFloat(x float64) {
	if n := int(math.Round(x * 100)); math.Abs(x) < 1e6 && math.Float64bits(float64(n)/100) == math.Float64bits(x) {
		p.putInt(2 * n)
		return
	}
	p.putInt(1)
	*p = binary.LittleEndian.AppendUint64(*p, math.Float64bits(x))
}

func (p *packed) float() float64 {
	if n := p.int(); n != 1 {
		return float64(n/2) / 100
	}
	bits := binary.LittleEndian.Uint64(*p)
	*p = (*p)[8:]
	return math.Float64frombits(bits)
}

func (p *packed) putString(s string) {
	p.putInt(len(s))
	*p = append(*p, s...)
}

func (p *packed) string() string {
	n := p.int()
	s := string((*p)[:n])
	*p = (*p)[n:]
	return s
}

// putSpan is shortest for the zero value, and for a span that starts near origin.
func (p *packed) putSpan(s doc.Span, origin int) {
	if s == (doc.Span{}) {
		p.putInt(-1)
		return
	}
	p.putInt(2 * s.Len())
	p.putInt(s.Start - origin)
}

func (p *packed) span(origin int) doc.Span {
	twice := p.int()
	if twice == -1 {
		return doc.Span{}
	}
	start := origin + p.int()
	return doc.Span{Start: start, End: start + twice/2}
}

var kinds = [...]doc.Kind{"", doc.KindName, doc.KindNominal, doc.KindPronoun}

func (p *packed) putKind(k doc.Kind) { p.putInt(slices.Index(kinds[:], k)) }
func (p *packed) kind() doc.Kind     { return kinds[p.int()] }

// putMention keeps the fields that a Recorder sets.
func (p *packed) putMention(m *doc.Mention) {
	p.putSpan(m.Span, 0)
	p.putSpan(m.Head, m.Start)
	p.putSpan(m.Core, m.Start)
	p.putSpan(m.Name, m.Start)
	p.putKind(m.Kind)
	p.putInt(m.Sentence)
	p.putFloat(m.Confidence)
}

func (p *packed) mention() doc.Mention {
	s := p.span(0)
	return doc.Mention{
		Span: s, Head: p.span(s.Start), Core: p.span(s.Start), Name: p.span(s.Start),
		Kind: p.kind(), Sentence: p.int(), Confidence: p.float(),
	}
}

func putList[T any](p *packed, items []T, put func(*T)) {
	p.putInt(len(items))
	for i := range items {
		put(&items[i])
	}
}

// list returns nil for an empty one.
func list[T any](p *packed, next func() T) []T {
	n := p.int()
	if n == 0 {
		return nil
	}
	items := make([]T, n)
	for i := range items {
		items[i] = next()
	}
	return items
}
