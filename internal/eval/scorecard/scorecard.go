// Package scorecard writes scores, comparisons and error counts: as tables for
// people, and as JSON. Every report states the settings that it was made with.
package scorecard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"limeric/internal/base/terminal"
	"limeric/internal/eval/align"
	"limeric/internal/eval/headword"
	"limeric/internal/eval/match"
)

// Response is one system's output, by the name that the user gave it.
type Response struct {
	Name string
	// Problems are its documents that did not pair cleanly with the key's.
	Problems []align.Problem
}

// trouble sums up the problems that bear on the figures, and is "" without any.
func (r Response) trouble() string {
	counts := map[align.Kind]int{}
	for _, p := range r.Problems {
		counts[p.Kind]++
	}
	var parts []string
	if n := counts[align.Missing] + counts[align.Misaligned]; n > 0 {
		parts = append(parts, plural(n, "document")+" of the key scored as unanswered")
	}
	if n := counts[align.Extra]; n > 0 {
		parts = append(parts, plural(n, "document")+" not in the key left out")
	}
	if n := counts[align.Reworded]; n > 0 {
		parts = append(parts, plural(n, "document")+" aligned by word position")
	}
	return strings.Join(parts, "; ")
}

func (r Response) problemsJSON() []align.Problem { return append([]align.Problem{}, r.Problems...) }

func describeMatching(s match.Settings, heads []headword.Source) string {
	text := fmt.Sprintf("%s match, %s", s.Method, describeSingletons(s.Singletons))
	return text + describeHeads(heads)
}

func describeSingletons(kept bool) string {
	if kept {
		return "singletons kept"
	}
	return "singletons dropped"
}

func describeHeads(sources []headword.Source) (text string) {
	for i, source := range sources {
		if i == 0 {
			text = ", heads from "
		} else {
			text += " and "
		}
		text += string(source)
	}
	return text
}

func matchingJSON(s match.Settings, heads []headword.Source) object {
	o := object{{"match", s.Method}, {"singletons", s.Singletons}}
	if len(heads) > 0 {
		o.add("heads", heads)
	}
	return o
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "y"); ok {
		noun = stem + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// card is a report's text, as it is built.
type card struct{ bytes.Buffer }

// fact adds a line of the heading, unless there is nothing to say.
func (c *card) fact(label, text string) {
	if text != "" {
		fmt.Fprintf(c, "%-10s%s\n", label, oneLine(text))
	}
}

// table adds a blank line and the rows. The first column, and those from
// firstText on, are set to the left, and the figures between them to the right.
func (c *card) table(firstText int, rows ...[]string) {
	var widths []int
	for _, row := range rows {
		for i := range row {
			if row[i] = oneLine(row[i]); i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	c.WriteByte('\n')
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			width := widths[i]
			if i == 0 || i >= firstText {
				width = -width
			}
			line += fmt.Sprintf("%*s   ", width, cell)
		}
		fmt.Fprintln(c, strings.TrimRight(line, " "))
	}
}

// onlyFigures is the firstText of a table that has none.
const onlyFigures = math.MaxInt

var lineJoiner = strings.NewReplacer("\n", " ", "\t", " ")

// oneLine makes what users wrote safe for a terminal and for a table.
func oneLine(text string) string { return lineJoiner.Replace(terminal.Safe(text)) }

func figure(x float64) string { return fmt.Sprintf("%.2f", rounded(x, 2)) }

// rounded never returns negative zero.
func rounded(x float64, places int) float64 {
	scale := math.Pow10(places)
	if x = math.Round(x*scale) / scale; x == 0 {
		return 0
	}
	return x
}

// object is a JSON object that keeps its keys in order.
type object []member

type member struct {
	key   string
	value any
}

func (o *object) add(key string, value any) { *o = append(*o, member{key, value}) }

// MarshalJSON implements [json.Marshaler].
func (o object) MarshalJSON() ([]byte, error) {
	data := []byte{'{'}
	for i, m := range o {
		value, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			data = append(data, ',')
		}
		data = fmt.Appendf(data, "%q:%s", m.key, value) // The keys are ours, and ASCII.
	}
	return append(data, '}'), nil
}

// line is the object on a line of its own.
func (o object) line() ([]byte, error) {
	data, err := o.MarshalJSON()
	return append(data, '\n'), err
}
