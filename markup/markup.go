// Package markup has the values for limeric.Options.Markup. It stands apart so that a program
// which reads only plain text links no parser.
package markup

import (
	"limeric/internal/doc"
	"limeric/internal/format/markdown"
)

// Markdown finds the prose of a Markdown text, and leaves out its code, addresses and marks.
func Markdown(text string) (*doc.Markup, error) { return markdown.Parse(text) }
