package mail

import (
	"strings"

	markup "golang.org/x/net/html"

	"limeric/internal/format/html"
)

// maxQuoting is the deepest quoting that is marked, which keeps the text in step with its source.
const maxQuoting = 32

// pageText returns the text of an HTML body, with a ">" before the lines of a message that it quotes.
func pageText(page string) string {
	var texts []string
	var cites []bool // for each open blockquote
	depth, start, at := 0, 0, 0
	cut := func() {
		prose := html.Parse(page[start:at]).Prose
		if margin := strings.Repeat("> ", min(depth, maxQuoting)); prose != "" {
			texts = append(texts, margin+strings.ReplaceAll(prose, "\n", "\n"+margin))
		}
		start = at
	}
	for z := markup.NewTokenizer(strings.NewReader(page)); ; {
		kind := z.Next()
		if kind == markup.ErrorToken { // A string has no error but its end.
			at = len(page)
			cut()
			return joined(texts...)
		}
		size := len(z.Raw())
		name, hasAttributes := z.TagName()
		switch {
		case string(name) != "blockquote":
		case kind == markup.StartTagToken:
			if cites = append(cites, hasAttributes && citesMessage(z)); cites[len(cites)-1] {
				cut()
				depth++
			}
		case kind == markup.EndTagToken && len(cites) > 0:
			if cites[len(cites)-1] {
				cut()
				depth--
			}
			cites = cites[:len(cites)-1]
		}
		at += size
	}
}

// citesMessage reads the attributes by which mail programs tell a quoted message from an indented passage.
func citesMessage(z *markup.Tokenizer) bool {
	for more := true; more; {
		var key, value []byte
		key, value, more = z.TagAttr()
		switch text := string(value); string(key) {
		case "type", "class", "style":
			if text == "cite" || strings.Contains(text, "quote") || strings.Contains(text, "border-left") {
				return true
			}
		}
	}
	return false
}

// unflowed joins the lines that the sender's program broke (RFC 3676). With deleteSpace, it added the space
// before each break.
func unflowed(text string, deleteSpace bool) string {
	var b strings.Builder
	open, above := false, ""
	for line := range strings.Lines(text) {
		words := strings.TrimLeft(line, ">")
		marks := line[:len(line)-len(words)]
		words = strings.TrimPrefix(strings.TrimSuffix(words, "\n"), " ")
		if open && marks != above {
			b.WriteByte('\n')
		}
		if marks != "" && (!open || marks != above) {
			b.WriteString(marks + " ")
		}
		if open, above = strings.HasSuffix(words, " ") && words != "-- ", marks; !open {
			words += "\n"
		} else if deleteSpace {
			words = words[:len(words)-1]
		}
		b.WriteString(words)
	}
	return b.String()
}
