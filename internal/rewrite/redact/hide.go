package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/rewrite"
	"limeric/internal/text/annotate"
)

// strength is how little it takes for a word of a name to be hidden.
type strength uint8

const (
	// inCompany is for the "Bank" of "Bank of Ghana", which is hidden only beside another word of its name.
	inCompany strength = iota + 1
	inCapitals
	// capitalized is for an ordinary word, such as "Brown". It is also hidden in company, and in a path or a URL.
	capitalized
	anywhere
)

// hider has the names of one document, and finds them in any string.
type hider struct {
	vocabulary
	patterns []pattern
	strength map[string]strength
	byKey    map[string][]*identity
	// ofName is in the order of the names.
	ofName   []*identity
	ofEntity map[int]*identity

	addresses, byPlaceholder map[string]*identity
	counts                   map[string]int
	taken                    map[string]bool
}

func newHider(v vocabulary, types []string, texts ...string) *hider {
	h := &hider{
		vocabulary: v, strength: map[string]strength{}, byKey: map[string][]*identity{}, ofEntity: map[int]*identity{},
		addresses: map[string]*identity{}, byPlaceholder: map[string]*identity{}, counts: map[string]int{},
		taken: map[string]bool{},
	}
	for _, p := range patterns() {
		if slices.ContainsFunc(p.types, func(t string) bool { return slices.Contains(types, t) }) {
			h.patterns = append(h.patterns, p)
		}
	}
	for _, text := range texts {
		for _, p := range placeholderPattern.FindAllString(text, -1) {
			h.taken[canonical(p)] = true
		}
	}
	return h
}

// The kinds of placeholder that are no type.
const (
	email   = "email"
	address = "address"
)

// pattern finds, as its first group, the addresses that are hidden with some types. A text that has one has a sign.
type pattern struct {
	*regexp.Regexp
	kind, signs string
	types       []string
}

var patterns = sync.OnceValue(func() []pattern {
	return []pattern{
		{regexp.MustCompile(`([\pL\pN][\pL\pN._%+'-]*@[\pL\pN-]+(?:\.[\pL\pN-]+)*)`), email, "@",
			[]string{person, "organization"}},
		{regexp.MustCompile(`(?:^|[\s(\["'/])(@[\pL\pN_]+(?:[.-][\pL\pN_]+)*)`), address, "@", []string{person}},
		{regexp.MustCompile(`\b(\d+[A-Za-z]?,?\s+(?:(?:\p{Lu}[\pL.'’-]*|\d+(?:st|nd|rd|th))\s+){1,3}(?:` +
			strings.Join(strings.Fields(english.StreetWords), "|") + `))\b`), address, "0123456789",
			[]string{person, "place"}},
	}
})

// match is a stretch to hide.
type match struct {
	doc.Span
	id *identity
}

func (h *hider) findAddresses(text string) (found []match) {
	for _, p := range h.patterns {
		if !strings.ContainsAny(text, p.signs) {
			continue
		}
		for _, at := range p.FindAllStringSubmatchIndex(text, -1) {
			written := text[at[2]:at[3]]
			key := strings.ToLower(written)
			if h.addresses[key] == nil {
				h.addresses[key] = &identity{kind: p.kind, name: written}
			}
			found = append(found, match{doc.Span{Start: at[2], End: at[3]}, h.addresses[key]})
		}
	}
	return found
}

// search finds the addresses and the words of names in a text, but for the words that start where innocent says.
// Of namesakes it prefers likely, which may be nil.
func (h *hider) search(text string, innocent map[int]bool, likely *identity) []match {
	found, words := h.findAddresses(text), wordsOf(text)
	for i := 0; i < len(words); i++ {
		if run, keys := h.runAt(text, words, i); run.Len() > 0 && (run.Len() > 1 || !innocent[words[i].Start]) {
			for run.First > 0 && h.prefixes(text, words[run.First-1], words[run.First]) {
				run.First--
			}
			span := doc.Span{Start: words[run.First].Start, End: words[run.End-1].End}
			// A digit after a placeholder would become part of its number.
			span.End = len(text) - len(strings.TrimLeft(text[span.End:], "0123456789"))
			found, i = append(found, match{span, h.owner(keys, likely)}), run.End-1
		}
	}
	return found
}

// prefixes reports whether a word is a title, an initial or a particle of the name that follows.
func (h *hider) prefixes(text string, w, next word) bool {
	gap := text[w.End:next.Start]
	return english.Capitalized(text[w.Start:w.End]) && joins(gap) &&
		(english.IsHonorific(w.key) || english.BeginsSurname(w.key) || isInitial(w.key) && gap != " ")
}

// joins reports whether what is between two words may be inside a name.
func joins(gap string) bool {
	return len(gap) <= len(" “") && strings.Trim(gap, ` .-_+'’"“”`+"\u00a0") == "" || gap == "\n" || gap == "\r\n"
}

// runAt returns the words from i on that are one identity's name, and their keys, if they are to be hidden.
func (h *hider) runAt(text string, words []word, i int) (run doc.Range, keys []string) {
	first := h.known(text, words[i])
	if first == "" {
		return run, nil
	}
	run, keys = doc.Range{First: i, End: i + 1}, []string{first}
	for j := i + 1; j < min(len(words), run.End+3, i+longestName) && joins(text[words[j-1].End:words[j].Start]); j++ {
		key := h.known(text, words[j])
		if longer := append(slices.Clip(keys), key); key != "" && h.owner(longer, nil).answersTo(longer) {
			run.End, keys = j+1, longer
		} else if key = words[j].key; !isInitial(key) && !english.IsNameParticle(key) && key != "the" {
			break
		}
	}
	if len(keys) == 1 && !h.standsAlone(text, words[i], first) {
		return doc.Range{}, nil
	}
	return run, keys
}

// known returns the key of a name that a word is, or is made from: "Haddads", "nhaddad", "NoorHaddad".
func (h *hider) known(text string, w word) string {
	const shortestPart, longestWord = 4, 40
	switch {
	case placeholderPattern.MatchString(text[w.Start:min(w.End+2, len(text))]):
		return ""
	case h.strength[w.key] > 0:
		return w.key
	case len(w.key) > longestWord:
		return ""
	}
	for n := len(w.key) - 1; n >= shortestPart; n-- {
		for _, parts := range [...][2]string{{w.key[:n], w.key[n:]}, {w.key[len(w.key)-n:], w.key[:len(w.key)-n]}} {
			if part, rest := parts[0], parts[1]; h.strength[part] >= capitalized && !h.ordinary(w.key) &&
				h.Cluster(w.key) == 0 && (len(rest) == 1 || h.strength[rest] >= capitalized || h.strength[part] == anywhere) {
				return part
			}
		}
	}
	return ""
}

// standsAlone reports whether a word of a name is hidden with no other beside it.
func (h *hider) standsAlone(text string, w word, key string) bool {
	form := text[w.Start:w.End]
	switch h.strength[key] {
	case anywhere:
		return true
	case inCapitals:
		return form == strings.ToUpper(form) && !h.ordinary(key)
	case capitalized:
		return form != strings.ToLower(form) || key != w.key || form == strings.TrimSpace(text) || inPath(text, w)
	}
	return false
}

// inPath reports a word that is part of a URL, a file's name or an identifier, and is not an HTML tag.
func inPath(text string, w word) bool {
	before, after := text[:w.Start], text[w.End:]
	if strings.HasSuffix(before, "</") || strings.HasSuffix(before, "<") {
		return false
	}
	glued := func(s string) bool { return s != "" && strings.ContainsAny(s[:1], "/_=~#\\") }
	return glued(before[max(len(before)-1, 0):]) || glued(after) && after[0] != '=' ||
		len(after) > 1 && after[0] == '.' && unicode.IsLower(rune(after[1]))
}

// owner returns the identity that has all the keys, or else one that has the first.
func (h *hider) owner(keys []string, likely *identity) *identity {
	if likely != nil && likely.answersTo(keys) {
		return likely
	}
	for _, key := range keys {
		if i := slices.IndexFunc(h.byKey[key], func(id *identity) bool { return id.answersTo(keys) }); i >= 0 {
			return h.byKey[key][i]
		}
	}
	return h.byKey[keys[0]][0]
}

// inText adds to a search what the parse knows: the names themselves, and that the "Will" of "Will you?" is none.
func (h *hider) inText(d *doc.Document, names []name) []match {
	var found []match
	for i, n := range names {
		for j, span := range n.spans {
			if last := len(found) - 1; j > 0 && joins(d.Text[min(found[last].End, span.Start):span.Start]) {
				found[last].End = span.End
			} else if strings.ContainsFunc(d.Slice(span), func(c rune) bool { return inWord(c) || unicode.IsDigit(c) }) ||
				j == 0 {
				found = append(found, match{span, h.ofName[i]})
			}
		}
	}
	innocent := map[int]bool{}
	for _, s := range d.Sentences {
		for i := range s.Words {
			w := &s.Words[i]
			switch key := keyOf(w.Form); {
			case h.strength[key] < capitalized:
			case h.strength[key] == capitalized && !annotate.Proper(w) && (i == 0 || s.Words[i-1].UPOS == "PUNCT") &&
				slices.Contains([]string{"AUX", "PRON", "DET", "ADP", "ADV", "CCONJ", "SCONJ"}, w.UPOS):
				innocent[w.Start] = true
			case annotate.Proper(w), // An escape hides a word from the search.
				d.Slice(w.Span) != w.Form && h.standsAlone(w.Form, word{Span: doc.Span{End: len(w.Form)}, key: key}, key):
				found = append(found, match{w.Span, h.owner([]string{key}, nil)})
			}
		}
	}
	return append(found, h.search(d.Text, innocent, nil)...)
}

// edits joins the matches that overlap, under the identity of the longest, or of the first in the list.
func (h *hider) edits(text string, found []match) (edits []rewrite.Edit) {
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(a.Start, b.Start) })
	var joined []match
	longest := 0
	for _, m := range found {
		m.End = len(text) - len(strings.TrimLeft(text[m.End:], "0123456789"))
		last := len(joined) - 1
		if last < 0 || m.Start >= joined[last].End && (m.id != joined[last].id || text[joined[last].End:m.Start] != " ") {
			joined, longest = append(joined, m), m.Len()
			continue
		}
		if joined[last].End = max(joined[last].End, m.End); m.Len() > longest {
			joined[last].id, longest = m.id, m.Len()
		}
	}
	for _, m := range joined {
		edits = append(edits, rewrite.Edit{Span: m.Span, Replacement: h.placeholderOf(m.id)})
	}
	return edits
}

func (h *hider) hide(text string) string {
	return rewrite.Apply(text, h.edits(text, h.search(text, nil, nil)))
}

// hideKey is hide for a key of JSON, where "page" stays though someone is called Page.
func (h *hider) hideKey(key string) string {
	innocent := map[int]bool{}
	for _, w := range wordsOf(key) {
		innocent[w.Start] = key[w.Start:w.End] == w.key && h.ordinary(w.key)
	}
	return rewrite.Apply(key, h.edits(key, h.search(key, innocent, nil)))
}

func (h *hider) hideTurns(text string, turns []doc.Turn) (string, []doc.Turn) {
	if turns == nil {
		return h.hide(text), nil
	}
	var c doc.Conversation
	for _, t := range turns {
		c.Add(h.hide(t.Speaker), h.hide(text[t.Start:t.End]))
	}
	return c.Text(), c.Turns
}
