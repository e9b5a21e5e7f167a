package evaluate

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/testutil/modeltest"
)

// columns returns the rows of a LitBank annotation that are of one kind.
func columns(tb testing.TB, path, kind string) (rows [][]string) {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if row := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); row[0] == kind {
			rows = append(rows, row[1:])
		}
	}
	return rows
}

// quoted returns the documents of a split of LitBank's fold 0 that have
// quotations, with those and their speakers.
func quoted(tb testing.TB, split string) (keys []*doc.Document) {
	tb.Helper()
	ids, err := os.ReadFile(corpustest.Path(tb, "lrec2020-coref/data/litbank_tenfold_splits/0", split+".ids"))
	if err != nil {
		tb.Fatal(err)
	}
	for id := range strings.FieldsSeq(string(ids)) {
		name := strings.TrimSuffix(id, ".tsv") + ".ann"
		chains := corpustest.Path(tb, "litbank/coref/tsv", name)
		quotations := corpustest.Path(tb, "litbank/quotations/tsv", name)
		d := read(tb, chains)[0]
		// A row has an id, and then the sentence and word of each end.
		spanOf := func(row []string) doc.Span {
			word := func(at []string) doc.Word {
				sentence, _ := strconv.Atoi(at[0])
				i, _ := strconv.Atoi(at[1])
				return d.Sentences[sentence].Words[i]
			}
			return doc.Span{Start: word(row[1:]).Start, End: word(row[3:]).End}
		}
		entityAt, mentions := map[doc.Span]int{}, map[string]doc.Span{}
		chainOf, speakerOf := map[string]int{}, map[string]string{}
		for i, e := range d.Entities {
			for _, m := range e.Mentions {
				entityAt[m.Span] = i
			}
		}
		for _, row := range columns(tb, chains, "MENTION") {
			mentions[row[0]] = spanOf(row)
		}
		for _, row := range columns(tb, chains, "COREF") {
			chainOf[row[1]] = entityAt[mentions[row[0]]]
		}
		for _, row := range columns(tb, quotations, "ATTRIB") {
			speakerOf[row[0]] = row[1]
		}
		for _, row := range columns(tb, quotations, "QUOTE") {
			entity, ok := chainOf[speakerOf[row[0]]]
			if !ok {
				tb.Fatalf("%s: %s has no speaker", name, row[0])
			}
			d.Quotations = append(d.Quotations, doc.Quotation{
				Span: spanOf(row), Speaker: &doc.Reference{Entity: entity, Name: speakerOf[row[0]]},
			})
		}
		if d.Quotations != nil {
			keys = append(keys, d)
		}
	}
	return keys
}

// asPrinted returns the key's passage as its novel has it: untokenised, wrapped, and in paragraphs.
func asPrinted(tb testing.TB, key *doc.Document) string {
	tb.Helper()
	novel := read(tb, corpustest.Path(tb, "litbank/original", strings.TrimSuffix(key.ID, "_brat")+".txt.gz"))[0].Text
	const opening = 200_000 // bytes, which hold the passage
	all, passage := lettersOf(novel[:min(len(novel), opening)]), lettersOf(key.Text).letters
	before, _, ok := strings.Cut(string(all.letters), string(passage))
	if !ok {
		tb.Fatalf("%s is not in its novel", key.ID)
	}
	first := len([]rune(before))
	start, end := all.starts[first], all.starts[first+len(passage)-1]
	return novel[strings.LastIndexAny(novel[:start], " \n")+1 : end+strings.IndexAny(novel[end:]+" ", " \r\n")]
}

var layouts = []struct {
	name string
	text func(testing.TB, *doc.Document) string
}{
	{"as printed", asPrinted},
	{"a sentence a line", func(_ testing.TB, key *doc.Document) string { return key.Text }},
}

// LitBank marks singletons, and some of them speak.
func TestSpeakersInLitBank(t *testing.T) {
	const floor = 65
	for _, split := range []string{"dev", "test"} {
		if split == "test" && !testing.Verbose() { // Its figures are for people, and gate nothing.
			break
		}
		keys := quoted(t, split)
		for _, layout := range layouts {
			var s Speakers
			for _, key := range keys {
				response := &doc.Document{Text: layout.text(t, key)}
				if err := modeltest.Fast(t).Resolve(t.Context(), response, pipeline.Options{Singletons: true}); err != nil {
					t.Fatal(err)
				}
				if err := s.Add(key, response); err != nil {
					t.Fatalf("%s: %v", key.ID, err)
				}
			}
			t.Logf("%s, %s: %+v, %.1f%%", split, layout.name, s, s.Accuracy())
			if split == "dev" && !(s.Accuracy() >= floor) {
				t.Errorf("%s: under the floor of %v%%", layout.name, floor)
			}
		}
	}
}
