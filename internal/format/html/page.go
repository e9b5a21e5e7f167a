package html

import (
	"errors"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

const advice = "if its scripts make the text, save the page from a browser once it has loaded"

// Read returns the text that a browser shows, less its listings of code, with a blank line
// between blocks.
func Read(f *source.File) (*doc.Document, error) {
	markup, err := f.Text()
	if err != nil {
		return nil, err
	}
	const fewWords = 64 // bytes, as in a menu and "Loading"
	page, scripted := parse(markup)
	text := strings.TrimRight(page.Prose, spaces)
	switch {
	case scripted && text == "":
		err := errors.New("this page has no text: " + advice)
		return nil, f.Fail(f.Path, &fault.Error{Code: fault.Unsupported, Err: err})
	case scripted && len(text) < fewWords && sentences(text) == 0:
		f.Warnf(0, "this page has almost no text: %s", advice)
	}
	return &doc.Document{ID: f.Path, Text: text}, nil
}

// Parse finds the text that Read would, and where it is in the markup.
func Parse(markup string) *doc.Markup {
	page, _ := parse(markup)
	return page
}

// parse also reads the hidden elements of a page that shows next to nothing until its scripts run.
func parse(markup string) (page *doc.Markup, scripted bool) {
	p := extract(markup, false)
	page = p.prose.Finish(markup)
	if !p.hid || !p.scripted && page.Prose != "" {
		return page, p.scripted
	}
	if shown := sentences(page.Prose); shown <= 1 {
		if all := extract(markup, true).prose.Finish(markup); page.Prose == "" || sentences(all.Prose) > 4*shown {
			page = all
		}
	}
	return page, p.scripted
}

var sentenceEnd = source.Pattern(`\pL \pL+[.!?](?:[\s"”’]|\z)`)

// sentences counts no further than parse needs.
func sentences(text string) int { return len(sentenceEnd().FindAllStringIndex(text, 5)) }
