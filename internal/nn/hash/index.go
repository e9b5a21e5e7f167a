package hash

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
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

// Find returns the position of key, or -1.
func (x *Index) Find(key uint64) int {
	bounds := le.Uint64(x.directory[key>>x.shift*4:])
	for i, end := int(uint32(bounds)), int(bounds>>32); i < end; i++ {
		if le.Uint32(x.prints[4*i:]) == uint32(key) {
			return i
		}
	}
	return -1
}

// AppendFound appends the position of each key that the index has. Its first pass has
// no branch that depends on memory, so the keys wait for the cache together and not in turn.
func (x *Index) AppendFound(positions []int32, keys []uint64) []int32 {
	if len(x.prints) == 0 {
		return positions
	}
	for len(keys) > 0 {
		var buckets [32]struct{ start, end, print uint32 }
		count := min(len(keys), len(buckets))
		for i, key := range keys[:count] {
			bounds := le.Uint64(x.directory[key>>x.shift*4:])
			buckets[i].start, buckets[i].end = uint32(bounds), uint32(bounds>>32)
			buckets[i].print = le.Uint32(x.prints[min(4*int(uint32(bounds)), len(x.prints)-4):])
		}
		for i, b := range buckets[:count] {
			if b.start < b.end && b.print == uint32(keys[i]) {
				positions = append(positions, int32(b.start))
			} else if position := x.Find(keys[i]); position >= 0 {
				positions = append(positions, int32(position))
			}
		}
		keys = keys[count:]
	}
	return positions
}
