package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"limeric/internal/format/source"
)

// noteLabel matches what starts a footnote, a definition, or MkDocs' admonition or tab.
var noteLabel = source.Pattern(`\A {0,3}(?:\[\^[^\]\s]+\]:[ \t]*|:[ \t]+|` +
	`(?:!!!|\?\?\?\+?) [\w -]+(?:".*")?[ \t]*\r?(?m:$)|=== ".*")`)

// noteParser keeps a note's further paragraphs, which are indented, from passing for code.
// The parser's own footnotes are moved to the end, or dropped if nothing refers to them.
type noteParser struct{}

func (noteParser) Trigger() []byte { return []byte("[:!?=") }

func (noteParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	label := noteLabel().Find(line)
	if label == nil {
		return nil, parser.NoChildren
	}
	reader.Advance(len(label))
	return ast.NewBlockquote(), parser.HasChildren
}

func (noteParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	const indent = 4
	if line, _ := reader.PeekLine(); !util.IsBlank(line) {
		start, padding := util.IndentPosition(line, reader.LineOffset(), indent)
		if start < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(start, padding)
	}
	return parser.Continue | parser.HasChildren
}

func (noteParser) Close(ast.Node, text.Reader, parser.Context) {}
func (noteParser) CanInterruptParagraph() bool                 { return true }
func (noteParser) CanAcceptIndentedLine() bool                 { return false }
