// Package conll reads and writes the columns of the CoNLL-2012 shared task, in
// which OntoNotes comes.
//
// Each part is a document. One that has not changed is written back byte for byte.
package conll

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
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
	beginLine = regexp.MustCompile(`^#\s*begin document\s*(?:\((.*)\)|([^;]*));?\s*(?:part\s+(\d+))?`)
	endLine   = regexp.MustCompile(`^#\s*end document`)
	// ontoNotesID matches a name such as "bc/cctv/00/cctv_0000", and its part.
	ontoNotesID = regexp.MustCompile(`^(.*/.*_\d{4})(?:_(\d{1,3}))?$`)
)

// documentID joins a name and a part as the research form's doc_key does. A
// first part keeps the bare name unless it is from OntoNotes, so that other
// corpora have the same ids in every format.
func documentID(name, part string) string {
	n, _ := strconv.Atoi(part) // No part is part 0.
	if m := ontoNotesID.FindStringSubmatch(name); n == 0 && (m == nil || m[2] != "") {
		return name
	}
	return fmt.Sprintf("%s_%d", name, n)
}

// Read yields the documents of f.
func Read(f *source.File) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		var (
			o     *origin
			raw   strings.Builder
			table scratch
			stray bool // whether this run of lines outside a document has been reported
		)
		unended := func() error {
			return f.Fail(o.id, source.Errorf(o.firstLine, `this document has no "#end document": is the file cut short?`))
		}
		for line, err := range f.Lines() {
			if err != nil {
				yield(nil, err)
				return
			}
			comment := strings.HasPrefix(line.Text, "#")
			switch {
			case comment && beginLine.MatchString(line.Text):
				if o != nil && !yield(nil, unended()) {
					return
				}
				m := beginLine.FindStringSubmatch(line.Text)
				name := cmp.Or(m[1], strings.TrimSpace(m[2]), f.At(line.Number))
				o = &origin{firstLine: line.Number, header: line.Text, id: documentID(name, m[3]), dropped: f.SkipCoreference}
				stray = false
				size := raw.Len()
				raw.Reset()
				raw.Grow(size + size/4)
				raw.WriteString(line.Raw)
			case o != nil:
				raw.WriteString(line.Raw)
				if !comment || !endLine.MatchString(line.Text) {
					continue
				}
				o.raw = raw.String()
				d, _, err := o.parse(&table)
				if err != nil {
					err = f.Fail(o.id, err)
				}
				if o = nil; !yield(d, err) {
					return
				}
			case !comment && !line.Blank() && !stray:
				stray = true
				if !yield(nil, f.Fail(f.At(line.Number), source.Errorf(line.Number, `"#begin document" is missing above this line`))) {
					return
				}
			}
		}
		if o != nil {
			yield(nil, unended())
		}
	}
}

func (o *origin) parse(memory *scratch) (*doc.Document, [][]row, error) {
	if err := source.CheckText(o.raw, o.firstLine); err != nil {
		return nil, nil, err
	}
	table, err := memory.parseRows(o.raw, o.firstLine)
	if err != nil {
		return nil, nil, err
	}
	d := &doc.Document{ID: o.id, Origin: o}
	named := false
	for _, rows := range table {
		s, err := readSentence(rows)
		if err != nil {
			return nil, nil, err
		}
		named = named || s.Names != nil
		d.Sentences = append(d.Sentences, s)
	}
	// A column of bare stars through a whole document is a layer left blank.
	for _, s := range d.Sentences {
		if named && s.Names == nil {
			s.Names = []doc.Name{}
		}
	}
	d.Text = words.Join(d.Sentences)
	if !o.dropped {
		if d.Entities, err = readEntities(table, words.NewIndex(d.Sentences)); err != nil {
			return nil, nil, err
		}
	}
	return d, table, nil
}

func readSentence(rows []row) (*doc.Sentence, error) {
	s := &doc.Sentence{Words: make([]doc.Word, len(rows)), Speaker: rows[0].value(colSpeaker)}
	for i := range rows {
		r := &rows[i]
		form := words.Unescape(r.cols[colWord])
		// OntoNotes writes a slash before the stops that transcribers added.
		if (form == "/." || form == "/?") && r.value(colTag) == "." {
			form = form[1:]
		}
		s.Words[i] = doc.Word{Form: form, XPOS: r.value(colTag), Lemma: words.Unescape(r.value(colLemma)), Head: doc.Root}
	}

	trees, err := readColumn(rows, colParse, "parse")
	if err != nil {
		return nil, err
	}
	if len(trees) == 1 && trees[0].Range == s.All() {
		s.Tree = trees[0]
	} else if len(trees) > 0 {
		return nil, source.Errorf(rows[trees[0].End-1].line, "unbalanced brackets in the parse column: the tree does not cover its sentence")
	}

	names, err := readColumn(rows, colName, "name")
	if err != nil {
		return nil, err
	}
	for _, n := range flatten(names) {
		s.Names = append(s.Names, doc.Name{Range: n.Range, Type: n.Label})
	}

	for col := colArguments; col < len(rows[0].cols); col++ {
		spans, err := readColumn(rows, col, "argument")
		if err != nil {
			return nil, err
		}
		p := doc.Predicate{Word: -1}
		for _, a := range flatten(spans) {
			if a.Label == verbRole && p.Word < 0 {
				p.Word = a.First
			} else {
				p.Arguments = append(p.Arguments, doc.Argument{Range: a.Range, Role: a.Label})
			}
		}
		if p.Word >= 0 {
			s.Predicates = append(s.Predicates, p)
		}
	}
	return s, nil
}

// verbRole marks the predicate in its own column.
const verbRole = "V"
