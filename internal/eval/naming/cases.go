package naming

import (
	"regexp"
	"slices"
	"strings"

	"limeric/internal/doc"
)

// Case is a line in which {it=Redis|the cache} marks a pronoun and the replacements that are right for it,
// and {it=} one that must be left. What stands before " >> " is the context, and \n is a line break.
type Case struct {
	Line, Context, Text string
	Marks               []Mark
}

// Mark is a pronoun of a case.
type Mark struct {
	doc.Span
	answers []string
}

var markPattern = regexp.MustCompile(`\{(\pL+)=([^}]*)\}`)

// ParseCases returns a case for each line that has a mark and does not start with "#".
func ParseCases(file string) (all []Case) {
	for line := range strings.Lines(file) {
		c, done := Case{Line: strings.TrimSpace(line)}, 0
		text := strings.ReplaceAll(c.Line, `\n`, "\n")
		if context, rest, ok := strings.Cut(text, " >> "); ok {
			c.Context, text = context, rest
		}
		for _, at := range markPattern.FindAllStringSubmatchIndex(text, -1) {
			c.Text += text[done:at[0]]
			answers := strings.FieldsFunc(text[at[4]:at[5]], func(r rune) bool { return r == '|' })
			c.Marks = append(c.Marks, Mark{doc.Span{Start: len(c.Text), End: len(c.Text) + at[3] - at[2]}, answers})
			c.Text, done = c.Text+text[at[2]:at[3]], at[1]
		}
		if c.Text += text[done:]; c.Marks != nil && !strings.HasPrefix(c.Line, "#") {
			all = append(all, c)
		}
	}
	return all
}

// Verdict is what became of a mark.
type Verdict int

// The verdicts.
const (
	Right Verdict = iota
	Wrong
	Left
)

// Judge takes the pronoun's replacement, which is empty where it was left.
func (m Mark) Judge(replacement string) Verdict {
	switch {
	case replacement == "" && len(m.answers) > 0:
		return Left
	case replacement == "",
		slices.ContainsFunc(m.answers, func(a string) bool { return strings.EqualFold(a, replacement) }):
		return Right
	}
	return Wrong
}
