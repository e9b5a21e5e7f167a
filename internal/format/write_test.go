package format_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/app/service"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/brat"
	"limeric/internal/format/words"
	"limeric/internal/testutil/proptest"
	"limeric/internal/text/segment"
)

func TestUnchangedFilesComeBackByteForByte(t *testing.T) {
	keys, bank := content(t, "testdata", "keys.conllu"), content(t, "testdata", "bank.v4_gold_conll")
	for _, c := range []struct{ to, file string }{
		{"conllu", keys},
		{"conllu", "\ufeff" + strings.ReplaceAll(keys, "\n", "\r\n")},
		{"conllu", strings.TrimRight(keys, "\n")},
		{"conllu", "\n" + keys + "\n# the end\n"},
		{"conll", bank},
	} {
		out, lost := write(t, c.to, readString(t, c.file)...)
		equal(t, c.to, out, c.file)
		equal(t, "lost", lost, nil)
	}
}

func TestJoinedCoNLLUFilesStayApart(t *testing.T) {
	dir := folder(t, map[string]string{
		"a.conllu": tabs("# global.Entity = etype-eid\n1 a _ _ _ _ _ _ _ Entity=(time-1)"),
		"b.conllu": tabs("1 b _ _ _ _ _ _ _ Entity=(1-place)"),
	})
	again := through(t, readWith(t, format.ReadOptions{}, dir), "conllu")
	again[0].ID, again[1].ID = "a", "b"
	equal(t, "documents", summary(again), "# a\ntime: [a]\n# b\nplace: [b]\n")
}

func TestForgottenCoreferenceIsNotWritten(t *testing.T) {
	for _, c := range []struct {
		name, to   string
		gone, kept []string
	}{
		{"keys.conllu", "conllu",
			[]string{"\tEntity", "|Entity", "Bridge", "SplitAnte", "Discourse", "transition", "salient"},
			[]string{"MSeg=brother", "4-5\tdidn't", "7.1\the", "6:advmod", "# speaker = Narrator"}},
		{"bank.v4_gold_conll", "conll", []string{"(3", "7)", "(1)"}, []string{
			"sell\t01\t1", "-LRB-\t-LRB-", "/.", "(ARG0*", "own_0001); part 001",
		}},
		{"batch.jsonl", "jsonl", []string{"person", "start", "[3,3]"}, []string{`"clusters":[]`}},
		{"pronouns.tsv", "gap", []string{"TRUE"}, []string{"own-1"}},
	} {
		docs := readFixture(t, c.name)
		for _, d := range docs {
			service.ForgetCoreference(d)
		}
		out, _ := write(t, c.to, docs...)
		for _, s := range slices.Concat(c.gone, c.kept) {
			equal(t, c.to+" holds "+s, strings.Contains(out, s), slices.Contains(c.kept, s))
		}
	}
}

func TestAnEarlierRewritingIsForgotten(t *testing.T) {
	const earlier = `{"id":1,"text":"She","rewritten":"Ana","edits":[{"start":0,"end":3,"replacement":"Ana",` +
		`"kind":"pronoun","entity":0}]}`
	for _, c := range []struct{ field, input, want string }{
		{"", earlier, `{"id":1,"text":"She"`},
		{"rewritten", earlier, `{"id":1,"input_text":"She","rewritten":"Ana","text":"Ana"`},
		{"", `{"id":1,"text":"a","rewritten":"b","edits":[2]}`, `{"id":1,"text":"a","rewritten":"b","edits":[2]`},
	} {
		d := readWith(t, format.ReadOptions{TextField: c.field, Stdin: strings.NewReader(c.input)})[0]
		service.ForgetCoreference(d)
		out, _ := write(t, "jsonl", d)
		equal(t, c.input, out, c.want+`,"entities":[]}`+"\n")
	}
}

func TestChangedEntitiesAreMarkedAfresh(t *testing.T) {
	docs := readFixture(t, "keys.conllu")
	for _, d := range docs {
		entities := d.Entities
		service.ForgetCoreference(d)
		d.Entities = entities
	}
	for i, again := range through(t, docs, "conllu") {
		equal(t, "entities", again.Entities, docs[i].Entities)
	}
}

func TestCoNLLUHasTheSpacingOfTheProse(t *testing.T) {
	docs := readWith(t, format.ReadOptions{
		From: "markdown", Stdin: strings.NewReader("|a|b<br>c|\n|-|-|\n\n[Ana](x \"y\")'s&nbsp;**dog**."),
	})
	segment.Document(docs[0])
	out, _ := write(t, "conllu", docs...)
	equal(t, "text", readString(t, out)[0].Text, "a\n\nb\nc\n\nAna's\u00a0dog.")
	equal(t, "a paragraph ends with SpaceAfter=No", strings.Contains(out, "SpaceAfter=No\n\n"), false)
}

func TestLossesAreNamedOnce(t *testing.T) {
	_, lost := write(t, "conll", readFixture(t, "keys.conllu")...)
	equal(t, "lost", lost, []string{
		"entity types", "mention heads", "spacing and paragraphs", "universal tags and features", "dependencies",
		"multiword tokens", "enhanced dependencies", "bridging", "split antecedents", "other MISC attributes", "comments",
		"zero mentions", "gaps in discontinuous mentions", "empty nodes",
	})
}

func TestCrossingMentions(t *testing.T) {
	for _, c := range []struct {
		to, cluster, want string
	}{
		{"conllu", "[[0,1],[1,2]]", ": [a b] [b c]\n"},
		{"conll", "[[0,1],[1,2]]", ": [a b]\n"},
		{"conllu", "[[0,2],[1,3]]", ": [a b c]\n"},
	} {
		out, lost := write(t, c.to, readString(t, `{"id":"d","sentences":[["a","b","c","d"]],"clusters":[`+c.cluster+`]}`)...)
		equal(t, c.to+c.cluster, summary(readString(t, out)), "# d\n"+c.want)
		equal(t, "reported", slices.Contains(lost, "mentions that cross another of their entity"),
			strings.Count(c.want, "[") == 1)
	}
}

func TestBratRoundTrip(t *testing.T) {
	for _, d := range []*doc.Document{readFixture(t, "letter.ann")[0], readFixture(t, "batch.jsonl")[0]} {
		dir := folder(t, map[string]string{"d.txt": d.Text, "d.ann": string(brat.Encode(d))})
		equal(t, d.ID, readWith(t, format.ReadOptions{}, dir)[0].Entities, d.Entities)
	}
	ann, _ := write(t, "brat", readFixture(t, "keys.conllu")[1])
	equal(t, "a discontinuous mention", ann, "T1\tperson 0 5;14 22\tA man who sang\n")
}

// skeleton is what every format of words must keep: words, sentences and entities.
func skeleton(docs []*doc.Document) string {
	var b strings.Builder
	for _, d := range docs {
		fmt.Fprintln(&b, d.ID)
		for _, s := range d.Sentences {
			for _, w := range s.Words {
				fmt.Fprintf(&b, "%q ", w.Form)
			}
			b.WriteByte('\n')
		}
		clusters := words.NewIndex(d.Sentences).Clusters(d.Entities, func(string) {})
		slices.SortFunc(clusters, func(a, b []doc.Range) int { return slices.CompareFunc(a, b, words.Compare) })
		fmt.Fprintln(&b, clusters)
	}
	return b.String()
}

func anyDocument(t *rapid.T) *doc.Document {
	form := rapid.SampledFrom([]string{"a", "Zoë", "😀", "(", ")", ":-)", "_", "-", "#", "*", "|", `"`, `\`, "(1)", "1-2"})
	d := &doc.Document{ID: "d"}
	for _, forms := range rapid.SliceOfN(rapid.SliceOfN(form, 1, 5), 1, 3).Draw(t, "sentences") {
		s := &doc.Sentence{}
		for _, f := range forms {
			s.Words = append(s.Words, doc.Word{Span: span(len(d.Text), len(d.Text)+len(f)), Form: f})
			d.Text += f + rapid.SampledFrom([]string{"", " ", "  ", "\n", "\u00a0", "\u2009\f"}).Draw(t, "space")
		}
		d.Sentences = append(d.Sentences, s)
	}
	index := words.NewIndex(d.Sentences)
	for range rapid.IntRange(0, 4).Draw(t, "entities") {
		var ranges []doc.Range
		for range rapid.IntRange(1, 4).Draw(t, "mentions") {
			first := rapid.IntRange(0, len(index)-1).Draw(t, "first")
			ranges = append(ranges, between(first, rapid.IntRange(first+1, len(index)).Draw(t, "end")))
		}
		slices.SortFunc(ranges, words.Compare)
		var (
			e      doc.Entity
			nester words.Nester
		)
		for _, r := range ranges {
			if nester.Admit(r, func(string) {}) {
				e.Mentions = append(e.Mentions, doc.Mention{Span: index.Span(r)})
			}
		}
		d.Entities = append(d.Entities, e)
	}
	doc.SortEntities(d.Entities)
	return d
}

func TestWordsSentencesAndEntitiesSurviveAnyTrip(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		docs := []*doc.Document{anyDocument(t)}
		trip := rapid.SliceOfN(rapid.SampledFrom([]string{"conllu", "conll", "jsonl"}), 1, 3).Draw(t, "trip")
		again := through(t, docs, trip...)
		if got, want := skeleton(again), skeleton(docs); got != want {
			t.Fatalf("got\n%swant\n%s", got, want)
		}
		got, want := again[0].Text, docs[0].Text
		if !slices.Contains(trip, "conll") && strings.TrimSpace(got) != strings.TrimSpace(want) {
			t.Fatalf("the text is %q, want %q", got, want)
		}
	})
}
