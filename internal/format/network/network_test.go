package network

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
)

// story makes a named person of each name, in order of first mention.
func story(text string, names ...string) *doc.Document {
	d := &doc.Document{ID: "story", Text: text}
	for _, name := range names {
		e := doc.Entity{Name: name, Type: "person", Aliases: []doc.Alias{{Name: name, Count: 1}}}
		for _, at := range regexp.MustCompile(regexp.QuoteMeta(name)).FindAllStringIndex(text, -1) {
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: at[0], End: at[1]}})
		}
		d.Entities = append(d.Entities, e)
	}
	return d
}

func says(speaker, addressee int) doc.Quotation {
	return doc.Quotation{Speaker: &doc.Reference{Entity: speaker}, Addressee: &doc.Reference{Entity: addressee}}
}

func TestEdges(t *testing.T) {
	d := story("Ana met Leo in York. Leo bowed.\n\nLeo left Ana and a maid.\n\nA cook saw York.",
		"Ana", "Leo", "York", "maid", "cook")
	d.Entities[2].Type, d.Entities[3].Aliases, d.Entities[4].Aliases = "place", nil, nil
	d.Quotations = []doc.Quotation{says(0, 1), says(4, 0), says(0, 1), says(1, 1), says(1, doc.Unreported), {}}
	if got, want := fmt.Sprint(Of(d)), "[{0 1 2 2} {1 0 0 2} {4 0 1 0}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAListOfNamesIsNoScene(t *testing.T) {
	for n, want := range map[int]int{maxTogether: maxTogether * (maxTogether - 1), maxTogether + 1: 0} {
		var names []string
		for i := range n {
			names = append(names, fmt.Sprintf("N%02d", i))
		}
		if got := len(Of(story(strings.Join(names, ", "), names...))); got != want {
			t.Errorf("%d names have %d edges, want %d", n, got, want)
		}
	}
}

func TestParagraphsAreThoseOfTheProse(t *testing.T) {
	d := story("<p>Ana ran.</p><p>Leo met Ida.</p>", "Ana", "Leo", "Ida")
	var b doc.MarkupBuilder
	b.Add("Ana ran.", doc.Span{Start: 3, End: 11}, doc.Plain)
	b.Gap("\n\n")
	b.Add("Leo met Ida.", doc.Span{Start: 18, End: 30}, doc.Plain)
	d.Markup = b.Finish(d.Text)
	if got, want := fmt.Sprint(Of(d)), "[{1 2 0 1} {2 1 0 1}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestABatchIsOneGraphInWhichTextStaysText(t *testing.T) {
	const odd = `<b a="1">%s&amp;]]>`
	d := story("Ana met "+odd+"\x01.", "Ana", odd+"\x01")
	d.Quotations = []doc.Quotation{says(0, 1)}
	type item struct {
		ID     string   `xml:"id,attr"`
		Label  string   `xml:"label,attr"`
		Source string   `xml:"source,attr"`
		Target string   `xml:"target,attr"`
		Weight string   `xml:"weight,attr"`
		Data   []string `xml:"data"`
	}
	for _, s := range []*Syntax{GEXF, GraphML} {
		e := NewEncoder(s)
		file := slices.Concat([]byte(s.Head()), e.Encode(NewGraph(d)), e.Encode(NewGraph(d)), e.End())
		var read struct {
			Listed      []item `xml:"graph>nodes>node"`
			ListedEdges []item `xml:"graph>edges>edge"`
			Nodes       []item `xml:"graph>node"`
			Edges       []item `xml:"graph>edge"`
		}
		if err := xml.Unmarshal(file, &read); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, n := range slices.Concat(read.Listed, read.Nodes) {
			got = append(got, n.ID+" "+n.Label+append(n.Data, "")[0])
		}
		for _, l := range slices.Concat(read.ListedEdges, read.Edges) {
			got = append(got, l.Source+">"+l.Target+" "+l.Weight+append(l.Data, "")[0])
		}
		want := []string{"0 Ana", "1 " + odd + "\ufffd", "2 Ana", "3 " + odd + "\ufffd", "0>1 2", "1>0 1", "2>3 2", "3>2 1"}
		if !slices.Equal(got, want) || strings.Contains(string(file), "%!") {
			t.Errorf("got %q, want %q, in\n%s", got, want, file)
		}
	}
}
