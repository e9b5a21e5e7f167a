package segment_test

import (
	"reflect"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/text/segment"
)

func FuzzSegmenter(f *testing.F) {
	for _, text := range []string{
		"Dr. Okafor didn't join the U.S. Army (in 1999).[3] \"Why?\" she asked — twice...\r\n\r\n- A list\n- at " +
			"10:32, for $3.5m",
		"Ana: I'm goin' to http://example.org/a?b=c 👍🏽\nTom: ’Tis a@example.org\n\n[00:12] Ana: no\fMore",
		"A Title\n\nA well-\nknown line that is\nwrapped.\u00a0e\u0301\u200b\xff\xe2\x80",
	} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(6))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		verify(t, text)
		var s segment.Segmenter
		var got []*doc.Sentence
		for rest := text; rest != ""; {
			n := min(int(size)+1, len(rest))
			got, rest = append(got, s.Write(rest[:n])...), rest[n:]
		}
		if got = append(got, s.Flush()...); !reflect.DeepEqual(got, sentences(text)) {
			t.Fatal("chunks gave other sentences")
		}
	})
}
