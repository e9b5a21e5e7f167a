package mention

import (
	"limeric/internal/doc"
	"limeric/internal/nn/hash"
)

// Extras is what only the later chapters of Webster (2016) ask of a mention. Each
// part is left empty unless Config asks for it.
type Extras struct {
	Accessibility Accessibility
	Predication   *Predication
	// Genre is the key of the document's genre, or 0.
	Genre uint64
}

// Identify gives the document's id, which may name its genre.
func (x *Extractor) Identify(id string) {
	if !x.config.Genre {
		return
	}
	if genre := doc.Genre(id); genre != "" {
		x.genre = hash.String(genre)
	}
}

func (x *Extractor) addExtras(m *Mention) {
	m.Genre = x.genre
	if x.config.Accessibility {
		m.Accessibility = x.sentence.accessibility(m)
	}
	if x.config.Predicates {
		m.Predication = x.sentence.predication(m, x.lex)
	}
}
