package feature

import (
	"fmt"
	"strings"
)

// Describe says a value of f in words: "they agree in gender". An open value is only
// a key, so the text names the word's place and not the word.
func (f *Feature) Describe(value uint64) string { return f.Spell(value, nil) }

// Spell is Describe with the words that g knows.
func (f *Feature) Spell(value uint64, g Glossary) string {
	switch word, known := g[value]; {
	case f.words != nil && (f.Values == Open || value < uint64(f.Values)):
		return f.words(value, g)
	case f.Values != Open:
		return fmt.Sprintf("%s is %d", f.Name, value)
	case known:
		return fmt.Sprintf("%s is %q", f.Name, word)
	}
	return f.Name
}

// Glossary has the words that some keys stand for. It may be nil.
type Glossary map[uint64]string

type wording func(value uint64, g Glossary) string

func (w wording) ofClosest() wording {
	if w == nil {
		return nil
	}
	return func(value uint64, g Glossary) string {
		return strings.Replace(w(value, g), "the mention", "the closest mention", 1)
	}
}

// Tells gives f a function that words its values, and returns f.
func (f *Feature) Tells(words func(value int) string) *Feature {
	f.words = func(value uint64, _ Glossary) string { return words(int(value)) }
	return f
}

// Says gives the words for each value.
func (f *Feature) Says(words ...string) *Feature {
	return f.Tells(func(value int) string { return words[value] })
}

// Counts words a value that is a capped number of something.
func (f *Feature) Counts(format, noun string) *Feature {
	return f.Tells(func(n int) string {
		switch n {
		case f.Values - 1:
			return fmt.Sprintf(format, fmt.Sprintf("%d or more %ss", n, noun))
		case 1:
			return fmt.Sprintf(format, "1 "+noun)
		}
		return fmt.Sprintf(format, fmt.Sprintf("%d %ss", n, noun))
	})
}

// Quotes words a value that is the key of a word.
func (f *Feature) Quotes(subject string) *Feature {
	f.words = func(key uint64, g Glossary) string {
		if word, ok := g[key]; ok {
			return fmt.Sprintf("%s is %q", subject, word)
		}
		if key == 0 {
			return subject + " is absent"
		}
		return subject
	}
	return f
}
