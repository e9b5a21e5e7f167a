package pretty

import (
	"regexp"
	"strings"

	"github.com/rivo/uniseg"
)

var escape = regexp.MustCompile("\x1b\\[[0-9;]*m")

func unpainted(s string) string {
	if !strings.Contains(s, "\x1b") {
		return s
	}
	return escape.ReplaceAllString(s, "")
}

// width is the number of columns that s takes on a screen.
func width(s string) int { return uniseg.StringWidth(unpainted(s)) }

func pad(s string, columns int) string { return s + strings.Repeat(" ", max(columns-width(s), 0)) }

// shorten cuts s, which has no colour, to fit the columns.
func shorten(s string, columns int) string {
	used, fits := 0, 0
	for g := uniseg.NewGraphemes(s); g.Next(); {
		if used += g.Width(); used > columns {
			return strings.TrimRight(s[:fits], " ") + "…"
		} else if used < columns {
			_, fits = g.Positions()
		}
	}
	return s
}

// wrap breaks the lines that are too long at their spaces. Brackets push a
// hard-wrapped line over the edge, so what spills from a line that stops in
// mid-sentence flows into the next, and is not left alone.
func wrap(text string, columns int) string {
	if columns <= 0 {
		return text
	}
	var (
		out    strings.Builder
		column int
		flows  bool
	)
	for i, line := range strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n") {
		plain := strings.TrimRight(unpainted(line), " ")
		flows = flows && plain != "" && !strings.ContainsAny(plain[:1], " -*")
		if i > 0 && !flows {
			out.WriteByte('\n')
			column = 0
		}
		spilt := false
		for j, word := range strings.Split(line, " ") {
			w := width(word)
			switch {
			case j == 0 && !flows:
			case column > 0 && w > 0 && column+1+w > columns:
				out.WriteByte('\n')
				column, spilt = 0, true
			default:
				out.WriteByte(' ')
				column++
			}
			out.WriteString(word)
			column += w
		}
		flows = spilt && !sentenceEnd.MatchString(plain)
	}
	return out.String()
}

var sentenceEnd = regexp.MustCompile(`[.!?:…]["'”’)\]₀-₉]*$`)
