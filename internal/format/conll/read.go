// Package conll reads and writes the columns of the CoNLL-2012 shared task, in
// which OntoNotes comes.
//
// Each part is a document. One that has not changed is written back byte for byte.
package conll

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// origin is a document's lines, from "#begin document" to "#end document".
type origin struct {
	raw       string
	firstLine int
	header    string
	id        string
	// dropped bars the file's coreference from the output.
	dropped bool
}

// DropCoreference keeps the file's coreference out of whatever is written.
func (o *origin) DropCoreference() { o.dropped = true }

var (
	beginLine = source.Pattern(`^#\s*begin document\s*(?:\((.*)\)|([^;]*));?\s*(?:part\s+(\d+))?`)
	endLine   = source.Pattern(`^#\s*end document`)
	// ontoNotesID matches a name such as "bc/cctv/00/cctv_0000", and its part.
	ontoNotesID = source.Pattern(`^(.*/.*_\d{4})(?:_(\d{1,3}))?$`)
)

// skeletonWord hides the licensed text in the files that the shared task gave out.
const skeletonWord = "[WORD]"

// documentID joins a name and a part as the research form's doc_key does. A
// first part keeps the bare name unless it is from OntoNotes, so that other
// corpora have the same ids in every format.
func documentID(name, part string) string {
	n, _ := strconv.Atoi(part) // No part is part 0.
	if m := ontoNotesID().FindStringSubmatch(name); n == 0 && (m == nil || m[2] != "") {
		return name
	}
	return fmt.Sprintf("%s_%d", name, n)
}

// Read yields the documents of f.
func Read(f *source.File) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		var (
			o     *origin
			b     = builder{spansOnly: f.SpansOnly}
			stray bool // whether this run of lines outside a document has been reported
		)
		unended := func() error {
			return f.Fail(o.id, fault.Errorf(o.firstLine, `this document has no "#end document": is the file cut short?`))
		}
		for line, err := range f.Lines() {
			if err != nil {
				yield(nil, err)
				return
			}
			comment := strings.HasPrefix(line.Text, "#")
			switch {
			case comment && beginLine().MatchString(line.Text):
				if o != nil && !yield(nil, unended()) {
					return
				}
				header := strings.Clone(line.Text) // The line holds on to its neighbours.
				m := beginLine().FindStringSubmatch(header)
				name := cmp.Or(m[1], strings.TrimSpace(m[2]), f.At(line.Number))
				o = &origin{firstLine: line.Number, header: header, id: documentID(name, m[3]), dropped: f.SkipCoreference}
				stray = false
				b.begin(o)
				b.add(line)
			case o != nil:
				b.add(line)
				if !comment || !endLine().MatchString(line.Text) {
					continue
				}
				d, err := b.document()
				if err != nil {
					err = f.Fail(o.id, err)
				} else if !f.SpansOnly && strings.HasPrefix(d.Text, skeletonWord) {
					f.Warnf(o.firstLine, "this is a skeleton, with %s for each word: fill it in from OntoNotes first", skeletonWord)
				}
				if o = nil; !yield(d, err) {
					return
				}
			case !comment && !line.Blank() && !stray:
				stray = true
				if !yield(nil,
					f.Fail(f.At(line.Number), fault.Errorf(line.Number, `"#begin document" is missing above this line`))) {
					return
				}
			}
		}
		if o != nil {
			yield(nil, unended())
		}
	}
}

// parse reads the document again.
func (o *origin) parse() (*doc.Document, error) {
	var b builder
	b.begin(o)
	for line := range source.Split(o.raw, o.firstLine) {
		b.add(line)
	}
	return b.document()
}

// rows returns each sentence of a document that has been read without fault.
func (o *origin) rows() (sentences [][]row) {
	var t table
	for line := range source.Split(o.raw, o.firstLine) {
		if rows, _ := t.add(line); rows != nil {
			sentences, t = append(sentences, rows), table{}
		}
	}
	return sentences
}
