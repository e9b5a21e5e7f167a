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
	"slices"

	"limeric/internal/analysis"
	"limeric/internal/doc"
	"limeric/internal/format/source"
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
		Policy: "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'",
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
	Meaning  string  `json:"-"`
	Count    int     `json:"-"`
	Height   float64 `json:"-"`
}

// span counts UTF-16 code units, as JavaScript's strings do.
type span [2]int

type document struct {
	ID        string   `json:"id"`
	Text      string   `json:"text"`
	Sentences []span   `json:"sentences"`
	Key       [][]span `json:"key"`
	Response  [][]span `json:"response"`
	Errors    []fault  `json:"errors"`
}

type fault struct {
	Class    analysis.Class `json:"class"`
	Mentions []span         `json:"mentions"`
	Anchor   *span          `json:"anchor"`
}

func newDocument(d *analysis.Document) document {
	offsets := source.NewOffsets(d.Text, source.UTF16)
	one := func(s doc.Span) span { return span{offsets.FromByte(s.Start), offsets.FromByte(s.End)} }
	many := func(spans []doc.Span) []span { return convert(spans, one) }
	return document{
		ID: d.ID, Text: d.Text, Sentences: many(d.Sentences),
		Key: convert(d.Key, many), Response: convert(d.Response, many),
		Errors: convert(d.Errors, func(e analysis.Error) fault {
			f := fault{Class: e.Class, Mentions: many(e.Mentions)}
			if e.Anchor != nil {
				f.Anchor = new(one(*e.Anchor))
			}
			return f
		}),
	}
}

// convert never returns nil, which JSON would write as null.
func convert[From, To any](all []From, f func(From) To) []To {
	converted := make([]To, len(all))
	for i, x := range all {
		converted[i] = f(x)
	}
	return converted
}
