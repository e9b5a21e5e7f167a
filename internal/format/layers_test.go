package format_test

import (
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/gap"
)

func span(start, end int) doc.Span { return doc.Span{Start: start, End: end} }

func between(first, end int) doc.Range { return doc.Range{First: first, End: end} }

func TestCoNLLULayers(t *testing.T) {
	docs := readFixture(t, "keys.conllu")
	d := docs[0]
	equal(t, "text", d.Text, "Zoë's brother didn't call (again).\n\nThey miss him")
	equal(t, "word", d.Sentences[0].Words[4], doc.Word{
		Span: span(18, 21), Form: "n't", Lemma: "not", UPOS: "PART", XPOS: "RB", Head: 5, Deprel: "advmod",
	})
	equal(t, "speaker", d.Sentences[0].Speaker, "Narrator")
	equal(t, "head", d.Slice(d.Entities[0].Mentions[0].Head), "brother")
	zero := &doc.EmptyNode{ID: "7.1", Deps: []string{"8:nsubj"}}
	equal(t, "a discontinuous and a zero mention", docs[1].Entities[0].Mentions, []doc.Mention{
		{Span: span(0, 22), Head: span(2, 5), Parts: []doc.Span{span(0, 5), span(14, 22)}},
		{Span: span(26, 26), Zero: zero, Empty: []*doc.EmptyNode{zero}},
	})
}

func TestCoNLLULayouts(t *testing.T) {
	for layout, c := range map[string]struct{ open, close, want string }{
		"GRP":                  {"(1", "1)", ": [the hat]\n"},
		"GRP-etype-infstat-id": {"(1-object-new-A-B%28c%29", "1)", "object: [the hat]\n"},
		"etype-eid":            {"(head%2Dgear-e1", "e1)", "head-gear: [the hat]\n"},
	} {
		docs := readString(t,
			tabs("# global.Entity = "+layout+"\n1 the _ _ _ _ _ _ _ Entity="+c.open+"\n2 hat _ _ _ _ _ _ _ Entity="+
				c.close+"\n"))
		equal(t, layout, summary(docs), "# -\n"+c.want)
	}
}

func TestCoNLLUSpacing(t *testing.T) {
	d := readString(t, tabs(`1 a _ _ _ _ _ _ _ SpacesBefore=\t
2 b _ _ _ _ _ _ _ NewPar=Yes|SpaceAfter=No

1 c _ _ _ _ _ _ _ SpacesAfter=\u2009\s|SpacesBefore=\r\n
2 d _ _ _ _ _ _ _ SpacesAfter=\\s\p
3 e _ _ _ _ _ _ _ _
`))[0]
	equal(t, "text", d.Text, "\ta\n\nb\r\nc\u2009 d e")
}

func TestWordsThatDoNotSpellTheirToken(t *testing.T) {
	d := readString(t, tabs("1-2 du _ _ _ _ _ _ _ _\n1 de _ _ _ _ _ _ _ _\n2 le _ _ _ _ _ _ _ Entity=(e1)\n"))[0]
	equal(t, "text", d.Text, "du")
	out, _ := write(t, "conll", d)
	equal(t, "through CoNLL-2012", summary(readString(t, out)), "# -\n: [le]\n")
}

func TestCoNLL2012Layers(t *testing.T) {
	docs := readFixture(t, "bank.v4_gold_conll")
	s := docs[0].Sentences[0]
	equal(t, "text", docs[0].Text, "Ana Silva sold her ( Fiat ) .")
	equal(t, "speaker", s.Speaker, "Speaker#1")
	equal(t, "names", s.Names, []doc.Name{{Range: between(0, 2), Type: "PERSON"}, {Range: between(5, 6), Type: "ORG"}})
	equal(t, "predicates", s.Predicates, []doc.Predicate{
		{Word: 2, Arguments: []doc.Argument{{Range: between(0, 2), Role: "ARG0"}, {Range: between(3, 7), Role: "ARG1"}}},
	})
	equal(t, "a blank name column", docs[1].Sentences[0].Names, nil)
	trees, _ := write(t, "ptb", docs[0])
	equal(t, "tree", trees,
		"(TOP (S (NP (NNP Ana) (NNP Silva)) (VP (VBD sold) (NP (PRP$ her) (-LRB- -LRB-) (NNP Fiat) (-RRB- -RRB-))) (. .)))\n")

	// Without the file's lines, the columns come from the layers alone.
	for _, d := range docs {
		d.Origin = nil
	}
	for i, again := range through(t, docs, "conll") {
		equal(t, "id", again.ID, docs[i].ID)
		equal(t, "sentences", again.Sentences, docs[i].Sentences)
	}
}

func TestCoNLL2012WithFewColumns(t *testing.T) {
	for _, rows := range []string{
		"d 0 0 a (1(2\nd 0 1 b 2)1) \nd 0 2 c -", "d 0 0 a _ _ (1|(2\nd 0 1 b _ _ 2)|1)\nd 0 2 c _ _ ",
	} {
		docs := readString(t, tabs("#begin document (d);\n"+rows+"\n#end document"))
		equal(t, rows, summary(docs), "# d\n: [a b]\n: [a b]\n")
		equal(t, "tag", docs[0].Sentences[0].Words[0].XPOS, "")
	}
}

func TestCoNLL2012StandIns(t *testing.T) {
	file := tabs("#begin document (d); part 000\nd 0 0 He XX (TOP* (1)\nd 0 1 ran VERB *) -\n\nd 0 0 Oh UH (TOP*) -\n" +
		"\n#end document\n")
	d := readString(t, file)[0]
	equal(t, "an unparsed sentence's tree", d.Sentences[0].Tree, nil)
	equal(t, "its tags", d.Sentences[0].Words[0].XPOS+d.Sentences[0].Words[1].XPOS, "")
	equal(t, "a flat tree", d.Sentences[1].Tree, &doc.Phrase{Range: between(0, 1), Label: "TOP"})
	out, _ := write(t, "conll", d)
	equal(t, "written back", out, file)
	equal(t, "a skeleton",
		told(format.ReadOptions{}, strings.NewReader("#begin document (d)\nd 0 0 [WORD] -\n#end document")),
		"warning <stdin>:1: this is a skeleton, with [WORD] for each word: fill it in from OntoNotes first\n[WORD]")
}

func TestJSONLayers(t *testing.T) {
	docs := readFixture(t, "batch.jsonl")
	equal(t, "research text", docs[1].Text, "Leo ran .\nHe fell")
	equal(t, "speaker", docs[1].Sentences[1].Speaker, "B")
	equal(t, "chat text", docs[2].Text, "I left.\nYou did.")
	equal(t, "turns", docs[2].Turns, []doc.Turn{{Span: span(0, 7), Speaker: "Ana"}, {Span: span(8, 16), Speaker: "2"}})
	equal(t, "context", docs[2].Context, "Hello.")
}

func TestPennTreebank(t *testing.T) {
	d := readFixture(t, "trees.mrg")[0]
	equal(t, "text", d.Text, "Ana tried to go .\n( 1/2 )")
	out, _ := write(t, "ptb", d)
	equal(t, "trees", out, "(TOP (S (NP-SBJ-1 (NNP Ana)) (VP (VBD tried) (S (VP (TO to) (VP (VB go))))) (. .)))\n"+
		"(ROOT (NP (-LRB- -LRB-) (CD 1/2) (-RRB- -RRB-)))\n")
}

func TestMUCAndACEHeads(t *testing.T) {
	wire := readFixture(t, "wire.sgml")[0]
	equal(t, "text", wire.Text, "Lamb Grows\n\nLamb & Co. of Leeds said its chief quit.")
	equal(t, "MIN", wire.Slice(wire.Entities[0].Mentions[1].Head), "Co.")
	report := readFixture(t, "report.apf.xml")[0]
	equal(t, "head", report.Slice(report.Entities[0].Mentions[0].Head), "mayor")
}

func TestGAPAnswers(t *testing.T) {
	d := readFixture(t, "pronouns.tsv")[0]
	row, _ := gap.RowOf(d)
	equal(t, "row", row, gap.Row{Pronoun: span(25, 28), A: span(0, 4), B: span(9, 18), BCoref: true})

	with := func(m doc.Mention) doc.Entity { return doc.Entity{Mentions: []doc.Mention{m, {Span: row.Pronoun}}} }
	longer := doc.Mention{Span: span(9, 24), Head: span(19, 24)}
	for name, c := range map[string]struct {
		entities []doc.Entity
		want     string
	}{
		"no entities":          {nil, "FALSE FALSE"},
		"the other name":       {[]doc.Entity{with(doc.Mention{Span: row.A})}, "TRUE FALSE"},
		"part of the name":     {[]doc.Entity{with(doc.Mention{Span: span(13, 18)})}, "FALSE TRUE"},
		"a phrase around it":   {[]doc.Entity{with(longer)}, "FALSE TRUE"},
		"not the least phrase": {[]doc.Entity{with(longer), {Mentions: []doc.Mention{{Span: row.B}}}}, "FALSE FALSE"},
	} {
		d.Entities = c.entities
		out, _ := write(t, "gap", d)
		equal(t, name, out, tabs("own-1 "+c.want+"\n"))
		answers, _ := gap.RowOf(readString(t, out)[0])
		equal(t, name+", read back", answers, gap.Row{
			ACoref: strings.HasPrefix(c.want, "TRUE"), BCoref: strings.HasSuffix(c.want, "TRUE"),
		})
	}
}
