package page

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/analysis"
)

const markupLike = `</script><!-- <b id="mine">&amp;`

func render(t *testing.T, d *analysis.Document) (page string, shown document) {
	t.Helper()
	var b strings.Builder
	report := Report{
		Key: markupLike, Response: markupLike, Warnings: []string{markupLike}, Documents: []*analysis.Document{d},
	}
	if err := Write(&b, report); err != nil {
		t.Fatal(err)
	}
	var embedded data
	source := regexp.MustCompile(`(?s)type="application/json">(.*?)</script>`).FindStringSubmatch(b.String())[1]
	if err := json.Unmarshal([]byte(source), &embedded); err != nil {
		t.Fatal(err)
	}
	return b.String(), embedded.Documents[0]
}

func TestTextStaysText(t *testing.T) {
	page, shown := render(t, &analysis.Document{ID: markupLike, Text: markupLike})
	if strings.Contains(page, "<b id") || strings.Contains(page, "<!--") || strings.Count(page, "</script>") != 2 {
		t.Error("an input reached the page as markup")
	}
	if shown.ID != markupLike || shown.Text != markupLike {
		t.Errorf("the script gets %+v", shown)
	}
	if regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|document\.write`).MatchString(script) {
		t.Error("the script parses markup")
	}
}

func TestPageIsSelfContained(t *testing.T) {
	page, _ := render(t, &analysis.Document{})
	if link := regexp.MustCompile(`https?:|\bsrc=|\bhref=|url\(|@import`).FindString(page); link != "" {
		t.Errorf("the page has %q", link)
	}
	digest := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<script>(.*)</script>`).FindStringSubmatch(page)[1]))
	if !strings.Contains(html.UnescapeString(page), base64.StdEncoding.EncodeToString(digest[:])) {
		t.Error("the page's policy does not allow its own script")
	}
}

func TestOffsetsAreJavaScripts(t *testing.T) {
	she := doc.Span{Start: len("😀é "), End: len("😀é she")}
	page, shown := render(t, &analysis.Document{
		Text: "😀é she", Key: [][]doc.Span{{she}},
		Errors: []analysis.Error{{Class: analysis.MissingEntity, Mentions: []doc.Span{she}}},
	})
	if want := (span{4, 7}); shown.Key[0].Mentions[0] != want || shown.Errors[0].Mentions[0] != want {
		t.Errorf("got %+v, want %v", shown, want)
	}
	if !strings.Contains(page, "<h1>1 coreference error</h1>") || strings.Count(page, "height: 100.0%") != 1 {
		t.Error("the chart does not show one error")
	}
}

func TestEntitiesAreNumberedAcross(t *testing.T) {
	at := func(positions ...int) (spans []doc.Span) {
		for _, p := range positions {
			spans = append(spans, doc.Span{Start: p, End: p + 1})
		}
		return spans
	}
	got := responseNumbers(&analysis.Document{
		Key:      [][]doc.Span{at(0, 1), at(2, 3, 4)},
		Response: [][]doc.Span{at(2, 8), at(3, 4), at(7, 9)},
		Errors:   []analysis.Error{{Class: analysis.SpanError, Mentions: at(7), Anchor: &at(0)[0]}},
	})
	if want := []int{3, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
