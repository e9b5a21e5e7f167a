package example

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// Variation is the chance of each way in which a training document is altered
// each time that it is read, to look more like what users bring.
type Variation struct {
	// Reparse replaces the document's own tags and trees with predicted ones.
	Reparse float32 `json:"reparse"`
	// NoSpeakers hides who speaks, and Labels writes it as "Ana:" before each turn.
	NoSpeakers float32 `json:"no_speakers"`
	Labels     float32 `json:"labels"`
	LowerCase  float32 `json:"lower_case"`
	// NoArticles leaves them out, as notes and headlines do.
	NoArticles float32 `json:"no_articles"`
	// Rename changes first names, so that their gender is learned and not their spelling.
	Rename float32 `json:"rename"`
	// Excerpts cuts the document into texts of a few sentences. Users bring many,
	// and in them an entity's first pronoun, the hard one, is the usual one.
	Excerpts float32 `json:"excerpts"`
	// The rest apply to each entity that is "he" or "she" and has no word that
	// states a gender. Regender swaps the two where it has no name either, so that
	// no occupation has a gender. Misname swaps them where it has one and nobody
	// else could be meant, so that a first name breaks a tie but never overrules a
	// pronoun. SingularThey uses "they".
	Regender     float32 `json:"regender"`
	Misname      float32 `json:"misname"`
	SingularThey float32 `json:"singular_they"`
}

// Apply returns a copy of d, which has sentences, whole or in parts, that the
// annotator may fill in. Its text does not follow its words, and is not to be read.
func (v Variation) Apply(d *doc.Document, names NamePool, rng *rand.Rand) []*doc.Document {
	c := &doc.Document{ID: d.ID, Text: d.Text, Entities: d.Entities, Sentences: make([]*doc.Sentence, len(d.Sentences))}
	for i, s := range d.Sentences {
		c.Sentences[i] = s.Clone()
	}
	if rng.Float32() < v.Rename {
		names.rename(c, rng)
	}
	lower, speakers := rng.Float32() < v.LowerCase, rng.Float32()
	if v.NoSpeakers <= speakers && speakers < v.NoSpeakers+v.Labels {
		labelTurns(c)
	}
	terse := v.NoArticles > 0 && rng.Float32() < v.NoArticles
	reparse := rng.Float32() < v.Reparse || lower || terse
	for i, s := range c.Sentences {
		if reparse {
			s = s.Bare()
		}
		if terse && !s.Label {
			dropArticles(s)
		}
		if speakers < v.NoSpeakers && !s.Label {
			s.Speaker = ""
		}
		if lower {
			s.Speaker = strings.ToLower(s.Speaker)
			for i := range s.Words {
				s.Words[i].Form = strings.ToLower(s.Words[i].Form)
			}
		}
		c.Sentences[i] = s
	}
	parts := []*doc.Document{c}
	if rng.Float32() < v.Excerpts {
		parts = excerpts(c, rng)
	}
	for _, part := range parts {
		for _, e := range part.Entities {
			v.regender(part, e, names, rng)
		}
	}
	return parts
}

// dropArticles keeps the sentence's last word, and its capital letter.
func dropArticles(s *doc.Sentence) {
	capital, last := english.Capitalized(s.Words[0].Form), s.Words[len(s.Words)-1].Span
	s.Words = slices.DeleteFunc(s.Words, func(w doc.Word) bool { return w.Span != last && english.IsArticle(w.Form) })
	if first := &s.Words[0]; capital {
		_, n := utf8.DecodeRuneInString(first.Form)
		first.Form = strings.ToUpper(first.Form[:n]) + first.Form[n:]
	}
}

// excerpts cuts d into short texts. It leaves out most of those that need what
// came before them, since a user's text seldom does.
func excerpts(d *doc.Document, rng *rand.Rand) []*doc.Document {
	const longest, keepDependent = 6, 0.25
	var parts []*doc.Document
	for rest := d.Sentences; len(rest) > 0; {
		n := min(1+rng.IntN(longest), len(rest))
		part := &doc.Document{ID: d.ID, Sentences: rest[:n]}
		within := doc.Span{Start: rest[0].Words[0].Start, End: rest[n-1].Span(rest[n-1].All()).End}
		dependent := false
		for _, e := range d.Entities {
			mentions := slices.DeleteFunc(slices.Clone(e.Mentions), func(m doc.Mention) bool { return !within.Contains(m.Span) })
			if len(mentions) > 0 {
				part.Entities = append(part.Entities, doc.Entity{Type: e.Type, Mentions: mentions})
				dependent = dependent || mentions[0].Span != e.Mentions[0].Span && thirdPerson(part, mentions[0].Span)
			}
		}
		if rest = rest[n:]; !dependent || rng.Float32() < keepDependent {
			parts = append(parts, part)
		}
	}
	return parts
}

func thirdPerson(d *doc.Document, span doc.Span) bool {
	i, words, ok := d.Locate(span)
	return ok && words.Len() == 1 && english.NominativeOf(d.Sentences[i].Words[words.First].Form).Third()
}
