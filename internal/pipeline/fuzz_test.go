package pipeline_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/position"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

// openAndUse holds the loader to this: a model that opens also resolves. The text has
// the words that the small models' lexicon knows.
func openAndUse(t *testing.T, file []byte) {
	m, err := papers.Parts.Open(file)
	if err != nil {
		return
	}
	d := &doc.Document{
		Text: `Ana keeps a dog, a cat and geese. She feeds the dog, and it follows her. "I like your animal," said Zoë ` +
			`to the woman.`,
	}
	if err := m.Resolve(t.Context(), d, pipeline.Options{Singletons: true, Explain: true}); err != nil {
		t.Fatal(err)
	}
	jsonl.Encode(d, position.Bytes) // It panics on a number that JSON lacks.
}

func smallModels(f *testing.F) (all []modelfile.Sections) {
	for _, path := range modeltest.Small(f) {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		sections, err := modelfile.Decode(data)
		if err != nil {
			f.Fatal(err)
		}
		all = append(all, sections)
	}
	return all
}

// FuzzModelSections replaces cut bytes of one section with copies of a patch, and
// writes the file again, so that every checksum holds.
func FuzzModelSections(f *testing.F) {
	models := smallModels(f)
	var names []string
	for i, sections := range models {
		for _, name := range slices.Sorted(maps.Keys(sections)) {
			// The models have one lexicon and one annotator.
			if slices.Contains(names, name) && name != pipeline.ManifestSection {
				continue
			}
			names = append(names, name)
			which, size := uint8(slices.Index(slices.Sorted(maps.Keys(sections)), name)), uint32(len(sections[name]))
			f.Add(uint8(i), which, uint32(0), size, []byte{}, uint32(0))
			f.Add(uint8(i), which, uint32(0), size, []byte{0xff}, size)
			f.Add(uint8(i), which, uint32(0), size, []byte{0x7f}, size)
			f.Add(uint8(i), which, size/2, uint32(1), []byte("9"), uint32(1))
		}
	}
	f.Fuzz(func(t *testing.T, model, section uint8, at, cut uint32, patch []byte, copies uint32) {
		sections := maps.Clone(models[int(model)%len(models)])
		name := slices.Sorted(maps.Keys(sections))[int(section)%len(sections)]
		data := sections[name]
		start := int(at) % (len(data) + 1)
		inserted := bytes.Repeat(patch, min(int(copies), 2*len(data)/max(len(patch), 1)+1))
		sections[name] = slices.Concat(data[:start], inserted, data[min(start+int(cut), len(data)):])
		openAndUse(t, sections.Encode())
	})
}

// FuzzModelSettings replaces a section of JSON, which the fuzzer can then change in detail.
func FuzzModelSettings(f *testing.F) {
	models := smallModels(f)
	for i, sections := range models {
		for which, name := range slices.Sorted(maps.Keys(sections)) {
			if data := sections[name]; bytes.HasPrefix(data, []byte(`{"`)) {
				f.Add(uint8(i), uint8(which), data)
				f.Add(uint8(i), uint8(which), bytes.ReplaceAll(data, []byte("true"), []byte("false")))
				f.Add(uint8(i), uint8(which), bytes.ReplaceAll(data, []byte("false"), []byte("true")))
				f.Add(uint8(i), uint8(which), bytes.ReplaceAll(data, []byte(`"unit":`), []byte(`"unit":3e38,"":`)))
			}
		}
	}
	f.Fuzz(func(t *testing.T, model, section uint8, data []byte) {
		sections := maps.Clone(models[int(model)%len(models)])
		sections[slices.Sorted(maps.Keys(sections))[int(section)%len(sections)]] = data
		openAndUse(t, sections.Encode())
	})
}

// FuzzModelDirectory changes a file's header and directory, and then mends their checksum.
func FuzzModelDirectory(f *testing.F) {
	const header, entry = 16, 64
	sections := smallModels(f)[0]
	file, end := sections.Encode(), header+entry*len(sections)
	for _, at := range []uint16{8, 12, header, header + 44, header + 51, header + 52, header + 59} {
		f.Add(at, []byte{0xff}, uint32(0))
	}
	f.Add(uint16(0), []byte{}, uint32(len(file)-end))
	f.Fuzz(func(t *testing.T, at uint16, patch []byte, lost uint32) {
		changed := slices.Clone(file)
		copy(changed[int(at)%end:end], patch)
		binary.LittleEndian.PutUint32(changed[end:], crc32.Checksum(changed[:end], crc32.MakeTable(crc32.Castagnoli)))
		openAndUse(t, changed[:len(changed)-int(lost)%len(changed)])
	})
}
