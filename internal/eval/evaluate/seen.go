package evaluate

import (
	"regexp"
	"strings"
	"unicode"

	"limeric/internal/doc"
)

// decoration is what releases of one corpus put around a document's name: a folder, an extension, LitBank's
// "_brat", and the number of a part.
var decoration = regexp.MustCompile(`^.*[/\\]|(?:_brat(?:_\d+)?)?(?:\.(?:conllu?|txt|ann|tsv|gz))*$`)

// Seen returns the ids of the keys that are among the training documents, in any release of their corpus.
// A training id that is a path must be the same in full, and one that is only a number says nothing.
func Seen(keys []*doc.Document, trainedOn []string) (seen []string) {
	name := func(id string) string { return decoration.ReplaceAllString(strings.ToLower(id), "") }
	ids, names := map[string]bool{}, map[string]bool{}
	for _, id := range trainedOn {
		ids[id] = strings.ContainsFunc(id, unicode.IsLetter)
		if n := name(id); strings.ContainsFunc(n, unicode.IsLetter) && !strings.ContainsAny(id, `/\:`) {
			names[n] = true
		}
	}
	for _, key := range keys {
		if ids[key.ID] || names[name(key.ID)] {
			seen = append(seen, key.ID)
		}
	}
	return seen
}
