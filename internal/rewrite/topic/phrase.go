package topic

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/annotate"
)

// Phrase is a noun with the words that would go into its name.
type Phrase struct {
	In       *doc.Document
	Sentence *doc.Sentence
	doc.Range
	Head int
	// Type is one of doc.Types.
	Type string
	// Borrowed tells that it has a pronoun which means nothing, or something else, in the asker's mouth.
	Borrowed bool

	// keys are its content words, and key that of its head.
	keys []string
	key  string
	// token is its head's.
	token *annotate.Token
	// sentence counts within the turn, and place among the sentence's phrases.
	sentence, place          int
	proper, plural, joined   bool
	ofPhrase, last, isAnswer bool
}

// Text is the phrase as it is written.
func (p *Phrase) Text() string { return p.In.Slice(p.Sentence.Span(p.Range)) }

func (p *Phrase) word() *doc.Word { return &p.Sentence.Words[p.Head] }

// Keys returns the content words of a text, folded and without a plural's "s".
func Keys(text string) (keys []string) {
	for _, w := range strings.FieldsFunc(english.Fold(text), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c)
	}) {
		if w != "s" && w != "of" && w != "and" && english.DeterminerOf(w) == grammar.Bare &&
			(w == "us" || english.NominativeOf(w) == grammar.NoPronoun) {
			keys = append(keys, strings.TrimSuffix(w, "s"))
		}
	}
	return keys
}

func within(some, all []string) bool {
	return !slices.ContainsFunc(some, func(key string) bool { return !slices.Contains(all, key) })
}

func (t *turn) read(annotator *annotate.Annotator) {
	if t.lemmas != nil {
		return
	}
	if n := len(t.sentences); n > opening+closing {
		t.sentences = slices.Concat(t.sentences[:opening], t.sentences[n-closing:])
	}
	t.lemmas, t.tokens = map[*doc.Sentence][]string{}, map[*doc.Sentence][]annotate.Token{}
	short := slices.DeleteFunc(slices.Clone(t.sentences), func(s *doc.Sentence) bool {
		return len(s.Words) > longestSentence
	})
	for n, s := range annotator.AnnotateAll(context.Background(), short) {
		from := len(t.phrases)
		t.tokens[s.Sentence] = s.Tokens
		for i, w := range s.Words {
			if slices.Contains([]string{"NOUN", "VERB", "ADJ", "PROPN"}, w.UPOS) && w.Lemma != "be" && w.Lemma != "have" {
				t.lemmas[s.Sentence] = append(t.lemmas[s.Sentence], english.Fold(w.Lemma))
			}
			for _, p := range phrasesAt(s, i) {
				p.In, p.sentence, p.place, p.isAnswer = t.in, n, len(t.phrases)-from, !t.asker
				if p.describe(s); len(p.keys) > 0 {
					t.phrases = append(t.phrases, p)
				}
			}
		}
	}
}

func relation(w *doc.Word) string {
	general, _, _ := strings.Cut(w.Deprel, ":")
	return general
}

// heads reports whether word i is a noun of its own. In a short question the tagger often takes the topic for
// an adjective or a verb, which its place then belies.
func heads(s annotate.Sentence, i int) bool {
	w := &s.Words[i]
	switch r := relation(w); {
	case english.IsProform(w.Form) || !strings.ContainsFunc(w.Form, unicode.IsLetter):
		return false
	case r == "flat" || r == "goeswith" || w.Deprel == "nmod:desc":
		return false
	case r == "appos" && w.UPOS != "PROPN":
		return false // It describes the noun before it.
	case r == "compound":
		return w.UPOS == "PROPN" && english.Capitalized(w.Form) && w.Head != doc.Root &&
			!english.Capitalized(s.Words[w.Head].Form)
	case w.UPOS == "NOUN" || w.UPOS == "PROPN":
		return true
	}
	before := english.Fold(s.Words[max(i-1, 0)].Form)
	ends := i+1 == len(s.Words) || s.Words[i+1].XPOS == "."
	return slices.Contains([]string{"ADJ", "VERB", "X", "NUM", "ADV"}, w.UPOS) && ends &&
		(before == "about" || before == "of" || i == 2 && s.Words[0].XPOS == "WP" && s.Words[1].Lemma == "be")
}

// longestPhrase is in words.
const longestPhrase = 9

// phrasesAt returns the phrase that word i heads, and that of the coordination which it starts.
func phrasesAt(s annotate.Sentence, i int) (found []*Phrase) {
	if !heads(s, i) {
		return nil
	}
	p := &Phrase{Sentence: s.Sentence, Range: doc.Range{First: start(s, i), End: end(s, i)}, Head: i}
	// A person's name needs no "the painter".
	named := s.Words[i].UPOS == "PROPN" && doc.Types[s.Tokens[i].Type] == "person" && s.Words[end(s, i)-1].XPOS == "NNP"
	for p.First < i && (s.Words[p.First].Lemma == "do" || named && slices.ContainsFunc(s.Words[p.First:i], isNoun)) {
		p.First++
	}
	if p.First < i && p.End == i+1 && isMissingVerb(s, i) {
		p.Head, p.End = i-1, i
		return []*Phrase{p}
	}
	if strings.HasPrefix(s.Words[p.First].XPOS, "W") || english.IsBinder(english.Fold(s.Words[p.First].Form)) {
		return nil
	}
	for j := p.End + 1; j < min(len(s.Words), p.First+longestPhrase); j++ {
		if w := &s.Words[j]; w.Head == i && w.Deprel == "nmod" && english.Fold(s.Words[p.End].Form) == "of" &&
			start(s, j) == p.End+1 && heads(s, j) {
			p.End, p.ofPhrase = end(s, j), true
			break
		}
	}
	for j := p.End + 1; j < min(len(s.Words), p.First+longestPhrase); j++ {
		if w := &s.Words[j]; w.Head == i && w.Deprel == "conj" && heads(s, j) &&
			slices.Contains([]string{"and", "&"}, english.Fold(s.Words[max(start(s, j)-1, 0)].Form)) {
			return []*Phrase{p, {Sentence: s.Sentence, Range: doc.Range{First: p.First, End: end(s, j)}, Head: i, joined: true}}
		}
	}
	return []*Phrase{p}
}

func isNoun(w doc.Word) bool { return w.UPOS == "NOUN" }

// isMissingVerb reports a noun that is the predicate of its question, as in "How does a tariff work?"
func isMissingVerb(s annotate.Sentence, i int) bool {
	if s.Words[i-1].UPOS != "NOUN" && s.Words[i-1].UPOS != "PROPN" {
		return false
	}
	do := slices.IndexFunc(s.Words[:i], func(w doc.Word) bool { return w.Lemma == "do" })
	return s.Words[i].Lemma == "worth" || do >= 0 && s.Words[i].XPOS == "NN" && asks(s.Sentence) &&
		!slices.ContainsFunc(s.Words[do+1:], func(w doc.Word) bool { return w.UPOS == "VERB" || w.UPOS == "PRON" })
}

// start returns the first of the modifiers that stand before a noun with nothing between.
func start(s annotate.Sentence, head int) int {
	modifiers := []string{"det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "flat"}
	first := head
	for i := head - 1; i >= max(head-longestPhrase, 0); i-- {
		top := i
		for steps := 0; steps < longestPhrase && s.Words[top].Head != head && s.Words[top].Head != doc.Root; steps++ {
			top = s.Words[top].Head
		}
		if w := &s.Words[top]; s.Words[i].XPOS == "HYPH" {
			continue
		} else if w.Head != head || top > head || !slices.Contains(modifiers, w.Deprel) {
			break
		}
		if s.Words[i].UPOS != "PUNCT" {
			first = i
		}
	}
	return first
}

// end takes in the rest of a name: "Ruiz" after "Ana", and "11" after "Apollo".
func end(s annotate.Sentence, head int) int {
	i := head + 1
	for ; i < min(len(s.Words), head+longestPhrase); i++ {
		w := &s.Words[i]
		inside := head <= w.Head && w.Head < i && slices.Contains([]string{"flat", "goeswith", "nummod", "dep"}, relation(w))
		if !inside && (w.XPOS != "HYPH" || i+1 == len(s.Words)) && (s.Words[i-1].XPOS != "HYPH" || i == head+1) {
			break
		}
	}
	return i
}

func (p *Phrase) describe(s annotate.Sentence) {
	head := p.word()
	p.token = &s.Tokens[p.Head]
	p.keys, p.Type, p.proper = Keys(p.Text()), doc.Types[s.Tokens[p.Head].Type], annotate.Proper(head)
	noun := &s.Words[end(s, p.Head)-1]
	if own := Keys(noun.Form); len(own) > 0 {
		p.key = own[len(own)-1]
	}
	p.plural = p.joined || noun.XPOS == "NNS" || noun.XPOS == "NNPS" ||
		len(noun.Form) > 2 && noun.Form == strings.ToUpper(noun.Form[:len(noun.Form)-1])+"s"
	p.last = !slices.ContainsFunc(s.Words[p.End:], func(w doc.Word) bool { return w.UPOS == "NOUN" || w.UPOS == "PROPN" })
	for _, w := range s.Words[p.First:p.End] {
		if pronoun := english.NominativeOf(w.Form); pronoun != grammar.NoPronoun && w.Form != "US" {
			p.Borrowed = p.Borrowed || pronoun.Third() || p.isAnswer
		}
	}
}
