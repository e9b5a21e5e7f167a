// Package words connects the formats that count words with documents, which
// count bytes.
package words

import (
	"strings"

	"limeric/internal/doc"
)

// Join makes a text of the words' forms, with spaces between words and line
// breaks between sentences, and sets each word's span.
func Join(sentences []*doc.Sentence) string {
	size := 0
	for _, s := range sentences {
		for i := range s.Words {
			size += len(s.Words[i].Form) + 1
		}
	}
	var text strings.Builder
	text.Grow(size)
	for i, s := range sentences {
		if i > 0 {
			text.WriteByte('\n')
		}
		for j := range s.Words {
			if j > 0 {
				text.WriteByte(' ')
			}
			w := &s.Words[j]
			w.Span = doc.Span{Start: text.Len(), End: text.Len() + len(w.Form)}
			text.WriteString(w.Form)
		}
	}
	return text.String()
}

// Joined is the Origin of a document that keeps its words only as the text that
// Join would make. None of them holds a space.
type Joined struct{}

// Sentences returns d's sentences, which for a Joined text have only their words.
func Sentences(d *doc.Document) []*doc.Sentence {
	if _, ok := d.Origin.(Joined); !ok {
		return d.Sentences
	}
	var sentences []*doc.Sentence
	at := 0
	for line := range strings.Lines(d.Text) {
		s := new(doc.Sentence)
		for form := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), " ") {
			s.Words = append(s.Words, doc.Word{Span: doc.Span{Start: at, End: at + len(form)}, Form: form, Head: doc.Root})
			at += len(form) + 1
		}
		sentences = append(sentences, s)
	}
	return sentences
}

var (
	unescaper = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}")
	escaper   = strings.NewReplacer("(", "-LRB-", ")", "-RRB-", "[", "-LSB-", "]", "-RSB-", "{", "-LCB-", "}", "-RCB-")
)

// Unescape turns the Penn Treebank's names for brackets into the brackets.
func Unescape(form string) string {
	if len(form) < len("-LRB-") || !strings.Contains(form, "B-") {
		return form
	}
	return unescaper.Replace(form)
}

// Escape turns brackets into the Penn Treebank's names for them.
func Escape(form string) string { return escaper.Replace(form) }

// Solid replaces white space with underscores, for formats in which white space
// ends a field.
func Solid(s string) string { return strings.Join(strings.Fields(s), "_") }

// Last narrows a span of text to its last word. English puts the head of a name
// or a compound there.
func Last(text string, s doc.Span) doc.Span {
	phrase := strings.TrimRight(text[s.Start:s.End], " \t\r\n")
	return doc.Span{Start: s.Start + strings.LastIndexAny(phrase, " \t\r\n") + 1, End: s.Start + len(phrase)}
}
