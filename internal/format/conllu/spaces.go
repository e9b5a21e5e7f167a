package conllu

import (
	"fmt"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/words"
)

// These spaces are escaped by a letter. Any other is "\u00A0", as in the English treebanks.
const lettered, letters = " \t\r\n", "strn"

func escapeSpaces(spaces string) string {
	var out strings.Builder
	for _, r := range spaces {
		if i := strings.IndexRune(lettered, r); i >= 0 {
			out.WriteString(`\` + letters[i:i+1])
		} else {
			fmt.Fprintf(&out, `\u%04X`, r)
		}
	}
	return out.String()
}

// unescapeSpaces returns "" for a value that holds anything but white space.
func unescapeSpaces(value string) string {
	if value == "" {
		return ""
	}
	spaces, err := strconv.Unquote(`"` + strings.ReplaceAll(value, `\s`, " ") + `"`)
	if err != nil || strings.TrimSpace(spaces) != "" {
		return ""
	}
	return spaces
}

func spaceAfter(r *row) string {
	if spaces := unescapeSpaces(r.misc("SpacesAfter")); spaces != "" {
		return spaces
	}
	if r.misc("SpaceAfter") == "No" {
		return ""
	}
	return " "
}

// proseOf returns d's text less any markup, and where each word is in that.
func proseOf(d *doc.Document) (string, words.Index) {
	if d.Markup == nil {
		return d.Text, words.NewIndex(d.Sentences)
	}
	var index words.Index
	at := 0
	for _, s := range d.Sentences {
		for _, w := range s.Words {
			gap := strings.Index(d.Markup.Prose[at:], w.Form)
			if gap < 0 { // The words were not taken from the prose.
				return d.Text, words.NewIndex(d.Sentences)
			}
			at += gap + len(w.Form)
			index = append(index, doc.Span{Start: at - len(w.Form), End: at})
		}
	}
	return d.Markup.Prose, index
}

// spacing is the MISC column that records the gap between two words.
func spacing(text string, w, next doc.Span, usual string) string {
	if next.Start <= w.End {
		return "SpaceAfter=No"
	}
	if gap := text[w.End:next.Start]; gap != usual && strings.TrimSpace(gap) == "" {
		return "SpacesAfter=" + escapeSpaces(gap)
	}
	return "_"
}
