package xle

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
)

// token is a surface form, with the bytes of the sentence that it covers.
type token struct {
	doc.Span
	id string
}

// place finds the tokens in the text. Offsets count from 1, in characters or in
// bytes as XLE's locale had it, so the unit that fits more of the tokens is taken.
func (c *cstructure) place(text string) ([]token, error) {
	characters, bytes := []int{}, make([]int, len(text)+1)
	for i := range text + " " {
		characters = append(characters, i)
	}
	for i := range bytes {
		if bytes[i] = i; i < len(text) && !utf8.RuneStart(text[i]) {
			bytes[i] = bytes[i-1]
		}
	}
	tokens, fits, err := c.placeBy(text, characters)
	if others, otherFits, otherErr := c.placeBy(text, bytes); otherErr == nil && (err != nil || otherFits > fits) {
		return others, nil
	}
	return tokens, err
}

func (c *cstructure) placeBy(text string, offsets []int) (tokens []token, fits int, err error) {
	for _, form := range c.tokens {
		var edges [2]int
		for i := range edges {
			if edges[i], err = form.args[2+i].number(); err != nil {
				return nil, 0, err
			}
		}
		if edges[0] < 1 || edges[1] < edges[0] || edges[1] > len(offsets) {
			return nil, 0, fault.Errorf(form.line, "the offsets %d and %d are outside the sentence, which has %d characters",
				edges[0], edges[1], len(offsets)-1)
		}
		t := token{doc.Span{Start: offsets[edges[0]-1], End: offsets[edges[1]-1]}, form.args[0].name}
		if tokens = append(tokens, t); strings.EqualFold(text[t.Start:t.End], strings.TrimPrefix(form.args[1].name, "^ ")) {
			fits++
		}
	}
	// Of rival tokenizations, the one that the tree uses comes first.
	slices.SortStableFunc(tokens, func(a, b token) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return min(len(c.byToken[b.id]), 1) - min(len(c.byToken[a.id]), 1)
	})
	return tokens, fits, nil
}

// split returns the text's words, and those of each token. A token with spaces is
// several words, and what no token covers is split at Unicode's word boundaries.
func split(text string, tokens []token) (words []doc.Word, ofToken map[string]doc.Range) {
	at := 0
	add := func(end int, next func(rest string) string) {
		for at < end {
			rest := strings.TrimLeftFunc(text[at:end], unicode.IsSpace)
			if at = end - len(rest); rest == "" {
				return
			}
			form := next(rest)
			w := doc.Word{Span: doc.Span{Start: at, End: at + len(form)}, Form: form, Head: doc.Root}
			if !strings.ContainsFunc(form, func(r rune) bool { return !unicode.IsPunct(r) }) &&
				!strings.ContainsAny(form, "&%#@") {
				w.UPOS = "PUNCT"
			}
			words, at = append(words, w), w.End
		}
	}
	loose := func(rest string) string {
		word, _, _ := uniseg.FirstWordInString(rest, -1)
		return word
	}
	ofToken = map[string]doc.Range{}
	for _, t := range tokens {
		if t.Start < at {
			continue
		}
		add(t.Start, loose)
		first := len(words)
		add(t.End, func(rest string) string { return strings.Fields(rest)[0] })
		ofToken[t.id] = doc.Range{First: first, End: len(words)}
	}
	add(len(text), loose)
	return words, ofToken
}

// universalFeatures are in the order of CoNLL-U's column, with the tags that have them.
var universalFeatures = []struct {
	name, attribute, tags string
	values                map[string]string
}{
	{"Case", "CASE", "PRON", map[string]string{"nom": "Nom", "obl": "Acc", "gen": "Gen"}},
	{"Gender", "GEND-SEM", "NOUN PROPN PRON", map[string]string{"male": "Masc", "female": "Fem"}},
	{"Number", "NUM", "NOUN PROPN PRON", map[string]string{"sg": "Sing", "pl": "Plur"}},
	{"Person", "PERS", "PRON", map[string]string{"1": "1", "2": "2", "3": "3"}},
}

// inflect gives a word the features of its matrix.
func inflect(w *doc.Word, m *doc.Matrix) {
	var features []string
	for _, f := range universalFeatures {
		if value := f.values[m.Symbol(f.attribute)]; value != "" && slices.Contains(strings.Fields(f.tags), w.UPOS) {
			features = append(features, f.name+"="+value)
		}
	}
	w.Feats = strings.Join(features, "|")
}
