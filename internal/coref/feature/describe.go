package feature

import (
	"fmt"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/webster/verbs"
)

// Describe says a value of f in words: "they agree in gender". An open value is only
// a key, so the text names the word's place and not the word.
func (f *Feature) Describe(value uint64) string { return f.Spell(value, Glossary{}) }

// Spell is Describe with the words that g knows.
func (f *Feature) Spell(value uint64, g Glossary) string {
	switch word, known := g.words[value]; {
	case f.words != nil && (f.Values == Open || value < uint64(f.Values)):
		return f.words(value, g)
	case f.Values != Open:
		return fmt.Sprintf("%s is %d", f.Name, value)
	case known:
		return fmt.Sprintf("%s is %q", f.Name, word)
	}
	return f.Name
}

// Glossary knows what the keys of some words stand for. The zero value knows none.
type Glossary struct {
	words map[uint64]string
	verbs *verbs.Library
}

// NewGlossary has the words, lemmas, tags and genres of docs, and a library's frames.
func NewGlossary(docs []*doc.Document, library *verbs.Library) Glossary {
	g := Glossary{map[uint64]string{}, library}
	for _, d := range docs {
		g.words[hash.String(doc.Genre(d.ID))] = doc.Genre(d.ID)
		for _, s := range d.Sentences {
			for _, w := range s.Words {
				for _, word := range [...]string{english.Fold(w.Form), strings.ToLower(w.Lemma), w.XPOS} {
					g.words[hash.String(word)] = word
				}
			}
		}
	}
	return g
}

type wording func(value uint64, g Glossary) string

func (w wording) ofClosest() wording {
	if w == nil {
		return nil
	}
	return func(value uint64, g Glossary) string {
		return strings.Replace(w(value, g), "the mention", "the closest mention", 1)
	}
}

func (f *Feature) tells(words func(value int) string) *Feature {
	f.words = func(value uint64, _ Glossary) string { return words(int(value)) }
	return f
}

// says gives the words for each value.
func (f *Feature) says(words ...string) *Feature {
	return f.tells(func(value int) string { return words[value] })
}

// counts words a value that is a capped number of something.
func (f *Feature) counts(format, noun string) *Feature {
	return f.tells(func(n int) string {
		switch n {
		case f.Values - 1:
			return fmt.Sprintf(format, fmt.Sprintf("%d or more %ss", n, noun))
		case 1:
			return fmt.Sprintf(format, "1 "+noun)
		}
		return fmt.Sprintf(format, fmt.Sprintf("%d %ss", n, noun))
	})
}

// quotes words a value that is the key of a word.
func (f *Feature) quotes(subject string) *Feature {
	f.words = func(key uint64, g Glossary) string {
		if word, ok := g.words[key]; ok {
			return fmt.Sprintf("%s is %q", subject, word)
		}
		if key == 0 {
			return subject + " is absent"
		}
		return subject
	}
	return f
}

func argumentName(a int) string {
	switch mention.Argument(a) {
	case mention.NoArgument:
		return "no verb's argument"
	case mention.ModifierArgument:
		return "a verb's modifier"
	}
	return fmt.Sprintf("ARG%d", a-1)
}
