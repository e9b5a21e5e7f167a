package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
)

// keyArena hands out the lists of keys that one mention holds. They share one
// allocation, and nothing with other mentions, which may be kept for longer.
type keyArena []uint64

// collect returns the keys of the words of r that pass keep.
func (a *keyArena) collect(s *sentence, r doc.Range, keep func(int) bool) []uint64 {
	first := len(*a)
	for i := r.First; i < r.End; i++ {
		if keep(i) {
			*a = append(*a, s.keys[i])
		}
	}
	return slices.Clip((*a)[first:])
}

func (s *sentence) spoken(i int) bool { return !s.punctuation(i) && !s.genitive(i) }

func (s *sentence) content(i int) bool {
	switch s.Words[i].UPOS {
	case "NOUN", "PROPN", "ADJ", "NUM", "VERB", "X":
		return true
	}
	return false
}

// lexicalHead is the word that the head stands for. Universal Dependencies makes
// the first word of a person's name its head, where the last is the one that recurs.
func (s *sentence) lexicalHead(head int, within doc.Range) int {
	last := head
	for child := range s.children(head) {
		if strings.HasPrefix(s.Words[child].Deprel, "flat") && within.Has(child) && s.proper(child) {
			last = max(last, child)
		}
	}
	if last > within.First && s.proper(last-1) && english.IsCompanyForm(s.Tokens[last].Folded) {
		return last - 1
	}
	return last
}

// nameAt returns the name that holds a word, and whether there is one.
func (s *sentence) nameAt(word int) (doc.Name, bool) {
	for _, name := range s.Names {
		if name.Has(word) {
			return name, true
		}
	}
	return doc.Name{}, false
}

// nameAround is the run of proper words around a proper head, without titles.
func (s *sentence) nameAround(head int, within doc.Range) doc.Range {
	r := doc.Range{First: head, End: head + 1}
	joins := func(i int) bool {
		return within.Has(i) && (s.proper(i) || s.Words[i].XPOS == "HYPH") && s.Words[i].Deprel != "nmod:desc" &&
			s.Words[i].Deprel != "appos" || s.inNickname(i, within) || s.inCompanyForm(i, within)
	}
	for joins(r.First - 1) {
		r.First--
	}
	for joins(r.End) {
		r.End++
	}
	return s.bareName(r)
}

// inCompanyForm holds for the last two words of "Hale Foods, Inc.".
func (s *sentence) inCompanyForm(word int, within doc.Range) bool {
	if !s.fixParseErrors || !within.Has(word) {
		return false
	}
	if s.Words[word].Form == "," {
		word++
	}
	return within.Has(word) && companyForm(&s.Sentence, word)
}

func (s *sentence) landmark(i int) Landmark {
	if i < 0 || i >= len(s.Words) {
		return Landmark{}
	}
	if s.lean {
		return Landmark{Text: s.keys[i]}
	}
	return Landmark{s.keys[i], hash.String(s.Words[i].XPOS), uint8(english.Shape(s.Words[i].Form))}
}

func (s *sentence) lemmaKey(i int) uint64 {
	if s.proper(i) || s.Words[i].Lemma == s.Tokens[i].Folded {
		return s.keys[i]
	}
	return hash.String(strings.ToLower(s.Words[i].Lemma))
}

// setWording fills in m.Wording.
func (s *sentence) setWording(m *Mention, p phrase, core doc.Range, lex *lexicon.Lexicon) {
	lists := keyArena(s.keyLists.Make(2*p.Len() + 1)[:0])
	head := s.lexicalHead(p.head, p.Range)
	m.HeadText, m.HeadLemma = strings.Clone(s.Tokens[head].Folded), s.lemmaKey(head)
	for l, i := range [Landmarks]int{head, p.First, p.End - 1, p.First - 1, p.End} {
		m.Landmarks[l] = s.landmark(i)
	}
	for i := p.First; i < p.End; i++ {
		m.Exact = hash.Join(m.Exact, hash.String(english.Normalize(s.Words[i].Form)))
		if !s.spoken(i) {
			continue
		}
		m.Relaxed, m.Signature = hash.Join(m.Relaxed, s.keys[i]), m.Signature|SignatureBit(s.keys[i])
		if core.Has(i) && (i > p.First || i == head || s.Words[i].XPOS != "DT") {
			m.Stem = hash.Join(m.Stem, s.keys[i])
		}
		if w := &s.Words[i]; i != head && w.Head == p.head && (w.UPOS == "NUM" || english.IsContrastive(s.Tokens[i].Folded)) {
			m.Contrast = hash.Join(m.Contrast, s.keys[i])
		}
	}
	m.All, m.Content = lists.collect(s, p.Range, s.spoken), lists.collect(s, p.Range, s.content)
	if !s.lean {
		m.Premodifiers = lists.collect(s, doc.Range{First: p.First, End: head}, s.content)
	}
	m.Proper = lists.collect(s, p.Range, func(i int) bool { return i != head && s.proper(i) })
	if p.conjuncts > 0 {
		return
	}
	named := p.head
	if appositive := s.child(p.head, "appos"); p.Has(appositive) {
		m.AppositiveHead = s.lemmaKey(s.lexicalHead(appositive, p.Range))
		m.Acronym = acronym(s.Words[appositive].Form)
		if !s.proper(named) {
			named = appositive
		}
	}
	if s.proper(named) {
		s.name(m, p, named, &lists, lex)
	}
	if a := acronym(s.Words[head].Form); a != 0 {
		m.Acronym = a
	}
	m.Initials = s.initials(core, p.head)
}

// SignatureBit is the bit of Wording.Signature for the key of a word.
func SignatureBit(key uint64) uint64 { return 1 << (key & 63) }

// acronym returns the key of a word's letters if they are two or more capitals.
func acronym(word string) (key uint64) {
	letters := 0
	for _, r := range word {
		if unicode.IsUpper(r) {
			key, letters = hash.Join(key, uint64(r)), letters+1
		} else if r != '.' && r != '&' {
			return 0
		}
	}
	if letters < 2 {
		return 0
	}
	return key
}

// initials returns the acronym of a phrase's content words, and the one that has
// a letter for "of" as well.
func (s *sentence) initials(r doc.Range, head int) (keys [2]uint64) {
	letters := 0
	for i := r.First; i < r.End; i++ {
		first, _ := utf8.DecodeRuneInString(s.Words[i].Form)
		if s.content(i) && (english.Capitalized(s.Words[i].Form) || !s.proper(head) || i > head) {
			keys[0], letters = hash.Join(keys[0], uint64(unicode.ToUpper(first))), letters+1
		} else if s.Words[i].UPOS != "ADP" {
			continue
		}
		keys[1] = hash.Join(keys[1], uint64(unicode.ToUpper(first)))
	}
	if letters < 2 {
		return [2]uint64{}
	}
	return keys
}
