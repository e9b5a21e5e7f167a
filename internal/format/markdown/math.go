package markdown

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"limeric/internal/doc"
	"limeric/internal/format/source"
	"limeric/internal/lang/english"
)

// formula is TeX between dollar signs, which its span includes.
type formula struct {
	ast.BaseInline
	doc.Span
}

var kindFormula = ast.NewNodeKind("Formula")

func (*formula) Kind() ast.NodeKind { return kindFormula }

func (f *formula) Dump(markup []byte, level int) { ast.DumpHelper(f, markup, level, nil, nil) }

// word stands for a formula in its sentence. One that is set apart has none.
func (f *formula) word(markup string) string {
	written := markup[f.Start:f.End]
	if strings.HasPrefix(written, "$$") {
		return ""
	}
	word := strings.Join(strings.FieldsFunc(written, func(r rune) bool { return !isAlphanumeric(r) }), "")
	if word == "" || english.NominativeOf(word) != 0 {
		return "x"
	}
	return word
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

var (
	// dollars matches a formula. As in Pandoc, one in a line has no space just inside its signs.
	dollars = source.Pattern(`\A(?:\$\$(?:[^$\\]|\\[\s\S])+\$\$|` +
		`\$(?:[^\s$\\]|\\\S)(?:(?:[^$\\]|\\[\s\S])*(?:[^\s$\\]|\\\S))?\$)`)
	// price matches the start of "$5 for one, or 8$ for two".
	price = source.Pattern(`\A\$\d[\d.,]*\pL?[\s,;]+\pL{2,}\s`)
)

// formulaParser finds a formula, which may go on in the next lines of its paragraph.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte("$") }

func (formulaParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	_, at := block.PeekLine()
	lines := parent.Lines()
	rest := block.Source()[at.Start:lines.At(lines.Len()-1).Stop]
	found := dollars().Find(rest)
	if found == nil || at.Padding > 0 {
		return nil
	}
	glued := isAlphanumeric(block.PrecendingCharacter()) ||
		len(rest) > len(found) && unicode.IsDigit(rune(rest[len(found)]))
	if found[1] != '$' && (glued || price().Match(found) || bytes.ContainsAny(found[len(found)-2:], "(/`")) {
		return nil
	}
	f := &formula{Span: doc.Span{Start: at.Start, End: at.Start + len(found)}}
	for ; at.Stop < f.End; _, at = block.PeekLine() {
		block.AdvanceLine()
	}
	block.Advance(f.End - at.Start + at.Padding)
	return f
}

// displayParser takes the lines between two lines of "$$" as a block, since they may look
// like lists, rules or the end of a paragraph.
type displayParser struct{}

func (displayParser) Trigger() []byte { return []byte("$") }

func (displayParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	const longest = 4 << 10
	line, at := reader.PeekLine()
	below := reader.Source()[at.Stop:]
	if string(bytes.TrimSpace(line)) != "$$" || !bytes.Contains(below[:min(len(below), longest)], []byte("$$")) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return ast.NewCodeBlock(), parser.NoChildren
}

func (displayParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, at := reader.PeekLine()
	if end := bytes.Index(line, []byte("$$")); end >= 0 {
		reader.Advance(max(end, at.Padding) + len("$$"))
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (displayParser) Close(ast.Node, text.Reader, parser.Context) {}
func (displayParser) CanInterruptParagraph() bool                 { return true }
func (displayParser) CanAcceptIndentedLine() bool                 { return false }
