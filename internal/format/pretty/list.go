package pretty

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
)

const (
	gutter = "  "
	// maxNameWidth and minFormsWidth are in columns.
	maxNameWidth  = 30
	minFormsWidth = 24
)

// list returns a line for each entity: its number, its name, what is known of
// it, and the words that mention it.
func (s Style) list(d *doc.Document) string {
	if len(d.Entities) == 0 {
		return s.paint(faint, "No entities.") + "\n"
	}
	names, traits := make([]string, len(d.Entities)), make([]string, len(d.Entities))
	nameWidth, traitsWidth := 0, 0
	for i, e := range d.Entities {
		names[i] = shorten(cmp.Or(oneLine(e.Name), formOf(d, e.Mentions[0])), maxNameWidth)
		known := slices.DeleteFunc([]string{e.Type, e.Gender, e.Number}, func(t string) bool { return t == "" })
		traits[i] = oneLine(strings.Join(known, " · "))
		nameWidth, traitsWidth = max(nameWidth, width(names[i])), max(traitsWidth, width(traits[i]))
	}
	digits := len(strconv.Itoa(len(d.Entities)))
	screen := cmp.Or(s.Width, maxWidth)

	var out strings.Builder
	for i, e := range d.Entities {
		line := s.paint(colorOf(i), fmt.Sprintf("%*d", digits, i+1)) + gutter +
			pad(s.paint(bold+";"+colorOf(i), names[i]), nameWidth)
		if traitsWidth > 0 {
			line += gutter + pad(s.paint(faint, traits[i]), traitsWidth)
		}
		// On a narrow screen the mentions go below the name.
		if screen-width(line+gutter) < minFormsWidth {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = strings.Repeat(" ", digits)
		}
		out.WriteString(line + gutter + forms(d, e, max(screen-width(line+gutter), minFormsWidth)) + "\n")
	}
	return out.String()
}

// forms lists an entity's distinct mentions in order, with their counts, as far as room allows.
func forms(d *doc.Document, e doc.Entity, room int) string {
	var distinct []string
	counts := map[string]int{}
	for _, m := range e.Mentions {
		form := formOf(d, m)
		key := strings.ToLower(form)
		if counts[key]++; counts[key] == 1 {
			distinct = append(distinct, form)
		}
	}
	line, left := "", len(e.Mentions)
	for i, form := range distinct {
		count, times := counts[strings.ToLower(form)], ""
		if count > 1 {
			times = fmt.Sprintf(" ×%d", count)
		}
		rest := ""
		if left > count {
			rest = fmt.Sprintf(", +%d more", left-count)
		}
		if i == 0 {
			line = shorten(form, max(min(maxNameWidth, room-width(times+rest)), 8)) + times
		} else if longer := line + ", " + shorten(form, maxNameWidth) + times; width(longer+rest) <= room {
			line = longer
		} else {
			return fmt.Sprintf("%s, +%d more", line, left)
		}
		left -= count
	}
	return line
}

// formOf is a mention's words on one line.
func formOf(d *doc.Document, m doc.Mention) string {
	var parts []string
	for _, part := range partsOf(m) {
		parts = append(parts, oneLine(d.Slice(part)))
	}
	return cmp.Or(strings.Join(parts, " … "), "∅")
}
