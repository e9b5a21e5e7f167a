package epub_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"limeric/internal/base/limit"
	"limeric/internal/base/limit/limittest"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/fault"
)

type parts map[string]string

func page(body string) string {
	return `<?xml version="1.0"?><html><head><title>Tides</title><script/></head><body>` + body + `</body></html>`
}

// tides stores its pages out of order, and has both tables of contents.
var tides = parts{
	"META-INF/container.xml": `<container><rootfiles><rootfile full-path="O/book.opf"/></rootfiles></container>`,
	"O/book.opf": `<package><metadata><meta property="x">Salt & Co</meta></metadata><manifest>
		<item id="b" href="t/a.xhtml"/><item id="a" href="t/caf%C3%A9%20z.xhtml"/><item id="c" href="c.jpg"
		media-type="image/jpeg"/><item id="n" href="n/nav.xhtml" properties="scripted nav"/><item id="x" href="toc.ncx"/>
		</manifest><spine toc="x"><itemref idref="c"/><itemref idref="n"/><itemref idref="a"/><itemref idref="b"/>
		<itemref idref="a"/></spine></package>`,
	"O/t/café z.xhtml": page(`<p>For Ida</p><h2>Low <a name="one"/>water</h2><p>Zoë wa<span epub:type="pagebreak">7` +
		`</span>ded<a epub:type="noteref" href="#n">1</a> out.<a id="two"/></p><h2>Slack</h2><p>She waited.</p>`),
	"O/t/a.xhtml": page(`<h2>High water</h2><p><span class="pagenum"><a id="p8">[Pg 8]</a></span>She swam.</p>` +
		`<div epub:type="pagebreak"><p>It rained.</p></div><section epub:type="colophon" id="end">Set by Leo</section>`),
	"O/n/nav.xhtml": page(`<nav epub:type="landmarks"><a href="../t/café z.xhtml">Start</a></nav>
		<nav epub:type="toc"><ol><li><a href="../t/café z.xhtml#one">Part</a><ol>
		<li><a href="../t/caf%C3%A9%20z.xhtml#one">I.&nbsp;<i>Low</i></a></li>
		<li><a href="../t/café z.xhtml#two">II<br/>Slack</a></li></ol></li><li><a href="../t/a.xhtml">III</a></li>
		<li><a href="../t/a.xhtml#lost">Lost</a></li><li><a href="../t/a.xhtml#end">Colophon</a></li>
		<li><a href="nav.xhtml">Contents</a></li></ol></nav>
		<nav epub:type="page-list"><a href="../t/a.xhtml#p8">8</a></nav>`),
	"O/toc.ncx": `<ncx><docTitle><text>Tides</text></docTitle><navMap>
		<navPoint><navLabel><text>Last</text></navLabel><content src="t/a.xhtml"/></navPoint>
		<navPoint><navLabel><text>First</text></navLabel><navLabel><text>Premier</text></navLabel>
		<content src="t/café z.xhtml#one"/></navPoint></navMap>
		<pageList><pageTarget><navLabel><text>8</text></navLabel><content src="t/a.xhtml#p8"/></pageTarget></pageList></ncx>`,
}

const (
	text = "For Ida\n\nLow water\n\nZoë waded out.\n\nSlack\n\nShe waited.\n\nHigh water\n\nShe swam.\n\nIt rained."
	// These are what chaptersOf gives.
	byNavigation = "I. Low: Low…out.|II Slack: Slack…waited.|III: High…rained."
	byNCX        = "First: Low…waited.|Last: High…rained."
)

// with leaves out a part that is changed to nothing.
func (p parts) with(changes parts) parts {
	changed := maps.Clone(p)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, content string) bool { return content == "" })
	return changed
}

func (p parts) renamed(rename func(string) string) parts {
	changed := parts{}
	for name, content := range p {
		changed[rename(name)] = content
	}
	return changed
}

// zipped starts with the type of the file, as the standard asks, only if it is marked.
func (p parts) zipped(marked bool) []byte {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	if marked {
		w, _ := z.CreateHeader(&zip.FileHeader{Name: "mimetype"})
		_, _ = io.WriteString(w, "application/epub+zip")
	}
	for _, name := range slices.Sorted(maps.Keys(p)) {
		w, _ := z.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = io.WriteString(w, p[name])
	}
	z.Close()
	return b.Bytes()
}

func read(name string, data []byte) (*doc.Document, error) {
	d, _, err := format.Document(name, bytes.NewReader(data), format.ReadOptions{})
	return d, err
}

func chaptersOf(d *doc.Document) string {
	var all []string
	for _, c := range d.Chapters {
		words := strings.Fields(d.Slice(c.Span))
		all = append(all, fmt.Sprintf("%s: %s…%s", c.Title, words[0], words[len(words)-1]))
	}
	return strings.Join(all, "|")
}

func encryption(part string) parts {
	return parts{"META-INF/encryption.xml": `<encryption><EncryptedData><CipherData><CipherReference URI="` + part +
		`"/></CipherData></EncryptedData></encryption>`}
}

func TestABookAsItMayBeSaved(t *testing.T) {
	const first = "O/t/café z.xhtml"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tides[first])
	legacy := strings.NewReplacer("ë", "\xeb", `"1.0"`, `"1.0" encoding="iso-8859-1"`).Replace(tides[first])
	hyphenated := strings.Replace(tides[first], "waited", "wait\u00ade&shy;d\u2060", 1)
	for name, c := range map[string]struct {
		book     parts
		chapters string
	}{
		"as it is":          {tides, byNavigation},
		"in a folder":       {tides.renamed(func(s string) string { return "Tides/" + s }), byNavigation},
		"from Windows":      {tides.renamed(strings.NewReplacer("/", `\`, "O/t/a", `o\T\A`).Replace), byNavigation},
		"from a Mac":        {tides.renamed(strings.NewReplacer("é", "e\u0301").Replace), byNavigation},
		"in UTF-16":         {tides.with(parts{first: wide}), byNavigation},
		"in Latin-1":        {tides.with(parts{first: legacy}), byNavigation},
		"hyphenated":        {tides.with(parts{first: hyphenated}), byNavigation},
		"with locked fonts": {tides.with(encryption("O/font.otf")), byNavigation},
		"with only an NCX":  {tides.with(parts{"O/n/nav.xhtml": ""}), byNCX},
		"with a broken one": {tides.with(parts{"O/n/nav.xhtml": "<nav><a", "O/toc.ncx": "<ncx/>"}), ""},
	} {
		for file, marked := range map[string]bool{"a.epub": false, "download": true} {
			d, err := read(file, c.book.zipped(marked))
			if err != nil {
				t.Errorf("%s, %s: %v", name, file, err)
			} else if d.Text != text || chaptersOf(d) != c.chapters {
				t.Errorf("%s, %s: got %q with %q", name, file, d.Text, chaptersOf(d))
			}
		}
	}
}

func TestAGuideIsBelievedOnlyOfAPageThatLooksThePart(t *testing.T) {
	prose := strings.Repeat("It rained. ", 50) + "It stopped."
	for _, c := range []struct{ kind, body, kept string }{
		{"title-page", "<h1>Tides</h1><p>Ida Roth</p>", ""},
		{"title-page", "<p>" + prose + "</p>", prose + "\n\n"},
		{"toc", `<h1>Contents</h1><p><a href="a">Low</a></p><p><a href="b">High</a></p>`, ""},
		{"toc", `<p><a href="a">Low</a></p><p><a href="b">High</a></p>` + prose, "Low\n\nHigh\n\n" + prose + "\n\n"},
	} {
		opf := strings.NewReplacer(`"c.jpg"`, `"c.xhtml"`, "image/jpeg", "text/html",
			"</spine>", `</spine><guide><reference href="c.xhtml" type="`+c.kind+`"/></guide>`).Replace(tides["O/book.opf"])
		d, err := read("a.epub", tides.with(parts{"O/book.opf": opf, "O/c.xhtml": page(c.body)}).zipped(true))
		if err != nil || d.Text != c.kept+text {
			t.Errorf("%s %.40s: got %v, %v", c.kind, c.body, d, err)
		}
	}
}

func TestFaults(t *testing.T) {
	changed := func(changes parts) []byte { return tides.with(changes).zipped(true) }
	noise := strings.Repeat("\x00\x9c\x01\xfe\x13", 40)
	locked := changed(nil)
	for at := range len(locked) - 8 {
		if string(locked[at:at+4]) == "PK\x01\x02" {
			locked[at+8] |= 1
		}
	}
	const drm = "unsupported a.epub: this e-book is protected by DRM"
	const damaged = "malformed a.epub: the archive is damaged or cut short: "
	for _, c := range []struct {
		data []byte
		want string
	}{
		{changed(encryption("O/t/a.xhtml")), drm},
		{changed(parts{"rights.xml": "<kdrm/>", "O/t/a.xhtml": noise}), drm},
		{locked, "unsupported a.epub: the archive has a password"},
		{changed(parts{"O/t/a.xhtml": "<img/>", "O/t/café z.xhtml": "<img/>"}),
			"unsupported a.epub: this e-book has no text"},
		{changed(parts{"O/t/a.xhtml": noise}), damaged + "O/t/a.xhtml is not text"},
		{changed(parts{"O/t/a.xhtml": ""}), damaged + "O/t/a.xhtml is missing"},
		{changed(parts{"META-INF/container.xml": ""}), damaged + "META-INF/container.xml is missing"},
		{changed(parts{"O/book.opf": "<package><spine>"}), damaged + "O/book.opf: XML syntax error"},
		{changed(parts{"O/book.opf": `<itemref idref="a"/>`}), damaged + `O/book.opf has the page "a" in its spine`},
		{changed(nil)[:900], damaged + "zip"},
		{bytes.Replace(changed(nil), []byte("swam"), []byte("sank"), 1), damaged + "O/t/a.xhtml: zip: checksum"},
		{changed(parts{"O/toc.ncx": strings.Repeat("<a>", 2000), "O/n/nav.xhtml": ""}), "too_large a.epub: O/toc.ncx"},
		{[]byte("Hello."), "malformed a.epub: this is not a zip archive"},
	} {
		_, err := read("a.epub", c.data)
		if e, ok := errors.AsType[*fault.Error](err); !ok || !strings.HasPrefix(fmt.Sprint(e.Code, " ", e), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestPagesCountTowardsOneLimit(t *testing.T) {
	limittest.Lower(t, limit.Unpacked, 10_000)
	long := page(strings.Repeat("<p>It rained.</p>", 350))
	if _, err := read("a.epub", tides.with(parts{"O/t/a.xhtml": long}).zipped(true)); err != nil {
		t.Error(err)
	}
	_, err := read("a.epub", tides.with(parts{"O/t/a.xhtml": long, "O/t/café z.xhtml": long}).zipped(true))
	if !limit.Exceeded(err) {
		t.Errorf("got %v", err)
	}
}

// FuzzRead takes its input for each part in turn, since a checksum would hide any change to the archive.
func FuzzRead(f *testing.F) {
	for _, content := range tides {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for name := range tides {
			d, err := read("a.epub", tides.with(parts{name: content}).zipped(true))
			if err != nil {
				continue
			}
			end := 0
			for _, c := range d.Chapters {
				if c.Start < end || c.Len() <= 0 || c.End > len(d.Text) || !utf8.ValidString(d.Slice(c.Span)) {
					t.Fatalf("%s: %v in %q", name, d.Chapters, d.Text)
				}
				end = c.End
			}
		}
	})
}
