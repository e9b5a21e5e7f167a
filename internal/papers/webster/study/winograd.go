package study

import (
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"limeric/internal/doc"
)

type winogradSchema struct {
	Before  string   `xml:"text>txt1"`
	Pronoun string   `xml:"text>pron"`
	After   string   `xml:"text>txt2"`
	Answers []string `xml:"answers>answer"`
	Correct string   `xml:"correctAnswer"`
}

// ReadWinograd reads the XML of Davis, Morgenstern and Ortiz's collection of Winograd
// schemas. A document's first entity is the pronoun and then the right answer, and its
// second is the wrong answer. It leaves out, and counts, the schemas in whose text the
// answers cannot be found.
func ReadWinograd(r io.Reader) (docs []*doc.Document, leftOut int, err error) {
	var collection struct {
		XMLName xml.Name         `xml:"collection"`
		Schemas []winogradSchema `xml:"schema"`
	}
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	if err := decoder.Decode(&collection); err != nil {
		return nil, 0, fmt.Errorf("not a collection of Winograd schemas: %w", err)
	}
	for i, s := range collection.Schemas {
		if d := s.document(fmt.Sprint("schema ", i+1)); d != nil {
			docs = append(docs, d)
		}
	}
	return docs, len(collection.Schemas) - len(docs), nil
}

func (s winogradSchema) document(id string) *doc.Document {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	before, pronoun := squeeze(s.Before)+" ", squeeze(s.Pronoun)
	right := map[string]int{"A": 1, "B": 2}[strings.Trim(squeeze(s.Correct), ".")] - 1
	if len(s.Answers) != 2 || right < 0 || pronoun == "" {
		return nil
	}
	answer, other := findAnswer(before, s.Answers[right]), findAnswer(before, s.Answers[1-right])
	if answer.Len() == 0 || other.Len() == 0 || answer == other {
		return nil
	}
	return &doc.Document{ID: id, Text: before + pronoun + " " + squeeze(s.After), Entities: []doc.Entity{
		{Mentions: []doc.Mention{{Span: doc.Span{Start: len(before), End: len(before) + len(pronoun)}}, {Span: answer}}},
		{Mentions: []doc.Mention{{Span: other}}},
	}}
}

// findAnswer finds the longest ending of an answer that the text has: "the suitcase" stands
// for "the brown suitcase". The span is empty where there is none.
func findAnswer(text, answer string) doc.Span {
	for words := strings.Fields(strings.Trim(answer, ". \r\n")); len(words) > 0; words = words[1:] {
		pattern, err := regexp.Compile(`(?i)(?:^|[^\pL\pN])(` + regexp.QuoteMeta(strings.Join(words, " ")) +
			`)(?:$|[^\pL\pN])`)
		if err != nil {
			break
		}
		if at := pattern.FindStringSubmatchIndex(text); at != nil {
			return doc.Span{Start: at[2], End: at[3]}
		}
	}
	return doc.Span{}
}
