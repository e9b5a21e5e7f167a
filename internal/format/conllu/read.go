// Package conllu reads and writes CoNLL-U with CorefUD's entities.
//
// A document remembers its lines. One that has not changed is written back byte
// for byte; one that has keeps its comments, its multiword tokens, its empty
// nodes and the columns that the data model lacks.
package conllu

import (
	"cmp"
	"iter"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// origin is a document's lines, with what is needed to read them again.
type origin struct {
	raw       string
	firstLine int
	bom       bool
	// id and layout are the document's own, or else those that it inherits.
	id, layout string
	// dropped bars the file's coreference from the output.
	dropped bool
}

// DropCoreference keeps the file's coreference out of whatever is written.
func (o *origin) DropCoreference() { o.dropped = true }

// IsSourceOf reports whether d was read from CoNLL-U.
func IsSourceOf(d *doc.Document) bool {
	_, ok := d.Origin.(*origin)
	return ok
}

// Read yields the documents of f. Each starts at "# newdoc".
func Read(f *source.File) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		for o, err := range split(f) {
			var d *doc.Document
			if err == nil {
				if d, _, err = o.parse(); err != nil {
					err = f.Fail(o.id, err)
				}
			}
			if (d != nil || err != nil) && !yield(d, err) {
				return
			}
		}
	}
}

// split cuts f above each run of comments that holds "# newdoc".
func split(f *source.File) iter.Seq2[*origin, error] {
	return func(yield func(*origin, error) bool) {
		o := &origin{firstLine: 1, bom: f.HadBOM, id: f.Path, layout: defaultLayout, dropped: f.SkipCoreference}
		var (
			raw     source.Spool
			held    []source.Line // the comments since the last row
			hasRows bool
			size    int
		)
		release := func() {
			for _, line := range held {
				raw.Add(line.Raw)
				switch key, value := splitComment(line.Text); key {
				case "newdoc", "newdoc id":
					o.id = cmp.Or(value, o.id)
				case "global.Entity":
					// Damage fails this document, and must not pass to those that inherit its layout.
					if source.CheckText(value, line.Number) == nil {
						o.layout = value
					}
				}
			}
			held = held[:0]
		}
		for line, err := range f.Lines() {
			if err != nil {
				yield(nil, err)
				return
			}
			size += len(line.Raw)
			if err := fault.Within(limit.Document, size, line.Number); err != nil {
				yield(nil, f.Fail(o.id, err))
				return
			}
			if !strings.HasPrefix(line.Text, "#") {
				release()
				raw.Add(line.Raw)
				hasRows = hasRows || !line.Blank()
				continue
			}
			held = append(held, line)
			if key, _ := splitComment(line.Text); hasRows && (key == "newdoc" || key == "newdoc id") {
				o.raw = raw.String()
				next := &origin{firstLine: held[0].Number, id: f.At(line.Number), layout: o.layout, dropped: f.SkipCoreference}
				if !yield(o, nil) {
					return
				}
				o, hasRows, size = next, false, size-raw.Len()
				raw.Reset()
			}
		}
		release()
		o.raw = raw.String()
		yield(o, nil)
	}
}

// parse builds the document, which is nil where the lines hold no sentence.
func (o *origin) parse() (*doc.Document, []block, error) {
	if err := source.CheckText(o.raw, o.firstLine); err != nil {
		return nil, nil, err
	}
	blocks, err := parseBlocks(o.raw, o.firstLine)
	if err != nil || len(blocks) == 0 {
		return nil, nil, err
	}
	d := &doc.Document{ID: o.id, Origin: o, Sentences: make([]*doc.Sentence, len(blocks))}
	var text textBuilder
	for i := range blocks {
		if d.Sentences[i], err = readSentence(&blocks[i]); err != nil {
			return nil, nil, err
		}
		text.add(&blocks[i], d.Sentences[i])
	}
	d.Text = text.String()
	if !o.dropped {
		if d.Entities, err = readEntities(blocks, d.Sentences, o.layout); err != nil {
			return nil, nil, err
		}
	}
	return d, blocks, nil
}
