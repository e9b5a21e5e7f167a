package format

import (
	"fmt"

	"limeric/internal/doc"
	"limeric/internal/format/markdown"
)

// ParseMarkup finds the prose of a text in the language that doc.Options.Markup names.
func ParseMarkup(language, text string) (*doc.Markup, error) {
	if language == "markdown" {
		return markdown.Parse(text)
	}
	return nil, fmt.Errorf("unknown markup %q", language)
}
