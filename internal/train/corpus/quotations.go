package corpus

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
)

// LitBankQuotations is the documents of a split of LitBank's fold 0 that have quotations, with those and their
// speakers. Their ids are those of their Novels.
func (f Folder) LitBankQuotations(split Split) ([]*doc.Document, error) {
	path := func(layer, id string) string { return f.Path("litbank", layer, "tsv", id+"_brat.ann") }
	docs, err := f.litBank(split, func(id string) string { return path("coref", id) })
	for _, d := range docs {
		d.ID = strings.TrimSuffix(d.ID, "_brat")
		if err := addQuotations(d, path("coref", d.ID), path("quotations", d.ID)); err != nil {
			return nil, fmt.Errorf("LitBank's %s: %w", d.ID, err)
		}
	}
	return slices.DeleteFunc(docs, func(d *doc.Document) bool { return d.Quotations == nil }), err
}

func addQuotations(d *doc.Document, paths ...string) error {
	spans, entityAt := map[string]doc.Span{}, doc.EntitiesBySpan(d.Entities)
	var quotations []string
	entityOf, speakerOf := map[string]int{}, map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(data)) {
			switch row := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); {
			case len(row) < 3:
			case row[0] == "COREF":
				entityOf[row[2]] = entityAt[spans[row[1]]]
			case row[0] == "ATTRIB":
				speakerOf[row[1]] = row[2]
			case row[0] == "MENTION", row[0] == "QUOTE":
				if spans[row[1]], err = wordsAt(d, strings.Join(row[2:], " ")); err != nil {
					return fmt.Errorf("%s: %w", row[1], err)
				}
				if row[0] == "QUOTE" {
					quotations = append(quotations, row[1])
				}
			}
		}
	}
	for _, id := range quotations {
		entity, ok := entityOf[speakerOf[id]]
		if !ok {
			return fmt.Errorf("%s has no speaker", id)
		}
		d.Quotations = append(d.Quotations,
			doc.Quotation{Span: spans[id], Speaker: &doc.Reference{Entity: entity, Name: speakerOf[id]}})
	}
	return nil
}

// wordsAt reads the sentence and the word of each end of a span.
func wordsAt(d *doc.Document, columns string) (doc.Span, error) {
	var sentence, word [2]uint
	_, err := fmt.Sscan(columns, &sentence[0], &word[0], &sentence[1], &word[1])
	for i, s := range sentence {
		if err == nil && (s >= uint(len(d.Sentences)) || word[i] >= uint(len(d.Sentences[s].Words))) {
			err = fmt.Errorf("sentence %d has no word %d", s, word[i])
		}
	}
	if err != nil {
		return doc.Span{}, err
	}
	first, last := d.Sentences[sentence[0]].Words[word[0]], d.Sentences[sentence[1]].Words[word[1]]
	return doc.Span{Start: first.Start, End: last.End}, nil
}

// AsPrinted returns one of LitBankQuotations as its novel has it: untokenised, wrapped, and in paragraphs. A span
// there runs from its first letter or digit to its last.
func AsPrinted(key *doc.Document, novel string) (*doc.Document, error) {
	const opening = 200_000 // bytes, which hold the passage
	all, spans := lettersOf(novel[:min(len(novel), opening)])
	passage, keySpans := lettersOf(key.Text)
	before, _, ok := strings.Cut(all, passage)
	if !ok || passage == "" {
		return nil, fmt.Errorf("%s is not in its novel", key.ID)
	}
	spans = spans[len([]rune(before)):][:len(keySpans)]
	start, end := strings.LastIndexAny(novel[:spans[0].Start], " \n")+1, spans[len(spans)-1].End
	d := &doc.Document{ID: key.ID, Text: novel[start : end+strings.IndexAny(novel[end:]+" ", " \r\n")]}
	move := func(s doc.Span) doc.Span {
		letter := func(offset int) int {
			i, _ := slices.BinarySearchFunc(keySpans, offset, func(s doc.Span, offset int) int { return s.Start - offset })
			return i
		}
		first, end := letter(s.Start), letter(s.End)
		if first == end {
			return doc.Span{}
		}
		return doc.Span{Start: spans[first].Start - start, End: spans[end-1].End - start}
	}
	for _, e := range key.Entities {
		moved := doc.Entity{Name: e.Name, Type: e.Type}
		for _, m := range e.Mentions {
			moved.Mentions = append(moved.Mentions, doc.Mention{Span: move(m.Span)})
		}
		d.Entities = append(d.Entities, moved)
	}
	for _, q := range key.Quotations {
		d.Quotations = append(d.Quotations, doc.Quotation{Span: move(q.Span), Speaker: q.Speaker})
	}
	return d, nil
}

// lettersOf returns a text's letters and digits, with the bytes of each.
func lettersOf(text string) (string, []doc.Span) {
	var letters strings.Builder
	var spans []doc.Span
	for i, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			n, _ := letters.WriteRune(r)
			spans = append(spans, doc.Span{Start: i, End: i + n})
		}
	}
	return letters.String(), spans
}
