package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"limeric/internal/base/limit"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// parse returns the tree of a text. The parser may search a paragraph again for each of its
// marks, and a line for each block around it, so those are counted and have their limits.
func parse(markup []byte) (ast.Node, error) {
	g := new(guard)
	blocks := append(parser.DefaultBlockParsers(),
		util.Prioritized(noteParser{}, 1), util.Prioritized(displayParser{}, 2))
	for i, p := range blocks {
		blocks[i].Value = guardedBlock{p.Value.(parser.BlockParser), g}
	}
	inlines := append(parser.DefaultInlineParsers(),
		util.Prioritized(asideParser{}, 1), util.Prioritized(formulaParser{}, 2))
	for i, p := range inlines {
		inlines[i].Value = guardedInline{p.Value.(parser.InlineParser), g}
	}
	root := parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized(guardedDefinitions{g}, 100),
			util.Prioritized(tableSplitter{}, 200))).Parse(text.NewReader(markup))
	if g.err != nil {
		return nil, &fault.Error{Code: fault.TooLarge, Line: source.LineAt(string(markup), g.at), Err: g.err}
	}
	return root, nil
}

// guard stops the parsers at the first limit that is passed.
type guard struct {
	// marks counts those of the current block.
	marks int
	err   error
	at    int
}

func (g *guard) allows(l *limit.Limit, n, at int) bool {
	if g.err == nil {
		g.err, g.at = l.Check(n), at
	}
	return g.err == nil
}

type guardedBlock struct {
	parser.BlockParser
	*guard
}

func (b guardedBlock) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if _, at := reader.Position(); !b.allows(limit.Nesting, len(pc.OpenedBlocks()), at.Start) {
		return nil, parser.NoChildren
	}
	return b.BlockParser.Open(parent, reader, pc)
}

type guardedInline struct {
	parser.InlineParser
	*guard
}

func (p guardedInline) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	// A colon or a dollar sign starts no search past the next one.
	if line[0] != ':' && line[0] != '$' && (line[0] != '!' || len(line) > 1 && line[1] == '[') {
		p.marks++
	}
	if line[0] == '*' || line[0] == '_' { // A long run nests as deeply.
		p.marks += (len(line) - len(bytes.TrimLeft(line, string(line[:1])))) / 16
	}
	if !p.allows(limit.Marks, p.marks, at.Start) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, pc)
}

func (p guardedInline) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if p.marks = 0; p.err == nil {
		if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
			closer.CloseBlock(parent, block, pc)
		}
	}
}

type guardedDefinitions struct{ *guard }

func (d guardedDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, definitions := paragraph.Lines(), 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		if line.Start < line.Stop && reader.Source()[line.Start] == '[' {
			definitions++
		}
	}
	if lines.Len() > 0 && d.allows(limit.Marks, definitions, lines.At(0).Start) {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
