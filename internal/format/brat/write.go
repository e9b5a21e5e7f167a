package brat

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

// ConfigurationName is the file in which brat looks for a folder's labels.
const ConfigurationName = "annotation.conf"

// Configuration lets brat show and edit what Encode writes.
func Configuration() []byte {
	return fmt.Appendf(nil, `[entities]
%s
%s

[relations]
Coreference	Arg1:<ENTITY>, Arg2:<ENTITY>
<OVERLAP>	Arg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
`, strings.Join(doc.Types[:], "\n"), untyped)
}

// fragment matches a span's share of one line. brat ends a line wherever Python does.
var fragment = source.Pattern(`[^\s` + lineEnds + `](?:[^` + lineEnds + `]*[^\s` + lineEnds + `])?`)

const lineEnds = `\n-\r\x1c-\x1e\x{85}\x{2028}\x{2029}`

// Encode returns the .ann file for d's text. Each mention has an arc to the one
// before it, so that a person can mend a chain by moving one arc.
func Encode(d *doc.Document) []byte {
	var (
		out, arcs       bytes.Buffer
		mentions, links int
		offsets         = position.NewOffsets(d.Text, position.CodePoints)
	)
	for _, e := range d.Entities {
		first := mentions + 1
		for _, m := range e.Mentions {
			parts := m.Parts
			if parts == nil {
				parts = []doc.Span{m.Span}
			}
			var places, quotes []string
			for _, part := range parts {
				for _, at := range fragment().FindAllStringIndex(d.Slice(part), -1) {
					start, end := part.Start+at[0], part.Start+at[1]
					places = append(places, fmt.Sprintf("%d %d", offsets.FromByte(start), offsets.FromByte(end)))
					quotes = append(quotes, d.Text[start:end])
				}
			}
			if places == nil {
				continue
			}
			mentions++
			fmt.Fprintf(&out, "T%d\t%s %s\t%s\n", mentions, cmp.Or(words.Solid(e.Type), untyped), strings.Join(places, ";"),
				strings.Join(quotes, " "))
			if mentions > first {
				links++
				fmt.Fprintf(&arcs, "R%d\tCoreference Arg1:T%d Arg2:T%d\n", links, mentions, mentions-1)
			}
		}
	}
	return append(out.Bytes(), arcs.Bytes()...)
}
