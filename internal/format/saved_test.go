package format_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"limeric/internal/base/limit"
	"limeric/internal/base/limit/limittest"
	"limeric/internal/format"
	"limeric/internal/format/charset"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/source"
)

func encoded(e encoding.Encoding, text string) string {
	out, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return out
}

// told gives a line for each warning, and for each document its text or its error.
func told(opts format.ReadOptions, in io.Reader) string {
	var lines []string
	opts.Stdin, opts.Warn = in, func(m string) { lines = append(lines, "warning "+m) }
	for d, err := range format.Documents(nil, opts) {
		if err != nil {
			lines = append(lines, "error "+err.Error())
		} else {
			lines = append(lines, d.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func TestEncodings(t *testing.T) {
	const (
		text    = "Hi.\n“Zoë’s fiancé…” cost €5."
		guessed = "warning <stdin>:2: this is not UTF-8, and is read as Windows-1252: if that is wrong, give --encoding\n"
		unknown = "this is not UTF-8, and does not look like Windows-1252: " +
			"name its encoding with --encoding, such as macintosh, cp850 or windows-1252"
		names = "Hi.\nSeán Ó Sé met Òscar and JOÃO in Šibenik, Åre and São Tomé."
	)
	late := strings.Repeat("Hi. ", 500) + "Zoë"
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	for name, c := range map[string]struct {
		saved    string
		encoding charset.Encoding
		want     string
	}{
		"UTF-8":                {text, "", text},
		"a mark over the flag": {source.BOM + text, "cp1252", text},
		"UTF-16":               {encoded(big, source.BOM+text), "", text},
		"UTF-16, named":        {encoded(little, "Привет"), "utf-16-le", "Привет"},
		"UTF-32":               {encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), text), "", text},
		"Windows-1252":         {encoded(charmap.Windows1252, text), "", guessed + text},
		"Windows-1252, named":  {encoded(charmap.Windows1252, text), "Latin-1", text},
		"two, pasted together": {encoded(charmap.Windows1252, text) + " Zoë’s 😀", "", "error <stdin>:2: " + unknown},
		"Mac, unnamed":         {encoded(charmap.Macintosh, text), "", "error <stdin>:2: " + unknown},
		"Mac with only quotes": {encoded(charmap.Macintosh, "“Go,” she said."), "", "error <stdin>:1: " + unknown},
		"Mac with only a dash": {encoded(charmap.Macintosh, "Go — now."), "", "error <stdin>:1: " + unknown},
		"DOS, unnamed":         {encoded(charmap.CodePage850, "A café."), "", "error <stdin>:1: " + unknown},
		"names with capitals":  {encoded(charmap.Windows1252, names), "", guessed + names},
		"a late accent":        {late, "", late},
		"declared late": {
			encoded(charmap.ISO8859_2, "<html><!--"+late+"--><meta charset=latin2><p>Łódź"), "", "Łódź",
		},
		"declared in XML": {encoded(charmap.ISO8859_2, `<?xml version="1.0" encoding="ISO-8859-2"?><p>Łódź</p>`), "", "Łódź"},
		"Mac":             {encoded(charmap.Macintosh, text), "mac_roman", text},
		"DOS":             {encoded(charmap.CodePage850, "Zoë"), "cp850", "Zoë"},
		"Shift JIS":       {encoded(japanese.ShiftJIS, "Ken 健"), "shift_jis", "Ken 健"},
		"declared":        {encoded(charmap.ISO8859_2, `<html><meta charset="ISO-8859-2"><p>Łódź`), "", "Łódź"},
		"declared after the title": {
			encoded(charmap.ISO8859_2,
				`<html><title>Łódź</title><meta http-equiv=Content-Type content="text/html; charset=ISO_8859-2:1987"><p>Łódź`), "",
			"Łódź",
		},
		"declared among decoys": {
			encoded(charmap.ISO8859_2,
				`<html><!-- <meta charset=koi8-r> --><meta content="a > charset=koi8-r"><meta charset=none><meta `+
					`a="b"charset=latin2><meta charset=koi8-r><p>Łódź`), "", "Łódź",
		},
		"wrongly declared": {`<html><meta charset="ISO-8859-2"><p>Łódź`, "", "Łódź"},
		"not as named": {
			"Hi.\nZo\xeb", "utf-8",
			"error <stdin>:2: byte 0xEB is not UTF-8: save the file as UTF-8, or name its encoding with --encoding",
		},
		"in neither": {"Hi.\nZo\x8d", "", "error <stdin>:2: " + unknown},
	} {
		opts := format.ReadOptions{Encoding: c.encoding}
		equal(t, name, told(opts, strings.NewReader(c.saved)), c.want)
		equal(t, name+", byte by byte", told(opts, iotest.OneByteReader(strings.NewReader(c.saved))), c.want)
	}
	for _, e := range []encoding.Encoding{little, big} {
		equal(t, "no mark", told(format.ReadOptions{}, strings.NewReader(encoded(e, text))), text)
		equal(t, "no mark, byte by byte",
			told(format.ReadOptions{}, iotest.OneByteReader(strings.NewReader(encoded(e, text)))), text)
	}
}

func zipped(files ...string) string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		w, _ := z.Create(files[i])
		_, _ = io.WriteString(w, files[i+1])
	}
	z.Close()
	return b.String()
}

func TestBinaryFilesAreRefusedByName(t *testing.T) {
	sheet := zipped("[Content_Types].xml", "<Types/>", "_rels/.rels",
		`<Relationships><Relationship Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`, "xl/workbook.xml",
		"<workbook/>")
	for saved, want := range map[string]string{
		"%PDF-1.7\n1 0 obj":       "a PDF file, not text: extract its text first",
		"\r\n%PDF-1.4\n":          "a PDF file",
		source.BOM + "%PDF-1.4\n": "a PDF file",
		`<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>`: "an image (SVG)",
		gzipped("%PDF-1.7\n"):                      "a PDF file",
		`{\rtf1\ansi Hello}`:                       "an RTF file, not text: save it as .docx",
		"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01":     "an image (JPG), not text: get its text by OCR",
		"RIFF\x24\x00\x00\x00WAVEfmt \x10\x00":     "a recording (WAV), not text: transcribe it",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00\x00": "an old Office file, or one with a password",
		"\xfd7zXZ\x00\x00\x04\xe6\xd6":             "compressed data (XZ)",
		strings.Repeat("\x00", 100):                "a binary file",
		sheet:                                      "a spreadsheet (XLSX), not text: save it as CSV",
		zipped("a.txt", "Hello."):                  "an archive (ZIP), not text: unpack it",
	} {
		for _, from := range []string{"", "text", "jsonl", "csv", "conllu"} {
			got := told(format.ReadOptions{From: from}, strings.NewReader(saved))
			if !strings.HasPrefix(got, "error <stdin>: this is "+want) {
				t.Errorf("%.12q as %q: got %q, want %q", saved, from, got, want)
			}
		}
	}
}

func TestDetection(t *testing.T) {
	for input, want := range map[string]string{
		"<!-- x -->\n<!DOCTYPE html><p>a": "html", "<p>Hello</p>": "html", `<?xml version="1.0"?><TEI><p>a</p>`: "html",
		"Run this:\n```sh\nls\n```\n": "text", "See [it](a.md).": "text",
		"Call `f` now.": "text", "<html> starts a page, and <b>this</b> is bold.": "text", "id;Text\r\n1;a": "csv",
		",text,stars\n0,a,5": "csv", "sep=|\na|b": "csv", `["a", "b"]`: "jsonl", "[]": "jsonl",
		"[\n {\n \"text\": 1}]": "jsonl", "[laughs](quietly) No.": "text", "Text\n\nA chapter.": "text",
		"[Chorus]\nLa la": "text",
	} {
		got, _ := format.Peek(nil, format.ReadOptions{Stdin: strings.NewReader(input)})
		equal(t, input, got, want)
	}
	equal(t, "output", []string{format.Implied("a.md"), format.Implied("a.tsv"), format.Implied("a.csv"),
		format.Implied("a.docx")}, []string{"text", "tsv", "csv", "docx"})
}

func TestANameIsOutrankedOnlyByProof(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.txt", "<!DOCTYPE html><html><p>is how her page starts.</p></html>", "text"},
		{"a.txt", `{"a": 1} is what she typed.`, "text"},
		{"a.txt", `Her tags start with <COREF ID="1">.`, "text"},
		{"a.csv", "id,text\n1,<COREF ID=1>Ida</COREF>", "csv"},
		{"a.txt", `Then <COREF ID="1">Ida</COREF> ran.`, "muc"},
		{"a.txt", `{"text": "a"}` + "\n" + `{"text": "b"}`, "jsonl"},
		{"a.txt", `{"text": "` + strings.Repeat("a", 20_000) + `"}`, "jsonl"},
		{"a.txt", content(t, "testdata", "keys.conllu"), "conllu"},
		{"a.conll", content(t, "testdata", "keys.conllu"), "conllu"},
	} {
		got, _ := format.Peek([]string{folder(t, map[string]string{c.name: c.content})}, format.ReadOptions{})
		equal(t, c.content[:min(len(c.content), 60)], got, c.want)
	}
}

func TestJSONAsProgramsSaveIt(t *testing.T) {
	for input, want := range map[string]string{
		`[{"text":"a"},{"text":"b"}]`:                           "a\nb",
		"\r\n[\r\n {\r\n \"text\": \"a\"\r\n },\r\n \"b\"\r\n]": "a\nb",
		"{\n \"text\": \"a\"\n}\n{\n \"text\": \"b\"\n}\n":      "a\nb",
		"{\"m\": {\"n\": 1},\n \"text\": \"a\"}":                "a",
		`{"text":"a","n":NaN}`: "error <stdin>:1: invalid JSON at byte 17: invalid " +
			"character 'N' at start of value (JSON has null, but no None, NaN or Infinity)",
		`{'text': 'a'}`: `error <stdin>:1: invalid JSON at byte 2: invalid character '\'' at start of value (JSON has ` +
			`double quotes: in Python, write it with json.dumps)`,
		`["a",]`: "a\nerror <stdin>:1: invalid JSON: invalid character ',' at start of value (is there a comma too " +
			"many?), so the rest of the file is not read",
		`{"text":null}`: `error <stdin>:1: "text" must be a string, and not null`,
		`{"text":"a","sentences":[]}`: `error <stdin>:1: "sentences" has no words, but "text" ` +
			`has: leave out "sentences", and the text is split for you`,
		`[] ["a"] [] ["b"]`: "a\nb",
		"[\n\"a\",\n\n{\"body\": \"b\"},\n\"c\"]": "a\nerror <stdin>:4: the document has no \"text\", " +
			"\"turns\" or \"sentences\": if it is under another key (\"body\"), name that with --text-field\nc",
		"[\"a\",\n{\"text\":\n\nb}, \"c\"]": "a\nerror <stdin>:4: invalid JSON: invalid character 'b' at start of value, " +
			"so the rest of the file is not read",
		"[\"a\",\n\"b\"": "a\nb\nerror <stdin>:2: invalid JSON: the file is cut short",
		`{"data": [{"text": "a"}]}`: `error <stdin>:1: the document has no "text", "turns" ` +
			`or "sentences": if "data" lists the documents, give that list alone`,
		"{\"id\": 1,\n{\"text\": \"b\"}": "error <stdin>:1: invalid JSON at byte 9: unexpected EOF\nb",
	} {
		opts := format.ReadOptions{From: "jsonl"}
		equal(t, input, told(opts, strings.NewReader(input)), want)
		equal(t, input, told(opts, iotest.OneByteReader(strings.NewReader(input))), want)
	}
}

func TestAnArrayIsLimitedByItsItems(t *testing.T) {
	limittest.Lower(t, limit.Document, 100_000)
	item := `"` + strings.Repeat("a", 40_000) + `",`
	equal(t, "items", outcomes("jsonl",
		strings.NewReader("["+strings.Repeat(item, 4)+`"`+strings.Repeat("a", 300_000)+`"]`)), "ok ok ok ok too_large")
}

// lines gives the documents as JSON Lines, or the first error.
func lines(opts format.ReadOptions, input string) string {
	var b strings.Builder
	opts.Stdin = strings.NewReader(input)
	for d, err := range format.Documents(nil, opts) {
		if failure, ok := errors.AsType[*format.Error](err); ok {
			return failure.Error()
		}
		b.WriteString(strings.TrimSuffix(string(jsonl.Encode(d, "")), `,"entities":[]}`+"\n") + "}")
	}
	return b.String()
}

func TestTextUnderAnotherName(t *testing.T) {
	for _, c := range []struct{ field, input, want string }{
		{"body", `{"id":1,"body":"a"}`, `{"id":1,"body":"a","text":"a"}`},
		{"body", `{"id":1,"body":"a","text":"a"}`, `{"id":1,"body":"a","text":"a"}`},
		{"body", `{"id":1,"text":"t","body":"a","sentences":2}`,
			`{"id":1,"input_text":"t","body":"a","input_sentences":2,"text":"a"}`},
		{"post.body", `[{"post":{"body":"a"}}]`, `{"id":"-:1","post":{"body":"a"},"text":"a"}`},
		{"body", `{"title":"t"}`, `<stdin>:1: the document has no "body": choose from "title"`},
		{"body", `{"body":["a"]}`, `<stdin>:1: "body" must be a string`},
		{"note", "ID;Note;text;;options\n7;a;t;x;o",
			`{"id":"7","text":"a","input_text":"t","column_4":"x","input_options":"o"}`},
		{"2", "k,body\nx,y", `{"id":"-:2","k":"x","text":"y"}`},
		{"2", "1,Ana lost her key.\n2,Leo ran home.",
			`{"id":"-:1","column_1":"1","text":"Ana lost her key."}{"id":"-:2","column_1":"2","text":"Leo ran home."}`},
		{"z", "k,v\nx,y", `<stdin>:1: there is no column "z": the columns are "k", "v"`},
	} {
		equal(t, c.input, lines(format.ReadOptions{TextField: c.field}, c.input), c.want)
	}
	d := readWith(t, format.ReadOptions{TextField: "context", Stdin: strings.NewReader(`{"context":"a"}`)})[0]
	equal(t, "a text that is called context", []string{d.Text, d.Context}, []string{"a", ""})
}

func TestATableThatExcelSavedAsText(t *testing.T) {
	const letter = "\tDear Ana, one comment.\n"
	table := encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "id\tComment\r\n1\ta\r\n2\tb\r\n")
	var texts []string
	for _, d := range readWith(t, format.ReadOptions{TextField: "comment"},
		folder(t, map[string]string{"export.txt": table, "letter.txt": letter})) {
		texts = append(texts, d.Text)
	}
	equal(t, "texts", texts, []string{"a", "b", letter})
}

func TestTablesAsSpreadsheetsSaveThem(t *testing.T) {
	const unclosed = `a quotation mark opens a cell here, but none ends it: ` +
		`write a mark inside a quoted cell twice (""), or give --quoting none if no cell is quoted`
	const want = "Ana said \"no\", and left.\nLeo ran; he fell."
	for _, input := range []string{
		"id,text\n1,\"Ana said \"\"no\"\", and left.\"\n2,Leo ran; he fell.\n",
		"sep=;\r\nid;TEXT\r\n1;Ana said \"no\", and left.\r\n;\r\n2;\"Leo ran; he fell.\"",
		",\rid,text\r1,\"Ana said \"\"no\"\", and left.\"\r2,Leo ran; he fell.\r",
		"Survey, 2024\n\ntext\tid\t\nAna said \"no\", and left.\t1\t\ntext\tid\t\nLeo ran; he fell.\t2\t\n",
		"Text\nid|text\n1|Ana said \"no\", and left.\n2|Leo ran; he fell.\n",
		"id, text\n1, \"Ana said \"\"no\"\", and left.\"\n2, Leo ran; he fell.\n",
		"text\nAna said \"no\", and left.\n\"Leo ran; he fell.\"\n",
		"What did you see?\nAna said \"no\", and left.\nLeo ran; he fell.\n",
		want,
	} {
		equal(t, input, told(format.ReadOptions{From: "csv"}, strings.NewReader(input)), want)
	}
	for input, want := range map[string]string{
		"id,text\n1,\"a\r\nb\"\n2,\n3,c":   "a\r\nb\n\nc",
		"id\ttext\n1\t\"Go,\" she said.\n": `"Go," she said.`,
		"Hi there, Ana.\nGo home, Leo.":    "Hi there, Ana.\nGo home, Leo.",
		"Who;;Score\nn;Comment;stars\n1;Ana lost her key.;5\n": "warning <stdin>:2: the texts are taken from column " +
			"2 \"Comment\": if that is wrong, give --text-field\nAna lost her key.",
		"a,b\nAna lost her key.,Leo found his pen.": `error <stdin>:1: no column is called "text", so name the one that ` +
			`holds it with --text-field: the columns are "a", "b"`,
		"id,text\n1,a, b\n2,c": "error <stdin>:2: this row has 3 cells, but the table has 2 columns: put a cell " +
			"that holds ',' in quotation marks\nc",
		"id,text\n1\n2,c":                 "error <stdin>:2: this row ends before column 2, which has the text\nc",
		"id,text\n1,a\n2,\"b\n3,c\n":      "a\nerror <stdin>:3: " + unclosed + "\nc",
		"id,text\n1,\"a \\\"b\\\"\"\n2,c": "error <stdin>:2: " + unclosed + "\nc",
		"id,text\n" + strings.Repeat(",",
			limit.Columns.Max): "error <stdin>:2: the row is over the limit of 65,536 cells: is this a table?",
		"id,text\n": "", "": "", "sep=;\n": "",
	} {
		equal(t, input[:min(len(input), 60)], told(format.ReadOptions{From: "csv"}, strings.NewReader(input)), want)
	}
}

func TestARowThatHoldsTheWordTextIsNoHeader(t *testing.T) {
	guessed := func(column string) string {
		return "warning <stdin>:1: the texts are taken from column " + column + ": if that is wrong, give --text-field\n"
	}
	const (
		first = "Ana lost her key.\n"
		call  = "Call, text, or write to her.\n"
	)
	for input, want := range map[string]string{
		"id,type,body\n1,image," + first + "2,text,Leo found it there.": guessed(`3 "body"`) + first +
			"Leo found it there.",
		"type,body\ntext,so I lost my key\ntext,and he found it there": guessed(`2 "body"`) +
			"so I lost my key\nand he found it there",
		"id;note\n1;" + first + "2;" + call + "3;Well, Leo found it.": guessed(`2 "note"`) + first + call +
			"Well, Leo found it.",
		"text\n" + first + call + "Leo left.": first + call + "Leo left.",
		"id,note\r\n1,\"Ana wrote this:\r\nText\r\nme.\"\r\n2,Leo found it there.": guessed(`2 "note"`) +
			"Ana wrote this:\r\nText\r\nme.\nLeo found it there.",
		"Exported by,Ana\nid,text\n1,a\nid,text\n2,b":         "a\nb",
		"Survey\nid, text, first name, last name\n1, a, b, c": "a",
	} {
		equal(t, input, told(format.ReadOptions{From: "csv"}, strings.NewReader(input)), want)
	}
}

func TestALineOfJSONMayBeAString(t *testing.T) {
	lines := `"Ana \ud83d left."` + "\r\n" + `{"text": "Leo ran."}` + "\n" + ` "It rained."`
	equal(t, "texts", told(format.ReadOptions{From: "jsonl"}, strings.NewReader(lines)),
		"Ana \ufffd left.\nLeo ran.\nIt rained.")
}

func TestAnMboxWithTwoKindsOfLineEnd(t *testing.T) {
	box := content(t, "testdata", "keys.mbox")
	for n := range strings.Count(box, "\n") {
		got := told(format.ReadOptions{}, strings.NewReader(strings.Replace(box, "\n", "\r\n", n)))
		equal(t, "text", strings.ReplaceAll(got, "\r", ""), told(format.ReadOptions{}, strings.NewReader(box)))
	}
}

func TestAVoiceAfterANoBreakSpace(t *testing.T) {
	const captions = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ida>I ran.\n"
	got := readString(t, strings.Replace(captions, "<v ", "<v\u00a0", 1))[0]
	equal(t, "prose", got.Prose().Text, readString(t, captions)[0].Prose().Text)
}
