// Package modelfile reads and writes the container that every model is stored
// in: named, checksummed sections that are used in place. docs/maintaining/model-file.md
// gives the layout.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
)

// Version is the format that this build writes, and the newest that it reads.
const Version = 1

const (
	magic      = "LIMERIC\x00"
	headerSize = len(magic) + 8
	nameSize   = 44
	entrySize  = nameSize + 20
	alignment  = 64
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// ErrDamaged is the cause of every error about a model that is not as it was written.
var ErrDamaged = errors.New("the model is damaged")

// Sections is the content of a model file, by name.
type Sections map[string][]byte

// Encode returns the file that holds s. Equal sections give equal bytes.
func (s Sections) Encode() []byte {
	names := slices.Sorted(maps.Keys(s))
	out := le.AppendUint32(le.AppendUint32([]byte(magic), Version), uint32(len(names)))
	end := headerSize + entrySize*len(names) + 4
	for _, name := range names {
		if len(name) > nameSize {
			panic("modelfile: section name too long: " + name)
		}
		out = append(append(out, name...), make([]byte, nameSize-len(name))...)
		out = le.AppendUint64(out, uint64(align(end)))
		out = le.AppendUint64(out, uint64(len(s[name])))
		out = le.AppendUint32(out, crc32.Checksum(s[name], castagnoli))
		end = align(end) + len(s[name])
	}
	out = slices.Grow(le.AppendUint32(out, crc32.Checksum(out, castagnoli)), end)
	for _, name := range names {
		out = append(out, make([]byte, align(len(out))-len(out))...)
		out = append(out, s[name]...)
	}
	return out
}

func align(n int) int { return (n + alignment - 1) / alignment * alignment }

// Decode checks every checksum and returns sections that point into data.
func Decode(data []byte) (Sections, error) { return decode(data, true) }

// DecodeBuiltIn is Decode for a file that is part of the program, and so is as sound as the code that would check it.
// It reads only the directory.
func DecodeBuiltIn(data []byte) (Sections, error) { return decode(data, false) }

func decode(data []byte, check bool) (Sections, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a Limeric model file")
	}
	cutShort := fmt.Errorf("%w: it is cut short", ErrDamaged)
	if len(data) < headerSize {
		return nil, cutShort
	}
	if v := le.Uint32(data[len(magic):]); v > Version {
		return nil, fmt.Errorf("the model has format version %d and this build reads up to %d: upgrade Limeric", v, Version)
	}
	end := headerSize + entrySize*int(le.Uint32(data[len(magic)+4:]))
	if len(data) < end+4 {
		return nil, cutShort
	}
	if crc32.Checksum(data[:end], castagnoli) != le.Uint32(data[end:]) {
		return nil, fmt.Errorf("%w: its directory fails its checksum", ErrDamaged)
	}
	s, free := Sections{}, uint64(end+4)
	for entry := range slices.Chunk(data[headerSize:end], entrySize) {
		name := string(bytes.TrimRight(entry[:nameSize], "\x00"))
		at, size := le.Uint64(entry[nameSize:]), le.Uint64(entry[nameSize+8:])
		if at > uint64(len(data)) || size > uint64(len(data))-at {
			return nil, cutShort
		}
		if at < free {
			return nil, fmt.Errorf("%w: section %q overlaps what is before it", ErrDamaged, name)
		}
		s[name], free = data[at:at+size:at+size], at+size
		if check && crc32.Checksum(s[name], castagnoli) != le.Uint32(entry[nameSize+16:]) {
			return nil, fmt.Errorf("%w: section %q fails its checksum", ErrDamaged, name)
		}
	}
	return s, nil
}
