package html

import (
	"strings"

	"limeric/internal/format/source"
)

// BookPage returns the text of a page of an e-book, less its page numbers and what it marks as the
// publisher's. For each id, anchors has the bytes of text before its element.
func BookPage(markup string) (text string, anchors map[string]int) {
	p := newExtractor(markup)
	p.xml, p.anchors = true, map[string]int{}
	p.run()
	return strings.TrimRight(p.prose.Finish(markup).Prose, spaces), p.anchors
}

// lineBreakHints are invisible, and would set a name apart from its other mentions.
var lineBreakHints = strings.NewReplacer("\u00ad", "", "\u2060", "", "\ufeff", "")

var (
	// apparatus and pageNumber match values of epub:type, role or class.
	apparatus  = source.Pattern(`(?:\A|\s)(?:titlepage|toc|landmarks|page-list|imprint|colophon|copyright-page)(?:\s|\z)`)
	pageNumber = source.Pattern(`(?:\A|\s)(?:(?:doc-)?pagebreak|pagenum|x-ebookmaker-pageno)(?:\s|\z)`)
	// shortLabel matches what a page number holds: "12", "[Pg xii]". Some books wrap a whole page as one.
	shortLabel = source.Pattern(`\A\s*[\[{(]?(?i:p(?:g|age)?\.?\s*)?(?:\d+|[ivxlc]+|[IVXLC]+)[\]})]?\s*\z`)
)

// bookAttribute notes an anchor, and reports whether the attribute marks its element as no part of the work.
func (p *extractor) bookAttribute(element, key string, value []byte) bool {
	switch key {
	case "id", "xml:id", "name":
		if _, known := p.anchors[string(value)]; !known && (key != "name" || element == "a") {
			p.anchors[string(value)] = p.prose.Len()
		}
	case "epub:type", "role", "class":
		if pageNumber().Match(value) {
			const longest = 256
			rest := p.markup[p.token.End:]
			inner, _, closed := strings.Cut(rest[:min(len(rest), longest)], "</"+element+">")
			return closed && shortLabel().MatchString(anyTag().ReplaceAllString(inner, ""))
		}
		return key == "epub:type" && apparatus().Match(value)
	}
	return false
}
