package html

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/testutil/browsertest"
)

// book has three chapters, in each of which Ann speaks to Mr. Hale. Only the last has Mrs. Hale, and no heading.
func book() *doc.Document {
	filler := strings.Repeat("The rain went on over the town, and Ann stayed in for a long while with a book.\n\n", 120)
	parts := []string{
		"I. Rain\n\n“One,” said Ann to Mr. Hale.\n\n" + filler, "II. Wind\n\n" + filler + "“Two,” said Ann.\n\n",
		"Mrs. Hale came to Ann. Mrs. Hale sat. Mrs. Hale rose.\n\n“Three,” said Ann.\n\n" + filler,
	}
	d := marked("book", strings.Join(parts, ""), `Ann`, `Mr\. Hale`, `Mrs\. Hale`)
	for i, title := range []string{"I. Rain", "II. Wind", "<i>Sun"} {
		start := len(strings.Join(parts[:i], ""))
		d.Chapters = append(d.Chapters, doc.Chapter{Span: doc.Span{Start: start, End: start + len(parts[i])}, Title: title})
	}
	for i, name := range []string{"Ann", "Mr. Hale", "Mrs. Hale"} {
		e := &d.Entities[i]
		e.Name, e.Type, e.Aliases = name, "person", []doc.Alias{{Name: name, Count: 1}}
	}
	d.Entities[0].Aliases = append(d.Entities[0].Aliases, doc.Alias{Name: "Mr. Hale", Count: 9})
	d.Entities[0].Profile = []doc.ProfileWord{
		{Role: doc.Agent, Word: "stay", Count: 360}, {Role: doc.Agent, Word: "say", Count: 3},
		{Role: doc.Modifier, Word: "<b>", Count: 1},
	}
	d.Quotations[1].Confidence = 0.75
	return d
}

const focused = `[document.activeElement.textContent.trim(), onScreen(document.activeElement)]`

// fits is true where no part of what is on show is beside the screen, and the view has room on it.
const fits = `[...document.querySelectorAll("body *:not(svg *)")].every(n => { const b = n.getBoundingClientRect();
	return !n.checkVisibility({visibilityProperty: true}) || b.left >= 0 && b.right <= innerWidth }) &&
	$("views").clientHeight > 150 && document.documentElement.scrollHeight <= innerHeight`

func TestABooksPage(t *testing.T) {
	tab := browsertest.New(t)
	visit := func(name string, use func(reader)) { t.Run(name, func(t *testing.T) { use(reader{t, tab}) }) }

	visit("lists a character's quotations and profile", func(r reader) {
		r.open(1200, book())
		r.click(`[value=profile]`)
		r.sees(texts("#profile li"), "stay360|say3|<b>1")
		r.click(`#tabs [value=quotations]`)
		r.sees(texts("#lines p, #lines li:nth-child(2) .note"),
			"“One,”|“Two,”|To Mr. Hale · II. Wind · speaker 75% sure|“Three,”")
		r.click(`#lines li:nth-child(2) button`)
		r.sees(focused, "“Two,”,true")
		r.click(`#tabs [value=quotations]`)
		r.click(`#entities [data-entity="1"]`)
		r.sees(texts("#lines p"), "No quotation is spoken by Mr. Hale.")
		r.click(`[value=addressee]`)
		r.sees(texts("#lines li:first-child .note"), "From Ann · I. Rain")
	})

	visit("draws the network", func(r reader) {
		r.open(1200, book())
		r.click(`[value=network]`)
		r.sees(texts("#graph button, #ties tbody :is(th, td)"), "Ann|Mr. Hale|Mrs. Hale|Mr. Hale|3|0|1|Mrs. Hale|0|0|1")
		r.sees(`$("graph").querySelectorAll("path").length`, "2")
		r.click(`[name=tie][value=quotations]`)
		r.sees(texts("#graph button"), "Ann|Mr. Hale")
		r.click(`#graph [data-entity="1"]`)
		r.sees(texts("#name, #graph :focus, #ties td"), "Mr. Hale|Mr. Hale|0|3|1")
	})

	visit("marks chapters and jumps to them", func(r reader) {
		r.open(1200, book())
		r.sees(texts("#text [role=heading]"), "I. Rain|II. Wind|<i>Sun")
		r.click(`#strip :nth-child(2)`)
		r.sees(focused, "II. Wind,true")
		r.click(`[value=chapters]`)
		r.sees(texts("#chapters li"), "I. Rain121|II. Wind121|<i>Sun122")
		r.click(`#chapters li:nth-child(3) button`)
		r.sees(focused, "<i>Sun,true")
		r.sees(texts("#strip [aria-current], #chapter"), "<i>Sun|<i>Sun")
	})

	visit("finds a name as it is typed", func(r reader) {
		r.open(1200, book())
		for typed, want := range map[string]string{
			"Mr Hale": "Mr. Hale|Ann", "mr.hale": "Mr. Hale|Ann", "hal": "Mrs. Hale|Mr. Hale|Ann", "Ida": "",
		} {
			r.click("#filter")
			r.press(typed)
			r.sees(texts(".name"), want)
			r.press(strings.Repeat(kb.Backspace, len(typed)))
		}
	})

	visit("keeps its place across a reload", func(r reader) {
		r.open(1200, marked("first", "Leo ran.", `Leo`), book())
		r.sees(`$("documents").focus()`, "undefined")
		r.press(kb.ArrowDown)
		r.click(`#entities [data-entity="2"]`)
		r.press("j")
		r.sees(focused, "Mrs. Hale,true")
		r.sees(`/^#document=1&entity=2&mention=1&at=19\d{3}$/.test(location.hash)`, "true")
		r.load("location.reload()")
		r.sees(texts("option:checked, #name, #place"), "book|Mrs. Hale|2 of 3")
		r.sees(focused, "Mrs. Hale,true")
		r.sees(`location.hash = "document=1&view=network&entity=99&at=x"`, "document=1&view=network&entity=99&at=x")
		r.sees(texts(`#name, [aria-selected=true]`), "Ann|Network")
	})

	visit("keeps every view on a phone's screen", func(r reader) {
		d := book()
		long := strings.Repeat("Wolfeschlegel", 9)
		d.ID, d.Entities[1].Name, d.Chapters[0].Title, d.Entities[0].Profile[0].Word = long, long, long, long
		r.openAfter(EncodeError(&fault.Error{ID: long, Err: errors.New(long)}), 320, d, d)
		for _, target := range []string{
			"#tabs [value=chapters]", "#tabs [value=quotations]", "#tabs [value=profile]", "#tabs [value=network]",
			`#graph [data-entity="1"]`, "#tabs [value=text]", "#failed", "#toggle",
		} {
			r.click(target)
			r.sees(fmt.Sprintf("[%q, %s]", target, strings.ReplaceAll(fits, "\n", "")), target+",true")
		}
	})

	visit("says which documents failed", func(r reader) {
		failures := slices.Concat(
			EncodeError(&fault.Error{ID: `a".epub`, Path: `a".epub`, Err: errors.New("</script> is missing")}),
			EncodeError(&fault.Error{ID: "7", Path: "b.jsonl", Line: 2, Err: errors.New("no text")}))
		r.openAfter(failures, 1200, book())
		r.sees(texts("h1, #failed, #causes li"),
			`book|2 of 3 documents failed|a".epub</script> is missing|7b.jsonl:2: no text`)
		r.openAfter(failures, 1200)
		r.sees(`$("causes").checkVisibility()`, "true")
	})
}
