package scorecard

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/eval/analysis"
	"limeric/internal/eval/analysis/page"
	"limeric/internal/eval/headword"
	"limeric/internal/format/position"
)

// Errors is the report on a response's errors.
type Errors struct {
	Key        string
	Response   Response
	Singletons bool
	Documents  []*analysis.Document
	// Examples is the most errors of each class to show in text and in JSON.
	Examples int
	// Offsets is what the examples' offsets count in JSON.
	Offsets position.Unit
}

// example is an error with its document.
type example struct {
	analysis.Error
	in *analysis.Document
}

// examples picks a class's errors at even steps through the corpus, so that they
// do not all come from its first document.
func (r Errors) examples(class analysis.Class) []example {
	var all []example
	for _, d := range r.Documents {
		for _, e := range d.Errors {
			if e.Class == class {
				all = append(all, example{e, d})
			}
		}
	}
	picked := make([]example, min(r.Examples, len(all)))
	for i := range picked {
		picked[i] = all[i*len(all)/len(picked)]
	}
	return picked
}

func (r Errors) heads() (sources []headword.Source) {
	for _, d := range r.Documents {
		if !slices.Contains(sources, d.Heads) {
			sources = append(sources, d.Heads)
		}
	}
	return sources
}

func (r Errors) settings() string { return describeSingletons(r.Singletons) + describeHeads(r.heads()) }

// Text returns a table of counts, and examples in their context.
func (r Errors) Text() []byte {
	var c card
	c.fact("Key", fmt.Sprintf("%s (%s)", r.Key, plural(len(r.Documents), "document")))
	c.fact("Response", r.Response.Name)
	c.fact("Settings", r.settings())
	c.fact("Warning", r.Response.trouble())

	const longestBar = 30
	counts := analysis.Count(r.Documents...)
	highest := max(1, slices.Max(counts[:]))
	var rows [][]string
	for _, class := range analysis.Classes {
		bar := strings.Repeat("■", (counts[class]*longestBar+highest-1)/highest)
		rows = append(rows, []string{class.String(), strconv.Itoa(counts[class]), bar})
	}
	c.table(2, append(rows, []string{"Total", strconv.Itoa(counts.Total())})...)

	for _, class := range analysis.Classes {
		for i, e := range r.examples(class) {
			if i == 0 {
				fmt.Fprintf(&c, "\n%v: %s\n", class, class.Meaning())
			}
			c.example(e)
		}
	}
	return c.Bytes()
}

func (c *card) example(e example) {
	const shown = 3
	fmt.Fprintf(c, "\n  %s\n", oneLine(e.in.ID))
	for _, m := range e.Mentions[:min(shown, len(e.Mentions))] {
		fmt.Fprintf(c, "    %s\n", inContext(e.in.Text, m))
	}
	if more := len(e.Mentions) - shown; more > 0 {
		fmt.Fprintf(c, "    and %d more\n", more)
	}
	if e.Anchor != nil {
		fmt.Fprintf(c, "      %s\n    %s\n", e.Class.Relation(), inContext(e.in.Text, *e.Anchor))
	}
}

// inContext shows a mention in guillemets, with a few words on each side. Brackets
// would be lost among a text's own.
func inContext(text string, s doc.Span) string {
	const context, longestMention = 32, 64
	mention := text[s.Start:s.End]
	switch {
	case mention == "":
		mention = "∅"
	case len(mention) > longestMention+len(" … "):
		mention = opening(mention, longestMention/2) + strings.TrimPrefix(ending(mention, longestMention/2), "…")
	}
	line := ending(text[:s.Start], context) + "«" + mention + "»" + opening(text[s.End:], context)
	return oneLine(strings.Join(strings.Fields(line), " "))
}

// opening is the whole words in the first n bytes of text.
func opening(text string, n int) string {
	if len(text) <= n {
		return text
	}
	if i := strings.LastIndexFunc(text[:n], unicode.IsSpace); i > 0 {
		n = i
	}
	return strings.ToValidUTF8(text[:n], "") + " … "
}

// ending is the whole words in the last n bytes of text.
func ending(text string, n int) string {
	if len(text) <= n {
		return text
	}
	text = text[len(text)-n:]
	return "… " + strings.ToValidUTF8(text[max(0, strings.IndexFunc(text, unicode.IsSpace)):], "")
}

// JSON returns the counts and the examples as one line.
func (r Errors) JSON() ([]byte, error) {
	var (
		counts   object
		examples = []object{}
		offsets  = map[*analysis.Document]position.Offsets{}
	)
	place := func(d *analysis.Document, s doc.Span) object {
		o, ok := offsets[d]
		if !ok {
			o = position.NewOffsets(d.Text, r.Offsets)
			offsets[d] = o
		}
		return object{{"start", o.FromByte(s.Start)}, {"end", o.FromByte(s.End)}, {"text", d.Text[s.Start:s.End]}}
	}
	for class, n := range analysis.Count(r.Documents...) {
		counts.add(analysis.Class(class).Key(), n)
		for _, e := range r.examples(analysis.Class(class)) {
			var (
				mentions []object
				anchor   any
			)
			for _, m := range e.Mentions {
				mentions = append(mentions, place(e.in, m))
			}
			if e.Anchor != nil {
				anchor = place(e.in, *e.Anchor)
			}
			examples = append(examples, object{
				{"class", e.Class.Key()}, {"id", e.in.ID}, {"mentions", mentions}, {"anchor", anchor},
			})
		}
	}
	return object{
		{"counts", counts},
		{"documents", len(r.Documents)},
		{"settings", object{{"singletons", r.Singletons}, {"heads", r.heads()}}},
		{"problems", r.Response.problemsJSON()},
		{"examples", examples},
	}.line()
}

// HTML returns a page with every error.
func (r Errors) HTML() ([]byte, error) {
	report := page.Report{
		Key: r.Key, Response: r.Response.Name, Documents: r.Documents,
		Settings: plural(len(r.Documents), "document") + ", " + r.settings(),
	}
	for _, p := range r.Response.Problems {
		report.Warnings = append(report.Warnings, p.ID+": "+p.Message)
	}
	var b bytes.Buffer
	err := page.Write(&b, report)
	return b.Bytes(), err
}
