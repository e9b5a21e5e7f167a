package charset

import (
	"bufio"
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"

	"limeric/internal/format/fault"
)

// SniffSize is how much of a file tells its type.
const SniffSize = 4096

// controls counts the bytes that no text has. Escapes, and the end mark of DOS, are text.
func controls(head []byte) (n int) {
	for _, b := range head {
		if b < ' ' && strings.IndexByte("\t\n\v\f\r\x1a\x1b", b) < 0 {
			n++
		}
	}
	return n
}

// arrived returns the start of a file. It waits for more than two bytes, in which UTF-16
// shows, only where those hold a control character.
func arrived(r *bufio.Reader) []byte {
	if head, _ := r.Peek(2); controls(head) > 0 { // The read that follows meets an error again.
		_, _ = r.Peek(SniffSize)
	}
	head, _ := r.Peek(min(r.Buffered(), SniffSize))
	return head
}

// laterStart matches a PDF file that a web server put blanks before, and an SVG image.
var laterStart = regexp.MustCompile(`\A\s*(?:%PDF-|(?:<[?!][^>]*>\s*)*<svg\s[^>]*xmlns=)`)

// startsAsDocument knows the formats that start in ASCII, and are no text for all that.
func startsAsDocument(r *bufio.Reader) bool {
	if StartsWith(r, "%PDF-") || StartsWith(r, `{\rtf`) || StartsWith(r, "%!PS") {
		return true
	}
	head, _ := r.Peek(min(r.Buffered(), SniffSize)) // They are in the buffer.
	return laterStart.Match(head)
}

// isBinary lets a stray control character pass, which then fails only its own document.
// Prose can start as some formats do, "BMW" as a bitmap, so a type alone is no proof.
func isBinary(head []byte) bool {
	// The head may end within a character, so its last ones are left out, whole.
	n, end := controls(head), max(len(head)-utf8.UTFMax, 0)
	for least := max(end-utf8.UTFMax+1, 0); end > least && !utf8.RuneStart(head[end]); {
		end--
	}
	if n > 0 && !utf8.Valid(head[:end]) || bytes.IndexByte(head, 0) >= 0 {
		t := mimetype.Detect(head)
		return n >= 8 && 16*n > len(head) || !t.Is("application/octet-stream") && !t.Is("text/plain")
	}
	return false
}

// advice says what to do with each kind of file, by the extensions of the kind.
var advice = []struct{ extensions, kind, remedy string }{
	{".pdf", "a PDF file", "extract its text first, for instance with pdftotext"},
	{".ps", "a PostScript file", "extract its text first, for instance with ps2ascii"},
	{".rtf", "an RTF file", "save it as .docx or as plain text"},
	{".doc", "an old Word file", "save it as .docx or as plain text"},
	{".docx", "a Word file", "read it with --from docx, and without --stream"},
	{".odt", "an OpenDocument file", "save it as .docx or as plain text"},
	{".xls .xlsx .ods", "a spreadsheet", "save it as CSV"},
	{".ppt .pptx .odp", "a presentation", "export its text"},
	{".epub", "an e-book", "read it with --from epub, and without --stream"},
	{".mobi", "an e-book", "convert it to EPUB, for instance with calibre"},
	{".parquet .sqlite", "a database", "export it as CSV or JSON Lines"},
	{".zip .tar .7z .rar", "an archive", "unpack it, and give the folder"},
	{".gz .bz2 .xz .zst .lz", "compressed data", "decompress it first"},
}

// Refusal names the type of a file that is not text, and says what to do.
func Refusal(path string, head []byte) *fault.Error {
	t := mimetype.Detect(bytes.TrimLeft(head, " \t\r\n"))
	kind, remedy := "a binary file", "save its text as plain text, or name its encoding with --encoding"
	switch class, _, _ := strings.Cut(t.String(), "/"); {
	case class == "image":
		kind, remedy = "an image", "get its text by OCR first, for instance with tesseract"
	case class == "audio" || class == "video":
		kind, remedy = "a recording", "transcribe it first"
	case t.Is("application/x-ole-storage"):
		kind, remedy = "an old Office file, or one with a password", "save it as .docx or CSV, with no password"
	case t.Extension() != "":
		remedy = "save its text as plain text"
	}
	for _, a := range advice {
		if slices.Contains(strings.Fields(a.extensions), t.Extension()) {
			kind, remedy = a.kind, a.remedy
		}
	}
	if name := strings.ToUpper(strings.TrimPrefix(t.Extension(), ".")); name != "" && !strings.Contains(kind, name) {
		kind += " (" + name + ")"
	}
	err := fmt.Errorf("this is %s, not text: %s", kind, remedy)
	return &fault.Error{Code: fault.Unsupported, Path: path, ID: path, Err: err}
}
