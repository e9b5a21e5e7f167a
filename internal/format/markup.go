package format

import (
	"fmt"

	"limeric/internal/doc"
	"limeric/internal/format/html"
	"limeric/internal/format/markdown"
)

// ParseMarkup finds the prose of a text in the language that doc.Options.Markup names.
// It is nil for a text that turns out to have no markup.
func ParseMarkup(language, text string) (*doc.Markup, error) {
	switch language {
	case "markdown":
		return markdown.Parse(text)
	case "html":
		return html.Parse(text), nil
	case doc.MaybeHTML:
		return html.Embedded(text), nil
	}
	return nil, fmt.Errorf("unknown markup %q", language)
}
