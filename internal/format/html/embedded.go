package html

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"limeric/internal/doc"
	"limeric/internal/format/source"
)

var (
	wholePage = source.Pattern(`(?i)\A\s*<(?:!doctype\s+html|html)[\s>]`)
	// sureTag matches what prose has only by way of HTML.
	sureTag = source.Pattern(`(?i)</(?:[abipu]|div|span|em|strong|li|td|h[1-6]|font|code|pre|su[bp]|blockquote)>|` +
		`<br\s*/?>|\S<p>|\A<p>\S|<img\s+\w+=`)
	// embeddedTag is stricter than a browser, so that "a<b and c>d" and <ana@example.org> stay.
	embeddedTag = source.Pattern(`(?is)<!--.*?-->|<script[\s>].*?</script>|<style[\s>].*?</style>|` +
		`<(/?)([a-z][a-z\d]*)(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)|\s+(?:hidden|open|checked))*\s*/?>`)
	reference = source.Pattern(`&(?:amp;)?(?:[A-Za-z]\w{1,31}|#\d{1,7}|#[xX][[:xdigit:]]{1,6});`)
)

// Embedded finds the prose of a text that has tags or character references, as one that was
// taken from the web may. It is nil for any other. Nothing says that the text is HTML, so its
// line breaks stay, and no words are left out but those of scripts, styles and comments.
func Embedded(text string) *doc.Markup {
	if wholePage().MatchString(text) && strings.HasSuffix(strings.ToLower(strings.TrimSpace(text)), "</html>") {
		return Parse(text)
	}
	tagged := strings.Contains(text, "<") && sureTag().MatchString(text)
	if !tagged && !strings.Contains(text, "&") {
		return nil
	}
	var tags [][]int
	if tagged {
		tags = embeddedTag().FindAllStringSubmatchIndex(text, -1)
	}
	var b doc.MarkupBuilder
	at, content := 0, doc.Plain
	for _, m := range tags {
		name := ""
		if m[4] >= 0 {
			if name = strings.ToLower(text[m[4]:m[5]]); atom.Lookup([]byte(name)) == 0 {
				continue
			}
		}
		addText(&b, text, doc.Span{Start: at, End: m[0]}, content)
		switch at = m[1]; {
		case name == "br":
			b.Add("\n", doc.Span{Start: m[0], End: m[1]}, doc.Target)
		case name == "hr" || roles[name].parts():
			b.Gap("\n\n")
		case isCode(name) && m[2] == m[3]:
			content = doc.Target
		case isCode(name):
			content = doc.Plain
		}
	}
	addText(&b, text, doc.Span{Start: at, End: len(text)}, content)
	if markup := b.Finish(text); markup.Prose != text {
		return markup
	}
	return nil
}

func isCode(name string) bool {
	return name == "code" || name == "kbd" || name == "samp" || name == "tt" || name == "var"
}

// addText decodes the references of a span, also those that were escaped twice.
func addText(b *doc.MarkupBuilder, text string, span doc.Span, content doc.Content) {
	at := span.Start
	for _, m := range reference().FindAllStringIndex(text[span.Start:span.End], -1) {
		start, end := span.Start+m[0], span.Start+m[1]
		written := strings.Replace(text[start:end], "&amp;", "&", min(1, strings.Count(text[start:end], ";")-1))
		// Only a whole name counts, whereas HTML would find "&copy" in "&copyright;".
		if plain := html.UnescapeString(written); len(plain) == 1 || !strings.HasSuffix(plain, ";") {
			b.Add(text[at:start], doc.Span{Start: at, End: start}, content)
			b.Add(plain, doc.Span{Start: start, End: end}, content)
			at = end
		}
	}
	b.Add(text[at:span.End], doc.Span{Start: at, End: span.End}, content)
}
