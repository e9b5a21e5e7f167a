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
		unseen:       "title script style template noscript noframes noembed iframe object svg canvas audio video select datalist textarea annotation rt rp del xml",
		void:         "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = r
		}
	}
	return all
}()

// Read returns the text that a browser shows, less its listings of code, with a blank line
// between blocks. It follows the tags and builds no tree, so time is linear however they nest.
func Read(f *source.File) (*doc.Document, error) {
	markup, err := f.Text()
	if err != nil {
		return nil, err
	}
	p := extractor{z: html.NewTokenizer(strings.NewReader(markup)), counts: map[string]int{}, xml: strings.HasPrefix(markup, "<?xml")}
	p.z.AllowCDATA(p.xml) // In HTML it is a comment.
	for {
		switch kind := p.z.Next(); kind {
		case html.ErrorToken: // A string has no error but its end.
			return &doc.Document{ID: f.Path, Text: strings.TrimRight(p.text.String(), spaces)}, nil
		case html.TextToken:
			p.write(string(p.z.Text()))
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
	z   *html.Tokenizer
	xml bool
	// open are the elements around this place, and counts has how many have each name.
	open   []element
	counts map[string]int
	text   strings.Builder
	// gap is held back until more text follows it.
	gap string
}

// element also has what it inherits.
type element struct {
	name                 string
	hidden, preformatted bool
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
	e.hidden = e.hidden || r == unseen || name == "code" && e.name == "pre" || p.hides(name, hasAttributes)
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
		p.write("“")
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
		case open == "p" && name != "button", roles[open] == unended && roles[name] == unended && name != "p" && ranks[open] <= ranks[name]:
			p.end(open)
		case roles[open] != inline:
			return
		}
	}
}

var hidingStyle = source.Pattern(`(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)`)

// hides reads the attributes of a start tag. A dialog or a popover shows only once it is open.
func (p *extractor) hides(name string, hasAttributes bool) bool {
	pops, open := name == "dialog", false
	for more := hasAttributes; more; {
		var key, value []byte
		key, value, more = p.z.TagAttr()
		if string(key) == "hidden" && !bytes.EqualFold(value, []byte("until-found")) || string(key) == "style" && hidingStyle().Match(value) {
			return true
		}
		pops, open = pops || string(key) == "popover", open || string(key) == "open" && name == "dialog"
	}
	return pops && !open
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
		p.write("”")
	case roles[name].parts():
		p.gap = "\n\n"
	}
}

// noteMark is the link to a footnote, which would else become part of the word before it.
var noteMark = source.Pattern(`\A[\[\]\d\s*†‡]*\z`)

func (p *extractor) write(text string) {
	switch e := p.top(); {
	case e.hidden || p.counts["sup"] > 0 && p.counts["a"] > 0 && noteMark().MatchString(text):
	case e.preformatted && p.gap == "\n\n":
		p.put(strings.TrimLeft(text, "\n"))
	case e.preformatted:
		p.put(text)
	default:
		for text != "" {
			word := strings.TrimLeft(text, spaces)
			if len(word) < len(text) && p.gap == "" {
				p.gap = " "
			}
			end := strings.IndexAny(word, spaces)
			if end < 0 {
				end = len(word)
			}
			p.put(word[:end])
			text = word[end:]
		}
	}
}

func (p *extractor) put(text string) {
	if text == "" {
		return
	}
	if p.text.Len() > 0 {
		p.text.WriteString(p.gap)
	}
	p.text.WriteString(text)
	p.gap = ""
}
