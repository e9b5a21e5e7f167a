package html

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"limeric/internal/doc"
	"limeric/internal/testutil/browsertest"
)

// marked makes an entity of the matches of each pattern, and has the first speak
// every quotation to the second.
func marked(id, text string, patterns ...string) *doc.Document {
	spans := func(pattern string) (spans []doc.Span) {
		for _, at := range regexp.MustCompile(pattern).FindAllStringIndex(text, -1) {
			spans = append(spans, doc.Span{Start: at[0], End: at[1]})
		}
		return spans
	}
	d := &doc.Document{ID: id, Text: text, Entities: make([]doc.Entity, len(patterns))}
	for i, pattern := range patterns {
		for _, span := range spans(pattern) {
			d.Entities[i].Mentions = append(d.Entities[i].Mentions, doc.Mention{Span: span})
		}
	}
	for _, span := range spans(`“[^”]*”`) {
		d.Quotations = append(d.Quotations, doc.Quotation{
			Span: span, Speaker: &doc.Reference{Entity: 0}, Addressee: &doc.Reference{Entity: 1},
		})
	}
	return d
}

// reader uses a page.
type reader struct {
	*testing.T
	tab context.Context
}

func (r reader) do(steps ...chromedp.Action[chromedp.Void]) {
	r.Helper()
	if err := chromedp.Do(r.tab, steps...); err != nil {
		r.Fatal(err)
	}
}

func (r reader) open(width int64, docs ...*doc.Document) {
	r.Helper()
	r.openAfter(nil, width, docs...)
}

// openAfter opens a page that has other parts before the documents.
func (r reader) openAfter(parts []byte, width int64, docs ...*doc.Document) {
	r.Helper()
	page := Head() + string(parts)
	for _, d := range docs {
		part, err := Encode(d)
		if err != nil {
			r.Fatal(err)
		}
		page += string(part)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, page, Tail())
	}))
	r.Cleanup(server.Close)
	r.do(chromedp.EmulateViewport(width, 700))
	r.load(fmt.Sprintf("location.assign(%q)", server.URL))
}

// load waits for the page that a script leads to. chromedp would take a change of the old one's address for it.
func (r reader) load(script string) {
	r.Helper()
	// The page may go before it answers.
	_, _ = chromedp.Run(r.tab, chromedp.Evaluate[bool](script+", window.left = true"))
	for r.tab.Err() == nil {
		loaded, err := chromedp.Run(r.tab, chromedp.Evaluate[bool](`!window.left && document.readyState === "complete"`))
		if err == nil && loaded {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	r.Fatal(r.tab.Err())
}

func (r reader) press(keys string)     { r.Helper(); r.do(chromedp.KeyEvent(keys)) }
func (r reader) click(selector string) { r.Helper(); r.do(chromedp.Click(chromedp.CSS(selector))) }

// sees waits until a script gives what is wanted.
func (r reader) sees(script, want string) {
	r.Helper()
	if _, err := chromedp.Run(r.tab, chromedp.Poll[bool](fmt.Sprintf("String(%s) === %q", script, want))); err != nil {
		got, _ := chromedp.Run(r.tab, chromedp.Evaluate[string]("String("+script+")"))
		r.Fatalf("%s is %q, want %q: %v", script, got, want, err)
	}
}

func texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(n => n.textContent.trim()).join("|")`, selector)
}

const lit = `[...document.querySelectorAll(".mention")].filter(n => getComputedStyle(n).backgroundColor !== "rgba(0, ` +
	`0, 0, 0)").map(n => n.textContent).join("|")`

func TestPage(t *testing.T) {
	tab := browsertest.New(t)
	visit := func(name string, use func(reader)) { t.Run(name, func(t *testing.T) { use(reader{t, tab}) }) }
	story := marked("tales/story.txt", "🙂 Leo met Zoë and her dog.\n\n“Hello,” he said. She waved.", `Leo|\bhe\b`,
		`Zoë|her|She`, `her dog`)
	story.Entities[1].Aliases = []doc.Alias{{Name: "Zoë", Count: 1}, {Name: "Miss Hale", Count: 1}}

	visit("lights what is chosen", func(r reader) {
		r.open(1200, story)
		r.sees(texts("h1, .name, #entities .count"), "story.txt|Zoë|3|Leo|2|her dog|1")
		r.sees(lit, "Zoë|her|She")
		r.sees(texts("#aliases > span"), "Zoë1|Miss Hale1")
		r.sees(texts(".speakers span"), "Leo|to Zoë")
		r.click(`#entities [data-entity="2"]`)
		r.sees(lit, "her| dog")
		r.click(`[data-entities="0"]`)
		r.sees(lit, "Leo|he")
		r.sees(texts("#place"), "1 of 2")
	})

	visit("works by keyboard", func(r reader) {
		r.open(1200, story)
		r.press("/" + kb.Backspace + "miss h") // chromedp types the slash, even where the page has taken it.
		r.sees(texts(".name"), "Zoë")
		r.press(strings.Repeat(kb.Backspace, 6) + kb.ArrowDown + kb.ArrowDown + kb.Enter + "j")
		r.sees(texts("#name, #place, .current"), "Leo|2 of 2|he")
		r.press("kk")
		r.sees(texts("#place"), "2 of 2")
	})

	visit("fits a phone", func(r reader) {
		r.open(360, story)
		r.click("#toggle")
		r.click(`#entities [data-entity="0"]`)
		r.sees(`[$("cast").checkVisibility(), document.documentElement.scrollWidth, `+
			`onScreen(document.querySelector(".current"))]`, "false,360,true")
	})

	visit("keeps text as text", func(r reader) {
		const hostile = `</script><!--<script>"><img src=x onerror="document.title='hit'">&amp;{{style}}`
		d := marked(hostile, "“Hi” "+hostile, `</script.*`, `<img`)
		d.Entities[0].Type, d.Entities[0].Aliases = hostile, []doc.Alias{{Name: hostile, Count: 1}}
		r.open(1200, story, d, &doc.Document{ID: "empty"})
		r.sees(`$("documents").focus()`, "undefined")
		r.press(kb.ArrowDown)
		r.sees(texts("#text p, #name, .speaker, option:checked"), hostile+"|"+hostile+"|"+hostile+"|"+d.Text)
		r.sees(`[document.images.length, document.title]`, "0,"+hostile)
		r.press(kb.ArrowDown)
		r.sees(texts("#none"), "No entities.")
		r.open(1200)
		r.sees(texts("h1"), "No documents")
	})

	visit("marks up only what is near in a novel", func(r reader) {
		const paragraph = "“Good morning,” said Leo to Zoë, and he went on down the long road to the harbour, as " +
			"on any day.\n\n"
		const paragraphs = 17_000
		r.open(1200, marked("novel", strings.Repeat(paragraph, paragraphs)+"At last Ana came.", `Leo|\bhe\b`, `Zoë`, `Ana`))
		r.sees(texts("#totals"), "357,004 words · 3 entities · 17,000 quotations")
		r.click(`#entities [data-entity="2"]`)
		r.sees(`[onScreen(document.querySelector(".current")), $("position").value > 99]`, "true,true")
		r.sees(`document.querySelectorAll(".mention").length < 1000`, "true")
		r.click("#position")
		r.click(`#entities [data-entity="1"]`)
		r.sees(fmt.Sprintf(`[onScreen(document.querySelector(".current")), Math.abs(current / %d - 0.5) < 0.02]`, paragraphs),
			"true,true")
	})
}
