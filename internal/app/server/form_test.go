package server

import (
	"archive/zip"
	"compress/gzip"
	"io"
	"mime/multipart"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// wordFile has one paragraph, and that much markup with no text. A builder takes all that is written.
func wordFile(text string, padding int) string {
	return zipped(map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/>` +
			`</Relationships>`,
		"word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">` +
			`<w:body>` + strings.Repeat(" ", padding) +
			`<w:p><w:r><w:t>` + text + `</w:t></w:r></w:p></w:body></w:document>`,
	})
}

// eBook is wordFile for EPUB.
func eBook(text string, padding int) string {
	return zipped(map[string]string{
		"META-INF/container.xml": `<rootfile full-path="a.opf"/>`,
		"a.opf":                  `<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>`,
		"a.xhtml":                strings.Repeat(" ", padding) + "<p>" + text + "</p>",
	})
}

func zipped(parts map[string]string) string {
	var file strings.Builder
	z := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := z.Create(name)
		_, _ = io.WriteString(part, content)
	}
	z.Close()
	return file.String()
}

func gzipped(text string) string {
	var file strings.Builder
	z := gzip.NewWriter(&file)
	_, _ = io.WriteString(z, text)
	z.Close()
	return file.String()
}

// upload sends a file, and other fields by name and value.
func upload(t *testing.T, s *Server, name, content string, fields ...string) *httptest.ResponseRecorder {
	t.Helper()
	var body strings.Builder
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", name)
	_, _ = io.WriteString(part, content)
	for ; len(fields) > 0; fields = fields[2:] {
		_ = form.WriteField(fields[0], fields[1])
	}
	form.Close()
	return ask(t, s, "/v1/rewrite", body.String(), "Content-Type", form.FormDataContentType())
}

func TestUploads(t *testing.T) {
	rewriter := realRewriter(t)
	rewriter.MaxText = 1000
	s := New(rewriter, roomy())
	const key = "Ana lost her key."
	long, row := strings.Repeat("Go. ", 251), `{"text": "`+key+`"}`+"\n"
	given := `{"text": "` + key + `", "entities": [{"mentions": [{"start": 4, "end": 8}]}]}`
	for _, c := range []struct {
		name, content, options string
		status                 int
		want                   string
	}{
		{"a.docx", wordFile(key, 50_000), "", 200, `{"id":"a.docx","text":"Ana lost her key."`},
		{"folder/a.txt.gz", gzipped(key), `{"annotate": true}`, 200, `"rewritten":"Ana lost her [Ana] key."`},
		{"a.gz", gzipped(long[:1000]), "", 200, `"entities":[]`},
		{"a", key + " `her`", `{"from": "markdown", "min-confidence": 0}`, 200, "Ana's key. `her`"},
		{"a.txt", "Zo\x91 left.", `{"encoding": "macintosh"}`, 200, "Zoë left."},
		{"a.csv", "n,body\n1," + key, `{"text-field": "body"}`, 200, "Ana's key"},
		{"a.json", given, `{"mentions": "given", "singletons": true}`, 200, `"text":"lost"`},
		{"a.txt", key, `{"hints": {"entities": [{"id": "x", "mentions": [{"start": 0, "end": 3}]}]}}`, 200, `"hint_id"`},
		{"a.txt", "", "", 200, `"text":""`},

		{"a.txt.gz", gzipped(long), "", 413, "unpacked text is over the limit of 1,000 bytes"},
		{"a.html.gz", gzipped(strings.Repeat("<p>", 100_000)), "", 413, "unpacked text is over"},
		{"a.epub", eBook(key, 50_000), "", 200, `{"id":"a.epub","text":"Ana lost her key."`},
		{"a.epub", eBook(long, 0), "", 413, "unpacked text is over"},
		{"a.epub", eBook(key, 2<<20), "", 413, "unpacked content is over"},
		{"a.docx", wordFile(long, 0), "", 413, "unpacked text is over"},
		{"a.docx", wordFile(key, 2<<20), "", 413, "unpacked content is over"},

		{"a.jsonl", row + row, "", 400, "more than one document"},
		{"a.jsonl", "", "", 400, "no document"},
		{"a.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "", 400, `"unsupported"`},
		{"a.txt", key, `{"from": "pdf"}`, 400, `"invalid_option"`},
		{"a.txt", key, `{"encoding": 5}`, 400, `must be a string`},
		{"a.txt", key, `{"colour": 1}`, 400, `unknown option`},
		{"a.txt", key, `model=fast`, 400, `must be a JSON object`},
		{"a.md", key, `{"hints": {"mentions": [{"start": 0, "end": 3}]}}`, 400, `spans in its hints`},
	} {
		w := upload(t, s, c.name, c.content, "options", c.options)
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %s: got %d %s, want %d and %s", c.name, c.options, w.Code, w.Body, c.status, c.want)
		}
	}
	if w := upload(t, s, "a.txt", "Zo\xeb left."); w.Header().Get(warningHeader) != "guessed" {
		t.Errorf("a guess at the encoding got %v", w.Header())
	}
}

func TestAnUploadsNameOpensNoFile(t *testing.T) {
	s, folder := New(realRewriter(t), roomy()), t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "own.txt"), []byte("The server's own."), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	for _, options := range []string{"", `{"from": "brat"}`, `{"from": "litbank"}`, `{"from": "apf"}`} {
		w := upload(t, s, "own.ann", "T1\tperson 0 3\tThe\n", "options", options)
		if w.Code != 400 || !strings.Contains(w.Body.String(), "second file") {
			t.Errorf("%s: got %d %s", options, w.Code, w.Body)
		}
	}
}

func TestOnlyAFormWithAFileIsNoJSON(t *testing.T) {
	s := New(realRewriter(t), roomy())
	for _, mediaType := range []string{"application/x-www-form-urlencoded", "text/plain", "", "?"} {
		if w := ask(t, s, "/v1/resolve", `{"text": "Hi."}`, "Content-Type", mediaType); w.Code != 200 {
			t.Errorf("%q: got %d %s", mediaType, w.Code, w.Body)
		}
	}
	const form = "multipart/form-data; boundary=b"
	for want, w := range map[string]*httptest.ResponseRecorder{
		`also has \"model\"`: upload(t, s, "a.txt", "Hi.", "model", "fast"),
		`also has \"file\"`:  upload(t, s, "a.txt", "Hi.", "file", "Ho."),
		`has no \"file\"`:    ask(t, s, "/v1/resolve", "--b--\r\n", "Content-Type", form),
		`cut short`:          ask(t, s, "/v1/resolve", `{"text": "Hi."}`, "Content-Type", form),
	} {
		if w.Code != 400 || !strings.Contains(w.Body.String(), want) {
			t.Errorf("got %d %s, want %s", w.Code, w.Body, want)
		}
	}
}
