package conllu

import (
	"regexp"
	"strconv"
	"strings"

	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

// The columns of a row.
const (
	colID = iota
	colForm
	colLemma
	colUPOS
	colXPOS
	colFeats
	colHead
	colDeprel
	colDeps
	colMisc
	columns
)

const columnNames = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"

type rowKind int

const (
	wordRow  rowKind = iota // 8
	tokenRow                // 8-9, a multiword token
	emptyRow                // 8.1, an empty node
)

// row is one line of a sentence.
type row struct {
	line int
	kind rowKind
	// words is the number of words in a multiword token.
	words int
	cols  [columns]string
}

// block is one sentence as the file has it.
type block struct {
	comments []string
	rows     []row
}

// parseBlocks splits a document's lines into sentences and columns. Comments
// with no sentence below them join the next one.
func parseBlocks(raw string, firstLine int) ([]block, error) {
	var (
		blocks []block
		b      block
		words  int
	)
	for line := range source.Split(raw+"\n\n", firstLine) {
		switch {
		case line.Blank():
			if len(b.rows) == 0 {
				continue
			}
			if err := b.check(words); err != nil {
				return nil, err
			}
			blocks = append(blocks, b)
			b, words = block{}, 0
		case line.Text[0] == '#':
			if len(b.rows) > 0 {
				return nil, fault.Errorf(line.Number, "a comment inside a sentence: is the blank line above it missing?")
			}
			if key, value := splitComment(line.Text); key == "global.columns" &&
				strings.Join(strings.Fields(value), " ") != columnNames {
				return nil, fault.Errorf(line.Number,
					"this CoNLL-U Plus has columns of its own, and only these are read: %s", columnNames)
			}
			b.comments = append(b.comments, line.Text)
		default:
			r, err := parseRow(line, words+1)
			if err != nil {
				return nil, err
			}
			if r.kind == wordRow {
				words++
			}
			b.rows = append(b.rows, r)
		}
	}
	return blocks, nil
}

var emptyID = regexp.MustCompile(`\A\d+\.[1-9]\d*\z`)

// parseRow reads a row that stands where word number next is due.
func parseRow(line source.Line, next int) (row, error) {
	r := row{line: line.Number}
	rest := strings.TrimRight(line.Text, " \t")
	if n := strings.Count(rest, "\t") + 1; n != columns {
		return r, fault.Errorf(r.line, "CoNLL-U has %d columns separated by tabs, but this line has %d", columns, n)
	}
	for i := range r.cols {
		r.cols[i], rest, _ = strings.Cut(rest, "\t")
	}
	id := r.cols[colID]
	if strings.TrimSpace(r.cols[colForm]) == "" {
		return r, fault.Errorf(r.line, "word %s has no form", id)
	}
	if strings.Contains(id, ".") {
		if !emptyID.MatchString(id) {
			return r, fault.Errorf(r.line, "the ID is %q where word %d, or an empty node such as %d.1, is due", id, next, next-1)
		}
		r.kind = emptyRow
		return r, nil
	}
	first, last, isToken := strings.Cut(id, "-")
	if n, err := strconv.Atoi(first); err != nil || n != next {
		return r, fault.Errorf(r.line, "the ID is %q where word %d is due", id, next)
	}
	if isToken {
		n, err := strconv.Atoi(last)
		if err != nil || n < next {
			return r, fault.Errorf(r.line, "%q is not a range of words", id)
		}
		r.kind, r.words = tokenRow, n-next+1
	}
	return r, nil
}

// check makes sure that there are words, and that each multiword token has its own.
func (b *block) check(words int) error {
	if words == 0 {
		return fault.Errorf(b.rows[0].line, "a sentence with no words")
	}
	seen, covered := 0, 0
	for _, r := range b.rows {
		switch {
		case r.kind == wordRow:
			seen++
		case r.kind == tokenRow && (seen < covered || r.words > words-seen):
			return fault.Errorf(r.line, "multiword token %s overlaps another or runs past its sentence", r.cols[colID])
		case r.kind == tokenRow:
			covered = seen + r.words
		}
	}
	return nil
}

// splitComment reads "# key = value", or "# key".
func splitComment(comment string) (key, value string) {
	key, value, _ = strings.Cut(strings.TrimPrefix(comment, "#"), "=")
	return strings.TrimSpace(key), strings.TrimSpace(value)
}

// comment returns the value of the first comment that has one of the keys.
func (b *block) comment(keys ...string) (string, bool) {
	for _, c := range b.comments {
		key, value := splitComment(c)
		for _, k := range keys {
			if k == key {
				return value, true
			}
		}
	}
	return "", false
}

// misc returns an attribute of the MISC column, or "".
func (r *row) misc(key string) string {
	for attribute := range strings.SplitSeq(r.cols[colMisc], "|") {
		if k, value, _ := strings.Cut(attribute, "="); k == key {
			return value
		}
	}
	return ""
}

// value returns a column, with "" for the placeholder.
func (r *row) value(col int) string {
	if r.cols[col] == "_" {
		return ""
	}
	return r.cols[col]
}
