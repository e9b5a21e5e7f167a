// Package pretty shows a document to a person: its text with each mention in
// numbered brackets, and then a list of the entities.
//
//	[Priya]₁ parked outside [her]₁ office.
//
//	1  Priya  person · feminine · singular  Priya, her
//
// Colour only adds to the brackets. No control character of the text is passed on.
package pretty

import (
	"strings"

	"limeric/internal/base/terminal"
	"limeric/internal/doc"
)

// Style says what the reader's screen can show.
type Style struct {
	Color bool
	// Width is the number of columns. With zero, no line is wrapped.
	Width int
}

// maxWidth keeps lines short enough to read on a wide screen.
const maxWidth = 100

// Encode returns d's id, its marked text and the list of its entities.
func Encode(d *doc.Document, style Style) []byte {
	style.Width = min(style.Width, maxWidth)
	var out strings.Builder
	if d.ID != "-" {
		out.WriteString(style.paint(faint, "── ") + style.paint(bold, oneLine(d.ID)) + style.paint(faint, " ──") + "\n\n")
	}
	if text := strings.Trim(style.mark(d), "\n"); strings.TrimSpace(text) != "" {
		out.WriteString(wrap(text, style.Width) + "\n\n")
	}
	out.WriteString(style.list(d))
	out.WriteString(style.groups(d))
	out.WriteString(style.decisions(d))
	return []byte(out.String())
}

// Marked returns only the marked text, with no colour and with its own lines.
func Marked(d *doc.Document) string { return Style{}.mark(d) }

// The parameters of the escape sequences.
const (
	bold  = "1"
	faint = "2"
)

// palette holds colours that can be read on dark and on light, with neighbours far apart.
var palette = [...]string{"33", "166", "35", "170", "136", "37", "167", "99", "70", "205", "67", "130"}

func colorOf(entity int) string { return "38;5;" + palette[entity%len(palette)] }

func (s Style) paint(parameters, text string) string {
	if !s.Color || parameters == "" || text == "" {
		return text
	}
	return "\x1b[" + parameters + "m" + text + "\x1b[0m"
}

func oneLine(s string) string { return strings.Join(strings.Fields(terminal.Safe(s)), " ") }
