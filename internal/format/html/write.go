// Package html reads the text of a web page. It also shows documents and their
// entities as one page, which needs no network and no other file.
//
// Each document reaches the page as JSON and its script adds it as text nodes, so
// nothing in a text, a name or an id is ever read as markup.
package html

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/network"
	"limeric/internal/format/position"
	"limeric/internal/text/segment"
)

//go:embed report
var report embed.FS

// own joins files of the report.
func own(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		data, _ := report.ReadFile("report/" + name) // It is built in.
		all.Write(data)
	}
	return all.String()
}

// Shared has the style sheet and the module that the server's page loads too.
//
//go:embed shared.css shared.js
var Shared embed.FS

func shared(name string) string {
	data, _ := Shared.ReadFile(name) // It is built in.
	return string(data)
}

// script has the shared module's names as its own.
func script() string {
	return `"use strict";` + "\n" + strings.ReplaceAll(shared("shared.js"), "\nexport ", "\n") +
		own("document.js", "cast.js", "text.js", "views.js", "network.js", "address.js", "controls.js")
}

// Head is the page up to its first document.
func Head() string {
	// A browser hashes a script with its line breaks as LF, whatever a checkout made of them.
	digest := sha256.Sum256([]byte(strings.ReplaceAll(script(), "\r\n", "\n")))
	style := shared("shared.css") + own("page.css", "views.css")
	return strings.NewReplacer("{{digest}}", base64.StdEncoding.EncodeToString(digest[:]), "{{style}}", style).
		Replace(own("page.html"))
}

// Tail is the page after its last document.
func Tail() string { return "<script>" + script() + "</script>\n</body>\n</html>\n" }

// document is what the script reads. Offsets count UTF-16 units, as its strings do.
type document struct {
	Text string `json:"text"`
	// Paragraphs has the start of each.
	Paragraphs []int       `json:"paragraphs"`
	Entities   []entity    `json:"entities"`
	Quotations []quotation `json:"quotations"`
	Chapters   []chapter   `json:"chapters,omitempty"`
	Network    []edge      `json:"network,omitempty"`
}

type chapter struct {
	Span  [2]int `json:"span"`
	Title string `json:"title"`
}

type edge struct {
	Source     int `json:"source"`
	Target     int `json:"target"`
	Quotations int `json:"quotations"`
	Paragraphs int `json:"paragraphs"`
}

type entity struct {
	Name    string      `json:"name"`
	About   string      `json:"about"`
	Aliases []doc.Alias `json:"aliases,omitempty"`
	// Mentions has the start and the end of each.
	Mentions [][2]int `json:"mentions"`
	// Profile has each role's words, with their counts.
	Profile map[doc.Role][][2]any `json:"profile,omitempty"`
}

type quotation struct {
	Span       [2]int  `json:"span"`
	Speaker    *party  `json:"speaker,omitempty"`
	Addressee  *party  `json:"addressee,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
}

// party has a name only where its entity is not reported.
type party struct {
	Entity int    `json:"entity"`
	Name   string `json:"name,omitempty"`
}

// Encode returns d's part of the page.
func Encode(d *doc.Document) ([]byte, error) {
	offsets := position.NewOffsets(d.Text, position.UTF16)
	span := func(s doc.Span) [2]int { return [2]int{offsets.FromByte(s.Start), offsets.FromByte(s.End)} }
	partyOf := func(r *doc.Reference) *party {
		switch {
		case r == nil:
			return nil
		case r.Entity != doc.Unreported:
			return &party{Entity: r.Entity}
		case r.Name != "":
			return &party{r.Entity, r.Name}
		}
		return &party{r.Entity, d.Slice(r.Span)}
	}
	page := document{Text: d.Text, Paragraphs: paragraphs(d), Entities: []entity{}, Quotations: []quotation{}}
	for _, c := range d.Chapters {
		page.Chapters = append(page.Chapters, chapter{span(c.Span), c.Title})
	}
	for _, e := range network.Of(d) {
		page.Network = append(page.Network, edge(e))
	}
	for i, start := range page.Paragraphs {
		page.Paragraphs[i] = offsets.FromByte(start)
	}
	for _, e := range d.Entities {
		about := slices.DeleteFunc([]string{e.Type, e.Gender, e.Number}, func(s string) bool { return s == "" })
		shown := entity{Name: e.Name, About: strings.Join(about, " · "), Aliases: e.Aliases, Mentions: [][2]int{}}
		for _, m := range e.Mentions {
			shown.Mentions = append(shown.Mentions, span(m.Span))
		}
		shown.Profile = map[doc.Role][][2]any{}
		for _, w := range e.Profile {
			shown.Profile[w.Role] = append(shown.Profile[w.Role], [2]any{w.Word, w.Count})
		}
		page.Entities = append(page.Entities, shown)
	}
	for _, q := range d.Quotations {
		page.Quotations = append(page.Quotations,
			quotation{span(q.Span), partyOf(q.Speaker), partyOf(q.Addressee), q.Confidence})
	}
	data, err := json.Marshal(page) // It escapes "<", so nothing can end the element.
	return fmt.Appendf(nil, "<script type=\"application/json\" data-id=\"%s\">%s</script>\n",
		html.EscapeString(d.ID), data), err
}

// EncodeError returns the part of the page that stands for a document that failed.
func EncodeError(failure *fault.Error) []byte {
	id := cmp.Or(failure.ID, failure.Path)
	return fmt.Appendf(nil, "<script type=\"application/json\" data-id=\"%s\" data-error=\"%s\"></script>\n",
		html.EscapeString(id), html.EscapeString(strings.TrimPrefix(failure.Error(), id+": ")))
}

// paragraphs starts one at each chapter too. The page shows any markup, so that is segmented as well.
func paragraphs(d *doc.Document) []int {
	starts := segment.ParagraphStarts(d)
	for _, c := range d.Chapters {
		starts = append(starts, c.Start)
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}
