// Package litbank reads LitBank's coreference: a .ann file of mentions and
// chains, and beside it a .txt file with a tokenised sentence on each line.
package litbank

import (
	"cmp"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/chain"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
	"limeric/internal/format/words"
)

var kinds = map[string]doc.Kind{"PROP": doc.KindName, "NOM": doc.KindNominal, "PRON": doc.KindPronoun}

// Read reads the annotation f with its text. Copulas and appositions, which
// LitBank keeps apart from coreference, do not join entities.
func Read(f *source.File) (*doc.Document, error) {
	annotation, err := f.Text()
	if err != nil {
		return nil, err
	}
	text, _, err := f.Companion(".ann", ".txt")
	if err != nil {
		return nil, err
	}
	d := &doc.Document{ID: f.Name(".ann")}
	var r reader
	for line := range source.Split(text, 1) {
		s := &doc.Sentence{}
		for form := range strings.SplitSeq(line.Text, " ") {
			if form != "" {
				s.Words = append(s.Words, doc.Word{Form: form, Head: doc.Root})
			}
		}
		r.lines = append(r.lines, textLine{s, len(d.Sentences)})
		if len(s.Words) > 0 {
			d.Sentences = append(d.Sentences, s)
		}
	}
	d.Text = words.Join(d.Sentences)
	r.text = d.Text
	if !f.SkipCoreference {
		if d.Entities, err = r.entities(annotation); err != nil {
			return nil, f.Fail(d.ID, err)
		}
	}
	return d, nil
}

// textLine is what a mention's sentence number counts. A blank one is no sentence.
type textLine struct {
	*doc.Sentence
	index int
}

type reader struct {
	text  string
	lines []textLine
}

type mention struct {
	doc.Mention
	entityType, chain string
}

func (r *reader) entities(annotation string) ([]doc.Entity, error) {
	var (
		mentions []*mention
		byID     = map[string]*mention{}
		links    []source.Line
	)
	for line := range source.Split(annotation, 1) {
		cols := strings.Split(line.Text, "\t")
		switch {
		case line.Blank(), cols[0] == "COP", cols[0] == "APPOS":
		case cols[0] == "MENTION" && len(cols) >= 9:
			m, err := r.mention(cols, line.Number)
			if err != nil {
				return nil, err
			}
			mentions, byID[cols[1]] = append(mentions, m), m
		case cols[0] == "COREF" && len(cols) >= 3:
			links = append(links, line)
		case cols[0] == "QUOTE":
			return nil, fault.Errorf(line.Number, "these are LitBank's quotations: its coreference is under coref/")
		default:
			return nil, fault.Errorf(line.Number,
				"expected MENTION with 9 columns, COREF with 3, COP or APPOS, but found %.20q with %d", cols[0], len(cols))
		}
	}
	for _, line := range links {
		cols := strings.Split(line.Text, "\t")
		m, ok := byID[cols[1]]
		if !ok {
			return nil, fault.Errorf(line.Number, "there is no mention %s", cols[1])
		}
		m.chain = cols[2]
	}
	var chains chain.Chains
	for i, m := range mentions {
		chains.Add(cmp.Or(m.chain, "\t"+strconv.Itoa(i)), m.entityType, m.Mention)
	}
	return chains.Entities(), nil
}

// mention reads MENTION, id, first sentence and word, last sentence and word, text, type, kind.
func (r *reader) mention(cols []string, line int) (*mention, error) {
	first, sentence, ok := r.word(cols[2], cols[3])
	last, _, lastOK := r.word(cols[4], cols[5])
	if !ok || !lastOK || last.End <= first.Start {
		return nil, fault.Errorf(line, "the span from sentence %s, word %s, to sentence %s, word %s, is outside the text",
			cols[2], cols[3], cols[4], cols[5])
	}
	m := &mention{entityType: chain.TypeFromACE(cols[7])}
	m.Span = doc.Span{Start: first.Start, End: last.End}
	if found := r.text[m.Start:m.End]; !source.Quotes(cols[6], found) {
		return nil, fault.Errorf(line, "mention %s selects %.60q, not %.60q", cols[1], found, cols[6])
	}
	if m.Kind = kinds[strings.TrimSpace(cols[8])]; m.Kind != "" {
		m.Sentence = sentence
	}
	return m, nil
}

func (r *reader) word(line, word string) (span doc.Span, sentence int, ok bool) {
	i, lineErr := strconv.Atoi(line)
	j, wordErr := strconv.Atoi(word)
	if lineErr != nil || wordErr != nil || i < 0 || i >= len(r.lines) || !r.lines[i].All().Has(j) {
		return doc.Span{}, 0, false
	}
	return r.lines[i].Words[j].Span, r.lines[i].index, true
}
