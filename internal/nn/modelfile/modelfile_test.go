package modelfile

import (
	"bytes"
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"testing"
)

func sample() Sections {
	s := Sections{"a/text": []byte("words"), "a/empty": {}, "b/numbers": Bytes([]int32{1, -2, 3})}
	s.SetJSON("c", map[string]int{"n": 7})
	return s
}

func TestRoundTrip(t *testing.T) {
	got, err := Decode(sample().Encode())
	if err != nil || !maps.EqualFunc(got, sample(), bytes.Equal) {
		t.Fatalf("got %q, %v", got, err)
	}
	if under := slices.Sorted(maps.Keys(got.Under("a/"))); !slices.Equal(under, []string{"a/empty", "a/text"}) {
		t.Errorf("Under = %q", under)
	}
}

func TestNoDamageGoesUnnoticed(t *testing.T) {
	file := sample().Encode()
	for n := range len(file) {
		if _, err := Decode(file[:n]); err == nil {
			t.Errorf("cut to %d bytes: no error", n)
		}
		damaged := slices.Clone(file)
		damaged[n] ^= 0x10
		// Only the padding between sections may change without an error.
		if got, err := Decode(damaged); err == nil && !maps.EqualFunc(got, sample(), bytes.Equal) {
			t.Errorf("byte %d changed the content with no error", n)
		}
	}
}

func TestErrorsSayWhy(t *testing.T) {
	file := sample().Encode()
	newer, flipped := slices.Clone(file), slices.Clone(file)
	newer[len(magic)] = Version + 1
	flipped[len(file)-1]++
	for want, data := range map[string][]byte{
		"not a Limeric model": []byte("Once upon a time"), "upgrade Limeric": newer,
		"cut short": file[:len(file)-1], `section "c" fails its checksum`: flipped,
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// With shared bytes, a small file could ask for any amount of checking and of memory.
func TestSectionsMayNotOverlap(t *testing.T) {
	file := Sections{"a": []byte("same"), "b": []byte("same")}.Encode()
	const first, second, end = headerSize + nameSize, headerSize + entrySize + nameSize, headerSize + 2*entrySize
	copy(file[second:], file[first:][:8])
	le.PutUint32(file[end:], crc32.Checksum(file[:end], castagnoli))
	if _, err := Decode(file); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), `section "b" overlaps`) {
		t.Errorf("got %v", err)
	}
}

func TestArraysNeedNoAlignment(t *testing.T) {
	for shift := range 4 {
		s, err := Decode(append(make([]byte, shift), sample().Encode()...)[shift:])
		r := &Reader{Sections: s, Err: err}
		if got := Array[int32](r, "b/numbers", 3); r.Err != nil || !slices.Equal(got, []int32{1, -2, 3}) {
			t.Errorf("shifted by %d: %v, %v", shift, got, r.Err)
		}
	}
}

func TestReaderKeepsTheFirstError(t *testing.T) {
	r := &Reader{Sections: sample()}
	Array[int32](r, "b/numbers", 4)
	r.Index("absent")
	if !errors.Is(r.Err, ErrDamaged) || !strings.Contains(r.Err.Error(), "12 bytes, want 16") {
		t.Errorf("got %v", r.Err)
	}
}
