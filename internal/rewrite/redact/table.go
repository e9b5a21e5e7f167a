package redact

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/rewrite"
)

// Table undoes the redaction of one document.
type Table struct {
	// ID is that of the redacted document. OriginalID is set where a name in it was hidden.
	ID         string `json:"id"`
	OriginalID string `json:"original_id,omitempty"`
	// Placeholders has the fullest name for each.
	Placeholders map[string]string `json:"placeholders"`
	// SHA256 is that of the redacted text without its last line breaks, and Originals is what that text had.
	SHA256    string     `json:"sha256"`
	Originals []Original `json:"originals"`
}

// Original is what stood where the redacted text has those bytes.
type Original struct {
	StartByte int    `json:"start_byte"`
	EndByte   int    `json:"end_byte"`
	Text      string `json:"text"`
}

// placeholderPattern allows for a language model's changes of case, and for Markdown's escape.
var placeholderPattern = regexp.MustCompile(
	`(?i)(` + strings.Join(append(doc.Types[:], email, address), "|") + `)\\?_\d+`)

func canonical(placeholder string) string {
	return strings.ToUpper(strings.ReplaceAll(placeholder, `\`, ""))
}

// Digest is what a table knows its redacted text by.
func Digest(text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.TrimRight(text, "\r\n"))))
}

func (h *hider) table(before, after *doc.Document, edits []rewrite.Edit, move func(int) int) *Table {
	t := &Table{ID: after.ID, Placeholders: map[string]string{}, SHA256: Digest(after.Text), Originals: []Original{}}
	if before.ID != after.ID {
		t.OriginalID = before.ID
	}
	for placeholder, id := range h.byPlaceholder {
		t.Placeholders[placeholder] = id.name
	}
	for _, e := range edits {
		t.Originals = append(t.Originals, Original{move(e.Start), move(e.End), before.Slice(e.Span)})
	}
	return t
}

// edits gives the redacted text its very words back, and any other text a name for each placeholder.
func (t *Table) edits(text string) (edits []rewrite.Edit) {
	exact, end := Digest(text) == t.SHA256, 0
	for _, o := range t.Originals {
		if exact = exact && end <= o.StartByte && o.StartByte <= o.EndByte && o.EndByte <= len(text); !exact {
			return t.names(text)
		}
		edits = append(edits, rewrite.Edit{Span: doc.Span{Start: o.StartByte, End: o.EndByte}, Replacement: o.Text})
		end = o.EndByte
	}
	if !exact {
		return t.names(text)
	}
	return edits
}

func (t *Table) names(text string) (edits []rewrite.Edit) {
	for _, at := range placeholderPattern.FindAllStringIndex(text, -1) {
		if name, ok := t.Placeholders[canonical(text[at[0]:at[1]])]; ok {
			edits = append(edits, rewrite.Edit{Span: doc.Span{Start: at[0], End: at[1]}, Replacement: name})
		}
	}
	return edits
}

// Restore returns the original for the redacted text. In any other, it puts a name for each placeholder that it has.
func (t *Table) Restore(text string) string { return rewrite.Apply(text, t.edits(text)) }

// RestoreDocument is Restore for all the strings of d, which is of no use afterwards.
func (t *Table) RestoreDocument(d *doc.Document) *doc.Document {
	change := func(s string) string {
		if s == t.ID {
			return cmp.Or(t.OriginalID, s)
		}
		return rewrite.Apply(s, t.names(s))
	}
	out, _ := edited(d, t.edits(d.Text), change, change)
	return out
}
