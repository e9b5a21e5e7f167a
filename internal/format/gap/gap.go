// Package gap reads the GAP corpus, in which a row asks which of two names a
// pronoun refers to, and writes the answers that its scorer takes.
package gap

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"limeric/internal/doc"
	"limeric/internal/format/chain"
	"limeric/internal/format/fault"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// Row is a document's question, with the file's answers.
type Row struct {
	// The spans are empty in a file of answers, which has no text.
	Pronoun, A, B  doc.Span
	ACoref, BCoref bool
}

// RowOf returns the row that d was read from.
func RowOf(d *doc.Document) (Row, bool) {
	row, ok := d.Origin.(Row)
	return row, ok
}

// OnlyAnswers reports whether d is from a file of answers, and so has no text and no entities.
func OnlyAnswers(d *doc.Document) bool {
	row, ok := RowOf(d)
	return ok && row.Pronoun.Len() == 0
}

var (
	corpusColumns = []string{
		"ID", "Text", "Pronoun", "Pronoun-offset", "A", "A-offset", "A-coref", "B", "B-offset", "B-coref", "URL",
	}
	questionColumns = []string{"Text", "Pronoun", "Pronoun-offset", "A", "A-offset", "B", "B-offset"}
	answerColumns   = []string{"ID", "A-coref", "B-coref"}
)

// Read yields a document for each row. The pronoun and the names that it refers
// to are one entity, and any other name is an entity of its own. A file of
// answers gives documents with no text, whose rows hold only the answers.
func Read(f *source.File) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		var header []string
		for line, err := range f.Lines() {
			if err != nil {
				yield(nil, err)
				return
			}
			if line.Blank() {
				continue
			}
			cells := strings.Split(line.Text, "\t")
			names := columnNames(cells)
			if slices.Contains(names, "ID") &&
				(header == nil || slices.Contains(names, "A-coref") || slices.Contains(names, "Text")) {
				if err := checkHeader(names); err != nil {
					yield(nil, f.Fail(f.Path, fault.Errorf(line.Number, "%w", err)))
					return
				}
				header = names
				continue
			}
			if header == nil {
				if header = corpusColumns; len(cells) == len(answerColumns) {
					header = answerColumns
				}
			}
			var d *doc.Document
			if err = source.CheckText(line.Text, line.Number); err == nil {
				if d, err = (record{header, cells}).read(f.SkipCoreference); err != nil {
					err = fault.Errorf(line.Number, "%w", err)
				}
			}
			if err != nil {
				err = f.Fail(cells[0], err)
			}
			if !yield(d, err) {
				return
			}
		}
	}
}

// columnNames reads cells as a header, in any order and case. Unknown columns get no name.
func columnNames(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		for _, name := range corpusColumns {
			if strings.EqualFold(strings.TrimSpace(unquote(cell)), name) {
				names[i] = name
			}
		}
	}
	return names
}

func checkHeader(names []string) error {
	needed := answerColumns
	if slices.Contains(names, "Text") || slices.Contains(names, "Pronoun") {
		needed = questionColumns
	}
	for _, name := range needed {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the header lacks GAP's column %s", name)
		}
	}
	return nil
}

// record is a row's cells under their columns' names.
type record struct{ header, cells []string }

func (r record) get(column string) string {
	if i := slices.Index(r.header, column); i >= 0 {
		return unquote(r.cells[i])
	}
	return ""
}

// unquote undoes the quoting that spreadsheets add. GAP's own cells hold no
// double quotes: it writes them as two apostrophes.
func unquote(cell string) string {
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	inner := cell[1 : len(cell)-1]
	if strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return cell
	}
	return strings.ReplaceAll(inner, `""`, `"`)
}

// read also takes a row whose accents were decomposed after its offsets were counted.
func (r record) read(skipCoreference bool) (*doc.Document, error) {
	d, err := r.document(skipCoreference)
	if err != nil {
		r.cells = strings.Split(norm.NFC.String(strings.Join(r.cells, "\t")), "\t")
		if composed, again := r.document(skipCoreference); again == nil {
			return composed, nil
		}
	}
	return d, err
}

func (r record) document(skipCoreference bool) (*doc.Document, error) {
	if len(r.cells) != len(r.header) {
		return nil, fmt.Errorf("GAP has %d columns separated by tabs, but this line has %d", len(r.header), len(r.cells))
	}
	d := &doc.Document{ID: r.get("ID"), Text: r.get("Text")}
	var (
		row  Row
		errs [5]error
	)
	labelled := !skipCoreference && slices.Contains(r.header, "A-coref")
	if labelled {
		row.ACoref, errs[0] = r.label("A-coref")
		row.BCoref, errs[1] = r.label("B-coref")
	}
	asks := slices.Contains(r.header, "Text")
	if asks {
		offsets := position.NewOffsets(d.Text, position.CodePoints)
		row.Pronoun, errs[2] = r.span("Pronoun", d, offsets)
		row.A, errs[3] = r.span("A", d, offsets)
		row.B, errs[4] = r.span("B", d, offsets)
	}
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	d.Origin = row
	if asks && !skipCoreference {
		d.Entities = row.entities()
	}
	return d, nil
}

func (r record) label(column string) (bool, error) {
	value, err := strconv.ParseBool(strings.TrimSpace(r.get(column)))
	if err != nil {
		return false, fmt.Errorf("%s is %q, not TRUE or FALSE", column, r.get(column))
	}
	return value, nil
}

func (r record) span(column string, d *doc.Document, offsets position.Offsets) (doc.Span, error) {
	form, offset := strings.TrimSpace(r.get(column)), r.get(column+"-offset")
	// A data frame may have written 24 as 24.0.
	number, err := strconv.ParseFloat(strings.TrimSpace(offset), 64)
	start := int(max(min(number, math.MaxInt32), -1))
	if err != nil || number != math.Trunc(number) {
		return doc.Span{}, fmt.Errorf("%s-offset is %q, not a whole number", column, offset)
	}
	span, err := offsets.Span(start, start+utf8.RuneCountInString(form))
	if err != nil {
		return span, fmt.Errorf("%s: %w", column, err)
	}
	if strings.ReplaceAll(d.Slice(span), "\u00a0", " ") != strings.ReplaceAll(form, "\u00a0", " ") {
		return span, fmt.Errorf("%s is %q, but the text at offset %d is %q", column, form, start, d.Slice(span))
	}
	return span, nil
}

func (row Row) entities() []doc.Entity {
	var chains chain.Chains
	chains.Add("pronoun", "", doc.Mention{Span: row.Pronoun})
	add := func(name string, span doc.Span, coreferent bool) {
		if coreferent {
			name = "pronoun"
		}
		chains.Add(name, "", doc.Mention{Span: span})
	}
	add("A", row.A, row.ACoref)
	add("B", row.B, row.BCoref)
	return chains.Entities()
}
