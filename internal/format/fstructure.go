package format

import (
	"errors"
	"fmt"
	"strings"

	"limeric/internal/base/terminal"
	"limeric/internal/doc"
	"limeric/internal/text/lfg"
)

var errUnparsed = errors.New(
	"the document has no dependency trees to make f-structures of: use resolve, which parses it")

// encodeFStructures writes each sentence with its f-structure, for people.
func encodeFStructures(d *doc.Document) ([]byte, error) {
	var blocks []string
	for i, s := range d.Sentences {
		if s.FStructure == nil && !s.Parsed() {
			return nil, errUnparsed
		}
		text := strings.Join(strings.Fields(d.Slice(s.Span(s.All()))), " ")
		blocks = append(blocks, fmt.Sprintf("# %s, sentence %d: %s\n%s\n", d.ID, i+1, text, lfg.Format(lfg.Of(s))))
	}
	return []byte(terminal.Safe(strings.Join(blocks, "\n"))), nil
}
