package format

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"limeric/internal/format/caption"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/mail"
	"limeric/internal/format/source"
)

type signature struct {
	format string
	// clues are parted by spaces. Every match has one, so most prose needs no pattern.
	clues   string
	pattern func() *regexp.Regexp
}

// signatures match how the annotated formats start, strictly enough that prose does not.
// They outrank a file's name, since corpora call any of them ".txt" or ".conll".
var signatures = []signature{
	{"conll", "begin", source.Pattern(`\A(?:\s|#.*\n)*# ?begin document`)},
	{"conllu", "# \t", source.Pattern(`\A(?:\s|#.*\n)*(?:# ?(?:newdoc id|sent_id|global\.Entity) ?=|` +
		`[01](?:[-.]\d+)?(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}\r?(?:\n|\z))`)},
	// These two start with a fault, which their readers name.
	{"conllu", "\t", source.Pattern(`\A(?:\s|#.*\n)*1\t[^\t\n]+\t[^\t\n]+\t(?:_|[A-Z]{1,5})(?:\t[^\t\n]*){3}`)},
	{"conll", "0", source.Pattern(`\A\s*\S+[ \t]+\d+[ \t]+0[ \t].*[ \t](?:-|\([\d()|]+)\r?\n\S+[ \t]+\d+[ \t]+1[ \t]`)},
	{"litbank", "\t", source.Pattern(`\A\s*(?:MENTION|COREF|COP|APPOS|QUOTE)\t[A-Z]\d+\t`)},
	{"brat", "\t", source.Pattern(`\AT\d+\t\S+ \d+ \d+[;\t]`)},
	{"ptb", "(", source.Pattern(`\A\s*\(\s*(?:[A-Z][-=\w]*\s*)?(?:\([A-Z][-=\w]*\s*)+` +
		`\((?:[-A-Z$]+|\x60\x60) [^\s()]+\)`)},
	{"xle", "fstructure(", source.Pattern(`\A(?:\s|%[^\r\n]*[\r\n])*fstructure\(\s*'`)},
	{"apf", "<", source.Pattern(`\A\s*(?:<[?!][^>]*>\s*)*<source_file\b`)},
	{"muc", "<", source.Pattern(`\A\s*<DOC>|(?s)<COREF ID=[^<>]*>.*</COREF>`)},
	{"gap", "\t", source.Pattern(`\A\s*(?:"?ID"?\t"?(?:Text"?\t"?Pronoun|A-coref)|` +
		`\S+(?:\t(?i:true|false)){2}\r?(?:\n|\z))`)},
	// A header in another order, and a row with no header.
	{"gap", "\t", source.Pattern(`(?i)\A\s*[^\r\n]*\t[" ]*(?:Pronoun-offset|[AB]-coref|` +
		`\d+\t[^\t\r\n]+\t\d+\t(?:true|false))[" ]*[\t\r\n]`)},
}

// hints are weaker than signatures, and count only where a file's name says nothing.
var hints = []signature{
	// Other XML, such as TEI, is at least read without its tags.
	{"html", "</", source.Pattern(`(?is)\A\s*<(?:\?xml|p|div|h[1-6]|article|section|main|table|[ou]l)[\s>].*</[a-z]`)},
}

var (
	pageStart = source.Pattern(`(?is)\A\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*` +
		`<(?:!doctype\s+html[\s>]|(?:html|head|body)(?:\s[^>]*)?>(?:\s*<|.*</(?:html|body)>))`)
	// batchStart matches the start of objects, or of an array of objects or strings.
	batchStart = source.Pattern(`\A\s*(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|` +
		`\[\s*(?:"(?:[^"\\\n]|\\.)*"\s*(?:,\s*"|\]\s*\z)|\]\s*\z))`)
	// textHeader matches a header that has the column "text", or Excel's line that names the separator.
	textHeader = source.Pattern(`(?i)\A(?:sep=.|(?:(?:"?\w[\w ]*"?)?[,;\t|])+"?text"?(?:[,;\t|]"?\w[\w ]*"?)*|` +
		`"?text"?(?:[,;\t|]"?\w[\w ]*"?)+)[\r\n]`)
)

// headSize is how much of a file its format is found from.
const headSize = 16 << 10

// detect chooses by content, then by the file's name, and otherwise takes it for
// text. It returns nil for a nameless input with nothing in it.
func detect(f *source.File, opts ReadOptions) *reader {
	r, _ := readerNamed(formatOf(f, opts)) // Every name but "" is a reader's.
	return r
}

func formatOf(f *source.File, opts ReadOptions) string {
	named := nameOf(readerOf(f.Path))
	switch {
	case f.ArchiveType() == ".epub" || f.ArchiveType() == ".zip" && named == "epub":
		return "epub"
	case f.NotText() != nil:
		return "docx"
	case named == "markdown" || named == "html" || named == "mail": // They may quote any other format.
		return named
	case f.Fault(1) != nil: // A reader reports it.
		return cmp.Or(named, "text")
	case len(f.Peek(1)) == 0:
		return named
	// A program that sends one object and waits for its answer sends no more to peek at.
	case f.Path == source.Stdin && bytes.Equal(f.Peek(2), []byte(`{"`)):
		return "jsonl"
	}
	head := f.Peek(headSize)
	switch found := cmp.Or(byContent(head, named), named); {
	case opts.TextField != "" &&
		(found == "" || found == "gap" || found == "text" && namesColumn(head, opts.TextField)):
		return "csv"
	case found != "":
		return found
	}
	return cmp.Or(firstMatch(hints, head), "text")
}

// byContent returns the format that the start of a file proves, whatever its name says, or "".
func byContent(head []byte, named string) string {
	if batchStart().Match(head) && (named != "text" || jsonl.Starts(head, len(head) < headSize)) {
		return "jsonl"
	}
	if named != "text" && pageStart().Match(head) {
		return "html"
	}
	switch {
	case mail.Starts(head):
		return "mail"
	case caption.StartsVTT(head):
		return "vtt"
	case caption.StartsSRT(head):
		return "srt"
	}
	// A cell may hold MUC's tags.
	if found := firstMatch(signatures, head); found != "" && (found != "muc" || named != "csv") {
		return found
	}
	if textHeader().Match(head) {
		return "csv"
	}
	return ""
}

// isMail tells, before a file is decoded, whether it will be read as mail.
func (opts ReadOptions) isMail(path string, head []byte) bool {
	if opts.From != "" {
		return opts.From == "mail"
	}
	named := nameOf(readerOf(path))
	return named == "mail" || named != "markdown" && named != "html" && mail.Starts(head)
}

// namesColumn reports whether the first line is a header with that column. Excel
// saves a table with tabs as a .txt file.
func namesColumn(head []byte, column string) bool {
	line := string(head)
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	return strings.Contains(line, "\t") && slices.ContainsFunc(strings.Split(line, "\t"), func(cell string) bool {
		return strings.EqualFold(strings.Trim(cell, ` "`), column)
	})
}

func firstMatch(signatures []signature, head []byte) string {
	for _, s := range signatures {
		found := func(clue string) bool { return bytes.Contains(head, []byte(clue)) }
		if slices.ContainsFunc(strings.Split(s.clues, " "), found) && s.pattern().Match(head) {
			return s.format
		}
	}
	return ""
}
