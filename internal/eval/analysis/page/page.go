// Package page shows an error analysis as one HTML page, which needs no network
// and no other file.
//
// The documents reach the page as JSON and its script adds them as text nodes, so
// nothing in a text or an id is ever read as markup.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"maps"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/analysis"
	"limeric/internal/eval/assignment"
	"limeric/internal/format/position"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed page.js
	script string

	layout = template.Must(template.New("page").Parse(markup))
)

// Report is what a page shows.
type Report struct {
	// Key and Response name the two inputs.
	Key, Response string
	// Settings says in words how they were compared.
	Settings string
	// Warnings name the documents that did not pair cleanly.
	Warnings  []string
	Documents []*analysis.Document
}

// Write writes the page.
func Write(w io.Writer, r Report) error {
	counts := analysis.Count(r.Documents...)
	digest := sha256.Sum256([]byte(script))
	view := struct {
		Report
		Total  int
		Style  template.CSS
		Script template.JS
		Policy string
		Data   data
	}{
		Report: r, Total: counts.Total(), Style: template.CSS(style), Script: template.JS(script),
		Policy: "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" +
			base64.StdEncoding.EncodeToString(digest[:]) + "'",
	}
	highest := max(1, slices.Max(counts[:]))
	for _, c := range analysis.Classes {
		view.Data.Classes = append(view.Data.Classes, class{
			Key: c.Key(), Name: c.String(), Meaning: c.Meaning(), Relation: c.Relation(), OfRecall: c.OfRecall(),
			Count: counts[c], Height: 100 * float64(counts[c]) / float64(highest),
		})
	}
	for _, d := range r.Documents {
		view.Data.Documents = append(view.Data.Documents, newDocument(d))
	}
	return layout.Execute(w, view)
}

// data is what the script reads.
type data struct {
	Classes   []class    `json:"classes"`
	Documents []document `json:"documents"`
}

type class struct {
	Key      string  `json:"key"`
	Name     string  `json:"name"`
	Relation string  `json:"relation"`
	OfRecall bool    `json:"ofRecall"`
	Meaning  string  `json:"meaning"`
	Count    int     `json:"-"`
	Height   float64 `json:"-"`
}

// span counts UTF-16 code units, as JavaScript's strings do.
type span [2]int

type document struct {
	ID        string   `json:"id"`
	Text      string   `json:"text"`
	Sentences []span   `json:"sentences"`
	Key       []entity `json:"key"`
	Response  []entity `json:"response"`
	Errors    []fault  `json:"errors"`
}

type entity struct {
	Number   int    `json:"number"`
	Mentions []span `json:"mentions"`
}

type fault struct {
	Class    analysis.Class `json:"class"`
	Mentions []span         `json:"mentions"`
	Anchor   *span          `json:"anchor"`
}

func newDocument(d *analysis.Document) document {
	offsets := position.NewOffsets(d.Text, position.UTF16)
	one := func(s doc.Span) span { return span{offsets.FromByte(s.Start), offsets.FromByte(s.End)} }
	many := func(spans []doc.Span) []span { return convert(spans, one) }
	key, response := make([]entity, len(d.Key)), make([]entity, len(d.Response))
	for i, mentions := range d.Key {
		key[i] = entity{i + 1, many(mentions)}
	}
	for i, number := range responseNumbers(d) {
		response[i] = entity{number, many(d.Response[i])}
	}
	return document{
		ID: d.ID, Text: d.Text, Sentences: many(d.Sentences), Key: key, Response: response,
		Errors: convert(d.Errors, func(e analysis.Error) fault {
			f := fault{Class: e.Class, Mentions: many(e.Mentions)}
			if e.Anchor != nil {
				f.Anchor = new(one(*e.Anchor))
			}
			return f
		}),
	}
}

// responseNumbers gives a response's entity the number of the key's that it is
// aligned with, or else a new one, so that the two columns can be read across.
func responseNumbers(d *analysis.Document) []int {
	keyEntity := map[doc.Span]int{}
	for i, mentions := range d.Key {
		for _, m := range mentions {
			keyEntity[m] = i
		}
	}
	for _, e := range d.Errors {
		if e.Class == analysis.SpanError {
			keyEntity[e.Mentions[0]] = keyEntity[*e.Anchor]
		}
	}
	edges := convert(d.Response, func(mentions []doc.Span) (row []assignment.Edge) {
		shared := map[int]float64{}
		for _, m := range mentions {
			if i, ok := keyEntity[m]; ok {
				shared[i]++
			}
		}
		for _, i := range slices.Sorted(maps.Keys(shared)) {
			row = append(row, assignment.Edge{Column: i, Weight: shared[i]})
		}
		return row
	})
	last := len(d.Key)
	return convert(assignment.Maximize(edges, len(d.Key)), func(i int) int {
		if i != assignment.Unmatched {
			return i + 1
		}
		last++
		return last
	})
}

// convert never returns nil, which JSON would write as null.
func convert[From, To any](all []From, f func(From) To) []To {
	converted := make([]To, len(all))
	for i, x := range all {
		converted[i] = f(x)
	}
	return converted
}
