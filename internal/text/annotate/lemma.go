package annotate

import (
	"maps"
	"slices"
	"strings"

	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

const (
	lemmaIndexSection = Prefix + "lemmas.index"
	lemmaEndsSection  = Prefix + "lemmas.ends"
	lemmaTextSection  = Prefix + "lemmas"
)

// Inflected is a folded form with its Penn Treebank tag.
type Inflected struct{ Form, Tag string }

func (f Inflected) key() uint64 { return hash.Join(hash.String(f.Form), hash.String(f.Tag)) }

// StoreLemmas adds to a model's sections those lemmas that no rule gives.
func StoreLemmas(s modelfile.Sections, lex *lexicon.Lexicon, lemmas map[Inflected]string) {
	irregular := map[uint64]string{}
	for f, lemma := range lemmas {
		if regular, _ := regularLemma(lex, f.Form, f.Tag); regular != lemma {
			irregular[f.key()] = lemma
		}
	}
	keys := slices.Collect(maps.Keys(irregular))
	s[lemmaIndexSection] = hash.BuildIndex(keys)
	var text []byte
	ends := []uint32{0}
	for _, k := range keys {
		text = append(text, irregular[k]...)
		ends = append(ends, uint32(len(text)))
	}
	s[lemmaTextSection], s[lemmaEndsSection] = text, modelfile.Bytes(ends)
}

type lemmatizer struct {
	index hash.Index
	ends  []uint32
	text  string
}

func openLemmatizer(r *modelfile.Reader) lemmatizer {
	l := lemmatizer{
		index: r.Index(lemmaIndexSection), text: string(modelfile.Array[byte](r, lemmaTextSection, modelfile.AnyLength)),
	}
	l.ends = modelfile.Array[uint32](r, lemmaEndsSection, l.index.Len()+1)
	if r.Err == nil && (!slices.IsSorted(l.ends) || int(l.ends[len(l.ends)-1]) != len(l.text)) {
		r.Fail(lemmaEndsSection, "offsets outside the text")
	}
	return l
}

// fill gives lemmas to the words that have none. It leaves names as they are written.
func (l *lemmatizer) fill(lex *lexicon.Lexicon, s Sentence) {
	for i := range s.Words {
		switch w, folded := &s.Words[i], s.Tokens[i].Folded; {
		case w.Lemma != "":
		case strings.HasPrefix(w.XPOS, "NNP"):
			w.Lemma = english.Normalize(w.Form)
		default:
			if at := l.index.Find(Inflected{folded, w.XPOS}.key()); at >= 0 {
				w.Lemma = l.text[l.ends[at]:l.ends[at+1]]
			} else {
				w.Lemma, _ = regularLemma(lex, folded, w.XPOS)
			}
		}
	}
}

// WordClass is WordNet's class for an inflected Penn Treebank tag.
func WordClass(tag string) lexicon.PartsOfSpeech {
	switch {
	case strings.HasPrefix(tag, "N"):
		return lexicon.Noun
	case strings.HasPrefix(tag, "V"):
		return lexicon.Verb
	case strings.HasPrefix(tag, "J"):
		return lexicon.Adjective
	}
	return lexicon.Adverb
}

// regularLemma undoes the first ending that leaves a word which WordNet knows.
// Failing that it guesses, and says so.
func regularLemma(lex *lexicon.Lexicon, word, tag string) (lemma string, known bool) {
	guess := word
	for _, e := range english.Endings(tag) {
		stem, ok := strings.CutSuffix(word, e.Suffix)
		if !ok || stem == "" {
			continue
		}
		lemma := stem + e.Replacement
		if classes, _ := lex.WordNet(lemma); classes&WordClass(tag) != 0 {
			return lemma, true
		}
		if guess == word && e.Replacement != "e" {
			guess = lemma
		}
	}
	return guess, false
}
