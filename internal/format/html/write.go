// Package html reads the text of a web page. It also shows documents and their
// entities as one page, which needs no network and no other file.
//
// Each document reaches the page as JSON and its script adds it as text nodes, so
// nothing in a text, a name or an id is ever read as markup.
package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/position"
	"limeric/internal/text/segment"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	ownStyle string
	//go:embed page.js
	ownScript string
)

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
	return `"use strict";` + "\n" + strings.ReplaceAll(shared("shared.js"), "\nexport ", "\n") + ownScript
}

// Head is the page up to its first document.
func Head() string {
	// A browser hashes a script with its line breaks as LF, whatever a checkout made of them.
	digest := sha256.Sum256([]byte(strings.ReplaceAll(script(), "\r\n", "\n")))
	style := shared("shared.css") + ownStyle
	return strings.NewReplacer("{{digest}}", base64.StdEncoding.EncodeToString(digest[:]), "{{style}}", style).
		Replace(markup)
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
}

type entity struct {
	Name    string      `json:"name"`
	About   string      `json:"about"`
	Aliases []doc.Alias `json:"aliases,omitempty"`
	// Mentions has the start and the end of each.
	Mentions [][2]int `json:"mentions"`
}

type quotation struct {
	Span      [2]int `json:"span"`
	Speaker   *party `json:"speaker,omitempty"`
	Addressee *party `json:"addressee,omitempty"`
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
	page := document{Text: d.Text, Paragraphs: segment.ParagraphStarts(d), Entities: []entity{}, Quotations: []quotation{}}
	for i, start := range page.Paragraphs {
		page.Paragraphs[i] = offsets.FromByte(start)
	}
	for _, e := range d.Entities {
		about := slices.DeleteFunc([]string{e.Type, e.Gender, e.Number}, func(s string) bool { return s == "" })
		shown := entity{Name: e.Name, About: strings.Join(about, " · "), Aliases: e.Aliases, Mentions: [][2]int{}}
		for _, m := range e.Mentions {
			shown.Mentions = append(shown.Mentions, span(m.Span))
		}
		page.Entities = append(page.Entities, shown)
	}
	for _, q := range d.Quotations {
		page.Quotations = append(page.Quotations, quotation{span(q.Span), partyOf(q.Speaker), partyOf(q.Addressee)})
	}
	data, err := json.Marshal(page) // It escapes "<", so nothing can end the element.
	return fmt.Appendf(nil, "<script type=\"application/json\" data-id=\"%s\">%s</script>\n",
		html.EscapeString(d.ID), data), err
}
