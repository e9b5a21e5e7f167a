package html

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"limeric/internal/doc"
	"limeric/internal/format/source"
)

// role is what an element does to the text.
type role uint8

const (
	inline role = iota
	// block sets its text apart, and unended is a block that the next of its kind ends.
	block
	unended
	preformatted
	// unseen holds no text of the page, and void holds nothing.
	unseen
	void
)

var roles = func() map[string]role {
	all := map[string]role{}
	for r, names := range map[role]string{
		block: `address article aside blockquote body button center details dialog dir div dl fieldset figcaption figure
			footer form h1 h2 h3 h4 h5 h6 header hgroup legend main menu nav ol search section summary table ul`,
		unended:      "p li dd dt caption colgroup td th tr thead tbody tfoot",
		preformatted: "pre listing xmp plaintext",
		unseen: "title script style template noscript noframes noembed iframe object svg canvas " +
			"audio video select datalist textarea annotation rt rp del xml",
		void: "area base basefont bgsound br col embed frame hr img input keygen " +
			"link meta param source track wbr",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = r
		}
	}
	return all
}()

// extract follows the tags and builds no tree, so time is linear however they nest.
// With reveal, it also reads the elements that an attribute hides.
func extract(markup string, reveal bool) *extractor {
	p := newExtractor(markup)
	p.reveal = reveal
	p.run()
	return p
}

func newExtractor(markup string) *extractor {
	return &extractor{markup: markup, counts: map[string]int{}, xml: strings.HasPrefix(markup, "<?xml")}
}

func (p *extractor) run() {
	p.z = html.NewTokenizer(strings.NewReader(p.markup))
	p.z.AllowCDATA(p.xml) // In HTML it is a comment.
	for {
		kind := p.z.Next()
		switch p.token = (doc.Span{Start: p.token.End, End: p.token.End + len(p.z.Raw())}); kind {
		case html.ErrorToken: // A string has no error but its end.
			return
		case html.TextToken:
			p.write()
		case html.StartTagToken, html.SelfClosingTagToken:
			p.start(kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			if name, _ := p.z.TagName(); string(name) != "br" {
				p.end(string(name))
			} else if !p.top().hidden { // Browsers take </br> for <br>.
				p.breakLine()
			}
		}
	}
}

// spaces are those that HTML collapses.
const spaces = " \t\n\f\r"

// maxOpen bounds the memory of a page that closes nothing. Deeper tags still part blocks.
const maxOpen = 1 << 16

type extractor struct {
	markup string
	z      *html.Tokenizer
	// token is where the current one is, and last where the latest text is.
	token, last doc.Span
	xml, reveal bool
	// scripted tells that the page has a script, and hid that an attribute hides an element.
	scripted, hid bool
	// open are the elements around this place, and counts has how many have each name.
	open   []element
	counts map[string]int
	prose  doc.MarkupBuilder
	// anchors is nil unless the page is a book's.
	anchors map[string]int
	// gap is held back until more text follows it. Where it is a space, that is at blanks.
	gap    string
	blanks doc.Span
}

// element also has what it inherits.
type element struct {
	name                       string
	hidden, preformatted, code bool
}

func (p *extractor) top() element {
	if len(p.open) == 0 {
		return element{}
	}
	return p.open[len(p.open)-1]
}

func (p *extractor) start(selfClosing bool) {
	tag, hasAttributes := p.z.TagName()
	name := string(tag)
	r := roles[name]
	if p.xml && name == "title" && p.counts["p"] > 0 { // In TEI it is a work that the sentence names.
		r = inline
		p.z.NextIsNotRawText()
	}
	p.endImplied(name)
	e := p.top()
	// A book's anchors count in what is hidden too.
	hides := (p.anchors != nil || !e.hidden && r != unseen) && p.hides(name, hasAttributes)
	e.hidden = e.hidden || r == unseen || name == "code" && e.name == "pre" || hides ||
		p.isNoteMark(name, p.markup[p.token.Start:p.token.End])
	p.scripted, e.code = p.scripted || name == "script", e.code || isCode(name)
	e.name, e.preformatted = name, e.preformatted || r == preformatted
	if selfClosing {
		p.z.NextIsNotRawText() // XHTML has <script/>.
	} else if r != void && (len(p.open) < maxOpen || r == unseen && !p.top().hidden) {
		p.open = append(p.open, e)
		p.counts[name]++
	}
	switch {
	case e.hidden:
	case name == "br", p.xml && name == "l": // TEI's is a line of verse.
		p.breakLine()
	case name == "q":
		p.put("“", p.token)
	case name == "hr" || r.parts():
		p.gap = "\n\n"
	}
}

func (p *extractor) breakLine() { p.gap = "\n\n"[:min(strings.Count(p.gap, "\n")+1, 2)] }

func (r role) parts() bool { return r == block || r == unended || r == preformatted }

// ranks order the parts of a table. A start tag ends no part of a higher rank.
var ranks = map[string]int{"tr": 1, "thead": 2, "tbody": 2, "tfoot": 2}

// endImplied ends the elements whose end tag may be left out before this start tag.
func (p *extractor) endImplied(name string) {
	const reach = 8 // inline elements that are left open
	for i := len(p.open) - 1; roles[name].parts() && i >= max(len(p.open)-reach, 0); i-- {
		switch open := p.open[i].name; {
		case open == "p" && name != "button",
			roles[open] == unended && roles[name] == unended && name != "p" && ranks[open] <= ranks[name]:
			p.end(open)
		case roles[open] != inline:
			return
		}
	}
}

var hidingStyle = source.Pattern(`(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)`)

// streamedID is that of a part of a page which React sends hidden, and then moves into view.
var streamedID = source.Pattern(`\A\w*S:[[:xdigit:]]+\z`)

// hides reads the attributes of a start tag. A dialog or a popover shows only once it is open.
// A whole page is hidden only while it loads.
func (p *extractor) hides(name string, hasAttributes bool) bool {
	pops, open, hidden, loading := name == "dialog", false, false, name == "html" || name == "body"
	aside := false
	for more := hasAttributes; more; {
		var key, value []byte
		key, value, more = p.z.TagAttr()
		aside = p.anchors != nil && p.bookAttribute(name, string(key), value) || aside
		switch string(key) {
		case "hidden":
			hidden = hidden || !bytes.EqualFold(value, []byte("until-found"))
		case "style":
			hidden = hidden || hidingStyle().Match(value)
		case "id":
			loading = loading || streamedID().Match(value)
		case "onload":
			p.scripted = true
		case "popover":
			pops = true
		case "open":
			open = name == "dialog"
		}
	}
	hidden = hidden && !loading && !p.reveal
	p.hid = p.hid || hidden
	return hidden || aside || pops && !open
}

// end also ends what was left open inside the element.
func (p *extractor) end(name string) {
	ended := p.top()
	for found := false; !found && p.counts[name] > 0; {
		ended = p.top()
		p.counts[ended.name]--
		p.open, found = p.open[:len(p.open)-1], ended.name == name
	}
	switch {
	case ended.hidden:
	case name == "q":
		p.gap = ""
		p.put("”", p.token)
	case roles[name].parts():
		p.gap = "\n\n"
	}
}

var looseReference = source.Pattern(`\A&#?\w+;?`)

// special returns the first part of a span that is not copied as it is: a reference, or
// blanks other than one space between words. It is empty at the end where there is none.
func (p *extractor) special(s doc.Span) doc.Span {
	for i := s.Start; i < s.End; i++ {
		switch rest := p.markup[i:s.End]; rest[0] {
		case '&':
			if n := len(looseReference().FindString(rest[:min(len(rest), 40)])); n > 0 {
				return doc.Span{Start: i, End: i + n}
			}
		case ' ', '\t', '\n', '\f', '\r':
			n := len(rest) - len(strings.TrimLeft(rest, spaces))
			if n > 1 || rest[0] != ' ' || i == s.Start || n == len(rest) {
				return doc.Span{Start: i, End: i + n}
			}
		}
	}
	return doc.Span{Start: s.End, End: s.End}
}

// write adds the text of the current token.
func (p *extractor) write() {
	e, span := p.top(), p.token
	if e.hidden {
		return
	}
	inner, isCDATA := strings.CutPrefix(p.markup[span.Start:span.End], "<![CDATA[")
	if isCDATA = isCDATA && p.xml; isCDATA {
		span.Start = span.End - len(inner)
		span.End = span.Start + len(strings.TrimSuffix(inner, "]]>"))
	}
	for span.Len() > 0 {
		found := p.special(span)
		p.put(p.markup[span.Start:found.Start], doc.Span{Start: span.Start, End: found.Start})
		text := p.markup[found.Start:found.End]
		if span.Start = found.End; !isCDATA {
			text = html.UnescapeString(text)
		}
		switch {
		case text == "" || strings.Trim(text, spaces) != "":
			p.put(text, found)
		case e.preformatted:
			if text = lineEnds.Replace(text); p.gap == "\n\n" {
				text = strings.TrimLeft(text, "\n")
			}
			p.put(text, found)
		case p.gap == "":
			p.gap, p.blanks = " ", found
		}
	}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// put adds text that stands for a span of the markup. Code is never edited.
func (p *extractor) put(text string, span doc.Span) {
	if p.anchors != nil {
		text = lineBreakHints.Replace(text)
	}
	if text == "" {
		return
	}
	if p.gap == " " && p.last.End > 0 {
		p.prose.Add(p.gap, p.blanks, doc.Plain)
	} else {
		p.prose.Gap(p.gap)
	}
	content := doc.Plain
	if p.top().code {
		content = doc.Target
	}
	p.prose.Add(text, span, content)
	p.gap, p.last = "", span
}
