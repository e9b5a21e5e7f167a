// Package cases checks a resolver on short texts that have their answers marked in them.
package cases

import (
	"regexp"
	"strings"

	"limeric/internal/doc"
)

// Case is a line in which {1:words} marks the smallest mention that covers those words. Marks with
// one number belong to one entity and others do not, {0:it} belongs to none, and \n is a line break.
type Case struct {
	Line, Text string
	marks      []mark
}

type mark struct {
	label string
	doc.Span
}

var markPattern = regexp.MustCompile(`\{(\d+):([^}]*)\}`)

// Parse returns a case for each line that is not empty and does not start with "#".
func Parse(file string) (all []Case) {
	for line := range strings.Lines(file) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		c, done := Case{Line: line}, 0
		line = strings.ReplaceAll(line, `\n`, "\n")
		for _, at := range markPattern.FindAllStringSubmatchIndex(line, -1) {
			c.Text += line[done:at[0]]
			c.marks = append(c.marks, mark{line[at[2]:at[3]], doc.Span{Start: len(c.Text), End: len(c.Text) + at[5] - at[4]}})
			c.Text, done = c.Text+line[at[4]:at[5]], at[1]
		}
		c.Text += line[done:]
		all = append(all, c)
	}
	return all
}

// Holds reports whether every mark is resolved as it says. One that no mention covers is an
// entity of its own.
func (c Case) Holds(entities []doc.Entity) bool {
	found := make([]int, len(c.marks))
	for i, want := range c.marks {
		if found[i] = EntityOver(entities, want.Span); found[i] < 0 {
			found[i] = -1 - i
		} else if want.label == "0" {
			return false
		}
		for j, earlier := range c.marks[:i] {
			if want.label != "0" && (want.label == earlier.label) != (found[i] == found[j]) {
				return false
			}
		}
	}
	return true
}

// EntityOver returns the entity of the smallest mention that covers a span, or -1.
func EntityOver(entities []doc.Entity, span doc.Span) int {
	found, shortest := -1, 0
	for i, e := range entities {
		for _, m := range e.Mentions {
			if m.Contains(span) && (found < 0 || m.Len() < shortest) {
				found, shortest = i, m.Len()
			}
		}
	}
	return found
}
