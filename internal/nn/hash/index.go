package hash

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"limeric/internal/nn/kernel"
)

// Index maps keys to the positions 0 to Len-1, from bytes used in place.
//
// The bytes are a count, a directory of buckets chosen by a key's top bits, and
// each key's low 32 bits. A stranger is taken for a member about once in two
// billion lookups.
type Index struct {
	shift     uint
	directory []byte
	prints    []byte
}

var le = binary.LittleEndian

// bucketBits gives about two keys to a bucket.
func bucketBits(n int) uint { return uint(max(bits.Len(uint(n))-1, 1)) }

// BuildIndex sorts keys, which must be distinct, into the order of their
// positions, and returns the bytes of their index.
func BuildIndex(keys []uint64) []byte {
	slices.Sort(keys)
	b := bucketBits(len(keys))
	out := le.AppendUint32(nil, uint32(len(keys)))
	next := 0
	for bucket := range uint64(1)<<b + 1 {
		for next < len(keys) && keys[next]>>(64-b) < bucket {
			next++
		}
		out = le.AppendUint32(out, uint32(next))
	}
	for _, k := range keys {
		out = le.AppendUint32(out, uint32(k))
	}
	return out
}

// OpenIndex checks data, so that Find never reads outside it.
func OpenIndex(data []byte) (Index, error) {
	errShape := errors.New("malformed index")
	if len(data) < 4 {
		return Index{}, errShape
	}
	n := int(le.Uint32(data))
	b := bucketBits(n)
	split := 4 + 4*(1<<b+1)
	if len(data) != split+4*n {
		return Index{}, errShape
	}
	for at := 4; at < split; at += 4 {
		if int(le.Uint32(data[at:])) > n {
			return Index{}, errShape
		}
	}
	return Index{shift: 64 - b, directory: data[4:split], prints: data[split:]}, nil
}

// Len is the number of keys.
func (x *Index) Len() int { return len(x.prints) / 4 }

// bucket returns the positions that key may have.
func (x *Index) bucket(key uint64) (start, end int) {
	bounds := le.Uint64(x.directory[key>>x.shift*4:])
	return int(uint32(bounds)), int(bounds >> 32)
}

// Find returns the position of key, or -1.
func (x *Index) Find(key uint64) int {
	const few = 4
	start, end := x.bucket(key)
	if end-start > few || start+few > x.Len() {
		for i := start; i < end; i++ {
			if le.Uint32(x.prints[4*i:]) == uint32(key) {
				return i
			}
		}
		return -1
	}
	// These compile to no branch, so one search need not wait for the memory of the one before.
	prints, found := (*[4 * few]byte)(x.prints[4*start:]), end
	if le.Uint32(prints[12:]) == uint32(key) {
		found = start + 3
	}
	if le.Uint32(prints[8:]) == uint32(key) {
		found = start + 2
	}
	if le.Uint32(prints[4:]) == uint32(key) {
		found = start + 1
	}
	if le.Uint32(prints[:]) == uint32(key) {
		found = start
	}
	if found >= end {
		found = -1
	}
	return found
}

// FindAll sets positions to the Find of each key. The keys wait for memory together, and not in turn.
func (x *Index) FindAll(positions []int32, keys []uint64) {
	if x.Len() == 0 {
		for i := range keys {
			positions[i] = -1
		}
		return
	}
	// These loops are short and do not branch, so that the processor gets far ahead of their loads.
	positions = positions[:len(keys)]
	for i, key := range keys {
		positions[i] = int32(le.Uint32(x.directory[key>>x.shift*4:]))
	}
	last := x.Len() - 1
	for i, start := range positions {
		positions[i] = int32(x.prints[4*min(int(start), last)])
	}
	for i, key := range keys {
		positions[i] = int32(x.Find(key))
	}
}

// Found drops the positions that are -1.
func Found(positions []int32) []int32 {
	kept := 0
	for _, p := range positions {
		positions[kept] = p
		kept += 1 + int(p>>31)
	}
	return positions[:kept]
}

// Expect fetches what finding the keys will read, and about what they will lead to in a table that
// has width records for each position. They thus wait for memory together, and not in turn.
func Expect[T any](x *Index, keys []uint64, records []T, width int) {
	for _, key := range keys {
		kernel.Fetch(x.directory[key>>x.shift*4:][:8])
	}
	for _, key := range keys {
		if start, end := x.bucket(key); start < end {
			kernel.Fetch(x.prints[4*start:][:4])
			kernel.Fetch(records[start*width:][:width])
		}
	}
}

// Fetch brings the whole index into the processor's cache.
func (x *Index) Fetch() {
	kernel.Fetch(x.directory)
	kernel.Fetch(x.prints)
}
