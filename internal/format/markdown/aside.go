package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"limeric/internal/format/source"
)

// aside matches what common dialects put among the words, and is none of them: the mark of
// a footnote, an alert or struck words, a wiki's link, a template's tag, an emoji's name, and a heading's attributes.
var aside = source.Pattern(`\A(?:~~|:(?:[a-z][a-z\d_+-]*|[+-]1):\B|\[\^[^\]\s]+\]:?|\[![A-Za-z]+\]|` +
	`\{\{.*?\}\}|\{%.*?%\}|\{[#.][\w-][^{}]*\}|(\[\[[^\[\]]+\]\]))`)

// checkBox matches what may start an item of a list.
var checkBox = source.Pattern(`\A\[[ xX]\]\s+`)

// asideParser drops an aside. Of a wiki's link, which is its own target, it keeps the words
// as those of a link.
type asideParser struct{}

func (asideParser) Trigger() []byte { return []byte("[{~:") }

func (asideParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	const longest = 256
	line, at := block.PeekLine()
	line = line[:min(len(line), longest)]
	if line[0] == ':' && isAlphanumeric(block.PrecendingCharacter()) {
		return nil
	}
	m := aside().FindSubmatch(line)
	if _, inItem := parent.Parent().(*ast.ListItem); m == nil && inItem && !parent.HasChildren() {
		m = checkBox().FindSubmatch(line)
	}
	if m == nil || at.Padding > 0 {
		return nil
	}
	block.Advance(len(m[0]))
	link := ast.NewLink()
	if len(m) > 1 && m[1] != nil {
		link.Reference = ast.NewReferenceLink(ast.ReferenceLinkShortcut, nil)
		start := max(len("[["), bytes.LastIndexByte(m[1], '|')+1)
		link.AppendChild(link, ast.NewTextSegment(text.NewSegment(at.Start+start, at.Start+len(m[1])-len("]]"))))
	}
	return link
}
