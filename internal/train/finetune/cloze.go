package finetune

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
	"limeric/internal/text/segment"
)

const (
	clozeBytes = 1100
	// clozeTries is how many excerpts are looked at for the one with the most names to mask.
	clozeTries = 6
	maskChance = 0.6
)

// name is a word that is a person's name, in an excerpt.
type name struct {
	sentence, word int
	text           string
	masked         bool
}

// addCloze adds an excerpt in which some repeated names are masked, as in Kocijan et al.
// (2019). Only the meaning of the text tells which earlier name each stands for.
func (f *Feed) addCloze(ctx context.Context, b *tensors, text *doc.Document, rng *rand.Rand) {
	var best *doc.Document
	var names []name
	most := 0
	for try := 0; try == 0 || try < clozeTries && len(text.Text) > clozeBytes; try++ {
		d := excerptOf(text.Text, rng)
		found := personalNames(slices.Concat(slices.Collect(f.base.Passages(ctx, slices.Values(d.Sentences)))...))
		if masked := mask(found, rng); masked > most {
			best, names, most = d, found, masked
		}
	}
	if best == nil {
		return
	}
	for i, s := range best.Sentences {
		best.Sentences[i] = s.Bare()
	}
	for _, n := range names {
		if n.masked {
			best.Sentences[n.sentence].Words[n.word].Form = "Xi" // one token, with a capital
		}
	}
	p, first := f.newText(ctx, b, best, false), b.mentions()
	for i, n := range names {
		p.addMention(&mention.Mention{Words: doc.Range{First: n.word, End: n.word + 1}, Anchor: n.word},
			p.firstWords[n.sentence])
		p.addNoState()
		if !n.masked {
			continue
		}
		p.mask(p.firstWords[n.sentence]+n.word, f.vocabulary.Mask)
		for j, earlier := range names[:i] {
			if !earlier.masked {
				p.addChoiceOfName(first+i, first+j, earlier.text == n.text)
			}
		}
	}
}

func excerptOf(text string, rng *rand.Rand) *doc.Document {
	whole := len(text) <= clozeBytes
	if !whole {
		text = strings.ToValidUTF8(text[rng.IntN(len(text)-clozeBytes):][:clozeBytes], "")
	}
	d := &doc.Document{Text: text}
	if segment.Document(d); !whole && len(d.Sentences) > 2 {
		d.Sentences = d.Sentences[1 : len(d.Sentences)-1]
	}
	return d
}

// personalNames has each word of a name that has several, but none of them may be masked.
func personalNames(sentences []annotate.Sentence) (names []name) {
	for i, s := range sentences {
		for _, n := range s.Names {
			for w := n.First; w < n.End && n.Type == doc.Types[mention.TypePerson]; w++ {
				if form := s.Words[w].Form; annotate.Proper(&s.Words[w]) && !strings.HasSuffix(form, ".") {
					names = append(names, name{sentence: i, word: w, text: form, masked: n.Len() == 1})
				}
			}
		}
	}
	return names
}

// mask keeps the mark on some of the names that repeat one name and have another before
// them, and counts those.
func mask(names []name, rng *rand.Rand) (count int) {
	for i := range names {
		n, repeats, rival := &names[i], false, false
		for j, earlier := range names[:i] {
			if earlier.masked {
				continue
			}
			beside := func(k int) bool {
				return k >= 0 && names[k].text == n.text && names[k].sentence == earlier.sentence &&
					names[k].word-earlier.word == k-j
			}
			repeats, rival = repeats || earlier.text == n.text, rival || earlier.text != n.text && !beside(j-1) && !beside(j+1)
		}
		if n.masked = n.masked && repeats && rival && rng.Float32() < maskChance; n.masked {
			count++
		}
	}
	return count
}
