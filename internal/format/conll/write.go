package conll

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/words"
)

// Encode returns the lines of d, which must have its sentences, and tells lose
// what it cannot write.
func Encode(d *doc.Document, lose words.Lose) []byte {
	name, part := splitID(d.ID)
	header := fmt.Sprintf("#begin document (%s); part %03d", name, part)
	var (
		read *doc.Document
		own  [][]row
	)
	if o, ok := d.Origin.(*origin); ok && o.id == d.ID {
		header = o.header
		if r, err := o.parse(); err == nil && words.SameForms(r.Sentences, d.Sentences) {
			if !o.dropped && reflect.DeepEqual(r.Entities, d.Entities) && reflect.DeepEqual(r.Sentences, d.Sentences) {
				return []byte(strings.TrimSuffix(o.raw, "\n") + "\n")
			}
			read, own = r, o.rows()
		}
	}

	out := bytes.NewBufferString(header + "\n")
	coref := corefColumn(d, lose)
	for i, s := range d.Sentences {
		rows := newRows(s, name, part, lose)
		if read != nil {
			keepColumns(rows, own[i], s, read.Sentences[i])
		}
		for _, cols := range rows {
			fmt.Fprintf(out, "%s\t%s\n", strings.Join(cols, "\t"), coref[0])
			coref = coref[1:]
		}
		out.WriteByte('\n')
	}
	out.WriteString("#end document\n")
	return out.Bytes()
}

// splitID undoes documentID where it can, and gives a name that is fit for a column.
func splitID(id string) (name string, part int) {
	name = cmp.Or(words.Solid(strings.TrimLeft(id, "# ")), "-")
	if m := ontoNotesID().FindStringSubmatch(name); m != nil && m[2] != "" {
		part, _ = strconv.Atoi(m[2]) // The pattern admits only digits.
		return m[1], part
	}
	return name, 0
}

// newRows gives every column of a sentence but the last.
func newRows(s *doc.Sentence, name string, part int, lose words.Lose) [][]string {
	n := len(s.Words)
	var tree, names []words.Bracket
	if s.Tree != nil {
		tree = appendPhrases(nil, s.Tree)
	}
	for _, name := range s.Names {
		names = append(names, words.Bracket{Range: name.Range, Open: name.Type})
	}
	parseCells, nameCells := starColumn(tree, n, "*", lose), starColumn(names, n, "", lose)

	rows := make([][]string, n)
	for i, w := range s.Words {
		if words.Solid(w.Form) != w.Form {
			lose("spaces inside words")
		}
		rows[i] = []string{
			name, strconv.Itoa(part), strconv.Itoa(i), cell(words.Escape(w.Form)), cell(w.XPOS),
			parseCells[i], cell(words.Escape(w.Lemma)), "-", "-", cell(s.Speaker), nameCells[i],
		}
	}
	for _, p := range s.Predicates {
		roles := []words.Bracket{{Range: doc.Range{First: p.Word, End: p.Word + 1}, Open: verbRole}}
		for _, a := range p.Arguments {
			roles = append(roles, words.Bracket{Range: a.Range, Open: a.Role})
		}
		for i, c := range starColumn(roles, n, "*", lose) {
			rows[i] = append(rows[i], c)
		}
	}
	return rows
}

// appendPhrases adds p and its descendants, each before its children.
func appendPhrases(brackets []words.Bracket, p *doc.Phrase) []words.Bracket {
	brackets = append(brackets, words.Bracket{Range: p.Range, Open: p.Label})
	for _, child := range p.Children {
		brackets = appendPhrases(brackets, child)
	}
	return brackets
}

func cell(s string) string { return cmp.Or(words.Solid(s), "-") }

var reservedInLabels = strings.NewReplacer("(", "_", "*", "_", ")", "_")

// starColumn writes brackets around stars. A bracket that holds one word has
// star there, since OntoNotes writes "(NP*)" but "(PERSON)".
func starColumn(brackets []words.Bracket, n int, star string, lose words.Lose) []string {
	for i, b := range brackets {
		if strings.ContainsAny(b.Open, "(*)") {
			brackets[i].Open = reservedInLabels.Replace(b.Open)
			lose("stars and brackets in labels")
		}
	}
	column := make([]string, n)
	for i, c := range words.Cells(brackets, n) {
		middle := "*"
		if c.Whole != nil {
			middle = star
		}
		opening := strings.ReplaceAll(strings.Join(slices.Concat(c.Opening, c.Whole), ""), ")", "")
		column[i] = words.Solid(opening) + middle + strings.Repeat(")", len(c.Whole)+len(c.Closing))
	}
	return column
}

// keepColumns restores the file's own spelling of each column whose layer is as it was read.
func keepColumns(rows [][]string, own []row, s, read *doc.Sentence) {
	changed := [colArguments]bool{
		colParse:   !reflect.DeepEqual(s.Tree, read.Tree),
		colSpeaker: s.Speaker != read.Speaker,
		colName:    !slices.Equal(s.Names, read.Names),
	}
	samePredicates := reflect.DeepEqual(s.Predicates, read.Predicates)
	for i, r := range own {
		changed[colTag] = s.Words[i].XPOS != read.Words[i].XPOS
		for col, value := range r.cols[:min(len(r.cols), colArguments)] {
			if !changed[col] && value != "" {
				rows[i][col] = value
			}
		}
		if len(r.cols) > colArguments && samePredicates {
			rows[i] = append(rows[i][:colArguments], r.cols[colArguments:]...)
		}
	}
}

// corefColumn gives the last column, for each word of the document.
func corefColumn(d *doc.Document, lose words.Lose) []string {
	index := words.NewIndex(d.Sentences)
	var brackets []words.Bracket
	for i, cluster := range index.Clusters(d.Entities, lose) {
		var nester words.Nester
		for _, r := range cluster {
			if id := strconv.Itoa(i); nester.Admit(r, lose) {
				brackets = append(brackets, words.Bracket{Range: r, Open: id, Close: id})
			}
		}
	}
	column := make([]string, len(index))
	for i, c := range words.Cells(brackets, len(index)) {
		column[i] = cmp.Or(strings.Join(slices.Concat(c.Opening, c.Whole, c.Closing), "|"), "-")
	}
	return column
}

// Extras names what d's file has that only CoNLL-2012 can hold.
func Extras(d *doc.Document) []string {
	o, ok := d.Origin.(*origin)
	if !ok {
		return nil
	}
	for _, rows := range o.rows() {
		if slices.ContainsFunc(rows, func(r row) bool { return r.value(colFrameset) != "" || r.value(colSense) != "" }) {
			return []string{"framesets and word senses"}
		}
	}
	return nil
}
