// Package induce builds lexical resources from unlabelled text: Brown clusters (Brown et
// al. 1992), and verb pairs and narrative schemas in the manner of Chambers and Jurafsky
// (2010).
//
// It keeps counts, and no text. The same documents in the same order give the same resources.
package induce

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/papers/webster/verbs"
)

// Counts is what has been seen of a corpus.
type Counts struct {
	// Words is the number of words that have been read.
	Words int

	// A word's id is its place in vocabulary and in uses. That of a sentence's edge is 0.
	vocabulary []string
	uses       []int
	ids        map[string]uint32
	bigrams    map[[2]uint32]uint32

	// sequels counts two slots that one entity filled, in their order.
	sequels map[[2]verbs.Slot]int
	fillers map[verbs.Slot]map[string]int
}

// NewCounts returns the counts of no text.
func NewCounts() *Counts {
	return &Counts{
		vocabulary: []string{""}, uses: []int{0}, ids: map[string]uint32{}, bigrams: map[[2]uint32]uint32{},
		sequels: map[[2]verbs.Slot]int{}, fillers: map[verbs.Slot]map[string]int{},
	}
}

// Add counts a document that has trees and entities.
func (c *Counts) Add(d *doc.Document) {
	for _, s := range d.Sentences {
		var previous uint32
		for _, w := range s.Words {
			id := c.id(w.Form)
			c.uses[id]++
			c.bigrams[[2]uint32{previous, id}]++
			previous = id
		}
		c.bigrams[[2]uint32{previous, 0}]++
		c.Words += len(s.Words)
	}
	for _, e := range d.Entities {
		c.addChain(chainOf(d, e))
	}
}

func (c *Counts) id(form string) uint32 {
	word := english.Normalize(form)
	id, ok := c.ids[word]
	if !ok {
		id, word = uint32(len(c.vocabulary)), strings.Clone(word)
		c.ids[word], c.vocabulary, c.uses = id, append(c.vocabulary, word), append(c.uses, 0)
	}
	return id
}

// event is an entity's part in what a verb says.
type event struct {
	verbs.Slot
	sentence, word int
}

// chainOf returns an entity's events in the order of their verbs, and the noun that it is
// most often called by, or its type.
func chainOf(d *doc.Document, e doc.Entity) (chain []event, filler string) {
	nouns := map[string]int{}
	for _, m := range e.Mentions {
		i, words, ok := d.Locate(cmp.Or(m.Head, m.Span))
		if !ok {
			continue
		}
		s := d.Sentences[i]
		head := s.HeadOf(words)
		if noun := plainLemma(&s.Words[head]); s.Words[head].UPOS == "NOUN" && noun != "" {
			if nouns[noun]++; nouns[noun] > nouns[filler] {
				filler = noun
			}
		}
		chain = appendEvents(chain, s, i, head)
	}
	slices.SortStableFunc(chain, func(a, b event) int { return cmp.Or(a.sentence-b.sentence, a.word-b.word) })
	return chain, cmp.Or(filler, e.Type)
}

// appendEvents appends the verb of which head is the subject or object. A subject also has
// the conjoined verbs that lack their own: "She rose and left".
func appendEvents(chain []event, s *doc.Sentence, sentence, head int) []event {
	w, argument := &s.Words[head], mention.SubjectArgument
	switch w.Deprel {
	case "nsubj", "obl:agent":
	case "obj", "nsubj:pass":
		argument = mention.ObjectArgument
	default:
		return chain
	}
	for i := range s.Words {
		verb := &s.Words[i]
		if verb.UPOS != "VERB" || plainLemma(verb) == "" {
			continue
		}
		ownSubject := func(other doc.Word) bool { return other.Head == i && strings.Contains(other.Deprel, "subj") }
		if i == w.Head ||
			w.Deprel == "nsubj" && verb.Deprel == "conj" && verb.Head == w.Head && !slices.ContainsFunc(s.Words, ownSubject) {
			chain = append(chain, event{verbs.Slot{Verb: plainLemma(verb), Argument: argument}, sentence, i})
		}
	}
	return chain
}

// plainLemma is in lower case, and is "" unless it is all letters.
func plainLemma(w *doc.Word) string {
	if strings.ContainsFunc(w.Lemma, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return ""
	}
	return strings.Clone(strings.ToLower(w.Lemma))
}

// A news story is one episode, but a novel's hero takes part in thousands. So two events
// go together only within these distances.
const (
	nearEvents    = 5
	nearSentences = 10
)

func (c *Counts) addChain(chain []event, filler string) {
	for i, a := range chain {
		if filler != "" {
			if c.fillers[a.Slot] == nil {
				c.fillers[a.Slot] = map[string]int{}
			}
			c.fillers[a.Slot][filler]++
		}
		for _, b := range chain[i+1 : min(i+1+nearEvents, len(chain))] {
			if b.sentence-a.sentence <= nearSentences && (a.sentence != b.sentence || a.word != b.word) {
				c.sequels[[2]verbs.Slot{a.Slot, b.Slot}]++
			}
		}
	}
}

// Pairs counts how often one verb came before another that shares an argument with it. It
// leaves out the pairs that were seen less often than least.
func (c *Counts) Pairs(least int) map[[2]string]int {
	pairs := map[[2]string]int{}
	for slots, n := range c.sequels {
		pairs[[2]string{slots[0].Verb, slots[1].Verb}] += n
	}
	for pair, n := range pairs {
		if n < least {
			delete(pairs, pair)
		}
	}
	return pairs
}
