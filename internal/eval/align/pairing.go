package align

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"limeric/internal/doc"
	"limeric/internal/format/words"
)

// pairUp returns each key's response, or nil, and the responses left over.
//
// Texts decide before ids do, since formats name one document differently and
// number their lines alike. Ids then tell equal texts apart, and find the
// documents that should have aligned.
func pairUp(keys, responses []*doc.Document) (partners, unpaired []*doc.Document) {
	partners = make([]*doc.Document, len(keys))
	taken := make([]bool, len(responses))
	letters := map[*doc.Document]string{}
	lettersOf := func(d *doc.Document) string {
		if _, ok := letters[d]; !ok {
			letters[d] = fingerprint(d.Text)
		}
		return letters[d]
	}
	type clue struct{ id, text string }
	for _, clueOf := range []func(*doc.Document) clue{
		func(d *doc.Document) clue { return clue{d.ID, d.Text} },
		func(d *doc.Document) clue { return clue{d.ID, lettersOf(d)} },
		func(d *doc.Document) clue { return clue{bareName(d.ID), lettersOf(d)} },
		func(d *doc.Document) clue { return clue{text: lettersOf(d)} },
		func(d *doc.Document) clue { return clue{id: d.ID} },
		func(d *doc.Document) clue { return clue{id: bareName(d.ID)} },
	} {
		waiting := map[clue][]int{}
		for j, response := range responses {
			if !taken[j] {
				c := clueOf(response)
				waiting[c] = append(waiting[c], j)
			}
		}
		for i, key := range keys {
			if partners[i] != nil {
				continue
			}
			if c := clueOf(key); len(waiting[c]) > 0 {
				j := waiting[c][0]
				partners[i], taken[j], waiting[c] = responses[j], true, waiting[c][1:]
			}
		}
	}
	if len(keys) == 1 && len(responses) == 1 {
		return responses, nil
	}
	for j, response := range responses {
		if !taken[j] {
			unpaired = append(unpaired, response)
		}
	}
	return partners, unpaired
}

// fingerprint is a text's letters and digits, which no format changes.
func fingerprint(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFD.String(words.Unescape(text)))
}

// idEnding matches a file's extensions, before any line number, or a first part.
var idEnding = regexp.MustCompile(`(?:\.[a-z]\w*)+(:\d+)?$|_0+$`)

// bareName is what formats agree on in an id: "gum/news/00/gum_news_nasa_0" and
// "texts/GUM_news_nasa.txt" are both "gum_news_nasa".
func bareName(id string) string {
	name := strings.ToLower(id[strings.LastIndexAny(id, `/\`)+1:])
	return idEnding.ReplaceAllString(name, "$1")
}
