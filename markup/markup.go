// Package markup has the values for limeric.Options.Markup. It stands apart so that a program
// which reads only plain text links no parser.
package markup

import (
	"limeric/internal/doc"
	"limeric/internal/format/html"
	"limeric/internal/format/markdown"
)

// Markdown finds the prose of a Markdown text, and leaves out its code, addresses and marks.
func Markdown(text string) (*doc.Markup, error) { return markdown.Parse(text) }

// HTML finds the text of a page or a fragment, and leaves out its tags and scripts.
func HTML(text string) (*doc.Markup, error) { return html.Parse(text), nil }
