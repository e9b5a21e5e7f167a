package conll

import (
	"cmp"
	"slices"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

// verbRole marks the predicate in its own column.
const verbRole = "V"

// builder makes documents of their lines, a sentence at a time, and reuses its
// memory from one to the next.
type builder struct {
	// spansOnly checks every column, but keeps only the text and the entities.
	spansOnly bool

	origin    *origin
	size      int
	raw, text []byte
	sentences []*doc.Sentence
	table     table
	stars     starReader
	coref     entityReader
	// err is the document's first fault.
	err error
}

func (b *builder) begin(o *origin) {
	b.origin, b.raw, b.text, b.sentences, b.err = o, b.raw[:0], b.text[:0], nil, nil
	b.coref = entityReader{open: map[string][]opening{}}
	b.size = 0
	b.table.reset()
}

func (b *builder) add(line source.Line) {
	if b.err != nil {
		return
	}
	b.size += len(line.Raw)
	b.err = cmp.Or(fault.Within(limit.Document, b.size, line.Number), source.CheckText(line.Text, line.Number))
	if b.err != nil {
		return
	}
	if !b.spansOnly {
		b.raw = append(b.raw, line.Raw...)
	}
	var rows []row
	if rows, b.err = b.table.add(line); rows != nil && b.err == nil {
		b.err = b.addSentence(rows)
	}
}

func (b *builder) document() (*doc.Document, error) {
	if b.err != nil {
		return nil, b.err
	}
	entities, err := b.coref.entities()
	if err != nil {
		return nil, err
	}
	d := &doc.Document{ID: b.origin.id, Text: string(b.text), Entities: entities, Origin: words.Joined{}}
	if b.spansOnly {
		return d, nil
	}
	b.origin.raw = string(b.raw)
	d.Origin, d.Sentences = b.origin, b.sentences
	// A column of bare stars through a whole document is a layer left blank.
	if slices.ContainsFunc(d.Sentences, func(s *doc.Sentence) bool { return s.Names != nil }) {
		for _, s := range d.Sentences {
			if s.Names == nil {
				s.Names = []doc.Name{}
			}
		}
	}
	return d, nil
}

func (b *builder) addSentence(rows []row) error {
	s := &doc.Sentence{Speaker: rows[0].value(colSpeaker)}
	if !b.spansOnly {
		s.Words, b.sentences = make([]doc.Word, 0, len(rows)), append(b.sentences, s)
	}
	gap := byte('\n')
	for i := range rows {
		r := &rows[i]
		form := words.Unescape(r.cols[colWord])
		// OntoNotes writes a slash before the stops that transcribers added.
		if (form == "/." || form == "/?") && r.value(colTag) == "." {
			form = form[1:]
		}
		if len(b.text) > 0 {
			b.text = append(b.text, gap)
		}
		span := doc.Span{Start: len(b.text), End: len(b.text) + len(form)}
		b.text, gap = append(b.text, form...), ' '
		if !b.spansOnly {
			s.Words = append(s.Words, doc.Word{
				Span: span, Form: form, XPOS: r.value(colTag), Lemma: words.Unescape(r.value(colLemma)), Head: doc.Root,
			})
		}
		if !b.origin.dropped {
			if err := b.coref.read(r, span); err != nil {
				return err
			}
		}
	}
	return b.addLayers(s, rows)
}

// unparsed reports whether a sentence has the tags that stand in where OntoNotes has no tree:
// XX, but for a word with a sense or a proposition.
func unparsed(rows []row) bool {
	return !slices.ContainsFunc(rows, func(r row) bool {
		return !slices.Contains([]string{"XX", "VERB", "NOUN"}, r.value(colTag))
	})
}

// addLayers reads the tree, the names and the predicates.
func (b *builder) addLayers(s *doc.Sentence, rows []row) error {
	phrases, err := b.stars.read(rows, colParse, "parse")
	switch {
	case err != nil:
		return err
	case len(phrases) > 0 && phrases[0].Len() != len(rows):
		return fault.Errorf(rows[phrases[0].End-1].line,
			"unbalanced brackets in the parse column: the tree does not cover its sentence")
	case len(phrases) == 1 && unparsed(rows):
		for i := range s.Words {
			s.Words[i].XPOS = ""
		}
	case len(phrases) > 0 && !b.spansOnly:
		s.Tree = buildTree(phrases)
	}

	names, err := b.stars.read(rows, colName, "name")
	if err != nil {
		return err
	}
	if !b.spansOnly {
		for _, n := range names {
			s.Names = append(s.Names, doc.Name{Range: n.Range, Type: n.label})
		}
	}

	for col := colArguments; col < len(rows[0].cols); col++ {
		roles, err := b.stars.read(rows, col, "argument")
		if err != nil {
			return err
		}
		verb := slices.IndexFunc(roles, func(r starred) bool { return r.label == verbRole })
		if verb < 0 || b.spansOnly {
			continue
		}
		p := doc.Predicate{Word: roles[verb].First}
		for _, r := range slices.Delete(roles, verb, verb+1) {
			p.Arguments = append(p.Arguments, doc.Argument{Range: r.Range, Role: r.label})
		}
		s.Predicates = append(s.Predicates, p)
	}
	return nil
}
