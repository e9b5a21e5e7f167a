package pretty

import (
	"cmp"
	"fmt"
	"strings"

	"limeric/internal/doc"
)

// groups returns a line for each pronoun that means several entities.
func (s Style) groups(d *doc.Document) string {
	var out strings.Builder
	for _, g := range d.Groups {
		var names []string
		for _, m := range g.Members {
			names = append(names, oneLine(cmp.Or(m.Name, d.Slice(m.Span), "someone earlier")))
		}
		fmt.Fprintf(&out, "%s%s = %s\n", s.paint(bold, "["+oneLine(g.Text)+"]"), s.place(d, g.Span),
			strings.Join(names, " + "))
	}
	if out.Len() == 0 {
		return ""
	}
	return "\n" + out.String()
}

// place shows the words that follow a span, which tell one "she" from the next.
func (s Style) place(d *doc.Document, at doc.Span) string {
	const reach = 40
	after := strings.Fields(strings.ToValidUTF8(d.Text[at.End:min(at.End+reach, len(d.Text))], ""))
	if at.End+reach < len(d.Text) && len(after) > 0 {
		after[len(after)-1] = "…"
	}
	if len(after) == 0 {
		return ""
	}
	if next := d.Text[at.End]; next <= ' ' {
		return s.paint(faint, " "+oneLine(strings.Join(after, " ")))
	}
	return s.paint(faint, oneLine(strings.Join(after, " ")))
}

// decisions returns a few lines for each mention that had a choice worth showing:
// one that was linked, a pronoun, or one with a rival that came close.
func (s Style) decisions(d *doc.Document) string {
	if d.Decisions == nil {
		return ""
	}
	const near = 0.1
	var out strings.Builder
	for c := range d.Decisions {
		if c.Shift && c.Kind != doc.KindPronoun && (len(c.Rivals) == 0 || c.Rivals[0].Probability < near) {
			continue
		}
		color := bold
		if c.Entity != doc.Unreported {
			color += ";" + colorOf(c.Entity)
		}
		fmt.Fprintf(&out, "\n%s%s\n", s.paint(color, "["+oneLine(c.Text)+"]"), s.place(d, c.Span))
		out.WriteString(s.indent(gutter, oneLine(c.Summary)))
		for _, r := range c.Rivals {
			head := fmt.Sprintf("%s%+6.1f %3.0f%%  ", gutter, r.Score, 100*r.Probability)
			out.WriteString(s.indent(head, quoted(r.Name)+weights(r.Reasons)))
		}
		for _, e := range c.RuledOut {
			out.WriteString(s.indent(gutter+"  ruled out  ", quoted(e.Name)+": "+e.Rule))
		}
	}
	if out.Len() == 0 {
		return ""
	}
	const legend = "Under each sentence are the candidates: the score, the share of the model's choice, " +
		"and what counted for (+) and against (-). A score above 0 beats leaving the words unlinked."
	return "\n" + s.indent("", legend) + out.String()
}

func quoted(name string) string { return "“" + shorten(oneLine(name), maxNameWidth) + "”" }

// shownReasons is how many of a list fit a line or two.
const shownReasons = 3

func weights(reasons []doc.Reason) string {
	var parts []string
	for _, r := range reasons[:min(len(reasons), shownReasons)] {
		parts = append(parts, fmt.Sprintf("%s (%+.1f)", oneLine(r.Text), r.Weight))
	}
	if parts == nil {
		return ""
	}
	return ": " + strings.Join(parts, "; ")
}

// indent wraps text to the right of head.
func (s Style) indent(head, text string) string {
	room := 0
	if s.Width > 0 {
		room = max(s.Width-width(head), minFormsWidth)
	}
	return head + strings.ReplaceAll(wrap(text, room), "\n", "\n"+strings.Repeat(" ", width(head))) + "\n"
}
