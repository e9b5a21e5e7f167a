package docx_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"limeric/internal/base/limit"
	"limeric/internal/base/limit/limittest"
	"limeric/internal/format/docx"
	"limeric/internal/format/source"
)

const namespace = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"`

// file has its parts under other names than Word's own, as the format allows.
func file(body, footnotes string) []byte {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for _, part := range [][2]string{
		{"_rels/.rels",
			`<Relationships><Relationship Type="http://x/officeDocument" Target="/word/Document2.xml"/></Relationships>`},
		{
			"word/_rels/document2.xml.rels",
			`<Relationships><Relationship Type="http://x/footnotes" Target="notes.xml"/><Relationship Type="http://x/styles" ` +
				`Target="looks.xml"/></Relationships>`,
		},
		{
			"word/document2.xml", source.BOM + `<?xml version="1.0" encoding="UTF-8"?><w:document ` + namespace + `><w:body>` +
				body + `</w:body></w:document>`,
		},
		{"word/looks.xml", `<w:styles ` + namespace + `><w:style w:styleId="Hidden"><w:rPr><w:vanish/></w:rPr></w:style>
			<w:style w:styleId="Cap"><w:pPr><w:framePr w:dropCap="margin"/></w:pPr></w:style>
			<w:style w:styleId="Heir"><w:basedOn w:val="Hidden"/></w:style><w:style w:styleId="Loop">` +
			`<w:basedOn w:val="Loop"/></w:style></w:styles>`},
		{"word/notes.xml", `<w:footnotes ` + namespace + `>` + footnotes + `</w:footnotes>`},
	} {
		w, _ := z.CreateHeader(&zip.FileHeader{Name: part[0]})
		_, _ = io.WriteString(w, part[1])
	}
	z.Close()
	return b.Bytes()
}

func textOf(data []byte) (string, error) {
	f, err := source.Options{}.New("a.docx", bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	d, err := docx.Read(f)
	if err != nil {
		return "", err
	}
	return d.Text, nil
}

func run(text string) string { return `<w:r><w:t xml:space="preserve">` + text + `</w:t></w:r>` }
func p(inner string) string  { return "<w:p>" + inner + "</w:p>" }

func field(mark string) string { return `<w:r><w:fldChar w:fldCharType="` + mark + `"/></w:r>` }

func styled(style, text string) string {
	return `<w:r><w:rPr><w:rStyle w:val="` + style + `"/></w:rPr><w:t>` + text + `</w:t></w:r>`
}

var box = `<w:txbxContent>` + p(run("Box")) + `</w:txbxContent>`

var bodies = map[string]string{
	p(run("Zo")+"\n <w:proofErr/>"+run("ë &amp; Al")) + p("") +
		p(run("Next")): "Zoë & Al\n\nNext",
	p(`<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>` + run("a") + `<w:r><w:tab/><w:t>b</w:t><w:noBreakHyphen/><w:br/></w:r>` +
		run("c")): "a\tb-\nc",
	p(`<w:del><w:r><w:tab/><w:delText>He</w:delText></w:r></w:del><w:ins>` + run("She") + `</w:ins><w:moveFrom>` +
		run("x") + `</w:moveFrom>`): "She",
	p(`<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>`+run("Ana ")) +
		p(run("ran.")): "Ana ran.",
	p(`<w:r><w:instrText>HYPERLINK "it"</w:instrText></w:r><w:hyperlink>` + run("link") +
		`</w:hyperlink>`): "link",
	p(`<w:r><w:rPr><w:vanish/></w:rPr><w:t>a</w:t></w:r><w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>b</w:t></w:r>`): "b",
	`<w:tbl><w:tr><w:tc>` + p(run("a")) + `</w:tc><w:tc>` + p(run("b")) +
		`</w:tc></w:tr></w:tbl>`: "a\n\nb",
	p(run("Ana ") + `<w:r><AlternateContent><Choice>` + box + `</Choice><Fallback>` + box +
		`</Fallback></AlternateContent></w:r>` + run("ran.")): "Ana ran.\n\nBox",

	p(styled("Heir", "a")+styled("Loop", "b")) + p(`<w:pPr><w:pStyle w:val="Hidden"/></w:pPr>`+run("c")+styled("Hidden",
		"d")): "b\n\nd",
	p(field("begin") + field("begin") + field("separate") + run("F") + field("end") + field("separate") + run("Ms") +
		field("end")): "Ms",
	p(field("begin")+run("a")) + p(field("end")+run("b")): "a\n\nb",
	p(`<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>` + run("Type it") +
		`</w:sdtContent></w:sdt><w:sdt><w:sdtContent>` + run("Ana") + `</w:sdtContent></w:sdt>`): "Ana",
	p(run("a") +
		`<w:r><w:sym w:char="F0E0"/><w:t>b</w:t><AlternateContent><Choice><symEx ` +
		`char="1F642"/></Choice><Fallback><w:t>🙂</w:t></Fallback></AlternateContent></w:r>`): "a b🙂",
}

func TestADropCapJoinsItsWord(t *testing.T) {
	for properties, want := range map[string]string{
		`<w:framePr w:dropCap="drop"/>`:                        "Ida ran.",
		`<w:pStyle w:val="Cap"/>`:                              "Ida ran.",
		`<w:pStyle w:val="Cap"/><w:framePr w:dropCap="none"/>`: "I\n\nda ran.",
		`<w:framePr w:w="900"/>`:                               "I\n\nda ran.",
	} {
		got, err := textOf(file(p("<w:pPr>"+properties+"</w:pPr>"+run("I"))+p(run("da ran.")), ""))
		if got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", properties, got, err, want)
		}
	}
}

func TestTheTextOfABody(t *testing.T) {
	for body, want := range bodies {
		got, err := textOf(file(body, p(`<w:r><w:separator/></w:r>`)+p(run(" Note."))))
		if got != want+"\n\nNote." || err != nil {
			t.Errorf("%s: got %q and %v, want %q", body, got, err, want)
		}
	}
}

// renamed has a part under a name that nothing points at.
func renamed(part string) []byte {
	return bytes.ReplaceAll(file("", ""), []byte(part), []byte(part[:len(part)-1]+"_"))
}

func TestAWordFileWithNoMainPartIsDamaged(t *testing.T) {
	for _, part := range []string{"_rels/.rels", "word/document2.xml"} {
		_, err := textOf(renamed(part))
		if err == nil || !strings.Contains(err.Error(), "damaged or cut short: its main document is missing") {
			t.Errorf("without %s: got %v", part, err)
		}
	}
}

func TestFaults(t *testing.T) {
	limittest.Lower(t, limit.Unpacked, 50_000)
	long := p(run(strings.Repeat("a", 30_000)))
	for want, data := range map[string][]byte{
		"a.docx: the archive is damaged or cut short: zip":               file("", "")[:300],
		"word/Document2.xml: XML syntax error":                           file("<w:p>", ""),
		"the nesting is over the limit":                                  file(strings.Repeat("<w:p>", 2000), ""),
		"a.docx: the unpacked content is over the limit":                 file(long, long),
		"a.docx: this file embeds its text":                              file("<w:altChunk/>", ""),
		"a.docx: this is not a zip archive, as a .docx or .epub file is": []byte("Hello."),
	} {
		if _, err := textOf(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzRead takes its input both as an archive and as a body, which a checksum would hide.
func FuzzRead(f *testing.F) {
	for body := range bodies {
		f.Add([]byte(body))
	}
	f.Add(file(p(run("a")), ""))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, archive := range [][]byte{data, file(string(data), "")} {
			if text, err := textOf(archive); err == nil && !utf8.ValidString(text) {
				t.Errorf("got %q", text)
			}
		}
	})
}
