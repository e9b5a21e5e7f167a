package format_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/evaluate"
	"limeric/internal/eval/match"
	"limeric/internal/format"
	"limeric/internal/format/fault"
	"limeric/internal/papers"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
	"limeric/internal/testutil/modeltest"
)

// fuzzReader holds a reader to this: it fails with an *Error, or gives documents that every
// writer, the scorer and the resolver can take. The seeds are files, and a stand-off format
// has the name of its annotation and the path of the text that goes with it.
func fuzzReader(f *testing.F, from string, seeds []string, standOff ...string) {
	for _, path := range seeds {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
		f.Add(data[:len(data)/2])
		f.Add([]byte(strings.ReplaceAll(string(data), "\n", "\r\n")))
	}
	var models []*pipeline.Model
	for _, path := range modeltest.Small(f) {
		m, err := papers.Parts.OpenFile(path)
		if err != nil {
			f.Fatal(err)
		}
		models = append(models, m)
	}
	var paths []string
	if standOff != nil {
		folder := f.TempDir()
		text, err := os.ReadFile(standOff[1])
		if err = errors.Join(err, os.WriteFile(filepath.Join(folder, filepath.Base(standOff[1])), text, 0o666)); err != nil {
			f.Fatal(err)
		}
		paths = []string{filepath.Join(folder, standOff[0])}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, path := range paths {
			if err := os.WriteFile(path, data, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		for d, err := range format.Documents(paths, format.ReadOptions{From: from, Stdin: strings.NewReader(string(data))}) {
			if err != nil {
				if failure, ok := errors.AsType[*format.Error](err); !ok || failure.Code == fault.Internal {
					t.Fatalf("%T: %v", err, err)
				}
				continue
			}
			checkDocument(t, d)
			corpus := align.Documents([]*doc.Document{d}, []*doc.Document{d})
			for _, method := range []match.Method{match.Exact, match.Head} {
				_, _ = evaluate.Score(corpus.Pairs, match.Settings{Method: method}) // It may refuse, but not panic.
			}
			m, prose := models[len(data)%len(models)], d.Prose()
			err := m.Resolve(t.Context(), prose, pipeline.Options{
				Singletons: true, GivenMentions: len(data)%2 == 0, KeepLayers: true,
			})
			if err != nil {
				t.Fatal(err)
			}
			rewrite.Apply(d.Text, rewrite.Document(prose, m.Annotator, rewrite.Options{
				Descriptions: true, Dialogue: true, SourceMap: d.Markup,
			}).Edits)
			d.Adopt(prose)
			checkDocument(t, d)
		}
	})
}

func checkDocument(t *testing.T, d *doc.Document) {
	if !utf8.ValidString(d.Text) {
		t.Fatalf("the text is not UTF-8: %q", d.Text)
	}
	selects := func(what string, s doc.Span) {
		if s.Start < 0 || s.End < s.Start || s.End > len(d.Text) || !utf8.ValidString(d.Slice(s)) {
			t.Fatalf("a %s has the span %v in %q", what, s, d.Text)
		}
	}
	for _, s := range d.Sentences {
		if len(s.Words) == 0 {
			t.Fatal("a sentence has no words")
		}
		for _, w := range s.Words {
			selects("word", w.Span)
		}
	}
	for _, e := range d.Entities {
		if len(e.Mentions) == 0 {
			t.Fatal("an entity has no mentions")
		}
		for _, m := range e.Mentions {
			selects("mention", m.Span)
			selects("head", m.Head)
		}
	}
	for _, to := range format.Writable() {
		e, err := format.NewEncoder(format.WriteOptions{To: to, Marked: true})
		if err != nil {
			t.Fatal(err)
		}
		if e.NeedsWords() && d.Sentences == nil {
			continue
		}
		out, err := e.Encode(d)
		if err != nil || to != "jsonl" && to != "conllu" && to != "conll" {
			continue
		}
		for _, err := range format.Documents(nil, format.ReadOptions{From: to, Stdin: strings.NewReader(string(out))}) {
			if err != nil {
				t.Fatalf("what was written as %s cannot be read: %v\n%s", to, err, out)
			}
		}
	}
}

func testdata(names ...string) []string {
	for i, name := range names {
		names[i] = filepath.Join("testdata", name)
	}
	return names
}

func FuzzText(f *testing.F) {
	fuzzReader(f, "text", []string{"../../examples/chat.txt", "../../examples/lighthouse.txt"})
}
func FuzzJSONL(f *testing.F)  { fuzzReader(f, "jsonl", testdata("batch.jsonl")) }
func FuzzCoNLLU(f *testing.F) { fuzzReader(f, "conllu", testdata("keys.conllu")) }
func FuzzCoNLL(f *testing.F)  { fuzzReader(f, "conll", testdata("bank.v4_gold_conll")) }
func FuzzGAP(f *testing.F) {
	fuzzReader(f, "gap", testdata("pronouns.tsv", "../../../cmd/limeric/testdata/scoring/gap-answers.tsv"))
}
func FuzzPTB(f *testing.F) { fuzzReader(f, "ptb", testdata("trees.mrg")) }
func FuzzMUC(f *testing.F) { fuzzReader(f, "muc", testdata("wire.sgml")) }
func FuzzXLE(f *testing.F) { fuzzReader(f, "xle", []string{"xle/testdata/packed.pl"}) }

func FuzzCSV(f *testing.F)      { fuzzReader(f, "csv", testdata("reviews.csv")) }
func FuzzMarkdown(f *testing.F) { fuzzReader(f, "markdown", testdata("notes.md")) }

func FuzzBrat(f *testing.F) {
	fuzzReader(f, "brat", testdata("letter.ann"), "letter.ann", "testdata/letter.txt")
}

func FuzzLitBank(f *testing.F) {
	fuzzReader(f, "litbank", testdata("novel.ann"), "novel.ann", "testdata/novel.txt")
}

func FuzzAPF(f *testing.F) {
	fuzzReader(f, "apf", testdata("report.apf.xml"), "report.apf.xml", "testdata/report.sgm")
}

func FuzzDetection(f *testing.F) {
	f.Add([]byte("\xff\xfeA\x00n\x00a\x00"))
	f.Add([]byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x73\xcc\x4b\x04\x00"))
	fuzzReader(f, "", testdata("batch.jsonl", "keys.conllu", "trees.mrg", "wire.sgml", "pronouns.tsv"))
}

func FuzzMail(f *testing.F) { fuzzReader(f, "mail", []string{"testdata/keys.mbox"}) }

func FuzzCaptions(f *testing.F) { fuzzReader(f, "vtt", []string{"testdata/call.vtt"}) }
