package format_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"limeric/internal/format"
	"limeric/internal/format/words"
)

var fixtures = []struct {
	name, format string
	// text is the file that a stand-off format points into.
	text, want string
}{
	{
		"keys.conllu", "conllu", "",
		"# keys\nperson: [Zoë's brother] [him]\nperson: [Zoë]\nperson: [They]\n# gaps\nperson: [A man came in who sang] []\n",
	},
	{"bank.v4_gold_conll", "conll", "",
		"# nw/own/00/own_0001_0\n: [Ana Silva] [her]\n: [her ( Fiat )]\n# nw/own/00/own_0001_1\n: [It]\n"},
	{"batch.jsonl", "jsonl", "", "# 1\nperson: [Zoë] [her]\n# research\n: [Leo] [He]\n# chat\n"},
	{"novel.ann", "litbank", "novel.txt", "# novel\nperson: [Mrs. Vane] [She]\nplace: [the door]\nperson: [a widow]\n"},
	{"letter.ann", "brat", "letter.txt", "# letter\nperson: [Zoë Silva] [She]\n: [Leo] [him]\n"},
	{"pronouns.tsv", "gap", "", "# own-1\n: [Zoë]\n: [Ana Silva] [she]\n"},
	{"trees.mrg", "ptb", "", "# trees\n"},
	{"wire.sgml", "muc", "", "# own-0001\n: [Lamb] [Lamb & Co. of Leeds] [its]\n: [its chief]\n# own-0002\n"},
	{"report.apf.xml", "apf", "report.sgm", "# R1\nperson: [The mayor of Malmö] [she]\nplace: [Malmö]\n"},
}

func gzipped(s string) string {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	_, _ = z.Write([]byte(s))
	z.Close()
	return b.String()
}

func TestEveryFormatHoweverItIsSaved(t *testing.T) {
	savings := map[string]func(string) string{
		"plain":            func(s string) string { return s },
		"BOM and CRLF":     func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"no final newline": func(s string) string { return strings.TrimRight(s, "\n") },
		"gzip":             gzipped,
		"Windows-1252":     func(s string) string { return encoded(charmap.Windows1252, s) },
		"UTF-16 with no mark": func(s string) string {
			return encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), s)
		},
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	}
	for _, f := range fixtures {
		for saving, save := range savings {
			if saving == "Windows-1252" && f.format == "jsonl" { // It has an emoji.
				continue
			}
			t.Run(f.format+"/"+saving, func(t *testing.T) {
				suffix := map[string]string{"gzip": ".gz"}[saving]
				files := map[string]string{f.name + suffix: save(content(t, "testdata", f.name))}
				if f.text != "" {
					files[f.text+suffix] = save(content(t, "testdata", f.text))
				}
				dir := folder(t, files)
				equal(t, "folder", summary(readWith(t, format.ReadOptions{}, dir)), f.want)
				equal(t, "named",
					summary(readWith(t, format.ReadOptions{From: f.format}, filepath.Join(dir, f.name+suffix))), f.want)
				if f.text == "" {
					equal(t, "standard input", summary(readString(t, files[f.name+suffix])),
						strings.Replace(f.want, "# trees", "# -", 1))
				}
			})
		}
	}
}

func TestLinesThatEndInCR(t *testing.T) {
	for _, f := range fixtures {
		if f.text == "" {
			dir := folder(t, map[string]string{f.name: strings.ReplaceAll(content(t, "testdata", f.name), "\n", "\r")})
			equal(t, f.name, summary(readWith(t, format.ReadOptions{}, dir)), f.want)
		}
	}
}

func TestQuotedMentionsMayBeNormalisedDifferently(t *testing.T) {
	for _, f := range fixtures {
		if f.text != "" {
			dir := folder(t, map[string]string{
				f.name: norm.NFD.String(content(t, "testdata", f.name)), f.text: content(t, "testdata", f.text),
			})
			equal(t, f.name, summary(readWith(t, format.ReadOptions{}, dir)), f.want)
		}
	}
}

func TestGAPFromADataFrame(t *testing.T) {
	saved := strings.NewReplacer("\t24\t", "\t24.0\t", "TRUE", "True").Replace(content(t, "testdata", "pronouns.tsv"))
	equal(t, "row", summary(readString(t, saved)), summary(readFixture(t, "pronouns.tsv")))
}

func TestDamageAtTheStartIsNotTakenForProse(t *testing.T) {
	for input, want := range map[string]string{
		`[{"text": "a"}, 5]`:                     ":1: expected a JSON object",
		tabs("1 A _ _ _ _ 0 root _\n"):           ":1: CoNLL-U has 10 columns separated by tabs, but this line has 9",
		tabs("# text = A\n1 A _ _ _ _ 0 root\n"): ":2: CoNLL-U has 10 columns separated by tabs, but this line has 8",
		"d 0 0 Ana (1)\nd 0 1 ran -\n":           `:1: "#begin document" is missing`,
	} {
		var errs []error
		for _, err := range format.Documents(nil, format.ReadOptions{Stdin: strings.NewReader(input)}) {
			errs = append(errs, err)
		}
		if err := errors.Join(errs...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

func TestSkipCoreference(t *testing.T) {
	for _, d := range readWith(t, format.ReadOptions{SkipCoreference: true}, "testdata") {
		if d.Entities != nil || d.Text == "" {
			t.Errorf("%s has the entities %v and the text %q", d.ID, d.Entities, d.Text)
		}
	}
}

func TestSpansOnlyKeepsTextWordsAndEntities(t *testing.T) {
	full := readWith(t, format.ReadOptions{}, "testdata")
	for i, d := range readWith(t, format.ReadOptions{SpansOnly: true}, "testdata") {
		equal(t, "text", d.Text, full[i].Text)
		equal(t, "entities", d.Entities, full[i].Entities)
		equal(t, "spans", words.NewIndex(words.Sentences(d)), words.NewIndex(full[i].Sentences))
		equal(t, "forms", words.SameForms(words.Sentences(d), full[i].Sentences), true)
	}
}

func TestInputArrivesInPieces(t *testing.T) {
	for _, name := range []string{"bank.v4_gold_conll", "keys.conllu"} {
		// It is longer than what detection waits for.
		whole := strings.Repeat(content(t, "testdata", name), 40)
		docs := readWith(t, format.ReadOptions{Stdin: iotest.OneByteReader(strings.NewReader(whole))})
		if out, _ := write(t, format.Implied(name), docs...); out != whole {
			t.Errorf("%s changed", name)
		}
	}
}

func TestMUCHeads(t *testing.T) {
	for markable, want := range map[string]string{
		`>Lamb Group`:                              "Group",
		` MIN="chief">its chief of staff`:          "chief",
		` MIN="head|chief">its chief of staff`:     "chief",
		" MIN=\"Ana  Silva\">Ana\n Silva of Leeds": "Silva",
		` MIN="man">the manly man there`:           "man there",
	} {
		d := readString(t, `<COREF ID="1"`+markable+"</COREF>")[0]
		head := d.Entities[0].Mentions[0].Head
		if word, _, _ := strings.Cut(want, " "); d.Slice(head) != word || !strings.HasPrefix(d.Text[head.Start:], want) {
			t.Errorf("%q: the head is %v, want that at %q", markable, head, want)
		}
	}
}

func TestProseIsText(t *testing.T) {
	for _, prose := range []string{
		"# A heading\n\nSome text.\r\n", "{braces} are fine", "(A (very) short) aside", "(NB (see below)) this",
		"1\tfirst\n2\tsecond\n", "ID\tName\n", "<grin> Hello </grin>", " \n", "[1] A note.", "[\"Hi,\" she said.]",
		"Text, she said, is all.\n", "BMW sold it.\n", "I don`t know, she can`t.", "He said `yes' and `no'.",
		"1\t2\t3\t4\t5\t6\t7\t8\t9\n", "Leeds 2 0 Hull\nYork 1 1 Bury\n",
	} {
		if docs := readString(t, prose); len(docs) != 1 || docs[0].Text != prose {
			t.Errorf("%q was read as %v", prose, docs)
		}
	}
}

func TestEmptyInput(t *testing.T) {
	for _, from := range []string{"", "jsonl", "conllu", "conll", "gap", "muc"} {
		equal(t, from, len(readWith(t, format.ReadOptions{From: from, Stdin: strings.NewReader("")})), 0)
	}
	equal(t, "text", len(readWith(t, format.ReadOptions{}, folder(t, map[string]string{"a.txt": ""}))), 1)
}

func TestFolders(t *testing.T) {
	dir := folder(t, map[string]string{
		"b.txt": "b", "a/deep/c.TXT": "c", "d.jsonl": `{"text": "d"}`, "e.png": "e", "f": "f", ".git/g.txt": "g",
		".h.txt": "h",
	})
	for from, want := range map[string][]string{
		"": {"c", "b", "d", "skipped " + filepath.Join(dir, "e.png") + " and 1 more: the name implies no format"},
		"jsonl": {
			"d", "skipped " + filepath.Join(dir, "a/deep/c.TXT") +
				" and 3 more: the name does not end in .jsonl or .jsonlines or .ndjson or .json",
		},
	} {
		var got, warnings []string
		for _, d := range readWith(t, format.ReadOptions{From: from, Warn: func(m string) {
			warnings = append(warnings, m)
		}}, dir) {
			got = append(got, d.Text)
		}
		equal(t, from, append(got, warnings...), want)
	}
}

func TestInputs(t *testing.T) {
	for _, c := range []struct {
		file, path string
		want       bool
	}{
		{"keys.conllu", "testdata/../testdata/keys.conllu", true},
		{"keys.conllu", "testdata", true},
		{"letter.txt", "testdata/letter.ann", true},
		{"letter.ann", "testdata/letter.txt", false},
	} {
		info, err := os.Stat(filepath.Join("testdata", c.file))
		if err != nil {
			t.Fatal(err)
		}
		equal(t, c.path+" reads "+c.file, format.Reads(info, []string{c.path}, format.ReadOptions{}), c.want)
	}
}

// Each case damages a fixture once. The message gives the file, the line and
// the cause, and the file's other documents are still read.
func TestDamagedFiles(t *testing.T) {
	for _, c := range []struct {
		name, old, damaged, want string
		survivors                int
	}{
		{"keys.conllu", "Entity=e2)|", "", ":10: unbalanced brackets: a mention of entity e2 opens here", 1},
		{"keys.conllu", "(e2-person-3(e1", "(e1", ":12: unbalanced brackets: a mention of entity e2 closes", 1},
		{"keys.conllu", "VERB\tVB\t", "VERB ", ":16: CoNLL-U has 10 columns separated by tabs, but this line has 8", 1},
		{"keys.conllu", "0\troot\t0:root", "3\tdep\t_", `:12: the tree has a cycle: word 3 ("brother")`, 1},
		{"keys.conllu", "6\taux", "66\taux", ":14: the head 66 is outside the sentence", 1},
		{"keys.conllu", "4-5\t", "4-55\t", ":13: multiword token 4-55", 1},
		{"keys.conllu", "6\tcall", "7\tcall", `:16: the ID is "7" where word 6 is due`, 1},
		{"keys.conllu", "e2-person-3", "e2-person-4", `:10: the head "4" is not the number of a word`, 1},
		{"keys.conllu", "e4[2/2]-person-2", "e4[2/2]-person-2)(e4[2/2]", ":36: e4[2/2] comes without the part before it", 1},
		{"keys.conllu", "\tagain\t", "\tag\xe1in\t", ":18: byte 0xE1 is not UTF-8", 1},
		{"bank.v4_gold_conll", "   7)", "   -", ":5: unbalanced brackets: a mention of entity 7 opens here", 1},
		{"bank.v4_gold_conll", "(VP*   sell", "*   sell", ":9: unbalanced brackets in the parse column", 1},
		{"bank.v4_gold_conll", "(VP*   sell", "VP*   sell", `:4: "VP*" in the parse column is not brackets around a star`, 1},
		{"bank.v4_gold_conll", "Silva", "Sí\xedlva",
			":3: byte 0xED is not UTF-8: save the file as UTF-8, or name its encoding with --encoding", 1},
		{"keys.conllu", "6\tcall", "6.0\tcall", `:16: the ID is "6.0" where word 6, or an empty node such as 5.1, is due`, 1},
		{"keys.conllu", "# newdoc", "# global.columns = ID FORM UPOS\n# newdoc",
			":1: this CoNLL-U Plus has columns of its own", 1},
		{"pronouns.tsv", "ID\t", "Questions\n\nID\t", ":3: GAP's table needs tabs, and nothing above its header", 0},
		{"bank.v4_gold_conll", "(ORG)", "(ORG*", ":7: unbalanced brackets in the name column", 1},
		{"bank.v4_gold_conll", "Ana    NNP", "Ana", ":2: this line has 12 columns, but others in its sentence have 13", 1},
		{"bank.v4_gold_conll", "#end document\n", "", `:1: this document has no "#end document"`, 1},
		{"batch.jsonl", `"end": 14`, `"end": 99`,
			":1: entities[0].mentions[0]: span 11-99 is outside the text, whose length is 19", 2},
		{"batch.jsonl", `"end": 14`, `"end": 14, "text": "his"`,
			`:1: entities[0].mentions[0]: span 11-14 selects "her", not "his"`, 2},
		{"batch.jsonl", "[3, 3]", "[3, 5]", ":3: clusters[0][1]: span 3-5 is outside the text, which has 5 words", 2},
		{"batch.jsonl", `"clusters"`, `"entities": [], "clusters"`, `:3: "clusters" and "entities" disagree`, 2},
		{"batch.jsonl", `, ["B", "B"]`, ``, `:3: "speakers" has 1 items, but "sentences" has 2`, 2},
		{"batch.jsonl", `"turns"`, `"tunes"`, `:4: the document has no "text", "turns" or "sentences"`, 2},
		{"batch.jsonl", `"context": "Hello."`, `"options": {"mode": "x"}`, `:4: unknown option "mode"`, 2},
		{"batch.jsonl", `"Hello."}`, `"Hel`, ":4: invalid JSON", 2},
		{"novel.ann", "1\t2\t1\t3", "1\t2\t1\t9",
			":4: the span from sentence 1, word 2, to sentence 1, word 9, is outside the text", 0},
		{"novel.ann", "the door", "the gate", `:5: mention T4 selects "the door", not "the gate"`, 0},
		{"novel.ann", "COREF\tT1", "COREF\tT9", ":6: there is no mention T9", 0},
		{"letter.ann", "19 22", "19 220", ":2: T2: span 19-220 is outside the text", 0},
		{"letter.ann", "19 22", "18 21", `:2: T2: span 18 21 selects " Le", not "Leo"`, 0},
		{"letter.ann", "T2 T4", "T2 T5", ":6: there is no mention T5", 0},
		{"pronouns.tsv", "\t24\t", "\t25\t", `:2: Pronoun is "she", but the text at offset 25 is "he "`, 0},
		{"pronouns.tsv", "\tTRUE", "", ":2: GAP has 11 columns separated by tabs, but this line has 10", 0},
		{"pronouns.tsv", "\tText", "\tBody", ":1: the header lacks GAP's column Text", 0},
		{"trees.mrg", "(. .)))", "(. .))", ":1: unbalanced brackets: this tree never closes", 0},
		{"trees.mrg", "(. .)))", "(. .))))", ":4: unbalanced brackets: one closes here", 0},
		{"wire.sgml", "chief</COREF>", "chief", ":6: unbalanced tags: this <COREF> never closes", 1},
		{"wire.sgml", `"IDENT" REF="2"`, `"IDENT" REF="9"`, ":7: REF 9 names no <COREF>", 1},
		{"report.apf.xml", `END="22"`, `END="220"`, ":6: mention R1-E1-1: span 5-221 is outside the text", 0},
		{"report.apf.xml", content(t, "testdata", "report.apf.xml"), "", ": there is no <document>", 0},
		{"report.apf.xml", "</entity>", "", ":21: invalid XML", 0},
	} {
		files := map[string]string{c.name: strings.Replace(content(t, "testdata", c.name), c.old, c.damaged, 1)}
		for _, f := range fixtures {
			if f.name == c.name && f.text != "" {
				files[f.text] = content(t, "testdata", f.text)
			}
		}
		dir := folder(t, files)
		for _, spansOnly := range []bool{false, true} {
			var failures []string
			survivors := 0
			for _, err := range format.Documents([]string{dir}, format.ReadOptions{SpansOnly: spansOnly}) {
				if err == nil {
					survivors++
				} else {
					failures = append(failures, err.Error())
				}
			}
			if len(failures) != 1 || !strings.Contains(failures[0], c.name+c.want) || survivors != c.survivors {
				t.Errorf("%s with %q: got %q and %d documents, want %q and %d", c.name, c.damaged, failures, survivors,
					c.want, c.survivors)
			}
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	whole := gzipped(content(t, "testdata", "keys.conllu"))
	dir := folder(t, map[string]string{
		"cut.conllu.gz": whole[:len(whole)/2], "alone.ann": "", "photo.txt": "\x89PNG\r\n\x1a\n\x00",
	})
	for name, want := range map[string]string{
		"missing.txt":   "missing.txt: ",
		"cut.conllu.gz": "cut.conllu.gz: damaged gzip data",
		"alone.ann":     "alone.txt, is missing",
		"photo.txt":     "photo.txt: this is an image (PNG)",
	} {
		var errs []error
		for _, err := range format.Documents([]string{filepath.Join(dir, name), "testdata/trees.mrg"}, format.ReadOptions{}) {
			errs = append(errs, err)
		}
		failure, ok := errors.AsType[*format.Error](errs[0])
		if !ok || !strings.Contains(failure.Error(), want) || !slices.Equal(errs[1:], []error{nil}) {
			t.Errorf("%s: got %v, want %q and then a document", name, errs, want)
		}
	}
}

func TestGAPHoweverItIsRetyped(t *testing.T) {
	row := content(t, "testdata", "pronouns.tsv")
	for _, saved := range []string{
		norm.NFD.String(row), strings.NewReplacer("\t24\t", "\t2.4E+01\t", "\tshe\t", "\t she \t").Replace(row),
	} {
		equal(t, saved, summary(readString(t, saved)), summary(readFixture(t, "pronouns.tsv")))
	}
	header, _, _ := strings.Cut(row, "\n")
	equal(t, "a name like a column's",
		summary(readString(t, header+"\nr\tId met Al. He left.\tHe\t11\tId\t0\tTRUE\tAl\t7\tFALSE\tu\n")),
		"# r\n: [Id] [He]\n: [Al]\n")
}

func TestBratCountsAMarkAndLinksEvents(t *testing.T) {
	dir := folder(t, map[string]string{
		"a.txt": "\ufeffAna fell. She rose.",
		"a.ann": "T1\tPER 1 4\tAna\nT2\tPER 11 14\tShe\n*\tEquiv T1 T2\nE1\tFall:T1\nE2\tRise:T2\nR1\tCoreference " +
			"Arg1:E1 Arg2:E2\n",
	})
	equal(t, "entities", summary(readWith(t, format.ReadOptions{}, dir)), "# a\nperson: [Ana] [She]\n")
}

func TestBratAllowsNotesAndSpansOfNoWidth(t *testing.T) {
	docs := readWith(t, format.ReadOptions{}, folder(t, map[string]string{
		"a.txt": "Rome fell and rose. It stands.",
		"a.ann": "T1\tGSP 0 4\tRome\tthe city\nT2\tGSP 14 14\t\nT3\tGSP 20 22\tIt\nT4\tGSP 5 5\t\n*\tEquiv T1 T2\n" +
			"*\tEquiv T2 T3\n",
	}))
	equal(t, "entities", summary(docs), "# a\nplace: [Rome] [It]\n")
	_, lost := write(t, "jsonl", docs...)
	equal(t, "lost", lost, []string{"brat annotations other than mentions and coreference"})
}

func TestACE2(t *testing.T) {
	mention := func(start, end string) string {
		return "<entity_mention><extent><charseq><start>" + start + "</start><end>" + end +
			"</end></charseq></extent></entity_mention>"
	}
	for _, suffix := range []string{".sgm.tmx.rdc.xml", ".sgm.apf.xml", ".apf.xml"} {
		dir := folder(t, map[string]string{
			"07.1.sgm": "<DOC><TEXT>Acme said it won.</TEXT></DOC>",
			"07.1" + suffix: "<source_file><document><entity><entity_type>ORGANIZATION</entity_type>" +
				mention("0", "3") + mention("10", "11") + "</entity></document></source_file>",
		})
		equal(t, suffix, summary(readWith(t, format.ReadOptions{}, dir)), "# 07.1\norganization: [Acme] [it]\n")
		text, _ := os.Stat(filepath.Join(dir, "07.1.sgm"))
		equal(t, "its text is an input", format.Reads(text, []string{dir}, format.ReadOptions{}), true)
	}
}

func TestAPairOfFilesWithCapitalExtensions(t *testing.T) {
	dir := folder(t, map[string]string{"a.TXT": "Ida ran.", "a.ANN": "T1\tPER 0 3\tIda\n"})
	equal(t, "entities", summary(readWith(t, format.ReadOptions{}, dir)), "# a\nperson: [Ida]\n")
}
