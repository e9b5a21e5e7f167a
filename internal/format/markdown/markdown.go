// Package markdown finds the prose of a CommonMark text, with GitHub's tables.
//
// The document's text is the file as it is, and its Markup leads from the prose to that.
// Front matter, blocks of code and of HTML, images and the targets of links are no prose.
package markdown

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"

	"limeric/internal/doc"
	"limeric/internal/format/source"
	"limeric/internal/lang/english"
)

// Read makes one document of f.
func Read(f *source.File) (*doc.Document, error) {
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	markup, err := Parse(text)
	if err != nil {
		return nil, f.Fail(f.Path, err)
	}
	return &doc.Document{ID: f.Path, Text: text, Markup: markup}, nil
}

// Parse finds the prose of a text. It fails only on one that is over a limit.
func Parse(text string) (*doc.Markup, error) {
	w := walker{source: text, parsed: parsable(text)}
	root, err := parse(w.parsed)
	if err != nil {
		return nil, err
	}
	_ = ast.Walk(root, w.visit) // visit has no error.
	return w.markup.Finish(text), nil
}

// frontMatter matches YAML or TOML at the start of a file.
var frontMatter = source.Pattern(`\A(?:---[ \t\r]*\n(?:#.*\n|\s)*["\w.-][^\n:]*:(?s:.*?)\n(?:---|\.\.\.)|` +
	`\+\+\+[ \t\r]*\n(?s:.*?)\n\+\+\+)[ \t\r]*(?:\n|\z)`)

// parsable has the offsets of text, but blanks for its front matter and LF for a lone CR.
func parsable(text string) []byte {
	b := []byte(text)
	for i, c := range b {
		if c == '\r' && (i+1 == len(b) || b[i+1] != '\n') {
			b[i] = '\n'
		}
	}
	matter := frontMatter().Find(b)
	for i, c := range matter {
		if c != '\n' {
			matter[i] = ' '
		}
	}
	return b
}

type walker struct {
	source string
	parsed []byte
	markup doc.MarkupBuilder
	// targets counts the open links whose words are also their target, and tags the open
	// elements of HTML that hold code.
	targets, tags int
}

var (
	codeTag  = source.Pattern(`(?i)\A<(/?)(?:code|kbd|samp|tt|var|script|style)[\s>]`)
	breakTag = source.Pattern(`(?i)\A</?(?:br|p|li|div|td)[\s/>]`)
)

func (w *walker) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if link, ok := node.(*ast.Link); ok && link.Reference != nil && link.Reference.Type != ast.ReferenceLinkFull {
		w.targets += step(entering)
	}
	if !entering {
		return ast.WalkContinue, nil
	}
	switch n := node.(type) {
	case *ast.Text:
		w.text(n)
	case *ast.CodeSpan:
		w.codeSpan(n)
		return ast.WalkSkipChildren, nil
	case *formula:
		w.markup.Add(n.word(w.source), n.Span, doc.Target)
	case *ast.Image:
		return ast.WalkSkipChildren, nil
	case *ast.AutoLink:
		if label := n.Label(w.parsed); bytes.HasPrefix(w.parsed[n.Pos()+1:], label) {
			w.markup.Add(string(label), doc.Span{Start: n.Pos() + 1, End: n.Pos() + 1 + len(label)}, doc.Target)
		}
	case *ast.RawHTML:
		first := n.Segments.At(0)
		if m := codeTag().FindSubmatch(w.parsed[first.Start:first.Stop]); m != nil {
			w.tags = max(w.tags+step(len(m[1]) == 0), 0)
		} else if breakTag().Match(w.parsed[first.Start:first.Stop]) {
			w.markup.Gap("\n")
		}
	default:
		if node.Type() == ast.TypeBlock {
			w.markup.Gap("\n\n")
			w.tags = 0
		}
	}
	return ast.WalkContinue, nil
}

func step(up bool) int {
	if up {
		return 1
	}
	return -1
}

// escape matches a character that is written as more than itself.
var escape = source.Pattern(`\\[[:punct:]]|&(?:\w{2,32}|#\d{1,7}|#[xX][[:xdigit:]]{1,6});`)

// unescape takes a match of escape. Only a whole name counts, whereas HTML would find
// "&copy" in "&copyright;".
func unescape(written string) string {
	plain := html.UnescapeString(strings.TrimPrefix(written, `\`))
	if len(plain) > 1 && strings.HasSuffix(plain, ";") {
		return written
	}
	return plain
}

func (w *walker) text(n *ast.Text) {
	kind, at := doc.Plain, n.Segment.Start
	if w.targets > 0 {
		kind = doc.Target
	}
	add := func(end int, read func(string) string) {
		w.markup.Add(read(w.source[at:end]), doc.Span{Start: at, End: end}, kind)
		at = end
	}
	same := func(s string) string { return s }
	if w.tags > 0 {
		w.code(doc.Span{Start: at, End: n.Segment.Stop})
	} else {
		for _, m := range escape().FindAllStringIndex(w.source[at:n.Segment.Stop], -1) {
			add(n.Segment.Start+m[0], same)
			add(n.Segment.Start+m[1], unescape)
		}
		add(n.Segment.Stop, same)
	}
	switch {
	case n.HardLineBreak() ||
		n.SoftLineBreak() && mayHaveLabel().MatchString(w.source[n.Segment.Stop:min(n.Segment.Stop+64, len(w.source))]):
		w.markup.Gap("\n")
	case n.SoftLineBreak():
		w.markup.Gap(" ")
	}
}

// mayHaveLabel matches a line break before what may be a speaker's label. The segmenter
// needs to see that break, and judges it. Any other is a space.
var mayHaveLabel = source.Pattern(`\A\s*[^\r\n:.,]*(?:\. ?[^\r\n:.,]*)?:[\s*_\d]`)

func (w *walker) codeSpan(n *ast.CodeSpan) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		if line, ok := child.(*ast.Text); ok {
			w.code(doc.Span{Start: line.Segment.Start, End: line.Segment.Stop})
		}
	}
}

var codeToken = source.Pattern(`[\pL\pN_]+|["'\x60]|\s+`)

// code keeps the words of code in a line, which its sentence needs. It leaves out those that
// would pass for a pronoun, as the variables "i" and "it" would, and the marks of strings.
func (w *walker) code(span doc.Span) {
	at := span.Start
	add := func(end int) { w.markup.Add(w.source[at:end], doc.Span{Start: at, End: end}, doc.Code) }
	for _, m := range codeToken().FindAllStringIndex(w.source[span.Start:span.End], -1) {
		start, end := span.Start+m[0], span.Start+m[1]
		token := w.source[start:end]
		blank := strings.TrimSpace(token) == ""
		if blank && token != " " || english.NominativeOf(token) != 0 || strings.ContainsAny(token, "\"'`") {
			if add(start); blank {
				w.markup.Gap(" ")
			}
			at = end
		}
	}
	add(span.End)
}
